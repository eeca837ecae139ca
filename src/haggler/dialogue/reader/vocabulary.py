"""The words and units by which people can name one scenario's issues and values."""

from __future__ import annotations

import functools
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from haggler.dialogue.reader import thesaurus
from haggler.dialogue.reader.amounts import Amounts
from haggler.dialogue.reader.numerals import with_digits
from haggler.dialogue.reader.spelling import Speller
from haggler.dialogue.reader.text import normalise
from haggler.scenarios.issues import Issue, Value
from haggler.units import COUNT, MONEY, MULTIPLIERS, UNITS, Unit

TOKEN = re.compile(r"[a-z\u00df-\u052f]+|\d+(?:[.,]\d+)*|[^\s-]")

_LONGEST_MESSAGE = 4000
_FILLERS = frozenset(thesaurus.row("a|an|and|or|the|of|to|in|on|at|by|for|with|per|all|no|not|的"))
# Options that are also everyday words count only beside the name of their issue.
_EVERYDAY = frozenset(
    thesaurus.row(
        "good|fine|ok|great|best|fair|more|less|low|high|medium|small|large|big|some|all|any|other"
        "|full|half|new|old|free|both|same|one|you|me|we|it|now|later|long|short|fast|slow|light"
        "|soon|split|shared|buyer|seller|买方|卖方|买家|卖家|对半|平分|分摊|各半|各一半|一人一半"
    )
    + thesaurus.ABSENT
    + thesaurus.PRESENT
)
_TALLY_WORD = re.compile(r"quantity|qty|volume|units|size|count|number|amount|order|[量数]")
_DENYING = re.compile(r"(?:not|non|no|without)\b[ -]?|[不无非]")
_MONEY_WORD = re.compile(r"price|cost|fee|salary|wage|rent|pay$|bonus|budget|[价费薪金]")


def is_distinctive(phrase: str) -> bool:
    return (
        phrase not in _EVERYDAY
        and phrase not in UNITS
        and len(phrase) >= (3 if phrase.isascii() else 2)
    )


def key(text: str) -> str:
    """What two spellings of a phrase share, whatever their spaces, hyphens and plurals."""
    return "".join(map(stem, TOKEN.findall(text)))


def stem(token: str) -> str:
    if token[0].isdigit():
        return f"<{token}>"
    return token[:-1] if len(token) > 3 and token[-1] == "s" != token[-2] else token


@dataclass(eq=False)
class Subject:
    """An issue as the reader sees it.

    `sized` has the listed values that are amounts ("1 year"), and `numbered` those that only
    hold a number ("net 30"). If the issue divides something, it is the share of `owner`.
    """

    issue: Issue
    unit: Unit | None = None
    per: Unit | None = None
    sized: list[tuple[float, Unit | None, Value]] = field(default_factory=list)
    numbered: list[tuple[float, Unit | None, Value]] = field(default_factory=list)
    absent: Value | None = None
    present: Value | None = None
    owner: str = ""

    @property
    def is_a_tally(self) -> bool:
        """Whether it counts the goods themselves, which a message may call by any name."""
        if self.unit:
            return self.unit.kind == COUNT
        return bool(self.owner or _TALLY_WORD.search(self.issue.name.lower()))

    @property
    def money(self) -> bool:
        return self.unit is not None and self.unit.kind == MONEY


@dataclass
class Meaning:
    """What a phrase may stand for. A `loose` value needs the name of its issue beside it."""

    names: list[Subject] = field(default_factory=list)
    hints: list[Subject] = field(default_factory=list)
    values: dict[Subject, Value] = field(default_factory=dict)
    loose: dict[Subject, Value] = field(default_factory=dict)


