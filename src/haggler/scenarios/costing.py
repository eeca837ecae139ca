"""What an offer's prices come to once its known charges are included."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from haggler.scenarios.issues import Issue, Terms, fold, tidy
from haggler.scenarios.offers import Condition, Offer
from haggler.scenarios.scenario import Scenario
from haggler.units import MONEY, unit_named

_CHARGES = ("tax", "freight", "fee")
_PRICE = re.compile(r"\bprice\b|单价|价格|單價|價格")
# A buyer may name a charge that it pays on top, or one that it leaves to the seller.
_LEFT_TO_US = re.compile(
    r"\b(?:you|your|yours|seller|less|minus|deduct\w*|includ\w*|inclusive)\b"
    r"|[你您]|[贵貴]|[卖賣][方家]|扣|含|包[邮郵运運]"
)
_PAID_BY_THEM = re.compile(
    r"\b(?:i|we|buyer)(?:'ll|’ll| will| can| would)? (?:pays?|covers?|bears?|adds?|give)\b"
    r"|\b(?:plus|extra|on top|not|exclud\w*)\b|n['’]t\b"
    r"|[我买買][们們方司家]?来?[出付承负負]|[另不未]"
)


class _Prices(NamedTuple):
    """The quoted prices by issue, and the quantities if the mandate has them."""

    buying: bool
    stated: dict[str, Fraction]
    quantities: dict[str, Fraction]


def landed(scenario: Scenario, offer: Offer) -> Terms:
    """The offer's terms, with each known charge in the prices that it falls on.

    A share is of the price as stated. The scenario's first party is ours.
    """
    if not offer.conditions:
        return dict(offer.terms)
    prices = _prices(scenario, offer.terms)
    extra: dict[str, Fraction] = {}
    for condition in offer.conditions:
        for name, charge in _charges(prices, condition):
            extra[name] = extra.get(name, 0) + charge
    terms = dict(offer.terms)
    for issue in scenario.issues:
        if charge := extra.get(issue.name, Fraction(0)):
            price = prices.stated[issue.name] + (charge if prices.buying else -charge)
            terms[issue.name] = _rounded_against_us(issue, price, prices.buying)
    return terms


def unpriced(scenario: Scenario, offer: Offer) -> tuple[Condition, ...]:
    """The conditions that `landed` leaves out of the prices."""
    if not offer.conditions:
        return ()
    prices = _prices(scenario, offer.terms)
    return tuple(each for each in offer.conditions if not any(_charges(prices, each)))


def _prices(scenario: Scenario, terms: Terms) -> _Prices:
    if request := scenario.request:
        quoted = [line for line in request.lines if line.item in terms]
        stated = {line.item: Fraction(str(terms[line.item])) for line in quoted}
        return _Prices(request.buying, stated, {q.item: Fraction(q.quantity) for q in quoted})
    issue = _price_issue(scenario.issues)
    if issue and issue.name in terms and not issue.values:
        party = next(iter(scenario.parties.values()))
        worths = party.preferences.wants[scenario.issues.index(issue)].worths
        if worths[0] != worths[-1]:
            return _Prices(
                worths[0] > worths[-1], {issue.name: Fraction(str(terms[issue.name]))}, {}
            )
    return _Prices(True, {}, {})


def _price_issue(issues: tuple[Issue, ...]) -> Issue | None:
    in_money = [each for each in issues if (unit := unit_named(each.unit)) and unit.kind == MONEY]
    if len(in_money) == 1:
        return in_money[0]
    bare = [each for each in issues if not each.unit and each.numeric]
    named = [each for each in in_money + bare if _PRICE.search(fold(each.name))]
    return named[0] if len(named) == 1 else None


def _charges(prices: _Prices, condition: Condition) -> Iterator[tuple[str, Fraction]]:
    """What a condition adds to one unit of each line. Nothing, if there is any doubt."""
    if condition.kind not in _CHARGES or condition.amount is None or condition.amount < 0:
        return
    if not prices.buying and not _falls_on_the_seller(condition):
        return
    amount = Fraction(condition.amount)
    stated = {name: p for name, p in prices.stated.items() if condition.item in (None, name)}
    if condition.per != "order":
        for name, price in stated.items():
            yield name, amount * price if condition.per == "share" else amount
    elif prices.quantities:
        weights = stated if any(stated.values()) else dict.fromkeys(stated, Fraction(1))
        whole = sum(weight * prices.quantities[name] for name, weight in weights.items())
        if whole > 0:
            yield from ((name, amount * weight / whole) for name, weight in weights.items())


def _falls_on_the_seller(condition: Condition) -> bool:
    """Tax is never priced for a seller: a rate may be of the price with or without it."""
    words = fold(condition.words)
    return (
        condition.kind != "tax"
        and bool(_LEFT_TO_US.search(words))
        and not _PAID_BY_THEM.search(words)
    )


def _rounded_against_us(issue: Issue, price: Fraction, buying: bool) -> int | float:
    if issue.integer:
        return math.ceil(price) if buying else math.floor(price)
    nearest = float(price)
    written = Fraction(repr(nearest))
    if written < price if buying else written > price:
        nearest = math.nextafter(nearest, math.inf if buying else -math.inf)
    return tidy(nearest)
