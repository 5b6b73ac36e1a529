"""Changes who a combatant is, and keeps what has happened to it."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from vttbridge import limits
from vttbridge.rules.engine import full_pools, resized_pools
from vttbridge.rules.fields import Number
from vttbridge.rules.ruleset import Ruleset
from vttbridge.rules.values import Fields, Values
from vttbridge.table.draft import Draft, after_scene
from vttbridge.table.entry import Note
from vttbridge.table.state import Combatant


def with_stats(
    draft: Draft, combatant: Combatant, stats: Mapping[str, Any], *, partial: bool = True
) -> Combatant:
    """The combatant with these stats in place of its own, and the same damage."""
    ruleset = draft.ruleset
    checked = ruleset.stats.check(stats, "stats", partial=partial)
    draft.notes += [Note(f"{combatant.name}: {warning}") for warning in ruleset.adjust_stats(checked)]
    full = full_pools(ruleset, Values(checked, "target"))
    pools = resized_pools(ruleset, combatant.health.pools, combatant.profile.full, full)
    changed = Combatant(
        combatant.key,
        evolve(combatant.profile, stats=checked, full=full),
        evolve(combatant.health, pools=pools),
    )
    return after_scene(changed, draft.scene(changed))


def checked_pools(ruleset: Ruleset, pools: Mapping[str, Any], *, relative: bool = False) -> dict[str, int]:
    fields = (
        Number(pool.name, pool.label, min=0 if pool.counts_up and not relative else -limits.NUMBER)
        for pool in ruleset.pools
    )
    return Fields(*fields).check(pools, "pools")
