"""Setting a table up from chat."""

import pytest

from tests.chat.chatting import GUARDS, Chat, fight


@pytest.mark.parametrize(
    ("ruleset", "typed", "stats"),
    [
        ("dark-matter", "ps17 pe12 dc20", {"ps": 17, "pe": 12, "dc": 20}),
        ("dark-matter", "PS: 17, P.E. = 12; dc to 20", {"ps": 17, "pe": 12, "dc": 20}),
        ("dark-matter", "17 ps 12 pe", {"ps": 17, "pe": 12}),
        (
            "dark-matter",
            "android parry -2 auto ko 18-20",
            {"kind": "android", "parry": -2, "auto_knockout": [18, 19, 20]},
        ),
        ("dark-matter", "supernatural strength no ar", {"kind": "supernatural_strength", "ar": None}),
        (
            "star-frontiers",
            "armor head 20, chest 30 inertia rs 5",
            {"armor": {"head": 20, "chest": 30}, "screen": "inertia", "rs": 5},
        ),
        ("star-frontiers", "fur armor 30 no screen", {"fur": True, "armor": 30, "screen": "none"}),
        (
            "shadows-angelus",
            "pd 3 defenses Body armor pd 6; Cloak ed 2 spd 4",
            {"pd": 3, "defenses": [{"name": "Body armor", "pd": 6}, {"name": "Cloak", "ed": 2}], "spd": 4},
        ),
        (
            "shadows-angelus",
            "damage reduction pd 50%; ed 25",
            {"damage_reduction": [{"vs": "pd", "percent": 50}, {"vs": "ed", "percent": 25}]},
        ),
        ("shadows-angelus", "equipment pistol, radio (old) pc", {"equipment": ["pistol", "radio (old)"]}),
    ],
)
def test_stats_on_eight_selected_guards(ruleset, typed, stats):
    edit = fight(ruleset).request(f"/vb set {typed}", selected=GUARDS)
    assert (edit.targets, edit.stats) == (GUARDS, stats)


@pytest.mark.parametrize(
    "typed", ["", "ps", "ps 1.5", "ps -1", "dc +5", "ps 1,000", "ps 17 ps 18", "pz 17", "17", "kind elf"]
)
def test_a_bad_stat_is_refused(typed):
    assert fight().refusal(f"/vb set guard 3 {typed}").suggestions


@pytest.mark.parametrize(
    ("typed", "names", "stats"),
    [
        ("Guard x3 ps 14", ["Guard 1", "Guard 2", "Guard 3"], {"ps": 14}),
        ("2 Guards", ["Guard 1", "Guard 2"], {}),
        ("2x Boss", ["Boss 1", "Boss 2"], {}),
        ("Agent 47 pe12", ["Agent 47"], {"pe": 12}),
        ("Combat Android ps 32 android", ["Combat Android"], {"ps": 32, "kind": "android"}),
        ("Dodge Malone dodge 3", ["Dodge Malone"], {"dodge": 3}),
        ("“PS 4” dc 9", ["PS 4"], {"dc": 9}),
        ("Zoë O’Neil-Roll", ["Zoë O'Neil-Roll"], {}),
    ],
)
def test_adding(typed, names, stats):
    table = Chat()
    table.say(f"/vb add {typed}")
    assert {name: profile.stats for name, profile in table.profiles().items()} == dict.fromkeys(names, stats)


@pytest.mark.parametrize("typed", ["", "Guard x0", "Guard x101", "Guard ps 9 pe many", "Guard ps 9 bill"])
def test_a_bad_addition_is_refused(typed):
    assert Chat("Bill").refusal(f"/vb add {typed}").suggestions


def test_a_combatant_can_be_secret_from_the_start():
    table = Chat()
    table.say("/vb add Waiter ps 32 secret")
    assert table.profiles()["Waiter"].secret


def test_marks_names_and_owners():
    table = Chat("Guard 1", "Guard 2")
    for line in (
        "pc guard 1",
        "secret guard 1",
        "assign guard 1 to ann, Ben7",
        "rename guard 1 to “Road to Ruin”",
    ):
        table.say(f"/vb {line}")
    profile = table.profiles()["Road to Ruin"]
    assert (profile.pc, profile.secret, profile.owners) == (True, True, ("ann", "Ben7"))
    for line in ("npc ruin", "secret ruin off", "assign ruin to nobody", "remove guard 2"):
        table.say(f"/vb {line}")
    (profile,) = table.profiles().values()
    assert (profile.pc, profile.secret, profile.owners) == (False, False, ())


@pytest.mark.parametrize("typed", ["star-frontiers", "Star Frontiers", "star", "star frontier"])
def test_choosing_the_ruleset(typed):
    assert Chat().request(f"/vb ruleset {typed}").ruleset == "star-frontiers"


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("/vb option auto stand on", {"auto_stand": True}),
        ("/vb options knockdown scale 2, reactions everyone", {"knockdown_scale": 2, "reactions": "all"}),
        ("/vb option knockdown=off", {"knockdown": False}),
        ("/vb option review default", {"review": None}),
        ("/vb review player characters", {"review": "pc"}),
        ("/vb set review everyone", {"review": "all"}),
    ],
)
def test_setting_options(line, options):
    assert Chat().request(line).options == options


def test_an_options_name_alone_shows_it():
    table = Chat()
    assert table.text("/vb option auto_stand").startswith("auto_stand: no.")
    assert table.text("/vb options").count("\n") == len(table.state.settings.options)
    assert "players_roll" in table.refusal("/vb option colour red").message
