"""How a party carries itself towards one counterpart. A stance never touches a limit."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, get_args

from haggler.errors import InputError, suggest

Tone = Literal["warm", "neutral", "firm"]
Persuasion = Literal["explanation", "reward", "appeal", "warning"]

_VALENCES = {"warm": 0.75, "positive": 0.75, "neutral": 0.0, "firm": -0.75, "negative": -0.75}


@dataclass(frozen=True)
class Stance:
    """`pace` above 1 concedes sooner than the agent usually does, and below 1 later."""

    tone: Tone = "neutral"
    persuasion: Persuasion = "explanation"
    pace: float = 1.0

    def __post_init__(self) -> None:
        for value, kind in ((self.tone, Tone), (self.persuasion, Persuasion)):
            if value not in get_args(kind):
                raise InputError(f"Unknown manner {value!r}. {suggest(value, get_args(kind))}")
        if not 0.25 <= self.pace <= 4:
            raise InputError(f"A stance's pace is from 0.25 to 4, not {self.pace}.")

    @classmethod
    def from_emotion(cls, valence: float) -> Stance:
        """The stance for a feeling from -1 (negative) to 1 (positive)."""
        if not -1 <= valence <= 1:
            raise InputError(f"An emotion is a number from -1 to 1, not {valence}.")
        pace = 2.0**valence
        if valence >= 0.2:
            return cls("warm", "reward" if valence >= 0.6 else "appeal", pace)
        if valence <= -0.2:
            return cls("firm", "warning" if valence <= -0.6 else "explanation", pace)
        return cls(pace=pace)

    @classmethod
    def parse(cls, stance: Stance | str | float) -> Stance:
        """A stance from its name, or from an emotion given as a number."""
        if isinstance(stance, Stance):
            return stance
        text = str(stance).strip().casefold()
        try:
            valence = _VALENCES[text] if text in _VALENCES else float(text)
        except ValueError:
            raise InputError(
                f"Unknown stance {stance!r}. {suggest(text, _VALENCES)} "
                "A number from -1 to 1 works too."
            ) from None
        return cls.from_emotion(valence)
