import io
import re

import pytest

from tests.support.client import GM
from tests.support.fight import GUARD, MARA, knockout, seated
from tests.support.server import TOKEN, Server
from vttbridge.server.log import make_log

FORGED = "Eve\n12:00:00 friday hit\r\x1b[2J\x85\u2028\u202e"


def test_the_console_has_a_line_for_each_hit_condition_override_and_connection(tmp_path):
    with Server(tmp_path, log_format="console") as server:
        gm = seated(server, client="Foundry")
        gm.do("hit", **knockout(22))
        gm.chat("/vb clear guard")
        server.stop()
    lines = [" ".join(line.split()[1:]) for line in server.log.splitlines()]
    for wanted in (
        r"friday connected Foundry at 127.0.0.1 joined",
        r"friday #3 hit .*Mara.*Guard.*DC 20 → -2.*",
        r"friday #3 condition Guard is stunned for 10 rounds.*",
        r"friday #4 override .*Guard.*",
        r"friday #4 recovered Guard is no longer stunned.*",
        r"friday disconnected Foundry at 127.0.0.1 left",
    ):
        assert sum(bool(re.fullmatch(wanted, line)) for line in lines) == 1, (wanted, lines)
    assert "\x1b" not in server.log


def test_a_result_is_told_under_its_own_name_while_another_target_waits(server):
    gm = seated(server)
    gm.do("combatant", **MARA, pc=True)
    gm.do("hit", targets=["mara", "guard"], attack={"damage": 5, "weapon": "edged"})
    gm.do("status")
    assert "Guard: hit, DC 20 → 15" in server.events("hit")[0]["message"]
    assert server.events("question")[0]["key"] == "mara"


def test_json_has_the_figures_as_fields(server):
    gm = seated(server)
    gm.do("hit", **knockout(22))
    gm.do("status")
    [event] = server.events("condition")
    wanted = {"table": "friday", "seq": 3, "name": "Guard", "condition": "stunned", "seconds": 150}
    assert event.items() >= wanted.items()


@pytest.mark.parametrize("log_format", ["console", "json"])
def test_no_name_forges_a_line_and_no_line_has_the_token(tmp_path, log_format):
    with Server(tmp_path, log_format=log_format) as server:
        for name in (FORGED, TOKEN):
            gm = server.connect(name, client=name)
            gm.request("combatant", **GUARD | {"name": name})
            gm.request("chat", text=f"/vb {name}", user=GM | {"name": name})
            gm.request("status", **{name: 1})
            server.open().hello(token=TOKEN, table="friday", **{name: 1})
        server.stop()
    log = (tmp_path / "log").read_bytes().decode().replace("\r\n", "\n")
    assert TOKEN not in log + server.banner
    assert not re.search("[\r\x1b\x85\u2028\u202e]|^12:00:00 friday", log, re.MULTILINE)
    assert "Eve" in log


def test_a_traceback_cannot_forge_a_line_either():
    stream = io.StringIO()
    make_log(stream, "console").error("fault", message="Failed", exc_info=ValueError(FORGED))
    assert all(line.startswith("    | ") for line in stream.getvalue().splitlines()[1:])


def test_a_log_that_cannot_be_written_stops_nothing():
    class Full(io.StringIO):
        def flush(self):
            raise OSError("No space left")

    stream = Full()
    make_log(stream, "console", colour=True).info("hit", message="Mara hits")
    assert "\x1b[36m" in stream.getvalue()
