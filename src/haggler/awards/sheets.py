"""An award as tables for an ERP."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import polars as pl

from haggler.awards.results import Award
from haggler.errors import InputError
from haggler.files import PathLike
from haggler.tables import write_csv, write_workbook

Row = dict[str, Any]

_FIGURES = ("quantity", "price", "amount", "landed")
_COLUMNS = ("kind", "supplier", "item", "quantity", "unit", "price", "amount", "currency", "landed")


def write_award(path: PathLike, award: Award) -> None:
    """One table, whose amounts add up to the total. A workbook also has the orders and quotes."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise InputError(f"{path}: an award's name ends in .xlsx or .csv.")
    rows = [row | {"currency": award.currency} for row in _rows(award)]
    if suffix != ".xlsx":
        # As text, a decimal keeps every digit and no more.
        texts = [row | {n: f"{row[n]:f}" for n in _FIGURES if n in row} for row in rows]
        write_csv(path, pl.DataFrame(texts, dict.fromkeys((*_COLUMNS, "text"), pl.String)))
        return
    quoted = [
        {"item": item, "supplier": supplier, **asdict(line)}
        for supplier, quote in award.quotes.items()
        for item, line in quote.lines.items()
    ]
    ordered = [{name: row.get(name) for name in (*_COLUMNS, "text")} for row in rows]
    sheets = {"Award": ordered, "Orders": [asdict(each) for each in award.orders], "Quotes": quoted}
    write_workbook(path, {name: _frame(each) for name, each in sheets.items() if each})


def _frame(rows: list[Row]) -> pl.DataFrame:
    cells = [
        {name: cell if isinstance(cell, str | None) else float(cell) for name, cell in row.items()}
        for row in rows
    ]
    return pl.DataFrame(cells, infer_schema_length=None)


def _rows(award: Award) -> Iterator[Row]:
    for order in award.orders:
        quote, whose = award.quotes[order.supplier], {"supplier": order.supplier}
        lines = [each for each in award.awards if each.supplier == order.supplier]
        yield from ({"kind": "line", **asdict(line)} for line in lines)
        if order.charges:
            yield whose | {"kind": "charges", "amount": order.charges}
        if rebate := order.total - order.charges - sum(line.amount for line in lines):
            yield whose | {"kind": "discount", "amount": rebate}
        for name, value in quote.terms.items():
            yield whose | {"kind": "term", "text": f"{name}: {value}"}
        if quote.valid_until:
            yield whose | {"kind": "term", "text": f"valid until: {quote.valid_until}"}
        for each in quote.conditions:
            kind = f"condition ({each.treatment})"
            yield whose | {"kind": kind, "item": each.item, "text": each.words}
        yield from (whose | {"kind": "note", "text": note} for note in quote.notes)
    for gap in award.unawarded:
        yield {"kind": "unawarded", "item": gap.item, "quantity": gap.quantity, "text": gap.why}
    for supplier, cause in award.left_out.items():
        yield {"kind": "left out", "supplier": supplier, "text": cause}
