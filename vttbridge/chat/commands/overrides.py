"""The GM's word on conditions and pools."""

from functools import cache, partial

from vttbridge.chat.commands.command import Command
from vttbridge.chat.parsing.context import Context
from vttbridge.chat.parsing.durations import Length, length_reader
from vttbridge.chat.parsing.line import Line
from vttbridge.chat.parsing.pieces import Reader, keywords, read_number
from vttbridge.chat.parsing.reading import Incomplete, Reading, understand
from vttbridge.chat.replies import Do
from vttbridge.errors import Invalid
from vttbridge.rules import DAZED, DEAD, DYING, KNOCKED_DOWN, STUNNED, UNCONSCIOUS, Ruleset
from vttbridge.rules.conditions import LABELS
from vttbridge.table.requests import Clear, Give, Heal, Lengthen, SetPools, Stand
from vttbridge.words import listed

CONDITION_WORDS = {
    STUNNED: ("stun", "stunned"),
    UNCONSCIOUS: ("ko", "knockout", "knocked out", "unconscious", "ko'd", "kayo"),
    KNOCKED_DOWN: ("prone", "knockdown", "knocked down", "kd", "trip"),
    DAZED: ("daze", "dazed"),
    DYING: ("dying", "coma"),
    DEAD: ("dead", "kill", "killed"),
}
_TIMED = (STUNNED, UNCONSCIOUS, DAZED)  # usually given with a time
_read_condition = keywords(
    "condition", {word: kind for kind, words in CONDITION_WORDS.items() for word in words}
)
_read_open_end = keywords("open", dict.fromkeys(("until cleared", "forever", "indefinitely"), True))
_read_by = keywords("filler", {"by": None, "up": None})
_read_full = keywords("filler", dict.fromkeys(("full", "fully", "points", "pts", "damage")))
_read_everything = keywords(
    "everything", dict.fromkeys(("everything", "all", "all conditions", "conditions")), "everything"
)


def _label(kind: str) -> str:
    return LABELS[kind].lower()


def _no_bare_number(context: Context, reading: Reading) -> None:
    for piece in reading.pieces:
        if piece.role == "number":
            at = piece.end - 1
            _no_comma_in_number(context.line, at)
            lines = [
                context.line.with_words(at, at + 1, f"{abs(piece.value)}{unit}") for unit in ("r", " min")
            ]
            lines.append(context.line.with_words(at - 1, at, context.line.typed(at - 1, at) + ","))
            raise Invalid(
                f"It is not clear what {piece.text} is. A time needs its unit: r, s, min or h.", lines
            )


def _no_comma_in_number(line: Line, at: int) -> None:
    if line.gap(at + 1) == "," and line.word(at + 1).isdigit():
        whole, rest = line.word(at), line.word(at + 1)
        plain = whole + rest if len(rest) == len("000") else f"{whole}.{rest}"
        raise Invalid(
            f"The comma in {whole},{rest} could mean two things. Write a number as 1.5 or 1500.",
            [line.with_words(at, at + 2, plain)],
        )


def _give(kind: str | None, context: Context) -> Do:
    def build(reading: Reading) -> Do:
        _no_bare_number(context, reading)
        given, length = kind or reading.one("condition"), reading.one("length")
        if given is None:
            raise Invalid(f"Give which condition? Use {listed(map(_label, LABELS), 'or')}.")
        if length and (length.sign or reading.all("open")):
            verb = "shorten" if length.sign == "-" else "lengthen"
            whole = context.rest.replace("+", "").replace(" -", " ")
            lines = [context.rewritten(whole), f"/vb {verb} {whole} {_label(given) if kind else ''}".strip()]
            raise Invalid("Give the whole time with no sign, or lengthen or shorten what is left.", lines)
        targets = context.who(reading.named)
        if not length and not reading.all("open") and given in _TIMED:
            _check_number_is_no_time(context)
        lasting = f"for {context.ruleset.duration(length.seconds)}" if length else "until cleared"
        request = Give(targets, given, length.seconds if length else None, user=context.user)
        return context.do(request, f"{context.names(targets)}: {_label(given)} {lasting}")

    readers = [length_reader(context.ruleset), _read_open_end, read_number]
    return understand(context, readers if kind else [*readers, _read_condition], build)


