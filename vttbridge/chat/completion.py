"""Whole lines that go on from what has been typed so far."""

from vttbridge.chat.catalog import commands
from vttbridge.table.table import Table


def complete(text: str, table: Table) -> list[str]:
    lines = (f"/vb {command.name}" for command in commands(table.ruleset))
    return [line for line in lines if line.startswith(text.lower())]
