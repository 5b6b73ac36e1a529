"""A blocking client that speaks plain frames, and shares no code with the server."""

import uuid
from contextlib import ExitStack

import msgpack
from websockets.sync.client import connect

PATIENCE = 60  # seconds
GM = {"id": "gm", "name": "GM", "gm": True}


class Client:
    def __init__(self, socket_url, **options):
        options = {"max_size": None, "max_queue": None, "compression": None, "proxy": None, **options}
        self._stack = ExitStack()
        self.socket = self._stack.enter_context(connect(socket_url, open_timeout=PATIENCE, **options))
        self.welcome = None
        self._set_aside = []

    def hello(self, **fields):
        """Returns the welcome, or the error."""
        self.send({"type": "hello", "protocol": 1, **fields})
        self.welcome = self.receive()
        return self.welcome

    def send(self, frame):
        self.socket.send(msgpack.packb(frame))

    def receive(self):
        """The next frame that no `request` has taken, such as another client's change."""
        return self._set_aside.pop(0) if self._set_aside else self._read()

    def request(self, type, **fields):
        """Returns the update or the error that answers it."""
        frame = {"type": type, "id": uuid.uuid4().hex, **fields}
        self.send(frame)
        while (reply := self._read()).get("reply_to") != frame["id"]:
            self._set_aside.append(reply)
        return reply

    def do(self, type, **fields):
        """A request that must succeed."""
        reply = self.request(type, **fields)
        assert reply["type"] == "update", reply
        return reply

    def chat(self, text, user=GM, **fields):
        return self.do("chat", text=text, user=user, **fields)

    def combatants(self):
        """Everyone at the table, by key."""
        return {each["key"]: each for each in self.do("status")["combatants"]}

    def close(self):
        self._stack.close()

    def _read(self):
        return msgpack.unpackb(self.socket.recv(PATIENCE))
