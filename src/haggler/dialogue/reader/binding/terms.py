"""Terms that are not the prices of lines: by the name beside a figure, or by what it suits."""

from __future__ import annotations

import functools
import re

from haggler.dialogue.reader import cues
from haggler.dialogue.reader.binding import asides, implied, shares, sides
from haggler.dialogue.reader.binding.naming import last_listing
from haggler.dialogue.reader.binding.roles import stance
from haggler.dialogue.reader.fitting import Fit, fit, worse_end
from haggler.dialogue.reader.ledger import BOUND, Claim, Ledger
from haggler.dialogue.reader.message import LIVE, Mention, Role
from haggler.dialogue.reader.spans.amounts import Amount
from haggler.dialogue.reader.text import MARK
from haggler.dialogue.reader.vocabulary import Subject, is_distinctive
from haggler.scenarios.issues import Value
from haggler.units import MONEY, PERCENT, TIME

# How many times out of range an unnamed figure may be, and still be an attempt at that issue.
_NEAR, _FAR = 4, 10
_WANTED = re.compile(
    r"\b(?:like|want|prefer|take|go with|in|about|with|include|as long as|just)(?: the)? $"
)
# "Progress on delivery" names an issue, and no way to pay.
_AS_A_TOPIC = re.compile(
    r"\b(?:progress|closer|apart|move|movement|budge|flexib\w+|room|focus|improve|better"
    r"|(?:gap|step|concession)(?: (?:between us|from you|is))*) $"
)
_EACH = re.compile(r"1[^\x00-\x7f]+")
_AT_THE_END = re.compile(r" (?:on|upon|at|after|when) |尾款")
_HABIT = re.compile(r"(?: [a-z]+){1,2} (?:a|per|every) (?:day|week|month|year)")
_ADDED = re.compile(r"(?:plus|\+|另加|再加|外加)[^§]{0,8}$")
_OF_A_CONTRACT = re.compile(
    r" (?:[a-z]+ )?(?:contract|agreement|commitment|exclusivity)\b|的?(?:合同|协议)"
)
_WITHOUT = re.compile(r"\bwithout (?:the |an? )?$")
_FOR_SEVERAL = re.compile(r" (?:in total|for (?:the (?:pair|lot|two)|both|all of them))")
_COUNTS_NOTHING = re.compile(r"(?! ?[^\W\d])| (?:and|with|for|if|each|per)\b")


def bind_terms(ledger: Ledger) -> None:
    _Binder(ledger).run()


