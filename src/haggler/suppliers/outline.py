"""Cells that an export leaves blank because the supplier, order or line above already has them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from haggler.tables import Table

_OF_AN_ORDER = ("order", "ordered", "due", "currency", "status", "cancelled", "type", "outcome")
_OF_A_LINE = (
    *("item", "variant", "line", "ordered", "due", "quantity", "unit", "pack size"),
    *("unit price", "price per", "pricing unit", "discount", "currency", "status", "cancelled"),
)
_MOST_LOST = 0.15
_DETAILS = ("item", "quantity", "unit price", "received", "outcome")


@dataclass(frozen=True)
class Outline:
    table: Table
    """With each parent's cells in all of its rows."""
    kinds: pl.DataFrame
    """For each row: whether it only `opens` a group, is `bare` of all but figures, or `adds` a
    receipt to the line above."""


def fill_outline(table: Table, headers: Mapping[str, str]) -> Outline:
    def blank(*roles: str) -> pl.Series:
        """Whether a row has nothing in any of these roles that the table has."""
        filled = (pl.col(headers[role]).is_not_null() for role in roles if role in headers)
        return table.frame.select(
            ~pl.any_horizontal(pl.repeat(False, pl.len()), *filled)
        ).to_series()

    def as_above(role: str) -> pl.Series:
        cells = table.frame[headers[role]] if role in headers else blank()
        return cells.eq_missing(cells.shift())

    def fill(roles: list[str], rows: pl.Series) -> Table:
        names = {headers[role] for role in roles if role in headers}
        return table.continued(names, rows) if rows.any() else table

    def has(*roles: str) -> bool:
        return any(role in headers for role in roles)

    described = ("item", "ordered", "due", "delivered", "outcome")
    bare = blank(*described) & has(*described)
    undetailed = blank(*_DETAILS) if has(*_DETAILS) else bare
    unnamed, itemless = blank("supplier"), blank("item")

    dittos = unnamed & ~_gaps(table.frame[headers["supplier"]], blank("order", "ordered"))
    table = fill(["supplier"], dittos)
    in_order = dittos & blank("order")
    if has("order"):
        unnumbered = blank("order") & blank("ordered") & ~blank("quantity") & as_above("supplier")
        in_order |= unnumbered | (~blank("order") & as_above("order") & as_above("supplier"))
    if in_order.any():
        # A column belongs to the order if no later line of any order fills it.
        lines = in_order & ~(bare & blank("unit price") & ~blank("quantity", "value"))
        parents = [role for role in (*_OF_AN_ORDER, "delivered") if blank(role).filter(lines).all()]
        # Where orders are written out in each row, a blank tick or date is that line's own.
        is_outlined = blank("order").filter(lines).any() and (
            has("order") or any(has(role) and role in parents for role in ("ordered", "due"))
        )
        if not is_outlined:
            parents = [role for role in parents if role in ("ordered", "due", "currency")]
        elif not ("due" in parents or has("received")):
            parents = [role for role in parents if role != "delivered"]
        table = fill(["order", *parents], in_order)

    uncounted = blank("quantity") & has("quantity")
    adds = in_order & uncounted & (itemless | as_above("item"))
    adds &= ~blank("received") | (~blank("delivered") & itemless & has("item"))
    adds &= ~bare | blank("value")
    table = fill(list(_OF_A_LINE), adds)
    if has("item") and itemless.any() and not (as_above("item") & ~itemless).any():
        leads = table.headers.index(headers["item"]) < table.headers.index(headers["supplier"])
        table = fill(["item"], ~undetailed & (leads | (dittos & (not has("order")))))
    heads_group = (in_order | dittos).shift(-1, fill_value=False)
    opens = undetailed & heads_group & ~undetailed.shift(-1, fill_value=True)
    opens |= undetailed & bare & heads_group
    return Outline(table, pl.DataFrame({"opens": opens, "bare": bare, "adds": adds}))


def _gaps(names: pl.Series, is_undated: pl.Series) -> pl.Series:
    """Where nearly every order names its supplier, one that does not has simply lost the name."""
    lost = names.is_null() & (~is_undated | is_undated.all())
    if not lost.any() or names.drop_nulls().is_unique().all():
        return lost & False
    return lost & (lost.sum() < _MOST_LOST * len(names))
