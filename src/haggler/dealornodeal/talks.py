"""Two seats talk to the end, and what the result is worth to the first."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from haggler.dealornodeal import patience
from haggler.dealornodeal.games import Game, Split
from haggler.dealornodeal.seats import Ints, Seat, flipped
from haggler.dealornodeal.words import END, SELECTION, YOU

MOST_MESSAGES = 30

import os

G = lambda k, d: float(os.environ.get(k, d))
# Beside its share of the points, a deal earns a bonus, and another if nothing is wasted.
_DEAL_BONUS = G("DB", 0.2)
_PARETO_BONUS = G("PB", 0.15)
_REPEAT_COST = G("RC", 0.1)
_WALK = G("WK", 1)


def converse(agent: Seat, partner: Seat, partner_next: NDArray[np.bool_]) -> None:
    """Take turns until a side calls for the choice, or the dialogue reaches its limit."""
    heard = agent.transcripts()
    left = np.where((heard == SELECTION).any(1), 0, MOST_MESSAGES - (heard == END).sum(1))
    speaker, listener, rows = partner, agent, np.flatnonzero(partner_next & (left > 0))
    while (left > 0).any():
        if len(rows):
            said = speaker.speak(rows)
            listener.hear(rows, flipped(said))
            left[rows] = np.where(said[:, 1] == SELECTION, 0, left[rows] - 1)
        speaker, listener, rows = listener, speaker, np.flatnonzero(left > 0)


def settle(agent: Seat, partner: Seat, games: Sequence[Game]) -> list[tuple[str, Split | None]]:
    """How each dialogue ended, and the share that the agent claimed, agreed or not."""
    closed = (agent.transcripts() == SELECTION).any(1)
    results: list[tuple[str, Split | None]] = []
    for game, over, own, other in zip(games, closed, agent.choose(), partner.choose(), strict=True):
        if not over:
            results.append(("endless", None))
        elif own is None or other is None:
            results.append(("no deal" if own == other else "mismatch", own))
        else:
            results.append(("deal" if game.rest(own) == other else "mismatch", own))
    return results


def rewards(
    agent: Seat, partner: Seat, games: Sequence[Game], partner_patience: Tensor
) -> NDArray[np.float64]:
    """What the agent learns and plans for. A deal counts only as far as a person would have stayed
    for it."""
    worths = np.zeros(len(games))
    for row, (ending, split) in enumerate(settle(agent, partner, games)):
        if ending == "deal":
            score = games[row].score(split)
            share = score.own / (games[row].totals[0] or 1)
            worths[row] = share + _DEAL_BONUS + _PARETO_BONUS * score.pareto
    staying = patience.risks(partner, partner_patience).staying(len(games))
    repeats = np.array([_repeats(row) for row in agent.transcripts()])
    return worths * (1 - _WALK + _WALK * staying) - _REPEAT_COST * repeats


def messages_in(transcript: Ints) -> list[tuple[int, ...]]:
    """Each finished message of a transcript, with its speaker's mark and without its end mark."""
    tokens, ends = transcript.tolist(), np.flatnonzero(transcript == END).tolist()
    return [tuple(tokens[start + 1 : end]) for start, end in zip([-1, *ends], ends, strict=False)]


def _repeats(transcript: Ints) -> int:
    own = [message for message in messages_in(transcript) if message[0] == YOU]
    return len(own) - len(set(own))
