"""Simulated annealing, for spaces with too many outcomes to list."""

from __future__ import annotations

import numpy as np

from haggler.compiling import Array, kernel
from haggler.scenarios.arena import Arena, pack, profile_of
from haggler.scenarios.profile import Profile, utility

_STEPS = 12_000
_KEEP_EVERY = 4


def open_levels(profiles: list[Profile]) -> tuple[Array, Array]:
    """The levels that all the parties allow, and where each issue's begin among them."""
    choices = np.flatnonzero(np.logical_and.reduce([each.levels["allowed"] for each in profiles]))
    firsts = [*profiles[0].axes["first_level"].tolist(), len(profiles[0].levels)]
    return choices, choices.searchsorted(firsts)


def anneal(
    profiles: list[Profile],
    weights: list[float],
    random: np.random.Generator,
) -> Array:
    """The rows of levels along one climb on a weighted sum of utilities."""
    choices, starts = open_levels(profiles)
    issues = len(starts) - 1
    # The first moves set each issue in turn, which makes the random start.
    moved = np.concatenate([np.arange(issues), random.integers(issues, size=_STEPS)])
    levels = choices[random.integers(starts[moved], starts[moved + 1])]
    scale = sum(
        abs(weight)
        * (np.ptp(profile.levels["worth"]) + np.abs(profile.tests["worth"]).max(initial=0))
        for weight, profile in zip(weights, profiles, strict=True)
    )
    allowance = (
        (scale or 1) * np.geomspace(1, 0.002, len(moved)) * random.exponential(size=len(moved))
    )
    allowance[:issues] = np.inf
    rows = np.empty((_STEPS // _KEEP_EVERY, issues), np.uint16)
    row = choices[starts[:-1]]
    offer = profiles[0].levels["code"][row]
    _climb(pack(profiles), np.array(weights), moved, levels, allowance, row, offer, rows)
    return rows


@kernel
def _climb(
    arena: Arena,
    weights: Array,
    moved: Array,
    levels: Array,
    allowance: Array,
    row: Array,
    offer: Array,
    rows: Array,
) -> None:
    height = -np.inf
    for step in range(len(moved)):
        issue = moved[step]
        before, offer[issue] = offer[issue], arena.profiles.levels[levels[step]].code
        tried = 0.0
        for party in range(len(weights)):
            tried += weights[party] * utility(profile_of(arena, party), offer)
        if tried >= height - allowance[step]:
            height, row[issue] = tried, levels[step]
        else:
            offer[issue] = before
        done = step - len(offer)
        if done >= 0 and done % _KEEP_EVERY == _KEEP_EVERY - 1:
            for issue in range(len(row)):
                rows[done // _KEEP_EVERY, issue] = row[issue]
