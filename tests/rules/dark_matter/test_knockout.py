"""Knockouts, stuns and recovery."""

import pytest

from tests.rules.dark_matter.fight import fighter, hit, rules, save_target, stunned
from vttbridge.rules import Condition

FAILS = {"save": 100}


@pytest.mark.parametrize(("damage", "forced"), [(12, False), (13, True)])
@pytest.mark.parametrize("weapon", ["unarmed", "blunt"])
def test_the_damage_must_be_above_three_times_dr(damage, forced, weapon):
    result = hit(damage, weapon=weapon, knockout=True, rolled_with=True, dice=FAILS)  # doubled, then halved
    assert ("unconscious" in result.conditions) == forced


@pytest.mark.parametrize(
    "attack",
    [
        {"location": "head"},
        *({"knockout": True, "weapon": weapon} for weapon in ("edged", "ranged", "blast", "nerve")),
        {"knockout": True, "weapon": "edged", "nonlethal": True},
    ],
)
def test_what_forces_no_save(attack):
    assert "save" not in hit(9, **attack).dice


def test_a_nerve_weapon_is_left_to_the_gm():
    result = hit(6, weapon="nerve")
    assert "nerve weapon" in result.alerts[0]
    assert [offer.line for offer in result.offers] == ["/vb stun 2r", "/vb ko 5 min"]


def test_a_knockout_punch_lands_on_the_head_whatever_was_named():
    result = hit(7, knockout=True, location="leg", dice=FAILS)
    assert result.conditions["unconscious"] == 14 * 300
    assert "not on the leg" in result.alerts[0]


def test_rolling_with_it_halves_the_attackers_modifier():
    assert save_target(by={"ps": 23}) == 23
    assert save_target(by={"ps": 23}, reaction="roll", dice={"reaction": 14}) == 27
    assert save_target(by={"ps": 23}, reaction="roll", dice={"reaction": 13}) == 23


@pytest.mark.parametrize(
    ("attack", "needed"),
    [({"natural": 19}, 11), ({"natural": 18}, 26), ({}, 26), ({"natural": 20, "rolled_with": True}, 13)],
)
def test_an_automatic_knockout_takes_three_times_the_ps_bonus(attack, needed):
    assert save_target(by={"ps": 20, "auto_knockout": [19, 20]}, **attack) == needed


def test_an_automatic_knockout_that_nobody_called_is_pointed_out():
    result = hit(10, by={"auto_knockout": [20]}, natural=20)
    assert result.conditions == {}
    assert "automatic knockout" in result.alerts[0]


def test_a_target_number_of_zero_always_fails():
    assert save_target(by={"ps": 25, "kind": "supernatural"}) == 0


def test_the_option_to_save_strictly_under():
    assert save_target(options={"strictly_under": True}) == 29


@pytest.mark.parametrize(("damage", "minutes"), [(2, 5), (7, 5), (8, 10)])
def test_a_knockout_lasts_at_least_five_minutes(damage, minutes):
    result = hit(damage, on={"pe": 40, "dc": 5}, knockout=True, dice=FAILS)
    assert result.conditions["unconscious"] == minutes * 60


def test_waking_leaves_the_fighter_on_the_ground():
    out = hit(7, knockout=True, dice=FAILS).fighter
    assert rules().wait(out, 70 * 60 - 1).conditions == {"unconscious": 1, "knocked_down": None}
    assert rules().wait(out, 70 * 60).conditions == {"knocked_down": None}


def test_a_knockout_replaces_a_stun_and_bars_another():
    out = hit(20, on=stunned(), knockout=True, dice=FAILS)
    assert out.conditions == {"unconscious": 200 * 60, "knocked_down": None}
    assert hit(20, on=out.fighter, knockout=True, dice={"save": 1}).conditions == out.conditions


@pytest.mark.parametrize(("options", "minutes"), [({}, 100), ({"add_durations": True}, 170)])
def test_a_second_knockout(options, minutes):
    out = hit(10, knockout=True, dice=FAILS).fighter
    assert (
        hit(7, on=out, knockout=True, dice=FAILS, options=options).conditions["unconscious"] == minutes * 60
    )


@pytest.mark.parametrize(
    ("attack", "out", "dc"),
    [
        ({}, True, 14),
        ({"location": "head"}, True, 14),
        ({"location": "heart"}, True, 17),
        ({"location": "leg"}, False, 17),
        ({"knockout": False, "location": "head"}, False, 14),
        ({"point_blank": False}, False, 14),
        ({"weapon": "edged"}, False, 14),
    ],
)
def test_point_blank(attack, out, dc):
    shot = {"weapon": "ranged", "knockout": True, "point_blank": True} | attack
    result = hit(3, dice={"hours": 7}, **shot)
    assert result.conditions == ({"unconscious": 7 * 3_600, "knocked_down": None} if out else {})
    assert result.pools["dc"] == dc


def test_recovery_keeps_the_base_save_and_drops_the_attackers_ps():
    victim = stunned(by={"ps": 32, "kind": "android"}, pe=21)
    assert "stunned" not in rules().wait(victim, 15, dice={"recovery": 31}).conditions
    assert "stunned" in rules().wait(victim, 15, dice={"recovery": 32}).conditions


@pytest.mark.parametrize(("attempt", "needed"), [(2, 36), (3, 38), (4, 40), (5, 41)])
def test_the_growing_bonus_is_rounded_once(attempt, needed):
    def after(roll):
        return rules().wait(stunned(pe=18), 15 * attempt, dice={"recovery": [100] * (attempt - 1) + [roll]})

    assert "stunned" not in after(needed).conditions
    assert "stunned" in after(needed + 1).conditions


def test_no_roll_comes_before_a_whole_round_has_passed():
    early = rules().wait(stunned(), 14)
    assert early.dice == {}
    assert rules().wait(early.fighter, 1, dice={"recovery": 1}).conditions == {}


def test_a_new_stun_restarts_the_count():
    later = rules().wait(stunned(pe=20), 45, dice={"recovery": [100] * 3}).fighter
    again = hit(20, on=later, knockout=True, dice={"save": 1})
    assert again.conditions == {"stunned": 135}
    assert rules().wait(again.fighter, 15, dice={"recovery": 40}).conditions == {"stunned": 120}


def test_no_roll_ends_the_gms_own_stun():
    victim = fighter()
    victim.conditions.append(Condition("stunned", 45, by_gm=True))
    result = rules().wait(victim, 30, dice={"recovery": [1, 1]})
    assert (result.conditions, result.dice) == ({"stunned": 15}, {})


def test_only_the_detail_of_a_stun_holds_numbers_from_the_sheets():
    (stun,) = stunned(pe=20, attacks=5, parry=3, entangle=3).conditions
    assert stun.wording.detail == (
        "Next round: recovery save 1, d100 against 39. Meanwhile: 2 of 5 attacks, parry +1, entangle +3."
    )
    (other,) = stunned(by={"kind": "supernatural"}).conditions
    assert stun.wording._replace(detail="") == other.wording._replace(detail="")
    assert stun.cause == other.cause
