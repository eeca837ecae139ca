"""The owner's order history and committee votes, kept as they were uploaded."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from haggler.files import EXAMPLES
from haggler.rooms import desk
from haggler.rooms.database import Database, new_id
from haggler.rooms.refusals import missing
from haggler.rooms.views import Analysis

Kind = Literal["history", "committee"]

MOST_BYTES = 100 * 2**20

_EXAMPLES = {"history": "suppliers/orders.csv", "committee": "committee.csv"}


@dataclass(frozen=True)
class Upload:
    """`source` is the file's name. It is only ever shown, and never used as a path."""

    source: str
    options: dict[str, Any]
    data: bytes | None
    ratings: bytes | None = None
    id: str = field(default_factory=new_id)

    @classmethod
    def example(cls, kind: Kind, options: dict[str, Any]) -> Upload:
        path = EXAMPLES / _EXAMPLES[kind]
        return cls(path.name, options, path.read_bytes())

    def over(self, stored: Upload | None) -> Upload:
        """The stored files, with these options, and with these ratings if there are any."""
        if stored is None:
            raise missing("upload")
        kept = (
            stored.source.rpartition(", ")[0] if self.ratings and stored.ratings else stored.source
        )
        source = ", ".join(filter(None, [kept, self.source]))
        return Upload(source, self.options, stored.data, self.ratings or stored.ratings)


def current(db: Database, kind: Kind) -> str | None:
    row = db.execute("SELECT id FROM uploads WHERE kind = ?", [kind]).fetchone()
    return row and row[0]


def load(db: Database, kind: Kind) -> Upload | None:
    query = "SELECT source, options, data, ratings, id FROM uploads WHERE kind = ?"
    row = db.execute(query, [kind]).fetchone()
    return row and Upload(row[0], json.loads(row[1]), *row[2:])


def store(db: Database, kind: Kind, upload: Upload, analysis: Analysis) -> Analysis:
    """Only an upload that could be analysed replaces the last one."""
    delete(db, kind)
    db.execute(
        "INSERT INTO uploads VALUES (?, ?, ?, ?, ?, ?)",
        [kind, upload.id, upload.source, json.dumps(upload.options), upload.data, upload.ratings],
    )
    return analysis


def delete(db: Database, kind: Kind) -> None:
    if identity := current(db, kind):
        db.execute("DELETE FROM uploads WHERE kind = ?", [kind])
        desk.erase(db, identity)
