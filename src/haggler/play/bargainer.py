"""Asks any agent for its move in talks with a person. Chat, rooms and rehearsal all come here."""

from __future__ import annotations

import functools
from typing import Any

from haggler.agents.lookup import resolve
from haggler.agents.position import Decision, Position
from haggler.play.negotiation import Negotiation
from haggler.scenarios.party import Party
from haggler.scenarios.scenario import MOST_ROUNDS, Scenario
from haggler.stance import Stance


class Bargainer:
    """`move` depends on the position alone, and is always within the mandate and the floor."""

    def __init__(self, party: Party, agent: Any, stance: Stance, seed: int) -> None:
        self.agent = resolve(agent)
        self._party, self._stance, self._seed = party, stance, seed

    def move(self, position: Position) -> Decision:
        party = self._party
        # One more round than is played lets the agent answer their last offer.
        rounds = min(position.rounds + 1, MOST_ROUNDS)
        engine = Negotiation(
            _facing_a_stranger(party),
            [self.agent, None],
            rounds,
            self._seed,
            {party.name: self._stance},
        )
        made = 0
        for bid in position.bids:
            if engine.seat == 0 and not engine.over:
                engine.suggest()
            engine.seek(0 if bid.ours else 1, min(made, rounds - 2), rounds)
            engine.offer(bid.terms)
            made += not bid.ours
        engine.seek(0, position.round, rounds)
        wish = engine.suggest()
        floor = max(position.floor, position.outside, party.reservation)
        if wish.terms is None:
            return Decision("walk away")
        if wish.kind == "accept" and position.acceptable and party.utility(wish.terms) >= floor:
            return Decision("accept")
        if wish.kind == "offer" and party.allows(wish.terms) and party.utility(wish.terms) >= floor:
            return Decision("offer", (wish.terms,))
        terms = party.outcome_at(floor + 1e-3)
        if terms is None or party.utility(terms) < floor:
            return Decision("walk away")
        return Decision("offer", (terms,))


@functools.lru_cache(maxsize=32)
def _facing_a_stranger(party: Party) -> Scenario:
    return Scenario.of("conversation", [party, Party.unknown(f"not {party.name}", party.issues)])
