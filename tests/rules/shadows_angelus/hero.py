"""A plain fighter and short ways to hit it."""

from random import Random

from vttbridge.rules import Moment, Rules

STATS = {"con": 15, "stun": 30, "body": 10, "rec": 6, "spd": 3}
TOUGH = {"con": 100, "stun": 200, "body": 100}
RULES = Rules("shadows-angelus", rng=Random(5))
IN_COMBAT = Moment(in_combat=True)


def rules_with(**options):
    return Rules("shadows-angelus", options, Random(5))


def fighter(pc=False, **stats):
    return RULES.fighter(STATS | stats, pc=pc)


def hit(target, dice=None, *, rules=RULES, attacker=None, moment=None, **attack):
    """Rolls 12 against knockback, unless the test says otherwise."""
    return rules.hit(target, attack, dice={"knockback": 12} | (dice or {}), attacker=attacker, moment=moment)


def lost(before, result):
    return tuple(before.pools[pool] - result.pools[pool] for pool in ("stun", "body"))


def taken(stats, dice=None, **attack):
    """The STUN and BODY that the attack costs a tough fighter."""
    target = fighter(**TOUGH | stats)
    return lost(target, hit(target, dice, **attack))


def knocked_out(stun, pc=False, **stats):
    """Hit in Segment 1, down to this much STUN."""
    target = fighter(pc, **{"body": 100} | stats)
    return hit(target, stun=target.pools["stun"] - stun, body=0, moment=Moment(1)).fighter


def wait(target, seconds, segment=1, *, rules=RULES, **dice):
    return rules.wait(target, seconds, dice=dice, moment=Moment(segment))
