"""A table while anyone is connected to it: who is there, who writes to Foundry, and how a change spreads."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from vttbridge import chat, limits
from vttbridge.journal import Ledger
from vttbridge.server.commits import Commit, Commits
from vttbridge.server.link import Link
from vttbridge.server.log import Log, log_entry
from vttbridge.table.card import Card
from vttbridge.table.entry import Entry
from vttbridge.table.table import Table
from vttbridge.wire import views
from vttbridge.wire.codec import encode
from vttbridge.wire.replies import Update


class Room:
    def __init__(self, name: str, ledger: Ledger, commits: Commits, rng: Random, log: Log) -> None:
        self.name = name
        self.ledger = ledger
        self._commits = commits
        self.table = Table(ledger.state, ledger, rng)
        self.log = log.bind(table=name)
        self.links: list[Link] = []  # oldest first
        self.worker_turn = asyncio.Lock()  # one long job at a time, so that no table takes every worker

    def enter(self, link: Link, since: int | None) -> None:
        seq = self.table.state.seq
        cards: Sequence[Card] = ()
        if since is not None and since < seq:
            cards = self.ledger.cards(max(since, seq - limits.CATCH_UP) + 1, seq)
        welcome = encode(views.welcome(self.name, self.table, cards, writer=link.wants_to_write))
        if link.wants_to_write and (former := self._writer()):
            former.post(encode(views.role(writer=False)))
        self.links.append(link)
        link.post(welcome)

    def leave(self, link: Link) -> None:
        self.settle()
        was_writer = link is self._writer()
        self.links.remove(link)
        if was_writer and (heir := self._writer()):
            heir.post(encode(views.role(writer=True)))

    def settle(self) -> None:
        """Finishes the table's last commit, if it is still waiting to share a flush."""
        self._commits.settle(self)

    def commit(
        self, link: Link, request_id: str, entry: Entry, echo: str, failed: Callable[[BaseException], None]
    ) -> None:
        cards = chat.cards_for(entry, self.table, echo)
        statements = self.ledger.prepare(request_id, entry, cards)
        self._commits.add(
            self, Commit(statements, partial(self._spread, link, request_id, entry, cards), failed)
        )

    def _spread(self, link: Link, request_id: str, entry: Entry, cards: Sequence[Card]) -> None:
        """Once stored: memory, then every connection. It never waits, so all see one order of events."""
        table = self.table
        table.apply(entry)
        update = views.update_after(table, entry, cards)
        news = encode(update) if len(self.links) > 1 else b""
        reply(link, request_id, update)
        for other in self.links:
            if other is not link:
                other.post(news)
        log_entry(self.log, entry, table.ruleset)

    def _writer(self) -> Link | None:
        return next((link for link in reversed(self.links) if link.wants_to_write), None)


def reply(link: Link, request_id: str, update: Update) -> None:
    update["reply_to"] = request_id
    link.post(encode(update))
