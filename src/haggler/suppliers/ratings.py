"""A sheet of ratings: a row for each supplier, or for each rater of it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from haggler.errors import InputError
from haggler.suppliers import columns, criteria
from haggler.suppliers.ahp import Hierarchy
from haggler.suppliers.ahp.matrices import Array
from haggler.suppliers.grades import Graded, grade
from haggler.suppliers.scales import grade_columns
from haggler.tables import Table

# We take one person's rating to be good to about half a grade.
_RATER_DOUBT = 0.5


@dataclass(frozen=True)
class Ratings:
    suppliers: pl.Series
    values: dict[str, Array]
    grades: dict[str, Array]
    outcomes: pl.Series | None
    notes: list[str]

    def graded(self, who: pl.Series, count: int) -> dict[str, Graded]:
        """The mean over each supplier's raters. A row whose `who` is null is left out."""
        return {name: self._graded(name, who, count) for name in self.grades}

    def _graded(self, name: str, who: pl.Series, count: int) -> Graded:
        given = ~np.isnan(self.grades[name]) & who.is_not_null().to_numpy()
        at = who.filter(given).to_numpy()
        raters = np.bincount(at, minlength=count).astype(float)
        raters[raters == 0] = np.nan
        value = np.bincount(at, self.values[name][given], count) / raters
        mean = np.bincount(at, self.grades[name][given], count) / raters

        def evidence(at: int) -> str:
            return f"rated {value[at]:.3g}" + (f" by {raters[at]:.0f}" if raters[at] > 1 else "")

        return Graded(mean.round(6), _RATER_DOUBT / np.sqrt(raters), evidence)


def expected_headers(hierarchy: Hierarchy) -> list[str]:
    names = (criteria.spellings(node.name) for path, node, *_ in hierarchy.walk() if path)
    return [*columns.HEADERS["supplier"], *(name for spellings in names for name in spellings)]


def rated_columns(
    table: Table, hierarchy: Hierarchy, taken: Collection[str] = ()
) -> dict[str, str]:
    names = [node.name for path, node, *_ in hierarchy.walk() if path]
    found = {name: table.find(*criteria.spellings(name)) for name in names}
    return {name: header for name, header in found.items() if header and header not in taken}


def read_ratings(
    table: Table,
    hierarchy: Hierarchy,
    anchors: Mapping[str, Sequence[float]],
    scale: int | None,
    mapping: Mapping[str, str],
    taken: Collection[str],
) -> Ratings:
    """`anchors` grade the columns that hold a measurement of their own, not a rating.

    `taken` are the columns that were already read as an order history.
    """
    mapping = {role: header for role, header in mapping.items() if table.find(header)}
    found = columns.find_columns(table, mapping)
    table, notes = columns.named_rows(table, found["supplier"])
    headers = rated_columns(table, hierarchy, taken)
    used = {*headers.values(), *taken, found["supplier"], found.get("outcome")}
    unused = ", ".join(repr(header) for header in table.headers if header not in used)
    advice = "Name a column of your own in a --hierarchy file to use it."
    if not headers:
        known = ", ".join(leaf.node.name for leaf in hierarchy.leaves())
        raise InputError(f"{table.name}: no column is an indicator ({known}). {advice}")
    if unused:
        notes.append(f"{table.name}: not indicators, so not used: {unused}. {advice}")

    readings = {name: table.numbers(header) for name, header in headers.items()}
    values = {name: reading.values.to_numpy() for name, reading in readings.items()}
    rated = {name: reading for name, reading in readings.items() if name not in anchors}
    grades, remarks = grade_columns(table, rated, scale)
    grades |= {name: grade(values[name], anchors[name]) for name in values if name in anchors}
    notes += remarks
    outcomes = columns.read_outcomes(table, found["outcome"]) if "outcome" in found else None
    notes += [
        reading.note for reading in (*readings.values(), outcomes) if reading and reading.note
    ]
    suppliers = table.text(found["supplier"])
    return Ratings(suppliers, values, grades, outcomes.values if outcomes else None, notes)
