"""Commands that move the clock."""

from vttbridge.chat.command import Command
from vttbridge.chat.context import Context
from vttbridge.chat.durations import ROUND_WORDS, SEGMENT_WORDS, length_reader
from vttbridge.chat.pieces import keywords, read_number
from vttbridge.chat.reading import Reading, understand
from vttbridge.chat.replies import Do, Reply
from vttbridge.errors import Invalid
from vttbridge.table.requests import Advance, CountFromHere, EndCombat, PassTime
from vttbridge.words import counted, quoted

_read_step = keywords("rounds", dict.fromkeys(ROUND_WORDS, True) | dict.fromkeys(SEGMENT_WORDS, False))


def _for_everyone(reading: Reading) -> None:
    if reading.named:
        raise Invalid("Time passes for everyone, so name nobody. /vb shorten changes one condition.")


def _time(context: Context) -> Reply:
    def build(reading: Reading) -> Do:
        _for_everyone(reading)
        length, number = reading.one("length"), reading.one("number")
        if number is not None or length is None:
            lines = [f"/vb time +{abs(number or 1)}{unit}" for unit in ("r", " min")] if not length else []
            raise Invalid("Give each number its unit: r, s, min, h or d.", lines)
        if length.sign == "-":
            raise Invalid("Time only goes forward. To take a step back, undo it.", ["/vb undo", "/vb log"])
        echo = f"pass {context.ruleset.duration(length.seconds)}"
        return context.do(PassTime(length.seconds, user=context.user), echo)

    if not context.rest:
        return context.say(f"{context.table.clock().text}.")
    return understand(context, [length_reader(context.ruleset), read_number], build)


def _next(context: Context) -> Do:
    ruleset, line = context.ruleset, context.line
    at, count = context.start, 1
    if at < len(line) and line.words[at].is_number and len(line.word(at)) < 10 and "-" not in line.gap(at):
        at, count = at + 1, int(line.word(at))
    unit = next(iter(_read_step(line, at)), None)
    if (unit.end if unit else at) < len(line) or count == 0:
        raise Invalid(
            f"{quoted(context.rest)} is no step of the clock. Give a count, or nothing for one step."
        )
    if unit and not unit.value and not ruleset.segments:
        raise Invalid(f"{ruleset.title} has no Segments.", ["/vb next"])
    rounds = bool(unit and unit.value)
    step = "Segment" if ruleset.segments and not rounds else ruleset.round_name
    return context.do(Advance(count, rounds, user=context.user), f"go on {counted(count, step)}")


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
        more="Use it where no combat tracker moves the clock. The word round steps whole rounds or Turns.",
    ),
    Command("end", "", "Ends the combat. Conditions stay.", _end, aliases=("end combat", "end fight")),
    Command("resync", "", "Counts time from where the tracker is now, after a rewind.", _resync),
)
