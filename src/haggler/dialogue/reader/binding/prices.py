"""The price of one unit of each line at our quantity, from tiers, totals and pack prices."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from haggler.dialogue.reader import cues
from haggler.dialogue.reader.binding import asides
from haggler.dialogue.reader.binding.matching import Matcher
from haggler.dialogue.reader.binding.money import distance, in_our_money, pack_of, units_in
from haggler.dialogue.reader.binding.quantities import (
    Band,
    band_of,
    bind_loose_quantity,
    is_a_threshold,
)
from haggler.dialogue.reader.cues import either
from haggler.dialogue.reader.fitting import worse_end
from haggler.dialogue.reader.ledger import BOUND, Ledger
from haggler.dialogue.reader.message import LIVE, Mention, Message, Role, Stretch, within
from haggler.dialogue.reader.vocabulary import Subject
from haggler.dialogue.reading import Trouble
from haggler.scenarios.issues import tidy
from haggler.scenarios.offers import Tier
from haggler.units import COUNT, MONEY, PERCENT, TIME

# How many times off a line's usual size a figure may be, and still be its price.
_BARE_REACH, _MARKED_REACH, _TOTAL_REACH = 5, 12, 2.5
_EACH_AFTER = re.compile(r" ?(?:each|apiece|a pop|a head|pp|(?:per|an?|/|每|一个?) ?¤|一[个件只])")
_EACH_BEFORE = re.compile(r"(?:@|\beach|unit (?:price|cost)|per ¤|单价|每个)(?: is| of|[ :是为])*$")
_TOTAL_BEFORE = re.compile(
    either(
        r"(?:sub|grand )?total\w*|altogether|(?:the |whole |entire |full )+(?:lot|order|job|batch)"
        r"|order value|amount|lump sum|all §(?: ¤)?|=",
        r"总[价计共额金]|合计|[一总]共|共计?|小计|金额|整[单批]|全部|打包价?",
    )
    + r"[^@]{0,40}$"
)
_TOTAL_AFTER = re.compile(
    r" ?(?:in )?total|(?: all[ -]in)? (?:for )?(?:the (?:whole |entire |full )?(?:lot|order|job"
    r"|batch|pair)|for (?:all|both|everything)|altogether|in all)\b|全[部包]|打包"
)
_COUNTS_BEFORE = re.compile(
    r"(?:\b(?:qty|quantity|volume|order of|orders? for|run of)(?: of| is)?|数量|\bx)[ :]*$"
)
_COUNTS_AFTER = re.compile(r" ?(?:x )?(?:of (?:the )?)?¤| ?x\b| ?(?:@|at|for) §| off\b(?= ?[@:,-])")
_FOR_SO_MANY = re.compile(
    r"(?:^[ -]*|\b(?:for|order|orders|ordering|take|taking|buy|buying|on|to|of|do|need|want|under"
    r"|below|the|all)|[拿订要做到买下]|量|^at) ?$"
)
_SO_MANY_AT = re.compile(
    r" ?(?:x |of (?:the )?)?¤| ?(?:x|[@:=-]|at|for|is|would be|it is|are)? ?§|的话"
)
_PRICE_WORD = cues.cue(
    r"pric\w+|quot\w+|offer\w*|rate|costs?|do|at|for|sell|pay|supply|each|delivered|is|are",
    "价|报|给|卖|做|算",
)
_LISTED = re.compile(
    r"\b(?:list|rrp|msrp|catalog\w*|retail\w*|standard|regular|normal\w*|usual\w*)\b|[原标面]价"
    r"|目录价|挂牌"
)
_ALSO = cues.cue(
    r"also (?:have|stock|carry|sell|make|offer|do)|other (?:sizes|products|items)",
    "另外还有|我们还有|也有",
)
_JOINT = re.compile(r" (?:and|or) |[或和]|/ ")


@dataclass(eq=False)
class _Quote:
    """A `price` for one unit, unless it `is_total` and so is still to be divided."""

    mention: Mention
    price: float
    is_total: bool = False
    quantity: Mention | None = None
    band: Band | None = None

    @property
    def place(self) -> int:
        return self.mention.place


def bind_prices(ledger: Ledger) -> None:
    message = ledger.message
    if not message.vocabulary.lines:
        return
    figures = [each for each in ledger.open() if _may_be_of_goods(ledger, each)]
    matcher = Matcher(ledger, figures)
    quotes: dict[Subject, list[_Quote]] = defaultdict(list)
    counts: dict[Subject, list[Mention]] = defaultdict(list)
    for mention in figures:
        lines = matcher.lines_of(mention)
        if _is_a_quantity(message, mention, lines or message.vocabulary.lines):
            for line in lines:
                counts[line].append(mention)
            bind_loose_quantity(ledger, mention)
        elif not lines:
            _bind_unmatched(ledger, mention, bool(quotes))
        else:
            for line in lines:
                if quote := _quote(ledger, mention, line):
                    quotes[line].append(quote)
                    if mention.role in LIVE:
                        matcher.priced.add(line)
    for line, given in quotes.items():
        _pair(message, given, counts[line], line)
        _bind_line(ledger, line, given)


def _may_be_of_goods(ledger: Ledger, mention: Mention) -> bool:
    if not mention.amount or mention.kind in (TIME, PERCENT) or mention.change:
        return False
    name, lines = mention.name, ledger.message.vocabulary.lines
    other = (
        name
        and name.subjects[0] not in lines
        and name.subjects[0].topic not in ("delivery", "payment")
    )
    return not (
        other and name and (mention.adjacent or name.exact) and mention.kind != MONEY
    ) and not (other and name and name.subjects[0].money)


def _is_a_quantity(message: Message, mention: Mention, lines: list[Subject]) -> bool:
    amount = mention.amount
    assert amount
    if amount.unit:
        return amount.kind != MONEY
    if pack_of(message, mention):
        return True
    number = max(amount.numbers)
    if number % 1 or amount.per or re.search(r"[.,]\d\d?$", amount.text):
        return bool(
            amount.per and amount.per.pack and _has_a_sum(message, mention) and not number % 1
        )
    before, after = message.sides(mention)
    if _COUNTS_BEFORE.search(before):
        return True
    if _EACH_AFTER.match(after) or _EACH_BEFORE.search(before) or _is_a_total(before, after, 12):
        return False
    priced = any(distance(each, line) <= _BARE_REACH for line in lines for each in amount.numbers)
    if _COUNTS_AFTER.match(after) and not (priced and after.startswith(" for")):
        return True
    ours = any(number == line.quantity for line in lines)
    if priced:
        return (ours or is_a_threshold(before, after)) and _has_a_sum(message, mention, ours)
    total = any(
        line.quantity and distance(number / line.quantity, line) <= _TOTAL_REACH for line in lines
    )
    leads = re.match(
        r"[^§]{0,40}§", message.outline[mention.end : message.sentence(mention.place)[1]]
    )
    return (
        ours
        or is_a_threshold(before, after)
        or bool(amount.since or (leads and not total))
        or bool(
            _has_a_sum(message, mention, True)
            and re.search(r"(?:\b(?:for|at|order|take|buy|on|to|of)|[拿订要做到]) ?$", before)
        )
        or bool(leads and re.match(r" ?[:=-] ?§", message.outline[mention.end : mention.end + 4]))
    )


def _has_a_sum(message: Message, mention: Mention, bare_too: bool = False) -> bool:
    """Whether another figure in the sentence is plainly money."""
    return any(
        each.kind == MONEY or (each.bare and (bare_too or "." in each.text))
        for each in within(message.mentions, message.sentence(mention.place))
        if each is not mention
    )


def _is_a_total(before: str, after: str, reach: int = 60) -> bool:
    return bool(_TOTAL_BEFORE.search(before[-reach:]) or _TOTAL_AFTER.match(after))


def _bind_unmatched(ledger: Ledger, mention: Mention, has_prices: bool) -> None:
    """A sum that no line's name goes with."""
    message = ledger.message
    before, after = message.sides(mention)
    if mention.role not in LIVE:
        ledger.pass_over(mention)
    elif _is_a_total(before, after):
        ledger.set_aside(mention, "the total of the lines")
        if not has_prices and not within(message.items, (mention.place, len(message.outline))):
            ledger.ask(mention, "which issue")
    elif mention.bare and (reason := asides.reason(message, mention, strict=True)):
        ledger.set_aside(mention, reason)
    elif mention in ledger.unsure:
        ledger.ask(mention, "which issue", *ledger.unsure[mention])
    elif not has_prices and mention.role != Role.PASSING:
        ledger.ask(mention, "which issue")
    else:
        _bind_stray(ledger, mention)


