"""Finding the table in a grid of cells: its header, and the rows that are not data."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence

import polars as pl

from haggler.tables.names import spellings
from haggler.tables.totals import find_totals, is_number
from haggler.units import unit_named

HEAD_ROWS = 100
ROW = "\x00row"
UNLOADED = "\x00unloaded"
"""A hash of the cells in the columns that were not loaded."""

Row = Sequence[str | None]

# Under the data: a total with a count in its label, or a remark such as "Exported on 5 May".
_FOOTER = re.compile(
    r"^(?:(?:grand )?totals?\b|合\s*计|总\s*计|共).*[\d:：]|^[^:：]{1,40}[:：]$", re.IGNORECASE
)
_REMARK = re.compile(
    r"^[-*=_~(（※]|[:：]\s|：|^(?:page|printed|exported|generated|created|prepared|downloaded)\b.*"
    r"(?:\d|\b(?:by|on|at|from)\b)|^end of |^confidential$|^\d+ (?:rows|records|lines)\b|制表|导出",
    re.IGNORECASE,
)
MOST_FOOTER_ROWS = 20
_UNIT = re.compile(r"[(\[（].*[)\]）]")


def count_expected(row: Row, expect: Collection[str]) -> int:
    """How many of the row's cells spell one of the folded names in `expect`."""
    return sum(not spellings(cell).isdisjoint(expect) for cell in row if cell)


def find_header(head: Sequence[Row], expect: Collection[str]) -> int | None:
    """The row with most of the expected names, or else the first that spans the table."""
    filled = [[cell for cell in row if cell and cell.strip()] for row in head]
    if not any(filled):
        return None
    spanning = _first_spanning(head, filled)
    known = [count_expected(row, expect) for row in filled] if expect else [0]
    if not max(known):
        return spanning
    best = [position for position, count in enumerate(known) if count == max(known)]
    named = max(best, key=lambda position: min(len(filled[position]), 3))
    # A lone name may be a value, such as "Award", in a row that runs on from a whole header.
    is_value = (
        max(known) == 1
        and len(filled[spanning]) >= len(filled[named]) > 1
        and all(len(row) > 1 for row in filled[spanning:named])
        and not _has_number(filled[spanning])
        and (_has_number(filled[named]) or not any(map(_has_number, filled[named:])))
    )
    return min(spanning, named) if is_value else named


def _has_number(cells: Sequence[str]) -> bool:
    return any(map(is_number, cells))


def _first_spanning(head: Sequence[Row], filled: Sequence[Sequence[str]]) -> int:
    widths = sorted(len(row) for row in filled if row)
    width = widths[round((len(widths) - 1) * 0.75)]
    for position, row in enumerate(filled):
        has_corner = len(row) == width - 1 > 1 and not head[position][0]
        is_label = len(row) <= 2 and any(cell.endswith((":", "：")) for cell in row)
        if (len(row) >= 0.75 * width or has_corner) and not is_label:
            return position
    return next(position for position, row in enumerate(filled) if row)


def whole_header(head: Sequence[Row], at: int) -> tuple[Row, int, int]:
    """The header's cells, and its first and last row: "Date" may span "Planned" and "Actual"."""
    for first in (at, at - 1):
        if 0 <= first < len(head) - 1 and (joined := _two_tiers(head[first], head[first + 1])):
            return joined, first, first + 1
    return head[at], at, at


def _two_tiers(upper: Row, lower: Row) -> Row | None:
    """Under a heading that spans no others, the lower row is empty or merged with it."""
    if len(upper) != len(lower) or not upper or not upper[0] or re.search(r"\d", str(lower)):
        return None
    starts = [at for at, cell in enumerate(upper) if cell]
    names: list[str | None] = []
    tiers = set()
    for start, end in zip(starts, [*starts[1:], len(upper)], strict=True):
        parts = lower[start:end]
        if len(parts) > 1 and all(parts):
            names += [f"{upper[start]} {part}" for part in parts]
            tiers.add(2)
        elif parts[0] in (None, "", upper[start]) and not any(parts[1:]):
            names += upper[start:end]
            tiers.add(1)
        else:
            return None
    return names if tiers == {1, 2} else None


