"""Finds a line's command and runs it. Every refusal leaves here with lines that would work."""

import difflib
import re
from collections.abc import Sequence

from vttbridge import limits
from vttbridge.chat.catalog import command_phrases
from vttbridge.chat.command import Command
from vttbridge.chat.context import Context
from vttbridge.chat.line import Line, tidy
from vttbridge.chat.replies import Reply
from vttbridge.errors import Ambiguous, BridgeError, Forbidden, Invalid, OverLimit
from vttbridge.table.state import User
from vttbridge.table.table import Table
from vttbridge.words import listed, quoted

_PREFIX = re.compile(r"(?:/ ?vb\b[ :]*)*", re.IGNORECASE)


def interpret(text: str, user: User, selected: Sequence[str], targeted: Sequence[str], table: Table) -> Reply:
    """What a /vb line asks for. It changes nothing, and raises a `BridgeError` that is safe for this user."""
    if len(text) > limits.TEXT_LENGTH:
        raise OverLimit(f"A line may have {limits.TEXT_LENGTH:,} characters at most.", ["/vb help"])
    context = Context(table, user, Line("/vb " + _PREFIX.sub("", tidy(text), count=1)), selected, targeted)
    command = _find_command(context)
    if not user.gm and not command.players:
        raise Forbidden(f"Only a GM can use /vb {command.name}.", ["/vb help"])
    return command.run(context)


def _find_command(context: Context) -> Command:
    line, phrases = context.line, command_phrases(context.ruleset)
    for command, context.start in phrases.at(line, 1):
        return command
    context.start = 2
    near = list(dict.fromkeys(command for _, command in phrases.slips(line.word(1))))
    if len(near) == 1:
        return near[0]
    raise Invalid(f"There is no command {quoted(line.word(1))}.", ["/vb help"])
