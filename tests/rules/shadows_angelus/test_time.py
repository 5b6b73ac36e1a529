import pytest

from tests.rules.shadows_angelus.hero import RULES, fighter, hit, knocked_out, rules_with, wait
from vttbridge.rules import Condition, Moment

YEAR = 366 * 86_400
CHART = {
    1: "7",
    2: "6 12",
    3: "4 8 12",
    4: "3 6 9 12",
    5: "3 5 8 10 12",
    6: "2 4 6 8 10 12",
    7: "2 4 6 7 9 11 12",
    8: "2 3 5 6 8 9 11 12",
    9: "2 3 4 6 7 8 10 11 12",
    10: "2 3 4 5 6 8 9 10 11 12",
    11: "2 3 4 5 6 7 8 9 10 11 12",
    12: "1 2 3 4 5 6 7 8 9 10 11 12",
}


def test_the_worked_example_of_being_stunned():
    stunned = hit(fighter(), stun=16, body=0)
    assert stunned.conditions == {"stunned": 5}
    in_segment_1 = wait(stunned.fighter, 1, 12)
    assert (in_segment_1.pools["stun"], in_segment_1.conditions) == (20, {"stunned": 4})
    assert wait(stunned.fighter, 4, 12).conditions == {"stunned": 1}
    assert wait(stunned.fighter, 5, 12).conditions == {}


@pytest.mark.parametrize("spd", CHART)
def test_the_speed_chart(spd):
    def seconds(segment):
        return hit(fighter(spd=spd), stun=16, body=0, moment=Moment(segment, True, False)).conditions[
            "stunned"
        ]

    assert " ".join(str(segment) for segment in range(1, 13) if seconds(segment) == 1) == CHART[spd]


@pytest.mark.parametrize(
    ("spd", "acted", "seconds"), [(3, False, 1), (3, True, 5), (3, None, 5), (12, None, 2)]
)
def test_the_segment_of_the_hit_counts_only_before_acting(spd, acted, seconds):
    assert hit(fighter(spd=spd), stun=16, body=0, moment=Moment(4, True, acted)).conditions == {
        "stunned": seconds
    }


def test_speed_1_waits_a_whole_turn():
    assert hit(fighter(spd=1), stun=16, body=0, moment=Moment(7)).conditions == {"stunned": 13}


@pytest.mark.parametrize(
    ("stun", "seconds", "recoveries"),
    [
        *[(-10, 3, 0), (-10, 4, 1), (-10, 12, 4), (-11, 11, 0), (-11, 12, 1), (-20, 11, 0), (-20, 12, 1)],
        *[(-21, 59, 0), (-21, 60, 1), (-30, 60, 1), (-30, 119, 1), (-30, 120, 2), (-31, 600, 0)],
    ],
)
def test_how_often_a_foe_recovers(stun, seconds, recoveries):
    assert wait(knocked_out(stun, rec=1), seconds).pools["stun"] == stun + recoveries


def test_waking_takes_one_stun_and_sets_end():
    assert "unconscious" in wait(knocked_out(-6), 4).conditions
    awake = wait(knocked_out(-5), 4)
    assert (awake.pools["stun"], awake.pools["end"], awake.conditions) == (1, 1, {"knocked_down": None})


def test_no_recovery_in_the_segment_of_the_last_hit():
    out = hit(fighter(), stun=32, body=0, moment=Moment(4)).fighter
    assert wait(out, 4, 4).pools["stun"] == -2
    assert wait(out, 5, 4).pools["stun"] == 4
    harmless = hit(wait(out, 4, 4).fighter, stun=0, body=0, moment=Moment(8)).fighter
    assert wait(harmless, 1, 8).pools["stun"] == -2


def test_a_hit_in_segment_12_still_gets_the_recovery_after_it():
    assert wait(hit(fighter(), stun=38, body=0).fighter, 1, 12).pools["stun"] == -2


@pytest.mark.parametrize(
    ("con", "stun", "needed"),
    [
        (15, 0, 12),
        (15, -4, 12),
        (15, -5, 11),
        (15, -9, 11),
        (15, -10, 10),
        (15, -35, 5),
        (12, 0, 11),
        (13, 0, 12),
    ],
)
def test_a_player_character_rolls_con(con, stun, needed):
    out = knocked_out(stun, pc=True, con=con)
    assert (
        out.condition("unconscious").wording.detail == f"Next CON roll in Segment 4: {needed} or less on 3d6"
    )
    assert wait(out, 4, recovery=needed).pools["stun"] == stun + 6
    assert wait(out, 4, recovery=needed + 1).pools["stun"] == stun


