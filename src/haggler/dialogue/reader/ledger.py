"""What a binder makes of each span of a message. The verifier holds it to account for all."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import NamedTuple

from haggler.dialogue.reader.message import Day, Mention, Message, Role, Stretch, within
from haggler.dialogue.reader.vocabulary import Subject
from haggler.dialogue.reading import Context, Doubt, Trouble
from haggler.scenarios.issues import Terms, Value
from haggler.scenarios.offers import Condition, ConditionKind, Tier

BOUND, ASKED, IN_A_CONDITION = "bound", "asked about", "part of a condition"
A_QUANTITY = "a quantity"


class Claim(NamedTuple):
    """A value for an issue, with its place in the outline. A `weak` one yields to any other."""

    place: int
    role: Role
    value: Value
    weak: bool = False


class Query(NamedTuple):
    """A `minor` doubt is dropped if the message gives the issue a value in some other way."""

    place: int
    doubt: Doubt
    minor: bool


class Ledger:
    """`fates` say of each figure that it is bound or asked about, or why it is set aside.

    `clauses` say the same of each conditional clause, by its place. `spoken` has every issue that
    the message touches. `refuses` says whether it rules a value out, and `has_figure` whether it
    holds one that could be a term, in whatever role.

    The rest are notes that one rule leaves for a later one: whether our order meets each of the
    `quantities`, the `listed` prices and those of ours that are `quoted`, the periods that are
    `changing` a term, order values that are `thresholds`, and `strays`, which may be charges.
    """

    def __init__(self, message: Message, context: Context) -> None:
        self.message, self.context = message, context
        self.fates: dict[Mention, str] = {}
        self.clauses: dict[int, str] = {}
        self.claims: dict[Subject, list[Claim]] = defaultdict(list)
        self.queries: list[Query] = []
        self.provisos: list[tuple[Stretch, Condition]] = []
        self._kept = bytearray(len(message.outline))
        self.included: dict[ConditionKind, list[int]] = {}
        self.dated: set[Day] = set()
        self.changing: dict[Mention, Subject] = {}
        self.thresholds: list[Mention] = []
        self.strays: list[Mention] = []
        self.quoted: dict[Subject, float] = {}
        self.listed: dict[Subject, float] = {}
        self.quantities: dict[Mention, bool] = {}
        self.tiers: list[Tier] = []
        self.expiries: list[date] = []
        self.declined: dict[str, None] = {}
        self.guess: Terms = {}
        self.choices: Terms = {}
        self.spoken: dict[str, None] = {}
        self.refuses = self.has_figure = False

    def __contains__(self, subject: Subject) -> bool:
        return bool(self.claims.get(subject))

    def open(self, stretch: Stretch | None = None) -> Iterator[Mention]:
        """The mentions that no rule has accounted for yet."""
        mentions = self.message.mentions
        chosen = within(mentions, stretch) if stretch else mentions
        return (mention for mention in chosen if mention not in self.fates)

    def bind(self, mention: Mention, subject: Subject, value: Value, weak: bool = False) -> None:
        """What the writer refuses, quotes or asks about is noted, and is no claim."""
        self.touch(subject)
        self.has_figure = True
        if mention.role == Role.USUAL:
            self.add(subject, Claim(mention.place, Role.STATED, value, weak=True))
        elif mention.role in (Role.OFFERED, Role.STATED, Role.PASSING):
            self.add(subject, Claim(mention.place, mention.role, value, weak))
        else:
            self.pass_over(mention)
            return
        self.fates[mention] = BOUND

    def pass_over(self, mention: Mention) -> None:
        """Set aside a figure for its role alone."""
        self.refuses |= mention.role == Role.REFUSED
        self.set_aside(mention, f"{mention.role.name.lower()}, and not proposed")

    def set_aside(self, mention: Mention, reason: str) -> None:
        self.fates[mention] = reason

    def ask(self, mention: Mention, trouble: Trouble, *about: Subject, minor: bool = False) -> None:
        self.fates[mention] = ASKED
        self.doubt(mention.place, trouble, *about, minor=minor)

    def stipulate(self, stretch: Stretch, condition: Condition, *parts: Mention) -> None:
        self.provisos.append((stretch, condition))
        self._kept[stretch[0] : stretch[1]] = b"\x01" * (stretch[1] - stretch[0])
        self.fates |= dict.fromkeys(parts, IN_A_CONDITION)

    def has_kept(self, stretch: Stretch) -> bool:
        """Whether any of a stretch has been taken for a condition."""
        return self._kept.find(1, *stretch) >= 0

    def note(self, stretch: Stretch, kind: ConditionKind, *parts: Mention) -> None:
        """Keep a stretch of the message as a condition of no known size."""
        self.stipulate(stretch, Condition(self.message.words(stretch), kind), *parts)

    def include(self, place: int, kind: ConditionKind) -> None:
        self.included.setdefault(kind, []).append(place)

    def add(self, subject: Subject, claim: Claim) -> None:
        self.claims[subject].append(claim)
        self.touch(subject)

    def touch(self, subject: Subject) -> None:
        self.spoken[subject.issue.name] = None

    def doubt(self, place: int, trouble: Trouble, *about: Subject, minor: bool = False) -> None:
        names = tuple(subject.issue.name for subject in about)
        self.queries.append(Query(place, Doubt(trouble, names), minor))

    def forget(self, subject: Subject, place: int) -> None:
        self.claims[subject] = [each for each in self.claims[subject] if each.place != place]
        self.queries = [query for query in self.queries if query.place != place]

    @cached_property
    def settled(self) -> list[int]:
        """The places of all terms and of charges that are in the price, once values are bound."""
        places = [claim.place for claims in self.claims.values() for claim in claims]
        return sorted(places + [place for some in self.included.values() for place in some])

    @cached_property
    def changes(self) -> list[Mention]:
        """The figures that are rises or falls, once they are marked."""
        return [mention for mention in self.message.mentions if mention.change]

    def settles(self, stretch: Stretch) -> bool:
        """Whether a stretch gives a term, or says that a charge is in the price."""
        return bisect_left(self.settled, stretch[0]) < bisect_left(self.settled, stretch[1])

    def price(self, line: Subject) -> float | None:
        """The writer's latest price for a line, in this message or before it."""
        claims = self.claims.get(line)
        value = claims[-1].value if claims else self.context.previous.get(line.issue.name)
        return None if isinstance(value, str) else value

    def order_value(self) -> float | None:
        """What our quantities come to at the writer's prices, if any is known."""
        lines = self.message.vocabulary.lines
        sums = [
            each.quantity * price for each in lines if each.quantity and (price := self.price(each))
        ]
        return sum(sums) if sums else None
