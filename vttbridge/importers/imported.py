"""What an importer returns."""

from attrs import frozen

from vttbridge.rules import Character


@frozen
class Imported:
    characters: tuple[Character, ...]  # with checked stats; copies are numbered
    notes: tuple[str, ...] = ()  # what was left out or needs the GM's decision
