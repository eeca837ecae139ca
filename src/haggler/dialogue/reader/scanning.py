"""Finds the figures, options and names of issues in a message, and outlines the rest."""

from __future__ import annotations

import bisect
import math
import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from haggler.dialogue.reader.amounts import Amount
from haggler.dialogue.reader.fitting import fit
from haggler.dialogue.reader.numerals import with_digits
from haggler.dialogue.reader.text import MARK, normalise
from haggler.dialogue.reader.vocabulary import TOKEN, Meaning, Subject, Vocabulary, stem
from haggler.scenarios.issues import Value

_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ber|ust)|ch|il|e|y|t)?"
)
# Addresses, telephone numbers, dates, times, ranks and codes.
_NEVER_A_TERM = re.compile(
    r"https?://\S+|www\.\S+|(?<![\w.+-])[\w.+-]{1,40}@[a-z][\w.-]+|(?:#|ext\.?|ref\.?) ?\d+"
    r"|(?:part|order|item|model|invoice|quote|serial|po) no\.? ?\d+"
    r"|\+\d{1,3}[ -]\d{2,4}(?:[ -]\d{2,8})+|(?:\(\d{3}\) ?|\d{3,4}[-.])\d{3,4}[-.]\d{4}"
    r"|\d{3}-\d{4}(?<!00)(?<!50)\b|\(?0\d{1,4}\)?(?:[ -]\d{2,8}){1,4}(?<=\d\d)|\d{3} \d{3} \d{4}\b"
    r"|1[3-9]\d{9}|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}"
    r"|\d\d?/\d\d?(?:/\d\d)?(?![\d/])"
    rf"|\d\d?:\d\d(?: ?[ap]m)?|\d+(?:st|nd|rd|th)\b|{_MONTH} \d\d?(?:st|nd|rd|th)?\b"
    r"(?![,.]\d| day| week)"
    rf"|\d\d? {_MONTH}\b|(?:19|20)\d\d年|\d\d?月(?!结|付)(?:\d\d?[日号]|份)?|\d+号|第\d+",
    re.ASCII,
)
_SENTENCE_END = re.compile(r"(?:[.!?;\n]+ ?)+")
_CLAUSE_END = re.compile(
    r"[,()]| - |(?=\b(?:but|however|though|although|because|since"
    r"|(?<!why )so(?= )(?! (?:much|low|high|expensive|long|slow)))\b)"
    r"|(?=但是?|不过|可是|所以|因为)|(?<=[^\x00-\x7f]) (?=[^\x00-\x7f]|§)(?<!§ )",
    re.ASCII,
)
_REACH = 90
_CONNECTOR = re.compile(r" ?[:=]? ?(?:in |at |of )?")


class Role(Enum):
    """What the writer does with a figure or an option."""

    OFFERED = auto()  # proposes it in so many words
    STATED = auto()  # gives it with little else around it
    PASSING = auto()  # mentions it, perhaps as a term
    REFUSED = auto()
    QUOTED = auto()  # says that the listener named it
    ASKED = auto()
    ASIDE = auto()  # it is no term, or is history


class Name(NamedTuple):
    """`exact` is False for a word that only hints at the issue, as "ship" does at delivery."""

    start: int
    end: int
    subjects: list[Subject]
    exact: bool


@dataclass(eq=False)
class Mention:
    """A figure or an option, at `place` in the outline."""

    place: int
    text: str
    amount: Amount | None = None
    values: dict[Subject, Value] = field(default_factory=dict)
    loose: bool = False
    role: Role = Role.PASSING
    name: Name | None = None
    adjacent: bool = False

    @property
    def end(self) -> int:
        return self.place + (len(self.text) if self.loose else 1)


