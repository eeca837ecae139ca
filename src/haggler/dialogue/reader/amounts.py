"""A figure with its currency or measure, as people type it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from haggler.dialogue.reader.numerals import PAIR
from haggler.units import MONEY, MULTIPLIERS, TIME, UNITS, Unit

_NUMBER = (
    rf"\d\d?{PAIR}\d\d|\d\d?(?:,\d\d)+,\d{{3}}(?!\d)"
    r"|[1-9]\d{0,2}(?P<group>[,.' ])\d{3}(?:(?P=group)\d{3})*(?!\d)(?:(?!(?P=group))[.,]\d+)?"
    r"|\d+(?:[.,]\d+)?(?:e[-+]?\d+)?|(?<![\w.])\.\d+"
)
_PERIODS = {"月": "个月", "hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month"}


class Amount(NamedTuple):
    """`numbers` has two readings where the spelling allows both, as "1.150" does."""

    text: str
    numbers: tuple[float, ...]
    unit: Unit | None
    per: Unit | None
    scaled: bool


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return "|".join(map(re.escape, longest_first))


class Amounts:
    """Finds amounts in the common units and in a scenario's `own`."""

    def __init__(self, own: Mapping[str, Unit]) -> None:
        self._units = {**UNITS, **own}
        self._units |= {period: UNITS[word] for period, word in _PERIODS.items()}
        unit = _any_of({**UNITS, **own})
        money = _any_of(
            word for word, known in UNITS.items() if known.kind == MONEY and known.size == 1
        )
        times = _any_of(word for word in MULTIPLIERS if word not in own)
        end = r"(?:(?<![a-z])|(?![a-z]))"
        self._pattern = re.compile(
            rf"(?P<minus>(?<![^ (:=])-)?(?:(?P<before>{money})\.? ?)?(?P<number>{_NUMBER})"
            rf"(?: ?(?P<times>{times}){end})?(?:[.,]-)?"
            rf"(?:[ -]?(?P<unit>{unit})(?:e?s|'s|s')?{end}(?(before)|(?!(?<=[$€£¥])\d)))?"
            rf"(?: ?(?P<code>{money})s?{end}(?! ?\d))?"
            rf"(?: ?(?:/ ?|per |an? |each |每|[1一](?=[^\x00-\x7f]))(?P<per>{unit}|月){end}(?!期))?"
        )

    def unit(self, word: str) -> Unit | None:
        return self._units.get(word) or self._units.get(word.removesuffix("s"))

    def match(self, text: str, start: int = 0) -> Amount | None:
        found = self._pattern.match(text, start)
        if not found:
            return None
        before, after, code, per = (
            self._units.get(found[part]) for part in ("before", "unit", "code", "per")
        )
        unit, end = before or after, found.end()
        if before and after and after.kind != MONEY:
            # In "$50 days" the word starts something else.
            after, code, per, end = (
                None,
                None,
                None,
                found.end("times" if found["times"] else "number"),
            )
        for narrower in (after, code):
            if unit and narrower and unit.kind == narrower.kind == MONEY:
                unit = narrower._replace(currencies=unit.currencies & narrower.currencies)
        if unit and unit.kind == TIME and per and per.kind != TIME:
            per, end = None, found.end("unit")
        times = MULTIPLIERS.get(found["times"], 1) * (-1 if found["minus"] else 1)
        numbers = tuple(float(f"{number * times:.15g}") for number in _readings(found["number"]))
        return Amount(text[start:end], numbers, unit, per, bool(found["times"]))


def _readings(digits: str) -> tuple[float, ...]:
    """What the digits may mean, the likelier first."""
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
