"""The neural agent against `haggler.Conversation`. Only English passes between them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from haggler.dealornodeal.agents import Agent
from haggler.dealornodeal.chat import Chat, Reply
from haggler.dealornodeal.games import PARTIES, Game, Split
from haggler.dealornodeal.talks import MOST_MESSAGES
from haggler.dialogue.conversation import Conversation
from haggler.dialogue.state import Turn
from haggler.parallel import Progress

# The rules' deadline falls just inside the neural agent's limit.
_ROUNDS = MOST_MESSAGES // 2 - 2
# The network has never been offered a choice of packages, so it meets an agent that offers one.
_AGENT = "boulware"


@dataclass
class Match:
    """`deal` is the neural agent's share, if both sides closed on the same one. `offers` and
    `misread` count by the side that listened: "neural" or "rules"."""

    game: Game
    lines: list[tuple[str, str]] = field(default_factory=list)
    deal: Split | None = None
    crossed: bool = False  # whether one side closed on terms that the other did not
    offers: Counter[str] = field(default_factory=Counter)
    misread: Counter[str] = field(default_factory=Counter)

    def note(self, listener: str, right: bool) -> None:
        self.offers[listener] += 1
        self.misread[listener] += not right


def match(agent: Agent, game: Game, opens: bool = True, seed: int = 0) -> Match:
    chat = Chat(agent, game, seed)
    rules = Conversation(game.scenario, PARTIES[1], seed, agent=_AGENT, rounds=_ROUNDS)
    result = Match(game)

    def hear(turn: Turn) -> Reply:
        result.lines.append(("rules", turn.text))
        reply = chat.reply(turn.text)
        if turn.offer and not reply.over:
            heard = chat.understood()
            result.note("neural", heard is not None and game.terms(heard) == turn.offer)
        return reply

    reply = chat.open() if opens else hear(rules.open())
    # A refused message costs no turn, so the two could otherwise go round for ever.
    while not rules.over and len(result.lines) < 2 * MOST_MESSAGES:
        result.lines.append(("neural", reply.text))
        turn = rules.reply(reply.text)
        if reply.offer:
            read = turn.reading.terms or (turn.reading.act == "accept" and turn.offer)
            result.note("rules", read == game.terms(reply.offer))
        if reply.over and (not reply.deal or rules.over):
            break
        reply = hear(turn)
    agreed = (chat.deal and game.terms(chat.deal)) == rules.deal
    result.deal, result.crossed = (chat.deal if agreed else None), not agreed
    return result


def against_conversation(
    agent: Agent, games: Sequence[Game], seed: int = 0, progress: Progress | None = None
) -> dict[str, float]:
    """Who wins, and how often each misreads the other's offers. They take turns to open."""
    matches = []
    for number, game in enumerate(games):
        matches.append(match(agent, game, number % 2 == 0, seed + number))
        if progress:
            progress(number + 1, len(games))
    scores = [each.game.score(each.deal) for each in matches]
    offers = sum((each.offers for each in matches), Counter[str]())
    misread = sum((each.misread for each in matches), Counter[str]())
    return {
        "dialogues": len(matches),
        "neural_score": fmean(score.own for score in scores),
        "rules_score": fmean(score.other for score in scores),
        "agreed": fmean(each.deal is not None for each in matches),
        "neural_wins": fmean(score.own > score.other for score in scores),
        "rules_wins": fmean(score.own < score.other for score in scores),
        "misread_by_neural": misread["neural"] / (offers["neural"] or 1),
        "misread_by_rules": misread["rules"] / (offers["rules"] or 1),
        "crossed_deals": fmean(each.crossed for each in matches),
    }
