"""One table's stored state and entries."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from time import time_ns
from typing import Any

from attrs import evolve

from vttbridge.journal import schema
from vttbridge.journal.database import DATABASE
from vttbridge.journal.faults import DamagedRecord, explain, explained
from vttbridge.journal.records import read, write
from vttbridge.table.card import Card
from vttbridge.table.entry import Change, Entry
from vttbridge.table.state import Clock, Combatant, Health, Profile, Question, Settings, State

_CARDS = tuple[Card, ...]
_HEALTHS = dict[str, Change[Health | None]]
_SEQS = tuple[int, ...]

_ADD_ENTRY = """INSERT INTO entries (table_id, seq, request_id, made_at, undoes, entry, healths, cards)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""
_PROFILE_AT = "SELECT profile FROM profiles WHERE table_id = ? AND key = ? AND seq <= ? ORDER BY seq DESC"
_PUT_QUESTION = """INSERT INTO questions (table_id, id, question) VALUES (?, ?, ?)
    ON CONFLICT (table_id, id) DO UPDATE SET question = excluded.question"""


class Ledger:
    """A table's `History`, and the place where its entries are committed."""

    def __init__(self, db: sqlite3.Connection, table_id: int, state: State) -> None:
        self._db = db
        self.id = table_id
        self.state = state

    def commit(self, request_id: str | None, entry: Entry, cards: Sequence[Card]) -> None:
        """Stores the id, the entry, its cards and the state after it, or nothing. The caller applies it."""
        execute = self._db.execute
        healths = {
            key: (before and before.health, after and after.health)
            for key, (before, after) in entry.combatants.items()
        }
        undoes = write(entry.undoes) if entry.undoes else None
        row = (self.id, entry.seq, request_id, _now(), undoes, write(entry), write(healths), write(cards))
        try:
            with self._db:
                execute("BEGIN IMMEDIATE")
                execute(_ADD_ENTRY, row)
                for key, (before, after) in entry.combatants.items():
                    self._store_combatant(entry.seq, key, before, after)
                for question_id, (_, question) in entry.questions.items():
                    self._store_question(question_id, question)
                if entry.settings:
                    settings = write(entry.settings.after)
                    execute("UPDATE tables SET settings = ? WHERE id = ?", (settings, self.id))
                if entry.clock:
                    execute("UPDATE tables SET clock = ? WHERE id = ?", (write(entry.clock.after), self.id))
        except sqlite3.Error as fault:
            self._bury(fault)
            raise explain(fault, DATABASE) from fault

    def recall(self, request_id: str) -> tuple[Entry, tuple[Card, ...]] | None:
        """What the request with that id did, if it has changed the table."""
        rows = self._rows("SELECT seq FROM entries WHERE table_id = ? AND request_id = ?", request_id)
        if not rows:
            return None
        [(seq,)] = rows
        return self.entries(seq, seq)[0], tuple(self.cards(seq, seq))

    def cards(self, first_seq: int, last_seq: int) -> list[Card]:
        """Those of the entries from `first_seq` to `last_seq`, both included, oldest first."""
        with explained(DATABASE):
            return [card for (row,) in self._span("cards", first_seq, last_seq) for card in read(_CARDS, row)]

    def entries(self, first: int, last: int) -> Sequence[Entry]:
        with explained(DATABASE):
            return [self._entry(*row) for row in self._span("entry, healths", first, last)]

    def undos(self, after: int) -> Sequence[tuple[int, tuple[int, ...]]]:
        query = """SELECT seq, undoes FROM entries INDEXED BY undos
            WHERE table_id = ? AND seq > ? AND undoes IS NOT NULL ORDER BY seq"""
        with explained(DATABASE):
            return [(seq, read(_SEQS, undoes)) for seq, undoes in self._rows(query, after)]

    def dated(self, first: int, last: int) -> Iterator[tuple[int, Entry, tuple[Card, ...]]]:
        """Each entry with its cards, after its time in milliseconds since 1970. Reads as it goes."""
        for made_at, entry, healths, cards in self._span("made_at, entry, healths, cards", first, last):
            yield made_at, self._entry(entry, healths), read(_CARDS, cards)

    def _store_combatant(self, seq: int, key: str, before: Combatant | None, after: Combatant | None) -> None:
        execute = self._db.execute
        if after is None:
            execute("DELETE FROM combatants WHERE table_id = ? AND key = ?", (self.id, key))
            return
        row = (write(after.health), self.id, key)
        if before is None:
            execute("INSERT INTO combatants (health, table_id, key) VALUES (?, ?, ?)", row)
        else:
            execute("UPDATE combatants SET health = ? WHERE table_id = ? AND key = ?", row)
        if before is None or before.profile is not after.profile:
            execute("INSERT INTO profiles VALUES (?, ?, ?, ?)", (self.id, key, seq, write(after.profile)))

    def _store_question(self, question_id: str, question: Question | None) -> None:
        if question is None:
            self._db.execute("DELETE FROM questions WHERE table_id = ? AND id = ?", (self.id, question_id))
        else:
            self._db.execute(_PUT_QUESTION, (self.id, question_id, write(question)))

    def _bury(self, fault: sqlite3.Error) -> None:
        """A commit whose flush failed is whole in the log, where a crash would revive it: write over it."""
        if getattr(fault, "sqlite_errorcode", None) == sqlite3.SQLITE_IOERR_FSYNC:
            with suppress(sqlite3.Error):
                self._db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")

    def _entry(self, record: bytes, healths: bytes) -> Entry:
        entry: Entry = read(Entry, record)
        changes: Mapping[str, Change[Health | None]] = read(_HEALTHS, healths)
        combatants = {
            key: Change(
                None if before is None else self._combatant(key, entry.seq - 1, before),
                None if after is None else self._combatant(key, entry.seq, after),
            )
            for key, (before, after) in changes.items()
        }
        return evolve(entry, combatants=combatants)

    def _combatant(self, key: str, seq: int, health: Health) -> Combatant:
        rows = self._rows(f"{_PROFILE_AT} LIMIT 1", key, seq)
        if not rows:
            raise DamagedRecord("a combatant has no profile")
        return Combatant(key, read(Profile, rows[0][0]), health)

    def _span(self, columns: str, first: int, last: int) -> sqlite3.Cursor:
        query = f"SELECT {columns} FROM entries WHERE table_id = ? AND seq BETWEEN ? AND ? ORDER BY seq"
        return self._db.execute(query, (self.id, first, last))

    def _rows(self, query: str, *values: object) -> list[Any]:
        """The query's first parameter is the table's id."""
        try:
            return self._db.execute(query, (self.id, *values)).fetchall()
        except sqlite3.Error as fault:
            raise explain(fault, DATABASE) from fault

    def _load(self) -> None:
        state = self.state
        [(state.seq,)] = self._rows("SELECT coalesce(max(seq), 0) FROM entries WHERE table_id = ?")
        for key, health in self._rows("SELECT key, health FROM combatants WHERE table_id = ? ORDER BY place"):
            state.combatants[key] = self._combatant(key, state.seq, read(Health, health))
        for key, record in self._rows("SELECT id, question FROM questions WHERE table_id = ? ORDER BY place"):
            state.questions[key] = read(Question, record)


def find_ledger(db: sqlite3.Connection, name: str) -> Ledger | None:
    with explained(DATABASE):
        rows = db.execute("SELECT id, settings, clock FROM tables WHERE name = ?", (name,)).fetchall()
        if not rows:
            return None
        [(table_id, settings, clock)] = rows
        ledger = Ledger(db, table_id, State(read(Settings, settings), clock=read(Clock, clock)))
        ledger._load()
        return ledger


def create_ledger(db: sqlite3.Connection, name: str, state: State) -> Ledger:
    """A new table has its settings and clock. All else comes by entries."""
    query = "INSERT INTO tables (name, made_at, settings, clock) VALUES (?, ?, ?, ?)"
    with explained(DATABASE):
        added = db.execute(query, (name, _now(), write(state.settings), write(state.clock)))
    assert added.lastrowid is not None
    return Ledger(db, added.lastrowid, state)


def _now() -> int:
    return time_ns() // 1_000_000
