"""Tables that change at the same moment share one flush of the disk, which costs more than a hit does."""

import asyncio
from collections.abc import Callable, Hashable, Sequence, Sized
from typing import NamedTuple

from vttbridge.journal import Journal, Statement


class Commit(NamedTuple):
    statements: Sequence[Statement]
    stored: Callable[[], None]
    failed: Callable[[BaseException], None]


class Commits:
    """A table has at most one commit waiting, for one turn of the event loop, and nobody hears of it before
    it is stored. Whatever builds on a table's state calls `settle` first."""

    def __init__(self, journal: Journal, open_tables: Sized) -> None:
        self._journal = journal
        self._open_tables = open_tables
        self._waiting: dict[Hashable, Commit] = {}

    def add(self, table: Hashable, commit: Commit) -> None:
        assert table not in self._waiting
        self._waiting[table] = commit
        if len(self._open_tables) == 1:  # there is nobody to wait for
            self._flush()
        elif len(self._waiting) == 1:
            asyncio.get_running_loop().call_soon(self._flush)

    def settle(self, table: Hashable) -> None:
        if table in self._waiting:
            self._flush()

    def _flush(self) -> None:
        commits = list(self._waiting.values())
        self._waiting.clear()
        if commits:
            self._store(commits)

    def _store(self, commits: list[Commit]) -> None:
        try:
            self._journal.commit([statement for commit in commits for statement in commit.statements])
        except Exception as fault:
            if len(commits) == 1:
                commits[0].failed(fault)
            else:  # one table's fault must not be another's
                for commit in commits:
                    self._store([commit])
            return
        for commit in commits:
            try:
                commit.stored()
            except (Exception, SystemExit) as fault:
                commit.failed(fault)
