"""Mends slips of the finger in the words that matter."""

from __future__ import annotations

import functools
import re
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz.distance import OSA

from haggler.dialogue.reader import cues, intents, thesaurus

_ALWAYS = thesaurus.row(
    "accept|accepted|agreed|thousand|hundred|twelve|eleven|thirteen|fourteen|fifteen|twenty|thirty"
    "|forty|fifty|ninety|eighty|days|weeks|months|years|dollars|euros|percent|difference|expensive"
    "|deal|offer|about|instead"
)
_EVERYDAY = (
    "dial dual ideal dead night prince prize slate contact contrast quality rant sing singing stat "
    "star tern trading tracing tacking fort abort least cove basic bass chair fright sale pain "
    "their "
    "while tree form mouth moth stuck stick stack steak case cast coast guess quest gust host feel "
    "terms teams times trams house horse hose place plane plan plant part party point paint print "
    "rate route state store story stress street scores scare share shore short sport space spice "
    "speed spend stand start thing think those three threw train trial trail truck trick track "
    "trust "
    "value waiter water white write wrong angle angel board bread break brand clean clear close "
    "cloud "
    "count court cream crew drink drive drove field filed floor flour front green great grant "
    "group "
    "heard heart hotel later layer learn level light might model month mount order other owner "
    "paper "
    "phone piece peace power quick quiet quite reach ready right round scale seems sense seven "
    "shift "
    "small smell sound south style table taste total touch tough train under until watch whole "
    "world"
)
# A real word is never taken for a slip. Those that the cues know are surely real.
_REAL = frozenset(
    re.findall(
        r"[a-z]{4,}",
        " ".join(
            [
                _EVERYDAY,
                *(
                    cue.pattern
                    for cue in (
                        cues.STANCE,
                        cues.OFFERED_AFTER,
                        cues.REFUSED_AFTER,
                        intents.CLEAR_ASSENT,
                        intents.REFUSAL,
                        intents.HEDGE,
                    )
                ),
            ]
        ),
    )
)
_VOWELS = set("aeiouy")


class Speller:
    def __init__(self, words: Iterable[str]) -> None:
        self._known = {*words, *_ALWAYS}
        self._by_initial = defaultdict(list)
        for word in sorted(self._known):
            if len(word) > 3 and word.isalpha():
                self._by_initial[word[0]].append(word)
        self._mend = functools.lru_cache(maxsize=4096)(self._nearest)

    def mend(self, text: str) -> str:
        return re.sub(r"[a-z]{4,}", lambda word: self._mend(word[0]), text)

    def _nearest(self, typed: str) -> str:
        forms = {typed, typed.removesuffix("s")}
        if forms & _REAL or forms & self._known:
            return typed
        words = self._by_initial.get(typed[0], ())
        near = [word for word in words if _is_slip(typed, word)]
        if not near and typed.endswith("s"):
            near = [f"{word}s" for word in words if len(word) > 4 and _is_slip(typed[:-1], word)]
        return near[0] if len({word.removesuffix("s") for word in near}) == 1 else typed


def _is_slip(typed: str, word: str) -> bool:
    """Slips that seldom make another real word: "remtoe" is one, and "remove" is not."""
    if len(word) > 5 and typed in (f"{word}ly", f"{word}ing", f"{word}ial"):
        return True
    distance = OSA.distance(typed, word, score_cutoff=2)
    if distance == 1 and sorted(typed) == sorted(word):
        return True
    if distance > 2 or len(word) < 5:
        return False
    if len(word) >= 8 and len(typed) >= 7:
        return (
            distance == 1
            if typed[-1] == word[-1] or word[-1] in _VOWELS
            else _same_bones(typed, word)
        )
    if distance > 1 or typed[-1] != word[-1]:
        return False
    return len(typed) != len(word) or _same_bones(typed, word)


def _same_bones(typed: str, word: str) -> bool:
    return [each for each in typed if each not in _VOWELS] == [
        each for each in word if each not in _VOWELS
    ]
