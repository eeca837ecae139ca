"""The SQLite file: its schema, connections and backups."""

from __future__ import annotations

import os
import secrets
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from haggler.errors import InputError, newer_format
from haggler.files import PathLike, refuse_overwriting, replacing
from haggler.rooms.refusals import missing

NAME = "haggler.sqlite"
KEY_NAME = "owner-key"

_APPLICATION = int.from_bytes(b"HGLR")
_APPLICATION_END = 72  # in a SQLite file's header

_LEAP, _MOST_LEAPS = 10**6, 1000

# Each script takes the file from one version to the next, so a released one is never edited.
_MIGRATIONS = [
    """
    CREATE TABLE sessions (digest BLOB PRIMARY KEY, expires REAL NOT NULL);
    CREATE TABLE uploads (
        kind TEXT PRIMARY KEY, id TEXT NOT NULL, source TEXT NOT NULL, options TEXT NOT NULL,
        data BLOB, ratings BLOB
    );
    CREATE TABLE mandates (id TEXT PRIMARY KEY, view TEXT NOT NULL, scenario TEXT NOT NULL);
    CREATE TABLE tenders (
        id TEXT PRIMARY KEY, practice INTEGER NOT NULL, facts TEXT NOT NULL, scenario TEXT NOT NULL
    );
    CREATE INDEX tenders_by_kind ON tenders (practice);
    CREATE TABLE versions (
        tender TEXT PRIMARY KEY REFERENCES tenders ON DELETE CASCADE, version INTEGER NOT NULL
    );
    CREATE TABLE rooms (
        id TEXT PRIMARY KEY, tender TEXT NOT NULL REFERENCES tenders ON DELETE CASCADE,
        link BLOB UNIQUE, status TEXT NOT NULL, version INTEGER NOT NULL, facts TEXT NOT NULL,
        talk TEXT NOT NULL
    );
    CREATE INDEX rooms_by_tender ON rooms (tender);
    CREATE UNIQUE INDEX one_award ON rooms (tender) WHERE status = 'awarded';
    CREATE TABLE messages (
        room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, id INTEGER NOT NULL,
        version INTEGER NOT NULL, body TEXT NOT NULL, PRIMARY KEY (room, id)
    );
    CREATE TABLE deals (id TEXT PRIMARY KEY, body TEXT NOT NULL);
    CREATE TABLE receipts (
        sender TEXT NOT NULL, key TEXT NOT NULL, request BLOB NOT NULL, at REAL NOT NULL,
        room TEXT REFERENCES rooms ON DELETE CASCADE, response TEXT, PRIMARY KEY (sender, key)
    );
    CREATE INDEX receipts_by_room ON receipts (room);
    CREATE INDEX receipts_by_age ON receipts (at);
    """,
    """
    ALTER TABLE rooms ADD COLUMN bid REAL;
    ALTER TABLE rooms ADD COLUMN bid_until TEXT;
    DROP INDEX rooms_by_tender;
    CREATE INDEX rooms_by_tender ON rooms (tender, status, bid, bid_until);
    ALTER TABLE tenders ADD COLUMN due REAL;
    CREATE INDEX tenders_by_due ON tenders (due) WHERE due IS NOT NULL;
    CREATE TABLE answers (
        tender TEXT NOT NULL REFERENCES tenders ON DELETE CASCADE, question TEXT NOT NULL,
        answer TEXT NOT NULL, PRIMARY KEY (tender, question)
    );
    UPDATE tenders SET facts = json_set(facts, '$.agent', 'closer')
        WHERE json_extract(facts, '$.agent') = 'haggler';
    UPDATE rooms SET facts = json_set(
        facts, '$.count', (SELECT count(*) FROM messages WHERE room = rooms.id), '$.rounds',
        (SELECT json_extract(tenders.facts, '$.rounds') FROM tenders WHERE tenders.id = tender)
    );
    CREATE TABLE outdated AS SELECT id FROM tenders
        WHERE NOT practice AND id NOT IN (SELECT tender FROM rooms WHERE status = 'awarded');
    """,
]
VERSION = len(_MIGRATIONS)


