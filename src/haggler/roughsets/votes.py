"""The support for each decision in each case, and the columns that keep every verdict."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from haggler.roughsets import reduction
from haggler.roughsets.kernels import MIXED, Floats, Ints
from haggler.roughsets.rows import Classes, Columns, Rows

# Sums of weights that differ by less than this share are equal: 0.1 + 0.2 ties with 0.3.
ROUNDING = 1e-11


@dataclass(frozen=True)
class Votes:
    """A case is a class of like rows. A side is those of its rows that share a decision."""

    cases: Classes
    sides: Classes

    @classmethod
    def kept(cls, rows: Rows, columns: Columns) -> Votes:
        return cls(rows.classes(columns), rows.classes([*columns, rows.decision]))

    @classmethod
    def counted(cls, rows: Rows, columns: Columns) -> Votes:
        return cls(rows.partition(columns), rows.partition([*columns, rows.decision]))

    @property
    def case_of_side(self) -> Ints:
        return self.cases.of_row[self.sides.first]


def agreement(rows: Rows, columns: Columns, cases: Classes) -> float:
    """The share of all support that is on the leading side of its case."""
    if not cases.boundary:
        return 1.0
    if 2 * cases.boundary < rows.size:
        votes = Votes.counted(rows.take(cases.mixed_rows()), columns)
    else:
        votes = Votes(cases, rows.partition([*columns, rows.decision]))
    leading = largest(votes.sides.support, votes.case_of_side, votes.cases.count)
    return float(1 - (votes.cases.support - leading).sum() / cases.support.sum())


def largest(values: Floats, groups: NDArray[Any], count: int) -> Floats:
    """The largest value in each group, or 0."""
    found = np.zeros(count)
    np.maximum.at(found, groups, values)
    return found


def summed(values: NDArray[Any], groups: NDArray[Any]) -> Floats:
    return np.bincount(groups, values).astype(np.float64, copy=False)


def leads(support: Floats, cases: NDArray[Any], count: int) -> NDArray[np.bool_]:
    """Whether each side has its case's most support, alone or in a tie."""
    return support >= largest(support, cases, count)[cases] * (1 - ROUNDING)


def keeping_verdicts(rows: Rows, reduct: Columns) -> list[int]:
    """The reduct, and the columns without which cases with different winners would merge.

    A reduct keeps only unanimous cases apart. It would merge a 4 to 1 approval with a 1 to 4
    rejection, and call the result a tie.
    """
    coarse = rows.classes(reduct)
    if not coarse.boundary or coarse.count == rows.classes(rows.conditions).count:
        return list(reduct)
    votes = Votes.kept(rows, rows.conditions)
    case_of_side, sides = votes.case_of_side, votes.sides
    split = np.flatnonzero(votes.cases.label[case_of_side] == MIXED)
    _, first, case = np.unique(case_of_side[split], return_index=True, return_inverse=True)
    winning = leads(sides.support[split], case, len(first))
    # Each case's set of winners gets one number, which is refined a winner at a time.
    verdicts = np.zeros(len(first), np.int64)
    winners, won = sides.label[split][winning], case[winning]
    for decision in np.unique(winners):
        verdicts *= 2
        verdicts[won[winners == decision]] += 1
        verdicts = np.unique(verdicts, return_inverse=True)[1]
    cases, outcomes = rows.take(sides.first[split[first]]), verdicts.astype(np.int32)
    return reduction.prune(
        reduction.extend(cases, outcomes, reduct),
        lambda columns: cases.clash(columns, outcomes) is None,
        keep=reduct,
    )
