"""Ties each figure or option to the name of an issue beside it."""

from __future__ import annotations

import bisect
import re

from haggler.dialogue.reader import cues
from haggler.dialogue.reader.fitting import fit
from haggler.dialogue.reader.message import Mention, Message, Name
from haggler.dialogue.reader.text import MARK

_LEADS = re.compile(
    r"(?:[ :=-]|\b(?:is|are|of|at|in|to|be|by|within|would|will|should|must|stays?|remains?|for|a"
    r"|an|the|about|around|only|just"
    r"|time|period|terms?|it|them|up|down)\b|[是为要在按到就由得期]|改[成为到]?|时间|方式|定|给"
    r"|最[多少低高快迟晚]|至少|只能|可以|需要|希望|必须)*"
)
_FOLLOWS = re.compile(
    r"(?:[ -]|\b(?:of|for|as|on|in|the|a|an|paid|annual|yearly|extra|more|packages?|packs?"
    r"|bundles?|cases?|bottles?|boxes|bags?|rounds?|sets?)\b|[^\x00-\x7f]{1,2}[师员工]"
    r"|[的内后]|[以之]内|带薪)*"
)
_PER = re.compile(r" ?(?:per|an?|each|/|每) ?")
_FARTHEST = 50


def attach_names(message: Message) -> None:
    """A name serves one mention: the one after it if that suits, or else the one before."""
    starts = [name.place for name in message.names]
    taken: set[int] = set()
    for index, mention in enumerate(message.mentions if starts else ()):
        at = bisect.bisect_left(starts, mention.place)
        following = message.mentions[index + 1] if index + 1 < len(message.mentions) else None
        near = [
            place for place in range(max(at - 3, 0), min(at + 2, len(starts))) if place not in taken
        ]
        rated = [
            (rating, place)
            for place in near
            if (rating := _rate(message, mention, message.names[place], following))
        ]
        if rated:
            (_, mention.adjacent, *_), place = max(rated)
            mention.name = message.names[place]
            taken.add(place)


def last_listing(message: Message, mentions: list[Mention]) -> list[Mention]:
    """The writer's last whole offer that follows a colon and names each issue in turn."""
    subjects, outline = message.vocabulary.subjects, message.outline
    for first in range(len(mentions) - len(subjects), -1, -1):
        run = mentions[first : first + len(subjects)]
        name = run[0].name
        if not name or not outline.endswith((":", ": ", ": a "), 0, name.place):
            continue
        whole = all(
            each.name and each.adjacent and subject in each.name.subjects
            for each, subject in zip(run, subjects, strict=True)
        )
        lead = cues.STANCE.finditer(outline, message.clause(name.place)[0], name.place)
        if whole and not any(cue.lastgroup in ("refusing", "quoting") for cue in lead):
            return run
    return []


def _rate(
    message: Message, mention: Mention, name: Name, following: Mention | None
) -> tuple[bool, bool, bool, bool, int] | None:
    """How well a name goes with a mention, or None if it does not."""
    outline, leads = message.outline, name.place < mention.place
    gap = outline[name.end : mention.place] if leads else outline[mention.end : name.place]
    if MARK in gap or len(gap) > _FARTHEST or (not leads and _PER.fullmatch(gap)):
        return None
    adjacent = bool((_LEADS if leads else _FOLLOWS).fullmatch(gap))
    if not adjacent and (mention.loose or not _in_reach(message, mention, name, gap)):
        return None
    suits = _suits(mention, name, name.exact and len(gap) < 5)
    # A value that does not suit is kept, to be queried, only if it is plainly given for the issue.
    plainly = name.exact or not leads or _is_stem(outline, name) or not mention.bare
    if suits is None or not (suits or (adjacent and plainly)):
        return None
    # In "§ delivery §" the name goes with the second, unless that has a name of its own.
    if not leads and following and _LEADS.fullmatch(outline, name.end, following.place):
        keeps = suits and _is_name_last(message, following)
        if _suits(following, name) and not keeps:
            return None
    return suits, adjacent, name.exact, leads, -len(gap)


def _in_reach(message: Message, mention: Mention, name: Name, gap: str) -> bool:
    """Whether a name further off is in the same clause, or heads it as in "on price, §"."""
    if name.place > mention.place and re.search(r"\b(?:and|with|if|plus)\b", gap):
        return False
    same_clause = message.clause(name.place) == message.clause(mention.place)
    return same_clause or (
        name.place < mention.place and name.exact and gap[:1] in ",?" and len(gap) < 25
    )


def _is_stem(outline: str, name: Name) -> bool:
    """Whether the name is how numbered options begin, as "net" is."""
    word = outline[name.place : name.end]
    options = (str(value).lower() for _, _, value in name.subjects[0].numbered)
    return any(word in ("net", "月结") or option.startswith(word) for option in options)


def _is_name_last(message: Message, mention: Mention) -> bool:
    at = bisect.bisect_right(message.names, mention.place, key=lambda name: name.place)
    return any(
        _FOLLOWS.fullmatch(message.outline, mention.end, name.place) and _suits(mention, name)
        for name in message.names[at : at + 1]
    )


def _suits(mention: Mention, name: Name, however_far: bool = False) -> bool | None:
    """True for a value of the named issue, False for one of its kind, and None for another kind."""
    if mention.amount is None:
        return any(subject in mention.values for subject in name.subjects) or None
    fits = [found for subject in name.subjects if (found := fit(mention.amount, subject, True))]
    if not however_far:
        fits = [found for found in fits if found.distance < 8]
    return any(found.distance == 1 for found in fits) if fits else None
