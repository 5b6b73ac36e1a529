"""A /vb line into a request, and an entry into cards."""

from vttbridge.chat.cards import cards_for
from vttbridge.chat.catalog import command_list
from vttbridge.chat.commands.command import CommandHelp
from vttbridge.chat.completion import complete
from vttbridge.chat.foreign_rolls import hit_from_roll
from vttbridge.chat.interpreter import explained, interpret
from vttbridge.chat.replies import AskOdds, Do, Say

__all__ = [
    "AskOdds",
    "CommandHelp",
    "Do",
    "Say",
    "cards_for",
    "command_list",
    "complete",
    "explained",
    "hit_from_roll",
    "interpret",
]
