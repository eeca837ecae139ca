"""Three small trained judges, for what no list of phrases can cover.

Each is a logistic regression on words and pairs of words. They judge wording only, and never work
out a value. `benchmarks/reader_training.py` makes their weights.
"""

from __future__ import annotations

import functools
import json
import math
import re
from collections.abc import Iterator
from importlib import resources
from itertools import pairwise
from typing import Any, Literal

from haggler.dialogue.reader import cues, intents
from haggler.dialogue.reader.message import Mention, Message
from haggler.dialogue.reader.text import ITEM, stem

Judge = Literal["acts", "clauses", "figures"]

WEIGHTS = "judges.json"
_WORD = re.compile(r"[a-z]+|[^\W\d]|[§?,]")
_STEM_LETTERS = 5
_REACH = 120
_HINTS = {
    "assent": intents.CLEAR_ASSENT,
    "acceptance": intents.ACCEPTANCE,
    "paperwork": intents.GETTING_ON,
    "refusal": intents.REFUSAL,
    "denial": intents.DENIAL,
    "leaving": intents.LEAVING,
    "no bid": intents.NO_BID,
    "hedge": intents.HEDGE,
    "later": intents.LATER,
    "question": intents.QUESTION,
    "condition": cues.CONDITIONAL,
    "routine": intents.ROUTINE,
}


def judge(name: Judge, features: set[str]) -> dict[str, float]:
    """The chance of each label."""
    model = _models()[name]
    scale = 1 / math.sqrt(len(features) or 1)
    known = [model["weights"][each] for each in sorted(features & model["weights"].keys())]
    scores = [
        math.exp(bias + scale * sum(weights[at] for weights in known))
        for at, bias in enumerate(model["biases"])
    ]
    return {
        label: score / sum(scores) for label, score in zip(model["labels"], scores, strict=True)
    }


def of_wording(text: str) -> set[str]:
    """The features of a whole message."""
    return {*_grams(text), *(f"<{name}>" for name, cue in _HINTS.items() if cue.search(text))}


def of_clause(text: str) -> set[str]:
    return of_wording(text.replace("§", " ").strip(" ,.;:()"))


def of_figure(message: Message, mention: Mention) -> set[str]:
    """The features of a figure: the words of its clause on each side, and of its sentence."""
    before, after = message.own_sides(mention)
    start, end = message.sentence(mention.place)
    around = message.outline[max(start, mention.place - _REACH) : min(end, mention.place + _REACH)]
    return {
        *(f"{each}<" for each in _grams(f"{before}§")),
        *(f">{each}" for each in _grams(f"§{after}")),
        *_grams(around),
    }


def _grams(text: str) -> Iterator[str]:
    words = [stem(word)[:_STEM_LETTERS] for word in _WORD.findall(text.replace(ITEM, " them "))]
    yield from words
    yield from map(" ".join, pairwise(["^", *words, "$"]))


@functools.cache
def _models() -> dict[str, Any]:
    return json.loads((resources.files(__package__) / WEIGHTS).read_text("utf-8"))
