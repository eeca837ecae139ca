"""What only the owner may see of a move."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from haggler.chinese import traditional
from haggler.dialogue.mood import Mood
from haggler.dialogue.phrasing import book
from haggler.dialogue.reading import Language, check_language

Why = Literal[
    "opening",
    "goodwill",  # we moved, for their first offer
    "matched",  # we moved, for a real step of theirs
    "small step",
    "last chance",  # we moved, since the rounds are running out
    "too small",
    "held",
    "spent",  # they moved, but we have given all that they have earned
    "agreed",
    "check",
    "no offer",
    "unclear",
    "disowned",
    "heard",
    "deal",
    "pending",
    "waiting",
    "approved",
    "declined",
    "instructed",
    "resumed",
    "quit",
    "deadline",
    "walked away",
    "called off",
    "full",
    "over",
]


@dataclass(frozen=True)
class Insight:
    """Why the agent moved as it did. Keep all of it from the other side.

    The worths are the owner's utilities of the standing offer and of an offer that the counterpart
    made in this move. `breaches` are the issues on which that offer is past a limit.
    """

    why: Why
    mood: Mood
    our_worth: float | None
    their_worth: float | None
    room_used: float | None
    breaches: tuple[str, ...] = ()

    def explain(self, language: Language = "en") -> str:
        """The reason in plain words, with worths out of 100."""
        words = book("reasons")["en" if check_language(language) == "en" else "zh"]
        said = [words["why"][self.why]]
        if self.breaches:
            said.append(words["breaches"].format(issues=words["comma"].join(self.breaches)))
        if self.their_worth is not None and self.their_worth != self.our_worth:
            said.append(words["theirs"].format(worth=100 * self.their_worth))
        if self.our_worth is not None and self.why not in ("no offer", "unclear", "heard", "over"):
            said.append(words["ours"].format(worth=100 * self.our_worth, used=self.room_used))
        text = words["space"].join(said)
        return traditional(text) if language == "zh-Hant" else text
