"""A room's deal and transcript as files. An export holds only what the view given to it holds."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, Literal

import polars as pl

from haggler.rooms import deals, moves, public, views
from haggler.rooms.database import Database
from haggler.rooms.room import Room
from haggler.scenarios.issues import Terms
from haggler.tables import write_csv, write_workbook

Name = Literal["room.json", "room.xlsx", "transcript.csv", "deal.csv"]
Shown = public.SupplierRoom | views.OwnerRoom


def for_supplier(db: Database, token: str, name: Name) -> bytes:
    shown = moves.view(db, token)
    return _export(name, shown, shown)


def for_owner(db: Database, identity: str, name: Name) -> bytes:
    room = Room.owned(db, identity)
    return _export(name, room.for_owner("", room.transcript()), room.for_supplier([]))


def deal_lines(db: Database) -> bytes:
    return _written(write_csv, deals.lines(deals.listed(db), with_conditions=True))


def _export(name: Name, room: Shown, heading: public.SupplierRoom) -> bytes:
    if name == "room.json":
        about = heading.model_dump(include={"title", "buyer", "issues"}, mode="json")
        whole = about | room.model_dump(exclude={"link"}, mode="json")
        return json.dumps(whole, ensure_ascii=False, indent=2).encode()
    if name == "room.xlsx":
        sheets = {"Deal": _deal(heading), "Transcript": _transcript(room, heading)}
        return _written(write_workbook, sheets)
    return _written(write_csv, _deal(heading) if name == "deal.csv" else _transcript(room, heading))


def _written(write: Callable[[Path, Any], None], content: Any) -> bytes:
    with tempfile.TemporaryDirectory(prefix="haggler-") as folder:
        write(path := Path(folder, "export"), content)
        return path.read_bytes()


def _deal(room: public.SupplierRoom) -> pl.DataFrame:
    """Terms are given only once they are agreed, and the status says whether they are approved."""
    agreed = room.offer.terms if room.offer and room.status == "awaiting_approval" else room.deal
    about = {name: [getattr(room, name)] for name in ("title", "buyer", "supplier", "status")}
    carried = room.offer if agreed else None
    qualified = {
        "conditions": ["; ".join(carried.conditions) if carried else ""],
        "valid until": [f"{carried.valid_until or ''}" if carried else ""],
    }
    return pl.DataFrame(about | _term_columns(room, [agreed], about | qualified) | qualified)


def _transcript(room: Shown, heading: public.SupplierRoom) -> pl.DataFrame:
    messages = room.messages
    said: dict[str, list[Any]] = {
        "id": [message.id for message in messages],
        "time (UTC)": [f"{message.at:%Y-%m-%d %H:%M:%S}" for message in messages],
        "sender": [message.sender for message in messages],
        "text": [message.text for message in messages],
    }
    if isinstance(room, views.OwnerRoom):
        said |= {
            "worth": [message.worth for message in room.messages],
            "mood": [message.mood and message.mood.label for message in room.messages],
            "reason": [message.reason and message.reason.text for message in room.messages],
        }
    offers = [message.terms for message in messages]
    qualified = {"conditions": ["; ".join(message.conditions or ()) for message in messages]}
    return pl.DataFrame(said | _term_columns(heading, offers, said | qualified) | qualified)


def _term_columns(
    room: public.SupplierRoom, offers: list[Terms | None], taken: Collection[str]
) -> dict[str, list[Any]]:
    columns: dict[str, list[Any]] = {}
    for issue in room.issues:
        name = f"{issue.name} ({issue.unit})" if issue.unit else issue.name
        while name in taken or name in columns:
            name += " (term)"
        cells = [terms.get(issue.name) if terms else None for terms in offers]
        kinds = set(map(type, cells))
        kind = str if str in kinds else float if float in kinds else int
        columns[name] = [None if cell is None else kind(cell) for cell in cells]
    return columns
