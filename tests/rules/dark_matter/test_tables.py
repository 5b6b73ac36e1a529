"""Every entry of the attribute table, and both sides of every band, as a hit shows them."""

import pytest

from tests.rules.dark_matter.fight import hit, rules, save_target

# Attribute: PS damage, PS knockdown, PS stun, PE save, PE reduction
ATTRIBUTES = {
    1: (0, 0, 0, 0, 0),
    16: (0, 0, 0, 0, 0),
    17: (2, 1, 1, 3, 0),
    18: (3, 3, 2, 5, 1),
    19: (4, 5, 3, 7, 1),
    20: (5, 7, 4, 9, 1),
    21: (6, 9, 5, 11, 2),
    22: (7, 11, 6, 13, 2),
    23: (8, 13, 7, 15, 2),
    24: (9, 15, 8, 17, 3),
    25: (10, 17, 10, 19, 3),
    26: (11, 19, 12, 21, 3),
    27: (12, 21, 14, 23, 4),
    28: (13, 23, 16, 25, 4),
    29: (14, 25, 18, 27, 4),
    30: (15, 27, 20, 29, 5),
    31: (16, 30, 23, 31, 5),
    32: (17, 33, 26, 33, 5),
    33: (18, 36, 29, 35, 5),
    34: (19, 39, 31, 37, 6),
    35: (20, 42, 34, 39, 6),
    36: (21, 44, 37, 41, 6),
    37: (22, 47, 40, 43, 6),
    38: (23, 50, 43, 45, 6),
    39: (24, 53, 46, 47, 6),
    40: (25, 56, 49, 49, 7),
    41: (26, 56, 49, 49, 7),
    60: (45, 56, 49, 49, 7),
}


@pytest.mark.parametrize(("value", "row"), ATTRIBUTES.items())
def test_the_attribute_table(value, row):
    damage, knockdown, stun, save, reduction = row
    assert hit(1, by={"ps": value}, weapon="edged").pools["dc"] == 19 - damage
    assert save_target(by={"ps": value}, on={"pe": 40}) == 30 + 49 - stun
    assert save_target(on={"pe": value}) == 30 + save

    def knockout(roll):
        return hit(10, on={"pe": value}, knockout=True, dice={"save": roll}).conditions

    assert knockout(1) == {"stunned": (10 - reduction) * 15}
    assert knockout(100)["unconscious"] == (20 - 2 * reduction) * 300

    def blast(roll):
        return hit(35, on={"ps": value, "dc": 100}, weapon="blast", dice={"knockdown": roll}).conditions

    assert blast(10 + knockdown) == {}
    assert blast(11 + knockdown) == {"knocked_down": None}


MACHINES = [(20, 30), (21, 25), (30, 25), (31, 20), (40, 20), (41, 15)]


@pytest.mark.parametrize(
    ("kind", "ps", "base"),
    [
        *[(kind, ps, base) for kind in ("robot", "android", "super") for ps, base in MACHINES],
        *[(kind, ps, 10) for kind in ("supernatural", "supernatural_strength") for ps in (1, 41)],
        *[("augmented", ps, base) for ps, base in ((20, 30), (21, 25), (30, 25), (41, 25))],
        *[("normal", ps, 30) for ps in (1, 30, 41)],
    ],
)
def test_base_saves(kind, ps, base):
    assert save_target(by={"kind": kind, "ps": ps}, on={"pe": 40}) == base + 49 - ATTRIBUTES[ps][2]


@pytest.mark.parametrize(
    ("kind", "ps", "harmless", "lethal"),
    [
        ("supernatural", 10, 60, 12),
        ("supernatural_strength", 10, 60, 12),
        ("robot", 10, 60, 6),
        ("android", 10, 60, 6),
        ("super", 10, 60, 6),
        ("augmented", 10, 60, 3),
        ("normal", 17, 100, 10),
        ("normal", 16, 100, 0),
    ],
)
def test_the_lethal_share_starts_above_its_multiple_of_dr(kind, ps, harmless, lethal):
    def lethal_at(damage):
        return hit(damage, on={"dc": 100}, by={"kind": kind, "ps": ps}, bonus_included=True).pools["lethal"]

    assert (lethal_at(harmless), lethal_at(harmless + 1)) == (0, lethal)


@pytest.mark.parametrize(
    ("damage", "chance"),
    [
        (0, 0),
        (4, 0),
        (5, 30),
        (12, 30),
        (13, 50),
        (20, 50),
        (21, 70),
        (30, 70),
        (31, 90),
        (40, 90),
        (41, 100),
    ],
)
def test_knockdown_bands(damage, chance):
    odds = rules().odds(
        rules().fighter({"ps": 10, "pe": 10, "dc": 99}), {"damage": damage, "weapon": "blast"}
    )
    assert odds.get("knocked_down", 0) == pytest.approx(chance / 100)
