"""A figure with its currency or measure, as people type it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from haggler.dialogue.reader.spans.numerals import PAIR
from haggler.units import COUNT, MEASURES, MONEY, MULTIPLIERS, PERCENT, TIME, Unit, currencies

_NUMBER = re.compile(
    rf"\d\d?{PAIR}\d\d|\d\d?(?:,\d\d)+,\d{{3}}(?!\d)"
    r"|(?<![a-z])[1-9]\d{0,2}(?: \d{3})+(?!\d)(?:[.,]\d+)?"
    r"|[1-9]\d{0,2}(?P<group>[,.'])\d{3}(?:(?P=group)\d{3})*(?!\d)(?:(?!(?P=group))[.,]\d+)?"
    r"|\d+(?:[.,]\d+)?(?:e[-+]?\d+)?|(?<![\w.])\.\d+|(?<![^ ]),\d\d(?= ?€)"
)
_MINUS = re.compile(r"(?<![^ (:=\n])(?<!^)(?<!\n)-|^-(?=[^\n]*$)")
_WORD_END = r"(?:(?<![a-z])|(?![a-z]))"
_PLURAL = re.compile(rf"(?:e?s|'s|s')?{_WORD_END}")
# Words that begin as a Chinese measure does.
_NO_MEASURE = re.compile(
    "包[邮运送税含装快安括到换退]|只[要能是有收]|根[本据]|支[持付票]|条[件款]|分[别期批开成给]"
    "|本[来月周身人次]|方[案便式面法]|套[餐装]|升[级到]|把[它货]|双[方面层]|名[额片]|位[置于]"
    "|张[总经]|台[湾面]|年[前底]|周[末期]"
)
_TIMES = re.compile(rf" ?({'|'.join(sorted(MULTIPLIERS, key=len, reverse=True))}){_WORD_END}")
_AFTER_SIGN = re.compile(r"(?:(?<=[a-z])\.)?:? ?")
_NO_CENTS = re.compile(r"(?:[.,/]-)?")
_BEFORE_UNIT = re.compile(r"[ -]?")
_PER = re.compile(
    r" ?(?:(?P<slash>/ ?)|per |(?:for )?an? |(?:for )?the (?=pair)|the (?=dozen|hundred|thousand"
    r"|ton|kilo|kg|case|box|roll|met(?:re|er)|lit(?:re|er)|sheet|ream|tub|bag|sack|drum|pack|piece"
    r"|set\b|yard|gallon|bottle)(?!\w+ (?:is|are|of the|price))|each |every |每一?"
    r"|按(?=[公斤吨米箱千])|[1一](?=[^\x00-\x7f]))"
)
_MANY = re.compile(
    r"(?:(?P<count>\d{1,3}(?:,\d{3})+|\d+)(?![.,]?\d)(?P<k>k\b|[千万])?"
    r"|(?P<word>thousand|hundred|[千百万打]|[mkc]\b(?![²³23]))) ?"
)
_LOTS = {
    "thousand": 1e3,
    "k": 1e3,
    "c": 100,
    "m": 1e3,
    "千": 1e3,
    "hundred": 100,
    "百": 100,
    "万": 1e4,
    "打": 12,
}
_PER_PERSON = re.compile(
    r"(?:/ ?| per )(?:user|head|person|agent|licen[cs]e|guard|人)(?=/| per | an? |每)|/人"
)
_SHIFT = re.compile(r"-?(?:hour|hr|h) (?:shift|day)\b")
_HOLDING = re.compile(r" of (?P<count>\d{1,3}(?:,\d{3})+|\d+)(?![.,]?\d)")
_RANGE = re.compile(r" ?(?:-|~|to|到|至) ?|(?<=\b\d)/(?=\d (?:weeks|days|working|months))")
_BETWEEN = re.compile(r" and ")
_PER_ONLY = {
    "月": MEASURES["month"],
    "each": Unit(COUNT),
    "ea": Unit(COUNT),
    "pound": MEASURES["lb"],
}
# A lone letter is a unit only where it touches its figure, as in "85p".
_TOUCHING = ("c", "p")


class Amount(NamedTuple):
    """`numbers` has two readings where the spelling allows both, as "1.150" does.

    A span, such as "2-3 weeks", has its upper end in `numbers` and its lower in `since`.
    """

    text: str
    numbers: tuple[float, ...]
    unit: Unit | None = None
    per: Unit | None = None
    scaled: bool = False
    since: tuple[float, ...] = ()

    @property
    def kind(self) -> str | None:
        return self.unit.kind if self.unit else None

    @property
    def number(self) -> float:
        return self.numbers[0]


class Amounts:
    """Finds amounts in the common units and in a scenario's `own`."""

    def __init__(self, own: Mapping[str, Unit]) -> None:
        self._own = own
        self._units = {**currencies(), **MEASURES, **own}
        self._per_units = {**_PER_ONLY, **MEASURES, **own}
        lengths = defaultdict(set)
        for word in (*self._units, *self._per_units):
            lengths[word[0]].add(len(word))
        self._lengths = {first: sorted(each, reverse=True) for first, each in lengths.items()}

    def unit(self, word: str) -> Unit | None:
        return self._units.get(word) or self._units.get(word.removesuffix("s"))

    def currency(self, text: str, start: int) -> tuple[Unit | None, int]:
        unit, end = self._word(text, start, self._units)
        return (unit, end) if unit and unit.kind == MONEY and unit.size == 1 else (None, start)

    def match(self, text: str, start: int = 0) -> Amount | None:
        """One amount, or the span that two of them make."""
        first = self._single(text, start)
        if not first:
            return None
        end = start + len(first.text)
        lead = text[max(start - 8, 0) : start]
        joint = (_BETWEEN if lead == "between " else _RANGE).match(text, end)
        second = joint and self._single(text, joint.end())
        if not (joint and second and _is_span(first, second, joint[0], lead)):
            return first
        scale = 1.0
        if second.scaled and not first.scaled and first.number * 100 < second.number:
            # In "4-5k" the thousands are those of both.
            digits = _NUMBER.search(second.text)
            scale = second.number / _readings(digits[0])[0] if digits else 1
        unit = second.unit or first.unit
        if first.unit and unit:
            scale *= first.unit.size / unit.size
        return second._replace(
            text=text[start : joint.end() + len(second.text)],
            unit=unit,
            since=tuple(number * scale for number in first.numbers),
        )

    def per(self, text: str, start: int) -> tuple[Unit | None, int]:
        """What a price is for, as in "per box of 100", "/1000" and "每吨"."""
        lead = _PER.match(text, start)
        if not lead:
            return None, start
        unit, end = self._word(text, lead.end(), self._per_units)
        count = 1.0
        if not unit and (many := _MANY.match(text, lead.end())):
            count = _LOTS[many["word"]] if many["word"] else _whole(many["count"])
            count *= _LOTS.get(many["k"], 1)
            unit, end = self._word(text, many.end(), self._per_units)
            if shift := _SHIFT.match(text, many.end()):
                return MEASURES["hour"]._replace(size=count / 24), shift.end()
            # A slash also parts the terms of a list, and "a" begins much else.
            plain = lead[0].strip() in ("per", "每") or many["word"] in (
                "thousand",
                "hundred",
                "打",
            )
            lot = lead["slash"] and (many["word"] or count in (10, 12, 50, 100, 500, 1000))
            if not ((plain or lot) and count) or (unit and unit.kind in (TIME, PERCENT)):
                return None, start
            unit, end = (unit, end) if unit else (Unit(COUNT), len(many[0].rstrip()) + lead.end())
        if (
            not unit
            or ("for" in lead[0] and not unit.pack)
            or text.startswith(("期", "结", "邮"), end)
        ):
            return None, start
        if unit.pack and (holding := _HOLDING.match(text, end)):
            inner, inner_end = self._word(text, holding.end(), MEASURES, _BEFORE_UNIT)
            count, end = _whole(holding["count"]) or 1, inner_end if inner else holding.end()
            unit = inner._replace(pack="" if inner.pack else unit.pack) if inner else unit
        return unit._replace(size=unit.size * count), end

    def _single(self, text: str, start: int) -> Amount | None:
        minus = _MINUS.match(text, start)
        at, unit = minus.end() if minus else start, None
        for _ in range(2):  # as in "USD $5"
            sign, end = self.currency(text, at)
            if not sign:
                break
            unit, at = _narrowed(unit, sign), _skip(_AFTER_SIGN, text, end)
        number = _NUMBER.match(text, at)
        if not number:
            return None
        end, scale = number.end(), -1.0 if minus else 1.0
        times = _TIMES.match(text, end)
        if times and self._is_multiplier(times):
            end, scale = times.end(), scale * MULTIPLIERS[times[1]]
        scaled = end > number.end()
        unit, end = self._trailing(text, _skip(_NO_CENTS, text, end), unit)
        per, per_end = self.per(text, _skip(_PER_PERSON, text, end))
        if (
            per
            and per.kind == COUNT
            and (period := self.per(text, per_end))[0]
            and period[0].kind == TIME
        ):
            per, per_end = period
        if per and not (unit and unit.kind == TIME and per.kind != TIME):
            end = per_end
        else:
            per = None
        numbers = tuple(float(f"{each * scale:.15g}") for each in _readings(number[0]))
        return Amount(text[start:end], numbers, unit, per, scaled)

    def _is_multiplier(self, times: re.Match[str]) -> bool:
        """The "千" of "千克" is none, nor is an "m" where the goods are sold by the metre."""
        longer = self._word(times.string, times.start(1), self._units)[1] > times.end()
        return not longer and times[1] not in self._own

    def _trailing(self, text: str, end: int, sign: Unit | None) -> tuple[Unit | None, int]:
        """The unit after a figure, and then any code that narrows it, as in "5 dollars CAD"."""
        unit = sign
        for _ in range(2):
            found, after = self._word(text, end, self._units, _BEFORE_UNIT)
            word = text[end:after]
            code = word in _TOUCHING and not text[after : after + 1].isascii()
            if not found or code or (word[1:] in _TOUCHING and not word[0].isalpha()):
                break
            # A currency just before another figure is that figure's.
            spaced = unit or (word[0] == " " and not word[-1].isalpha())
            leads = found.kind == MONEY and re.match(
                r" ?\d" if unit else r"\d" if spaced else "(?!)", text[after : after + 2]
            )
            if leads or (unit and not unit.kind == found.kind == MONEY):
                break
            unit, end = _narrowed(unit, found), after
        return unit, end

    def _word(
        self, text: str, start: int, units: Mapping[str, Unit], gap: re.Pattern[str] | None = None
    ) -> tuple[Unit | None, int]:
        at = _skip(gap, text, start) if gap else start
        if _NO_MEASURE.match(text, at):
            return None, start
        for length in self._lengths.get(text[at : at + 1], ()):
            word = text[at : at + length]
            if word in units and (plural := _PLURAL.match(text, at + len(word))):
                return units[word], plural.end()
        return None, start