def _bind_stray(ledger: Ledger, mention: Mention) -> None:
    """A sum that is no price may be a charge of a kind that the rules do not know."""
    if mention.kind == MONEY and not _ALSO.search(ledger.message.sides(mention)[0]):
        ledger.strays.append(mention)
    ledger.set_aside(mention, "too far from any price to be one")


def _quote(ledger: Ledger, mention: Mention, line: Subject) -> _Quote | None:
    message = ledger.message
    amount = mention.amount and worse_end(mention.amount, line, ledger.context.listener)
    row = message.in_a_row(mention.place)
    before, after = message.sides(mention)
    if not row and mention.bare and (reason := asides.reason(message, mention, strict=True)):
        ledger.set_aside(mention, reason)
        return None
    if not amount or cues.OR_SO.match(after):
        _query(ledger, mention, "which value", line)
        return None
    sums = [in_our_money(message, amount, number) for number in amount.numbers]
    if sums[0] is None:
        _query(ledger, mention, "currency", line)
        return None
    size = units_in(message, amount.per, line, mention.place) if amount.per else 1
    if size is None:
        _query(ledger, mention, "unit", line)
        return None
    prices = [each / size for each in sums if each is not None]
    if (
        amount.per
        and line.holds
        and line.sold_by
        and amount.per.kind == COUNT
        and not amount.per.pack
    ):
        # Goods that we buy by the box may be priced by the piece.
        prices += [each * line.holds for each in prices]
    each = amount.per or _EACH_AFTER.match(after) or _EACH_BEFORE.search(before)
    price = min(prices, key=lambda price: distance(price, line))
    off = distance(price, line)
    whole = max(prices)
    off_as_total = distance(whole / line.quantity, line) if line.quantity else off
    said_total = not each and _is_a_total(before, after)
    if said_total and (off_as_total <= off or off > _BARE_REACH) and line.quantity != 1:
        return _Quote(mention, whole, is_total=True)
    if not each and off > _TOTAL_REACH and off_as_total <= min(_TOTAL_REACH, off / 2):
        return _Quote(mention, whole, is_total=True)
    if off <= (_MARKED_REACH if each or mention.kind == MONEY else _BARE_REACH):
        return _Quote(mention, price)
    if (
        not each
        and mention.kind == MONEY
        and re.search(
            r"§ ?¤? ?(?:[:=-]|for|is|are|at|cost)? ?$|^ for (?:the )?§",
            f"{before}\n{after}",
            re.MULTILINE,
        )
    ):
        return _Quote(mention, whole, is_total=True)
    if mention.role == Role.PASSING and not each:
        _bind_stray(ledger, mention)
        return None
    if not each and mention.kind == MONEY:
        ledger.strays.append(mention)
    _query(ledger, mention, "unit" if off < 1e6 else "range", line, minor=not each)
    return None


