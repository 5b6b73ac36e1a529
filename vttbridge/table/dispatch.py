"""Which function carries out each request, and who may ask."""

from collections.abc import Callable
from typing import Any

from vttbridge.errors import Forbidden
from vttbridge.table import answers, hits, overrides, rework, roster, settings, timekeeping, undo
from vttbridge.table import requests as asks
from vttbridge.table.draft import Draft

_HANDLERS: dict[type[asks.Request], Callable[[Draft, Any], None]] = {
    asks.Hit: hits.hit,
    asks.Answer: answers.answer,
    asks.Stand: overrides.stand,
    asks.Give: overrides.give,
    asks.Lengthen: overrides.lengthen,
    asks.Clear: overrides.clear,
    asks.SetPools: overrides.set_pools,
    asks.Heal: overrides.heal,
    asks.PutCombatant: roster.put_combatant,
    asks.Edit: roster.edit,
    asks.Enlist: settings.enlist_in_ruleset,
    asks.Remove: roster.remove,
    asks.Sample: settings.sample,
    asks.SetOptions: settings.set_options,
    asks.SetRuleset: settings.set_ruleset,
    asks.ClockAt: timekeeping.clock_at,
    asks.PassTime: timekeeping.pass_time,
    asks.Advance: timekeeping.advance,
    asks.EndCombat: timekeeping.end_combat,
    asks.CountFromHere: timekeeping.count_from_here,
    asks.Undo: undo.undo,
    asks.Redo: undo.redo,
    asks.Rework: rework.rework,
}


def carry_out(draft: Draft, request: asks.Request) -> None:
    if draft.player and not isinstance(request, asks.Hit | asks.Answer | asks.Stand):
        raise Forbidden("Only a GM may do that.", ["/vb help"])
    _HANDLERS[type(request)](draft, request)
