"""The counterpart's mood, followed from one message to the next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from haggler.emotion.labels import Feeling

Label = Literal["calm", "pleased", "frustrated", "hostile", "worried"]

_KEPT = 0.6  # the share of a mood that outlasts a message
_NOTICEABLE = 0.25
_PULLS: dict[Label, float] = {
    "calm": 0,
    "pleased": 0.6,
    "frustrated": -0.6,
    "hostile": -0.9,
    "worried": -0.5,
}


@dataclass(frozen=True)
class Mood:
    """`valence` runs from -1 to 1. A feeling fades over the next two or three messages."""

    label: Label = "calm"
    valence: float = 0.0

    def after(self, feeling: Feeling) -> Mood:
        shown = label_of(feeling)
        # Thanks are mostly manners, so they lift a mood less than joy does.
        pull = _PULLS[shown] * feeling.confidence / (2 if feeling.nuance == "thanks" else 1)
        # Good cheer does not outlast an upset, though an upset outlasts a kind word.
        kept = _KEPT * (min(self.valence, 0) if pull < 0 else self.valence)
        valence = round(min(max(kept + pull, -1.0), 1.0), 3)
        if pull * valence > 0:
            return Mood(shown, valence)
        return Mood(self.label if abs(valence) >= _NOTICEABLE else "calm", valence)


def label_of(feeling: Feeling) -> Label:
    if feeling.nuance == "insult":
        return "hostile"
    if feeling.polarity == "negative":
        return "frustrated" if feeling.emotion in ("angry", "disgust") else "worried"
    return "pleased" if feeling.polarity else "calm"