class Vocabulary:
    def __init__(self, issues: Sequence[Issue]) -> None:
        own = dict(_own_units(issues))
        self.amounts = _amounts(tuple(own.items()))
        numeric = [issue for issue in issues if issue.numeric]
        names = [normalise(name) for issue in numeric for name in (issue.name, *issue.aliases)]
        self.counted = tuple(
            word for word in (*own, *names, *_counters(issues)) if not word.isascii()
        )
        self.subjects = [Subject(issue) for issue in issues]
        self.meanings: dict[str, Meaning] = defaultdict(Meaning)
        self.beginnings: set[str] = set()
        self._words: set[str] = set()
        for subject in self.subjects:
            self._add_unit(subject)
            self._add_names(subject)
            self._add_values(subject)
        self.meanings = dict(self.meanings)
        self.speller = Speller(self._words | set(own))
        # There must be room to quote a whole offer a few times over.
        whole = sum(len(i.name) + max(map(len, map(str, i.values)), default=30) + 5 for i in issues)
        self.longest_message = max(_LONGEST_MESSAGE, 1000 * math.ceil(whole / 200))

    def prepare(self, text: str) -> str:
        return with_digits(normalise(text), self.counted)

    def _meaning(self, phrase: str) -> Meaning:
        spelt = ""
        for token in TOKEN.findall(phrase):
            spelt += stem(token)
            self.beginnings.update(
                spelt[:end] for end in range(len(spelt) - len(token), len(spelt) + 1)
            )
            self._words.add(token)
        return self.meanings[spelt]

    def _add_unit(self, subject: Subject) -> None:
        text = normalise(subject.issue.unit)
        if share := re.fullmatch(r"(.*?) ?(?:\bfor |\bto |归|给)(?:the )?(.+)", text):
            text, subject.owner = share.groups()
        amount = self.amounts.match(f"1 {text}")
        assert amount
        subject.unit, subject.per = amount.unit, amount.per
        if amount.scaled:
            unit = amount.unit or Unit(MONEY)
            subject.unit = unit._replace(size=unit.size * amount.numbers[0])
        elif not amount.unit and subject.issue.numeric:
            subject.unit = self._implied_unit(normalise(subject.issue.name))

    def _implied_unit(self, name: str) -> Unit | None:
        """The unit in a name such as "delivery days" or "price"."""
        words = TOKEN.findall(name.partition(" per ")[0])
        units = [self.amounts.unit(word) for word in words if len(word) > 2 or word == "%"]
        unit = next((unit for unit in reversed(units) if unit and unit.kind != COUNT), None)
        if unit and unit.kind == MONEY:
            return unit
        return Unit(MONEY) if _MONEY_WORD.search(name) and "%" not in name else unit

    def _add_names(self, subject: Subject) -> None:
        issue = subject.issue
        names = [self.prepare(name) for name in (issue.name, *issue.aliases)]
        for name in {key(name): name for name in names}.values():
            self._meaning(name).names.append(subject)
        parts = [word for name in names for word in _parts(name) if not self.amounts.unit(word)]
        akin = _akin(names, thesaurus.NAMES) or _akin(parts, thesaurus.NAMES)
        for hint in {key(hint): hint for hint in parts + akin}.values():
            self._meaning(hint).hints.append(subject)

    def _add_values(self, subject: Subject) -> None:
        issue = subject.issue
        if not issue.values:
            subject.absent = 0 if issue.low == 0 else None
        guesses: dict[str, set[Value]] = defaultdict(set)
        for value in issue.values:
            if not isinstance(value, str):
                subject.sized.append((value, subject.unit, value))
                subject.absent = value if value == 0 else subject.absent
            labels = [value] * isinstance(value, str) + [*issue.value_aliases.get(value, ())]
            for label in (self.prepare(str(label)) for label in labels):
                self._add_label(subject, label, value)
                for part in _parts(label):
                    guesses[part].add(value)
        for part, values in guesses.items():
            meaning = self._meaning(part)
            # "Year" and "years" are one word, and so point to no single option.
            sole = all(guesses.get(each, values) == values for each in (stem(part), f"{part}s"))
            if len(values) == 1 and sole and subject not in (*meaning.names, *meaning.hints):
                meaning.loose.setdefault(subject, next(iter(values)))
        if len(issue.values) == 2:
            self._add_yes_and_no(subject)

    def _add_yes_and_no(self, subject: Subject) -> None:
        """Of two options, one may deny the other, as "non-exclusive" does "exclusive"."""
        values = subject.issue.values
        for one, other in (values, values[::-1]):
            label, denied = normalise(str(one)), key(normalise(str(other)))
            if (found := _DENYING.match(label)) and key(label[found.end() :]) == denied:
                subject.absent = one
                if is_distinctive(rest := label[found.end() :]):
                    self._meaning(f"not {rest}").values.setdefault(subject, one)
        if subject.absent is not None and subject.present is None:
            subject.present = next(value for value in values if value != subject.absent)

    def _add_label(self, subject: Subject, label: str, value: Value) -> None:
        amount = self.amounts.match(label)
        if amount and amount.text == label:
            subject.sized.append((amount.numbers[0], amount.unit or subject.unit, value))
            return
        bare = label.replace(normalise(subject.issue.name), "").strip()
        if bare in thesaurus.ABSENT:
            subject.absent = value
        elif bare in thesaurus.PRESENT:
            subject.present = value
        others = _akin([label], thesaurus.OPTIONS)
        if found := re.fullmatch(r"(\D*?) ?(\d+)(\D*)", label):
            inner = self.amounts.match(label, found.start(2))
            assert inner
            credit = key(label) in (key(form.format(found[2])) for form in thesaurus.CREDIT)
            subject.numbered.append(
                (inner.numbers[0], UNITS["day"] if credit else inner.unit, value)
            )
            others += [form.format(found[2]) for form in thesaurus.CREDIT if credit]
            for hint in ("net", "月结") if credit else filter(None, [found[1]]):
                if subject not in self._meaning(hint).hints:
                    self._meaning(hint).hints.append(subject)
        for phrase in (label, *others):
            meaning = self._meaning(phrase)
            known = meaning.values if is_distinctive(phrase) else meaning.loose
            if phrase == label or subject not in known:
                known[subject] = value


