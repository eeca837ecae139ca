"""The feeling in a negotiator's message, where a refusal or an apology is none."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from haggler.chinese import HAN
from haggler.emotion.labels import Feeling, Polarity
from haggler.emotion.light import words
from haggler.emotion.light.lexicon import lexicon, plain
from haggler.emotion.pipeline import Context, Detector

# Sympathy that nobody asked for is worse than none, so a model must be this sure.
_SURE: dict[Polarity, float] = {"negative": 0.8, "positive": 0.9}
# Praise that comes with one of these is a softener, or sarcasm.
_RESERVATION = re.compile(
    r"\b(?:but|however|though|another|again|no|not|(?:ca|do|does|is|wo)nt)\b|[但不没又]|可是"
)
_ENGLISH = re.compile("[a-z]{3}")


@dataclass(frozen=True)
class MoodDetector:
    """Cues decide first. A model for the language then judges what is not bargaining or manners.

    `english` is by default the shipped model of words. Chinese has no model unless one is given.
    """

    english: Detector | None = None
    chinese: Detector | None = None

    def __call__(self, contexts: Sequence[Context]) -> list[list[Feeling]]:
        return [[self.read(turn) for turn in context] for context in contexts]

    def read(self, message: str) -> Feeling:
        rest, cued = plain(message), []
        chinese = bool(HAN.search(rest))
        for in_chinese in dict.fromkeys((chinese, chinese and not _ENGLISH.search(rest))):
            feeling, rest = lexicon(in_chinese).read(rest)
            cued += [feeling] if feeling else []
        if plain_feeling := next((each for each in cued if each.nuance != "thanks"), None):
            return plain_feeling
        model = self.chinese if chinese else self.english or words.shipped()
        if model and any(map(str.isalpha, rest)):
            ((judged,),) = model([[rest]])
            hedged = judged.emotion == "happy" and _RESERVATION.search(rest)
            if judged.polarity and judged.confidence >= _SURE[judged.polarity] and not hedged:
                return judged
        return cued[0] if cued else Feeling()
