"""A language model may reword a courtesy. Nothing that it returns is trusted."""

from __future__ import annotations

from haggler.dialogue.guard import is_only_courtesy
from haggler.dialogue.reader.binding.model import Model
from haggler.dialogue.reader.vocabulary import Vocabulary
from haggler.dialogue.reading import Language
from haggler.stance import Tone

_LANGUAGES = {"en": "English", "zh": "Simplified Chinese", "zh-Hant": "Traditional Chinese"}


def reword(
    model: Model, courtesy: str, tone: Tone, language: Language, vocabulary: Vocabulary
) -> str:
    """The model's wording of a courtesy if that is still only a courtesy, or else our own."""
    instructions = (
        f"Reword the user's sentence as one short, {tone} courtesy in plain "
        f"{_LANGUAGES[language]}. "
        "Add no facts, figures, promises or questions. Reply with the sentence alone."
    )
    text = (model.complete(instructions, courtesy, 40) or "").strip('"“” ')
    return text if is_only_courtesy(text, language, vocabulary) else courtesy
