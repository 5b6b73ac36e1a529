"""Whole fights from an empty table, through chat alone, on a real server that is restarted midway.

In a transcript, "GM> " or "Ann> " starts a typed line. The lines after it must be among those that the GM
then reads, in order.
"""

import re
from pathlib import Path

import pytest

HERE = Path(__file__).parent
TRANSCRIPTS = [HERE.parents[1] / "docs" / "tutorial.md", *sorted((HERE / "transcripts").glob("*.md"))]
RESTART = "(stop the server and start it again)"


def exchanges(path):
    blocks = "".join(re.findall(r"```text\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL))
    for exchange in re.split(rf"^(?=\w+> |{re.escape(RESTART)})", blocks, flags=re.MULTILINE)[1:]:
        typed, *expected = [line for line in exchange.splitlines() if line]
        yield typed, expected


def lines_read(reply):
    if reply["type"] == "error":
        return [reply["message"]]
    cards = [card for card in reply["cards"] if card["audience"] == "gm" or card.get("question")]
    return [line for card in cards for line in card["text"].splitlines()]


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_a_fight(server, path):
    client = server.connect("fight")
    script = list(exchanges(path))
    assert (RESTART, []) in script
    for typed, expected in script:
        if typed == RESTART:
            before = client.do("status")
            client.close()
            server.restart()
            client = server.connect("fight")
            assert [client.welcome[part] for part in ("combatants", "pending")] == [
                before["combatants"],
                before["pending"],
            ]
            continue
        name, text = typed.split("> ", 1)
        reply = client.request("chat", text=text, user={"id": name.lower(), "name": name, "gm": name == "GM"})
        read = lines_read(reply)
        assert [line for line in read if line in expected] == expected, (typed, read)
        assert expected or reply["type"] == "update", (typed, read)
    combatants = client.combatants().values()
    assert sum(each["pc"] for each in combatants) == 4
    assert sum(each["name"].startswith("Guard ") for each in combatants) == 8
