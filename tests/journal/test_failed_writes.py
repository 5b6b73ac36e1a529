import sqlite3
import sys
from contextlib import closing
from random import Random

import psutil
import pytest

from tests.journal.play import DUMMY, damage_taken, everything, seat, shot
from tests.support.server import Server
from vttbridge.journal import Journal, StorageError
from vttbridge.table.requests import PutCombatant
from vttbridge.table.table import Table, new_state

ROUND_1 = {"id": "alley", "round": 1}


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of another process's files")
def test_a_write_that_the_disk_refuses_changes_nothing_and_can_be_sent_again(tmp_path, data_dir):
    with Server(tmp_path) as server:
        client = server.connect()
        seat(client)
        client.do("hit", **shot(3))
        before = everything(server)

        process = psutil.Process(server.process.pid)
        roomy = process.rlimit(psutil.RLIMIT_FSIZE)
        torn = (data_dir / "campaigns.sqlite3-wal").stat().st_size + 5_000  # in the commit's second page
        process.rlimit(psutil.RLIMIT_FSIZE, (torn, roomy[1]))
        refusal = client.request("hit", id="doomed", **shot(40))
        assert (refusal["type"], refusal["code"]) == ("error", "storage")
        assert "free space" in refusal["message"]
        assert str(tmp_path) not in refusal["message"]
        assert server.open().hello(token=server.token, table="a new one")["code"] == "storage"
        assert everything(server) == before

        process.rlimit(psutil.RLIMIT_FSIZE, roomy)
        assert not client.do("hit", id="doomed", **shot(40)).get("repeat")
        in_memory = everything(server)
        server.kill()
        server.start()
        assert everything(server) == in_memory
        assert damage_taken(server.connect()) == 43


def test_a_write_that_fails_half_way_leaves_no_part_behind(tmp_path, data_dir):
    with Server(tmp_path) as server:
        client = server.connect()
        seat(client)
        before = everything(server)
        with closing(sqlite3.connect(data_dir / "campaigns.sqlite3")) as db:
            # The entry's row is written first, and the clock's after it.
            db.execute("CREATE TRIGGER jam AFTER UPDATE ON tables BEGIN SELECT raise(FAIL, 'jam'); END")
            assert client.request("clock", id="doomed", combat=ROUND_1)["code"] == "storage"
            assert everything(server) == before
            db.execute("DROP TRIGGER jam")
        server.kill()
        server.start()
        assert everything(server) == before
        assert not server.connect().do("clock", id="doomed", combat=ROUND_1).get("repeat")


def test_a_database_that_another_program_holds_gives_an_error_and_then_works(tmp_path, data_dir):
    with Server(tmp_path) as server:
        client = server.connect()
        seat(client)
        with closing(sqlite3.connect(data_dir / "campaigns.sqlite3")) as db:
            db.execute("BEGIN IMMEDIATE")
            assert "held by another program" in client.request("hit", **shot(5))["message"]
        client.do("hit", **shot(2))
        assert damage_taken(client) == 2


def test_a_full_disk_is_named_and_the_disk_agrees_with_memory(data_dir):
    with Journal.open(data_dir) as journal:
        ledger = journal.table("friday", lambda: new_state("dark-matter"))
        table = Table(ledger.state, ledger, Random(1))
        journal.db.execute("PRAGMA max_page_count = 1")  # SQLite raises that to the file's present size

        def fill():
            for number in range(1_000):
                entry = table.propose(PutCombatant(f"k{number}", "Dummy", DUMMY))
                ledger.commit(f"r{number}", entry, ())
                table.apply(entry)

        with pytest.raises(StorageError, match="The disk is full"):
            fill()
    with Journal.open(data_dir) as journal:
        assert journal.table("friday", None).state == table.state
        assert table.state.seq > 0
