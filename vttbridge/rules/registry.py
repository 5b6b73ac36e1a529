"""Finds rulesets, ours and other packages' alike, through the `vttbridge.rulesets` entry points."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from vttbridge.errors import Invalid
from vttbridge.rules.ruleset import Ruleset
from vttbridge.words import fold, listed, quoted

DEFAULT_RULESET = "dark-matter"


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="vttbridge.rulesets")}


def ruleset_names() -> list[str]:
    return sorted(_installed())


def find_ruleset(name: str) -> Ruleset:
    for known in _installed():
        if fold(known) == fold(name):
            return _load(known)
    raise Invalid(f"No ruleset {quoted(name)} is installed. Use {listed(ruleset_names(), 'or')}.")


@cache
def _load(name: str) -> Ruleset:
    try:
        ruleset = _installed()[name].load()
    except Exception as fault:  # another package's fault must not stop the tables that don't use it
        raise Invalid(f"The ruleset {name} failed to load ({fault!r}). Reinstall its package.") from fault
    if not isinstance(ruleset, Ruleset) or ruleset.name != name:
        raise Invalid(f"The entry point {name} must name a Ruleset object whose name is {quoted(name)}.")
    return ruleset
