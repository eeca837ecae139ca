"""Rows that sum up other rows, wherever their label stands."""

from __future__ import annotations

import re
from collections.abc import Sequence

import polars as pl

_NUMBER = r"(?:[A-Z]{3})?[\W\d]*\d[\W\d]*(?:[A-Z]{3}|元)?"
_PART = r"sub-? ?totals?|zwischensumme|sous-total|小\s*计|汇\s*总"
_WHOLE = r"(?:grand )?totals?|total general|sum|(?:gesamt)?summe|gesamt|[合总總]\s*[计計]"
_BARE = rf"(?i)^[*\s]*(?:{_PART}|{_WHOLE})\s*[:：]?$"
# These open or close a label that names its group: "Total for Acme", "Acme Total".
_OPENING = rf"(?i)^(?:{_PART}|{_WHOLE})(?:\s*[-–:：(（]\s*|\s+(?:(?:for|of|für)\s+)?)"
_CLOSING = rf"(?i)(?:\s*[-–:(（]?\s*(?:{_PART}|[合总][计計])|[\s(-]+(?:totals?|ergebnis))[:：)）]?$"
_PLAINLY = rf"(?i){_PART}|^totals? for |[合总][计計]"
_PERIOD = (
    r"(?i)^(?:(?:\d{4}|q[1-4]|fy ?\d+|\d\d?月|\d{4}年|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?"
    r"|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?"
    r"|order|po|supplier|vendor|month|year|page|\d\d)[-/\s]*)+$"
)
_HINTS = ["total", "sum", "gesamt", "ergebnis", "计", "計", "总"]
_AVERAGE = r"(?i)^(?:average|平均)\s*[:：]?$"
_TALLY = r"\d[\d,.]* ?[^\W\d]+|[A-Z]{2,3}"
_DATE = r"\d[-/]\d|\d\.\d\d?\.\d"


def has_labels(cells: pl.Series) -> pl.Series:
    """A quick first sift for the cells that may label a total."""
    return cells.str.contains_any(_HINTS, ascii_case_insensitive=True).fill_null(False)


def is_number(cell: str) -> bool:
    return re.fullmatch(_NUMBER, cell) is not None


def find_totals(frame: pl.DataFrame) -> pl.Series:
    """Whether each row is a total or a subtotal."""
    found = pl.repeat(False, frame.height, eager=True)
    for at, cells in enumerate(frame):
        if (suspect := has_labels(cells)).any():
            found |= _labelled_in(frame, at, suspect)
    # "Average" is also a grade, so it labels a summary only once, under all the data.
    averages = frame.select(pl.coalesce(pl.all()).str.contains(_AVERAGE)).to_series().arg_true()
    if len(averages) == 1 and found[averages[0] + 1 :].all():
        figures = [cell for cell in frame.row(averages[0]) if cell][1:]
        found[averages[0]] = all(map(is_number, figures))
    return found


def _labelled_in(frame: pl.DataFrame, at: int, suspect: pl.Series) -> pl.Series:
    """A firm may be called Total Supplies, but no other row is then called Supplies."""
    before, after = frame.columns[:at], frame.columns[at + 1 :]
    label = pl.col(frame.columns[at])
    rows = frame.filter(suspect)
    group = label.str.replace(_OPENING, "").str.replace(_CLOSING, "").str.strip_chars(" :：)）")
    groups = rows.select(group).to_series()
    seen = [cells.filter(~suspect & cells.is_in(groups.implode())).unique() for cells in frame]
    # The group's own name may have the word too, as in "Total Tools Total".
    shorter = (label.str.replace(end, "") for end in (_OPENING, _CLOSING))
    names_group = (group != label) & (
        group.is_in(pl.concat(seen).implode())
        | pl.any_horizontal((each != label) & each.is_in(label.implode()) for each in shorter)
        | group.str.contains(_PERIOD)
        | label.str.contains(_PLAINLY)
    )
    has_gap = pl.any_horizontal(pl.all().is_null())
    is_last = pl.lit(suspect.arg_true() == frame.height - 1)
    # Alone, "Total" may be an oil company or a grade, and then its row is filled like any other.
    leads = _all([pl.col(name).is_null() for name in before])
    word = pl.when(leads).then(label.str.to_lowercase()).otherwise(label)
    is_bare = label.str.contains(_BARE) & (has_gap | (leads & is_last) | (word != "total"))
    undated = _all([~pl.col(name).str.contains(_DATE) | ~has_gap for name in before])
    # The group's name may have a cell of its own, after the label.
    named = pl.concat([*seen, frame.to_series(at).filter(~suspect).drop_nulls().unique()])
    figures = _all([_is_figure(pl.col(name), has_gap, named) for name in after])
    is_plain = label.str.contains(_PLAINLY)
    has_figure = leads | is_plain | ~_all([~pl.col(name).str.contains(r"\d") for name in after])
    totals = rows.select((is_bare | names_group) & figures & has_figure & (undated | is_plain))
    return suspect.clone().scatter(suspect.arg_true(), totals.to_series().fill_null(False))


def _is_figure(cell: pl.Expr, has_gap: pl.Expr, groups: pl.Series) -> pl.Expr:
    is_sum = cell.str.contains(f"^(?:{_NUMBER})$") & ~cell.str.contains(_DATE)
    is_tally = has_gap & cell.str.contains(f"^(?:{_TALLY})$")
    return is_sum | is_tally | (has_gap & cell.is_in(groups.implode()))


def _all(tests: Sequence[pl.Expr]) -> pl.Expr:
    """An empty cell passes any test."""
    return pl.all_horizontal(True, *(test.fill_null(True) for test in tests))
