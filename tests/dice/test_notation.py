import pytest

from vttbridge.dice import Dice, parse_dice
from vttbridge.errors import Invalid, OverLimit


@pytest.mark.parametrize(
    ("typed", "dice", "standard"),
    [
        ("3d6+2", Dice((6, 6, 6), bonus=2), "3d6+2"),
        (" 2D6 − 1 ", Dice((6, 6), bonus=-1), "2d6-1"),
        ("d%", Dice((100,)), "1d100"),
        ("1d4x10", Dice((4,), times=10), "1d4×10"),
        ("2d6+1d4+3-1", Dice((6, 6, 4), bonus=2), "2d6+1d4+2"),
        ("½d6", Dice(half=True), "½d6"),
        ("1/2d6", Dice(half=True), "½d6"),
        ("12", Dice(bonus=12), "12"),
        *[
            (half, Dice((6, 6), half=True), "2½d6")
            for half in ("2½d6", "2 1/2d6", "2.5d6", "2,5D6", "2d6+½d6")
        ],
    ],
)
def test_dice_as_people_write_them(typed, dice, standard):
    assert parse_dice(typed) == parse_dice(standard) == dice
    assert str(dice) == standard


@pytest.mark.parametrize(
    "typed",
    ["", "d", "2d", "0d6", "1d0", "2d6+", "2d6 1", "1 2", "21/2d6", "½d8", "2d6-1d4", "1d4x10+1d6", "٣d6"],
)
def test_what_is_not_dice_is_refused(typed):
    with pytest.raises(Invalid):
        parse_dice(typed)


@pytest.mark.parametrize(
    "typed", ["201d6", "150d6+51d4", "1d1001", "d4+d6+" * 20 + "1", "1d6x999999", "9" * 100 + "d6", "1" * 500]
)
def test_dice_past_the_limits_are_refused(typed):
    with pytest.raises(OverLimit):
        parse_dice(typed)
