"""A roll from a game system with no adapter: is it damage, and of what kind?

A wrong hit costs the GM more than a missed one, so a roll with a label must say that it is damage.
"""

import html
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from vttbridge.chat.commands.attacks import attack_words
from vttbridge.chat.parsing.line import Line
from vttbridge.chat.parsing.pieces import Phrases
from vttbridge.errors import BridgeError
from vttbridge.rules import Damage, Ruleset
from vttbridge.table.requests import Hit
from vttbridge.table.state import User
from vttbridge.table.table import Table

Groups = Sequence[tuple[int, Sequence[int]]]


def _phrases(meanings: dict[str, str]) -> Phrases[str]:
    return Phrases((word, meaning) for meaning, words in meanings.items() for word in words.split(", "))


_NEVER = _phrases(
    {
        "initiative": "initiative, init",
        "healing": "heal, heals, healed, healing, cure, first aid, regen, hit dice, hit die, hit points",
        "a miss": "miss, missed, misses, fumble, fumbled",
        "a skill roll": "skill, skills",
    }
)
_UNLESS_DAMAGE = _phrases(
    {
        "a check or a save": "check, test, save, saves, saving, roll, recovery, perception, hit location",
        "an attack roll": "to hit, to strike",
    }
)
_DAMAGE = _phrases({"damage": "damage, dmg"})
_TEST_DICE = (20, 100)
_TAG = re.compile(r"<[^<>]*>")
_MEND = "If it was damage, label it so: # damage."


def hit_from_roll(
    table: Table,
    targets: Sequence[str],
    formula: str,
    total: int,
    dice: Groups,
    flavor: str | None,
    attacker: str | None,
    user: User | None,
) -> Hit | str:
    """The hit that the roll makes, or else why it is none. `dice` has each group's sides and faces."""
    ruleset = table.ruleset
    labels = " ".join(re.findall(r"\[([^\[\]]*)\]", formula))  # as in 2d6[fire]
    line = Line(html.unescape(_TAG.sub(" ", f"{flavor or ''} {labels}")))
    if not targets:
        return "No token was targeted."
    if never := _said(line, _NEVER):
        return f"The roll is {never}, not damage."
    fields, says_attack = _read_label(line, ruleset)
    if not _said(line, _DAMAGE) and (doubt := _doubt(line, ruleset, dice, says_attack=says_attack)):
        return f"{doubt} {_MEND}"
    attack, rolls = ruleset.read_roll(total, dice)
    given = dict.fromkeys(targets, rolls) if rolls else {}
    return Hit(tuple(targets), fields | attack, attacker, given, partial=True, user=user)


def _said(line: Line, phrases: Phrases[str]) -> str | None:
    return next((meaning for at in range(len(line)) for meaning, _ in phrases.at(line, at)), None)


def _doubt(line: Line, ruleset: Ruleset, dice: Groups, *, says_attack: bool) -> str | None:
    if test := _said(line, _UNLESS_DAMAGE):
        return f"The roll looks like {test}."
    if any(sides in _TEST_DICE for sides, _ in dice):
        return "A d20 or a d100 is taken for a test, not for damage."
    if says_attack:
        return None
    if line.words:
        return "The roll's label names no attack."
    thrown = tuple(sides for sides, faces in dice for _ in faces)
    if any(roll.save and roll.dice and roll.dice.thrown == thrown for roll in ruleset.rolls):
        return "Those are the dice of a skill roll."
    return None


def _read_label(line: Line, ruleset: Ruleset) -> tuple[dict[str, Any], bool]:
    """The attacker's fields among the label's words, and whether any of the words speaks of an attack.

    A field that the label gives two values is left out, for the GM to be asked.
    """
    words = attack_words(ruleset)
    values: dict[str, list[Any]] = {}
    at, says_attack = 0, False
    while at < len(line):
        word, end = line.word(at), at + 1
        found = dict(ruleset.presets.get(word, {}))
        with suppress(BridgeError):
            pieces = [each for each in words.read(line, at) if each.role == "given" and not each.value.rolls]
            if pieces and not found and not line.words[at].is_number:
                found, end = dict(pieces[0].value.fields), pieces[0].end
        for name, value in found.items():
            field = ruleset.attack.by_name[name]
            if field.by == "attacker" and not isinstance(field, Damage) and not ruleset.stats.named(word):
                says_attack = True
                values.setdefault(name, []).append(value)
        says_attack |= word == "hit"
        at = end
    return {name: each[0] for name, each in values.items() if each.count(each[0]) == len(each)}, says_attack
