"""What a table holds. Every value is immutable but `State` itself, so an entry can share them freely."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from attrs import define, field, frozen

from vttbridge.dice import Rolled
from vttbridge.rules.conditions import Condition
from vttbridge.rules.results import Event, Offer, Step
from vttbridge.rules.scene import SEGMENTS

HIDDEN_NAME = "Someone"
QuestionKind: TypeAlias = Literal["choice", "roll", "fact", "approval", "review"]


@frozen
class User:
    id: str
    name: str
    gm: bool


@frozen
class Profile:
    """Who a combatant is. Hits and time never change it."""

    name: str  # unique at the table
    given_name: str  # before it was numbered
    pc: bool = False
    secret: bool = False
    owners: tuple[str, ...] = ()
    stats: Mapping[str, Any] = field(factory=dict)
    full: Mapping[str, int] = field(factory=dict)  # each pool's size
    sheet: Mapping[str, Any] = field(factory=dict)  # what its character sheet last said
    loose: bool = False  # imported or typed in, and not yet attached to a token

    @property
    def public_name(self) -> str:
        return HIDDEN_NAME if self.secret else self.name


@frozen
class Health:
    pools: Mapping[str, int] = field(factory=dict)
    conditions: tuple[Condition, ...] = ()  # `rules.conditions.shown` gives one of each kind
    memory: Mapping[str, Any] = field(factory=dict)
    notes: tuple[str, ...] = ()


@frozen
class Combatant:
    key: str
    profile: Profile
    health: Health

    @property
    def name(self) -> str:
        return self.profile.name

    def name_for(self, user: User | None) -> str:
        return self.name if user is None or user.gm else self.profile.public_name

    def obeys(self, user: User | None) -> bool:
        """Whether the user is a GM or an owner."""
        return user is None or user.gm or user.id in self.profile.owners


@frozen
class Settings:
    ruleset: str
    options: Mapping[str, Any]  # every one written out, so that a changed default alters no campaign


@frozen
class Combat:
    """Positions count seconds from the start of round 1."""

    seen: int  # where the tracker last was
    furthest: int
    running: bool = True
    members: tuple[str, ...] | None = None  # None is everyone
    acted: tuple[str, ...] | None = None
    warned: bool = False  # the GM has been told that a rewind is holding time
    dismissed: bool = False  # the GM ended it from chat, so it counts as over until its tracker moves


@frozen
class Clock:
    elapsed: int = 0
    segment: int = SEGMENTS  # in progress outside combat, and in the combat heard of last
    combats: Mapping[str, Combat] = field(factory=dict)  # by id, the one heard of last at the end
    world_seen: int | None = None
    world_furthest: int | None = None
    world_held: int = 0  # seconds of world time gone by since a combat last moved
    world_warned: bool = False


class Span(NamedTuple):
    """A stretch of game time that passed."""

    seconds: int
    segment: int  # in progress as it began
    in_combat: bool = False
    members: tuple[str, ...] | None = None  # None is everyone
    acted: tuple[str, ...] | None = None


@frozen
class Task:
    """A hit, or one of the ruleset's actions, with all that is known of it so far."""

    targets: tuple[str, ...]
    attack: Mapping[str, Any]
    attacker: str | None = None
    action: str | None = None
    per_target: Mapping[str, Mapping[str, Any]] = field(factory=dict)
    given: Mapping[str, Rolled] = field(factory=dict)  # by key: dice that someone supplied
    kept: Mapping[str, Rolled] = field(factory=dict)  # by key: dice of an earlier try, used where they fit
    answers: Mapping[str, Mapping[str, str]] = field(factory=dict)  # by key
    seed: int | None = None  # gives several targets the same shared rolls, however late each resolves
    pays: bool = True  # the attacker's cost is taken when the first target resolves
    reviewed: bool = False
    origin: int = 0  # the entry that made the hit


TASK_FIELDS_BY_KEY = ("per_target", "given", "kept", "answers")


@frozen
class Outcome:
    """What an entry did to one combatant, and why."""

    key: str
    name: str
    public_name: str
    pc: bool
    secret: bool
    owners: tuple[str, ...]
    pools: Mapping[str, tuple[int, int]] = field(factory=dict)  # those that changed: before and after
    events: tuple[Event, ...] = ()
    verdict: str = ""  # safe for everyone
    steps: tuple[Step, ...] = ()
    dice: Rolled = field(factory=dict)
    alerts: tuple[str, ...] = ()  # for the GM
    offers: tuple[Offer, ...] = ()


@frozen
class Question:
    id: str
    key: str
    seq: int  # the entry that asked
    kind: QuestionKind
    text: str  # safe for its audience
    labels: Mapping[str, str]  # each choice with its button's text
    input: Literal["number", "text"] | None = None
    audience: Literal["gm", "owner"] = "gm"
    users: tuple[str, ...] = ()
    subject: str = ""  # the choice or roll asked for; for a fact, such as "target.ps"
    task: Task | None = None
    owed: Span | None = None  # in place of a task: time that waits for a player's recovery roll
    rolled: Rolled = field(factory=dict)  # the dice for that time so far
    preview: Outcome | None = None  # what a hit under review would do


@define
class State:
    settings: Settings
    seq: int = 0
    clock: Clock = field(factory=Clock)
    combatants: dict[str, Combatant] = field(factory=dict)
    questions: dict[str, Question] = field(factory=dict)
