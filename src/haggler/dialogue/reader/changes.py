"""Terms given as a change to what is on the table: "5% off", "加两百", "split the difference"."""

from __future__ import annotations

import re
from collections.abc import Sequence

from haggler.dialogue.reader import cues
from haggler.dialogue.reader.amounts import Amount
from haggler.dialogue.reader.claims import Claim, Claims
from haggler.dialogue.reader.fitting import Fit, fit, in_unit_of
from haggler.dialogue.reader.scanning import Mention, Message, Role
from haggler.dialogue.reader.vocabulary import Subject
from haggler.dialogue.reading import Context
from haggler.units import UNITS

_DISCOUNT = re.compile(r"discount|rebate|\boff\b|折|优惠")
# "九折" and "九五折" say what share is left to pay.
_SHARE_LEFT = re.compile(r"折(?!扣)")
_OF_LISTENER = cues.cue("your", "你的|您的|你们的|你报|您报")
_OF_WRITER = cues.cue("my|our", "我的|我们的|我报")
_BASE_FOLLOWS = re.compile(
    r" (?:off|discount|less|more|below|under|above|over|on top)"
    r"(?: (?:of|on|from|than|the|my|your|our|list|listed|asking|price|quoted|original))* "
)
_BASE_LEADS = re.compile(
    r",? (?:less|minus) |的?(?:基础上)?,? ?再?(?:给[你您])?(?:打个?|便宜|降|减|加|优惠)"
)
_SUGGESTING = re.compile("why (?:do )?not|要不|不如")


def main_subject(subjects: Sequence[Subject]) -> Subject | None:
    """The issue that a figure means if nothing says: the first sum of money, or the only number."""
    numeric = [subject for subject in subjects if subject.issue.numeric]
    sums = [subject for subject in numeric if subject.money]
    return sums[0] if sums else numeric[0] if len(numeric) == 1 else None


def direction(message: Message, mention: Mention) -> int:
    """-1 or 1 if the mention is a fall or a rise, and 0 if it is a value in itself."""
    before, after = message.sides(mention)
    if not mention.amount or re.search(r"(?:\bto|\bat|到|至) ?$", before):
        return -1 if mention.amount and _SHARE_LEFT.match(after) else 0
    if _SHARE_LEFT.match(after):
        return -1
    found = cues.CHANGE_AFTER.match(after) or cues.CHANGE_BEFORE.search(before)
    words = before[-40:] if found and found[0].startswith("by") else found[0] if found else ""
    return -1 if cues.LESS.search(words) else int(bool(cues.MORE.search(words)))


def bind_change(
    message: Message, mention: Mention, sign: int, context: Context, claims: Claims
) -> None:
    base = _base(message, mention)
    found = _changed(message, mention, sign, context, base)
    if found is None:
        return
    if base:
        base.role = Role.ASIDE
        claims.forget(found.subject, base.place)
    if found.trouble:
        claims.doubt(mention.place, found.trouble, found.subject, minor=True)
    elif found.value is not None:
        claims.add(found.subject, Claim(mention.place, Role.OFFERED, found.value, derived=True))


def bind_halfway(message: Message, after: int, context: Context, claims: Claims) -> None:
    """The middle of the two positions, on the issues named or else on the main one."""
    found = cues.HALFWAY.search(message.outline, after + 1)
    if not found:
        return
    start, end = message.clause(found.start())
    if cues.NEGATIVE.search(_SUGGESTING.sub("", message.outline[start : found.start()])):
        claims.proposal.refuses = True
        return
    every = message.vocabulary.subjects
    named = [each for name in message.names if start <= name.start < end for each in name.subjects]
    main = main_subject(every)
    subjects = [each for each in named if each not in claims] or ([main] if main else every)
    if any(subject in claims for subject in subjects):
        return
    for subject in subjects:
        ends = _positions(subject, context)
        middle = _at(sum(ends) / 2, subject) if len(set(ends)) == 2 else None
        if middle and middle.value is not None:
            claims.add(subject, Claim(found.start(), Role.OFFERED, middle.value, derived=True))
    if not any(subject in claims for subject in subjects):
        claims.doubt(found.start(), "base", subjects[0])


def _base(message: Message, change: Mention) -> Mention | None:
    """The figure that the change is made to, as in "5% off 1,300"."""
    at = message.mentions.index(change)
    for other in message.mentions[max(at - 1, 0) : at + 2]:
        start, end = sorted((change.place, other.place))
        joint = _BASE_FOLLOWS if other.place > change.place else _BASE_LEADS
        if other.amount and joint.fullmatch(message.outline[start + 1 : end]):
            return other
    return None


def _changed(
    message: Message, mention: Mention, sign: int, context: Context, base: Mention | None
) -> Fit | None:
    amount, subjects = mention.amount, message.vocabulary.subjects
    assert amount
    before, after = message.sides(mention)
    if _SHARE_LEFT.match(after):
        left = amount.numbers[0] * (10 if amount.numbers[0] < 10 else 1)
        amount = amount._replace(numbers=(round(100 - left, 9),), unit=UNITS["%"])
    for subject in subjects if sign < 0 else ():
        alike = amount.unit or subject.money or mention.name
        if (
            alike
            and _DISCOUNT.search(subject.issue.name.lower())
            and (found := fit(amount, subject, False))
        ):
            return found
    able = _changeable(amount, mention.name.subjects if mention.name else [], subjects)
    if not able:
        return None
    subject = able[0]
    start = _start(subject, sign, context, before + after)
    for given in (amount, base and base.amount):
        if given and (found := fit(given, subject, False)):
            if found.trouble in ("currency", "unit"):
                return found
            if given is not amount and found.distance < 2:
                start = in_unit_of(given, given.numbers[0], subject.unit)
    if start is None or len(able) > 1:
        return Fit(subject, None, "base")
    step = in_unit_of(amount, amount.numbers[0], subject.unit)
    if amount.unit == UNITS["%"] != subject.unit:
        step *= start / 100
    return _at(start + sign * step, subject)


def _changeable(amount: Amount, named: list[Subject], subjects: list[Subject]) -> list[Subject]:
    """The issues that a change could be to: those named, or the main one, or any of its kind."""
    main = main_subject(subjects)
    for choice in (named, [main] if main else [], subjects):
        numeric = [subject for subject in choice if subject.issue.numeric]
        if able := [
            each for each in numeric if amount.unit == UNITS["%"] or fit(amount, each, False)
        ]:
            return able
    return []


def _at(number: float, subject: Subject) -> Fit | None:
    rounded = round(number, 2 if abs(number) >= 10 else 4)
    return fit(Amount("", (rounded,), None, None, False), subject, True)


def _positions(subject: Subject, context: Context) -> list[float]:
    given = (terms.get(subject.issue.name) for terms in (context.standing, context.previous))
    return [value for value in given if isinstance(value, int | float)]


def _start(subject: Subject, sign: int, context: Context, clause: str) -> float | None:
    """People close a gap, so a fall is from the higher position and a rise from the lower."""
    for whose, terms in ((_OF_LISTENER, context.standing), (_OF_WRITER, context.previous)):
        if whose.search(clause):
            value = terms.get(subject.issue.name)
            return None if isinstance(value, str) else value
    return (max if sign < 0 else min)(_positions(subject, context), default=None)
