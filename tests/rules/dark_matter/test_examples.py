"""The worked examples of docs/dark-matter.md."""

import pytest

from tests.rules.dark_matter.fight import hit, rules, stunned

ANDROID = {"ps": 32, "kind": "android"}
TOUGH = {"pe": 21, "dc": 45}


@pytest.mark.parametrize(
    ("save", "conditions"),
    [
        (61, {"unconscious": 130 * 60, "knocked_down": None}),
        (23, {"unconscious": 130 * 60, "knocked_down": None}),
        (22, {"stunned": 150}),
    ],
)
def test_a_strong_human_tries_to_knock_out_a_guard(save, conditions):
    result = hit("1d6", by={"ps": 24}, knockout=True, dice={"damage": 4, "save": save})
    assert result.conditions == conditions
    assert result.pools == {"dc": -2, "lethal": 2}


def test_the_explanation_has_every_number_and_hides_the_attacker():
    result = hit("1d6", by={"ps": 24}, knockout=True, dice={"damage": 4, "save": 61})
    assert [tuple(step) for step in result.steps] == [
        ("Damage", "4 on 1d6 + 9 for PS 24 = 13.", "page", False),
        ("Head", "13 × 2 = 26.", "page", False),
        ("Knockout", "26 is above 3 × DR 4 = 12: a save is needed.", "page", True),
        ("Save", "Base 30 (normal) − 8 for PS 24 = 22. Rolled 61: failed.", "page", False),
        ("Unconscious", "(26 − 2 × 0 for PE) × 5 = 130 minutes.", "page", True),
        ("DC", "26 less DR 4 takes 22 off DC.", "page", True),
        ("Lethal share", "26 is above 5 × DR 4, so 10% is lethal: 2.", "page", False),
    ]


@pytest.mark.parametrize(("save", "kind", "seconds"), [(6, "unconscious", 200 * 60), (5, "stunned", 120)])
def test_an_android_lands_a_knockout(save, kind, seconds):
    result = hit("1d6", on=TOUGH, by=ANDROID, knockout=True, dice={"damage": 5, "save": save})
    assert result.conditions[kind] == seconds
    assert result.pools == {"dc": 10, "lethal": 4}


@pytest.mark.parametrize(("knockdown", "conditions"), [(30, {}), (31, {"knocked_down": None})])
def test_rolling_with_the_androids_punch_leaves_only_a_knockdown(knockdown, conditions):
    dice = {"damage": 5, "reaction": 14, "knockdown": knockdown}
    result = hit("1d6", on=TOUGH, by=ANDROID, knockout=True, reaction="roll", dice=dice)
    assert result.conditions == conditions
    assert result.pools == {"dc": 32, "lethal": 0}
    assert "save" not in result.dice


@pytest.mark.parametrize(("attempt", "needed"), [(1, 39), (2, 42), (3, 45), (4, 48)])
def test_each_recovery_attempt_is_easier(attempt, needed):
    def after(roll):
        rolls = [100] * (attempt - 1) + [roll]
        return rules().wait(stunned(pe=20), attempt * 15, dice={"recovery": rolls}).conditions

    assert after(needed) == {}
    assert after(needed + 1) == {"stunned": 135 - attempt * 15}


def test_the_stun_is_over_after_135_seconds_with_no_last_roll():
    failures = {"recovery": [100] * 9}
    assert rules().wait(stunned(pe=20), 134, dice=failures).conditions == {"stunned": 1}
    result = rules().wait(stunned(pe=20), 135, dice=failures)
    assert result.conditions == {}
    assert len(result.dice["recovery"]) == 8