def _is_span(first: Amount, second: Amount, joint: str, lead: str) -> bool:
    if first.per or not 0 <= first.number < second.number:
        return False
    if first.unit and second.unit and first.kind != second.kind:
        return False
    if not first.unit and not second.text[0].isdigit():
        return False
    counted = second.kind == COUNT
    if lead.endswith(("from ", "从", "由")) and not (counted and second.number % 10 == 9):
        return False
    close = second.number <= 4 * first.number or (second.scaled and not first.scaled)
    return close or counted or joint in ("-", "~")


def _narrowed(unit: Unit | None, other: Unit) -> Unit:
    return other._replace(currencies=unit.currencies & other.currencies) if unit else other


def _skip(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start


def _whole(digits: str) -> float:
    return float(digits.replace(",", ""))


def _readings(digits: str) -> tuple[float, ...]:
    """What the digits may mean, the likelier first."""
    if digits.isdecimal():
        return (float(digits),)
    if PAIR in digits:
        return float(digits.replace(PAIR, "")), float(digits.replace(PAIR, "."))
    digits = digits.replace(" ", "").replace("'", "")
    marks = re.findall(r"[.,]", digits)
    whole = re.sub(r"[.,]", "", digits)
    if not marks or (len(marks) > 1 and len(set(marks)) == 1):
        return (float(whole),)
    head, _, tail = digits.rpartition(marks[-1])
    decimal = float(f"{re.sub(r'[.,]', '', head)}.{tail}")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
        return (float(whole), decimal) if marks == [","] else (decimal, float(whole))
    return (decimal,)
