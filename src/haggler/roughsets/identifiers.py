"""Columns that name things. They fit any decision perfectly, and explain none."""

from __future__ import annotations

import re

import polars as pl

# In a smaller table, "low, medium, high" differ in every row too.
FEWEST_NAMES = 6
MANY_NAMES = 20
SAMPLE_ROWS = 20_000
_ID_HEADER = re.compile(
    r"(?i:(?:^|[\W_])(?:id|uuid|name|no|nr|number|code|key|index|#)\W*$)|[a-z]I[dD]$"
    r"|(?:编号|序号|名称|姓名|代码)$"
)


def find_identifiers(frame: pl.DataFrame, cases: int | None = None) -> dict[str, str]:
    """Each such column, with the reason. `cases` is how many things were voted on, if known."""
    sample = frame.sample(SAMPLE_ROWS, seed=0) if frame.height > SAMPLE_ROWS else frame
    reasons = {}
    for cells in sample:
        distinct = cells.drop_nulls().n_unique()
        if distinct < FEWEST_NAMES and not (distinct == frame.height and _is_titled_id(cells)):
            continue
        each = "row" if distinct == sample.height else "case" if distinct == cases else None
        most = 2 * distinct > min(cells.count(), sample.height)
        if _is_titled_id(cells) and (each or most) and not cells.dtype.is_float():
            reasons[cells.name] = "it holds names or ids"
        elif cells.dtype.is_numeric():
            if each and _counts_up(frame[cells.name]):
                reasons[cells.name] = f"it numbers the {each}s"
        elif each or (most and distinct > MANY_NAMES):
            reasons[cells.name] = f"it differs in {'every ' + each if each else 'most rows'}"
    return reasons


def _is_titled_id(cells: pl.Series) -> bool:
    return bool(_ID_HEADER.search(cells.name))


def _counts_up(cells: pl.Series) -> bool:
    """Whole numbers from 0 or 1 with hardly a gap, or in a run that follows the rows' order."""
    if not cells.dtype.is_integer():
        return False
    numbers = cells.drop_nulls().unique(maintain_order=True).cast(pl.Float64).to_numpy()
    low, span = numbers.min(), numbers.max() - numbers.min() + 1
    in_order = bool((numbers[1:] > numbers[:-1]).all())
    return span <= 1.1 * len(numbers) and (low in (0, 1) or in_order)
