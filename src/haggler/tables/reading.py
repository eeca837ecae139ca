"""One way in for every kind of table."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from haggler.errors import InputError
from haggler.tables import layout
from haggler.tables.cells import some_rows
from haggler.tables.delimited import Delimited
from haggler.tables.layout import ROW
from haggler.tables.names import fold, spellings
from haggler.tables.options import TableOptions
from haggler.tables.table import Table

Source = Any
"""A path, or a polars or pandas frame."""

MOST_BYTES = 4 * 2**30
MOST_COLUMNS = 16_384
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    source: Source,
    options: TableOptions | None = None,
    *,
    expect: Iterable[str] = (),
    only_expected: bool = False,
) -> Table:
    """Read a file or frame. Titles, empty rows and totals are passed over.

    `expect` lists names that the header may have, which helps to find it and its sheet.
    With `only_expected`, other columns are not loaded.
    """
    options = options or TableOptions()
    folded = {fold(name) for name in expect}
    keep = folded if only_expected else None
    if not isinstance(source, str | os.PathLike):
        return _from_frame(_as_polars(source), "the table", options, keep)
    path = Path(source)
    try:
        kind = file_kind(path)
        if kind == "parquet":
            return _from_frame(pl.scan_parquet(path, glob=False), str(path), options, keep)
        if kind == "workbook":
            return _from_workbook(path, options, folded, keep)
        return _from_text(path, options, folded, keep)
    except OSError as error:
        reason = error.strerror or error
        raise InputError(f"{path}: cannot be read ({reason}). Check the path.") from error
    except pl.exceptions.PolarsError as error:
        reason = str(error).splitlines()[0]
        raise InputError(f"{path}: the file is damaged ({reason}). Save it again.") from error


def file_kind(path: Path) -> str:
    """Whether a file is "parquet", a "workbook" or "text". Its name can lie, so look inside."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path}: this is not a plain file. Give a CSV, Excel or Parquet file.")
    with path.open("rb") as file:
        mark = file.read(4)
    if not mark:
        raise InputError(f"{path}: the file is empty.")
    if mark == b"PAR1":
        return "parquet"
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path}: the file is over the limit of 4 GB. Save it as Parquet.")
    return "workbook" if mark in _WORKBOOK_MARKS else "text"


def _as_polars(source: Any) -> pl.LazyFrame:
    if isinstance(source, pl.DataFrame | pl.LazyFrame):
        return source.lazy()
    if not hasattr(source, "iloc") or not hasattr(source, "columns"):
        raise InputError(
            f"Give a file's path, or a polars or pandas frame, not a {type(source).__name__}."
        )
    if any(name is not None and name not in source.columns for name in source.index.names):
        source = source.reset_index()
    names = layout.name_columns([str(name) for name in source.columns])
    return pl.LazyFrame([_from_pandas(source.iloc[:, at], name) for at, name in enumerate(names)])


def _from_pandas(cells: Any, name: str) -> pl.Series:
    """By way of NumPy, so that pyarrow is not needed and a column may mix types."""
    if cells.dtype.kind == "M":
        return pl.Series(name, cells.dt.tz_localize(None).to_numpy("datetime64[us]"))
    if cells.dtype.kind in "biuf" and cells.to_numpy().dtype != object:
        return pl.Series(name, cells.to_numpy())
    values = cells.astype(object).where(cells.notna(), None).tolist()
    if len(set(map(type, values)) - {type(None)}) > 1:
        values = [None if value is None else str(value) for value in values]
    return pl.Series(name, values)


def _from_frame(
    frame: pl.LazyFrame, name: str, options: TableOptions, keep: Collection[str] | None
) -> Table:
    headers = list(map(layout.literal, frame.collect_schema().names()))
    if not headers:
        raise InputError(f"{name}: there are no columns.")
    loaded = frame.select(_columns(headers, keep)).with_row_index(ROW, 1)
    cells = layout.tidy(loaded.cast({pl.Categorical: pl.String}))
    return _finish(cells, name, headers, options)


def _from_workbook(
    path: Path, options: TableOptions, expect: Collection[str], keep: Collection[str] | None
) -> Table:
    from haggler.tables.workbooks import read_sheet

    sheet, grid, rivals = read_sheet(path, options.sheet, expect)
    head = grid.head(layout.HEAD_ROWS).rows()
    at = _header(head, expect, str(path))
    table = _from_grid(grid.lazy(), head[at], at, str(path), options, keep)
    notes = table.notes
    if rivals:
        others = ", ".join(map(repr, rivals))
        notes += (f"{path}: read the sheet {sheet!r}, not {others}. --sheet picks another.",)
    return replace(table, notes=notes)


def _from_text(
    path: Path, options: TableOptions, expect: Collection[str], keep: Collection[str] | None
) -> Table:
    text = Delimited.open(path, options.encoding)
    head = text.head()
    at = _header(head, expect, text.name)
    grids = text.grids(len(head[at]) + 1)
    try:
        return _from_grid(next(grids), head[at], at, text.name, options, keep)
    except pl.exceptions.ComputeError:
        lenient = next(grids, None)
        if lenient is None:
            raise
        return _from_grid(lenient, head[at], at, text.name, options, keep)


def _header(head: Sequence[layout.Row], expect: Collection[str], name: str) -> int:
    at = layout.find_header(head, expect)
    if at is None:
        raise InputError(f"{name}: the file is empty.")
    if len(head[at]) > MOST_COLUMNS:
        raise InputError(f"{name}: there are more than the limit of {MOST_COLUMNS:,} columns.")
    return at


def _from_grid(
    grid: pl.LazyFrame,
    header: layout.Row,
    at: int,
    name: str,
    options: TableOptions,
    keep: Collection[str] | None,
) -> Table:
    """The rows under the header. A grid with a spare column shows rows that are too long."""
    names = layout.name_columns(header)
    columns = _columns(names, keep)
    spare = "\x00spare"
    if len(grid.collect_schema()) > len(names):
        columns.append(pl.nth(len(names)).alias(spare))
    cells = layout.tidy(grid.select(columns).with_row_index(ROW, 1).filter(pl.col(ROW) > at + 1))
    if spare in cells.columns and cells[spare].count():
        raise InputError(
            f"{name}, row {cells.drop_nulls(spare)[ROW][0]}: there are more cells than the "
            f"header's {len(names)}. Put quotation marks around a cell that holds the separator."
        )
    unused = {
        column
        for column, cell in zip(names, header, strict=True)
        if not (cell or "").strip() and (column not in cells.columns or not cells[column].count())
    }
    cells, dropped = layout.drop_furniture(cells.select(pl.exclude(spare, *unused)))
    table = _finish(cells, name, [column for column in names if column not in unused], options)
    table = replace(table, header_row=at + 1)
    if not dropped:
        return table
    note = f"{name}: left out totals, footers or repeated headings ({some_rows(dropped)})."
    return replace(table, notes=(note,))


def _columns(headers: Sequence[str], keep: Collection[str] | None) -> list[pl.Expr]:
    """The first column is always loaded, as it labels a row of totals."""
    return [
        pl.nth(position).alias(header)
        for position, header in enumerate(headers)
        if keep is None or position == 0 or not spellings(header).isdisjoint(keep)
    ]


def _finish(cells: pl.DataFrame, name: str, headers: Sequence[str], options: TableOptions) -> Table:
    return Table(cells.drop(ROW), name, cells[ROW], tuple(headers), options)
