"""Which columns to try first."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from haggler.roughsets import kernels
from haggler.roughsets.kernels import Floats, Ints
from haggler.roughsets.rows import Columns, Rows

# Columns are ranked on this many rows. What is chosen is then checked on all of them.
SAMPLE_ROWS = 1 << 14
FEWEST_IDENTIFIER_VALUES = 5


def id_like(rows: Rows, columns: Columns | None = None) -> list[int]:
    """Columns that tell most rows apart, and so fit any decision without explaining it."""
    sample = rows.sample(SAMPLE_ROWS)
    most = max(sample.size // 2, FEWEST_IDENTIFIER_VALUES - 1)
    columns = rows.conditions if columns is None else columns
    return [c for c in columns if np.count_nonzero(np.bincount(sample.codes(c))) > most]


def telling(rows: Rows) -> list[int]:
    """The columns that are not id-like, by what each alone says of the decision, beyond chance.

    This finds columns whose effects add up, even where there are too few rows to see them act
    together.
    """
    barred = id_like(rows)
    columns = [column for column in rows.conditions if column not in barred]
    left, by_chance = _score(rows, columns, np.zeros(rows.size, np.int32), rows.decisions)
    return [columns[place] for place in np.argsort(left - by_chance, kind="stable")]


def greedily(
    rows: Rows,
    outcomes: Ints,
    columns: Columns,
    start: Columns = (),
    *,
    beyond_chance: bool = False,
) -> Iterator[int]:
    """Each column that best separates the outcomes that those before it left together."""
    chosen, spare = list(start), [column for column in columns if column not in start]
    # Outcomes are counted from 0 here, so that MIXED means only what this partition finds.
    outcomes = outcomes + 1
    while spare:
        classes = rows.partition(chosen, outcomes)
        if not classes.boundary:
            return
        unsettled = classes.mixed_rows()
        groups = classes.of_row[unsettled]
        rows, outcomes = rows.take(unsettled), outcomes[unsettled]
        seen = _some_groups(groups)
        left, by_chance = _score(rows.take(seen), spare, groups[seen], outcomes[seen])
        chosen.append(spare.pop(int(np.argmin(left - by_chance if beyond_chance else left))))
        yield chosen[-1]


def _some_groups(groups: Ints) -> Ints:
    """Whole groups, up to about a sample's worth: a rare clash shows only in a whole group."""
    if len(groups) <= 2 * SAMPLE_ROWS:
        return np.arange(len(groups), dtype=np.int32)
    last = np.partition(groups, SAMPLE_ROWS)[SAMPLE_ROWS]
    return np.flatnonzero(groups <= last).astype(np.int32)


def _score(rows: Rows, columns: Columns, groups: Ints, outcomes: Ints) -> tuple[Floats, Floats]:
    order = np.argsort(groups.astype(np.int64) << 32 | outcomes)
    rows, outcomes = rows.take(order), outcomes[order]
    ends = np.append(np.flatnonzero(np.diff(groups[order])) + 1, len(order)).astype(np.int32)
    weights = rows.weights / rows.weights.max()
    scores = np.empty((2, len(columns)))
    for place, column in enumerate(columns):
        codes = rows.codes(column)
        scratch = np.zeros((3, codes.max() + 1))
        scores[:, place] = kernels.score_split(codes, outcomes, weights, ends, scratch)
    # Rounding keeps the order of additions from breaking a tie between equal columns.
    left, by_chance = scores.round(9)
    return left, by_chance
