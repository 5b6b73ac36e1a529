"""A roll from a game system with no adapter: is it damage, and of what kind?"""

from collections.abc import Sequence

from vttbridge.table.requests import Hit
from vttbridge.table.state import User
from vttbridge.table.table import Table


def hit_from_roll(
    table: Table,
    targets: Sequence[str],
    formula: str,
    total: int,
    dice: Sequence[tuple[int, Sequence[int]]],
    flavor: str | None,
    attacker: str | None,
    user: User | None,
) -> Hit | str:
    """The hit that the roll makes, or else why it is none. `dice` has each group's sides and faces."""
    if any(sides in (20, 100) for sides, _ in dice):
        return "A d20 or a d100 is no damage roll."
    attack, rolls = table.ruleset.read_roll(total, dice)
    given = dict.fromkeys(targets, rolls) if rolls else {}
    return Hit(tuple(targets), attack, attacker, given, partial=True, user=user)
