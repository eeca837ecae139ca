"""Agents written as plain Python classes, and what they are shown."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np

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
        self._log = log.view()
        self._log.flags.writeable = False
        self._offers: list[tuple[int, Terms]] = []
        self._read = 0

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


@contextmanager
def seeded_globals(seed: int) -> Iterator[None]:
    """Agents often draw on the global generators, and must replay all the same."""
    python, numpy = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed % 2**32)
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)


class WalkAway(Exception):
    """An agent may raise this from either method to end the talks."""


@dataclass(frozen=True, eq=False)
class PythonAgent:
    """`make` gives a fresh player for each negotiation."""

    name: str
    make: Callable[[], PlainAgent]
    fingerprint: str  # changes with its code, where that is known
