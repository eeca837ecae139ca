"""NegMAS negotiators as players in our engine."""

from __future__ import annotations

import copy
from collections.abc import Callable
from functools import partial
from typing import Any

from negmas.helpers.rand import seed_all
from negmas.sao import ResponseType, SAOMechanism, SAONegotiator

from haggler.agents.plain import View, WalkAway
from haggler.bridges.negmas.exporting import outcome_space, utility_function
from haggler.scenarios import Terms


def adapt(make: Callable[[], Any]) -> Callable[[], Guest]:
    return partial(Guest, make)


class _Seat(SAONegotiator):
    """Holds another party's place, so that the guest finds the right company."""

    def propose(self, state: Any, dest: str | None = None) -> None:
        return None


class Guest:
    """The negotiator joins a real mechanism that never runs: our engine's state is copied in."""

    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = make
        self._mechanism: Any = None
        self._answer: Any = None
        self._told = 0

    def accepts(self, offer: Terms, view: View) -> bool:
        self._answer = self._ask(view)
        return self._answer.response == ResponseType.ACCEPT_OFFER

    def propose(self, view: View) -> Terms | None:
        answer, self._answer = self._answer or self._ask(view), None
        if answer.outcome is None:
            return None
        return dict(zip((issue.name for issue in view.issues), answer.outcome, strict=False))

    def _ask(self, view: View) -> Any:
        if self._mechanism is None:
            self._join(view)
        mechanism, state = self._mechanism, self._mechanism.state
        seats = mechanism.negotiators
        for turn, seat, terms in view.moves_since(self._told):
            self._set_round(turn // view.parties, view)
            if terms is None:
                state.n_acceptances += 1
                continue
            outcome = tuple(terms.values())
            state.current_offer, state.current_proposer, state.n_acceptances = (
                outcome,
                seats[seat].id,
                1,
            )
            state.new_offers.append((seats[seat].id, outcome))
            state.new_data.append((seats[seat].id, None))
            state.last_negotiator = seats[seat].name
            if seat != view.seat and mechanism._extra_callbacks:
                self._negotiator.on_partner_proposal(state, seats[seat].id, outcome)
        self._told = view.turns
        self._set_round(view.round, view)
        answer = self._negotiator(state, seats[(view.seat + 1) % view.parties].id)
        if answer is None or answer.response in (ResponseType.END_NEGOTIATION, ResponseType.LEAVE):
            raise WalkAway
        return answer

    def _set_round(self, round: int, view: View) -> None:
        state = self._mechanism.state
        if round != state.step:
            self._mechanism.history.append(copy.copy(state))
            state.new_offers, state.new_data = [], []
        state.step, state.relative_time = round, (round + 1) / (view.rounds + 1)

    def _join(self, view: View) -> None:
        seed_all((view.seed + view.seat) % 2**32)
        space = outcome_space([view.party])
        self._negotiator = self._make()
        self._mechanism = SAOMechanism(outcome_space=space, n_steps=view.rounds)
        for seat in range(view.parties):
            if seat == view.seat:
                self._mechanism.add(self._negotiator, ufun=utility_function(view.party, space))
            else:
                self._mechanism.add(_Seat())
        state = self._mechanism.state
        state.running = state.started = True
        self._set_round(0, view)
        self._negotiator._on_negotiation_start(state)
