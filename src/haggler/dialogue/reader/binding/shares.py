"""Shares of divided things that are given with no figure: "the hats", "a ball", "the rest"."""

from __future__ import annotations

import re

from haggler.dialogue.reader import cues
from haggler.dialogue.reader.binding import sides
from haggler.dialogue.reader.ledger import Claim, Ledger
from haggler.dialogue.reader.message import Role
from haggler.dialogue.reader.vocabulary import Subject
from haggler.scenarios.issues import Value, tidy

_ALL = re.compile(
    r"(?:\b(?:all|both)(?: of)?(?: the| my| your| those)?(?: extra)? |所有的?|全部的?)$"
)
_ONE = re.compile(r"\ban? (?:extra |\w+ of )?$")
_THE = re.compile(r"(?<!of )\b(?:the|that|those) $")
_BARE = re.compile(r"(?:\b(?:and|me|you|get|take|keep|have)|&|\+) $")
_JUST_THAT = re.compile(
    r" ?(?:$|[.,!?;&+]|(?:and|if|then|to (?:me|you)|for (?:me|you|the|an?|all|§)|i|you|please|too"
    r"|as well|in (?:exchange|return))(?!\w))"
)
_HALVED = re.compile(
    r"\b(?:split|share|divide|half|some|most|rest|more|any|each) (?:of )?(?:\w+ )?$"
)
_THE_REST = re.compile(
    r"\b(?:(?:rest|remainder)(?! of\b)|(?:everything|all) else"
    r"|everything(?= (?:except|but|minus|besides)))\b|(?:其余|其他|剩下)的?(?=[都全归给])"
)


def count(subject: Subject, before: str, word: str, after: str) -> Value | None:
    """How many a thing's name stands for. A bare mass noun, as in "I need water", gives none."""
    whole = tidy(subject.issue.high)
    if _ALL.search(before):
        return whole
    if _ONE.search(before):
        return 1
    if _HALVED.search(before) or cues.NEGATIVE.search(before) or not _JUST_THAT.match(after):
        return None
    countable = whole == 1 or word.endswith("s")
    return whole if countable and (_THE.search(before) or _BARE.search(before)) else None


def bind_rest(ledger: Ledger) -> None:
    """In "I take two hats and you the rest", the rest is each divided thing that is not named."""
    message, listener = ledger.message, ledger.context.listener
    if not any(subject.owner for subject in message.vocabulary.terms):
        return
    for rest in _THE_REST.finditer(message.outline):
        start, end = message.sentence(rest.start())
        names = [name for name in message.names if start <= name.place < end]
        takers = {sides.writer_receives(message, name.place) for name in names}
        # The rest goes to the other side than something named does, or the reading is amiss.
        taker = sides.writer_receives(message, rest.end() - 1)
        lead = message.outline[message.clause(rest.start())[0] : rest.start()]
        if taker is None or (not taker) not in takers or cues.NEGATIVE.search(lead):
            continue
        if not all(subject in ledger for name in names for subject in name.subjects):
            continue
        for subject in message.vocabulary.subjects:
            if subject.owner and subject not in ledger:
                whole = tidy(subject.issue.high)
                value = sides.share(message, rest.end() - 1, subject, whole, listener)
                if value is not None:
                    ledger.add(subject, Claim(rest.start(), Role.STATED, value))
