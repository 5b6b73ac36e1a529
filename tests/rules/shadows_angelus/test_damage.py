import pytest

from tests.rules.shadows_angelus.hero import RULES, TOUGH, fighter, hit, lost, rules_with, taken
from vttbridge.errors import Invalid
from vttbridge.rules import Missing, Moment, Scene, Values


def test_normal_dice_of_the_worked_example():
    assert taken({}, faces=[6, 5, 4, 4, 2, 1]) == (22, 7)
    assert taken({}, {"damage": [6, 5, 4, 4, 2, 1]}, damage="6d6") == (22, 7)


def test_killing_dice_of_the_worked_example():
    assert taken({}, {"multiplier": 5}, faces=[3, 4, 5], kind="killing") == (48, 14)


@pytest.mark.parametrize(
    ("face", "normal", "killing"),
    [(1, (4, 1), 4), (2, (4, 1), 4), (3, (5, 1), 5), (4, (5, 2), 5), (5, (6, 2), 6), (6, (6, 2), 6)],
)
def test_a_half_die(face, normal, killing):
    dice = {"damage": [3, face], "multiplier": 1}
    assert taken({}, dice, damage="1½d6") == normal
    assert taken({}, dice, damage="1½d6", kind="killing") == (killing, killing)


def test_a_pip_is_stun_on_normal_dice_and_body_on_killing_dice():
    dice = {"damage": [3, 3], "multiplier": 3}
    assert taken({}, dice, damage="2d6+1") == (7, 2)
    assert taken({}, dice, damage="2d6+1", kind="killing") == (14, 7)
    assert taken({}, dice, damage="2d6-1", kind="killing") == (10, 5)


@pytest.mark.parametrize(("face", "stun"), [(1, 3), (2, 3), (3, 6), (4, 9), (5, 12), (6, 15)])
def test_the_multiplier(face, stun):
    assert taken({}, {"multiplier": face}, faces=[3], kind="killing") == (stun, 3)
    assert taken({}, {"multiplier": face}, body=3, kind="killing") == (stun, 3)
    assert taken({}, {"multiplier": face}, damage=3, kind="killing") == (stun, 3)


def test_a_bare_number_is_stun_and_the_gm_is_told():
    result = hit(fighter(), damage=12)
    assert lost(fighter(), result) == (12, 0)
    assert "STUN alone" in result.alerts[0]


@pytest.mark.parametrize(("stun", "extra"), [(19, 0), (20, 1), (39, 1), (40, 2)])
def test_each_full_20_stun_past_the_defenses_adds_a_body(stun, extra):
    assert taken({"pd": 5}, stun=stun + 5, body=0) == (stun, extra)


def test_stun_is_at_least_body_before_the_extra_body_is_counted():
    assert taken({}, stun=2, body=20) == (20, 21)


@pytest.mark.parametrize(
    ("stun", "conditions"),
    [(15, set()), (16, {"stunned"}), (29, {"stunned"}), (30, {"unconscious", "knocked_down"})],
)
def test_stunned_above_con_and_out_at_zero(stun, conditions):
    assert set(hit(fighter(), stun=stun, body=0).conditions) == conditions


@pytest.mark.parametrize(("body", "kinds"), [(9, set()), (10, {"dying"}), (19, {"dying"}), (20, {"dead"})])
def test_dying_at_zero_and_dead_at_minus_full(body, kinds):
    target = fighter(con=99, stun=99, knockback_resistance=50)
    halfway = hit(target, stun=0, body=5).fighter
    assert set(hit(halfway, stun=0, body=body - 5).conditions) == kinds


@pytest.mark.parametrize(
    ("faces", "ocv", "lands"),
    [
        ([3, 4, 5], 6, True),
        ([3, 4, 6], 6, False),
        ([6, 6, 5], 30, True),
        ([6, 6, 6], 30, False),
        ([1, 1, 1], -30, True),
        ([1, 1, 2], -30, False),
    ],
)
def test_the_roll_to_hit(faces, ocv, lands):
    expected = (5, 0) if lands else (0, 0)
    assert taken({}, to_hit=faces, ocv=ocv, dcv=5, stun=5, body=0) == expected
    assert taken({}, {"to_hit": faces}, ocv=ocv, dcv=5, stun=5, body=0) == expected


def test_without_combat_values_only_an_18_misses():
    assert taken({}, to_hit=[6, 6, 5], stun=5, body=0) == (5, 0)
    fumble = hit(fighter(), to_hit=[6, 6, 6], stun=5, body=0)
    assert (fumble.verdict, fumble.pools["stun"]) == ("fumbled", 30)
    assert len(fumble.alerts) == 1
    assert "fumble" in fumble.alerts[0]


def test_a_3_does_the_most_that_the_dice_can():
    three = {"to_hit": [1, 1, 1]}
    assert taken({}, damage="2½d6+1", **three) == (16, 5)
    assert taken({}, faces=[1, 2], **three) == (12, 4)
    assert taken({}, {"damage": [1, 1], "multiplier": 1}, damage="1½d6", kind="killing", **three) == (45, 11)


def test_a_3_leaves_bare_totals_and_tells_the_gm():
    result = hit(fighter(), stun=9, body=2, to_hit=[1, 1, 1])
    assert lost(fighter(), result) == (9, 2)
    assert any("stands as given" in alert for alert in result.alerts)


def test_triples_strike_equipment_as_well():
    target = fighter(equipment=["Radio", "Pistol"])
    result = hit(target, {"equipment": 2}, stun=9, body=2, to_hit=[4, 4, 4])
    assert lost(target, result) == (9, 2)
    assert "Pistol" in result.alerts[0]
    assert "Which one?" in hit(fighter(), stun=9, body=2, to_hit=[4, 4, 4]).alerts[0]
    assert not hit(target, stun=9, body=2, to_hit=[4, 4, 3]).alerts
    assert not hit(target, stun=9, body=2, to_hit=[4, 4, 4], ocv=0, dcv=0).alerts


