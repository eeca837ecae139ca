"""Quantities: those that a price is for, and minimums that ours may not reach."""

from __future__ import annotations

import math
import re
from typing import NamedTuple

from haggler.dialogue.reader.binding.money import in_our_money, pack_of, units_in
from haggler.dialogue.reader.cues import either
from haggler.dialogue.reader.ledger import A_QUANTITY, Ledger
from haggler.dialogue.reader.message import Mention, Message, Role, within
from haggler.dialogue.reader.vocabulary import Subject
from haggler.units import MONEY, PERCENT, TIME

_MINIMUM_BEFORE = re.compile(
    either(
        r"moqs?|mov|min(?:imum)?s? (?:order|qty|quantity|purchase|run|buy|spend|batch|lot)s?"
        r"(?: (?:quantity|value|size|qty))?|(?P<vague>min(?:imum)?|at least"
        r"|not (?:\w+ ){1,2}(?:fewer|less) than)|(?:smallest|shortest) (?:run|order"
        r"|batch)(?: \w+){0,6}",
        r"起[订定做批]量?|最[小低少]订[购货单]?量|(?P<vague_zh>最少|至少|最低)[要得订拿做]+",
    )
    + r"(?:[ :=]|\b(?:is|of|are|for|on|this|that|the|item|price|would|will|be|now|only|just|at|to"
    r"|we|can|do|run|take|stays|remains)\b|¤|[是为要得需])*$"
)
_MINIMUM_AFTER = re.compile(
    r" ?(?:¤ )?(?:moq|(?P<vague>min(?:imum)?)(?: order)?)\b(?! ?(?:order )?(?:is |of |:)? ?§)"
    r"|¤?(?:起[订定做批售发卖送印]|才[做发卖接]|(?P<vague_zh>起)(?!来))"
)
_AT_LEAST_BEFORE = re.compile(
    r"(?:\b(?:from|over|above|at least|more than|exceeding|beyond|min|minimum(?: of)?|reach\w*"
    r"|up to(?= § and))|>=?|满|超过|达到|大于|不低于) ?$"
)
_AT_LEAST_AFTER = re.compile(
    r" ?(?:¤ ?)?(?:\+(?! ?(?:vat|tax))(?<! \+)|(?:or|and|&) (?:more|above|up|over|higher)|up\b"
    r"|upwards|plus\b(?! [a-z§])|及?以上|起)"
)
_AT_MOST_BEFORE = re.compile(
    r"(?:\b(?:(?<!go )(?<!goes )(?<!order )(?<!it )(?<!went )up to|under|below|less than|fewer than"
    r"|first)|<=?|不[到满足]|少于|低于|小于) ?$"
)
_AT_MOST_AFTER = re.compile(r" ?(?:¤ ?)?(?:or (?:less|fewer)|以[下内])")
_STRICT = re.compile(r"(?:over|above|more than|exceeding|>|超过|大于) ?$")
_SHORT_OF = re.compile(r"(?:\bonly (?:\w+ ){0,3}|只[有能剩要][^§,]{0,3})$")
_ORDERS_OVER = re.compile(
    r"(?:\b(?:orders?|purchases?|spend|totals?)(?: (?:value|is|are|of|totall?ing))* "
    r"(?:(?P<under>under|below|less than)|over|above|exceed\w+|of at least|from)|满"
    r"|(?P<under_zh>不满|不足)) ?$"
)


class Band(NamedTuple):
    """The quantities that a price is for. It is `exact` if it names one, and no "or more"."""

    least: float
    most: float = math.inf
    exact: bool = False


def band_of(message: Message, mention: Mention, line: Subject) -> Band | None:
    """None if the quantity is in a unit that cannot be told in the line's own."""
    amount = mention.amount
    assert amount
    size = units_in(message, amount.unit, line, mention.place) if amount.unit else 1
    if size is None:
        return None
    if amount.text.endswith("m") and amount.scaled and (line.quantity or 0) < 1e6:
        size /= 1000  # to the packaging and printing trades, M is a thousand
    number = max(amount.numbers) * size
    before, after = message.sides(mention)
    if amount.since:
        return Band(max(amount.since) * size, number)
    if is_a_ceiling(before, after):
        inclusive = before.endswith(("up to ", "first ", "=")) or _AT_MOST_AFTER.match(after)
        return Band(0, number if inclusive else number - 1e-6)
    if _STRICT.search(before):
        return Band(number + 1 if number % 1 == 0 else number)
    return Band(number, exact=not is_a_threshold(before, after))


def is_a_ceiling(before: str, after: str) -> bool:
    return bool(_AT_MOST_BEFORE.search(before) or _AT_MOST_AFTER.match(after))


def is_a_threshold(before: str, after: str) -> bool:
    return bool(_AT_LEAST_BEFORE.search(before) or _AT_LEAST_AFTER.match(after))