class Database(sqlite3.Connection):
    """A connection that also notes what the current request has done."""

    touched: list[str]
    """The rooms and tenders that changed, each room before its tender."""
    erased = False

    def one(self, what: str, query: str, identity: str) -> Any:
        """The row that `query` finds for an id. If there is none, the request is refused."""
        row = self.execute(query, [identity]).fetchone()
        if row is None:
            raise missing(what)
        return row


def new_id() -> str:
    return secrets.token_hex(8)


def now() -> datetime:
    return datetime.now(UTC)


def create(folder: Path) -> Path:
    """The folder's database, made or brought up to date. Only its owner can read it."""
    path = folder / NAME
    try:
        if not folder.exists():
            folder.mkdir(mode=0o700, parents=True)
            (folder / ".gitignore").write_text("*\n")
        path.touch(mode=0o600)
        path.chmod(0o600)
    except OSError as error:
        raise InputError(f"{folder}: cannot be written ({error.strerror}).") from error
    version = _version(path)
    with closing(connect(path)) as db:
        # Only a backup is not in WAL mode, whichever release wrote it.
        if version and db.execute("PRAGMA journal_mode").fetchone() != ("wal",):
            _skip_lost_ids(db)
        db.execute("PRAGMA journal_mode = WAL")
        for reached, script in enumerate(_MIGRATIONS[version:], version + 1):
            db.executescript(
                f"BEGIN; {script}; PRAGMA application_id = {_APPLICATION};"
                f"PRAGMA user_version = {reached}; COMMIT"
            )
    return path


def connect(path: Path) -> Database:
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False, factory=Database)
    db.executescript(
        "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"
    )
    return db


def back_up(folder: PathLike, target: PathLike) -> None:
    """Copy the database as it is at one instant. A server may be running on it."""
    path = Path(folder, NAME)
    if not path.is_file() or not _version(path):
        raise InputError(
            f"{folder}: there is no {NAME} here. Name the server's folder with --data."
        )
    refuse_overwriting([target], [*Path(folder).glob(f"{NAME}*"), Path(folder, KEY_NAME)])
    if Path(target).is_file() and Path(target).stat().st_size:
        with Path(target).open("rb") as file:
            if file.read(_APPLICATION_END)[-4:] != _APPLICATION.to_bytes(4):
                raise InputError(f"{target}: this file is not an earlier backup. Name another.")
    with replacing(target) as scratch:
        os.close(os.open(scratch, os.O_CREAT | os.O_EXCL, 0o600))
        try:
            with closing(connect(path)) as db:
                db.execute("VACUUM INTO ?", [str(scratch)])
        except sqlite3.Error as error:
            raise InputError(f"{path} could not be copied to {target} ({error}).") from error


def _skip_lost_ids(db: Database) -> None:
    """An open page may know ids from after the backup, and none may come to mean something else.

    The leap is random, since one backup can be restored twice.
    """
    leap = _LEAP * (1 + secrets.randbelow(_MOST_LEAPS))
    db.executescript(
        f"""
        BEGIN;
        UPDATE versions SET version = version + {leap};
        UPDATE rooms SET version = version + {leap}, facts = json_set(
            facts, '$.last', json_extract(facts, '$.last') + {leap}, '$.seen', NULL
        );
        COMMIT
        """
    )


def _version(path: Path) -> int:
    try:
        with closing(sqlite3.connect(path)) as db:
            application, version, tables = db.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) "
                "FROM pragma_application_id, pragma_user_version"
            ).fetchone()
    except sqlite3.Error as error:
        raise InputError(f"{path}: cannot be opened ({error}). Restore a backup.") from error
    if tables and application != _APPLICATION:
        raise InputError(f"{path}: this is another program's database. Use another folder.")
    if version > VERSION:
        raise InputError(f"{path}: {newer_format(VERSION)}")
    return version
