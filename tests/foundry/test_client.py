import json
import subprocess

from tests.support.browser import JS_CLIENT


def test_the_javascript_client_plays_from_a_hit_to_the_conditions_end(server):
    command = ["node", JS_CLIENT / "test/fight.js", server.pairing_code("friday")]
    printed = subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=120).stdout
    *_, before, hit, failed_recovery, recovered = map(json.loads, printed.splitlines())

    def left(guard):
        return {condition["kind"]: condition["seconds_left"] for condition in guard["conditions"]}

    assert (left(before), before["pools"]["dc"]) == ({}, 20)
    assert (left(hit), hit["pools"]["dc"]) == ({"stunned": 150}, -2)
    assert left(failed_recovery) == {"stunned": 135}
    assert left(recovered) == {}