def lines_near(message: Message, place: int) -> list[Subject]:
    """The line that is named last before a place in its sentence, or else all of them."""
    start, end = message.sentence(place)
    items = within(message.items, (start, place))[-1:] or within(message.items, (place, end))[:1]
    return items[0].subjects if items else message.vocabulary.lines


def bind_minimums(ledger: Ledger) -> None:
    """A minimum is a condition only if our order does not reach it."""
    message, vocabulary = ledger.message, ledger.message.vocabulary
    if vocabulary.about("minimum order") or vocabulary.about("quantity"):
        return
    for mention in ledger.open():
        if not mention.amount or mention.kind in (TIME, PERCENT) or message.in_a_row(mention.place):
            continue
        before, after = message.sides(mention)
        if mention.kind == MONEY and _ORDERS_OVER.search(before):
            ledger.thresholds.append(mention)
            ledger.set_aside(mention, "the value of an order")
            continue
        found = _MINIMUM_BEFORE.search(before) or _MINIMUM_AFTER.match(after)
        vague = found and (found["vague"] or found["vague_zh"])
        if not found or (vague and not _is_surely_a_quantity(message, mention)):
            continue
        if mention.role in (Role.ASKED, Role.QUOTED, Role.REFUSED) and "?" in after:
            ledger.pass_over(mention)
        elif mention.kind == MONEY:
            if re.search("order|spend|purchase|mov|起[送订]", found[0]) and not mention.amount.per:
                ledger.thresholds.append(mention)
                ledger.set_aside(mention, "the value of an order")
        elif not (vague and vocabulary.lines and _has_tiers(message, mention)):
            _bind_minimum(ledger, mention)


def _is_surely_a_quantity(message: Message, mention: Mention) -> bool:
    """A bare "minimum 950" may be a price."""
    amount, lines = mention.amount, message.vocabulary.lines
    if not amount or amount.kind == MONEY or amount.per:
        return False
    far = lines and all(
        amount.number > 10 * line.scale for line in lines_near(message, mention.place)
    )
    return bool((amount.unit and (lines or amount.kind == "count")) or far) and not any(
        each.is_a_tally or each.unit == amount.unit for each in message.vocabulary.terms
    )


def _has_tiers(message: Message, mention: Mention) -> bool:
    """In "1000个起4块, 5000个起3块8" each quantity starts a tier."""
    near = message.mentions[max(mention.index - 2, 0) : mention.index + 3]
    if message.outline.startswith("起§", mention.end):
        return True
    return (
        sum(each.kind == mention.kind and not each.bare for each in near) > 1
        or sum(each.kind == MONEY for each in near) > 1
    )


def _bind_minimum(ledger: Ledger, mention: Mention) -> None:
    message = ledger.message
    lines = lines_near(message, mention.place)
    bands = [(band_of(message, mention, line), line.quantity) for line in lines]
    met = [bool(band and ours and band.least <= ours) for band, ours in bands]
    for_each = len(lines) == 1 or re.search(
        r"per|each|每", "".join(message.sides(mention)) + mention.text
    )
    if met and (all(met) if for_each else any(met)):
        ledger.set_aside(mention, "a minimum that our order reaches")
    else:
        ledger.note(message.clause(mention.place), "minimum", mention)


def bind_thresholds(ledger: Ledger) -> None:
    """Such as "free delivery on orders over 500", once the prices say what our order is worth."""
    message = ledger.message
    value = ledger.order_value() if ledger.thresholds else None
    for mention in ledger.thresholds:
        least = mention.amount and in_our_money(message, mention.amount)
        reached = value is not None and least is not None and value >= least
        start, end = message.clause(mention.place)
        under = (found := _ORDERS_OVER.search(message.sides(mention)[0])) and found.lastgroup
        if reached and under:
            ledger.provisos = [each for each in ledger.provisos if not start <= each[0][0] < end]
        elif not reached:
            free = [
                kind
                for kind, places in ledger.included.items()
                if any(start <= at < end for at in places)
            ]
            for kind in free:
                del ledger.included[kind]
            ledger.note((start, end), free[0] if free else "minimum", mention)


def bind_loose_quantity(ledger: Ledger, mention: Mention) -> None:
    """A quantity that goes with no price matters if the writer cannot supply or take ours."""
    message = ledger.message
    lines = lines_near(message, mention.place)
    band = band_of(message, mention, lines[0]) if len(lines) == 1 else None
    ours, before = lines[0].quantity, message.sides(mention)[0]
    if (
        band
        and ours
        and band.least < ours
        and _SHORT_OF.search(before)
        and not pack_of(message, mention)
    ):
        ledger.note(message.clause(mention.place), "other", mention)
    else:
        ledger.quantities[mention] = bool(band and ours and band.least <= ours <= band.most)
        ledger.set_aside(mention, A_QUANTITY)