def _check_number_is_no_time(context: Context) -> None:
    """In "stun guard 3", the 3 may be meant as three rounds."""
    if context.line.words[-1].is_number and not context.line.text.endswith('"'):
        lines = [f"{context.line.text} 1r", f"{context.line.text} until cleared"]
        raise Incomplete("For how long? Add a time such as 3r or 5 min, or the words until cleared.", lines)


def _change_length(direction: int, context: Context) -> Do:
    def build(reading: Reading) -> Do:
        _no_bare_number(context, reading)
        length: Length | None = reading.one("length")
        if length is None:
            raise Invalid("By how much? Add a time such as 2r or 5 min.", [f"{context.line.text} 1r"])
        if length.sign == ("-" if direction > 0 else "+"):
            raise Invalid("Leave out the sign: /vb lengthen adds time and /vb shorten takes it off.")
        targets, kind = context.who(reading.named), reading.one("condition")
        change = f"{context.ruleset.duration(length.seconds)} {'longer' if direction > 0 else 'shorter'}"
        request = Lengthen(targets, direction * length.seconds, kind, user=context.user)
        return context.do(request, f"{context.names(targets)}: {_label(kind) + ' ' if kind else ''}{change}")

    return understand(
        context, [length_reader(context.ruleset), _read_condition, read_number, _read_by], build
    )


def _clear(kinds: tuple[str, ...], context: Context) -> Do:
    def build(reading: Reading) -> Do:
        targets, chosen = context.who(reading.named), kinds or tuple(dict.fromkeys(reading.all("condition")))
        what = listed(map(_label, chosen)) if chosen else "every condition"
        request = Clear(targets, chosen or None, user=context.user)
        return context.do(request, f"{context.names(targets)}: clear {what}", "There was nothing to clear.")

    return understand(context, [_read_by] if kinds else [_read_condition, _read_everything], build)


def _stand(context: Context) -> Do:
    def build(reading: Reading) -> Do:
        own = () if context.user.gm or context.selected else context.own()
        targets = context.who(reading.named or (own if len(own) == 1 else ()))
        echo = f"{context.names(targets)}: stand up"
        return context.do(Stand(targets, user=context.user), echo, "Nobody named is knocked down.")

    return understand(context, [_read_by], build)


@cache
def pool_reader(ruleset: Ruleset) -> Reader:
    return keywords("pool", {word: pool for pool in ruleset.pools for word in (pool.label, pool.name)})


def _heal(context: Context) -> Do:
    def build(reading: Reading) -> Do:
        targets, amount, pool = context.who(reading.named), reading.one("number"), reading.one("pool")
        if amount is not None and amount < 1:
            raise Invalid("Heal by 1 or more. To take points off, use /vb pool.")
        label = (pool or context.ruleset.pools[0]).label
        what = f"{amount} {label}" if amount else f"all {label}" if pool else "fully"
        request = Heal(targets, amount, pool.name if pool else None, user=context.user)
        return context.do(request, f"{context.names(targets)}: heal {what}", "There was no damage to heal.")

    return understand(
        context, [read_number, pool_reader(context.ruleset), _read_by, _read_full, _read_everything], build
    )


