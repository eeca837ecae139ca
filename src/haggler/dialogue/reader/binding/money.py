"""From a sum as it is quoted to the price of one unit, in our currency."""

from __future__ import annotations

import math
import re

from haggler.dialogue.reader.message import Mention, Message, within
from haggler.dialogue.reader.spans.amounts import Amount
from haggler.dialogue.reader.text import stem
from haggler.dialogue.reader.vocabulary import Subject
from haggler.units import COUNT, MEASURES, MONEY, PERCENT, TIME, Unit

_PACK_OF = re.compile(
    r"(?P<pack>[a-z]+) (?:(?P<holds>of|holds?|contains?|has|=)|is) $|(?P<zh>[^\x00-\x7f])[装有是]?$"
)
_PACKED = re.compile(
    r"[ -]?(?P<in>(?:¤ )?(?:to an? |to the |in (?:an?|each) |per |an? |/)|¤ )?(?P<pack>[a-z]+)"
    r"|[个件只]?(?:装|一|每|/)(?P<zh>[^\x00-\x7f])?"
)


def in_our_money(message: Message, amount: Amount, number: float | None = None) -> float | None:
    """None for another currency with no rate."""
    vocabulary = message.vocabulary
    number = amount.number if number is None else number
    ours = next((each.unit for each in vocabulary.subjects if each.money), None)
    given = amount.unit if amount.kind == MONEY else None
    named = message.currency.currencies if message.currency else frozenset()
    meant = given.currencies & named or given.currencies if given else named
    number *= given.size if given else 1
    if not (ours and ours.currencies and (given or named)) or meant & ours.currencies:
        return number
    codes = meant & vocabulary.rates.keys()
    return number * vocabulary.rates[min(codes)] if len(codes) == 1 else None


def units_in(message: Message, given: Unit, line: Subject, place: int) -> float | None:
    """How many of a line's own units one of another makes, or None if nothing says."""
    own = line.sold_by or Unit(COUNT)
    if given.kind != own.kind:
        if given.kind == COUNT and not given.pack and given.size == 1:
            return 1.0  # "each" is each of whatever the line is sold by
        size = _pack_size(message, given.pack, own.kind, line, place) if given.pack else None
        unsaid = line.sold_by is None and given.kind not in (TIME, COUNT)
        return size / own.size if size else 1.0 if unsaid else None
    if given.kind != COUNT or not (given.pack or own.pack):
        return given.size / own.size
    if given.pack == own.pack:
        return given.size / line.holds if given.size > 1 and line.holds else 1.0
    if not given.pack:
        return given.size
    size = given.size if given.size > 1 else _pack_size(message, given.pack, COUNT, line, place)
    size = size or (2 if given.pack == "pair" and "pair" not in line.packs else None)
    if size:
        return size / (1 if own.pack else own.size)
    return 1.0 if given.pack in line.packs else None


def pack_of(message: Message, mention: Mention) -> str:
    """The pack whose size a figure gives, as "case" in "24 per case" and "cases of 24"."""
    amount = mention.amount
    if not amount or amount.kind in (MONEY, TIME, PERCENT) or (mention.bare and amount.number % 1):
        return ""
    if amount.per and amount.per.pack:
        return amount.per.pack if amount.unit else ""
    if amount.unit and amount.unit.pack:
        return amount.unit.pack if "-" in amount.text and not amount.since else ""
    before, after = message.sides(mention)
    # A bare figure beside a pack may be its price, so it needs words that say otherwise.
    led, followed = _PACK_OF.search(before), _PACKED.match(after)
    if led and (amount.unit or led["holds"]) and (pack := _pack(led["pack"] or led["zh"])):
        return pack
    if followed and (amount.unit or followed["in"]):
        return _pack(followed["pack"] or followed["zh"] or "箱")
    return ""


def is_of_another(message: Message, mention: Mention, line: Subject) -> bool:
    """Whether a figure's sentence names other lines, and not this one."""
    items = within(message.items, message.sentence(mention.place))
    named = {each for item in items if item.exact for each in item.subjects}
    return bool(named) and line not in named


def _pack(word: str) -> str:
    unit = MEASURES.get(stem(word))
    return unit.pack if unit else ""


def _pack_size(message: Message, pack: str, kind: str, line: Subject, place: int) -> float | None:
    """From the same sentence or, where there is one line, from anywhere in the message."""
    near = within(message.mentions, message.sentence(place))
    anywhere = message.mentions if len(message.vocabulary.lines) < 4 else []
    for mention in (*near, *(e for e in anywhere if not is_of_another(message, e, line))):
        amount = mention.amount
        if not amount or mention.place == place or (amount.kind or COUNT) != kind:
            continue
        per_pack = (
            mention.bare and amount.per and amount.per.pack == pack and amount.number % 1 == 0
        )
        if per_pack or pack_of(message, mention) == pack:
            return amount.number * (amount.unit.size if amount.unit else 1) or None
    return None


def distance(number: float, line: Subject) -> float:
    """How many times larger or smaller a price is than a line's prices are."""
    return max(number / line.scale, line.scale / number) if 0 < number < math.inf else math.inf
