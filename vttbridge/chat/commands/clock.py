"""Commands that move the clock."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from vttbridge.chat.commands.command import Command
from vttbridge.chat.describing import rolls_text
from vttbridge.chat.parsing.context import Context
from vttbridge.chat.parsing.durations import ROUND_WORDS, SEGMENT_WORDS, length_reader
from vttbridge.chat.parsing.line import Line
from vttbridge.chat.parsing.pieces import Piece, keywords, read_number
from vttbridge.chat.parsing.reading import Reading, understand
from vttbridge.chat.parsing.vocabulary import Vocabulary
from vttbridge.chat.replies import Do, Reply
from vttbridge.errors import Ambiguous, Invalid
from vttbridge.rules import Fields, Ruleset
from vttbridge.table.requests import Advance, CountFromHere, EndCombat, PassTime
from vttbridge.words import counted, quoted

_read_step = keywords("rounds", dict.fromkeys(ROUND_WORDS, True) | dict.fromkeys(SEGMENT_WORDS, False))


@cache
def _recovery_words(ruleset: Ruleset) -> Vocabulary:
    return Vocabulary(Fields(), [roll for roll in ruleset.rolls if roll.repeats])


def _dice(context: Context, reading: Reading) -> tuple[dict[str, Any], str]:
    """The rolls that time calls for, each typed after one name, and the same in words."""
    pieces = [piece for piece in reading.pieces if piece.role in ("who", "given")]
    names, rolls = pieces[::2], pieces[1::2]
    if len(names) != len(rolls) or any(
        name.role != "who" or len(name.value) > 1 or roll.role != "given"
        for name, roll in zip(names, rolls, strict=True)
    ):
        raise Invalid("Time passes for everyone. A name goes only before that one's own recovery roll.")
    dice = {name.value[0]: roll.value.rolls for name, roll in zip(names, rolls, strict=True)}
    if len(dice) < len(names):
        raise Invalid("Name each combatant once, with all of its rolls in order after it.")
    return dice, "".join(f"; {context.name(key)}: {', '.join(rolls_text(own))}" for key, own in dice.items())


def _time(context: Context) -> Reply:
    def build(reading: Reading) -> Do:
        dice, rolled = _dice(context, reading)
        length, number = reading.one("length"), reading.one("number")
        if number is not None or length is None:
            lines = [f"/vb time +{abs(number or 1)}{unit}" for unit in ("r", " min")] if not length else []
            raise Invalid("Give each number its unit: r, s, min, h or d.", lines)
        if length.sign == "-":
            raise Invalid("Time only goes forward. To take a step back, undo it.", ["/vb undo", "/vb log"])
        echo = f"pass {context.ruleset.duration(length.seconds)}{rolled}"
        return context.do(PassTime(length.seconds, dice, user=context.user), echo)

    if not context.rest:
        return context.say(f"{context.table.clock().text}.")
    readers = [length_reader(context.ruleset), read_number, _recovery_words(context.ruleset).read]
    return understand(context, readers, build)


def _read_count(line: Line, at: int) -> Iterator[Piece]:
    """Unlike other numbers, it may touch its unit: 3r."""
    if line.words[at].is_number and not {"-", "."} & set(line.gap(at)):
        yield Piece("count", int(line.word(at)), at + 1, line.word(at))


def _next(context: Context) -> Do:
    def build(reading: Reading) -> Do:
        dice, rolled = _dice(context, reading)
        count, rounds = reading.one("count"), reading.one("rounds")
        if rounds is False and not ruleset.segments:
            raise Invalid(f"{ruleset.title} has no Segments.", ["/vb next"])
        if count == 0:
            raise Invalid("Go on by 1 or more.", ["/vb next"])
        if count and rounds is not None and reading.pieces[0].role == "rounds":  # "next round 3"
            raise Ambiguous(
                f"To go on by {count}, put the number first.", [f"/vb next {count} {reading.pieces[0].text}"]
            )
        step = "Segment" if ruleset.segments and not rounds else ruleset.round_name
        request = Advance(count or 1, bool(rounds), dice, user=context.user)
        return context.do(request, f"go on {counted(count or 1, step)}{rolled}")

    ruleset = context.ruleset
    return understand(context, [_read_count, _read_step, _recovery_words(ruleset).read], build)


def nothing_more(context: Context) -> None:
    if context.start < len(context.line):
        raise Invalid(f"This command takes nothing after it, not {quoted(context.rest)}.")


def _end(context: Context) -> Do:
    nothing_more(context)
    return context.do(EndCombat(user=context.user), "end the combat", "No combat is running.")


def _resync(context: Context) -> Do:
    nothing_more(context)
    return context.do(CountFromHere(user=context.user), "count time from here", "The clock is in step.")


COMMANDS = (
    Command(
        "time",
        "+HOW_LONG",
        "Passes game time for everyone. With no time, shows the clock.",
        _time,
        examples=("+5 min", "+1h30m"),
        aliases=("wait", "pass"),
    ),
    Command(
        "next",
        "[COUNT] [round]",
        "Steps the fight on by a round, or by a Segment where the rules have them.",
        _next,
        examples=("", "3", "round"),
        aliases=("step", "advance"),
        more="Use it where no combat tracker moves the clock. The word round steps whole rounds or Turns. "
        "For your own recovery dice, add a name and its roll: guard 3 recovery 12.",
    ),
    Command("end", "", "Ends the combat. Conditions stay.", _end, aliases=("end combat", "end fight")),
    Command("resync", "", "Counts time from where the tracker is now, after a rewind.", _resync),
)
