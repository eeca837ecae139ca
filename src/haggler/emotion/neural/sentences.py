"""Sentences: how replies divide into them, and where the corpora's replies come from."""

from __future__ import annotations

import re

from haggler.emotion.neural.training import Training
from haggler.emotion.pipeline import Context

ENDED = re.compile(r"""(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bMrs)[.!?]["')]?$""")


def split(text: str) -> list[str]:
    sentences: list[list[str]] = [[]]
    for word in text.split():
        sentences[-1].append(word)
        if ENDED.search(word):
            sentences.append([])
    return [" ".join(words) for words in sentences if words]


def whole_sentences(text: str) -> str:
    """The first paragraph, less a last sentence that was cut short."""
    sentences = split(text.strip().partition("\n")[0])
    cut = len(sentences) > 1 and not ENDED.search(sentences[-1])
    return " ".join(sentences[:-1] if cut else sentences)


def self_pitying(sentence: str) -> bool:
    """Sympathy is for the other person: "I am so lonely" is none, nor is "I'm afraid not"."""
    words = set(re.findall("[a-z]+", sentence.lower()))
    own = words & {"i", "my", "me", "we", "our"} and not words & {"sorry", "you", "your"}
    return bool(own) or "afraid" in words


def reassuring(sentence: str) -> bool:
    return bool(re.search(r"\bI(?: hope|(?:'m| am) sure)\b", sentence))


def training_replies(training: Training, usual: int) -> list[tuple[Context, list[str]]]:
    """Turns, and the sentences that answered them.

    Of EmpatheticDialogues only the listeners' answers count, so that negative means sympathy.
    """
    sources = (
        (training.corpora.empatheticdialogues("train"), 2, usual),
        (training.corpora.dailydialog("train"), 1, usual // 3),
    )
    replies = []
    for dialogues, step, count in sources:
        places = [(each.turns, n) for each in dialogues for n in range(1, len(each.turns), step)]
        replies += training.sample(places, count)
    return [(turns[n - 1 : n], split(turns[n])) for turns, n in replies]
