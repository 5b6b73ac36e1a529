"""Every command of a ruleset's table, by topic."""

from functools import cache

from vttbridge.chat import clock, history, overrides
from vttbridge.chat.command import Command, CommandHelp
from vttbridge.chat.pieces import Phrases
from vttbridge.rules import Ruleset

TOPICS = {
    "Conditions and pools": overrides.COMMANDS,
    "Time": clock.COMMANDS,
    "Second thoughts": history.COMMANDS,
}


@cache
def commands(ruleset: Ruleset) -> tuple[Command, ...]:
    return tuple(command for topic in TOPICS.values() for command in topic)


@cache
def command_phrases(ruleset: Ruleset) -> Phrases[Command]:
    return Phrases((word, each) for each in commands(ruleset) for word in (each.name, *each.aliases))


def command_list(ruleset: Ruleset) -> list[CommandHelp]:
    return [CommandHelp(each.name, each.usage, each.help) for each in commands(ruleset)]
