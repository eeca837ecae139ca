"""The owner's order history and committee votes, kept as they were uploaded."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from haggler.files import EXAMPLES
from haggler.rooms import desk
from haggler.rooms.database import Database, new_id
from haggler.rooms.refusals import missing
from haggler.rooms.views import Analysis, Scorecard

Kind = Literal["history", "committee"]

MOST_BYTES = 100 * 2**20

_OF_RATINGS = ("scale", "rating_columns")
_EXAMPLES = {"history": "suppliers/orders.csv", "committee": "committee.csv"}


@dataclass(frozen=True)
class Upload:
    """`source` is the file's name. It is only ever shown, and never used as a path."""

    source: str
    options: dict[str, Any]
    data: bytes | None
    ratings: bytes | None = None
    id: str = field(default_factory=new_id)
    is_stored: bool = False
    """A stored file always opens. Only a new one waits for answers about its columns."""

    @classmethod
    def example(cls, kind: Kind, options: dict[str, Any]) -> Upload:
        path = EXAMPLES / _EXAMPLES[kind]
        return cls(path.name, options, path.read_bytes())

    def over(self, stored: Upload | None) -> Upload:
        """The stored files, with these options, and with these ratings if there are any."""
        if stored is None:
            raise missing("upload")
        kept = stored.without_ratings().source if self.ratings else stored.source
        source = ", ".join(filter(None, [kept, self.source]))
        return Upload(source, self.options, stored.data, self.ratings or stored.ratings)

    def with_ratings_of(self, stored: Upload | None) -> Upload:
        """A new history keeps the stored ratings and how to read them, unless it brings its own."""
        if self.ratings or not (stored and stored.ratings):
            return self
        options = {name: stored.options[name] for name in _OF_RATINGS if name in stored.options}
        source = f"{self.source}, {stored.source.rpartition(', ')[2]}"
        return Upload(source, options | self.options, self.data, stored.ratings)

    def without_ratings(self) -> Upload:
        if not self.ratings:
            return self
        options = {name: value for name, value in self.options.items() if name not in _OF_RATINGS}
        return Upload(self.source.rpartition(", ")[0], options, self.data)


def current(db: Database, kind: Kind) -> str | None:
    row = db.execute("SELECT id FROM uploads WHERE kind = ?", [kind]).fetchone()
    return row and row[0]


def load(db: Database, kind: Kind) -> Upload | None:
    query = "SELECT source, options, data, ratings, id FROM uploads WHERE kind = ?"
    row = db.execute(query, [kind]).fetchone()
    return row and Upload(row[0], json.loads(row[1]), row[2], row[3], row[4], True)


def store(db: Database, kind: Kind, upload: Upload, analysis: Analysis) -> Analysis:
    """Only an upload that could be analysed replaces the last one."""
    if isinstance(analysis, Scorecard) and analysis.has_ratings and not upload.ratings:
        # Ratings that were sent as the history are kept as ratings, so a real one joins them.
        upload = replace(upload, data=None, ratings=upload.data)
    _replace(db, kind, upload)
    return analysis


def delete_ratings(db: Database) -> None:
    stored = load(db, "history")
    if stored and stored.data is None:
        delete(db, "history")
    elif stored and stored.ratings:
        _replace(db, "history", stored.without_ratings())


def _replace(db: Database, kind: Kind, upload: Upload) -> None:
    delete(db, kind)
    db.execute(
        "INSERT INTO uploads VALUES (?, ?, ?, ?, ?, ?)",
        [kind, upload.id, upload.source, json.dumps(upload.options), upload.data, upload.ratings],
    )


def delete(db: Database, kind: Kind) -> None:
    if identity := current(db, kind):
        db.execute("DELETE FROM uploads WHERE kind = ?", [kind])
        desk.erase(db, identity)
