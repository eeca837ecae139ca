"""Which sets of a few suppliers could hold the best award.

HiGHS is slow to choose 5 of 30 suppliers who are much alike. This searches the sets by branch and
bound, with the Lagrangian bound that puts a price on each line, so that HiGHS sees only a few.
"""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from haggler.awards.bids import Plan, sign_of
from haggler.awards.program import Goal, Program, rates_of
from haggler.awards.solver import Array

_MOST_NODES = 4000
_FIRST_STEPS, _LATER_STEPS = 120, 12
# Any weight on a shortfall gives a true bound. A large one rules out more sets.
_SHORTFALL = 100
_ROUNDING = 1e-12


class Screen:
    """Arrays have an axis for a line's bands, one for the plans, and one for the lines.

    `costs` are scores for a whole line, and `parts` the share of it that a band can supply.
    """

    def __init__(self, program: Program, plans: Sequence[Plan], goal: Goal) -> None:
        request = program.request
        self.names = list(dict.fromkeys(plan.supplier for plan in plans))
        self.owners = np.array([self.names.index(plan.supplier) for plan in plans])
        self.firsts = np.searchsorted(self.owners, np.arange(len(self.names)))
        items = {item: at for at, item in enumerate(i for i, lots in goal.lots.items() if lots)}
        units = {item: float(goal.lots[item] * program.lots[item]) for item in items}
        self.values = np.array([units[item] * float(program.lines[item].limit) for item in items])
        weight = 0 if goal.covered is None else _SHORTFALL
        self.unfilled = weight * self.values
        self.offset = weight * float((goal.covered or 0) - goal.fullest(request))
        self.fixed = np.zeros(len(plans))
        self.floors = np.zeros((len(plans), len(items)))
        cells = []
        for row, plan in enumerate(plans):
            rates = rates_of(request, plan, goal, program.at_limits)
            self.fixed[row] = rates.money * sign_of(request) * float(plan.charge - plan.rebate)
            self.floors[row, [items[item] for item in plan.needs]] = -np.inf
            for item, bands in plan.bands.items():
                cover, best, depth = rates.cover * self.values[items[item]], math.inf, 0
                for band in reversed(bands):
                    cost = rates.money * units[item] * float(band.charged) + cover
                    if cost < best:
                        cells.append((depth, row, items[item], cost, band.most / goal.lots[item]))
                        best, depth = cost, depth + 1
        table = np.array(cells)
        where = tuple(table[:, :3].astype(int).T)
        shape = (where[0].max() + 1, len(plans), len(items))
        self.costs, self.parts = np.zeros(shape), np.zeros(shape)
        self.costs[where], self.parts[where] = table[:, 3], table[:, 4]
        # A band that a line lacks repeats its first, so that the best of them is a real one.
        lacking = self.parts == 0
        self.costs = np.where(lacking, self.costs[0], self.costs)
        self.parts = np.where(lacking, self.parts[0], self.parts)
        whole = np.where(self.parts == 1, self.costs, np.inf).min(axis=0)
        self.whole = np.maximum.reduceat(whole, self.firsts)
        self.nearly = np.minimum(np.minimum.reduceat(whole, self.firsts), self.unfilled)
        self.is_finished = False

    def sets(self, most: int, ceiling: Callable[[], float]) -> Iterator[list[str]]:
        """Each set that might score under the ceiling, likeliest first. The ceiling may fall."""
        guess = self._guess(most)
        yield [self.names[at] for at in guess]
        order = itertools.count()
        everyone = tuple(range(len(self.names)))
        heap = [(-math.inf, 0, tuple[int, ...](), everyone, self.nearly.min(axis=0), False)]
        margin = _ROUNDING * self.values.sum()
        for node in range(_MOST_NODES):
            if not heap or heap[0][0] >= (top := ceiling() - margin):
                self.is_finished = True
                return
            _, _, taken, free, prices, is_bounded = heapq.heappop(heap)
            if is_bounded:
                if set(taken) != set(guess):
                    yield [self.names[at] for at in taken]
                continue
            slots = most - len(taken)
            free = free if slots else ()
            steps = _LATER_STEPS if node and free else _FIRST_STEPS
            bound, prices, gains = self._bound(taken, free, slots, prices, top, steps)
            if bound >= top or not (taken or free):
                continue
            if not free:
                heapq.heappush(heap, (bound, next(order), taken, (), prices, True))
                continue
            # To take a supplier costs the place of the last one chosen, and to shun one frees it.
            ranked = sorted(free, key=lambda at: -gains[at])
            last, spare = (
                max(gains[ranked[n]], 0) if n < len(free) else 0 for n in (slots - 1, slots)
            )
            first, *rest = [at for at in ranked if bound + last - gains[at] < top] or ranked[:1]
            with_it = bound + max(last - gains[first], 0)
            without = bound + max(gains[first] - spare, 0)
            for low, chosen in ((with_it, (*taken, first)), (without, taken)):
                heapq.heappush(heap, (low, next(order), chosen, tuple(rest), prices, False))

    def _guess(self, most: int) -> list[int]:
        """A good set by adding and then swapping, as if each line went whole to its cheapest."""
        fixed, chosen = self.fixed[self.firsts], list[int]()
        for _ in range(4 * most):
            chosen = chosen[1:] if len(chosen) == most else chosen
            best = np.vstack([self.unfilled, self.nearly[chosen]]).min(axis=0)
            scores = np.minimum(self.nearly, best).sum(axis=1) + fixed
            scores[chosen] = np.inf
            chosen.append(int(scores.argmin()))
        return chosen

    def _bound(
        self,
        taken: Sequence[int],
        free: Sequence[int],
        slots: int,
        prices: Array,
        top: float,
        steps: int,
    ) -> tuple[float, Array, dict[int, float]]:
        """The best bound that some subgradient steps find, its prices, and each supplier's gain."""
        names = np.array(sorted([*taken, *free]), dtype=int)
        if not len(names):
            return math.inf, prices, {}
        rows = np.flatnonzero(np.isin(self.owners, names))
        firsts = np.searchsorted(self.owners[rows], names)
        costs, parts = self.costs[:, rows], self.parts[:, rows]
        floors, fixed, is_taken = self.floors[rows], self.fixed[rows], np.isin(names, taken)
        owners = np.searchsorted(names, self.owners[rows])
        highest = np.vstack([self.unfilled, self.whole[list(taken)]]).min(axis=0)
        prices = np.minimum(prices, highest) if free else highest
        best, pace, heading = (-math.inf, prices, np.zeros(len(names))), 1.0, np.zeros_like(prices)
        for _ in range(steps):
            by_band = parts * (prices - costs)
            profits = np.maximum(by_band.max(axis=0), floors)
            by_plan = profits.sum(axis=1) - fixed
            gains = np.maximum.reduceat(by_plan, firsts)
            chosen = is_taken.copy()
            ranked = np.argsort(np.where(is_taken, np.inf, -gains))[: min(slots, len(free))]
            chosen[ranked] = gains[ranked] > 0
            bound = prices.sum() - gains[chosen].sum() + self.offset
            if bound > best[0]:
                best = (bound, prices, gains)
            else:
                pace *= 0.9
            plans = np.flatnonzero(chosen[owners] & (by_plan == gains[owners]))
            plans = plans[np.unique(owners[plans], return_index=True)[1]]
            supplies = (by_band[:, plans] == profits[plans]) & (profits[plans] != 0)
            short = 1 - (parts[:, plans] * supplies).max(axis=0).sum(axis=0)
            short[(short > 0) & (prices >= highest)] = 0
            if bound >= top or not short.any():
                break
            heading = short + 0.5 * heading
            gap = min(top - bound, 0.02 * self.values.sum()) + 1e-4 * self.values.sum()
            length = pace * gap / max((heading**2 * self.values).sum(), _ROUNDING)
            prices = np.minimum(prices + length * heading * self.values, highest)
        return best[0], best[1], dict(zip(names.tolist(), best[2].tolist(), strict=True))
