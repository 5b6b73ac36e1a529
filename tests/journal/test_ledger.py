"""What is read back equals what was in memory, for any play in any ruleset."""

from random import Random

import pytest

from vttbridge.chat import cards_for
from vttbridge.errors import BridgeError
from vttbridge.journal import Journal
from vttbridge.rules import ruleset_names
from vttbridge.table import requests
from vttbridge.table.entry import MemoryHistory
from vttbridge.table.state import User
from vttbridge.table.table import Table, new_state


def some_request(table, rng):
    keys = list(table.state.combatants)
    some = tuple(rng.sample(keys, min(len(keys), rng.randint(1, 2))))
    attack = table.ruleset.sample_attack
    model = rng.choice(table.ruleset.sample_fighters)
    answers = [requests.Answer(id, choice) for id, q in table.state.questions.items() for choice in q.labels]
    position = requests.Position(rng.choice("abc"), rng.randint(1, 9), members=rng.choice([None, some]))
    return rng.choice(
        [
            *[requests.Hit(some, attack, rng.choice([None, *keys]))] * 4,
            *answers[:2],
            requests.Hit(some, attack, user=User("p1", "Pat", gm=False)),
            requests.Hit(some, {}, partial=True),
            *[requests.PutCombatant(rng.choice("zyxw"), model.name, model.stats, pc=rng.random() < 0.5)] * 2,
            requests.Edit(some, secret=rng.random() < 0.5, owners=("p1",)),
            requests.Remove(some[:1]),
            requests.Give(some, "stunned", 30),
            requests.Heal(some),
            requests.ClockAt(rng.choice([position, position, None]), rng.randint(0, 500)),
            requests.PassTime(20),
            requests.SetOptions({"review": rng.choice(["all", None])}),
            requests.Undo(),
            requests.Undo(rng.randint(1, table.state.seq + 1), cascade=True),
            requests.Redo(),
            requests.Rework(targets=some),
        ]
    )


def orders(state):
    return list(state.combatants), list(state.questions), list(state.clock.combats)


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_state_entries_and_cards_are_read_back_as_they_were(data_dir, ruleset):
    rng, history, cards = Random(ruleset), MemoryHistory(), []
    table = Table(new_state(ruleset), history, rng)
    with Journal.open(data_dir) as journal:
        ledger = journal.table("friday", lambda: new_state(ruleset))
        while table.state.seq < 400:
            try:
                entry = table.propose(some_request(table, rng))
            except BridgeError:
                continue
            if entry:
                cards.append(cards_for(entry, table))
                ledger.commit(f"r{entry.seq}", entry, cards[-1])
                history.all.append(entry)
                table.apply(entry)
                stored = journal.table("friday", None).state
                assert stored == table.state
                assert orders(stored) == orders(table.state)

    assert {"hit", "answer", "time", "remove", "options", "undo", "rework"} <= {e.kind for e in history.all}
    with Journal.open(data_dir) as journal:
        ledger = journal.table("friday", None)
        for entry, its_cards in zip(history.all, cards, strict=True):
            assert ledger.recall(f"r{entry.seq}") == (entry, its_cards)
        assert ledger.entries(0, 999) == history.all
        assert ledger.undos(100) == history.undos(100)
        assert ledger.cards(11, 20) == [card for some in cards[10:20] for card in some]


def test_tables_share_no_ids_and_names_are_only_text(data_dir):
    names = ["friday", "Friday", "'; DROP TABLE entries; --", "../x\0y", "007", "7"]
    with Journal.open(data_dir) as journal:
        for name in names:
            ledger = journal.table(name, lambda: new_state("dark-matter"))
            assert (ledger.state.seq, ledger.recall("same id")) == (0, None)
            entry = Table(ledger.state, ledger, Random(1)).propose(requests.Sample("dark-matter"))
            ledger.commit("same id", entry, ())
        assert [journal.table(name, None).state.seq for name in names] == [1] * len(names)
