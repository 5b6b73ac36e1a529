"""Works out the table with some entries taken back.

Each combatant that they touched starts from its earliest "before" in the window, and goes through the
entries that still stand. Time is passed again, and a change of profile is merged in. Anything else that
was played on another state than the one now reached is in the way: its stored result would be wrong.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import asdict, evolve

from vttbridge.table.draft import Draft
from vttbridge.table.entry import Entry
from vttbridge.table.passing import replayed
from vttbridge.table.profiles import with_stats
from vttbridge.table.roster import close_orphaned_questions
from vttbridge.table.standing import undone_by
from vttbridge.table.state import Clock, Combat, Combatant, Question

T = TypeVar("T", Clock, Combat)


class Rebuild:
    def __init__(self, draft: Draft, window: list[Entry], chosen: set[int]) -> None:
        self._draft = draft
        self._window = window
        undos = [(entry.seq, entry.undoes) for entry in window if entry.undoes]
        was_undone, self._undone = undone_by(undos), undone_by(undos, chosen)
        self._flipped = was_undone ^ self._undone
        self.fallen = [entry for entry in window if entry.seq in self._undone - was_undone]
        self.restored = [entry for entry in window if entry.seq in was_undone - self._undone]
        self._played = [entry for entry in window if entry.kind not in ("undo", "redo")]
        self._blocking: set[int] = set()
        self._answering: set[int] = set()
        self._replayed: set[tuple[int, str]] = set()

        # The latest entry holds the exact way back, even where it is itself an undo.
        self._exact = window[-1] if chosen == {window[-1].seq} else None
        if self._exact:
            self.combatants = {key: change.before for key, change in self._exact.combatants.items()}
            self._questions = {id: change.before for id, change in self._exact.questions.items()}
        else:
            self._check_rulesets()
            self.combatants = {} if self._blocking else {key: self._combatant(key) for key in self._keys()}
            self._questions = self._rebuilt_questions()
        self.answers = [entry for entry in window if entry.seq in self._answering]
        self.in_the_way = [entry for entry in window if entry.seq in self._blocking]

    def write(self) -> None:
        draft = self._draft
        draft.changed |= self.combatants
        draft.rebuilt |= self.combatants.keys()
        draft.asked |= self._questions
        if self._exact:
            draft.clock = self._exact.clock.before if self._exact.clock else draft.clock
            draft.use(self._exact.settings.before if self._exact.settings else draft.settings)
            return
        for entry in self._played[::-1]:
            if entry.seq in self._flipped and entry.seq in self._undone:
                self._shift(entry, -1)
        for entry in self._played:
            if entry.seq in self._flipped and entry.seq not in self._undone:
                self._shift(entry, 1)
        for question in draft.questions():
            if question.owed and (question.seq, question.key) in self._replayed:
                draft.close(question)
        close_orphaned_questions(draft)

    def _check_rulesets(self) -> None:
        """Nothing that was played under one ruleset can be worked out again under another."""
        any_flipped = ruleset_flipped = False
        for entry in self._played:
            if entry.seq in self._flipped:
                any_flipped, ruleset_flipped = True, ruleset_flipped or entry.kind == "ruleset"
            elif entry.seq not in self._undone and (
                ruleset_flipped or (any_flipped and entry.kind == "ruleset")
            ):
                self._blocking.add(entry.seq)

    def _keys(self) -> list[str]:
        """Whom the flipped entries touched. Their time may also have been passed again by an undo."""
        flipped = [entry for entry in self._played if entry.seq in self._flipped]
        if any(entry.span for entry in flipped):
            flipped += [entry for entry in self._window if entry.undoes]
        return list(dict.fromkeys(key for entry in flipped for key in entry.combatants))

    def _combatant(self, key: str) -> Combatant | None:
        state = next(entry.combatants[key].before for entry in self._window if key in entry.combatants)
        diverged = questioned = False
        for entry in self._played:
            change = None if key in entry.rebuilt else entry.combatants.get(key)
            questioned |= entry.seq in self._flipped and bool(change or entry.span)
            if entry.seq in self._undone:
                diverged |= change is not None
            elif change and state == change.before:
                state = change.after
            elif entry.span and state and (diverged or change):
                self._replayed.add((entry.seq, key))
                dice = next((each.dice for each in entry.outcomes[::-1] if each.key == key), {})
                state, diverged = replayed(self._draft, state, entry.span, dice), True
            elif change and entry.kind == "profile" and state and change.before and change.after:
                state, diverged = self._reprofiled(state, change.before, change.after), True
            elif change and not entry.span:
                # A rework's "before" still holds the hit that it replaces.
                if questioned and not (entry.undoes and self._draft.find(key) == change.before):
                    self._blocking.add(entry.seq)
                state = change.after
        return state

    def _reprofiled(self, state: Combatant, before: Combatant, after: Combatant) -> Combatant:
        old, new = asdict(before.profile, recurse=False), asdict(after.profile, recurse=False)
        marks = {
            name: value for name, value in new.items() if value != old[name] and name not in ("stats", "full")
        }
        names = old["stats"].keys() | new["stats"].keys()
        stats = {
            name: new["stats"].get(name) for name in names if old["stats"].get(name) != new["stats"].get(name)
        }
        marked = evolve(state, profile=evolve(state.profile, **marks))
        return with_stats(self._draft, marked, {**state.profile.stats, **stats})

    def _rebuilt_questions(self) -> dict[str, Question | None]:
        touching = defaultdict(list)
        for entry in self._played:
            for id in entry.questions:
                touching[id].append(entry)
        return {
            id: self._question(id, entries)
            for id, entries in touching.items()
            if any(entry.seq in self._flipped for entry in entries)
        }

    def _question(self, id: str, entries: list[Entry]) -> Question | None:
        state = entries[0].questions[id].before
        for entry in entries:
            before, after = entry.questions[id]
            if entry.seq in self._undone:
                continue
            if state is None and before is not None:
                if entry.kind == "answer":
                    (self._blocking if entry.seq in self._flipped else self._answering).add(entry.seq)
            else:
                state = after
        return state

    def _shift(self, entry: Entry, direction: int) -> None:
        """Moves the clock and the settings back over the entry, or forward over it."""
        draft = self._draft
        if entry.clock:
            draft.clock = _shifted_clock(draft.clock, *entry.clock[::direction])
        if entry.settings:
            old, new = entry.settings[::direction]
            if old.ruleset != new.ruleset:
                draft.use(new)
            else:
                draft.use(
                    evolve(draft.settings, options=_merged(draft.settings.options, old.options, new.options))
                )


def _merged(now: Mapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """Each value goes from `old` to `new`, unless it has been changed again since."""
    return {name: new.get(name) if old.get(name) == value else value for name, value in now.items()}


def _merged_fields(now: T, old: T, new: T) -> T:
    fields: list[dict[str, Any]] = [asdict(each, recurse=False) for each in (now, old, new)]
    return type(now)(**_merged(*fields))


def _shifted_clock(now: Clock, old: Clock, new: Clock) -> Clock:
    combats = _merged({**dict.fromkeys(new.combats), **now.combats}, old.combats, new.combats)
    for id in now.combats.keys() & old.combats.keys() & new.combats.keys():
        combats[id] = _merged_fields(now.combats[id], old.combats[id], new.combats[id])
    return evolve(
        _merged_fields(now, old, new),
        elapsed=now.elapsed + new.elapsed - old.elapsed,
        combats={id: combats[id] for id in (*now.combats, *combats) if combats[id]},
    )
