"""The seven emotions, and the polarity that a reply should take from them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

# In the order of DailyDialog's label numbers.
Emotion = Literal["neutral", "angry", "disgust", "fear", "happy", "sad", "surprise"]
Polarity = Literal["positive", "negative"]
Nuance = Literal["insult", "plea", "thanks", "news"]

EMOTIONS: tuple[Emotion, ...] = get_args(Emotion)
POLARITIES: dict[Emotion, Polarity | None] = {
    "neutral": None,
    "angry": "negative",
    "disgust": "negative",
    "fear": "negative",
    "happy": "positive",
    "sad": "negative",
    "surprise": None,
}


@dataclass(frozen=True)
class Feeling:
    """What one utterance shows. `nuance` says more, where the detector can tell."""

    emotion: Emotion = "neutral"
    confidence: float = 1.0
    nuance: Nuance | None = None

    @property
    def polarity(self) -> Polarity | None:
        return POLARITIES[self.emotion]


def vote(feelings: Sequence[Feeling]) -> Polarity | None:
    """Positive if more turns are positive than negative, else negative, and None with no votes."""
    votes = [feeling.polarity for feeling in feelings if feeling.polarity]
    if not votes:
        return None
    return "positive" if 2 * votes.count("positive") > len(votes) else "negative"
