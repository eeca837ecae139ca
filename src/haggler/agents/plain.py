"""Agents written as plain Python classes, and what they are shown."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from haggler.agents.fingerprint import digest
from haggler.compiling import Array
from haggler.engine.rule import OFFER
from haggler.scenarios.issues import Issue, Terms, decode
from haggler.scenarios.party import Party


class View:
    """An agent's own preferences, the offers so far and the clock. It leads to nothing else."""

    def __init__(self, party: Party, seat: int, parties: int, seed: int, log: Array) -> None:
        self.party = party
        self.issues: tuple[Issue, ...] = party.issues
        self.reservation, self.discount, self.best = party.reservation, party.discount, party.best
        self.utility, self.allows, self.outcome_at = party.utility, party.allows, party.outcome_at
        self.seat, self.parties, self.seed = seat, parties, seed
        self.round, self.rounds, self.time, self.turns = 0, 0, 0.0, 0
        self.pace = 1.0
        self.read_from(log)
        self._offers: list[tuple[int, Terms]] = []
        self._read = 0

    def read_from(self, log: Array) -> None:
        self._log = log.view()
        self._log.flags.writeable = False

    @cached_property
    def random(self) -> random.Random:
        """Seeded, so that the negotiation can be replayed."""
        return random.Random(f"{self.seed} {self.seat}")

    @property
    def offers(self) -> list[tuple[int, Terms]]:
        """Every offer so far, with the seat that made it."""
        self._offers += [(seat, terms) for _, seat, terms in self.moves_since(self._read) if terms]
        self._read = self.turns
        return self._offers

    def moves_since(self, turn: int) -> list[tuple[int, int, Terms | None]]:
        """Each later move as its turn, its seat and its offer, which is None for an acceptance."""
        return [
            (place, int(seat), decode(self.issues, codes) if move == OFFER else None)
            for place, (move, seat, *codes) in enumerate(
                self._log[turn : self.turns].tolist(), turn
            )
        ]


class PlainAgent(Protocol):
    def accepts(self, offer: Terms, view: View) -> bool:
        """Whether to accept the standing offer."""

    def propose(self, view: View) -> Mapping[str, Any] | None:
        """The terms to offer, or None to walk away."""


class OwnGenerators:
    """Agents often draw on the global generators, and must replay all the same. Inside this
    context those carry on from where one negotiation left them."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._put_aside: Any = None

    def __enter__(self) -> None:
        self._swap()

    def __exit__(self, *raised: object) -> None:
        self._swap()

    def _swap(self) -> None:
        wanted, self._put_aside = self._put_aside, (random.getstate(), np.random.get_state())
        if wanted is None:
            random.seed(self._seed)
            np.random.seed(self._seed % 2**32)
        else:
            random.setstate(wanted[0])
            np.random.set_state(wanted[1])


class WalkAway(Exception):
    """An agent may raise this from either method to end the talks."""


@dataclass(frozen=True, eq=False)
class PythonAgent:
    """`make` gives a fresh player for each negotiation."""

    name: str
    make: Callable[[], PlainAgent]
    origin: Any  # the class, function or instance that the user gave

    @cached_property
    def fingerprint(self) -> str:
        """It changes with the agent's code and settings."""
        return f"python#{digest(self.origin)}"

    def __getstate__(self) -> dict[str, Any]:
        """A worker only plays it."""
        return vars(self) | {"origin": None}
