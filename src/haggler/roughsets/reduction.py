"""Finding one reduct quickly, and keeping it true as rows arrive."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from haggler.parallel import Pool
from haggler.roughsets import ranking
from haggler.roughsets.kernels import Ints
from haggler.roughsets.rows import Columns, Rows

Column = TypeVar("Column", int, str)
Test = Callable[[list[Column]], bool]

ONE_THREAD = Pool(None, 1)


def without(columns: Sequence[Column], column: Column) -> list[Column]:
    return [other for other in columns if other != column]


def shortest_start(
    order: Sequence[Column], suffices: Test[Column], at_least: int = 0
) -> list[Column]:
    """The shortest start of `order` that suffices, or all of it. Short starts are tried first."""
    failed, step = at_least - 1, 1
    enough = len(order)
    while failed + 1 < enough:
        length = min(failed + step, (failed + enough + 1) // 2)
        if suffices(list(order[:length])):
            enough = length
        else:
            failed, step = length, 2 * step
    return list(order[:enough])


def prune(
    columns: Sequence[Column],
    suffices: Test[Column],
    pool: Pool = ONE_THREAD,
    keep: Sequence[Column] = (),
) -> list[Column]:
    """Drop columns, the last first, until none can go. The pool's size does not change which."""
    kept = list(columns)
    untried = [column for column in reversed(kept) if column not in keep]
    while untried:
        batch, untried = untried[: pool.size], untried[pool.size :]
        answers = list(pool.map(suffices, [without(kept, column) for column in batch]))
        spare = [column for column, answer in zip(batch, answers, strict=True) if answer]
        if spare:
            kept.remove(spare[0])
            untried = spare[1:] + untried
    return kept


def indispensable(
    suspects: Sequence[Column], columns: Sequence[Column], suffices: Test[Column]
) -> list[Column]:
    """The suspects that `columns` cannot do without. One test may clear many at once."""
    if not suspects or suffices([column for column in columns if column not in suspects]):
        return []
    if len(suspects) == 1:
        return list(suspects)
    halves = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
    return [column for half in halves for column in indispensable(half, columns, suffices)]


def simplest(rows: Rows, candidates: list[list[int]]) -> list[int]:
    """Fewest columns, except that one more is worth it if it more than halves the classes."""

    def complexity(columns: list[int]) -> float:
        return len(columns) + math.log2(rows.partition(columns).count)

    # A near tie goes to the earlier candidate.
    return min(enumerate(candidates), key=lambda pair: complexity(pair[1]) + pair[0] / 2)[1]


def extend(rows: Rows, outcomes: Ints, start: Columns) -> list[int]:
    """`start` and enough further columns to determine the outcomes, id-like ones last."""
    last = ranking.id_like(rows)
    first = [column for column in rows.conditions if column not in last]
    chosen = [*start, *ranking.greedily(rows, outcomes, first, start)]
    return chosen + list(ranking.greedily(rows, outcomes, last, chosen)) if last else chosen


def guess(rows: Rows) -> list[int]:
    """The simpler of two reducts of a sample."""
    sample = rows.sample(ranking.SAMPLE_ROWS)
    outcomes = sample.partition(sample.conditions).outcomes()

    def suffices(columns: list[int]) -> bool:
        return sample.clash(columns, outcomes) is None

    order = list(dict.fromkeys([*ranking.telling(sample), *sample.conditions]))
    candidates = [shortest_start(order, suffices), extend(sample, outcomes, [])]
    return simplest(sample, [prune(columns, suffices) for columns in candidates])


class Reducer:
    """A reduct of some growing rows.

    For each of its columns it remembers two rows that only that column tells apart. While those
    pairs stand and no new row clashes, an update looks at the new rows alone.
    """

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._size = 0
        self._columns: list[int] = []
        self._witnesses: dict[int, tuple[int, int]] = {}

    def reduct(self, pool: Pool) -> list[int]:
        if self._size != self._rows.size:
            self._columns = self._repair(self._columns or guess(self._rows), pool)
            self._size = self._rows.size
        return self._columns

    def outcomes(self) -> Ints:
        """As `Classes.outcomes` for all conditions. Call `reduct` first."""
        return self._rows.classes(self._columns).outcomes()

    def _repair(self, columns: list[int], pool: Pool) -> list[int]:
        rows = self._rows
        finest = rows.classes(columns)
        if boundary := finest.boundary:
            finest = rows.classes(rows.conditions)
        outcomes = functools.cache(finest.outcomes) if finest.boundary else lambda: rows.decisions
        if boundary > finest.boundary:
            columns = extend(rows, outcomes(), columns)

        def still_needed(column: int) -> bool:
            if column not in self._witnesses:
                return False
            pair = self._witnesses[column]
            one, other = finest.label[finest.of_row[list(pair)]]
            return one != other and not rows.differences(*pair)[without(columns, column)].any()

        def suffices(fewer: list[int]) -> bool:
            pair = rows.clash(fewer, outcomes())
            if pair is not None:
                differs = rows.differences(*pair)
                self._witnesses.update({column: pair for column in doubted if differs[column]})
            return pair is None

        doubted = [column for column in columns if not still_needed(column)]
        columns = prune(columns, suffices, pool, [c for c in columns if c not in doubted])
        # File the rows now, so that the next update has only its own rows to file.
        rows.classes(columns)
        return columns
