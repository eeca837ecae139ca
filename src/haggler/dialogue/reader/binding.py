"""From the figures and options in a message to terms, or to doubts about them."""

from __future__ import annotations

import functools
import re

from haggler.dialogue.reader import changes, cues, implied, shares, sides
from haggler.dialogue.reader.amounts import Amount
from haggler.dialogue.reader.claims import Claim, Claims, Proposal
from haggler.dialogue.reader.fitting import Fit, fit
from haggler.dialogue.reader.naming import is_bare, last_listing
from haggler.dialogue.reader.roles import LIVE, stance
from haggler.dialogue.reader.scanning import Mention, Message, Role
from haggler.dialogue.reader.text import MARK
from haggler.dialogue.reader.vocabulary import Subject, is_distinctive
from haggler.dialogue.reading import Context
from haggler.scenarios.issues import Value
from haggler.units import MONEY, PERCENT, TIME

# How many times out of range an unnamed figure may be, and still be an attempt at that issue.
_NEAR = 4
_WANTED = re.compile(
    r"\b(?:like|want|prefer|take|go with|in|about|with|include|as long as|just)(?: the)? $"
)
_EACH = re.compile(r"1[^\x00-\x7f]+")
_OR_SO = re.compile(r"多(?![少谢给])|来[块元]|出头|[ -]?(?:something|odd)\b")
_AT_THE_END = re.compile(r" (?:on|upon|at|after|when) |尾款")
_HABIT = re.compile(r"(?: [a-z]+){1,2} (?:a|per|every) (?:day|week|month|year)")
_ADDED = re.compile(r"(?:plus|\+|另加|再加|外加)[^§]{0,8}$")
_NOUN = re.compile(
    r" (?!(?:and|with|for|each|per|but|then|not|the|more|less|would|will|only|from|instead|off"
    r"|total|works|thanks|though|too|rather|maybe|you|that|this|its|are|was|does|can|could"
    r"|about|around|just|least|most|than|plus|yes|fine|sure|well)\b)"
    r"[a-z]{3}"
)
_GLUED = re.compile(r"(?!ish|x\b)[a-z]{1,3}\b")
_COUNTS_NOTHING = re.compile(r"(?! ?[^\W\d])| (?:and|with|for|if|each|per)\b")


def bind(message: Message, context: Context) -> Proposal:
    return _Binder(message, context).run()