def test_option_triples_strike_equipment_instead():
    assert taken({}, rules=rules_with(equipment_instead=True), stun=9, body=2, to_hit=[4, 4, 4]) == (0, 0)


@pytest.mark.parametrize(
    ("rolled", "down", "offers"),
    [(8, False, []), (7, True, []), (6, True, ["1d6"]), (2, True, ["5d6", "2d6"])],
)
def test_knockback_goes_by_the_body_rolled(rolled, down, offers):
    result = hit(fighter(pd=50), {"knockback": rolled}, stun=20, body=7)
    assert result.conditions == ({"knocked_down": None} if down else {})
    assert [offer.line for offer in result.offers] == [f"/vb hit {dice} impact" for dice in offers]


def test_knockback_resistance_and_impacts():
    assert hit(fighter(pd=50, knockback_resistance=2), {"knockback": 5}, stun=9, body=7).conditions
    assert not hit(fighter(pd=50, knockback_resistance=2), {"knockback": 6}, stun=9, body=7).conditions
    assert not hit(fighter(pd=50), {"knockback": 2}, stun=9, body=7, impact=True).conditions


@pytest.mark.parametrize(
    ("attack", "most"),
    [
        ({}, 12),
        ({"kind": "killing"}, 18),
        ({"martial": True}, 18),
        ({"kind": "killing", "martial": True}, 24),
    ],
)
def test_knockback_dice(attack, most):
    assert hit(fighter(), {"knockback": most}, stun=1, body=1, **attack).dice["knockback"] == [most]
    with pytest.raises(Invalid, match="knockback"):
        hit(fighter(), {"knockback": most + 1}, stun=1, body=1, **attack)


@pytest.mark.parametrize(
    ("strength", "attack", "faces", "body"),
    [
        (14, {"damage": "2d6"}, 4, 8),
        (15, {"damage": "2d6"}, 5, 10),
        (15, {}, 3, 6),
        (15, {"faces": [1, 1]}, 3, 6),
        (4, {"damage": "1d6", "kind": "killing"}, 1, 6),
        (5, {"damage": "1d6", "kind": "killing"}, 1, 7),
        (10, {"damage": "1d6", "kind": "killing"}, 2, 9),
        (15, {"damage": "1d6", "kind": "killing"}, 2, 12),
        (60, {"damage": "1d6", "kind": "killing"}, 2, 12),
        (60, {"damage": "½d6", "kind": "killing"}, 1, 7),
        (5, {"damage": "1d6-1", "kind": "killing"}, 1, 6),
        (10, {"damage": "1d6+1", "kind": "killing"}, 2, 12),
        (60, {"faces": [2], "kind": "killing"}, 1, 8),
    ],
)
def test_added_strength(strength, attack, faces, body):
    dice = {"damage": [6] * faces, "multiplier": 1}
    result = hit(fighter(**TOUGH), dice, attacker=fighter(str=strength), add_strength=True, **attack)
    stun, lost_body = lost(fighter(**TOUGH), result)
    assert lost_body - stun // 20 == body


def test_strength_is_added_only_when_asked():
    assert taken({}, {"damage": [3, 3]}, attacker=fighter(str=50), damage="2d6") == (6, 2)


@pytest.mark.parametrize(
    ("attack", "strength", "left"),
    [
        ({}, 50, 30),
        ({"add_strength": True}, 5, 29),
        ({"add_strength": True}, 19, 29),
        ({"add_strength": True}, 20, 28),
        ({"add_strength": True, "active_points": 45}, 20, 24),
        ({"active_points": 400}, 20, 0),
    ],
)
def test_endurance(attack, strength, left):
    scene = Scene(RULES.ruleset, fighter(str=strength), Values({}, "options"), None, Moment())
    RULES.ruleset.pay(scene, Values(attack, "attack"))
    assert scene.target.pools["end"] == left
    assert bool(scene.alerts) == (left == 0)


@pytest.mark.parametrize(
    ("attack", "needed"),
    [({}, "damage"), ({"stun": 5}, "body"), ({"body": 5}, "stun"), ({"damage": "1d6", "ocv": 3}, "dcv")],
)
def test_a_missing_fact_is_named(attack, needed):
    with pytest.raises(Missing) as raised:
        hit(fighter(), **attack)
    assert raised.value.field.name == needed


@pytest.mark.parametrize(
    ("attack", "message"),
    [
        ({"damage": "2d6", "faces": [1]}, "twice"),
        ({"faces": [1], "stun": 1, "body": 1}, "twice"),
        ({"damage": "2d8"}, "d6 alone"),
        ({"damage": "2d6x10"}, "d6 alone"),
        ({"faces": []}, "empty"),
        ({"faces": [7]}, "faces"),
        ({"damage": "1d6", "to_hit": [1, 2]}, "3 numbers"),
        ({"damage": "1d6", "add_strength": True}, "needs an attacker"),
    ],
)
def test_a_bad_attack_is_refused(attack, message):
    with pytest.raises(Invalid, match=message):
        hit(fighter(), **attack)


def test_a_roll_made_elsewhere_keeps_its_faces():
    attack, dice = RULES.ruleset.read_roll(11, [(6, [6, 1]), (3, [3])])
    assert attack == {"damage": "2½d6+1"}
    assert taken({}, dice, **attack) == (11, 3)
    assert RULES.ruleset.read_roll(9, [(10, [9])]) == ({"damage": 9}, {})
