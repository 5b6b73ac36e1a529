"""Misses, armor and reactions."""

import pytest

from tests.rules.dark_matter.fight import hit, stunned

UNHURT = {"dc": 20, "lethal": 0}


@pytest.mark.parametrize(
    ("attack", "ar", "verdict"),
    [
        ({"strike": 4}, None, "missed"),
        ({"strike": 5}, None, "hit"),
        ({"strike": 11, "knockout": True}, None, "missed"),
        ({"strike": 12, "knockout": True}, None, "hit"),
        ({"strike": 14}, 14, "stopped by the armor"),
        ({"strike": 15}, 14, "hit"),
        ({"strike": 14, "knockout": True}, 14, "stopped by the armor"),
        ({"strike": 25, "natural": 19}, 30, "stopped by the armor"),
        ({"strike": 4, "natural": 20, "knockout": True}, 30, "hit"),
        ({}, 30, "hit"),
    ],
)
def test_the_strike(attack, ar, verdict):
    result = hit(5, on={"ar": ar}, **attack)
    assert result.verdict == verdict
    assert (result.pools == UNHURT) == (verdict != "hit")


@pytest.mark.parametrize(
    ("reaction", "verdict", "dc"),
    [
        ("parry", "parried", 20),
        ("dodge", "dodged", 20),
        ("entangle", "entangled", 20),
        ("roll", "rolled with it", 18),
    ],
)
@pytest.mark.parametrize(("strike", "face"), [(17, 14), (None, 11)])
def test_a_reaction_must_reach_the_strike_or_else_14(reaction, verdict, dc, strike, face):
    def react(roll):
        result = hit(13, on={reaction: 3}, strike=strike, reaction=reaction, dice={"reaction": roll})
        return result.verdict, result.pools["dc"]

    assert react(face) == (verdict, dc)
    assert react(face - 1) == ("hit", 11)


@pytest.mark.parametrize(
    ("weapon", "works"),
    [
        ("unarmed", True),
        ("blunt", True),
        ("blast", True),
        ("edged", False),
        ("ranged", False),
        ("nerve", False),
    ],
)
@pytest.mark.parametrize("how", [{"reaction": "roll"}, {"rolled_with": True}])
def test_what_can_be_rolled_with(weapon, works, how):
    result = hit(10, weapon=weapon, dice={"reaction": 20}, **how)
    assert result.pools == hit(5 if works else 10, weapon=weapon).pools
    assert ("reaction" in result.dice) == (works and "reaction" in how)


@pytest.mark.parametrize(
    ("reaction", "bonus", "face"),
    [("parry", 5, 12), ("dodge", 5, 12), ("roll", 5, 12), ("entangle", 5, 9), ("parry", -4, 18)],
)
def test_a_stun_halves_three_of_the_bonuses(reaction, bonus, face):
    def verdict(roll):
        return hit(1, on=stunned(**{reaction: bonus}), reaction=reaction, dice={"reaction": roll}).verdict

    assert verdict(face) != "hit"
    assert verdict(face - 1) == "hit"


@pytest.mark.parametrize("before", [{"knockout": True, "dice": {"save": 100}}, {"weapon": "edged"}])
def test_the_unconscious_and_the_dying_cannot_react(before):
    result = hit(5, on=hit(20, **before).fighter, reaction="dodge", dice={"reaction": 20})
    assert result.verdict == "hit"
    assert "reaction" not in result.dice


def test_the_gm_is_told_when_a_stunned_fighter_attacks():
    assert "counterstrike" in hit(5, by=stunned()).alerts[0]
    assert not hit(5, by={}).alerts
