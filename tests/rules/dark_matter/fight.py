"""One Dark Matter hit in one call."""

from random import Random

from vttbridge.rules import Rules

GUARD = {"ps": 10, "pe": 12, "dc": 20}  # DR 4, and no modifiers


def rules(**options):
    return Rules("dark-matter", options, Random(1))


def fighter(**stats):
    return rules().fighter(GUARD | stats)


def hit(damage, *, on=None, by=None, dice=None, options=None, **attack):
    """`on` and `by` are fighters, or the stats in which they differ from a guard."""
    target = fighter(**(on or {})) if on is None or isinstance(on, dict) else on
    attacker = fighter(**by) if isinstance(by, dict) else by
    return rules(**(options or {})).hit(target, {"damage": damage, **attack}, attacker=attacker, dice=dice)


def save_target(**arguments):
    """The highest roll on which a knockout attempt only stuns; 0 if there is none."""
    dice = arguments.pop("dice", {})
    saved = [
        roll
        for roll in range(1, 101)
        if "stunned" in hit(20, knockout=True, dice={**dice, "save": roll}, **arguments).conditions
    ]
    assert saved == list(range(1, len(saved) + 1))
    return len(saved)


def stunned(*, by=None, options=None, **stats):
    return hit(20, on={"dc": 50, **stats}, by=by, options=options, knockout=True, dice=_SAVES).fighter


_SAVES = {"save": 1, "knockdown": 1}