def name_columns(header: Row) -> list[str]:
    """A name for each column. A repeated one is numbered, so that no lookup picks it blindly."""
    names = [" ".join((cell or "").split()) for cell in header]
    counts, seen = Counter(names), Counter[str]()
    for position, name in enumerate(names):
        seen[name] += 1
        if not name:
            names[position] = f"column {position + 1}"
        elif counts[name] > 1:
            names[position] = f"{name} ({seen[name]})"
    names = list(map(literal, names))
    while len(set(names)) < len(names):
        names = [name + "'" * names[:position].count(name) for position, name in enumerate(names)]
    return names


def literal(name: str) -> str:
    """A column's name, quoted if polars would take it for a pattern."""
    return f"'{name}'" if name == "*" or (name.startswith("^") and name.endswith("$")) else name


def tidy(cells: pl.LazyFrame) -> pl.DataFrame:
    """Trim the text, make empty cells null, and drop empty rows."""
    text = pl.col(pl.String).str.strip_chars(" \t\n\r\xa0\u3000\u200b\u202f\ufeff\x1a")
    frame = cells.with_columns(
        pl.when(text != "").then(text).name.keep(), pl.col(pl.Float32, pl.Float64).fill_nan(None)
    ).collect(engine="streaming")
    # A spreadsheet hides the apostrophe that keeps a cell from being a formula.
    frame = frame.with_columns(
        column.str.replace(r"^'([-=+@])", "${1}")
        for column in frame.select(pl.col(pl.String))
        if column.str.starts_with("'").any()
    )
    filled = frame.select(pl.any_horizontal(pl.exclude(ROW, UNLOADED).is_not_null())).to_series()
    return frame if filled.all() else frame.filter(filled)


def drop_furniture(frame: pl.DataFrame) -> tuple[pl.DataFrame, list[int]]:
    """Drop totals, footers, repeated headers and a row of units. Also gives their numbers."""
    names = [name for name in frame.columns if name not in (ROW, UNLOADED)]
    if frame.is_empty() or len(names) < 2:
        return frame, []
    label = pl.coalesce(names)
    repeated = pl.sum_horizontal(pl.col(name) == name for name in names) > len(names) / 2
    is_rule = (label == "```") | label.str.starts_with("-----") | label.str.starts_with("=====")
    dropped = frame.filter(repeated | is_rule)[ROW].to_list()
    footer = _footer(frame.select(ROW, *names), frame.select(label).to_series())
    frame = frame.head(len(frame) - len(footer))
    dropped += frame[ROW].filter(find_totals(frame.select(names))).to_list()
    if _gives_units(frame.select(names).row(0)):
        dropped.append(frame[ROW][0])
    kept = frame.filter(~pl.col(ROW).is_in(dropped)) if dropped else frame
    return kept, sorted({*dropped, *footer})


def _gives_units(row: Row) -> bool:
    """Units need no brackets in a row that has nothing where the names go."""
    cells = [cell for cell in row if cell and not _UNIT.fullmatch(cell)]
    return not cells or (not row[0] and all(cell == "-" or unit_named(cell) for cell in cells))


def _footer(frame: pl.DataFrame, labels: pl.Series) -> list[int]:
    """The last rows, from the first that reads as a remark, if none of them is filled like data."""
    rows = frame.tail(MOST_FOOTER_ROWS + 1).rows()
    start = len(rows)
    for place in range(len(rows) - 1, 0, -1):
        number, *cells = rows[place]
        label, *rest = (cell for cell in cells if cell)
        if (labels == label).sum() > 1 or len(rest) + 1 >= sum(map(bool, rows[0][1:])):
            break
        is_apart = number > rows[place - 1][0] + 1 and len(label.split()) > 4
        is_remark = all(_REMARK.search(cell) or cell.endswith(":") for cell in (label, *rest))
        if _FOOTER.search(label) or is_remark or (is_apart and not rest):
            start = place
        elif rest:
            break
    return [number for number, *_ in rows[start:]]
