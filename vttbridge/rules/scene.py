"""What a rule works with: one fighter, the dice, the table's options, and a place to explain itself."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from attrs import define, evolve, field

from vttbridge.dice import Alike, AlikeFaces, Dice, Score, Source
from vttbridge.rules.conditions import (
    DAZED,
    DEAD,
    DYING,
    KNOCKED_DOWN,
    STUNNED,
    UNCONSCIOUS,
    Condition,
    later,
)
from vttbridge.rules.fields import Choice, Field, Flag, Number, Text
from vttbridge.rules.fighter import Fighter
from vttbridge.rules.options import ADD_DURATIONS, AUTO_STAND, REACTIONS, STRICTLY_UNDER
from vttbridge.rules.results import Basis, Event, Offer, Step, Waiting
from vttbridge.rules.rolls import Roll
from vttbridge.rules.values import Values

if TYPE_CHECKING:
    from vttbridge.rules.ruleset import Ruleset

T = TypeVar("T")
SEGMENTS = 12


class Moment(NamedTuple):
    """Where the game is for this fighter."""

    segment: int = SEGMENTS  # the one in progress
    in_combat: bool = False
    acted: bool | None = None  # whether the fighter has acted in it; None when nobody said

    @property
    def finished_segment(self) -> int:
        return (self.segment - 2) % SEGMENTS + 1

    def after(self, seconds: int) -> "Moment":
        return Moment((self.segment - 1 + seconds) % SEGMENTS + 1, self.in_combat, False)


class Save(NamedTuple):
    rolled: int
    passed: bool


@define
class Scene:
    ruleset: "Ruleset"
    target: Fighter
    options: Values
    source: Source
    moment: Moment = field(factory=Moment)
    answers: Mapping[str, str] = field(factory=dict)
    patient: bool = False  # whether an unanswered question waits; otherwise it takes its default

    verdict: str = ""  # for everyone, such as "parried": no stat, save target or name
    steps: list[Step] = field(factory=list)
    alerts: list[str] = field(factory=list)
    offers: list[Offer] = field(factory=list)
    events: list[Event] = field(factory=list)

    # Rolls and choices

    def roll(self, roll: Roll, dice: Dice | None = None, alike: Alike | None = None) -> int:
        """The total of the dice alone. `alike` names the totals that lead to the same conditions."""
        dice = dice or roll.dice
        if dice is None:
            raise TypeError(f"The {roll.name} roll needs its dice.")
        return 0 if dice.is_flat else self.source.total(roll.name, dice, alike)

    def faces(self, roll: Roll, dice: Dice, score: Score, alike: AlikeFaces | None = None) -> Sequence[int]:
        return [] if dice.is_flat else self.source.faces(roll.name, dice, score, alike)

    def save(self, roll: Roll, target_number: int) -> Save:
        """A roll-under save. It is rolled even when hopeless, so that the table can't tell."""
        highest = target_number - self.options[STRICTLY_UNDER]
        rolled = self.roll(roll, alike=highest.__ge__)
        return Save(rolled, rolled <= highest)

    def ask(
        self,
        about: Field[T],
        text: str,
        *,
        default: T,
        labels: Mapping[str, str] | None = None,
        by: Literal["attacker", "target", "gm"] = "target",
    ) -> T:
        """Waits for an answer. `text` names nobody and, unless the GM is asked, holds no secret.

        `labels` gives the buttons as `{answer: label}`; without it, they are the field's choices.
        """
        if about.name in self.answers:
            return about.parse(self.answers[about.name])
        if not self.patient:
            return default
        raise Waiting("choice", about.name, text, dict(labels or buttons(about)), input=typed(about), by=by)

    @property
    def waits_for_reaction(self) -> bool:
        whose = self.options[REACTIONS]
        return whose == "all" or (whose == "pc" and self.target.pc)

    # The explanation

    def step(self, label: str, text: str, basis: Basis, *, open: bool = False) -> None:
        """Mark a step `open` only if it gives away nothing about the attacker's stats."""
        self.steps.append(Step(label, text, basis, open))

    def alert(self, text: str) -> None:
        """Something that the GM must not miss."""
        self.alerts.append(text)

    def offer(self, label: str, line: str, *, open: bool = False) -> None:
        self.offers.append(Offer(label, line, open))

    # Conditions

    def give(
        self,
        kind: str,
        seconds: int | None,
        cause: str,
        *,
        severity: int = 0,
        data: Mapping[str, Any] | None = None,
    ) -> None:
        """Gives a condition by the rules. Gained twice, it keeps the later end and the worse penalty."""
        if self.barred_by(kind):
            return
        if kind == KNOCKED_DOWN and seconds is None:
            seconds = self._seconds_to_stand()
        if held := self.target.condition(kind):
            if self.options[ADD_DURATIONS] and kind != KNOCKED_DOWN and seconds and held.seconds_left:
                seconds += held.seconds_left
            seconds, severity = later(seconds, held.seconds_left), max(severity, held.severity)
            self.target.conditions.remove(held)
        if held is None or held.seconds_left is not None:
            self.events.append(Event(kind, True, seconds, cause))
        self._gain(Condition(kind, seconds, cause, severity=severity, data=data or {}))

    def end(self, kind: str, why: str) -> None:
        """Ends a condition that the rules gave. The GM's own stands."""
        if held := self.target.condition(kind):
            self.drop(held, why)

    def update(self, condition: Condition, **data: Any) -> None:
        """Changes the ruleset's own data on a condition."""
        self.replace(condition, evolve(condition, data={**condition.data, **data}))

    def barred_by(self, kind: str) -> str | None:
        """The condition that keeps the fighter from gaining this one, if any."""
        if kind != DEAD and self.target.has(DEAD):
            return DEAD
        return UNCONSCIOUS if kind in (STUNNED, DAZED) and self.target.has(UNCONSCIOUS) else None

    def impose(self, condition: Condition) -> None:
        """The GM's word: it replaces any condition of its kind, but not what that has already led to."""
        for held in self.target.conditions:
            if held.kind == condition.kind:
                data = {**held.data, **condition.data}
                condition = evolve(condition, age=max(held.age, condition.age), data=data)
        self.target.conditions = [each for each in self.target.conditions if each.kind != condition.kind]
        self.events.append(Event(condition.kind, True, condition.seconds_left, condition.cause))
        self._gain(condition)

    def clear(self, kind: str, why: str) -> None:
        """Ends a condition, whoever gave it."""
        for held in [each for each in self.target.conditions if each.kind == kind]:
            self.drop(held, why)

    def drop(self, condition: Condition, why: str) -> None:
        self.target.conditions.remove(condition)
        if not self.target.has(condition.kind):
            self.events.append(Event(condition.kind, False, None, why))
            if condition.kind == UNCONSCIOUS:
                self._time_standing_up()

    def replace(self, old: Condition, new: Condition) -> None:
        self.target.conditions[self.target.conditions.index(old)] = new

    def _gain(self, condition: Condition) -> None:
        self.target.conditions.append(condition)
        if condition.kind == DEAD:
            self.clear(DYING, "dead")
            self._time_standing_up()
        elif condition.kind == UNCONSCIOUS:
            self.clear(STUNNED, "fell unconscious")
            self.clear(DAZED, "fell unconscious")
            if self.target.condition(KNOCKED_DOWN):
                self._time_standing_up()
            else:
                self.give(KNOCKED_DOWN, None, "Fell unconscious")

    def _seconds_to_stand(self) -> int | None:
        if not self.options[AUTO_STAND] or self.target.has(UNCONSCIOUS) or self.target.has(DEAD):
            return None
        return self.ruleset.seconds_to_next_turn(self)

    def _time_standing_up(self) -> None:
        down = self.target.condition(KNOCKED_DOWN)
        if down and (seconds := self._seconds_to_stand()) != down.seconds_left:
            self.replace(down, evolve(down, seconds_left=seconds))


def buttons(about: Field[Any]) -> dict[str, str]:
    """The answers that a question about this field offers, each with its label."""
    if isinstance(about, Flag):
        return {"yes": "Yes", "no": "No"}
    choices = about.choices if isinstance(about, Text) else ()
    return {choice: choice.replace("_", " ").capitalize() for choice in choices}


def typed(about: Field[Any]) -> Literal["number", "text"] | None:
    """What may be typed in answer to a question about this field."""
    if isinstance(about, Choice | Flag):
        return None
    return "number" if isinstance(about, Number) else "text"
