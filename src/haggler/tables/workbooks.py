"""Excel and OpenDocument sheets as a grid of text cells."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path

import fastexcel
import polars as pl

from haggler.errors import InputError, suggest
from haggler.tables.extent import check_extent
from haggler.tables.layout import HEAD_ROWS, count_expected, find_header
from haggler.tables.names import matches
from haggler.tables.numbers import TWO_READINGS

# The library's names for a sheet's error values.
_ERRORS = {"NA": "#N/A", "Div0": "#DIV/0!", "Name": "#NAME?", "GettingData": "#BUSY!"}


def read_sheet(
    path: Path, wanted: str | None, expect: Collection[str]
) -> tuple[str, pl.DataFrame, list[str]]:
    """The sheet that holds the table, its cells, and the other sheets that look as likely."""
    check_extent(path)
    try:
        book = fastexcel.read_excel(path.read_bytes())
        names = book.sheet_names
        if wanted is not None:
            names = matches(wanted, names)[:1]
            if not names:
                hint = suggest(wanted, book.sheet_names)
                raise InputError(f"{path}: no sheet is named {wanted!r}. {hint}")
        sheets = {name: _load(book, name, "string") for name in names}
        grids = {name: _cells(sheet) for name, sheet in sheets.items()}
        promise = {
            name: (*_promise(grids[name], expect), sheets[name].visible == "visible")
            for name in names
        }
        best, *rivals = (name for name in names if promise[name] == max(promise.values()))
        return best, _settle_stored_numbers(book, best, grids[best]), rivals
    except fastexcel.FastExcelError as error:
        raise InputError(
            f"{path}: the workbook cannot be opened. It may be damaged or have a password. "
            "Save it again as .xlsx or .csv."
        ) from error


def _load(book: fastexcel.ExcelReader, name: str, kind: fastexcel.DType) -> fastexcel.ExcelSheet:
    return book.load_sheet(name, header_row=None, skip_rows=0, dtypes=kind)


def _cells(sheet: fastexcel.ExcelSheet) -> pl.DataFrame:
    """An error value is spelled as the sheet shows it, so that it is not taken for a blank."""
    batch, failures = sheet.to_arrow_with_errors()
    grid = pl.DataFrame(batch)
    spelled: dict[int, dict[int, str]] = {}
    for failure in failures.errors if failures else ():
        if kind := re.search(r"Error\((\w+)\)", failure.detail):
            row, column = failure.offset_position
            spelled.setdefault(column, {})[row] = _ERRORS.get(kind[1], f"#{kind[1].upper()}!")
    return grid.with_columns(
        grid.to_series(column).scatter(sorted(cells), [cells[row] for row in sorted(cells)])
        for column, cells in spelled.items()
    )


def _promise(grid: pl.DataFrame, expect: Collection[str]) -> tuple[int, bool]:
    head = grid.head(HEAD_ROWS).rows()
    header = find_header(head, expect)
    if header is None:
        return -1, False
    return count_expected(head[header], expect), grid.width > 1 and grid.height > header + 2


def _settle_stored_numbers(
    book: fastexcel.ExcelReader, name: str, grid: pl.DataFrame
) -> pl.DataFrame:
    """A stored 1.234 has one reading, unlike the text "1.234". A fourth decimal shows that."""
    doubtful = [cells.name for cells in grid if cells.str.contains(TWO_READINGS).any()]
    if not doubtful:
        return grid
    # Asked for booleans, the library gives null for text cells and a value for stored numbers.
    stored = _load(book, name, "boolean").to_polars()
    return grid.with_columns(
        pl.when(stored[column].is_not_null() & pl.col(column).str.contains(TWO_READINGS))
        .then(pl.col(column) + "0")
        .otherwise(column)
        .alias(column)
        for column in doubtful
    )
