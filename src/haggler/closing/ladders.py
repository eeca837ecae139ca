"""For each issue, the round figures that the agent may offer, and the one that it opens near."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from haggler.closing.secrecy import (
    CELL,
    CLEARANCE,
    FINE_CELL,
    RELATIVE_CELL,
    stopping_figure,
    stopping_share,
)
from haggler.compiling import Array
from haggler.scenarios.issues import Issue
from haggler.scenarios.preferences import Want

# Shares of an issue's span.
_FROM_THE_END, _FROM_A_PRIVATE_END = 0.06, 0.33
_PAST_USUAL = 0.16
_PAST_TARGET = 0.06

_RUNGS_IN_A_SPAN = 200
# In a range this many times as wide as the limit itself, the span is the figure's own size.
_OPEN_ENDED = 2.5
# A range this wide only bounds what can be typed. There, and in a request or a known market, the
# span is a share of the figure.
_UNINFORMATIVE, _NARROW_SPAN = 10, 0.5
_RELATIVE_OPENING = 0.44


class Ladder(NamedTuple):
    """All but `span` are codes. Offers stay from `least` to `most`."""

    rungs: Array
    top: float  # the most that it opens with
    least: float
    most: float
    span: float  # the width in which figures are to be expected, or 0 for named options
    anchored: bool = False  # whether `top` comes from a usual figure or a target


def ladder_for(issue: Issue, want: Want, offset: float) -> Ladder:
    """`offset` places the cells that hide a limit."""
    return _listed(issue, want) if issue.values else _ranged(issue, want, offset)


def plain_ladder(issue: Issue, want: Want) -> Ladder:
    """Every round figure within the limits, for a party that hides nothing."""
    if issue.values:
        return _listed(issue, want)
    figures, least, most = (
        _all_figures(issue),
        max(want.least, issue.low),
        min(want.most, issue.high),
    )
    return Ladder(figures[want.allows(figures)], least, least, most, issue.high - issue.low)


@functools.lru_cache(maxsize=2048)
def _all_figures(issue: Issue) -> Array:
    return _round_figures(issue, issue.low, issue.high, issue.high - issue.low)


def _listed(issue: Issue, want: Want) -> Ladder:
    rungs = issue.grid[want.allows(issue.grid)]
    top = rungs[want.worth(rungs).argmax()] if len(rungs) else 0.0
    if want.target is not None and want.target in rungs:
        top = want.target
    return Ladder(rungs, float(top), 0.0, len(issue.values) - 1.0, 0.0)


def _ranged(issue: Issue, want: Want, offset: float) -> Ladder:
    ends = issue.ends_within(want.least, want.most)
    if not ends:
        return Ladder(np.empty(0), issue.low, issue.low, issue.high, 0.0)
    (low, high), span = ends, issue.high - issue.low
    knots = np.array([*ends, *want.codes]).clip(low, high)
    best = float(knots[want.worth(knots).argmax()])
    # The way in which figures get worse, or 0 if the best is inside the range.
    way = (best == low) - (best == high) if np.ptp(want.worths) else 0
    limit = want.most if way > 0 else want.least
    known = want.usual if want.target is None else want.target
    size = limit if math.isfinite(limit) else known or 0.0
    if way and issue.low >= 0 and size > 0 and (issue.private or span > _OPEN_ENDED * size):
        uninformative = issue.private or span > _UNINFORMATIVE * size
        cell = FINE_CELL if known is not None else RELATIVE_CELL if uninformative else CELL
        if size == limit:
            clear = 0 if uninformative else CLEARANCE * span
            size = stopping_figure(limit - way * clear, way > 0, offset, cell)
        span = size * (_NARROW_SPAN if uninformative or known is not None else 1)
        least, most = sorted([size - 2 * way * span, size + way * span * math.isinf(limit)])
        top = size - way * _RELATIVE_OPENING * span
    else:
        least, most = (
            best + side * span * stopping_share(abs(stated - best) / span, offset)
            if span and math.isfinite(stated)
            else end
            for side, stated, end in ((-1, want.least, low), (1, want.most, high))
        )
        inset = _FROM_A_PRIVATE_END if issue.private else _FROM_THE_END
        top = best + way * min(inset * span, (min(most, high) - max(least, low)) / 3)
        if way and issue.low >= 0 and 0 < limit < math.inf:
            # Nobody takes half of a price, or twice it, for a serious offer.
            top = max(top, most / 2) if way > 0 else min(top, 2 * least)
    for figure in (want.usual, want.target):
        # Offering a figure that the owner named tells nothing of the limit.
        if figure is not None and way * (limit - figure) > CLEARANCE * (issue.high - issue.low):
            least, most = min(least, figure), max(most, figure)
    least, most = max(least, low), min(most, high)
    if way and known is not None:
        top = known - way * span * (_PAST_USUAL if want.target is None else _PAST_TARGET)
        # A usual figure beyond the limit must still leave something to concede.
        top = way * min(way * top, way * (most if way > 0 else least) - _PAST_TARGET * span)
    rungs = _round_figures(issue, least, most, span)
    if not len(rungs):
        rungs, least, most = np.array([best]), min(least, best), max(most, best)
    top = float(rungs[np.abs(rungs - top).argmin()])
    return Ladder(rungs, top, least, most, span, bool(way) and known is not None)


def _round_figures(issue: Issue, least: float, most: float, span: float) -> Array:
    """Multiples of 1, 2 or 5 times a power of ten, as far as the issue's steps allow."""
    finest = max(span / _RUNGS_IN_A_SPAN, issue.integer) or 1.0
    power = 10.0 ** math.floor(math.log10(finest))
    pitch = next(power * times for times in (1, 2, 5, 10) if power * times >= finest * (1 - 1e-9))
    origin = 0.0
    if issue.step is None and span == issue.high - issue.low:
        pitch = max(pitch, issue.spacing)
    elif issue.step is not None and not _are_whole([pitch / issue.step, issue.low / issue.step]):
        pitch, origin = issue.step * math.ceil(finest / issue.step - 1e-9), issue.low
    first, last = (least - origin) / pitch, (most - origin) / pitch
    figures = origin + pitch * np.arange(math.ceil(first - 1e-9), math.floor(last + 1e-9) + 1)
    digits = 13 - math.ceil(math.log10(max(abs(least), abs(most), pitch)))
    return np.clip(figures.round(max(digits, 0)), least, most)


def _are_whole(numbers: Sequence[float]) -> bool:
    return all(abs(number - round(number)) < 1e-6 for number in numbers)
