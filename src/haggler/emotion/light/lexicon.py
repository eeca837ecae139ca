"""Turns of phrase that show a feeling, with negation and degree."""

from __future__ import annotations

import functools
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from importlib import resources
from typing import Any

from haggler.chinese import simplified
from haggler.emotion.labels import Feeling

_FEELINGS = {
    "insult": Feeling("angry", 0.9, "insult"),
    "anger": Feeling("angry", 0.8),
    "plea": Feeling("sad", 0.8, "plea"),
    "sorrow": Feeling("sad", 0.8),
    "worry": Feeling("fear", 0.8),
    "news": Feeling("happy", 0.9, "news"),
    "joy": Feeling("happy", 0.8),
    "thanks": Feeling("happy", 0.8, "thanks"),
}
_EMOJI = {
    "insult": "🖕",
    "anger": "😠😡🤬😤🙄😒",
    "plea": "🥺",
    "sorrow": "😢😭😞😔💔",
    "worry": "😟😰😨😥",
    "joy": "😀😃😄😁🥳🎉😍🤩",
}
_PRECEDENCE = {name: place for place, name in enumerate(_FEELINGS)}
_LOOK_BACK = 48
_PART = re.compile(r"(?<!\?P)<([a-z_]+)>")


def plain(text: str) -> str:
    """One spelling for a text: lower case, narrow, Simplified, and with no apostrophes."""
    text = re.sub("we['’]re", "we are", unicodedata.normalize("NFKC", text).casefold())
    text = re.sub("['’‘`]", "", text)
    return simplified(" ".join(re.sub(r"(?<=\w)\s*\n", ". ", text).split()))


class Lexicon:
    """Its methods take `plain` text."""

    def __init__(self, entries: dict[str, Any], spaced: bool) -> None:
        start, end = (r"(?<![a-z])", r"(?:(?<![a-z])|(?![a-z]))") if spaced else ("", "")

        def expand(pattern: str) -> str:
            return _PART.sub(lambda part: expand(entries["parts"][part[1]]), pattern)

        def just_before(name: str) -> re.Pattern[str]:
            return re.compile(f"{start}(?:{expand(entries[name])}) ?$")

        groups = (f"(?P<{name}>{'|'.join(each)})" for name, each in entries["cues"].items())
        self._cues = re.compile(f"{start}(?:{expand('|'.join(groups))}){end}")
        self._bargaining = re.compile(f"{start}(?:{expand('|'.join(entries['bargaining']))}){end}")
        self._cancelling = just_before("cancelling")
        self._degrees = {just_before("weakening"): -0.2, just_before("strengthening"): 0.15}

    def read(self, text: str) -> tuple[Feeling | None, str]:
        """The feeling that takes precedence, and what is left of the text for a model to judge."""
        formulas = [found.span() for found in self._bargaining.finditer(text)]
        shown = [(name, 0.0) for name, signs in _EMOJI.items() if any(map(text.count, signs))]
        spent = list(formulas)
        for found in self._cues.finditer(text):
            start, end = found.span()
            spent.append((start, end))
            window = max(start - _LOOK_BACK, 0), start
            if any(a <= start < b and end <= b + 1 for a, b in formulas):
                continue
            if not self._cancelling.search(text, *window):
                shifts = (by for cue, by in self._degrees.items() if cue.search(text, *window))
                shown.append((str(found.lastgroup), next(shifts, 0.0)))
        rest = " ".join(_between(text, spent))
        if not shown:
            return None, rest
        name, shift = min(shown, key=lambda each: (_PRECEDENCE[each[0]], -each[1]))
        feeling = _FEELINGS[name]
        return replace(feeling, confidence=round(min(feeling.confidence + shift, 1), 2)), rest


@functools.cache
def lexicon(chinese: bool) -> Lexicon:
    name = "zh.toml" if chinese else "en.toml"
    entries = tomllib.loads((resources.files(__package__) / name).read_text("utf-8"))
    return Lexicon(entries, spaced=not chinese)


def _between(text: str, spans: list[tuple[int, int]]) -> Iterator[str]:
    done = 0
    for start, end in sorted(spans):
        yield text[done:start]
        done = max(done, end)
    yield text[done:]
