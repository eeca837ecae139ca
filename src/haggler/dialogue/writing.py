"""Puts a reply into words. It is given only what both sides have seen, so it can leak nothing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from haggler.dialogue.phrasing import Phrasing
from haggler.dialogue.reading import Doubt, Reading
from haggler.scenarios.issues import Issue, Terms, Value
from haggler.stance import Persuasion

Kind = Literal[
    "opening",
    "counter",  # our answer to an offer, whether or not we move
    "agreed",
    "check",  # the whole terms, for them to confirm
    "rejected",
    "disowned",  # they turned down what we had agreed to or asked them to confirm
    "dropped",  # they said that our guess was wrong
    "answer",
    "doubt",
    "deal",
    "closed",
    "quit",
    "deadline",
    "walked away",
    "ended",
    "full",
    "pending",  # they have accepted, and the owner has yet to approve
    "waiting",  # they wrote again in the meantime
    "approved",
    "declined",
    "instructed",  # the owner's own offer
    "resumed",
    "called off",
]

_MOST_SPELT_OUT = 3


@dataclass(frozen=True)
class Situation:
    """`offer` is ours now and `before` our last. `theirs` and `earlier` are what they named."""

    kind: Kind
    reading: Reading
    offer: Terms = field(default_factory=dict)
    before: Terms = field(default_factory=dict)
    theirs: Terms = field(default_factory=dict)
    earlier: Terms = field(default_factory=dict)
    rounds_left: int = 0
    most: int = 0  # the stated limit that they have passed


class Wording(NamedTuple):
    """`substance` must stay as it is. `courtesy` names the set phrase that opens it, if any."""

    courtesy: str
    substance: str
    invitation: str


class Writer:
    def __init__(
        self, issues: Sequence[Issue], party: str, persuasion: Persuasion, phrasing: Phrasing
    ) -> None:
        self._issues = {issue.name: issue for issue in issues}
        self._party, self._persuasion = party, persuasion
        self._words, self._say = phrasing, phrasing.say

    def write(self, now: Situation) -> Wording:
        say, topics = self._say, now.reading.topics
        offer = self._words.terms(now.offer)
        courtesy, invitation = "", ""
        body = (
            [say("answer.identity", party=self._words.party(self._party))]
            if "identity" in topics
            else []
        )
        match now.kind:
            case "opening":
                courtesy, invitation = "courtesy.opening", say("invite.open")
                body += [*self._last_call(now), say("say.opening", offer=offer)]
            case "counter":
                courtesy, said, invitation = self._counter(now)
                body += said
            case "agreed" | "check":
                courtesy = "courtesy.agreed" if now.kind == "agreed" else ""
                body += [*self._heard(now), say(f"say.{now.kind}", offer=offer)]
                invitation = say("invite.confirm")
            case "rejected" | "disowned" | "dropped":
                courtesy = "doubt.dropped" if now.kind == "dropped" else "courtesy.rejected"
                body += self._answer_to(now, "rules", "claim", "limit", "why")
                body += [
                    say("say.disowned") if now.kind == "disowned" else "",
                    say("say.standing", offer=offer),
                ]
                invitation = self._ask_for_terms(now)
            case "answer":
                courtesy = self._small_talk(now)
                body += [*self._answers(now), say("say.standing", offer=offer)]
                invitation = "" if "wait" in topics else self._ask_for_terms(now)
            case "doubt":
                body += self._doubts(now, say("say.standing", offer=offer))
            case "deal" | "approved" | "closed":
                courtesy = "" if now.kind == "closed" else "courtesy.deal"
                body.append(say(f"say.{now.kind}", offer=offer))
            case "pending" | "waiting":
                courtesy = "courtesy.pending" if now.kind == "pending" else ""
                body.append(say(f"say.{now.kind}", offer=offer))
                invitation = say(f"invite.{now.kind}")
            case "declined" | "instructed" | "resumed":
                body += [*self._last_call(now), say(f"say.{now.kind}", offer=offer)]
                invitation = say("invite.open")
            case _:
                body += [*self._heard(now), say(f"say.{now.kind}", most=f"{now.most:,}")]
                invitation = say("courtesy.parting")
        return Wording(courtesy, self._words.space.join(filter(None, body)), invitation)

    def _counter(self, now: Situation) -> tuple[str, list[str], str]:
        say = self._say
        moved = {name: value for name, value in now.offer.items() if value != now.before[name]}
        step = self._their_step(now)
        manner = "offered" if step is None else "closer" if step > 0 and moved else "unmoved"
        body = self._heard(now)
        body += self._answer_to(now, "rules", "claim")
        gap = self._widest_gap(now)
        if moved:
            body += self._moves(now, moved, answering=manner == "closer")
        else:
            body.append(
                say(
                    "say.held"
                    if step is None or step > 0
                    else "say.retreated"
                    if step
                    else "say.repeated"
                )
            )
        obvious = len(self._issues) == 1 and self._persuasion == "explanation"
        if gap and not obvious and (not moved or now.rounds_left % 2):
            pressed = now.rounds_left <= 2 and not moved
            body.append(
                say(
                    f"persuade.{'warning' if pressed else self._persuasion}",
                    issue=self._words.name(gap),
                )
            )
        body += [
            *self._last_call(now),
            say("say.counter" if moved else "say.standing", offer=self._words.terms(now.offer)),
        ]
        untouched = [name for name in self._issues if name not in now.theirs]
        if moved:
            invitation = say("invite.open")
        elif untouched and now.rounds_left % 2:
            invitation = say("invite.trade", issue=self._words.name(untouched[-1]))
        else:
            invitation = say("invite.counter")
        return f"courtesy.{manner}", body, invitation

    def _heard(self, now: Situation) -> list[str]:
        named = now.reading.terms
        if now.reading.act != "offer":
            return []
        kept = {
            name: value
            for name, value in now.theirs.items()
            if name not in named and value != now.before.get(name)
        }
        if now.kind in ("agreed", "check") and len(named) == len(self._issues):
            return []
        if kept and now.kind == "counter":
            return [
                self._say(
                    "say.heard_with", terms=self._words.terms(named), kept=self._words.terms(kept)
                )
            ]
        return [self._say("say.heard", terms=self._words.terms(named))]

    def _moves(self, now: Situation, moved: Terms, answering: bool) -> list[str]:
        """What we have given: outright, as a trade for something that we keep, or as a step."""
        words, said = self._words, []
        if len(self._issues) == 1:
            # The offer that follows says it all, so only its starting point is worth naming.
            ((name, old),) = now.before.items()
            entry = "say.left_back" if answering else "say.left"
            return [self._say(entry, old=words.value(name, old))]
        met = {
            name: value
            for name, value in moved.items()
            if now.theirs.get(name) == value and now.earlier.get(name, value) == value
        }
        steps = {name: value for name, value in moved.items() if name not in met}
        kept = [
            name
            for name, value in now.offer.items()
            if name not in moved and now.theirs.get(name) != value
        ]
        if met:
            said.append(self._say("say.met", terms=words.terms(met)))
        if (len(steps) == 1 and kept and now.rounds_left % 2 == 0) or (
            len(steps) == 1 and set(kept) & set(now.theirs) and not met
        ):
            (name, value), keep = (
                next(iter(steps.items())),
                max(kept, key=lambda each: each in now.theirs),
            )
            said.append(
                self._say(
                    "say.trade",
                    kept=words.terms({keep: now.offer[keep]}),
                    new=words.value(name, value),
                    issue=words.name(name),
                )
            )
        elif steps:
            shown = dict(list(steps.items())[: 2 * _MOST_SPELT_OUT])
            said.append(
                self._say(
                    "say.moved_back" if answering and not met else "say.moved",
                    changes=words.changes(now.before, shown),
                )
            )
        return said

    def _their_step(self, now: Situation) -> float | None:
        """How much nearer to our last offer they have come, or None on their first offer."""
        if not now.earlier:
            return None
        return sum(
            self._gap(name, now.before[name], now.earlier.get(name, now.before[name]))
            - self._gap(name, now.before[name], value)
            for name, value in now.theirs.items()
            # A new demand is a step back, unless it comes with movement on the old ones.
            if name in now.earlier or now.earlier.items() <= now.theirs.items()
        )

    def _widest_gap(self, now: Situation) -> str | None:
        gaps = {
            name: self._gap(name, now.offer[name], now.theirs[name])
            for name in self._issues
            if name in now.theirs
        }
        # A gap in a sum of money is what people feel most.
        return max(
            (name for name in gaps if gaps[name]),
            key=lambda name: gaps[name] * (4 if self._words.is_money(name) else 1),
            default=None,
        )

    def _gap(self, name: str, one: Value, other: Value) -> float:
        issue = self._issues[name]
        span = len(issue.values) - 1 if issue.values else issue.high - issue.low
        return abs(issue.code(one) - issue.code(other)) / (span or 1)

    def _last_call(self, now: Situation) -> list[str]:
        return [self._say("say.last")] if now.rounds_left == 1 else []

    def _ask_for_terms(self, now: Situation) -> str:
        issues = now.reading.issues
        if len(issues) == 1:
            return self._say("invite.about", issue=self._words.name(issues[0]))
        return self._say(
            "invite.counter"
            if now.kind != "answer" or now.reading.topics[:1] in (("room",), ("limit",))
            else "invite.open"
        )

    def _small_talk(self, now: Situation) -> str:
        reading = now.reading
        topic = next(
            (each for each in ("wait", "greeting", "thanks") if each in reading.topics),
            None,
        )
        plain = reading.act == "chat" and not {"rules", "claim"} & set(reading.topics)
        return f"courtesy.{topic or 'chat'}" if topic or plain else ""

    def _answer_to(self, now: Situation, *topics: str) -> list[str]:
        """The answer to the first of these topics that they raised."""
        raised = [topic for topic in topics if topic in now.reading.topics]
        return [self._say(f"answer.{topic}") for topic in raised[:1]]

    def _answers(self, now: Situation) -> list[str]:
        say, words, topics = self._say, self._words, now.reading.topics
        issues = now.reading.issues[:_MOST_SPELT_OUT]
        if (said := self._answer_to(now, "rules", "claim")) or now.reading.act != "ask":
            return said
        if "limit" in topics:
            return [say("answer.limit")]
        if "time" in topics:
            return [
                say(
                    "answer.time" if now.rounds_left > 1 else "answer.last_time",
                    left=now.rounds_left,
                )
            ]
        if "options" in topics:
            asked = issues or list(self._issues)[: 2 * _MOST_SPELT_OUT]
            return [
                say("answer.options", issue=words.name(name), options=words.options(name))
                for name in asked
            ]
        if said := self._answer_to(now, "why", "room"):
            return said
        if issues:
            asked_for = {name: now.offer[name] for name in issues}
            return [say("answer.value", terms=words.terms(asked_for))]
        return (
            []
            if {"identity", "terms"} & set(topics)
            else [say("answer.unknown", issues=words.names(self._issues))]
        )

    def _doubts(self, now: Situation, standing: str) -> list[str]:
        reading = now.reading
        if reading.is_a_guess:
            # The question comes last, so that a plain yes answers it.
            return [
                standing,
                self._say("doubt.guess", terms=self._words.terms(reading.partial | reading.guess)),
            ]
        noted = (
            [self._say("doubt.partial", terms=self._words.terms(reading.partial))]
            if reading.partial
            else []
        )
        doubts = [doubt for doubt in reading.doubts if doubt.trouble != "guess"]
        return [*noted, *(self._doubt(doubt, now) for doubt in doubts[:_MOST_SPELT_OUT]), standing]

    def _doubt(self, doubt: Doubt, now: Situation) -> str:
        words, name = self._words, (*doubt.issues, *self._issues)[0]
        joint = "and" if doubt.trouble == "condition" else "or"
        return self._say(
            f"doubt.{doubt.trouble}",
            issue=words.name(name),
            issues=words.names(doubt.issues or self._issues, joint),
            unit=words.unit(name) or words.options(name),
            options=words.options(name),
            most=f"{now.most:,}",
        )
