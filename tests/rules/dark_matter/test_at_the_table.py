"""What only a table shows: the waiting reaction, and the GM's changes to the pools."""

import pytest

from tests.table.game import GUARD, Game, brawl
from vttbridge.table import requests as ask


def test_the_question_shows_each_reactions_bonus_and_cost():
    game = Game()
    game.add("mara", GUARD | {"parry": 3, "roll": -1}, pc=True)
    game.hit("mara", {"damage": 5, "knockout": True, "strike": 15})
    (question,) = game.pending
    assert question.text == "Mara: React to the unarmed knockout attempt? It takes 15 or more."
    assert question.labels == {
        "parry": "Parry +3 (free)",
        "dodge": "Dodge +0 (1 action)",
        "entangle": "Entangle +0 (1 action)",
        "roll": "Roll with punch -1 (1 action)",
        "none": "Take the hit",
    }
    game.answer("roll", reaction=16)
    assert game.pools("mara")["dc"] == 19


def test_nobody_is_offered_a_roll_with_a_bullet():
    game = brawl()
    game.hit("pilot", {"damage": 5, "weapon": "ranged"})
    assert "roll" not in game.pending[0].labels


@pytest.mark.parametrize(
    ("reactions", "key", "attack", "waits"),
    [
        ("pc", "pilot", {}, True),
        ("pc", "guard", {}, False),
        ("all", "guard", {}, True),
        ("none", "pilot", {}, False),
        ("pc", "pilot", {"reaction": "none"}, False),
        ("pc", "pilot", {"rolled_with": True}, False),
        ("pc", "pilot", {"strike": 4}, False),
    ],
)
def test_who_is_asked(reactions, key, attack, waits):
    game = brawl(reactions=reactions)
    game.hit(key, {"damage": 9} | attack)
    assert bool(game.pending) == waits


def test_a_stat_is_asked_for_only_when_a_rule_reads_it():
    game = Game()
    game.add("thug", {"dc": 20}, partial=True)
    game.hit("thug", {"damage": 6, "knockout": True})
    assert not game.pending
    game.hit("thug", {"damage": 7, "knockout": True})
    assert [question.subject for question in game.pending] == ["target.pe"]


@pytest.mark.parametrize(
    ("healed", "pools", "conditions"),
    [
        (6, {"dc": -2, "lethal": 22}, {"dying": None}),
        (8, {"dc": 0, "lethal": 20}, {"dying": None}),
        (9, {"dc": 1, "lethal": 19}, {}),
        (28, {"dc": 20, "lethal": 0}, {}),
    ],
)
def test_healing_takes_the_bruises_first_and_then_ends_a_coma(healed, pools, conditions):
    game = brawl()
    game.hit("guard", {"damage": 10})
    game.hit("guard", {"damage": 22, "weapon": "ranged"})
    game.do(ask.Heal(("guard",), healed))
    assert (game.pools("guard"), game.conditions("guard")) == (pools, conditions)


def test_the_gm_can_set_lethal_damage_either_way():
    game = brawl()
    game.do(ask.SetPools(("guard",), {"lethal": 20}))
    assert game.conditions("guard") == {"dying": None}
    game.do(ask.SetPools(("guard",), {"lethal": 19}))
    assert game.conditions("guard") == {}


def test_healing_does_not_bring_back_a_coma_that_the_gm_cleared():
    game = brawl()
    game.hit("guard", {"damage": 30, "weapon": "ranged"})
    game.do(ask.Clear(("guard",)))
    game.do(ask.Heal(("guard",), 2))
    assert game.conditions("guard") == {}