def test_failures_add_up_and_a_success_resets_them():
    out = knocked_out(-40, pc=True, rec=1, spd=6)  # needs 4, then 5, then 6; at -39 it needs 5
    assert wait(out, 6, recovery=[5, 6, 7]).pools["stun"] == -40
    assert wait(out, 8, recovery=[5, 6, 6, 6]).pools["stun"] == -39
    assert wait(out, 8, recovery=[5, 6, 6, 5]).pools["stun"] == -38


def test_a_3_always_recovers_and_an_18_never_and_the_gm_is_told():
    lucky = wait(knocked_out(-100, pc=True), 4, recovery=3)
    assert lucky.pools["stun"] == -94
    assert "critical" in lucky.alerts[0]
    unlucky = wait(knocked_out(0, pc=True, con=100), 4, recovery=18)
    assert unlucky.pools["stun"] == 0
    assert "fumble" in unlucky.alerts[0]


def test_option_no_roll_down_to_minus_10():
    rules = rules_with(free_recovery=True)
    assert wait(knocked_out(-10, pc=True), 4, rules=rules, recovery=18).pools["stun"] == -4
    assert wait(knocked_out(-11, pc=True), 4, rules=rules, recovery=18).pools["stun"] == -11


def test_the_minute_counts_only_turns_spent_that_deep():
    out = wait(knocked_out(-22), 48).fighter
    assert wait(hit(out, stun=1, body=0, moment=Moment(1)).fighter, 12).pools["stun"] == -18
    assert "deep_turns" not in hit(out, stun=5, body=0, moment=Moment(1)).fighter.memory


def test_recoveries_stop_at_the_full_values_and_leave_nothing_to_remember():
    rested = wait(hit(fighter(pc=True), stun=32, body=0, moment=Moment(1)).fighter, YEAR)
    assert rested.pools == {"stun": 30, "body": 9, "end": 30}
    assert set(rested.fighter.memory) == {"wounds"}
    assert wait(hit(fighter(), stun=16, body=0).fighter, YEAR).fighter.memory == {}


@pytest.mark.parametrize("out", [knocked_out(-31), knocked_out(-1, pc=True, rec=0)])
def test_a_year_passes_over_a_hopeless_knockout(out):
    result = wait(out, YEAR)
    assert (result.pools, result.steps) == (out.pools, ())


def test_the_deepest_player_character_wakes_within_a_year():
    assert wait(knocked_out(-400, pc=True), YEAR).pools["stun"] == 30


def test_no_recovery_ends_the_gms_knockout():
    target = hit(fighter(), stun=10, body=0).fighter
    target.conditions.append(Condition("unconscious", 60, by_gm=True))
    result = wait(target, 59)
    assert (result.pools["stun"], result.conditions) == (30, {"unconscious": 1})


def test_the_dying_bleed_to_death():
    dying = hit(fighter(stun=99, con=99, body=4), stun=0, body=5).fighter
    assert wait(dying, 11).pools["body"] == -1
    assert wait(dying, 35).conditions == {"dying": None}
    dead = wait(dying, YEAR)
    assert (dead.pools["body"], dead.conditions) == (-4, {"dead": None})


def test_stabilised_until_wounded_again():
    stable = RULES.act("stabilise", hit(fighter(stun=99, con=99), stun=0, body=11).fighter).fighter
    assert wait(stable, YEAR).pools["body"] == -1
    assert wait(hit(stable, stun=3, body=0).fighter, 12).pools["body"] == -1
    assert wait(hit(stable, stun=0, body=1).fighter, 12).pools["body"] == -3


def test_option_stand_at_the_next_phase_that_is_free():
    attack = {"body": 7, "rules": rules_with(auto_stand=True), "moment": Moment(1)}
    assert hit(fighter(pd=7), {"knockback": 7}, stun=7, **attack).conditions == {"knocked_down": 3}
    assert hit(fighter(pd=7), {"knockback": 7}, stun=23, **attack).conditions == {
        "stunned": 4,
        "knocked_down": 7,
    }
