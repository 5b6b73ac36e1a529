"""The server is killed at random moments under load. VTTBRIDGE_KILLS=100 asks for the long run."""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from websockets.exceptions import ConnectionClosed

from tests.journal.play import damage_taken, seat, shot
from tests.support.server import Server, wait_until

KILLS = int(os.environ.get("VTTBRIDGE_KILLS", "4"))
TABLES = ["friday", "friday", "sunday"]  # two connections share a table
IN_FLIGHT = 8
RESENT_ACKNOWLEDGED = 20


class Shooter:
    """Deals 1 damage a request to its own dummy, so the damage taken counts the requests applied."""

    def __init__(self, number, table):
        self.key, self.table = f"dummy{number}", table
        self.ids = (f"{self.key}-{serial}" for serial in count())
        self.acknowledged = {}  # each id with its cards
        self.unanswered = []
        self.stored_but_unanswered = 0

    def fire_until_killed(self, client):
        try:
            while True:
                while len(self.unanswered) < IN_FLIGHT:
                    self.unanswered.append(next(self.ids))
                    client.send({"type": "hit", "id": self.unanswered[-1], **shot(key=self.key)})
                reply = client.receive()
                if reply.get("reply_to"):
                    assert reply["type"] == "update", reply
                    self.unanswered.remove(reply["reply_to"])
                    self.acknowledged[reply["reply_to"]] = reply["cards"]
        except ConnectionClosed:
            return

    def check_and_resend(self, client):
        kept = damage_taken(client, self.key) - len(self.acknowledged)
        assert 0 <= kept <= len(self.unanswered)
        self.stored_but_unanswered += kept

        for id in list(self.acknowledged)[-RESENT_ACKNOWLEDGED:]:
            again = client.do("hit", id=id, **shot(key=self.key))
            assert (again["repeat"], again["cards"]) == (True, self.acknowledged[id])

        replies = [client.do("hit", id=id, **shot(key=self.key)) for id in self.unanswered]
        assert sum(bool(reply.get("repeat")) for reply in replies) == kept
        self.acknowledged |= {reply["reply_to"]: reply["cards"] for reply in replies}
        self.unanswered.clear()
        assert damage_taken(client, self.key) == len(self.acknowledged)


def test_every_acknowledged_hit_is_kept_and_none_is_applied_twice(tmp_path):
    moments = random.Random(6)
    shooters = [Shooter(number, table) for number, table in enumerate(TABLES)]

    def acknowledged():
        return sum(len(shooter.acknowledged) for shooter in shooters)

    with ThreadPoolExecutor(len(shooters)) as pool, Server(tmp_path) as server:
        for shooter in shooters:
            seat(server.connect(shooter.table), shooter.key)
        for _ in range(KILLS):
            before = acknowledged()
            firing = [pool.submit(each.fire_until_killed, server.connect(each.table)) for each in shooters]
            wait_until(lambda before=before: acknowledged() > before)
            time.sleep(moments.uniform(0, 0.3))
            server.process.kill()
            for each in firing:
                each.result()
            server.kill()
            server.start()
            for shooter in shooters:
                shooter.check_and_resend(server.connect(shooter.table))

        entries = sum(server.connect(table).welcome["seq"] for table in set(TABLES))
    assert entries == len(shooters) + acknowledged()
    in_doubt = sum(shooter.stored_but_unanswered for shooter in shooters)
    print(f"{KILLS} kills, {acknowledged()} hits, {in_doubt} of them stored but unanswered at a kill")
