"""Cells as people type them, made into values that are equal when they mean the same."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import polars as pl

from haggler.errors import InputError
from haggler.roughsets import frames
from haggler.roughsets.cuts import FEW_VALUES, LONGEST_SCALE, Cuts, even_points, is_continuous
from haggler.tables import Table

Cleaned = tuple[pl.Series, str | None]

_NUMBER_SHARE = 0.8
_GLANCE = 1000
_SHOWN = 3


def clean(table: Table, name: str) -> Cleaned:
    """A column as numbers if that is what it holds, or else as text. Also gives any remark."""
    cells = table.frame[name]
    if cells.dtype.is_decimal():
        return cells.cast(pl.Float64), None
    if cells.dtype != pl.String or not cells.count():
        return cells, None
    whole = cells.cast(pl.Int64, strict=False)
    if whole.null_count() == cells.null_count():
        return whole, None
    first = cells.is_first_distinct() & cells.is_not_null()
    # Reading each spelling once is quicker, and a message still names its first row.
    spellings = replace(table, frame=cells.to_frame()).filter(first)
    texts = spellings.frame[name]
    if texts.head(_GLANCE).str.contains(r"\d").sum() >= _NUMBER_SHARE * min(len(texts), _GLANCE):
        if len(texts) > LONGEST_SCALE:
            return _as_numbers(table, name) or _in_one_case(cells, texts)
        if (read := _as_numbers(spellings, name)) and read[1]:
            return _as_numbers(table, name) or read
        if read:
            return cells.replace_strict(texts, read[0], default=None), None
    return _in_one_case(cells, texts)


def _as_numbers(table: Table, name: str) -> Cleaned | None:
    """A few values such as "2 years" or "1,200" can stay as typed. Many must be read to be cut."""
    texts = table.frame[name].drop_nulls()
    few = len(texts) <= FEW_VALUES
    if few and texts.str.contains(r"\p{L}|%").any():
        return None
    try:
        reading = table.numbers(name, mixed_units=True)
    except InputError:
        if few:
            return None
        raise
    numbers = reading.values
    if reading.unreadable > (0 if few else (1 - _NUMBER_SHARE) * len(texts)):
        return None
    if reading.units is not None:
        # Sizes such as "8 GB" and "1 TB", or codes such as "1a", are names. Prices are not.
        if not is_continuous(numbers) or texts.n_unique() <= LONGEST_SCALE:
            return None
        table.numbers(name)
    if (numbers.abs() >= 2**53).any():
        return None
    return (numbers.cast(pl.Int64) if (numbers % 1 == 0).all() else numbers), reading.note


def _in_one_case(cells: pl.Series, texts: pl.Series) -> Cleaned:
    """Spellings that differ only in case or spacing become the first of them."""
    key = texts.str.to_lowercase().str.replace_all(r"\s+", " ")
    # In a column of letter codes, "a" and "A" may well be two values.
    is_alphabet = key.n_unique() > FEW_VALUES and (texts.str.len_chars() == 1).all()
    if is_alphabet or key.is_unique().all():
        return cells, None
    pairs = pl.DataFrame({"typed": texts, "key": key})
    pairs = pairs.select("typed", meant=pl.col("typed").first().over("key"))
    pairs = pairs.filter(pl.col("typed") != pl.col("meant"))
    shown = ", ".join(f"{typed!r} as {meant!r}" for typed, meant in pairs.head(_SHOWN).rows())
    return cells.replace(pairs["typed"], pairs["meant"]), f"In {cells.name!r}, read {shown}."


def clean_support(table: Table, name: str) -> Cleaned:
    numbers = table.numbers(name).values
    return pl.Series(name, frames.read_support(numbers, table.place)), None


def decision_cuts(table_name: str, decisions: pl.Series) -> Cuts:
    """A decision that is a score or an amount is cut into ranges. Class numbers are not."""
    distinct = decisions.drop_nulls().n_unique()
    is_amount = decisions.dtype.is_float() or distinct > LONGEST_SCALE
    if decisions.dtype.is_integer():
        numbers = decisions.drop_nulls().to_numpy()
        is_amount = is_amount and np.ptp(numbers.astype(np.float64)) > 1.5 * distinct
    if is_amount and is_continuous(decisions):
        numbers = decisions.cast(pl.Float64).sort().to_numpy()
        return Cuts({decisions.name: even_points(numbers[np.isfinite(numbers)])})
    if distinct > max(LONGEST_SCALE, decisions.count() / 2):
        raise InputError(
            f"{table_name}: {decisions.name!r} has {distinct:,} different values, so it does not "
            "look like a decision. Name the decision column with --decision."
        )
    return Cuts()
