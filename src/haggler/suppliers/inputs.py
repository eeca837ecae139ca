"""The user's files, told apart and read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from haggler.errors import InputError
from haggler.suppliers import columns
from haggler.suppliers.ahp import Hierarchy
from haggler.suppliers.orders import Orders, read_orders
from haggler.suppliers.ratings import Ratings, expected_headers, rated_columns, read_ratings
from haggler.tables import Source, Table, TableOptions, read_table

_ONLY_IN_HISTORIES = {"item", "order", "ordered", "due", "delivered", "received"}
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
    history = None
    if orders is not None:
        expect = columns.expected_headers(mapping)
        table = read_table(orders, options, expect=expect, only_expected=True)
        if ratings is None and _holds_ratings(table, mapping, hierarchy):
            ratings = orders
        else:
            history = read_orders(table, mapping, orders)
            options = options.for_another_file()
    if ratings is None:
        return history, None
    table = read_table(ratings, options, expect=[*expected_headers(hierarchy), *mapping.values()])
    return history, read_ratings(table, hierarchy, anchors, scale, mapping)


def _holds_ratings(table: Table, mapping: Mapping[str, str], hierarchy: Hierarchy) -> bool:
    if _ONLY_IN_HISTORIES & columns.find_columns(table, mapping).keys():
        return False
    return bool(rated_columns(table, hierarchy).keys() - _IN_BOTH)