class _Binder:
    def __init__(self, message: Message, context: Context) -> None:
        self._message, self._context = message, context
        self._subjects = message.vocabulary.subjects
        self._main = changes.main_subject(self._subjects)
        self._claims = Claims(message)
        self._named = {
            subject
            for each in message.mentions
            if each.name and each.role in LIVE
            for subject in each.name.subjects
        }

    def run(self) -> Proposal:
        message, start = self._message, -1
        mentions = [each for each in message.mentions if self._counts(each)]
        # A whole offer that is set out in order replaces whatever came before it.
        for mention, subject in zip(last_listing(message, mentions), self._subjects, strict=False):
            mention.role, start = Role.OFFERED, mention.place
            if found := self._fit(mention, subject):
                self._claim(mention, found, listed=True)
        # What has a name or a unit goes first, so that a bare figure goes to what is left.
        for mention in sorted(mentions, key=lambda each: (not each.name, is_bare(each))):
            if mention.place > start:
                self._bind(mention)
        used = {mention.name.start for mention in mentions if mention.name}
        for name in message.names:
            if name.start > start and name.start not in used:
                implied.bind_name(message, name, self._context.listener, self._claims)
        shares.bind_rest(message, self._context.listener, self._claims)
        changes.bind_halfway(message, start, self._context, self._claims)
        return self._claims.settle()

    def _counts(self, mention: Mention) -> bool:
        """A loose word, such as "navy" for "navy blue", counts only if it is clearly an option."""
        if mention.name or not mention.loose:
            return True
        before, after = self._message.sides(mention)
        alone = not (before + after).strip(" ,.!?吧的")
        if any(map(self._in_focus, mention.values)):
            return alone and mention.text not in ("yes", "no")
        sole = is_distinctive(mention.text) and len(mention.values) == 1
        return sole and bool(alone or _WANTED.search(before))

    def _bind(self, mention: Mention) -> None:
        fits = self._best_fits(mention)
        if self._counts_something_else(mention, fits):
            return
        self._claims.proposal.has_figure |= bool(mention.amount and fits and fits[0].distance < 2)
        if mention.role == Role.ASIDE:
            return
        self._claims.proposal.refuses |= mention.role == Role.REFUSED
        sign = changes.direction(self._message, mention)
        if sign and not self._is_value_itself(mention, sign, fits):
            if mention.role in LIVE:
                changes.bind_change(self._message, mention, sign, self._context, self._claims)
            return
        if fits:
            self._claims.touch(fits[0].subject)
        if mention.role not in LIVE:
            return
        if not fits:
            self._bind_stray(mention)
        elif self._may_be_the_price(mention, fits) and self._guess_thousands(mention):
            return
        elif len(fits) == 1:
            bare = is_bare(mention) and not mention.name
            if not (bare and mention.role == Role.PASSING) or fits[0].subject is self._main:
                self._claim(mention, fits[0])
        elif mention.role != Role.PASSING:
            self._claims.doubt(mention.place, "which issue", *(each.subject for each in fits))
            self._claims.proposal.choices |= {
                each.subject.issue.name: each.value for each in fits if each.value is not None
            }

    def _may_be_the_price(self, mention: Mention, fits: list[Fit]) -> bool:
        """In "I'll give you 12", a 12 that suits the warranty is more likely 12,000."""
        awaited = any(each.subject is self._main or self._in_focus(each.subject) for each in fits)
        if mention.name or awaited or not (self._main and is_bare(mention)):
            return False
        return not self._has_a_price

    @functools.cached_property
    def _has_a_price(self) -> bool:
        fits = (self._main and self._fit(each, self._main) for each in self._message.mentions)
        return any(found and found.value is not None for found in fits)

    @staticmethod
    def _is_value_itself(mention: Mention, sign: int, fits: list[Fit]) -> bool:
        """A "5% discount" and "add a year of warranty" sound like changes, and are not."""
        if not (fits and mention.adjacent and fits[0].value is not None):
            return False
        return sign < 0 or fits[0].subject.absent is not None

    def _counts_something_else(self, mention: Mention, fits: list[Fit]) -> bool:
        amount, name = mention.amount, mention.name
        if (
            amount is None
            or _is_priced(amount)
            or (name and mention.adjacent and (name.exact or name.start > mention.place))
        ):
            return False
        before, after = self._message.sides(mention)
        if not name and len(self._subjects) > 1 and any(each.subject.owner for each in fits):
            # In "you get two apples and I get one", the second count only repeats the first.
            return not re.match(r" ?(?:or|to|-) ?§", after)
        if _EACH.fullmatch(amount.text) and re.match("[ 给才要是]*§", after):
            # "一车三千五" gives the price of one, unless "一年" is a term in itself.
            return not any(each.value is not None and each.subject.issue.values for each in fits)
        if re.fullmatch(r"(?:19|20)\d\d", amount.text) and re.search(
            r"\b(?:in|until|by) $", before
        ):
            return True
        if self._is_the_balance(mention, after):
            return True
        if name and any(
            each.subject.unit and after.startswith(each.subject.unit.kind) for each in fits
        ):
            return False
        if cues.ASIDE_AFTER.match(after) or cues.ASIDE_BEFORE.search(before):
            return True
        if not name and self._has_another_measure(mention, after, fits):
            return True
        if amount.unit or mention.adjacent:
            return False
        # A word beside a small count says what is counted, as in "1 child" and "grade 9".
        small = amount.numbers[0] < 100 and fits and not any(each.subject.money for each in fits)
        label = stance(before)[1].strip().rpartition(" ")[2]
        labelled = _NOUN.match(after) or _NOUN.match(f" {label}") or before.endswith(" for ")
        awaited = any(self._in_focus(each.subject) or each.subject is self._main for each in fits)
        meant = name or awaited or changes.direction(self._message, mention)
        counts = small and labelled and not (meant or cues.OFFERED_AFTER.match(after))
        if not (counts or cues.PLURAL_NOUN.match(after)):
            return False
        ordered = mention.role in (Role.OFFERED, Role.STATED) and not _HABIT.match(after)
        return not (ordered and any(each.subject.is_a_tally and each.value for each in fits))

    def _has_another_measure(self, mention: Mention, after: str, fits: list[Fit]) -> bool:
        """A "12V" is no count of weeks, and "900 pieces a day" is no order of 900."""
        amount = mention.amount
        if not amount or any(each.subject.money or each.subject.per for each in fits):
            return False
        if amount.per and amount.per.kind == TIME:
            timed = amount.unit and amount.unit.kind == TIME
            return not timed and mention.role != Role.OFFERED
        return not amount.unit and bool(_GLUED.match(after))

    def _is_the_balance(self, mention: Mention, after: str) -> bool:
        """In "25% now, 75% on delivery" the second share is only what is left."""
        if not (mention.text.endswith("%") and _AT_THE_END.match(after)):
            return False
        return any(
            each.text.endswith("%") and each.place < mention.place
            for each in self._message.mentions
        )

    @staticmethod
    def _fit(mention: Mention, subject: Subject) -> Fit | None:
        if mention.amount:
            return fit(mention.amount, subject, mention.name is not None)
        return Fit(subject, mention.values[subject]) if subject in mention.values else None

    def _best_fits(self, mention: Mention) -> list[Fit]:
        """There is more than one only where nothing tells the issues apart."""
        subjects = mention.name.subjects if mention.name else self._subjects
        fits = [found for subject in subjects if (found := self._fit(mention, subject))]
        if heirs := self._inherited(mention, fits):
            return heirs
        if mention.amount and not mention.name:
            fits = [found for found in fits if self._is_plausible(mention.amount, found)]
        best = max(map(self._rank, fits), default=None)
        chosen = [found for found in fits if self._rank(found) == best]
        if not chosen or mention.name or self._in_focus(chosen[0].subject):
            return chosen
        # A figure just past the price's range may be meant for it, though it suits another issue.
        main = next((found for found in fits if found.subject is self._main), chosen[0])
        close = main.distance < 1.5 and main.same_unit >= chosen[0].same_unit
        return (
            [main, *chosen]
            if close and main not in chosen and main.subject not in self._claims
            else chosen
        )

    def _inherited(self, mention: Mention, fits: list[Fit]) -> list[Fit]:
        """A bare figure that replaces another is for the same issue: "not 10 weeks, 6"."""
        message = self._message
        at = message.mentions.index(mention)
        if not at or mention.name or not is_bare(mention):
            return []
        former = message.mentions[at - 1]
        between = message.outline[former.end : mention.place]
        replaced = (
            former.role == Role.REFUSED
            or (former.role == Role.ASIDE and between == " to ")
            or cues.RESTATING.search(between)
        )
        known = former.amount and (former.name or former.amount.unit)
        opens = not between.strip(".!,; ")
        near = opens or former.place >= message.sentence(mention.place)[0]
        if not (replaced and known and near):
            return []
        subjects = [found.subject for found in self._best_fits(former)]
        return [found for found in fits if found.subject in subjects and found.value is not None]

    def _is_plausible(self, amount: Amount, found: Fit) -> bool:
        subject, main = found.subject, self._main
        if subject is not main and not self._in_focus(subject):
            if not amount.unit and subject.unit and subject.unit.kind == PERCENT:
                return False
            size = found.value if isinstance(found.value, int | float) else 0
            if subject.money and 0 < size < subject.issue.high / 50:
                return False
        per_like_main = amount.per and main and main.per and main.per.kind == amount.per.kind
        if per_like_main and subject.money and not subject.per:
            return False
        if not _is_priced(amount):
            return found.distance <= _NEAR * (3 if found.same_unit else 1)
        return subject.money or (found.distance == 1 and not (main and main.money))

    def _rank(self, found: Fit) -> tuple[bool, float, bool, bool, bool]:
        subject, valid = found.subject, found.value is not None
        # A second figure that suits the main issue is seldom meant for another.
        main = subject is self._main and subject not in self._named
        likely = (self._in_focus(subject) and subject not in self._claims) or main
        return (
            valid,
            -found.distance,
            found.same_unit,
            likely,
            self._in_focus(subject) or subject not in self._claims,
        )

    def _in_focus(self, subject: Subject) -> bool:
        return subject.issue.name in self._context.focus

    def _claim(self, mention: Mention, found: Fit, listed: bool = False) -> None:
        subject, value = found.subject, found.value
        named = mention.adjacent or (mention.name and mention.name.exact and not found.trouble)
        role = Role.STATED if mention.role == Role.PASSING and named else mention.role
        if found.trouble:
            if found.trouble == "range" and self._guess_thousands(mention):
                return
            if role != Role.PASSING or (found.trouble == "currency" and found.distance < _NEAR):
                minor = found.distance > 2 and self._is_incidental(mention)
                self._claims.doubt(mention.place, found.trouble, subject, minor=minor)
            return
        if mention.amount and _OR_SO.match(self._message.outline, mention.end):
            value = None
        if value is not None and subject.owner and not listed:
            value = sides.share(
                self._message, mention.place, subject, value, self._context.listener
            )
        if value is None:
            self._claims.doubt(mention.place, "which value", subject, minor=True)
        elif self._has_its_own_topic(mention, subject):
            self._guess(mention, subject, value)
        else:
            self._claims.add(subject, Claim(mention.place, role, value))

    def _has_its_own_topic(self, mention: Mention, subject: Subject) -> bool:
        """Many things are measured in days or percent, so the unit alone proves little."""
        unit = mention.amount and mention.amount.unit
        if not unit or unit.kind not in (TIME, PERCENT) or mention.role != Role.STATED:
            return False
        if mention.name or self._in_focus(subject):
            return False
        return bool(cues.OWN_TOPIC.search(self._message.sides(mention)[0]))

    def _bind_stray(self, mention: Mention) -> None:
        """A figure that suits no issue is queried if it was put forward as a term."""
        amount = mention.amount
        if (
            not amount
            or amount.unit
            or mention.role == Role.PASSING
            or self._guess_thousands(mention)
        ):
            return
        after = self._message.sides(mention)[1]
        if not (cues.OFFERED_AFTER.match(after) or _COUNTS_NOTHING.match(after)):
            return
        if self._main and not self._main.issue.values:
            self._claims.doubt(
                mention.place, "range", self._main, minor=self._is_incidental(mention)
            )
        else:
            self._claims.doubt(mention.place, "which issue")

    def _guess_thousands(self, mention: Mention) -> bool:
        """A 92, in talks about a salary, is likely 92,000. Beside a "90k" it is surely so."""
        amount, subject = mention.amount, mention.name.subjects[0] if mention.name else self._main
        if (
            not (amount and subject and subject.money)
            or amount.scaled
            or mention.role == Role.PASSING
        ):
            return False
        found = fit(amount._replace(numbers=(amount.numbers[0] * 1000,)), subject, True)
        if not found or found.value is None:
            return False
        if any(other.amount and other.amount.scaled for other in self._message.mentions):
            self._claims.add(subject, Claim(mention.place, mention.role, found.value, derived=True))
        else:
            self._guess(mention, subject, found.value)
        return True

    def _guess(self, mention: Mention, subject: Subject, value: Value) -> None:
        self._claims.proposal.guess[subject.issue.name] = value
        self._claims.doubt(mention.place, "guess", subject, minor=True)

    def _is_incidental(self, mention: Mention) -> bool:
        """Whether an unnamed figure is neither added to another nor put in its place."""
        before = self._message.outline[max(mention.place - 30, 0) : mention.place]
        corrects = MARK in before and cues.CORRECTING.search(before.rpartition(MARK)[2])
        return not (mention.name or corrects or _ADDED.search(before))


def _is_priced(amount: Amount) -> bool:
    return amount.unit is not None and amount.unit.kind == MONEY
