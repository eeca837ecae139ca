"""The Pareto frontier: the outcomes within everyone's limits that no other outcome beats."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from haggler.compiling import Array, kernel
from haggler.scenarios.annealing import anneal, open_levels
from haggler.scenarios.issues import MANY_RANGES
from haggler.scenarios.party import Party
from haggler.scenarios.profile import appraise

MOST_EXACT_POINTS = 100_000
MOST_EXACT_POINTS_MULTIPARTY = 5_000
MOST_LISTED_OUTCOMES = 2**20

_ESTIMATE_POINTS = 2_000
_ESTIMATE_VALUES = 200
_LEAST_EFFORT = 0.1
_SUMS_AT_ONCE = 2**20
_SEARCH_RUNS = 120
_TIE = 1e-11


def allowed_codes(parties: Sequence[Party]) -> list[Array]:
    """For each issue, the codes that some agent bids on and that are within everyone's limits."""
    codes = [issue.grid for issue in parties[0].issues]
    for party in parties:
        for place, want in enumerate(party.preferences.wants):
            if want.limited and not party.issues[place].values:
                ends = party.issues[place].ends_within(want.least, want.most)
                codes[place] = np.union1d(codes[place], ends)
    for party in parties:
        for place, want in enumerate(party.preferences.wants):
            if want.limited:
                codes[place] = codes[place][want.allows(codes[place])]
    return codes


def frontier(parties: Sequence[Party]) -> tuple[Array, Array, bool]:
    """Offers, their utilities by party, and whether this is exact rather than an estimate."""
    codes = allowed_codes(parties)
    outcomes = math.prod(map(len, codes))
    if not outcomes:
        return np.empty((0, len(codes))), np.empty((0, len(parties))), True
    if not any(party.preferences.bonuses for party in parties):
        offers, exact = _by_issue(parties, codes)
    elif exact := outcomes <= MOST_LISTED_OUTCOMES:
        offers = np.stack(np.meshgrid(*codes, indexing="ij"), axis=-1).reshape(-1, len(codes))
    else:
        offers = _by_search(parties, codes)
    for party in parties:
        if party.preferences.budget:
            # A deal that only one over the budget beats was dropped on the way, so some are missed.
            affordable = appraise(party.profile, offers)[1]
            offers, exact = offers[affordable], exact and bool(affordable.all())
    utilities = _utilities(parties, offers)
    kept = undominated(utilities)[::-1]
    return offers[kept], utilities[kept], exact


def undominated(points: Array, most: int | None = None) -> Array:
    """The rows that no other row beats, one for each distinct point, by falling first column.

    It gives up, with what it has, after finding more than `most`.
    """
    order = np.lexsort(np.rint(-points / _TIE).T[::-1])
    return order[: _sift(points, order, len(order) if most is None else most + 1)]


@kernel
def _sift(points: Array, order: Array, most: int) -> int:
    kept = 0
    for place in range(len(order)):
        row, beaten = order[place], False
        # With two parties the last point kept has the best second utility, so it decides alone.
        for earlier in range(kept - 1, max(kept - 2, -1) if points.shape[1] <= 2 else -1, -1):
            beaten = True
            for party in range(1, points.shape[1]):
                beaten &= points[order[earlier], party] >= points[row, party] - _TIE
            if beaten:
                break
        if not beaten:
            order[kept] = row
            kept += 1
            if kept == most:
                break
    return kept


def _utilities(parties: Sequence[Party], offers: Array) -> Array:
    return np.stack([appraise(party.profile, offers)[0] for party in parties], axis=1)


def _by_issue(parties: Sequence[Party], codes: list[Array]) -> tuple[Array, bool]:
    """Add one issue at a time. A beaten part of a deal can only lead to beaten deals."""
    most = MOST_EXACT_POINTS if len(parties) <= 2 else MOST_EXACT_POINTS_MULTIPARTY
    ranges = sum(not issue.values for issue in parties[0].issues)
    effort = max(min(MANY_RANGES / max(ranges, 1), 1), _LEAST_EFFORT)
    most = int(most * effort)
    points, exact = np.zeros((1, len(parties))), True
    trail = []
    for place in sorted(range(len(codes)), key=lambda place: -len(codes[place])):
        wants = [party.preferences.wants[place] for party in parties]
        worths = np.stack([want.worth(codes[place]) for want in wants], axis=1)
        values = undominated(worths)
        pairs = _best_pairs(points, worths[values], most) if exact else None
        if pairs is None:
            exact = False
            values = values[_thin(len(values), int(_ESTIMATE_VALUES * effort))]
            pairs = _some_pairs(points, worths[values], effort)
        earlier, chosen = pairs[0], values[pairs[1]]
        points = points[earlier] + worths[chosen]
        trail.append((place, earlier, codes[place][chosen]))
    offers, rows = np.empty((len(points), len(codes))), np.arange(len(points))
    for place, earlier, chosen_codes in reversed(trail):
        offers[:, place], rows = chosen_codes[rows], earlier[rows]
    return offers, exact


def _best_pairs(points: Array, worths: Array, most: int) -> tuple[Array, Array] | None:
    """The unbeaten sums of a point and a worth, or None if they are more than `most`."""
    pairs = np.empty(0, int)
    at_once = max(_SUMS_AT_ONCE // len(points), 1) * len(points)
    for start in range(0, len(points) * len(worths), at_once):
        pairs = np.append(pairs, np.arange(start, min(start + at_once, len(points) * len(worths))))
        value, point = np.divmod(pairs, len(points))
        pairs = pairs[undominated(points[point] + worths[value], most)]
        if len(pairs) > most:
            return None
    return pairs % len(points), pairs // len(points)


def _some_pairs(points: Array, worths: Array, effort: float) -> tuple[Array, Array]:
    """Sums that outline the frontier: the best along many directions, and a spread of the rest."""
    most = _ESTIMATE_POINTS if points.shape[1] <= 2 else 10_000 // len(worths)
    earlier = _thin(len(points), int(most * effort))
    point, value = np.repeat(earlier, len(worths)), np.tile(np.arange(len(worths)), len(earlier))
    directions = _directions(points.shape[1], int(500 * effort)).T
    point = np.append(point, [np.argmax(points @ direction) for direction in directions.T])
    value = np.append(value, np.argmax(worths @ directions, axis=0))
    kept = undominated(points[point] + worths[value])
    return point[kept], value[kept]


def _thin(count: int, most: int) -> Array:
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def _directions(parties: int, count: int) -> Array:
    """Weights for the parties: each one alone, all alike, and random mixes."""
    mixes = np.random.default_rng(0).dirichlet(np.ones(parties), count)
    return np.vstack([np.eye(parties) + 1e-6, np.full(parties, 1 / parties), mixes])


def _by_search(parties: Sequence[Party], codes: list[Array]) -> Array:
    profiles = [party.profile for party in parties]
    if not np.diff(open_levels(profiles)[1]).all():
        return np.array([[allowed[0] for allowed in codes]])
    random = np.random.default_rng(0)
    found = []
    for weights in _directions(len(parties), _SEARCH_RUNS):
        offers = profiles[0].levels["code"][anneal(profiles, weights.tolist(), random)]
        offers = np.clip(offers, [each[0] for each in codes], [each[-1] for each in codes])
        found.append(offers[undominated(_utilities(parties, offers))])
    return np.concatenate(found)
