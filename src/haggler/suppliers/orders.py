"""An order history as typed lines."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from haggler.suppliers import columns
from haggler.tables import Reading, Source, Table, read_table
from haggler.tables.cells import spread
from haggler.tables.numbers import usual_unit

_TYPES: dict[str, type[pl.DataType]] = {
    **dict.fromkeys(columns.HEADERS, pl.String),
    **dict.fromkeys(columns.DATES, pl.Date),
    **dict.fromkeys(columns.NUMBERS, pl.Float64),
    "outcome": pl.Boolean,
}


@dataclass(frozen=True)
class Orders:
    lines: pl.DataFrame
    """A column for every role, and the quantity's `unit`, null where the history does not say."""
    headers: dict[str, str]
    notes: list[str]
    all_headers: tuple[str, ...]


def deals_file(history: Path) -> Path:
    """Where deals go for a history that cannot be added to without risk, such as a workbook."""
    return history.with_name(f"{history.name}.deals.csv")


def read_orders(table: Table, mapping: Mapping[str, str], source: Source = None) -> Orders:
    """The table's lines, then those of any deals recorded beside its file."""
    orders = _read(table, mapping)
    if not isinstance(source, str | os.PathLike) or not deals_file(Path(source)).exists():
        return orders
    path = deals_file(Path(source))
    deals = _read(read_table(path, table.options.for_another_file(), expect=columns.HEADERS), {})
    added = f"{path}: added the deals recorded here ({deals.lines.height:,})."
    return Orders(
        pl.concat([orders.lines, deals.lines]),
        deals.headers | orders.headers,
        [*orders.notes, added, *deals.notes],
        orders.all_headers,
    )


def read_column(table: Table, role: str, header: str) -> Reading:
    if role in columns.DATES:
        return table.dates(header)
    if role in columns.NUMBERS:
        return table.numbers(header, mixed_units=True)
    if role == "outcome":
        return columns.read_outcomes(table, header)
    return table.reading(header, table.text(header), "a name")


def _differ(units: pl.Series | None) -> bool:
    return units is not None and units.drop_nulls().n_unique() > 1


def _read(table: Table, mapping: Mapping[str, str]) -> Orders:
    headers = columns.find_columns(table, mapping)
    table, notes = columns.named_rows(table, headers["supplier"])
    readings = {role: read_column(table, role, header) for role, header in headers.items()}
    notes += [reading.note for reading in readings.values() if reading.note]
    lines = pl.DataFrame({role: reading.values for role, reading in readings.items()}).select(
        pl.col(role) if role in readings else pl.lit(None, kind).alias(role)
        for role, kind in _TYPES.items()
    )
    units = {role: reading.units for role, reading in readings.items() if reading.units is not None}
    codes = lines["currency"].drop_nulls().unique()
    currencies = spread(lines["currency"], codes, pl.select(usual_unit(pl.lit(codes))).to_series())
    lines = lines.with_columns(
        currency=pl.coalesce(currencies, units.get("unit price")),
        unit=units.get("quantity", pl.lit(None, pl.String)),
    )
    for name, several in (
        ("currency", "prices are in several currencies or units"),
        ("unit", "quantities are in several units"),
    ):
        if _differ(lines[name]):
            notes.append(f"{table.name}: {several}, and compared within each.")
        else:
            lines = lines.with_columns(pl.lit(None, pl.String).alias(name))
    if _differ(units.get("value")) or lines["currency"].count():
        value = pl.lit(None, pl.Float64)
    else:
        value = pl.coalesce("value", pl.col("quantity") * pl.col("unit price"))
    lines = lines.with_columns(value=value)

    unlike = pl.lit(False)
    if units.keys() >= {"quantity", "received"}:
        unlike = pl.lit(units["quantity"] != units["received"])
    faults = {
        "ordered": (pl.col("delivered") < pl.col("ordered"), "a delivery before its order"),
        "quantity": (pl.col("quantity") <= 0, "a quantity of 0 or less"),
        "received": ((pl.col("received") < 0) | unlike, "a receipt below 0 or in another unit"),
        "unit price": (pl.col("unit price") <= 0, "a price of 0 or less"),
    }
    for role, (test, fault) in faults.items():
        odd = lines.select(test.fill_null(False)).to_series()
        if odd.any():
            notes += columns.count_rows(table, odd, fault, f"{headers[role]!r} is not used there")
            lines = lines.with_columns(pl.when(~odd).then(role).alias(role))
    for role in ("ordered", "due", "quantity", "unit price"):
        if role in headers and table.frame[headers[role]].count():
            empty = table.frame[headers[role]].is_null()
            fault = f"nothing in {headers[role]!r}"
            notes += columns.count_rows(table, empty, fault, "the other cells are used")
    if "delivered" in headers:
        awaited = table.frame[headers["delivered"]].is_null()
        notes += columns.count_rows(table, awaited, "no delivery yet", "neither late nor on time")
        # Nothing received on an open order is not a short delivery.
        nothing_yet = pl.lit(awaited) & (pl.col("received") == 0)
        lines = lines.with_columns(received=pl.when(~nothing_yet).then("received"))
    return Orders(lines, headers, notes, table.headers)
