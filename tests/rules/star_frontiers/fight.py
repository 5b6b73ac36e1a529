"""One Star Frontiers hit in one call."""

from random import Random

from vttbridge.rules import Rules

PIRATE = {"sta": 45, "dex": 45, "rs": 40, "armor": 30}
SAVES = {"knockdown": 1, "daze": 1, "knockout": 1}


def rules(**options):
    return Rules("star-frontiers", options, Random(1))


def fighter(**stats):
    return rules().fighter(PIRATE | stats)


def hit(damage, kind, location=None, *, on=None, dice=None, options=None, **attack):
    """`on` is a fighter, or the stats in which it differs from a pirate. Saves not in `dice` roll 1."""
    target = fighter(**(on or {})) if on is None or isinstance(on, dict) else on
    attack |= {"damage": damage, "kind": kind, "location": location}
    return rules(**(options or {})).hit(target, attack, dice=SAVES | (dice or {}))


def loss(*arguments, on=None, **named):
    """The Stamina that the hit costs a pirate who has 500."""
    return 500 - hit(*arguments, on={"sta": 500} | (on or {}), **named).pools["sta"]
