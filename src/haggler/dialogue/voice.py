"""Gives a reply its words and its feeling. It knows only what both sides have seen."""

from __future__ import annotations

from haggler.dialogue import assistance
from haggler.dialogue.assistance import Model
from haggler.dialogue.mood import Mood
from haggler.dialogue.phrasing import Phrasing
from haggler.dialogue.reader.vocabulary import vocabulary_of
from haggler.dialogue.reading import Language, Reading
from haggler.dialogue.writing import Situation, Writer
from haggler.emotion.labels import Feeling
from haggler.scenarios.issues import Issue
from haggler.stance import Stance


class Voice:
    def __init__(
        self,
        party: str,
        issues: tuple[Issue, ...],
        stance: Stance,
        seed: int,
        uses: dict[str, int],
        llm: Model | None,
    ) -> None:
        self._party, self._issues, self._stance = party, issues, stance
        self._seed, self._uses, self._llm = seed, uses, llm
        self._vocabulary = vocabulary_of(issues)

    def feeling_in(self, message: str, reading: Reading) -> Feeling:
        return Feeling()

    def say(
        self, now: Situation, language: Language, message: str | None, mood: Mood
    ) -> tuple[str, tuple[int, int], Mood]:
        stance = self._stance
        words = Phrasing(self._issues, language, stance.tone, self._seed, self._uses)
        writer = Writer(self._issues, self._party, stance.persuasion, words)
        courtesy, substance, invitation = writer.write(now)
        if self._llm and courtesy:
            courtesy = assistance.reword(
                self._llm, courtesy, stance.tone, language, self._vocabulary
            )
        start = len(courtesy + words.space) if courtesy else 0
        text = words.space.join(filter(None, (courtesy, substance, invitation)))
        return text, (start, start + len(substance)), mood
