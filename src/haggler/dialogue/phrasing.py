"""Set phrases, and terms put into words, in one language."""

from __future__ import annotations

import functools
import re
import tomllib
import zlib
from collections.abc import Iterable, Mapping, Sequence
from importlib import resources
from typing import Any

from haggler.chinese import HAN, traditional
from haggler.dialogue.reader import thesaurus
from haggler.dialogue.reader.vocabulary import vocabulary_of
from haggler.dialogue.reading import Language
from haggler.scenarios.issues import Issue, Value, fold
from haggler.stance import Tone
from haggler.units import MONEY, unit_named

_MOST_LISTED = 8
_IN_CHINESE = {
    "USD": "美元",
    "EUR": "欧元",
    "GBP": "英镑",
    "CNY": "元",
    "days": "天",
    "weeks": "周",
    "months": "个月",
    "years": "年",
}
_PARTIES_IN_CHINESE = {"buyer": "买方", "seller": "卖方", "employer": "雇主", "candidate": "求职者"}
_PERIOD = re.compile(r"([\d.]+) (day|week|month|year)s?")
_TAKES_AN_ARTICLE = re.compile(
    r"(?![aeiou]|hour)(?:[a-z]+ )?(?:price|salary|rate|fee|rent|deposit|bonus|warranty|discount"
    r"|term"
    r"|quantity|penalty|capacity|commission|period|time|length|volume|lease|budget)"
)
_MEASURE = re.compile(r"[$€£¥]?[\d.,]+(?:[ %]|$)")
_BESIDE_HAN = re.compile(rf"(?<=[A-Za-z])\0+(?={HAN.pattern})|(?<={HAN.pattern})\0+(?=[A-Za-z])")


