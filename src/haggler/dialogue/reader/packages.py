"""Lettered packages: the writer's own, and which of the listener's they pick ("option B")."""

from __future__ import annotations

import re

from haggler.dialogue.reader.cues import cue
from haggler.dialogue.reader.text import normalise

_ORDINALS = ("first|1st", "second|2nd", "third|3rd", "fourth|4th", "fifth|5th")
_NUMBERS = ("a|1|one|一", "b|2|two|二", "c|3|three|三", "d|4|four|四", "e|5|five|五")
_KIND = "(?:option|package|offer|plan|choice|proposal|alternative|number)"
_PICKING = r"take|with|for|choose|pick|prefer|like|accept|do|want|is|say|选择?|就|要|按|用"
_ENDS = (
    r"(?= ?(?:$|[^a-z0-9 $€£¥])| (?:works|is|it is|please|then|sounds|looks|suits|would|will|but|if"
    r"|at|with|for|and|or|thanks)\b)"
)
_NAMES = [
    re.compile(
        rf"(?:\b{_KIND} ?#?|方案 ?|选项)\(?(?:{number})(?![a-z0-9]|[.,]\d| (?:days?|weeks?"
        rf"|years?)\b)\)?|\bthe (?:{ordinal})(?: one| {_KIND}|{_ENDS})|\b(?:{ordinal}) (?:one"
        rf"|{_KIND})\b|第(?:{number})[个种套项条]?(?![批次天年单期])(?:方案)?"
        rf"|(?<![a-z]){number[0]} ?方案|(?:^|(?<=[.,!:\n] )|(?<=[.,!:\n])|(?<=[^\x00-\x7f])"
        rf"|(?P<verb>\b(?:{_PICKING}|ok|but|or|not) ))\(?{number[0]}\)?{_ENDS}"
    )
    for ordinal, number in zip(_ORDINALS, _NUMBERS, strict=True)
]
_LAST = re.compile(rf"\bthe last (?:one|{_KIND})\b|最后[一那]?[个种]")
_AGAINST = cue(
    r"not|no|neither|nor|too|rather than|instead of|what|why|how(?! about)|does|can you|explain"
    r"|mean",
    r"不|太|没|吗|什么|怎么",
)
LETTERED = re.compile(
    r"(?:^|(?<=[\n.;:] )|(?<=\n))(?:[-;] ?)?\(?[a-e][).:] |\b(?:option|package|plan) ?(?:[a-e]\b|#)"
    r"|方案 ?[a-e一二三四#]|[a-e]方案"
)
_CLAUSE = re.compile(r"[^,.;!?\n]+[,.;!?\n]*")


def package_around(outline: str, place: int) -> tuple[int, int]:
    """The stretch of the writer's package at a place, or the whole message if there is none."""
    starts = [found.start() for found in LETTERED.finditer(outline)]
    if len(starts) < 2 or place < starts[0]:
        return 0, len(outline)
    first = max(each for each in starts if each <= place)
    return first, min((each for each in starts if each > place), default=len(outline))


def package_in(text: str, packages: int) -> int | None:
    """The one package that is chosen, counted from 0."""
    chosen: set[int] = set()
    for clause in _CLAUSE.findall(normalise(text)) if packages > 1 else ():
        head = re.split(r"\b(?:but|if|with)\b|但|不过", clause)[0]
        if not (_AGAINST.search(head) or ("?" in clause and not re.search(r"\d\d|about", clause))):
            names = enumerate(_NAMES[:packages])
            chosen |= {place for place, name in names if name.search(clause.strip())}
            chosen |= {packages - 1} if _LAST.search(clause) else set()
    return chosen.pop() if len(chosen) == 1 else None
