"""Commands that add, describe and remove combatants."""

import re
from functools import cache, partial

from vttbridge import limits
from vttbridge.chat.commands.command import Command
from vttbridge.chat.commands.settings import names_an_option, options
from vttbridge.chat.describing import values_text
from vttbridge.chat.parsing.context import Context
from vttbridge.chat.parsing.line import Line
from vttbridge.chat.parsing.pieces import keywords
from vttbridge.chat.parsing.reading import Reading, understand
from vttbridge.chat.parsing.values import starts_a_field
from vttbridge.chat.parsing.vocabulary import Vocabulary, given_pieces, merged
from vttbridge.chat.replies import Do, Reply
from vttbridge.errors import Invalid, OverLimit
from vttbridge.rules import Character, Ruleset
from vttbridge.table.requests import Edit, Enlist, Remove
from vttbridge.words import listed

_COPIES = re.compile(r"[x×] ?([0-9]{1,9})", re.IGNORECASE)
_COPIES_FIRST = re.compile(r"([0-9]{1,9})(?: ?[x×](?= ))?", re.IGNORECASE)
_read_pc = keywords("pc", {"pc": True, "player character": True, "npc": False})
_read_secret = keywords("secret", {"secret": True, "not secret": False, "secret off": False})
_read_switch = keywords("switch", {"on": True, "yes": True, "off": False, "no": False})
_MARKS = {
    ("pc", True): "a player character",
    ("pc", False): "not a player character",
    ("secret", True): "secret",
    ("secret", False): "not secret",
}


@cache
def stat_words(ruleset: Ruleset) -> Vocabulary:
    return Vocabulary(ruleset.stats)


def _marks(reading: Reading) -> list[str]:
    return [_MARKS[role, value] for role in ("pc", "secret") if (value := reading.one(role)) is not None]


def _set(context: Context) -> Reply:
    def build(reading: Reading) -> Do:
        stats = merged(given_pieces(reading)).fields
        said = [*values_text(words.fields, stats), *_marks(reading)]
        if not said:
            raise Invalid(f"Set what? The stats are {listed(words.fields.by_name)}.")
        targets = context.who(reading.named)
        request = Edit(targets, stats, reading.one("pc"), reading.one("secret"), user=context.user)
        return context.do(request, f"{context.names(targets)}: {', '.join(said)}")

    words = stat_words(context.ruleset)
    if names_an_option(context):
        return options(context)
    return understand(context, [words.read, _read_pc, _read_secret], build, last_resort=words.read_slip)


def _ends_a_name(line: Line, at: int, ruleset: Ruleset) -> bool:
    if not line.breaks_at(at) or line.gap(at) in ("-", "'"):
        return False
    marks = (*_read_pc(line, at), *_read_secret(line, at))
    return starts_a_field(line, at, ruleset.stats) or bool(marks) or bool(line.match(_COPIES, at))


def _new_name(context: Context) -> tuple[str, int]:
    """Takes "Guard x8" or "8 Guards" off the front of the line."""
    line, at, count = context.line, context.start, 1
    if (first := line.match(_COPIES_FIRST, at)) and first[1] < len(line) and not line.quoted_end(at):
        at, count = first[1], int(first[0][1])
    if at == len(line):
        raise Invalid("Add whom? Give a name.")
    ends = (end for end in range(at + 1, len(line)) if _ends_a_name(line, end, context.ruleset))
    end = line.quoted_end(at) or next(ends, len(line))
    name = line.typed(at, end) + ")" * line.gap(end).startswith(")")
    if count > 1 and first and first[0][0].isdigit() and not name.endswith("ss"):
        name = name.removesuffix("s") or name
    if at == context.start and (copies := line.match(_COPIES, end)):
        end, count = copies[1], int(copies[0][1])
    context.start = end
    return name, count


def _add(context: Context) -> Do:
    def build(reading: Reading) -> Do:
        if reading.named:
            raise Invalid("Add one name a line. Put a name in quotes if it has a stat's name in it.")
        stats = {
            stat: value for stat, value in merged(given_pieces(reading)).fields.items() if value is not None
        }
        said = ", ".join([*values_text(words.fields, stats), *_marks(reading)])
        copies = (Character(name, stats, reading.one("pc")),) * count
        request = Enlist(copies, always_new=True, secret=bool(reading.one("secret")), user=context.user)
        return context.do(request, f"add {name}{f' × {count}' * (count > 1)}{f': {said}' * bool(said)}")

    name, count = _new_name(context)
    if not 1 <= count <= limits.TARGETS:
        raise OverLimit(f"Add from 1 to {limits.TARGETS} copies at a time.")
    words = stat_words(context.ruleset)
    return understand(context, [words.read, _read_pc, _read_secret], build, last_resort=words.read_slip)