def _query(
    ledger: Ledger, mention: Mention, trouble: Trouble, line: Subject, minor: bool = False
) -> None:
    """A price that is also given in our own currency or unit needs no question."""
    if mention.role in (*LIVE, Role.USUAL):
        ledger.ask(mention, trouble, line, minor=minor or trouble in ("currency", "unit"))
    else:
        ledger.pass_over(mention)


def _pair(message: Message, quotes: list[_Quote], counts: list[Mention], line: Subject) -> None:
    """Give each price the quantity beside it: in its phrase, or else in its sentence."""
    counts = [each for each in counts if not pack_of(message, each) and each.role != Role.ASKED]

    def phrase(place: int) -> Stretch:
        start, end = message.clause(place)
        joints = [found.end() for found in _JOINT.finditer(message.outline, start, end)]
        return max([start, *(each for each in joints if each <= place)]), end

    for scope in (phrase, message.sentence):
        used = {quote.quantity for quote in quotes}
        loose: list[_Quote | Mention] = [each for each in counts if each not in used]
        loose += [quote for quote in quotes if not quote.quantity]
        rows: dict[int, list[_Quote | Mention]] = defaultdict(list)
        for each in sorted(loose, key=lambda each: each.place):
            rows[scope(each.place)[0]].append(each)
        for row in rows.values():
            row = row if isinstance(row[0], Mention) else row[::-1]
            for count, quote in pairwise(row):
                if isinstance(count, Mention) and isinstance(quote, _Quote):
                    quote.quantity = count
    for quote in quotes:
        if quote.quantity and not _is_incidental(message, quote.quantity):
            quote.band = band_of(message, quote.quantity, line)


def _is_incidental(message: Message, count: Mention) -> bool:
    """Stock in hand, output and the like say nothing of what a price is for."""
    before, after = message.own_sides(count)
    per_time = count.amount and count.amount.per
    whole = message.sides(count)
    told = (
        _FOR_SO_MANY.search(whole[0]) or _COUNTS_BEFORE.search(whole[0]) or is_a_threshold(*whole)
    )
    if count.bare and not (
        told or _SO_MANY_AT.match(whole[1]) or (count.amount and count.amount.since)
    ):
        return True
    return bool(
        per_time
        or count.role in (Role.ASIDE, Role.REFUSED)
        or asides.STOCK.search(f"{before}§{after}")
    )


