"""The user's files, told apart and read."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from haggler.errors import InputError
from haggler.suppliers import columns
from haggler.suppliers.ahp import Hierarchy
from haggler.suppliers.measures import MEASURES
from haggler.suppliers.orders import Orders, read_orders
from haggler.suppliers.ratings import Ratings, expected_headers, rated_columns, read_ratings
from haggler.tables import Source, Table, TableOptions, read_table

_ONLY_IN_HISTORIES = {"order", "ordered", "due", "delivered", "received"}
_IN_BOTH = {"price", "quantity"}


def read_inputs(
    orders: Source,
    ratings: Source,
    mapped: Mapping[str, str] | None,
    hierarchy: Hierarchy,
    anchors: Mapping[str, Sequence[float]],
    scale: int | None,
    options: TableOptions,
) -> tuple[Orders | None, Ratings | None]:
    """A lone table is taken as ratings if that is what its columns are."""
    if orders is None and ratings is None:
        raise InputError("Give an order history, a sheet of ratings, or both.")
    mapping = columns.checked_mapping(mapped)
    history, taken = None, list[str]()
    if orders is not None:
        expect = columns.expected_headers(mapping)
        table = read_table(orders, options, expect=expect, only_expected=True)
        if ratings is None and _holds_ratings(table, mapping, hierarchy):
            ratings = orders
        else:
            history = read_orders(table, mapping, orders)
            if ratings is None:
                history.notes.extend(_unused_ratings(table, history, hierarchy))
            elif _is_same(orders, ratings):
                taken = list(history.headers.values())
            options = options if taken else options.for_another_file()
    if ratings is None:
        return history, None
    table = read_table(ratings, options, expect=[*expected_headers(hierarchy), *mapping.values()])
    return history, read_ratings(table, hierarchy, anchors, scale, mapping, taken)


def _holds_ratings(table: Table, mapping: Mapping[str, str], hierarchy: Hierarchy) -> bool:
    roles = columns.find_columns(table, mapping).keys()
    if _ONLY_IN_HISTORIES & roles:
        return False
    # Ratings may say what each firm sells, and a list of priced items may rate one thing.
    lists_purchases = "item" in roles and len(roles) > 2
    return len(rated_columns(table, hierarchy).keys() - _IN_BOTH) > lists_purchases


def _unused_ratings(table: Table, history: Orders, hierarchy: Hierarchy) -> list[str]:
    rated = rated_columns(table, hierarchy, history.headers.values())
    shown = ", ".join(repr(header) for name, header in rated.items() if name not in MEASURES)
    note = f"{table.name}: to use {shown} as ratings, give the same file with --ratings too."
    return [note] if shown else []


def _is_same(first: Source, second: Source) -> bool:
    if isinstance(first, str | os.PathLike) and isinstance(second, str | os.PathLike):
        return Path(first).resolve() == Path(second).resolve()
    return first is second
