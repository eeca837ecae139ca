"""An appraisal in sentences and short figures."""

from __future__ import annotations

import shlex
from collections.abc import Sequence

import polars as pl

from haggler.suppliers.appraisal import Appraisal, by_need
from haggler.suppliers.standings import Supplier

_MOST_LOOKALIKES = 10

Shown = tuple[list[str], list[list[str]]]
"""Headings and rows."""


def overview(appraisal: Appraisal, suppliers: Sequence[Supplier]) -> Shown:
    """The ranking, without the columns that have nothing to show."""
    with_halo = any(one.rank != one.rank_without_halo for one in appraisal.suppliers)
    rows = [
        {
            "Rank": one.rank,
            "Supplier": one.name,
            "Score": one.score and f"{one.score:.2f}",
            "90% range": one.score and f"{one.low:.1f}–{one.high:.1f}",
            "Lines": f"{one.lines:,}" if appraisal.columns else None,
            "Late": one.late,
            "Overdue": one.overdue or None,
            "Returned": one.returned or None,
            "First order": one.first_order,
            "Without halo": one.rank_without_halo if with_halo else None,
            "Stance": f"{one.stance.tone} {one.emotion:+.2f}",
        }
        for one in suppliers
    ]
    headings = [name for name in rows[0] if any(row[name] is not None for row in rows)]
    return headings, [[_figure(row[name]) for name in headings] for row in rows]


def shown(table: pl.DataFrame) -> Shown:
    return table.columns, [list(map(_figure, row)) for row in table.iter_rows()]


def _figure(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:,.0f}" if abs(cell) >= 1000 else f"{cell:.3g}"
    return "" if cell is None else str(cell)


def firmness(appraisal: Appraisal, most: int = 3) -> list[str]:
    """How far weights must move to change the leader."""
    leaders = [one.name for one in appraisal.suppliers if one.rank == 1]
    if len(leaders) > 1:
        return [
            f"{len(leaders):,} suppliers share the lead, among them {leaders[0]} and {leaders[1]}."
        ]
    return [
        f"{tip.new_leader} takes the lead if the weight of {tip.criterion} "
        f"{'rises' if tip.tips_at > tip.weight else 'falls'} from {tip.weight:.1%} "
        f"to {tip.tips_at:.1%} of its group."
        for tip in appraisal.sensitivity[:most]
        if tip.tips_at is not None
    ] or [f"No change to any one weight takes the lead from {leaders[0]}."]


def approach(supplier: Supplier) -> str:
    stance = supplier.stance
    return (
        f"With {supplier.name}, be {stance.tone}, persuade by {stance.persuasion}, and concede at "
        f"{stance.pace:.2f} times the usual pace. Your limits stay as they are."
    )


def remarks(appraisal: Appraisal, *, with_columns: bool = True) -> list[str]:
    """What was left out or could not be read, and which names may be one firm."""
    lines = [f"Left out, with no data: {group}." for group in by_need(appraisal.left_out)]
    renamed = [
        f"{role} = {header!r}"
        for role, header in appraisal.columns.items()
        if header.lower() != role
    ]
    if renamed and with_columns:
        lines.append(f"Columns used: {', '.join(renamed)}. --column ROLE=HEADER changes them.")
    lines += [
        f"These may be one firm: {', '.join(map(repr, group[:5]))}. --same NAME=NAME joins two."
        for group in appraisal.lookalikes[:_MOST_LOOKALIKES]
    ]
    if len(appraisal.lookalikes) > _MOST_LOOKALIKES:
        lines.append(f"--json lists all {len(appraisal.lookalikes):,} groups of similar names.")
    return [*appraisal.notes, *lines]


def commands(supplier: Supplier) -> list[str]:
    """How to take a supplier's stance into a negotiation, and bring the result back."""
    return [
        f"haggler negotiate SCENARIO --stance buyer={supplier.emotion:g}",
        f"haggler chat SCENARIO --for buyer --stance {supplier.emotion:g}",
        f"haggler record HISTORY --supplier {shlex.quote(supplier.name)} --outcome good",
    ]