def _set_pools(context: Context) -> Do:
    def build(reading: Reading) -> Do:
        numbers = [piece for piece in reading.pieces if piece.role == "number"]
        pools = reading.all("pool") or [context.ruleset.pools[0]]
        if len(numbers) != len(pools) or len({pool.name for pool in pools}) < len(pools):
            names = listed([pool.name for pool in context.ruleset.pools])
            raise (Invalid if numbers else Incomplete)(f"Give each pool one number. The pools are {names}.")
        targets = context.who(reading.named)
        gaps = [context.line.words[piece.end - 1] for piece in numbers]
        absolute = [
            piece.text[0] not in "+-" or "=" in word.gap or context.line.word(piece.end - 2) == "to"
            for piece, word in zip(numbers, gaps, strict=True)
        ]
        if len(set(absolute)) > 1:
            raise Invalid("One line either sets pools or changes them. Use a line for each.")
        values = {pool.name: piece.value for pool, piece in zip(pools, numbers, strict=True)}
        shape = "{} to {}" if absolute[0] else "{} by {:+}"
        changes = listed(shape.format(pool.label, values[pool.name]) for pool in pools)
        request = SetPools(targets, values, relative=not absolute[0], user=context.user)
        return context.do(
            request, f"{context.names(targets)}: {'set' if absolute[0] else 'change'} {changes}"
        )

    return understand(context, [read_number, pool_reader(context.ruleset)], build)


def _giving(kind: str, does: str, *examples: str) -> Command:
    name, *aliases = CONDITION_WORDS[kind]
    timed = kind in _TIMED
    return Command(
        name,
        "WHO HOW_LONG" if timed else "WHO",
        does,
        partial(_give, kind),
        examples=examples,
        aliases=(*aliases,),
        more="No roll ends it sooner. With no time, it lasts until cleared." * timed,
    )


COMMANDS = (
    _giving(STUNNED, "Stuns.", "{who} 3r", "{who}, {other} for 2 rounds"),
    _giving(UNCONSCIOUS, "Knocks out.", "{who} 5 min", "{who} 1h30m"),
    _giving(KNOCKED_DOWN, "Knocks down.", "{who}"),
    _giving(DAZED, "Dazes.", "{who} 4r"),
    _giving(DYING, "Marks as dying.", "{who}"),
    _giving(DEAD, "Marks as dead.", "{who}"),
    Command(
        "give",
        "WHO CONDITION [HOW_LONG]",
        "Gives any condition.",
        partial(_give, None),
        examples=("{who} dazed 2r",),
        aliases=("condition",),
    ),
    Command(
        "lengthen",
        "WHO [CONDITION] HOW_LONG",
        "Adds time to a condition.",
        partial(_change_length, 1),
        examples=("{who} 2r", "{who} ko 10 min"),
        aliases=("extend", "longer", "prolong"),
    ),
    Command(
        "shorten",
        "WHO [CONDITION] HOW_LONG",
        "Takes time off a condition.",
        partial(_change_length, -1),
        examples=("{who} 1r",),
        aliases=("shorter",),
    ),
    Command(
        "clear",
        "WHO [CONDITION]",
        "Removes one condition, or all of them. The pools stay as they are.",
        partial(_clear, ()),
        examples=("{who}", "{who} stun"),
        aliases=("clr",),
    ),
    Command(
        "wake",
        "WHO",
        "Ends unconsciousness. They are still on the ground.",
        partial(_clear, (UNCONSCIOUS,)),
        examples=("{who}",),
        aliases=("awaken", "rouse"),
    ),
    Command(
        "stand", "WHO", "Stands up.", _stand, examples=("{who}",), aliases=("get up", "rise"), players=True
    ),
    Command(
        "heal",
        "WHO [POINTS] [POOL]",
        "Heals that many points, up to full. With no number, heals everything.",
        _heal,
        examples=("{who} 5", "{who}"),
    ),
    Command(
        "pool",
        "WHO [POOL] NUMBER",
        "Sets a pool, or with + or - changes it.",
        _set_pools,
        examples=("{who} 12", "{who} -3", "{who} to -3"),
        aliases=("pools", "hp"),
        more="With no pool named, it is the main health bar. To set a pool below zero, write to -3 or =-3.",
    ),
)
