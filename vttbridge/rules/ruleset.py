"""What a ruleset is: its fields as data, and its rules as methods. docs/new-ruleset.md is the how-to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

from attrs import field, frozen

from vttbridge.errors import Invalid
from vttbridge.rules.conditions import PLAIN_WORDING, Condition, Wording
from vttbridge.rules.fighter import Fighter, Pool
from vttbridge.rules.options import EVERY_TABLE
from vttbridge.rules.rolls import Roll
from vttbridge.rules.scene import Scene
from vttbridge.rules.values import Fields, Values
from vttbridge.words import duration_text, offer_names, quoted


@frozen
class Action:
    """A chat command of the ruleset's own: `/vb NAME WHO FIELDS [by ACTOR]`.

    `run(scene, arguments, actor)` is a rule like `Ruleset.hit`, and is run for each fighter named. Where
    the action `needs_target` no fighter, the scene has a blank one.
    """

    name: str
    help: str
    example: str  # a whole /vb line that works with the sample fighters
    run: Callable[[Scene, Values, Fighter | None], None]
    fields: Fields = field(factory=Fields, kw_only=True)  # bare values fill the `main` ones in order
    aliases: tuple[str, ...] = field(default=(), kw_only=True)
    reads_only: bool = field(default=False, kw_only=True)  # its steps are the answer; nothing is kept
    needs_target: bool = field(default=True, kw_only=True)
    gm_only: bool = field(default=False, kw_only=True)  # else a player's own character may be the actor


class Character(NamedTuple):
    """A fighter before it joins a table, as a file or a sample gives it."""

    name: str
    stats: Mapping[str, Any]
    pc: bool | None = None


class Ruleset(ABC):
    name: str
    title: str
    round_seconds: int
    round_name: str = "round"
    segments: bool = False  # whether a round is counted in 12 one-second Segments

    stats: Fields
    attack: Fields
    own_options: Fields = Fields()
    pools: Sequence[Pool]  # the first is the main health bar
    rolls: Sequence[Roll]
    actions: Sequence[Action] = ()
    # Words that start a hit in chat, such as "fall", each with the attack fields that it implies.
    presets: Mapping[str, Mapping[str, Any]] = MappingProxyType({})
    assumed: Mapping[str, Any] = MappingProxyType({})  # attack fields of a typed hit that doesn't say

    sample_fighters: Sequence[Character] = ()
    sample_attack: Mapping[str, Any] = MappingProxyType({})

    @abstractmethod
    def hit(self, scene: Scene, attack: Values, attacker: Fighter | None) -> None:
        """Resolves the attack on `scene.target`, who is alive. It leaves the attacker as it is."""

    def check_attack(self, attack: Values) -> None:  # noqa: B027
        """Raises `Invalid` for fields that contradict each other, or `Missing` for one that is needed."""

    def adjust_stats(self, stats: dict[str, Any]) -> list[str]:
        """Brings checked stats, perhaps only some, within the rules, and returns a warning for each cut."""
        return []

    def pay(self, scene: Scene, attack: Values) -> None:  # noqa: B027
        """Takes the attack's cost, once however many it targets. Here `scene.target` is the attacker."""

    def before_time(self, scene: Scene) -> None:  # noqa: B027
        """Runs before time passes. The Segment may have jumped since it last did, as when a combat opens."""

    def next_change(self, scene: Scene) -> int | None:
        """Seconds, at least 1, until `on_time` has something to do; None if it never will.

        Durations run out without it.
        """
        return None

    def on_time(self, scene: Scene) -> None:  # noqa: B027
        """Runs when the wait that `next_change` gave is over, after conditions that ran out have ended."""

    def settle(self, scene: Scene, before: Mapping[str, int]) -> None:  # noqa: B027
        """Brings conditions in line with pools that the GM has changed from `before`."""

    def seconds_to_next_turn(self, scene: Scene) -> int:
        return self.round_seconds

    def wording(self, scene: Scene, condition: Condition) -> Wording:
        """A condition's penalties and how it ends. One that is `by_gm` may lack the ruleset's data."""
        return PLAIN_WORDING[condition.kind]

    def notes(self, fighter: Fighter) -> tuple[str, ...]:
        """Lines for the GM's roster, such as wounds."""
        return ()

    def ladder(self, attack: Values) -> list[tuple[str, dict[str, Any]]]:
        """The same attack at rising damage, each with a short label, for the chart of odds."""
        return []

    def read_roll(
        self, total: int, dice: Sequence[tuple[int, Sequence[int]]]
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """The attack fields and the given rolls for a damage roll that was made elsewhere.

        `dice` has the sides and the faces of each group of dice in it.
        """
        return {"damage": max(total, 0)}, {}

    @cached_property
    def options(self) -> Fields:
        return Fields(*EVERY_TABLE, *self.own_options)

    def action(self, name: str) -> Action:
        by_name = {action.name: action for action in self.actions}
        if name not in by_name:
            raise Invalid(f"{self.title} has no action {quoted(name)}. {offer_names(name, by_name)}")
        return by_name[name]

    def duration(self, seconds: int) -> str:
        return duration_text(seconds, self.round_seconds, self.round_name)
