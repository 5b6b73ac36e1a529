"""The database's tables, and the steps that bring an older file up to date."""

import sqlite3
from collections.abc import Callable

APPLICATION_ID = int.from_bytes(b"vttb")

# A BLOB is a record: see `records` and `shapes`. Times are milliseconds since 1970, UTC.
_FORMAT_1 = (
    """CREATE TABLE tables (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL UNIQUE,
        made_at INTEGER NOT NULL,
        settings BLOB NOT NULL,
        clock BLOB NOT NULL,
        gathered INTEGER NOT NULL DEFAULT 0 -- a health in a later entry stands over the one in `combatants`
    )""",
    """CREATE TABLE combatants (
        place INTEGER PRIMARY KEY, -- the order in which they joined
        table_id INTEGER NOT NULL,
        key TEXT NOT NULL,
        health BLOB NOT NULL,
        UNIQUE (table_id, key)
    )""",
    """CREATE TABLE profiles (
        table_id INTEGER NOT NULL,
        key TEXT NOT NULL,
        seq INTEGER NOT NULL, -- it holds from this entry until the key's next profile
        profile BLOB NOT NULL,
        UNIQUE (table_id, key, seq)
    )""",
    """CREATE TABLE questions (
        place INTEGER PRIMARY KEY,
        table_id INTEGER NOT NULL,
        id TEXT NOT NULL,
        question BLOB NOT NULL,
        UNIQUE (table_id, id)
    )""",
    """CREATE TABLE entries (
        table_id INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        request_id TEXT,
        made_at INTEGER NOT NULL,
        undoes BLOB, -- repeats the entry's own, so that undos are found without reading the rest
        entry BLOB NOT NULL,
        healths BLOB NOT NULL, -- {key: [before, after]}, with nil for "not at the table"
        cards BLOB NOT NULL,
        UNIQUE (table_id, seq),
        UNIQUE (table_id, request_id)
    )""",
    "CREATE INDEX undos ON entries (table_id, seq) WHERE undoes IS NOT NULL",
)


def _make_tables(db: sqlite3.Connection) -> None:
    for statement in _FORMAT_1:
        db.execute(statement)


#: Step N turns format N into format N + 1, from the empty file on. A released step is never edited.
MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_make_tables]


def latest_format() -> int:
    return len(MIGRATIONS)


def stored_format(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection, target: int | None = None) -> None:
    """Brings the database to that format, or the latest: wholly or not at all."""
    target = target or latest_format()
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in MIGRATIONS[stored_format(db) : target]:
            step(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {target:d}")
