"""When people give up on a negotiation, as a logistic regression fitted to the corpus.

A person gives up at their first turn after the last offer of talks that failed. The chance depends
on how long the talks have run, how little has changed since their last turn, and the network's
state, which holds their goal, the offer and its wording.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from haggler.dealornodeal.games import Dialogue
from haggler.dealornodeal.seats import Ints, Seat, Voice, listen
from haggler.dealornodeal.words import END, THEM, Vocabulary

# Few talks go on for longer, so the chance is not extrapolated past it.
_LONG_TALKS = 10
# A small scale makes the regression's penalty fall on the wording and spare the rest.
import os

_WORDING_SCALE = float(os.environ.get("WS", 0.05))


@dataclass(frozen=True)
class Risks:
    """For each message that a seat had to answer: its dialogue, its number, and the chance of
    giving up instead."""

    rows: Ints
    turns: Ints
    chances: NDArray[np.float64]

    def staying(self, size: int) -> NDArray[np.float64]:
        """The chance of staying to the end of each dialogue."""
        return np.exp(np.bincount(self.rows, np.log1p(-self.chances.clip(max=1 - 1e-9)), size))


def risks(seat: Seat, weights: Tensor) -> Risks:
    rows, turns, features = _situations(seat)
    chances = (features @ weights[:-1] + weights[-1]).sigmoid()
    return Risks(rows, turns, chances.double().cpu().numpy())


def fit(voice: Voice, words: Vocabulary, dialogues: Sequence[Dialogue]) -> Tensor:
    from sklearn.linear_model import LogisticRegression

    features, gave_up = map(np.concatenate, zip(*_cases(voice, words, dialogues), strict=True))
    if gave_up.all() or not gave_up.any():
        weights = np.append(np.zeros(features.shape[1]), 20 if gave_up.any() else -20)
    else:
        fitted = LogisticRegression(solver="newton-cholesky").fit(features, gave_up)
        weights = np.append(fitted.coef_, fitted.intercept_)
    return voice.tensor(weights).float()


def calibration(
    voice: Voice, words: Vocabulary, dialogues: Sequence[Dialogue], weights: Tensor
) -> dict[str, float]:
    """For each of people's dialogues, how often they gave up, and how often the fit expects it."""
    features, gave_up = map(np.concatenate, zip(*_cases(voice, words, dialogues), strict=True))
    chances = (voice.tensor(features) @ weights[:-1] + weights[-1]).sigmoid()
    return {
        "people": float(gave_up.sum() / len(dialogues)),
        "fitted": float(chances.sum() / len(dialogues)),
    }


def _cases(
    voice: Voice, words: Vocabulary, dialogues: Sequence[Dialogue]
) -> Iterator[tuple[NDArray[np.float32], NDArray[np.bool_]]]:
    for some, seat in listen(voice, words, dialogues):
        rows, turns, features = _situations(seat)
        failed = np.array([each.ending in ("no deal", "disconnect") for each in some])[rows]
        since = turns - np.array([max(each.last_offer, 0) for each in some])[rows]
        present = ~failed | (since < 2)
        yield features.cpu().numpy()[present], (failed & (since >= 0))[present]


@torch.no_grad()
def _situations(seat: Seat) -> tuple[Ints, Ints, Tensor]:
    tokens, tensor = seat.transcripts(), seat.voice.tensor
    ends = tokens == END
    numbers = ends.cumsum(1) - 1
    rows, times = np.nonzero(ends & ((numbers % 2 == 0) == (tokens[:, :1] == THEM)))
    turns = numbers[rows, times]
    states = seat.states(rows, times).float()
    unmoved = torch.cosine_similarity(states, states.roll(1, 0)) * tensor(turns >= 2)
    length = tensor(turns.clip(max=_LONG_TALKS) / _LONG_TALKS).float()
    facts = torch.stack([length, length.sqrt(), unmoved], 1)
    return rows, turns, torch.cat([facts, _WORDING_SCALE * states], 1)
