"""Some quantities from one supplier, costed exactly. No figure here comes from the solver."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from haggler.awards.bids import ZERO, Band, Plan, lot_of, sign_of, slack_of
from haggler.scenarios.request import Line, Request


class Part(NamedTuple):
    line: Line
    band: Band
    quantity: Decimal


@dataclass(frozen=True)
class Order:
    request: Request
    plan: Plan
    parts: tuple[Part, ...]

    @cached_property
    def listed(self) -> Decimal:
        return sum((part.quantity * part.band.listed for part in self.parts), ZERO)

    @cached_property
    def goods(self) -> Decimal:
        return sum((part.quantity * part.band.price for part in self.parts), ZERO)

    @cached_property
    def covered(self) -> Decimal:
        """How much of the request this is, in money at the limits."""
        return sum((part.quantity * part.line.limit for part in self.parts), ZERO)

    @cached_property
    def total(self) -> Decimal:
        once = self.plan.charge - self.plan.rebate + sum(map(self._fee, self.parts))
        goods = sum(part.quantity * part.band.charged for part in self.parts)
        return goods + sign_of(self.request) * once

    @property
    def terms(self) -> Decimal:
        """What the other terms cost us. A gain is negative."""
        weights = self.plan.weights
        return weights.terms * self.covered / self.request.at_limits + weights.interest * self.total

    @property
    def risk(self) -> Decimal:
        return self.plan.weights.risk * self.total

    @cached_property
    def cost(self) -> Decimal:
        """What is to be made least. For a seller it is negative."""
        return sign_of(self.request) * self.total + self.terms + self.risk

    def landed(self, part: Part) -> Decimal:
        """The price of one unit with its share of all the charges."""
        spread = (self.plan.charge - self.plan.rebate) * part.band.price / self.goods
        own = self._fee(part) / part.quantity
        return part.band.charged + sign_of(self.request) * (spread + own)

    @property
    def keeps_limits(self) -> bool:
        # Multiplied out, so that a price just at its limit is not lost to rounding.
        return all(
            self._fee(part) * self.goods + self.plan.spread * part.band.price * part.quantity
            <= slack_of(self.request, part.line, part.band) * part.quantity * self.goods
            for part in self.parts
        )

    @property
    def keeps_plan(self) -> bool:
        items = {part.line.item for part in self.parts}
        in_bands = all(
            band.least <= quantity / lot_of(line) <= band.most
            and band in self.plan.bands.get(line.item, ())
            for line, band, quantity in self.parts
        )
        return in_bands and self.listed >= self.plan.value and self.plan.needs <= items

    def _fee(self, part: Part) -> Decimal:
        return self.plan.fees.get(part.line.item, ZERO)


class Policy(NamedTuple):
    """Our own rules for an award. The `budget` is for the whole request."""

    most_suppliers: int | None = None
    largest_share: Decimal | None = None
    budget: Decimal | None = None


def budget_for(request: Request, budget: Decimal, covered: Decimal) -> Decimal:
    """A seller who sells a part needs that part of the least total."""
    return budget if request.buying else budget * covered / request.at_limits


@dataclass(frozen=True)
class Split:
    request: Request
    orders: Mapping[str, Order]

    @cached_property
    def total(self) -> Decimal:
        return sum((order.total for order in self.orders.values()), ZERO)

    @cached_property
    def cost(self) -> Decimal:
        return sum((order.cost for order in self.orders.values()), ZERO)

    @cached_property
    def covered(self) -> Decimal:
        return sum((order.covered for order in self.orders.values()), ZERO)

    @cached_property
    def quantities(self) -> dict[str, Decimal]:
        awarded = {line.item: ZERO for line in self.request.lines}
        for part in (part for order in self.orders.values() for part in order.parts):
            awarded[part.line.item] += part.quantity
        return awarded

    def breaks(self, policy: Policy) -> str | None:
        """The name of the first rule that this split does not keep."""
        most, share, budget = policy
        if most and len(self.orders) > most:
            return "most_suppliers"
        if share and any(order.total > share * self.total for order in self.orders.values()):
            return "largest_share"
        if budget is not None and self.orders:
            excess = self.total - budget_for(self.request, budget, self.covered)
            return "budget" if sign_of(self.request) * excess > 0 else None
        return None