class Phrasing:
    """`uses` counts how often each entry has been said, so that its variants take turns."""

    def __init__(
        self,
        issues: Sequence[Issue],
        language: Language,
        tone: Tone,
        seed: int,
        uses: dict[str, int],
    ) -> None:
        self._issues = {issue.name: issue for issue in issues}
        self._language, self._tone, self._seed, self._uses = language, tone, seed, uses
        self._chinese = language != "en"
        self._book = book("zh" if self._chinese else "en")
        self._names = _names(tuple(issues), self._chinese)

    def say(self, entry: str, tone: Tone | None = None, **fields: object) -> str:
        section, name = entry.split(".")
        variants = self._book[section][name]
        variants = variants[tone or self._tone] if isinstance(variants, dict) else variants
        self._uses[entry] = self._uses.get(entry, 0) + 1
        turn = zlib.crc32(f"{self._seed} {entry}".encode()) + self._uses[entry]
        text = self._format(variants[turn % len(variants)], fields)
        return traditional(text) if self._language == "zh-Hant" else text

    @property
    def space(self) -> str:
        return self._book["space"]

    def name(self, issue: str) -> str:
        return self._names[issue]

    def names(self, issues: Iterable[str], joint: str = "and") -> str:
        return self.join([self.name(issue) for issue in issues][:_MOST_LISTED], joint, "、")

    def party(self, name: str) -> str:
        table = (
            _PARTIES_IN_CHINESE
            if self._chinese
            else {zh: en for en, zh in _PARTIES_IN_CHINESE.items()}
        )
        return table.get(name, name)

    def unit(self, name: str) -> str:
        unit = self._issues[name].unit
        if self._chinese:
            return _IN_CHINESE.get(unit, unit)
        return next((english for english, chinese in _IN_CHINESE.items() if chinese == unit), unit)

    def is_money(self, name: str) -> bool:
        return name in self._sums

    @functools.cached_property
    def _sums(self) -> set[str]:
        subjects = vocabulary_of(tuple(self._issues.values())).subjects
        return {each.issue.name for each in subjects if each.money}

    def value(self, name: str, value: Value) -> str:
        if not isinstance(value, str):
            return _measure(value, self.unit(name))
        period = self._chinese and _PERIOD.fullmatch(value)
        return period[1] + _IN_CHINESE[f"{period[2]}s"] if period else value

    def terms(self, terms: Mapping[str, Value]) -> str:
        return self.join([self._term(name, terms[name]) for name in self._issues if name in terms])

    def changes(self, old: Mapping[str, Value], new: Mapping[str, Value]) -> str:
        said = [
            self._fill(
                "change",
                issue=self.name(name),
                old=self.value(name, old[name]),
                new=self.value(name, value),
            )
            for name, value in new.items()
        ]
        return self.join(said)

    def options(self, name: str) -> str:
        issue = self._issues[name]
        if not issue.values:
            return self._fill(
                "span", low=self.value(name, issue.low), high=self.value(name, issue.high)
            )
        shown = [self.value(name, value) for value in issue.values[: 2 * _MOST_LISTED]]
        return self.join(shown + ["…"] * (len(issue.values) > len(shown)), "or", "、")

    def join(self, parts: Sequence[str], joint: str = "and", chinese_comma: str = "，") -> str:
        comma = chinese_comma if self._chinese else self._book["comma"]
        last = comma if self._chinese and joint == "and" else self._book[joint]
        return last.join(filter(None, [comma.join(parts[:-1]), *parts[-1:]]))

    def _term(self, name: str, value: Value) -> str:
        shown, issue = self.value(name, value), self.name(name)
        if issue[-1].isdigit() or (self._chinese and (issue[-1].isascii() or shown[:1] == "-")):
            return f"{issue}{':' * issue[-1].isdigit()} {shown}"
        pattern = "term"
        if issue.lower() == "delivery" and _PERIOD.fullmatch(shown):
            pattern = "wait_term"
        elif _TAKES_AN_ARTICLE.fullmatch(issue) and _MEASURE.match(shown):
            pattern = "sum_term"
        elif not isinstance(value, str) and self._issues[name].unit:
            pattern = "measure_term"
        return self._fill(pattern, issue=issue, value=shown)

    def _fill(self, pattern: str, **fields: object) -> str:
        return self._format(self._book[pattern], fields)

    def _format(self, template: str, fields: Mapping[str, object]) -> str:
        """Chinese leaves a space on each side of a word in Latin letters."""
        if not self._chinese:
            return template.format_map(fields)
        text = template.format_map({name: f"\0{field}\0" for name, field in fields.items()})
        return _BESIDE_HAN.sub(" ", text).replace("\0", "")


@functools.lru_cache(maxsize=4096)
def _measure(number: float, unit: str) -> str:
    if number == 1 and _PERIOD.fullmatch(f"1 {unit}"):
        unit = unit.removesuffix("s")
    shown = Issue("", unit=unit).show(number)
    if (known := unit_named(unit)) and known.kind == MONEY:
        shown = re.sub(r"\.\d(?!\d)", r"\g<0>0", shown, count=1)
    if unit in ("$", "€", "£", "¥") and number >= 0:
        return unit + shown.removesuffix(f" {unit}")
    return shown.replace(" ", "", 1) if HAN.match(unit) else shown


@functools.cache
def book(name: str) -> dict[str, Any]:
    return tomllib.loads(
        (resources.files(__package__) / "phrases" / f"{name}.toml").read_text("utf-8")
    )


@functools.lru_cache(maxsize=64)
def _names(issues: tuple[Issue, ...], chinese: bool) -> dict[str, str]:
    """Each issue's name in the language, from its aliases or the thesaurus, where there is one."""
    names = {}
    for issue in issues:
        rows = [row for row in thesaurus.NAMES if fold(issue.name) in (row[:1] if chinese else row)]
        known = [issue.name, *issue.aliases, *(thesaurus.heads(rows[0]) if rows else ())]
        names[issue.name] = next(
            (name for name in known if bool(HAN.search(name)) == chinese), issue.name
        )
        # A heading such as "Lead time" is no proper noun.
        name = names[issue.name]
        if rows and name in (name.capitalize(), name.title()):
            names[issue.name] = name.lower()
    return names if len(set(names.values())) == len(names) else {name: name for name in names}