def _bind_line(ledger: Ledger, line: Subject, quotes: list[_Quote]) -> None:
    message = ledger.message
    for quote in quotes:
        if quote.is_total:
            count = quote.band.least if quote.band and quote.band.exact else line.quantity
            quote.price = quote.price / count if count else 0
    for quote in quotes:
        mention, before = quote.mention, message.sides(quote.mention)[0]
        if mention.role in (Role.USUAL, Role.ASIDE) and _LISTED.search(before):
            ledger.listed[line] = quote.price
        if mention.role == Role.USUAL and message.vocabulary.buying is False:
            mention.role = Role.ASIDE
        if mention.role not in (*LIVE, Role.USUAL):
            ledger.has_figure = True
            ledger.touch(line)
            ledger.pass_over(mention)
    live = _without_totals(
        ledger, line, [each for each in quotes if each.mention.role in (*LIVE, Role.USUAL)]
    )
    live = _with_charges_in(ledger, _at_our_quantity(ledger, line, live))
    marked = any(not each.mention.bare or "." in each.mention.text for each in live)
    for quote in live:
        mention = quote.mention
        before, after = message.sides(mention)
        plain = not mention.bare or "." in mention.text
        each = (mention.amount and mention.amount.per) or _EACH_AFTER.match(after)
        if mention.role == Role.PASSING and (
            each
            or (
                plain
                and ("¤" in before + after or not before.strip() or _PRICE_WORD.search(before))
            )
        ):
            mention.role = Role.STATED
        price = tidy(float(f"{quote.price:.10g}"))
        weak = (marked and not plain and mention.role != Role.OFFERED) or bool(_ALSO.search(before))
        ledger.bind(mention, line, price, weak=weak)


def _without_totals(ledger: Ledger, line: Subject, quotes: list[_Quote]) -> list[_Quote]:
    """A total beside a unit price adds nothing, unless the two disagree for no stated reason."""
    units = [quote for quote in quotes if not quote.is_total]
    firm = [quote for quote in units if quote.mention.role != Role.USUAL]
    kept = list(units)
    for total in (quote for quote in quotes if quote.is_total):
        if not total.price or distance(total.price, line) > _MARKED_REACH:
            _bind_stray(ledger, total.mention)
            ledger.ask(total.mention, "unit", line, minor=True)
        elif not firm:
            kept.append(total)
        else:
            ledger.set_aside(total.mention, "the total at the unit price")
            agrees = any(abs(total.price / each.price - 1) < 0.005 for each in units)
            explained = ledger.provisos or any(each.change for each in ledger.message.mentions)
            if not (
                agrees
                or explained
                or any(
                    each.band for each in units if each.band and each.band.least != line.quantity
                )
            ):
                ledger.ask(total.mention, "which value", line)
    return sorted(kept, key=lambda quote: quote.place)


def _at_our_quantity(ledger: Ledger, line: Subject, quotes: list[_Quote]) -> list[_Quote]:
    """The quotes of the tier that our quantity falls in, or else of the nearest one."""
    ours, message = line.quantity, ledger.message
    bands = {quote.band for quote in quotes if quote.band}
    if not bands or (bands == {Band(ours or 0, exact=True)}):
        return quotes
    if len({quote.band for quote in quotes}) > 1:
        ledger.tiers += [
            Tier(
                line.issue.name,
                Decimal(f"{(quote.band or Band(0)).least:.12g}"),
                Decimal(f"{quote.price:.10g}"),
            )
            for quote in quotes
        ]
    if ours is None:
        if len(quotes) > 1:
            ledger.doubt(len(message.outline), "which value", line)
        return quotes

    def fitness(quote: _Quote) -> tuple[bool, float]:
        band = quote.band or Band(0)
        if not quote.band and all(each.exact and each.least < ours for each in bands):
            return True, ours  # a price with no quantity is for the one that we asked about
        return band.least <= ours <= band.most, band.least if band.least <= ours else -band.least

    best = max(map(fitness, quotes))
    chosen = [quote for quote in quotes if fitness(quote) == best]
    for quote in quotes:
        if quote.quantity:
            ledger.quantities[quote.quantity] = True
        if quote not in chosen:
            ledger.fates[quote.mention] = BOUND
    count, band = chosen[0].quantity, chosen[0].band
    if count and band:
        # A sum for a handful is a pack price.
        short = band.exact and ours / (10 if chosen[0].is_total else 1e9) < band.least < ours
        short = short and len(quotes) == 1
        if not best[0] or short:
            ledger.note(
                message.clause(count.place), "minimum" if band.least > ours else "other", count
            )
    return chosen


def _with_charges_in(ledger: Ledger, quotes: list[_Quote]) -> list[_Quote]:
    """Of a price before tax and the same with tax, the second is what we would pay."""
    message = ledger.message
    places = ledger.included.get("tax", [])
    if len(quotes) != 2 or not places:
        return quotes
    low, high = sorted(quotes, key=lambda quote: quote.price)
    start, end = message.clause(high.place)
    if any(start <= place < end for place in places) and 1 < high.price / low.price <= 1.3:
        first, last = message.clause(low.place)
        if not any(first <= place < last for place in places) or (first, last) == (start, end):
            ledger.provisos = [each for each in ledger.provisos if each[1].kind != "tax"]
            ledger.set_aside(low.mention, "the same price before tax")
            return [high]
    return quotes
