"""The best split under a policy: first the one that covers most, and then the cheapest such."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable

from haggler.awards.bids import Bid, lot_of, plans_of
from haggler.awards.orders import Policy, Split
from haggler.awards.program import Goal, Program
from haggler.awards.screening import Screen
from haggler.scenarios.request import Request

_MOST_SETS = 40


class Search:
    def __init__(self, request: Request, bids: Iterable[Bid]) -> None:
        self.request, self.program = request, Program(request)
        self.plans = [plan for bid in bids for plan in plans_of(request, bid)]
        supply: dict[str, dict[str, int]] = defaultdict(dict)
        for plan in self.plans:
            for item, bands in plan.bands.items():
                known = supply[item].get(plan.supplier, 0)
                supply[item][plan.supplier] = max(bands[-1].most, known)
        self._lots = {
            line.item: min(sum(supply[line.item].values()), int(line.quantity / lot_of(line)))
            for line in request.lines
        }
        self._known: dict[Policy, Split | None] = {}

    def best(self, policy: Policy) -> Split | None:
        """None if the share or the budget cannot be kept. Each is added only once it binds."""
        binding = Policy(policy.most_suppliers)
        while (split := self._under(binding)) and (rule := split.breaks(policy)):
            binding = binding._replace(**{rule: getattr(policy, rule)})
        return split

    def _under(self, policy: Policy) -> Split | None:
        if policy not in self._known:
            self._known[policy] = self._find(policy)
        return self._known[policy]

    def _find(self, policy: Policy) -> Split | None:
        goal, by_count = Goal(self._lots, None, policy), Policy(policy.most_suppliers)
        if policy != by_count:
            # Which lines to give up for a share or a budget is not for a program to say.
            fullest = self._under(by_count)
        elif not policy.most_suppliers and (
            split := self._solve(goal._replace(covered=goal.fullest(self.request)))
        ):
            return split
        else:
            fullest = self._solve(goal)
        assert fullest
        return self._solve(goal._replace(covered=fullest.covered))

    def _solve(self, goal: Goal) -> Split | None:
        most = goal.policy.most_suppliers
        if not most or most >= len({plan.supplier for plan in self.plans}):
            return self.program.solve(self.plans, goal)
        found: list[Split] = []
        screen = Screen(self.program, self.plans, goal)

        def ceiling() -> float:
            return min((float(goal.score(split)) for split in found), default=math.inf)

        for _, names in zip(range(_MOST_SETS), screen.sets(most, ceiling), strict=False):
            plans = [plan for plan in self.plans if plan.supplier in names]
            found += filter(None, [self.program.solve(plans, goal, ceiling())])
        if not screen.is_finished:
            found += filter(None, [self.program.solve(self.plans, goal, ceiling())])
        return min(found, key=goal.score, default=None)
