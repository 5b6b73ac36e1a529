from collections import Counter
from itertools import product
from random import Random

import icepool
import pytest

from vttbridge.dice import Budget, Fair, Known, every_outcome, parse_dice
from vttbridge.errors import Invalid, OverLimit

D6 = parse_dice("1d6")


def pips_and_sixes(face, half):
    return ((face + 1) // 2 if half else face), int(face == 6)


def scored(faces, dice):
    scores = [pips_and_sixes(face, at == len(dice.sides)) for at, face in enumerate(faces)]
    return tuple(map(sum, zip(*scores, strict=True)))


@pytest.mark.parametrize(("typed", "totals"), [("1d6+9", range(1, 7)), ("1½d6", range(2, 10))])
def test_fair_dice_show_every_total_of_the_dice_alone(typed, totals):
    fair = Fair(Random(1))
    assert {fair.total("damage", parse_dice(typed)) for _ in range(500)} == set(totals)


def test_given_dice_come_first_then_kept_ones_that_fit_and_all_are_noted():
    known = Known(Fair(Random(1)), given={"a": [2]}, kept={"a": [5, 3, 99]})
    first, second, third = (known.total("a", D6) for _ in range(3))
    assert (first, second) == (2, 3)
    assert 1 <= third <= 6
    assert known.used == {"a": [2, 3, third]}


@pytest.mark.parametrize("value", [0, 7, True, 2.5, "3", [1, 2], [7]])
def test_a_given_value_that_the_die_cannot_show_is_refused(value):
    with pytest.raises(Invalid, match="save"):
        Known(Fair(Random(1)), {"save": [value]}).total("save", D6)


def test_faces_may_stand_for_a_total():
    assert Known(Fair(Random(1)), {"a": [[6, 5]]}).total("a", parse_dice("1½d6")) == 6 + 3


def test_the_chances_of_totals_agree_with_icepool():
    dice, expected = parse_dice("3d6+1d10+½d6"), 3 @ icepool.d6 + icepool.d10 + icepool.d(3)
    found = dict(every_outcome(lambda source: source.total("a", dice), Budget()))
    assert found == pytest.approx({total: float(expected.probability(total)) for total in expected})


def test_the_chances_of_scored_faces_agree_with_brute_force():
    dice = parse_dice("3½d6")
    ways = Counter(scored(faces, dice) for faces in product(range(1, 7), repeat=4))
    found = dict(
        every_outcome(lambda source: scored(source.faces("a", dice, pips_and_sixes), dice), Budget())
    )
    assert found == pytest.approx({sums: count / 6**4 for sums, count in ways.items()})


def test_a_roll_that_only_passes_or_fails_branches_twice():
    def rule(source):
        return (
            source.total("save", parse_dice("d100"), (35).__ge__) <= 35
            and source.total("a", D6, (2).__ge__) <= 2
        )

    outcomes = sorted(every_outcome(rule, Budget()))
    assert [passed for passed, _ in outcomes] == [False, False, True]
    assert [chance for _, chance in outcomes] == pytest.approx([0.35 * 4 / 6, 0.65, 0.35 * 2 / 6])


def test_work_past_the_budget_is_refused():
    with pytest.raises(OverLimit):
        list(every_outcome(lambda source: [source.total("a", D6) for _ in range(3)], Budget(200)))
