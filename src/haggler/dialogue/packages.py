"""Builds a counter-offer a step at a time, from our last offer towards the other side's."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from haggler.scenarios.issues import Issue, Terms, Value, decode, encode
from haggler.scenarios.party import Party
from haggler.scenarios.preferences import Want
from haggler.scenarios.profile import utility_of

_MOST_STEPS = 50


class Step(NamedTuple):
    """`appeal` is what the step seems to be worth to them, for each unit that it costs us."""

    appeal: float
    issue: int
    code: float


def counter_offer(
    party: Party,
    opening: Terms,
    ours: Terms,
    theirs: Terms,
    first_asked: Mapping[str, Value],
    aim: float,
    least: float,
    margins: Sequence[float],
) -> Terms:
    """The offer nearest to theirs that is worth `aim`, and no more than `ours` is.

    If no step is that small, it takes one that leaves at least `least`. No issue moves away from
    what they ask, so nothing that they were given is taken back. On each range it stops short of a
    limit, by that issue's share in `margins` of the way there.
    """
    issues, wants = party.issues, party.preferences.wants
    start, codes, goal = (
        np.array(encode(issues, terms), float) for terms in (opening, ours, theirs)
    )
    before = utility_of(party.profile, codes)
    steps: list[Step] = []
    for place, (issue, want) in enumerate(zip(issues, wants, strict=True)):
        if codes[place] != goal[place]:
            first = issue.code(first_asked.get(issue.name, theirs[issue.name]))
            held = _short_of_limits(want, start[place], margins[place])
            steps += _steps(place, issue, held, start[place], codes[place], goal[place], first)
    steps.sort(key=lambda step: -step.appeal)
    for floor in (aim, least):
        moved, stuck = codes.copy(), set()
        for step in steps:
            if step.issue in stuck:
                continue
            kept, moved[step.issue] = moved[step.issue], step.code
            worth = utility_of(party.profile, moved)
            if worth < floor:
                moved[step.issue] = kept
                stuck.add(step.issue)
            elif floor < aim and worth < before:
                break
        if utility_of(party.profile, moved) <= before and (moved != codes).any():
            return decode(issues, moved.tolist())
    return ours


def _short_of_limits(want: Want, opening: float, margin: float) -> Want:
    least, most = (opening + (end - opening) * (1 - margin) for end in (want.least, want.most))
    return replace(want, least=least, most=most) if margin and want.limited else want


def _steps(
    place: int, issue: Issue, want: Want, opening: float, now: float, goal: float, first: float
) -> Iterator[Step]:
    path = _path(issue, want, now, goal)
    path = path[want.allows(path)]
    worths = want.worth(np.append(now, path)).round(12)
    # What matters to us tends to matter to them, and more so if they have not yielded on it.
    yielded = min(abs(goal - first) / (abs(first - opening) or 1), 1)
    weight = math.sqrt(round(max(want.worths) - min(want.worths), 12) or 0.01) * (1 - 0.7 * yielded)
    # The first part of a gap counts most, which spreads concessions over the issues.
    span = max(abs(goal - opening), abs(goal - now))
    closed = 1 - (np.abs(goal - np.append(now, path)) / span) ** 1.5
    gains = np.diff(closed)
    if not issue.values:
        # People look first at the figure, such as a price, so it should move a little each time.
        gains[: len(gains) // 6 + 1] *= 3
    appeal = math.inf
    for code, gain, cost in zip(
        path.tolist(), gains.tolist(), (-np.diff(worths)).tolist(), strict=True
    ):
        appeal = min(appeal, round(weight * gain / cost, 9) if cost > 0 else math.inf)
        yield Step(appeal, place, code)


def _path(issue: Issue, want: Want, now: float, goal: float) -> np.ndarray:
    """The values on the way to the goal. Options with no order have none in between."""
    if issue.values and issue.numeric:
        sizes = np.array(issue.values, float)
        ends = sizes[int(now)], sizes[int(goal)]
    elif issue.values and len(set(np.sign(np.diff(want.worths))) - {0}) > 1:
        return np.array([goal])
    else:
        sizes, ends = issue.grid, (now, goal)
    inside = np.flatnonzero((sizes > min(ends)) & (sizes < max(ends)))
    between = issue.grid[inside[np.argsort(np.abs(sizes[inside] - ends[0]), kind="stable")]]
    return np.append(between[:: len(between) // _MOST_STEPS + 1], goal)
