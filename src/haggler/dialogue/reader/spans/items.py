"""The lines of a request, under the names that suppliers give them.

"Hex bolts M8" is the "M8 hex bolt": any run of a line's own words names it, in any order.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from haggler.dialogue.reader.text import stems

Line = TypeVar("Line", bound=Hashable)

_LINKS = frozenset([",", "(", ")", "/", "x", "with", "and", "for", "of", "in", "the", "&"])
_TRAILER = re.compile(r",|\(| (?:with|for|of|in|-) ")
_SIZES = re.compile(r"[a-z]{0,2}\d[\d.,x/]*[a-z]*|\b[a-z]{1,2}\b")
_MOST_TOKENS = 40


class Found(NamedTuple, Generic[Line]):
    """The `lines` that a run of `length` tokens may name. A stray word is not `sure`."""

    lines: list[Line]
    length: int
    sure: bool


class Items(Generic[Line]):
    def __init__(self, labels: Mapping[Line, Iterable[str]]) -> None:
        self._order = {line: place for place, line in enumerate(labels)}
        self._whole: dict[tuple[str, ...], list[Line]] = defaultdict(list)
        self._holding: dict[str | tuple[str, str], set[Line]] = defaultdict(set)
        self._heads: set[str | tuple[str, ...]] = set()
        self._tails: set[str] = set()
        self._codes: dict[Line, set[tuple[str, str]]] = defaultdict(set)
        for line, names in labels.items():
            for name in names:
                self._add(line, name)

    def _add(self, line: Line, name: str) -> None:
        tokens = stems(name)
        bag = tuple(sorted(token for token in tokens if token not in _LINKS))
        if line not in self._whole[bag]:
            self._whole[bag].append(line)
        parts: list[str | tuple[str, str]] = [*tokens, *pairwise(tokens)]
        for part in parts:
            self._holding[part].add(line)
        self._codes[line] |= {pair for pair in pairwise(tokens) if _is_code(*pair)}
        # The word that says what the thing is comes last, before any size or remark.
        head = stems(_SIZES.sub(" ", _TRAILER.split(name)[0]))
        if head:
            self._heads.add(head[-1] if head[-1].isascii() else tuple(head[-2:]))
            if not head[-1].isascii():
                self._tails.update((head[-1], head[0]) if len(head) == 2 else head[-1:])
        if len(tokens) == 1:
            self._heads.add(tokens[0])

    def match(self, tokens: Sequence[str], first: int) -> Found[Line] | None:
        """The longest run from a token on that some line holds all of."""
        if tokens[first] not in self._holding or tokens[first] in _LINKS:
            return None
        lines: set[Line] | None = None
        end = first
        for at in range(first, min(first + _MOST_TOKENS, len(tokens))):
            if tokens[at] in _LINKS and at > first:
                # A comma or "and" may as well part two items.
                if tokens[at] in ("and", "&", ",", "/", "for") and not self._follows(tokens, at):
                    break
                continue
            holders = self._holders(tokens, at, first)
            narrowed = holders if lines is None else holders & lines
            if not narrowed or (tokens[at] in tokens[first:at] and not self._follows(tokens, at)):
                break
            lines, end = narrowed, at + 1
        if not lines:
            return self._by_tail(tokens, first)
        if "(" in tokens[first:end] and tokens[end : end + 1] == [")"]:
            end += 1
        return self._found(lines, tokens, first, end)

    def first_in(self, text: str) -> Found[Line] | None:
        tokens = stems(text)
        return next(filter(None, (self.match(tokens, at) for at in range(len(tokens)))), None)

    def _by_tail(self, tokens: Sequence[str], first: int) -> Found[Line] | None:
        """The "膜" of "缠绕膜" names it at the head of a clause."""
        if tokens[first] not in self._tails or (first and tokens[first - 1].isalpha()):
            return None
        return Found(sorted(self._holding[tokens[first]], key=self._order.__getitem__), 1, False)

    def _follows(self, tokens: Sequence[str], at: int) -> bool:
        return (tokens[at - 1], tokens[at]) in self._holding

    def _holders(self, tokens: Sequence[str], at: int, first: int) -> set[Line]:
        """A figure, a letter or a Chinese character counts only beside its neighbour in a name."""
        token, nobody = tokens[at], set[Line]()
        if (token.isalpha() and len(token) > 2) or token in self._heads:
            return self._holding.get(token, nobody)
        after = (
            self._holding.get((token, tokens[at + 1]), nobody) if at + 1 < len(tokens) else nobody
        )
        return after | self._holding.get((tokens[at - 1], token), nobody) if at > first else after

    def _found(
        self, lines: set[Line], tokens: Sequence[str], first: int, end: int
    ) -> Found[Line] | None:
        run = [token for token in tokens[first:end] if token not in _LINKS]
        whole = self._whole.get(tuple(sorted(run)))
        lines = set(whole or lines)
        # "M10 x 20" and "M20 x 10" have the same words, and differ only in their order.
        for pair in pairwise(tokens[first:end]) if len(lines) > 1 else ():
            lines = (lines & self._holding.get(pair, lines) or lines) if "<" in pair[1] else lines
        if whole:
            return Found(sorted(lines, key=self._order.__getitem__), end - first, True)
        # An "M12 bolt" is not the "M8 bolt".
        beside = (tokens[max(first - 2, 0) : first], tokens[end : end + 2])
        others = {(each[0], each[1]) for each in beside if len(each) == 2 and _is_code(*each)}
        letters = {letter for letter, _ in others}
        lines = {
            line
            for line in lines
            if others & self._codes[line] or not letters & {each for each, _ in self._codes[line]}
        }
        headed = any(part in self._heads for part in (*run, *pairwise(run)))
        coded = any(_is_code(*pair) for pair in pairwise(run))
        if not lines or not (headed or coded or any(token.isalpha() for token in run)):
            return None
        ordered = sorted(lines, key=self._order.__getitem__)
        return Found(ordered, end - first, headed or coded or len(run) > 2)


def _is_code(letters: str, digits: str) -> bool:
    short = letters.isascii() and letters.isalpha() and len(letters) < 3
    return short and letters not in ("x", "at", "is", "of", "to", "in") and digits[0] == "<"