class Message:
    """`outline` is the text with one mark in the place of each of the `mentions`."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.mentions: list[Mention] = []
        self.names: list[Name] = []
        self.outline = ""
        self._scan(with_digits(vocabulary.speller.mend(normalise(text)), vocabulary.counted))
        self._sentences = _cuts(self.outline, _SENTENCE_END)
        self._clauses = sorted({*self._sentences, *_cuts(self.outline, _CLAUSE_END)})

    def clause(self, place: int) -> tuple[int, int]:
        return _around(self._clauses, place)

    def sentence(self, place: int) -> tuple[int, int]:
        return _around(self._sentences, place)

    @property
    def clauses(self) -> list[str]:
        spans = zip(self._clauses, self._clauses[1:], strict=False)
        return [self.outline[start:end].strip() for start, end in spans]

    def sides(self, mention: Mention) -> tuple[str, str]:
        """What comes before and after a mention in its clause."""
        start, end = self.clause(mention.place)
        place = mention.place
        after = self.outline[mention.end : min(end, place + _REACH)]
        return self.outline[max(start, place - _REACH) : place], after

    def _scan(self, text: str) -> None:
        tokens = list(TOKEN.finditer(text))
        done = 0
        for index, token in enumerate(tokens):
            start = token.start()
            if start < done:
                continue
            if (
                start > done
                and text[start - 1] == "-"
                and self.vocabulary.amounts.match(text, start - 1)
            ):
                start -= 1
            self.outline += text[done:start]
            done = self._take(text, start, tokens, index)
        self.outline += text[done:]

    def _take(self, text: str, start: int, tokens: list[re.Match[str]], index: int) -> int:
        """Outline the longest thing that starts here, and return where it ends."""
        place = len(self.outline)
        expected = self._expected()
        meaning, end = self._phrase(tokens, index, expected)
        amount = self.vocabulary.amounts.match(text, start)
        amount_end = start + len(amount.text) if amount else 0
        other = _NEVER_A_TERM.match(text, start)
        if (
            other
            and other.end() > end
            and other.end() >= amount_end
            and not self._is_sized(amount, expected)
        ):
            self.outline += "#"
            return other.end()
        coded = start and text[start - 1].isascii() and text[start - 1].isalpha() and not expected
        if amount and amount_end > end and not (coded and text[start - 1] != "x"):
            if amount_end < tokens[index].end():
                # Digits such as "1.2.3" are no number, and no part of them may pass for one.
                amount, amount_end = amount._replace(numbers=(math.inf,)), tokens[index].end()
            self.mentions.append(Mention(place, amount.text, self._grouped(amount)))
            self.outline += MARK
            return amount_end
        if meaning is None:
            self.outline += text[start : tokens[index].end()]
            return tokens[index].end()
        values = meaning.loose | meaning.values
        answers = any(subject in values for subject in expected)
        if answers or (meaning.values and not meaning.names):
            self.mentions.append(
                Mention(place, text[start:end], values=values if answers else meaning.values)
            )
            self.outline += MARK
            return end
        if meaning.names or meaning.hints:
            named = meaning.names or meaning.hints
            self.names.append(Name(place, place + end - start, named, bool(meaning.names)))
        elif values:
            # The word stays in the outline, since it may well have its everyday sense.
            self.mentions.append(Mention(place, text[start:end], values=values, loose=True))
        self.outline += text[start:end]
        return end

    def _grouped(self, amount: Amount) -> Amount:
        """A "2,000" is read as 2 only if no issue could be two thousand."""
        if "," not in amount.text or not amount.numbers[1:]:
            return amount
        grouped = amount._replace(numbers=amount.numbers[:1])
        fits = (fit(grouped, each, False) for each in self.vocabulary.subjects)
        return grouped if any(found and found.value for found in fits) else amount

    @staticmethod
    def _is_sized(amount: Amount | None, expected: list[Subject]) -> bool:
        return bool(amount and amount.unit and any(subject.sized for subject in expected))

    def _expected(self) -> list[Subject]:
        """The issues whose name has just been given, so that a value of theirs may follow."""
        if not self.names or not self.names[-1].exact:
            return []
        name = self.names[-1]
        return name.subjects if _CONNECTOR.fullmatch(self.outline, name.end) else []

    def _phrase(
        self, tokens: list[re.Match[str]], first: int, expected: list[Subject]
    ) -> tuple[Meaning | None, int]:
        """The longest known phrase from a token on, but an expected value before any other."""
        spelt, awaited = "", None
        found: tuple[Meaning | None, int] = (None, 0)
        for index in range(first, len(tokens)):
            spelt += stem(tokens[index][0])
            if spelt not in self.vocabulary.beginnings:
                break
            meaning = self.vocabulary.meanings.get(spelt)
            if meaning and (meaning.names or meaning.hints or meaning.values or meaning.loose):
                found = meaning, tokens[index].end()
                if any(each in meaning.values or each in meaning.loose for each in expected):
                    awaited = found
        return awaited or found


def _cuts(outline: str, pattern: re.Pattern[str]) -> list[int]:
    return sorted({0, len(outline), *(match.end() for match in pattern.finditer(outline))})


def _around(cuts: list[int], place: int) -> tuple[int, int]:
    after = min(bisect.bisect_right(cuts, place), len(cuts) - 1)
    return cuts[after - 1], cuts[after]
