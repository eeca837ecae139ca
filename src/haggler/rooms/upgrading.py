"""The part of an upgrade that SQL cannot do: weighing the offers in older rooms."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path

from haggler.rooms import competition, database
from haggler.rooms.room import Room


def open_folder(folder: Path) -> Path:
    """The folder's database, wholly up to date. A tender is one transaction, so a kill is safe."""
    path = database.create(folder)
    with closing(database.connect(path)) as db:
        for (tender,) in db.execute("SELECT id FROM outdated").fetchall():
            db.touched = []
            db.execute("BEGIN IMMEDIATE")
            for room in Room.where(db, "tender = ?", tender):
                talk = room.talk
                # Closing a room used to leave its conversation open.
                if room.finished and not talk.over:
                    talk.call_off()
                room.save()
            competition.retract_outbid_offers(db, tender)
            db.execute("DELETE FROM outdated WHERE id = ?", [tender])
            db.commit()
    return path
