"""Versions of a mandate without each of its limits, to find what the limits cost."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal

from haggler.scenarios.mandating import party_of
from haggler.scenarios.party import BUDGET, Party
from haggler.scenarios.request import Request

ALL_LIMITS, WALK_AWAY = "all of them", "walk_away"
# With no limit at all, a request's line would have nothing to say what its price is near.
EASED = Decimal("0.15")

_MOST_ISSUES_TESTED = 5


def loosened(owner: Party, request: Request | None) -> dict[str, Party]:
    """The owner without each of its weightiest limits in turn, and then without any."""
    wants = dict(zip((issue.name for issue in owner.issues), owner.preferences.wants, strict=True))
    limited = [name for name, want in wants.items() if want.limited]
    limited.sort(key=lambda name: min(wants[name].worths) - max(wants[name].worths))
    whole = [BUDGET] * bool(owner.preferences.budget)
    whole += [WALK_AWAY] * (not request and owner.reservation > owner.preferences.floor)
    dropped = {name: {name} for name in limited[:_MOST_ISSUES_TESTED] + whole}
    if len(dropped) > 1:
        dropped[ALL_LIMITS] = {*limited, *whole}
    return {
        name: party_of(_eased(request, names), owner.issues) if request else _without(owner, names)
        for name, names in dropped.items()
    }


def _without(owner: Party, names: Collection[str]) -> Party:
    preferences = owner.preferences
    wants = tuple(
        replace(want, least=-math.inf, most=math.inf, barred=frozenset())
        if issue.name in names
        else want
        for issue, want in zip(owner.issues, preferences.wants, strict=True)
    )
    budget = None if BUDGET in names else preferences.budget
    return replace(
        owner,
        preferences=replace(preferences, wants=wants, budget=budget),
        reservation=preferences.floor if WALK_AWAY in names else owner.reservation,
    )


def _eased(request: Request, names: Collection[str]) -> Request:
    factor = 1 + EASED if request.buying else 1 - EASED
    return replace(
        request,
        lines=tuple(
            replace(line, limit=line.limit * factor) if line.item in names else line
            for line in request.lines
        ),
        terms=tuple(
            replace(term, limit=None) if term.name in names else term for term in request.terms
        ),
        budget=None if BUDGET in names else request.budget,
    )
