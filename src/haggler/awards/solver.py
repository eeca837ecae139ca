"""Runs HiGHS with no gap, in the order of steps that suits an award."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import Bounds, LinearConstraint, OptimizeResult, milp
from scipy.sparse import csr_array

from haggler.errors import InputError

Sum = list[tuple[int, float]]  # variables, by their places, and their factors
Row = tuple[Sum, float, float]  # a sum, and its lowest and highest values

MOST_SECONDS = 20
_PACKING_SECONDS = 1
_MOST_TO_PACK = 400
_NEAR = 1e-5
_TOLERANCE = 1e-8
_OPTIMAL, _OUT_OF_TIME, _INFEASIBLE = range(3)
_OPTIONS = {
    "mip_rel_gap": 0,
    "mip_feasibility_tolerance": _TOLERANCE,
    # These programs are nearly solved at the root, so preparing for a search only slows them.
    "mip_detect_symmetry": False,
    "mip_heuristic_run_feasibility_jump": False,
}


class Solution(NamedTuple):
    values: list[float]
    gap: float


def too_fine() -> InputError:
    return InputError(
        "The figures have too many digits to solve exactly. Count the largest lines in thousands."
    )


def minimise(
    score: Sum,
    rows: Sequence[Row],
    tops: Sequence[float],
    whole: Sequence[bool],
    lines: Sequence[Sequence[int]],
    ceiling: float,
    is_shared: bool,
) -> Solution | None:
    """None if nothing scores under the ceiling. `lines` group the variables that supply each.

    To fill shares to the last cent with whole units is a knapsack, which no solver proves quickly.
    So a large program that `is_shared` stops once it is very near, and gives the gap.
    """
    sums, lows, highs = zip(*rows, strict=True)
    matrix = _matrix([*sums, score], len(tops))
    costs, constraints = matrix[[-1]].toarray()[0], LinearConstraint(matrix[:-1], lows, highs)
    top, integer = np.array(tops, dtype=float), np.array(whole)

    def run(integers: ArrayLike, bounds: Bounds, seconds: float, presolve: bool) -> OptimizeResult:
        options = _OPTIONS | {"time_limit": seconds, "presolve": presolve}
        with warnings.catch_warnings(action="ignore"):  # of options that only HiGHS knows
            found = milp(
                costs, constraints=constraints, integrality=integers, bounds=bounds, options=options
            )
        if found.status not in (_OPTIMAL, _OUT_OF_TIME, _INFEASIBLE):
            raise too_fine()
        return found

    # Once the switches are set, quantities mostly come out whole unasked, and much sooner.
    loose = run(integer & (top == 1), Bounds(0, top), MOST_SECONDS, presolve=False)
    if not _has_answer(loose) or (bound := _bound(loose)) >= ceiling:
        return None
    best, rounded = loose, np.rint(loose.x)
    if (broken := integer & (np.abs(loose.x - rounded) > _TOLERANCE)).any():
        free = ~integer
        for places in (list(each) for each in lines if broken[list(each)].any()):
            free[places] = True
        near = Bounds(np.where(free, 0, rounded), np.where(free, top, rounded))
        best = run(integer, near, _PACKING_SECONDS, presolve=True)
        packs = is_shared and best.x is not None and best.fun - bound <= _NEAR * abs(bound)
        if not (packs and len(top) > _MOST_TO_PACK):
            seconds = _PACKING_SECONDS if packs else MOST_SECONDS
            full = run(integer, Bounds(0, top), seconds, presolve=False)
            if best.x is None and not _has_answer(full):
                return None
            if full.x is not None:
                bound = max(bound, _bound(full))
                best = full if best.x is None or full.fun < best.fun else best
    gap = best.fun - bound
    return Solution(np.rint(best.x).tolist(), gap if gap > 1e-5 + 1e-12 * abs(bound) else 0.0)


def _has_answer(found: OptimizeResult) -> bool:
    if found.x is None and found.status == _OUT_OF_TIME:
        raise InputError(f"No award was found in {MOST_SECONDS} s. Loosen a rule.")
    return found.x is not None


def _bound(found: OptimizeResult) -> float:
    return found.fun if found.status == _OPTIMAL else found.mip_dual_bound


def _matrix(sums: Sequence[Sum], width: int) -> csr_array:
    cells = np.array([part for each in sums for part in each], dtype=float).reshape(-1, 2)
    rows = np.repeat(np.arange(len(sums), dtype=np.int32), [len(each) for each in sums])
    return csr_array((cells[:, 1], (rows, cells[:, 0].astype(np.int32))), shape=(len(sums), width))