def _mark(mark: str, value: bool, context: Context) -> Do:
    def build(reading: Reading) -> Do:
        targets, wanted = context.who(reading.named), value == (reading.one("switch") is not False)
        pc, secret = (wanted, None) if mark == "pc" else (None, wanted)
        request = Edit(targets, pc=pc, secret=secret, user=context.user)
        return context.do(request, f"{context.names(targets)}: {_MARKS[mark, wanted]}")

    return understand(context, [_read_switch], build)


def _split_at_to(context: Context, wanted: str) -> tuple[tuple[str, ...], str]:
    """The combatants before the word "to", and the free text after it."""
    line = context.line
    places = [
        at for at in range(context.start, len(line) - 1) if line.word(at) == "to" and line.breaks_at(at + 1)
    ]
    if not places:
        raise Invalid(f"Put the word to before {wanted}.")
    at = next((at for at in places if line.text.count('"', 0, line.words[at].start) % 2 == 0), places[0])
    context.line = Line(line.text[: line.words[at].start])
    try:
        (targets,) = understand(context, [], lambda reading: (context.who(reading.named),))
    finally:
        context.line = line
    text = line.rest(at + 1)
    return targets, text[1:-1] if text[0] == text[-1] == '"' else text


def _rename(context: Context) -> Do:
    targets, name = _split_at_to(context, "the new name")
    return context.do(
        Edit(targets, name=name, user=context.user), f"rename {context.names(targets)} to {name}"
    )


def _assign(context: Context) -> Do:
    targets, text = _split_at_to(context, "the players' user ids")
    owners = () if text.lower() == "nobody" else tuple(dict.fromkeys(re.findall(r"[^\s,]+", text)))
    if len(owners) > limits.LIST_LENGTH or any(len(each) > limits.NAME_LENGTH for each in owners):
        raise OverLimit(f"Give {limits.LIST_LENGTH} ids at most, of {limits.NAME_LENGTH} characters at most.")
    echo = f"{context.names(targets)}: played by {listed(owners) or 'the GM alone'}"
    return context.do(Edit(targets, owners=owners, user=context.user), echo)


def _remove(context: Context) -> Do:
    def build(reading: Reading) -> Do:
        targets = context.who(reading.named)
        return context.do(Remove(targets, user=context.user), f"remove {context.names(targets)}")

    return understand(context, [], build)


COMMANDS = (
    Command(
        "add",
        "NAME [xN] [STATS] [pc] [secret]",
        "Adds a combatant, or N numbered copies.",
        _add,
        examples=("Thug x8 {stats}", "Ana {stats} pc"),
        aliases=("new",),
        more="A stat that you leave out is asked for when a hit needs it.",
    ),
    Command(
        "set",
        "WHO STATS",
        "Sets stats, on many at once if you like. The damage taken stays.",
        _set,
        examples=("{who} {stats}",),
        aliases=("stat", "stats"),
        more="The word no before a stat removes it. For what is left in a pool, use /vb pool.",
    ),
    Command("pc", "WHO", "Marks as a player character.", partial(_mark, "pc", True), examples=("{who}",)),
    Command("npc", "WHO", "Marks as no player character.", partial(_mark, "pc", False), examples=("{who}",)),
    Command(
        "secret",
        "WHO",
        "Keeps the name and the durations from the players.",
        partial(_mark, "secret", True),
        examples=("{who}",),
        aliases=("hide",),
    ),
    Command(
        "reveal",
        "WHO",
        "Ends the secret.",
        partial(_mark, "secret", False),
        examples=("{who}",),
        aliases=("unhide",),
    ),
    Command("rename", "WHO to NAME", "Renames.", _rename, examples=("{who} to Captain",)),
    Command(
        "assign",
        "WHO to USER_ID",
        "Says which players may act for a combatant. Foundry does this by itself for its tokens.",
        _assign,
        examples=("{who} to ann", "{who} to nobody"),
        aliases=("owner",),
    ),
    Command("remove", "WHO", "Takes off the table.", _remove, examples=("{who}",), aliases=("delete",)),
)
