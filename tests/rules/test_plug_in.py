"""The ruleset of docs/new-ruleset.md, built into a wheel and found through its entry point."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.support.server import TOKEN, Server

PACKAGE = Path(__file__).parent / "brawl"
HOW_TO = (Path(__file__).parents[2] / "docs" / "new-ruleset.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment of a process that has the package, and two others whose entry points are faulty."""
    folder = tmp_path_factory.mktemp("site")
    (wheel,) = WheelBuilder(str(PACKAGE)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    for name, target in (("absent", "no_such_module:RULESET"), ("misnamed", "brawl:RULESET")):
        info = folder / f"{name}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n", encoding="utf-8")
        (info / "entry_points.txt").write_text(f"[vttbridge.rulesets]\n{name} = {target}\n", encoding="utf-8")
    return {"PYTHONPATH": str(folder)}


@pytest.fixture(scope="module")
def server(installed, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), env=installed) as running:
        yield running


@pytest.mark.parametrize("name", ["brawl.py", "pyproject.toml"])
def test_the_how_to_shows_the_tested_files(name):
    assert (PACKAGE / name).read_text(encoding="utf-8") in HOW_TO


def test_the_how_tos_python_session_runs(installed):
    (session,) = re.findall(r"```pycon\n(.*?)```", HOW_TO, re.DOTALL)
    example = Path(installed["PYTHONPATH"]) / "session.txt"
    example.write_text(session, encoding="utf-8")
    command = [sys.executable, "-m", "doctest", "-v", str(example)]
    run = subprocess.run(command, env=os.environ | installed, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout
    assert f"{session.count('>>>')} passed" in run.stdout


def test_the_server_plays_it_from_the_hit_to_the_end_of_the_stun(server):
    table = server.connect("tavern", ruleset="brawl")
    table.do("combatant", key="bo", name="Bo", stats={"hp": 12, "grit": 5})
    hit = {"targets": ["bo"], "attack": {"damage": "1d6"}}
    assert table.do("odds", **hit)["odds"] == {"bo": {"stunned": pytest.approx(0.30)}}

    (bo,) = table.do("hit", **hit, dice={"bo": {"damage": 4, "save": 66}})["combatants"]
    assert bo["pools"] == {"hp": 8}
    assert [(each["kind"], each["seconds_left"]) for each in bo["conditions"]] == [("stunned", 20)]

    table.chat("/vb time +2r")
    assert table.combatants()["bo"]["conditions"] == []
    table.chat("/vb hit Bo 3")
    assert table.combatants()["bo"]["pools"] == {"hp": 5}


@pytest.mark.parametrize(("name", "mend"), [("absent", "Reinstall"), ("misnamed", "must name a Ruleset")])
def test_a_faulty_package_is_named_and_stops_no_other_table(server, name, mend):
    refusal = server.open().hello(token=TOKEN, table=name, ruleset=name)
    assert refusal["type"] == "error"
    assert name in refusal["message"]
    assert mend in refusal["message"]
    assert server.connect(f"beside-{name}").combatants() == {}
