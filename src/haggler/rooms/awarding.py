"""The award. The index `one_award` lets a tender have only one, whatever the code does."""

from __future__ import annotations

import sqlite3

from haggler.rooms import deals, talks
from haggler.rooms.database import Database
from haggler.rooms.refusals import Refusal
from haggler.rooms.room import Room

RUNNING = "status IN ('open', 'awaiting_approval')"


def winner(db: Database, tender: str) -> str | None:
    query = "SELECT id FROM rooms WHERE tender = ? AND status = 'awarded'"
    row = db.execute(query, [tender]).fetchone()
    return row and row[0]


def already_awarded() -> Refusal:
    return Refusal("already_awarded", "This tender has already been awarded.")


def award(room: Room) -> None:
    """Save a room that has just closed its deal, tell its rivals, and add to the history."""
    try:
        room.save()
    except sqlite3.IntegrityError:
        raise already_awarded() from None
    if room.tender.practice:
        return
    for rival in Room.where(room.db, f"tender = ? AND {RUNNING}", room.facts.tender):
        rival.end("lost")
        rival.save()
    room.tender = room.tender.changed(room.db, closes=None)
    deals.record(room.db, room.tender, room.facts, talks.mandate_of(room.db, room.tender.id))
