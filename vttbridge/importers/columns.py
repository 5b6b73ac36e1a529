"""A roster's header."""

from collections.abc import Sequence
from typing import Any

from vttbridge import limits
from vttbridge.rules import Field, Fields, Flag, Number, Ruleset, Text

HEADER_ROWS = 100  # the header is looked for in this many
NAME = Text("name", "Name", required=True, aliases=("character", "character name", "combatant"))
COUNT = Number("count", "Count", max=limits.COMBATANTS, aliases=("copies", "quantity", "qty"))
PC = Flag("pc", "Player character", default=None)


def roster_columns(ruleset: Ruleset) -> Fields:
    return Fields(NAME, COUNT, PC, *ruleset.stats)


def column_named(columns: Fields, heading: str) -> Field[Any] | None:
    return columns.named(heading.rstrip(":?*")) if len(heading) <= limits.NAME_LENGTH else None


def is_header(columns: Fields, cells: Sequence[str]) -> bool:
    """The name column and at least one more, so that a title such as "Name" is not taken for it."""
    named = {column_named(columns, cell) for cell in cells if cell} - {None}
    return NAME in named and len(named) > 1


def column_letters(index: int) -> str:
    """As a spreadsheet shows them: 0 is A, and 26 is AA."""
    higher, last = divmod(index, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + last)
