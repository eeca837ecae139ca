"""Chooses the terms. This is the only part of a conversation that knows the party's mind.

It is given offers and never words, so nothing that a person says can move it but their terms.
"""

from __future__ import annotations

import functools
import logging
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from haggler.compiling import Array
from haggler.dialogue.insight import Why
from haggler.dialogue.packages import counter_offer
from haggler.errors import InputError
from haggler.play.negotiation import Move, Negotiation
from haggler.scenarios.issues import Terms
from haggler.scenarios.party import Party
from haggler.scenarios.scenario import MOST_ROUNDS, Scenario
from haggler.stance import Stance

Ending = Literal["deal", "quit", "deadline", "walked away", "called off"]

# All of these are shares of the room, from the opening offer down to the walk-away value.
_UNEARNED = 0.5  # the most for a counterpart who concedes nothing
_TOKEN_STEP = 0.03  # a smaller step counts for a quarter of its size
_TOKEN_TOTAL = 0.1  # concessions earn more than the unearned share only past this
_FULL_TOTAL = 0.3  # and open the whole room at this
_GOODWILL = 0.09  # the step that a first offer counts as
_SWEETENER = 0.03  # what is given on top of matching a real step
_LARGEST_STEP = 0.25
_CLOSE_ENOUGH = 0.04  # a gap that is not worth another round
_PATIENCE = 0.07  # what each round without a real step adds to that
_LAST_OFFER = 0.9
# Until the last offer, each range keeps back a share between these of the way to its limit.
_MARGIN = (0.04, 0.25)

_log = logging.getLogger(__name__)


@dataclass
class Ledger:
    """All that a bargainer must remember. `offers` alternate, and ours is first."""

    offers: list[Terms] = field(default_factory=list)
    standing: Terms | None = None
    asked: Terms = field(default_factory=dict)  # the latest value that they named for each issue
    first_asked: Terms = field(default_factory=dict)
    agreed: bool = False  # whether `standing` is their own offer, which awaits their confirmation
    given: float = 0.0
    progress: float = 0.0  # the furthest that they have come
    credit: float = 0.0
    stalls: int = 0
    ending: Ending | None = None
    pending: bool = False  # whether `standing` is accepted, and awaits the owner's approval
    floor: float | None = None  # the least worth agreeing to, once the owner has declined a deal


