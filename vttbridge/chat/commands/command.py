"""A command's definition. The parser, /vb help, completion and the manual all read these."""

from collections.abc import Callable
from typing import NamedTuple

from attrs import field, frozen

from vttbridge.chat.parsing.context import Context
from vttbridge.chat.replies import Reply


class CommandHelp(NamedTuple):
    name: str
    usage: str
    help: str


@frozen(eq=False)
class Command:
    name: str
    arguments: str
    help: str
    run: Callable[[Context], Reply]
    # What follows the name. {who} and {other} stand for combatants, {attack} for an attack of the ruleset.
    examples: tuple[str, ...] = field(default=("",), kw_only=True)
    aliases: tuple[str, ...] = field(default=(), kw_only=True)
    more: str = field(default="", kw_only=True)  # for the command's own help
    players: bool = field(default=False, kw_only=True)  # whether a player may use it

    @property
    def usage(self) -> str:
        return f"/vb {self.name} {self.arguments}".strip()
