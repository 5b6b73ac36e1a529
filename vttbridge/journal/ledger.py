"""One table's stored state and entries."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from time import time_ns
from typing import Any

from attrs import evolve

from vttbridge.journal.database import DATABASE
from vttbridge.journal.faults import DamagedRecord, explain, explained
from vttbridge.journal.records import plain, read, rebuilt, write
from vttbridge.journal.transactions import Statement, commit
from vttbridge.table.card import Card
from vttbridge.table.entry import Change, Entry
from vttbridge.table.state import Clock, Combatant, Health, Profile, Question, Settings, State

_CARDS = tuple[Card, ...]
_HEALTHS = dict[str, Change[Health | None]]
_SEQS = tuple[int, ...]

# A hit is one row in `entries`, with the new health in it: that halves the pages that it flushes. Every so
# many entries, those healths are gathered into `combatants`, so opening a table reads no more than these.
_GATHER_EVERY = 16

_ADD_ENTRY = """INSERT INTO entries (table_id, seq, request_id, made_at, undoes, entry, healths, cards)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""
_ADD_COMBATANT = "INSERT INTO combatants (table_id, key, health) VALUES (?, ?, ?)"
_SET_HEALTH = "UPDATE combatants SET health = ? WHERE table_id = ? AND key = ?"
_DROP_COMBATANT = "DELETE FROM combatants WHERE table_id = ? AND key = ?"
_ADD_PROFILE = "INSERT INTO profiles (table_id, key, seq, profile) VALUES (?, ?, ?, ?)"
_PUT_QUESTION = """INSERT INTO questions (table_id, id, question) VALUES (?, ?, ?)
    ON CONFLICT (table_id, id) DO UPDATE SET question = excluded.question"""
_DROP_QUESTION = "DELETE FROM questions WHERE table_id = ? AND id = ?"
_SET_SETTINGS = "UPDATE tables SET settings = ? WHERE id = ?"
_SET_CLOCK = "UPDATE tables SET clock = ? WHERE id = ?"
_SET_GATHERED = "UPDATE tables SET gathered = ? WHERE id = ?"
_UNGATHERED = """SELECT healths FROM tables JOIN entries ON table_id = tables.id
    WHERE tables.id = ? AND seq > gathered ORDER BY seq"""
_PROFILE_AT = """SELECT profile FROM profiles WHERE table_id = ? AND key = ? AND seq <= ?
    ORDER BY seq DESC LIMIT 1"""


class Ledger:
    """A table's `History`, and the place where its entries are committed."""

    def __init__(self, db: sqlite3.Connection, table_id: int, state: State) -> None:
        self._db = db
        self.id = table_id
        self.state = state

    def load(self) -> None:
        """Fills `state` with the stored combatants and questions."""
        state = self.state
        [(state.seq,)] = self._rows("SELECT coalesce(max(seq), 0) FROM entries WHERE table_id = ?")
        recent = self._recent_healths()
        for key, record in self._rows("SELECT key, health FROM combatants WHERE table_id = ? ORDER BY place"):
            health = rebuilt(Health, recent.get(key) or plain(record))
            state.combatants[key] = self._combatant(key, state.seq, health)
        for key, record in self._rows("SELECT id, question FROM questions WHERE table_id = ? ORDER BY place"):
            state.questions[key] = read(Question, record)

    def commit(self, request_id: str | None, entry: Entry, cards: Sequence[Card]) -> None:
        """Stores the id, the entry, its cards and the state after it, or nothing. The caller applies it."""
        commit(self._db, self.prepare(request_id, entry, cards))

    def prepare(self, request_id: str | None, entry: Entry, cards: Sequence[Card]) -> list[Statement]:
        """What `commit` would write, for `Journal.commit`. Commit it before preparing this table's next."""
        statements = self._gather(entry.seq - 1) if entry.seq % _GATHER_EVERY == 0 else []
        healths = {}
        for key, (before, after) in entry.combatants.items():
            healths[key] = (before and before.health, after and after.health)
            if before is None or after is None or before.profile is not after.profile:
                statements += self._roster_change(entry.seq, key, before, after)
        undoes = write(entry.undoes) if entry.undoes else None
        row = (self.id, entry.seq, request_id, _now(), undoes, write(entry), write(healths), write(cards))
        statements.append((_ADD_ENTRY, row))
        for key, (_, question) in entry.questions.items():
            at = (self.id, key)
            statements.append((_PUT_QUESTION, (*at, write(question))) if question else (_DROP_QUESTION, at))
        if entry.settings:
            statements.append((_SET_SETTINGS, (write(entry.settings.after), self.id)))
        if entry.clock:
            statements.append((_SET_CLOCK, (write(entry.clock.after), self.id)))
        return statements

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

    def _roster_change(
        self, seq: int, key: str, before: Combatant | None, after: Combatant | None
    ) -> Iterator[Statement]:
        if after is None:
            yield _DROP_COMBATANT, (self.id, key)
            return
        if before is None:
            yield _ADD_COMBATANT, (self.id, key, write(after.health))
        yield _ADD_PROFILE, (self.id, key, seq, write(after.profile))

    def _gather(self, seq: int) -> list[Statement]:
        """Brings the combatants' rows up to that entry, the latest stored."""
        with explained(DATABASE):
            recent = self._recent_healths().items()
        updates = [(_SET_HEALTH, (write(health), self.id, key)) for key, health in recent if health]
        return [*updates, (_SET_GATHERED, (seq, self.id))]

    def _recent_healths(self) -> dict[str, Any]:
        """The last word of the entries not yet gathered, as plain values."""
        rows = self._rows(_UNGATHERED)
        return {key: after for (healths,) in rows for key, (_, after) in plain(healths).items()}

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
        rows = self._rows(_PROFILE_AT, key, seq)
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


def find_ledger(db: sqlite3.Connection, name: str) -> Ledger | None:
    with explained(DATABASE):
        rows = db.execute("SELECT id, settings, clock FROM tables WHERE name = ?", (name,)).fetchall()
        if not rows:
            return None
        [(table_id, settings, clock)] = rows
        ledger = Ledger(db, table_id, State(read(Settings, settings), clock=read(Clock, clock)))
        ledger.load()
        return ledger


def create_ledger(db: sqlite3.Connection, name: str, state: State) -> Ledger:
    """A new table has its settings and clock. All else comes by entries."""
    query = "INSERT INTO tables (name, made_at, settings, clock) VALUES (?, ?, ?, ?)"
    commit(db, [(query, (name, _now(), write(state.settings), write(state.clock)))])
    return Ledger(db, db.execute("SELECT last_insert_rowid()").fetchone()[0], state)


def _now() -> int:
    return time_ns() // 1_000_000
