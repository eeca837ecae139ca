"""A sheet of ratings: a row for each supplier, or for each rater of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from haggler.errors import InputError
from haggler.suppliers import columns, criteria
from haggler.suppliers.ahp import Hierarchy
from haggler.suppliers.ahp.matrices import Array
from haggler.suppliers.grades import Graded, grade
from haggler.tables import Table

_USUAL_SCALES = (5, 7, 10, 100)
# The map that turns Yu et al.'s ratings (their Table 2) into their grades (Table 3).
_SEVEN_POINT_GRADES = (1, 2, 3, 4, 4, 5, 5)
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


def grade_ratings(ratings: Array, scale: int) -> Array:
    """Grades for ratings from 1 to `scale`."""
    if scale == len(_SEVEN_POINT_GRADES):
        return np.interp(ratings, np.arange(scale) + 1, _SEVEN_POINT_GRADES)
    return grade(ratings, np.linspace(1 if scale <= 10 else 0, scale, 5).tolist())


def expected_headers(hierarchy: Hierarchy) -> list[str]:
    names = (criteria.spellings(node.name) for path, node, *_ in hierarchy.walk() if path)
    return [*columns.HEADERS["supplier"], *(name for spellings in names for name in spellings)]


def rated_columns(table: Table, hierarchy: Hierarchy) -> dict[str, str]:
    names = [node.name for path, node, *_ in hierarchy.walk() if path]
    return {name: header for name in names if (header := table.find(*criteria.spellings(name)))}


def read_ratings(
    table: Table,
    hierarchy: Hierarchy,
    anchors: Mapping[str, Sequence[float]],
    scale: int | None,
    mapping: Mapping[str, str],
) -> Ratings:
    """`anchors` grade the columns that hold a measurement of their own, not a rating."""
    mapping = {role: header for role, header in mapping.items() if table.find(header)}
    found = columns.find_columns(table, mapping)
    table, notes = columns.named_rows(table, found["supplier"])
    headers = rated_columns(table, hierarchy)
    used = {*headers.values(), found["supplier"], found.get("outcome")}
    unused = ", ".join(repr(header) for header in table.headers if header not in used)
    advice = "Name a column of your own in a --hierarchy file to use it."
    if not headers:
        known = ", ".join(leaf.node.name for leaf in hierarchy.leaves())
        raise InputError(f"{table.name}: no column is an indicator ({known}). {advice}")
    if unused:
        notes.append(f"{table.name}: not indicators, so not used: {unused}. {advice}")

    readings = {name: table.numbers(header) for name, header in headers.items()}
    values = {name: reading.values.to_numpy() for name, reading in readings.items()}
    rated = {headers[name]: values[name] for name in values if name not in anchors}
    if scale is None:
        scale = _infer_scale(table, rated)
        if rated:
            notes.append(f"{table.name}: ratings are read as out of {scale}. --scale changes that.")
    elif scale < 2:
        raise InputError(f"The scale is the highest rating possible, such as 5, not {scale}.")
    _check_scale(table, rated, scale, "Correct it, or give the highest rating with --scale.")
    grades = {
        name: grade(column, anchors[name]) if name in anchors else grade_ratings(column, scale)
        for name, column in values.items()
    }
    outcomes = columns.read_outcomes(table, found["outcome"]) if "outcome" in found else None
    notes += [
        reading.note for reading in (*readings.values(), outcomes) if reading and reading.note
    ]
    suppliers = table.text(found["supplier"])
    return Ratings(suppliers, values, grades, outcomes.values if outcomes else None, notes)


def _infer_scale(table: Table, rated: Mapping[str, Array]) -> int:
    """The smallest usual scale that fits. A few high cells are typos, not a larger scale."""
    cells = _filled(rated.values())
    for scale in _USUAL_SCALES:
        over = int((cells > scale).sum())
        stray = over <= max(len(cells) >= 10, len(cells) * (0.05 if scale == 7 else 0.5))
        if not over or (scale > 5 and stray):
            return scale
    return _USUAL_SCALES[-1]


def _filled(columns: Iterable[Array]) -> Array:
    cells = np.concatenate([np.empty(0), *columns])
    return cells[~np.isnan(cells)]


def _check_scale(table: Table, rated: Mapping[str, Array], scale: int, advice: str) -> None:
    lowest = 1 if scale < 10 else 0
    for header, values in rated.items():
        outside = np.flatnonzero((values < lowest) | (values > scale))
        if len(outside):
            raise InputError(
                f"{table.place(int(outside[0]))}, column {header!r}: {values[outside[0]]:g} is not "
                f"a rating from {lowest} to {scale}. {advice} A column that holds a measurement "
                "needs 'grades' in a --hierarchy file."
            )
