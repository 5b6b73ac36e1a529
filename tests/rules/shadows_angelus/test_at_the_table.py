"""What only a table shows: the Segment can jump, as a combat opens wherever its tracker says."""

import pytest

from tests.table.game import HERO, Game


def stunned_in_segment(segment, spd):
    game = Game("shadows-angelus")
    game.add("hero", HERO | {"spd": spd})
    game.world(0)
    game.world(segment)
    game.hit("hero", {"stun": 16, "body": 0})
    return game


@pytest.mark.parametrize("segment", [1, 4, 6, 7, 11])
@pytest.mark.parametrize("steps", [[7], [1, 2, 3, 4, 5, 6, 7]])
def test_a_stun_from_before_the_combat_lasts_until_its_first_phase_is_spent(segment, steps):
    game = stunned_in_segment(segment, spd=1)
    game.tracker(1, 12)
    for step in steps:
        game.tracker(2, step)
        assert game.conditions("hero") == {"stunned": 8 - step}
    game.tracker(2, 8)
    assert game.conditions("hero") == {}


def test_the_opening_segment_12_is_a_phase_to_spend():
    game = stunned_in_segment(6, spd=2)
    assert game.conditions("hero") == {"stunned": 7}
    game.tracker(1, 12)
    game.tracker(2, 1)
    assert game.conditions("hero") == {}