class Bargainer:
    """The agent sets the pace, between what their concessions are owed and have earned."""

    def __init__(
        self,
        party: Party,
        agent: Any,
        rounds: int,
        seed: int,
        stance: Stance,
        ledger: Ledger | None = None,
    ) -> None:
        self._party, self._pace = party, stance.pace**0.5
        self.rounds = min(rounds, MOST_ROUNDS - 1)
        self.agent, self._seed, self._stance = agent, seed, stance
        self.ledger = ledger or Ledger()
        self._replay()
        if not ledger:
            self._open()

    @property
    def round(self) -> int:
        """How many offers they have made."""
        return len(self.ledger.offers) // 2

    @property
    def room_used(self) -> float | None:
        """The share of the room that the standing offer gives."""
        standing = self.ledger.standing
        return min(max(self._share_at(standing), 0.0), 1.0) if standing else None

    def complete(self, named: Terms, on_ours: bool) -> Terms:
        """Their whole offer. What they named before stays, unless they take our other terms."""
        return self._standing | ({} if on_ours else self.ledger.asked) | named

    def answer(self, named: Terms, on_ours: bool) -> Why:
        """Take in their offer, and agree to it, counter it, hold or end the talks."""
        ledger, theirs = self.ledger, self.complete(named, on_ours)
        self._resume_our_turn()
        nibbling = self._standing in ledger.offers[1::2]
        self._offer(theirs)
        if self._engine.over:
            self.end("deadline")
            return "deadline"
        opens = not ledger.first_asked
        ledger.asked = {name: theirs[name] for name in ledger.asked | named}
        ledger.first_asked = ledger.asked | ledger.first_asked
        step, most = self._weigh(theirs, opens)
        real = opens or step >= _TOKEN_STEP
        aim = self._worth_at(self._concede(_GOODWILL if opens else step, real, most))
        least = self._worth_at(most)
        # Someone who asks for more after we have agreed gets no benefit of the doubt.
        if self._takes(theirs, aim, aim if nibbling else least):
            # What we would have given, but never offered, is not theirs to come back for.
            ledger.given = min(ledger.given, max(map(self._share_at, ledger.offers[-2:])))
            ledger.standing, ledger.agreed = theirs, True
            return "agreed"
        if self.round == self.rounds:
            self.end("deadline")
            return "deadline"
        if self._wish and self._wish.kind == "walk away":
            self.end("walked away")
            return "walked away"
        before = self._standing
        if real:
            self._counter(theirs, aim, max(least, aim - _LARGEST_STEP * self._room))
        elif step or (most > _UNEARNED and self.round == self.rounds - 1):
            self._counter(theirs, aim, aim)
        else:
            self._offer(before)
        if self._standing == before:
            return "spent" if real else "too small" if step else "held"
        if real:
            return "goodwill" if opens else "matched"
        return "small step" if step else "last chance"

    def overrule(self, terms: Terms, answered: Terms) -> None:
        """Stand on the owner's terms, and concede from there. It costs them no round.

        `answered` is what they had named since our last offer.
        """
        self._check(terms)
        ledger = self.ledger
        ledger.offers[2 * self.round :] = [terms]
        ledger.standing, ledger.agreed, ledger.pending = terms, False, False
        ledger.asked |= answered
        self._replay()
        ledger.given = self._share_at(terms)
        if ledger.floor is not None:
            ledger.floor = min(ledger.floor, self._party.utility(terms))

    def decline(self, terms: Terms | None) -> None:
        """The owner turns the standing terms down, for these or for our last better offer."""
        party, ledger = self._party, self.ledger
        worth = party.utility(self._standing)
        floor = worth + _TOKEN_STEP * self._room
        better = (each for each in reversed(ledger.offers[::2]) if party.utility(each) > worth)
        self.overrule(terms or next(better, party.outcome_at(party.best)) or self._standing, {})
        ledger.floor = min(floor, party.utility(self._standing))

    def withdraw(self) -> None:
        """They disown the offer that we agreed to. We keep to it only if it was a concession."""
        ledger = self.ledger
        if ledger.agreed:
            ledger.standing = min(ledger.offers[-2:], key=self._party.utility)
            ledger.agreed = False
            if self.round == 1 and ledger.standing == ledger.offers[0]:
                # It was a slip, so it is no mark to measure their concessions from.
                ledger.first_asked = {}

    def close(self) -> None:
        """They accept the standing terms. The engine has the last word on the limits."""
        if not self.ledger.agreed:
            self._resume_our_turn()
        self._engine.accept()
        self.ledger.ending, self.ledger.pending = "deal", False

    def end(self, ending: Ending) -> None:
        ledger = self.ledger
        ledger.standing, ledger.agreed, ledger.pending, ledger.ending = None, False, False, ending

    def _check(self, terms: Terms) -> None:
        """Refuse the owner's own terms if they are outside the mandate."""
        party = self._party
        if breached := party.breaches(terms):
            raise InputError(
                f"These terms are past your limit on {' and '.join(breached)}. Offer others."
            )
        if party.utility(terms) < party.reservation:
            raise InputError("These terms are worth less to you than walking away. Offer others.")

    def _open(self) -> None:
        party, wish = self._party, self._wish
        terms = wish.terms if wish else None
        if not (terms and party.allows(terms) and party.utility(terms) >= party.reservation):
            terms = party.outcome_at(party.best)
        if terms is None or (wish and wish.kind == "walk away"):
            self.end("walked away")
        else:
            self.ledger.standing = terms
            self._offer(terms)

    def _counter(self, theirs: Terms, aim: float, least: float) -> None:
        ledger = self.ledger
        margins = self._margins * (self.round < self.rounds - 1)
        ledger.standing = counter_offer(
            self._party, ledger.offers[0], self._standing, theirs, ledger.first_asked,
            aim, least, margins.tolist(),
        )  # fmt: skip
        self._offer(ledger.standing)

    @functools.cached_property
    def _margins(self) -> Array:
        """An offer that stopped right at a limit would give it away.

        The draw depends on the party's private weights too, so the seed alone does not reveal it.
        """
        weights = [round(1e6 * abs(max(want.worths))) for want in self._party.preferences.wants]
        return np.random.default_rng([self._seed % 2**64, *weights]).uniform(*_MARGIN, len(weights))

    def _replay(self) -> None:
        """Bring a new engine, and the agent's memory with it, to where the ledger is."""
        # One more round than is played lets us answer their last offer.
        self._engine = Negotiation(
            _table_for(self._party),
            [self.agent, None],
            self.rounds + 1,
            self._seed,
            {self._party.name: self._stance},
            strict=True,
        )
        self.agent = self._engine.agents[0]
        self._wish = self._consult()
        offers, self.ledger.offers = self.ledger.offers, []
        for terms in offers:
            self._offer(terms)

    def _offer(self, terms: Terms) -> None:
        self._engine.offer(terms)
        if not self.ledger.offers:
            self._opening = self._party.utility(terms)
            low = float(self._party.bidding_profile.facts["low"][0])
            self._room = max(self._opening - low, 0)
        self.ledger.offers.append(terms)
        if self._engine.seat == 0 and not self._engine.over:
            self._wish = self._consult()

    def _resume_our_turn(self) -> None:
        """An agreement that they did not confirm leaves the engine waiting for our move."""
        if self._engine.seat == 0:
            self.withdraw()
            self._offer(self._standing)

    def _consult(self) -> Move | None:
        try:
            return self._engine.suggest()
        except Exception as error:
            _log.warning("The agent failed, so the conversation moves without it: %r", error)
            return None

    @property
    def _standing(self) -> Terms:
        assert self.ledger.standing
        return self.ledger.standing

    def _worth_at(self, share: float) -> float:
        floor = self._party.reservation if self.ledger.floor is None else self.ledger.floor
        return max(self._opening - share * self._room, floor, self._party.reservation)

    def _share_at(self, terms: Terms) -> float:
        return (self._opening - self._party.utility(terms)) / (self._room or 1)

    def _weigh(self, theirs: Terms, opens: bool) -> tuple[float, float]:
        """Their new ground, and the most that they have earned. Going back and forth is no step."""
        ledger = self.ledger
        progress = self._share_at(theirs | ledger.first_asked) - self._share_at(theirs)
        step = round(max(progress - ledger.progress, 0), 9)
        ledger.progress += step
        ledger.credit += step if step >= _TOKEN_STEP else step / 4
        ledger.stalls = 0 if opens or step >= _TOKEN_STEP else ledger.stalls + (step == 0)
        earned = (min(ledger.credit, progress) - _TOKEN_TOTAL) / (_FULL_TOTAL - _TOKEN_TOTAL)
        return step, _UNEARNED + (1 - _UNEARNED) * min(max(earned, 0), 1)

    def _concede(self, step: float, real: bool, most: float) -> float:
        """The share that we have given once we have answered this step."""
        ledger = self.ledger
        share = ledger.given + min((step + _SWEETENER * real) * self._pace, _LARGEST_STEP)
        if real and self._wish and self._wish.terms:
            share = max(share, min(self._share_at(self._wish.terms), ledger.given + _LARGEST_STEP))
        if most > _UNEARNED and self.round >= self.rounds - 1:
            share = max(share, _LAST_OFFER * most)
        ledger.given = max(ledger.given, min(share, most))
        return min(ledger.given, most)

    def _takes(self, theirs: Terms, aim: float, least: float) -> bool:
        party = self._party
        bar = max(aim - (_CLOSE_ENOUGH + _PATIENCE * self.ledger.stalls) * self._room, least)
        if self.round == self.rounds or (self._wish and self._wish.kind == "accept"):
            bar = least
        bar = min(bar, party.utility(self._standing))
        return party.allows(theirs) and party.utility(theirs) >= bar


@functools.lru_cache(maxsize=32)
def _table_for(party: Party) -> Scenario:
    """The party, facing someone of whom nothing is known."""
    return Scenario.of("conversation", [party, Party.unknown(f"not {party.name}", party.issues)])