class _Binder:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._message, self._context = ledger, ledger.message, ledger.context
        vocabulary = self._message.vocabulary
        self._subjects, self._main = vocabulary.terms, None if vocabulary.lines else vocabulary.main
        self._named = {
            subject
            for each in self._message.mentions
            if each.name and each.role in LIVE
            for subject in each.name.subjects
        }

    def run(self) -> None:
        message, ledger, start = self._message, self._ledger, -1
        mentions = [each for each in ledger.open() if not each.change]
        for mention in mentions:
            if not self._counts(mention):
                ledger.set_aside(mention, "an everyday word")
        mentions = [each for each in mentions if each not in ledger.fates]
        # A whole offer that is set out in order replaces whatever came before it.
        for mention, subject in zip(last_listing(message, mentions), self._subjects, strict=False):
            mention.role, start = Role.OFFERED, mention.place
            if found := self._fit(mention, subject):
                self._claim(mention, found, listed=True)
        # What has a name or a unit goes first, so that a bare figure goes to what is left.
        for mention in sorted(mentions, key=lambda each: (not each.name, each.bare)):
            if mention.place > start:
                self._bind(mention)
            elif mention not in ledger.fates:
                ledger.set_aside(mention, "a whole offer follows it")
        used = {
            each.name.place
            for each in message.mentions
            if each.name and (each.change or not each.loose or each in mentions)
        }
        for name in message.names:
            if name.place > start and name.place not in used:
                implied.bind_name(ledger, name)
        shares.bind_rest(ledger)

    def _counts(self, mention: Mention) -> bool:
        """A loose word, such as "navy" for "navy blue", counts only if it is clearly an option."""
        if mention.text.startswith("on ") and _AS_A_TOPIC.search(self._message.sides(mention)[0]):
            return False
        if mention.name or not mention.loose:
            return True
        before, after = self._message.sides(mention)
        alone = not (before + after).strip(" ,.!?吧的")
        if any(map(self._in_focus, mention.values)):
            return alone and mention.text not in ("yes", "no")
        sole = is_distinctive(mention.text) and len(mention.values) == 1
        return sole and bool(alone or _WANTED.search(before))

    def _bind(self, mention: Mention) -> None:
        ledger, fits = self._ledger, self._best_fits(mention)
        if self._counts_something_else(mention, fits):
            ledger.set_aside(mention, "it counts something else")
            return
        ledger.has_figure |= bool(mention.amount and fits and fits[0].distance < 2)
        if fits and mention.role not in (Role.ASIDE, Role.USUAL):
            ledger.touch(fits[0].subject)
        if mention.role not in LIVE:
            ledger.pass_over(mention)
        elif not fits:
            self._bind_stray(mention)
        elif self._may_be_the_price(mention, fits) and self._guess_thousands(mention):
            return
        elif len(fits) > 1 and mention.role != Role.PASSING:
            ledger.ask(mention, "which issue", *(each.subject for each in fits))
            ledger.choices |= {
                each.subject.issue.name: each.value for each in fits if each.value is not None
            }
        elif len(fits) > 1 or (
            mention.bare
            and not mention.name
            and mention.role == Role.PASSING
            and fits[0].subject is not self._main
        ):
            ledger.pass_over(mention)
        else:
            self._claim(mention, fits[0])

    def _may_be_the_price(self, mention: Mention, fits: list[Fit]) -> bool:
        """In "I'll give you 12", a 12 that suits the warranty is more likely 12,000."""
        awaited = any(each.subject is self._main or self._in_focus(each.subject) for each in fits)
        if mention.name or awaited or not (self._main and mention.bare):
            return False
        return not self._has_a_price

    @functools.cached_property
    def _has_a_price(self) -> bool:
        fits = (self._main and self._fit(each, self._main) for each in self._message.mentions)
        return any(found and found.value is not None for found in fits)

    def _counts_something_else(self, mention: Mention, fits: list[Fit]) -> bool:
        amount, name = mention.amount, mention.name
        if (
            amount is None
            or amount.kind == MONEY
            or (name and mention.adjacent and (name.exact or name.place > mention.place))
        ):
            return False
        before, after = self._message.sides(mention)
        if not name and len(self._subjects) > 1 and any(each.subject.owner for each in fits):
            # In "you get two apples and I get one", the second count only repeats the first.
            return not re.match(r" ?(?:or|to|-) ?§", after)
        if _EACH.fullmatch(amount.text) and re.match("[ 给才要是]*§", after):
            # "一车三千五" gives the price of one, unless "一年" is a term in itself.
            return not any(each.value is not None and each.subject.issue.values for each in fits)
        if self._is_the_balance(mention, after):
            return True
        if name and any(
            each.subject.unit and after.startswith(each.subject.unit.kind) for each in fits
        ):
            return False
        if asides.reason(self._message, mention) or (
            not name and _OF_A_CONTRACT.match(after) and not self._message.vocabulary.about("term")
        ):
            return True
        if not name and self._has_another_measure(mention, after, fits):
            return True
        if amount.unit or mention.adjacent:
            return False
        # A word beside a small count says what is counted, as in "1 child" and "grade 9".
        small = amount.numbers[0] < 100 and fits and not any(each.subject.money for each in fits)
        label = stance(before)[1].strip().rpartition(" ")[2]
        labelled = (
            asides.NOUN.match(after) or asides.NOUN.match(f" {label}") or before.endswith(" for ")
        )
        awaited = any(self._in_focus(each.subject) or each.subject is self._main for each in fits)
        meant = name or awaited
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
        return not amount.unit and bool(asides.GLUED.match(after))

    def _is_the_balance(self, mention: Mention, after: str) -> bool:
        """In "25% now, 75% on delivery" the second share is only what is left."""
        if not (mention.text.endswith("%") and _AT_THE_END.match(after)):
            return False
        return any(
            each.text.endswith("%") and each.place < mention.place
            for each in self._message.mentions
        )

    def _fit(self, mention: Mention, subject: Subject) -> Fit | None:
        if not mention.amount:
            return Fit(subject, mention.values[subject]) if subject in mention.values else None
        if subject.topic == "minimum order" and not (mention.name or self._in_focus(subject)):
            return None
        amount = worse_end(mention.amount, subject, self._context.listener)
        found = fit(amount or mention.amount, subject, mention.name is not None)
        if found and not amount:
            return found._replace(value=None, trouble="which value", beyond=None)
        return found

    def _best_fits(self, mention: Mention) -> list[Fit]:
        """There is more than one only where nothing tells the issues apart."""
        subjects = mention.name.subjects if mention.name else self._subjects
        subjects = [each for each in subjects if each.quantity is None]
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
            if close and main not in chosen and main.subject not in self._ledger
            else chosen
        )

    def _inherited(self, mention: Mention, fits: list[Fit]) -> list[Fit]:
        """A bare figure that replaces another is for the same issue: "not 10 weeks, 6"."""
        message = self._message
        at = mention.index
        if not at or mention.name or not mention.bare:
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
        if amount.kind != MONEY:
            return found.distance <= _NEAR * (3 if found.same_unit else 1)
        return subject.money or (found.distance == 1 and not (main and main.money))

    def _rank(self, found: Fit) -> tuple[bool, float, bool, bool, bool]:
        subject, valid = found.subject, found.value is not None
        # A second figure that suits the main issue is seldom meant for another.
        main = subject is self._main and subject not in self._named
        likely = (self._in_focus(subject) and subject not in self._ledger) or main
        return (
            valid,
            -found.distance,
            found.same_unit,
            likely,
            self._in_focus(subject) or subject not in self._ledger,
        )

    def _in_focus(self, subject: Subject) -> bool:
        return subject.issue.name in self._context.focus

    def _claim(self, mention: Mention, found: Fit, listed: bool = False) -> None:
        ledger, subject, value = self._ledger, found.subject, found.value
        after = self._message.sides(mention)[1]
        named = mention.adjacent or (mention.name and mention.name.exact and not found.trouble)
        role = Role.STATED if mention.role == Role.PASSING and named else mention.role
        if found.trouble:
            self._bind_troubled(mention, found, role)
            return
        lacking = _WITHOUT.search(self._message.sides(mention)[0]) and not subject.money
        if mention.amount and (cues.OR_SO.match(after) or lacking):
            value = None
        if value is not None and subject.owner and not listed:
            value = sides.share(
                self._message, mention.place, subject, value, self._context.listener
            )
        if value is None:
            ledger.ask(mention, "which value", subject, minor=True)
        elif self._is_for_something_else(mention, subject):
            ledger.ask(mention, "unit", subject, minor=True)
        elif self._has_its_own_topic(mention, subject):
            self._guess(mention, subject, value)
        else:
            self._enter(mention, subject, Claim(mention.place, role, value))

    def _is_for_something_else(self, mention: Mention, subject: Subject) -> bool:
        """A sum by the month or for a pair is not the price of one, unless it is all there is."""
        several = _FOR_SEVERAL.search(mention.text + self._message.sides(mention)[1][:20])
        whole = len(self._subjects) == 1 or re.search("total|总", subject.issue.name.lower())
        return subject.topic == "price" and not whole and bool(several or _recurs(mention, subject))

    def _bind_troubled(self, mention: Mention, found: Fit, role: Role) -> None:
        """A value outside the range is still an offer, unless it is too far out to be meant so."""
        ledger, subject = self._ledger, found.subject
        assert found.trouble
        if found.trouble == "range" and self._guess_thousands(mention):
            return
        plain = mention.adjacent or not mention.bare
        near = found.distance <= (_FAR if plain else _NEAR) and not subject.owner
        near = near and not _recurs(mention, subject)
        near = near and (plain or subject is self._main or self._in_focus(subject))
        vague = cues.OR_SO.match(self._message.sides(mention)[1]) or self._has_its_own_topic(
            mention, subject
        )
        if role == Role.PASSING and not (found.trouble == "currency" and found.distance < _NEAR):
            ledger.pass_over(mention)
        elif found.beyond is not None and near and not vague:
            weak = found.distance > 2 and self._is_incidental(mention)
            self._enter(mention, subject, Claim(mention.place, role, found.beyond, weak))
        else:
            minor = found.distance > 2 and self._is_incidental(mention)
            ledger.ask(mention, found.trouble, subject, minor=minor)

    def _enter(self, mention: Mention, subject: Subject, claim: Claim) -> None:
        self._ledger.fates[mention] = BOUND
        self._ledger.add(subject, claim)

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
        ledger, after = self._ledger, self._message.sides(mention)[1]
        if not mention.bare or mention.role == Role.PASSING:
            ledger.set_aside(mention, "no issue is measured in it")
        elif self._guess_thousands(mention):
            return
        elif not (cues.OFFERED_AFTER.match(after) or _COUNTS_NOTHING.match(after)):
            ledger.set_aside(mention, "it counts something else")
        elif self._main and not self._main.issue.values:
            ledger.ask(mention, "range", self._main, minor=self._is_incidental(mention))
        else:
            ledger.ask(mention, "which issue")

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
            self._enter(mention, subject, Claim(mention.place, mention.role, found.value, True))
        else:
            self._guess(mention, subject, found.value)
        return True

    def _guess(self, mention: Mention, subject: Subject, value: Value) -> None:
        self._ledger.guess[subject.issue.name] = value
        self._ledger.ask(mention, "guess", subject, minor=True)

    def _is_incidental(self, mention: Mention) -> bool:
        """Whether an unnamed figure is neither added to another nor put in its place."""
        before = self._message.outline[max(mention.place - 30, 0) : mention.place]
        corrects = MARK in before and cues.CORRECTING.search(before.rpartition(MARK)[2])
        return not (mention.name or corrects or _ADDED.search(before))


def _recurs(mention: Mention, subject: Subject) -> bool:
    per = mention.amount and mention.amount.per
    return bool(per and per.kind == TIME and not subject.per)
