"""Changes who a combatant is, and keeps what has happened to it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from attrs import evolve

from vttbridge import limits
from vttbridge.rules.engine import full_pools, resized_pools
from vttbridge.rules.fields import Number
from vttbridge.rules.ruleset import Ruleset
from vttbridge.rules.values import Fields, Missing, Values
from vttbridge.table.draft import Draft, after_scene, outcome_of
from vttbridge.table.entry import Note
from vttbridge.table.state import Combatant


def with_stats(
    draft: Draft, combatant: Combatant, stats: Mapping[str, Any], *, partial: bool = True
) -> Combatant:
    """The combatant with these stats in place of its own, the same damage, and the conditions that follow."""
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
    scene, before = draft.scene(changed), combatant.health.pools
    if full != combatant.profile.full and len(before) == len(pools) == len(ruleset.pools):
        with suppress(Missing):
            ruleset.settle(scene, before)
        if scene.events:
            draft.outcomes.append(outcome_of(changed, scene))
    return after_scene(changed, scene)


def checked_pools(ruleset: Ruleset, pools: Mapping[str, Any], *, relative: bool = False) -> dict[str, int]:
    fields = (
        Number(pool.name, pool.label, min=0 if pool.counts_up and not relative else -limits.NUMBER)
        for pool in ruleset.pools
    )
    return Fields(*fields).check(pools, "pools")
