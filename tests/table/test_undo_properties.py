"""Random fights, seeded, in every ruleset."""

from random import Random

import pytest

from tests.table.game import Game
from vttbridge.errors import BridgeError
from vttbridge.rules import ruleset_names
from vttbridge.rules.conditions import LABELS
from vttbridge.table import requests as ask

OPTIONS = {"review": ("off", "off", "pc"), "players_roll": (True, False), "auto_stand": (True, False)}


def random_request(game, rng):
    keys = list(game.state.combatants) or ["nobody"]
    some = tuple(rng.sample(keys, rng.randint(1, min(3, len(keys)))))
    ruleset, seq = game.table.ruleset, rng.randint(max(1, game.state.seq - 12), game.state.seq)
    character, option = rng.choice(ruleset.sample_fighters), rng.choice(list(OPTIONS))
    requests = [
        *[ask.Hit(some, ruleset.sample_attack, rng.choice([None, *keys]))] * 5,
        *[ask.Answer(each.id, rng.choice(list(each.labels) or ["20"])) for each in game.pending[:4]],
        ask.Give(some, rng.choice(list(LABELS)[:4]), rng.choice([None, 6, 30, 600])),
        ask.Clear(some),
        ask.Heal(some),
        ask.Lengthen(some[:1], rng.choice([-15, 15])),
        ask.PassTime(rng.choice([1, 6, 15, 120])),
        ask.Advance(),
        ask.ClockAt(ask.Position("c", rng.randint(1, 9), rng.randint(1, 12), rng.choice([None, some]))),
        ask.ClockAt(None, rng.randint(0, 300)),
        ask.PutCombatant(rng.choice([*keys, "new", "newer"]), character.name, character.stats),
        ask.SetOptions({option: rng.choice(OPTIONS[option])}),
        rng.choice([ask.Remove(some[:1]), ask.CountFromHere(), ask.EndCombat(), ask.Stand(some)]),
        ask.Undo(),
        ask.Undo(seq, cascade=rng.random() < 0.5),
        ask.Redo(),
        ask.Rework(targets=some),
    ]
    return ask.SetRuleset(rng.choice(ruleset_names())) if rng.random() < 0.005 else rng.choice(requests)


def fight(ruleset, seed, steps=80):
    """Yields the game after each entry, with the table as it was before."""
    game, rng = Game(seed=seed), Random(seed)
    game.do(ask.Sample(ruleset))
    for _ in range(steps):
        before = game.snapshot()
        try:
            entry = game.do(random_request(game, rng))
        except BridgeError:
            assert game.snapshot() == before
            continue
        if entry:
            yield game, entry, before


@pytest.fixture(params=[(ruleset, seed) for ruleset in ruleset_names() for seed in range(8)], ids=str)
def entries(request):
    return fight(*request.param)


def test_any_entry_followed_by_its_undo_leaves_the_table_as_it_was(entries):
    for game, entry, before in entries:
        after = game.snapshot()
        undo = game.do(ask.Undo(entry.seq))
        assert game.snapshot() == before
        game.do(ask.Undo(undo.seq))
        assert game.snapshot() == after


def test_the_same_holds_with_an_unrelated_entry_in_between(entries):
    for game, entry, before in entries:
        if entry.kind in ("undo", "redo", "ruleset"):
            continue
        aside = game.do(ask.SetOptions({"add_durations": not game.state.settings.options["add_durations"]}))
        game.do(ask.Undo(aside.seq))
        undo = game.do(ask.Undo(entry.seq))
        assert game.snapshot() == before
        game.do(ask.Undo(undo.seq))


def test_undoing_everything_in_any_order_leaves_the_sample_unhurt(entries):
    *_, (game, _, _) = entries
    rng, sample = Random(0), game.history.all[0]
    while standing := [
        entry.seq
        for entry, undone in game.table.past()
        if not undone and entry.kind not in ("undo", "redo") and entry.seq != sample.seq
    ]:
        game.do(ask.Undo(rng.choice(standing), cascade=True))
    if not any(undone for entry, undone in game.table.past() if entry.seq == sample.seq):
        assert game.state.combatants == {key: change.after for key, change in sample.combatants.items()}
    assert (game.pending, game.state.clock.elapsed) == ([], 0)


def test_no_two_combatants_ever_share_a_name(entries):
    for game, _, _ in entries:
        assert len(set(game.names())) == len(game.names())