@functools.lru_cache(maxsize=64)
def vocabulary_of(issues: tuple[Issue, ...]) -> Vocabulary:
    return Vocabulary(issues)


@functools.lru_cache(maxsize=64)
def _amounts(own: tuple[tuple[str, Unit], ...]) -> Amounts:
    return Amounts(dict(own))


def _counters(issues: Sequence[Issue]) -> list[str]:
    return [word for issue in issues for word in re.split("[/每]", normalise(issue.unit))]


def _own_units(issues: Sequence[Issue]) -> Iterator[tuple[str, Unit]]:
    """Units that only this scenario has, such as "chairs", or the "GB" of "60 GB"."""
    for issue in issues:
        labels = (normalise(value) for value in issue.values if isinstance(value, str))
        words = [
            found[1] for label in labels if (found := re.fullmatch(r"[\d.,]+ ?([^\W\d]+)", label))
        ]
        words = [word for word in words if word not in MULTIPLIERS]
        unit = re.sub(r"(?:\bfor |\bto |归|给).*", "", normalise(issue.unit))
        for word in map(str.strip, words + re.split(r"\bper\b|\ban?\b|/|每", unit)):
            word = stem(word) if word.isalpha() else word
            scaled = re.sub(rf"^(?:{'|'.join(MULTIPLIERS)})s? ?", "", word)
            large = word in MULTIPLIERS and word not in ("m", "mm", "w")
            if word and not large and not {word, scaled, word.removesuffix("s")} & {*UNITS, "月"}:
                yield word, Unit(word)


def _parts(phrase: str) -> list[str]:
    """The words of a longer phrase by which it may be known."""
    if phrase.isascii():
        words = re.findall(r"[a-z]{3,}", phrase)
        return [word for word in words if word not in _FILLERS and word != phrase]
    return [part for part in (phrase[:2], phrase[-2:]) if len(phrase) > 2 and part.isalpha()]


def _akin(phrases: Iterable[str], rows: list[list[str]]) -> list[str]:
    """The words of the row that each phrase heads or, failing that, is in."""
    words = []
    for phrase in phrases:
        holding = [row for row in rows if phrase in row or f"{phrase}s" in row]
        words += min(holding, key=lambda row: row[0] != phrase, default=[])
    return words
