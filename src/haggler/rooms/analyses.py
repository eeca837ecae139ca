"""The scorecard and the committee's decision. Run these in the workshop, whose folder is empty."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from haggler.errors import InputError
from haggler.rooms import deals, views
from haggler.rooms.uploads import Upload
from haggler.suppliers import Appraisal, appraise, wording
from haggler.suppliers.orders import deals_file
from haggler.tables import ColumnsNeeded, TableOptions

if TYPE_CHECKING:
    from haggler.roughsets import GroupDecision

MOST_ROWS = 500

# Messages name the file that they are about, so these are named for people.
_ORDERS, _RATINGS, _VOTES, _DEALS = map(
    Path, ("Order history", "Ratings", "Votes", "Awarded deals")
)
_OPTION = re.compile(
    r"(?<![\w-])--(column|rating-column|same|scale|ratings|decimal|date-order|sheet|encoding"
    r"|ignore|as-of|rate|currency|decision|support|agent|case|criteria|tolerance)\b"
)
_PAIRED = ("columns", "rating_columns", "rates", "same")
_SECTION_ROWS = 50


def appraisal_of(upload: Upload | None, awarded: list[views.Deal]) -> Appraisal:
    """From the uploaded history and the deals awarded since."""
    options = dict(upload.options) if upload else {}
    options |= {name: _pairs(name, options.get(name, [])) for name in _PAIRED}
    options["ask"] = bool(upload and not upload.is_stored)
    notes: list[str] = []
    while True:
        try:
            appraisal = _appraised(upload, awarded, dict(options))
            return replace(appraisal, notes=_reworded([*appraisal.notes, *notes]))
        except InputError as error:
            # Deleting a deal can take a name away, and the stored history must still open.
            gone = {
                pair[0]
                for pair in options["same"].items()
                if any(f"No supplier is named {name!r}" in str(error) for name in pair)
            }
            if not gone:
                raise
            options["same"] = {old: new for old, new in options["same"].items() if old not in gone}
            notes.append(f"Part of `same` is not used. {error}")


def _appraised(
    upload: Upload | None, awarded: list[views.Deal], options: dict[str, Any]
) -> Appraisal:
    orders = _saved(_ORDERS, upload.data if upload else None)
    ratings = _saved(_RATINGS, upload.ratings if upload else None)
    with _naming_fields():
        if orders:
            if awarded:
                deals.lines(awarded).write_parquet(deals_file(orders))
            same_file = upload and upload.data == upload.ratings
            appraisal = appraise(orders, orders if same_file else ratings, **options)
            if awarded and not appraisal.columns:
                orders, ratings = None, orders  # it was a sheet of ratings
        if not orders:
            if awarded:
                deals.lines(awarded).write_parquet(_DEALS)
                options["columns"] = {}
            appraisal = appraise(_DEALS if awarded else None, ratings, **options)
    return appraisal


def scorecard(upload: Upload | None, awarded: list[views.Deal]) -> views.Scorecard:
    appraisal = appraisal_of(upload, awarded)
    summary = [*wording.firmness(appraisal), appraisal.learning.summary]
    return views.Scorecard(
        id=upload.id if upload else "",
        source=upload.source if upload else _DEALS.name,
        options=upload.options if upload else {},
        headers=list(appraisal.headers),
        has_ratings=any(step.kind == "ratings" for step in appraisal.steps),
        summary=summary,
        **_parsed(json.dumps(appraisal.as_dict(), default=str)),
    )


def decision_of(upload: Upload) -> GroupDecision:
    from haggler.roughsets import decide

    options = dict(upload.options)
    reading = {name: options.pop(name, None) for name in ("decimal", "sheet", "encoding")}
    with _naming_fields():
        result = decide(
            _saved(_VOTES, upload.data),
            options=TableOptions(**reading),
            ask=not upload.is_stored,
            **options,
        )
    return replace(result, notes=_reworded(result.notes))


def decision(upload: Upload) -> views.Decision:
    from haggler.roughsets import summary

    result = decision_of(upload)
    parts = _parsed(result.to_json())
    return views.Decision(
        id=upload.id,
        source=upload.source,
        options=upload.options,
        summary=summary.headline(result),
        sections=list(map(vars, summary.sections(result, _SECTION_ROWS))),
        **{
            key: part[:MOST_ROWS] if isinstance(part, list) else part for key, part in parts.items()
        },
    )


def _saved(path: Path, data: bytes | None) -> Path | None:
    if data is None:
        return None
    path.write_bytes(data)
    return path


def _pairs(name: str, typed: list[str]) -> dict[str, str]:
    pairs = [text.partition("=") for text in typed]
    if not all(sign for _, sign, _ in pairs):
        raise InputError(f"Each of `{name}` is two things joined by '=', as in supplier=Vendor.")
    return {first.strip(): second.strip() for first, _, second in pairs}


def _parsed(text: str) -> dict[str, Any]:
    return json.loads(text, parse_constant=lambda _: None)


def _reworded(notes: Iterable[str]) -> list[str]:
    """The command's options are the upload's fields here."""

    def field(option: re.Match[str]) -> str:
        name = option[1].replace("-", "_")
        return f"`{name}s`" if f"{name}s" in _PAIRED else f"`{name}`"

    return [
        _OPTION.sub(field, note).replace(deals_file(_ORDERS).name, _DEALS.name) for note in notes
    ]


@contextmanager
def _naming_fields() -> Iterator[None]:
    try:
        yield
    except ColumnsNeeded as question:
        raise ColumnsNeeded(question.steps, *_reworded([str(question)])) from None
    except InputError as error:
        raise InputError(*_reworded([str(error)])) from None
