"""The rules core. `Rules` plays a ruleset from Python; the other names are for writing one."""

from vttbridge.dice import Dice, parse_dice
from vttbridge.rules.compound_fields import NumberList, NumberMap, Records, TextList
from vttbridge.rules.conditions import (
    DAZED,
    DEAD,
    DYING,
    KNOCKED_DOWN,
    STUNNED,
    UNCONSCIOUS,
    Condition,
    Wording,
)
from vttbridge.rules.fields import Choice, Damage, Field, Flag, Number, Text
from vttbridge.rules.fighter import Fighter, Pool
from vttbridge.rules.options import REACTIONS, STRICTLY_UNDER
from vttbridge.rules.registry import find_ruleset, ruleset_names
from vttbridge.rules.results import BASE_GAME, PAGE, RULING, Step
from vttbridge.rules.rolls import Roll
from vttbridge.rules.ruleset import Action, Character, Ruleset
from vttbridge.rules.scene import Moment, Scene
from vttbridge.rules.standalone import Result, Rules
from vttbridge.rules.values import Fields, Missing, Values

__all__ = [
    "BASE_GAME",
    "DAZED",
    "DEAD",
    "DYING",
    "KNOCKED_DOWN",
    "PAGE",
    "REACTIONS",
    "RULING",
    "STRICTLY_UNDER",
    "STUNNED",
    "UNCONSCIOUS",
    "Action",
    "Character",
    "Choice",
    "Condition",
    "Damage",
    "Dice",
    "Field",
    "Fields",
    "Fighter",
    "Flag",
    "Missing",
    "Moment",
    "Number",
    "NumberList",
    "NumberMap",
    "Pool",
    "Records",
    "Result",
    "Roll",
    "Rules",
    "Ruleset",
    "Scene",
    "Step",
    "Text",
    "TextList",
    "Values",
    "Wording",
    "find_ruleset",
    "parse_dice",
    "ruleset_names",
]
