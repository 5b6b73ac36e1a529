"""An entry is one thing that happened, whole: applying it runs no rule."""

from collections.abc import Mapping, Sequence
from typing import Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from attrs import field, frozen

from vttbridge.rules.results import Offer
from vttbridge.table.state import Clock, Combatant, Outcome, Question, Settings, Span, Task, User

T = TypeVar("T")
Kind: TypeAlias = Literal[
    "hit",
    "action",
    "answer",
    "override",  # conditions or pools set by hand
    "time",
    "profile",  # combatants added or described
    "remove",
    "options",
    "ruleset",
    "undo",
    "redo",
    "rework",  # an undo and a hit in one
]


class Change(NamedTuple, Generic[T]):
    before: T
    after: T


class Note(NamedTuple):
    """Something to tell the GM that is about no one outcome."""

    text: str
    offers: tuple[Offer, ...] = ()


@frozen
class Entry:
    seq: int
    kind: Kind
    summary: str  # one line, for the GM alone
    user: User | None = None
    quiet: bool = False  # bookkeeping: no card but its notes, not in the log, passed over by a bare undo
    combatants: Mapping[str, Change[Combatant | None]] = field(factory=dict)  # None: not at the table
    questions: Mapping[str, Change[Question | None]] = field(factory=dict)
    settings: Change[Settings] | None = None
    clock: Change[Clock] | None = None
    outcomes: tuple[Outcome, ...] = ()
    notes: tuple[Note, ...] = ()
    task: Task | None = None  # the hit or action that it made or went on with
    span: Span | None = None  # the time that it passed
    undoes: tuple[int, ...] = ()  # the entries that it takes back, which may be undos themselves
    undone: tuple[int, ...] = ()  # every entry that stopped standing by it
    restored: tuple[int, ...] = ()  # every entry that stands again by it
    # For a rework: what its hit changed, once the hit that it replaces was taken back.
    reworked: Mapping[str, Change[Combatant | None]] = field(factory=dict)


class History(Protocol):
    """A table's past entries."""

    def entries(self, first: int, last: int) -> Sequence[Entry]:
        """Those from `first` to `last`, both included, oldest first."""

    def undos(self, after: int) -> Sequence[tuple[int, tuple[int, ...]]]:
        """The `seq` and `undoes` of each later entry that undoes something, oldest first."""


class MemoryHistory:
    """A history that is kept nowhere. Whoever applies an entry appends it."""

    def __init__(self) -> None:
        self.all: list[Entry] = []

    def entries(self, first: int, last: int) -> Sequence[Entry]:
        return self.all[max(first, 1) - 1 : max(last, 0)]

    def undos(self, after: int) -> Sequence[tuple[int, tuple[int, ...]]]:
        return [(entry.seq, entry.undoes) for entry in self.all[after:] if entry.undoes]
