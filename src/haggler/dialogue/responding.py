"""Turns what the counterpart and the owner do into the bargainer's moves."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple, cast

from haggler.dialogue.bargaining import Bargainer
from haggler.dialogue.insight import Why
from haggler.dialogue.reading import Reading
from haggler.dialogue.record import Record
from haggler.dialogue.writing import Kind, Situation
from haggler.scenarios.issues import Terms

NOTHING_SAID = Reading("chat")

_REASONS: dict[Kind, Why] = {
    "rejected": "no offer",
    "dropped": "no offer",
    "answer": "no offer",
    "doubt": "unclear",
    "closed": "over",
    "ended": "over",
}


class Response(NamedTuple):
    """`situation` is all that the writer is given. `offered` is their whole offer in this move."""

    situation: Situation
    why: Why
    offered: Terms | None = None


class Responder:
    def __init__(self, record: Record, bargainer: Bargainer, longest_message: int) -> None:
        self._thread, self._approval = record.thread, record.approval
        self._bargainer, self._ledger = bargainer, bargainer.ledger
        self._longest_message = longest_message

    def respond(self, reading: Reading) -> Response:
        """Act on a reading. Only an offer reaches the bargainer, so only an offer costs a round."""
        thread = self._thread
        if thread.guess and reading.act == "accept":
            reading = replace(reading, act="offer", terms=thread.guess | reading.terms, assent=None)
        choices = thread.turns[-1].reading.choices if thread.turns else {}
        chosen = {name: choices[name] for name in reading.issues if name in choices}
        if len(chosen) == 1 and reading.act == "chat":
            reading = replace(reading, act="offer", terms=chosen)
        match reading.act:
            case "offer":
                return self.answer_offer(replace(reading, terms=thread.partial | reading.terms))
            case "accept" if thread.is_closed_by(reading.assent):
                return self.close(reading)
            case "accept":
                return self.state("check", reading)
            case "reject" if thread.guess:
                return self.state("dropped", reading)
            case "reject":
                agreed = self._ledger.agreed
                self._bargainer.withdraw()
                return self.state("disowned" if agreed else "rejected", reading)
            case "quit":
                return self.quit(reading)
            case "unclear":
                partial = {
                    name: value
                    for name, value in (thread.partial | reading.partial).items()
                    if all(name not in doubt.issues for doubt in reading.doubts)
                }
                return self.state("doubt", replace(reading, partial=partial))
        return self.state("answer", reading)

    def answer_offer(self, reading: Reading) -> Response:
        ledger, on_ours = self._ledger, reading.assent == "clear"
        before, earlier = self._standing, dict(ledger.asked)
        theirs = self._bargainer.complete(reading.terms, on_ours)
        if theirs == before:
            confirms = self._thread.checked and reading.assent == "faint"
            return self.close(reading) if confirms else self.state("check", reading)
        why = self._bargainer.answer(reading.terms, on_ours)
        self._thread.overheard = None
        now = self._situation(ledger.ending or ("agreed" if ledger.agreed else "counter"), reading)
        return Response(replace(now, before=before, earlier=earlier), why, theirs)

    def close(self, reading: Reading) -> Response:
        """They accept the standing offer."""
        if self._approval:
            self._ledger.pending = True
        else:
            self._bargainer.close()
        return self.state("pending" if self._approval else "deal", reading)

    def quit(self, reading: Reading) -> Response:
        self._bargainer.end("quit")
        return self.state("quit", reading)

    def overhear(self, reading: Reading) -> Terms | None:
        """Keep an offer for later, and give it whole."""
        thread, ledger = self._thread, self._ledger
        thread.overhear()
        if reading.act != "offer" or ledger.ending or ledger.pending:
            return None
        kept = self._standing if reading.assent == "clear" else thread.unanswered | thread.partial
        thread.unanswered, thread.partial = kept | reading.terms, {}
        thread.overheard = self._bargainer.complete(thread.unanswered, False)
        return thread.overheard

    def state(self, kind: Kind, reading: Reading = NOTHING_SAID) -> Response:
        """A response to anything but an offer, whose kind is its own reason."""
        return Response(self._situation(kind, reading), cast(Why, _REASONS.get(kind, kind)))

    @property
    def _standing(self) -> Terms:
        return dict(self._ledger.standing or {})

    def _situation(self, kind: Kind, reading: Reading) -> Situation:
        offer = self._standing
        return Situation(
            kind,
            reading,
            offer,
            offer,
            dict(self._ledger.asked),
            rounds_left=self._bargainer.rounds - self._bargainer.round,
            most=self._longest_message,
        )
