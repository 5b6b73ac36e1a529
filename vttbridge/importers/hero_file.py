"""The XML of a HERO Designer file, as a list of the things that the character bought."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from xml.etree.ElementTree import Element

from attrs import frozen
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from vttbridge import limits
from vttbridge.errors import Invalid, OverLimit
from vttbridge.words import quoted

_FRAMEWORKS = {"MULTIPOWER": "a Multipower slot", "VPP": "in a Variable Power Pool"}
_GROUPS = frozenset({"LIST", "ELEMENTAL_CONTROL", *_FRAMEWORKS})
_NOT_POWERS = frozenset({"NOTES", "MODIFIER", "ADDER"})
_NAME_LENGTH = 80
_MOST_MODIFIERS = 100

# Limitations that make a power count against some hits only.
_CONDITIONS = frozenset(
    {"SECTIONAL_DEFENSES", "CONDITIONALPOWER", "LIMITEDPOWER", "ACTIVATIONROLL", "REQUIRESASKILLROLL"}
    | {"CHARGES", "INSTANT", "NOCONSCIOUSCONTROL"}
)
# Limitations that leave it in force for a whole fight. Any other needs the GM's decision.
_HARMLESS = frozenset(
    {"FOCUS", "REALARMOR", "MASS", "OIHID", "INDEPENDENT", "RESTRAINABLE", "VISIBLE", "ALWAYSON", "LINKED"}
    | {"COSTSEND", "INCREASEDEND", "NONPERSISTENT", "GESTURES", "INCANTATIONS", "EXTRATIME", "CONCENTRATION"}
    | {"SIDEEFFECTS", "ABLATIVE", "NOFIGURED", "NOSTRINCREASE", "NODEFINCREASE", "SELFONLY"}
)


@frozen
class Item:
    element: Element
    owners: tuple[Element, ...] = ()  # the compound power, list or framework that it is in, nearest first
    is_equipment: bool = False

    @property
    def id(self) -> str:
        return self.element.get("XMLID") or self.element.tag

    @property
    def kind(self) -> str:
        return tidy(self.element.get("ALIAS")) or tidy(self.id)

    @property
    def name(self) -> str:
        """Its own name, or that of its compound power, or what kind of thing it is."""
        compounds = [owner for owner in self.owners if owner.tag not in _GROUPS]
        return next(filter(None, (tidy(each.get("NAME")) for each in (self.element, *compounds))), self.kind)

    @property
    def is_container(self) -> bool:
        return self.element.tag in _GROUPS or self.id == "COMPOUNDPOWER"

    def number(self, attribute: str = "LEVELS") -> int:
        return _number(self.element, attribute)

    def says(self, attribute: str, value: str) -> bool:
        return any(each.get(attribute, "").lower() == value for each in (self.element, *self.owners))

    def modifiers(self) -> Iterator[Element]:
        yield from self.element.iterfind("MODIFIER")
        for owner in self.owners:
            shared = (each for each in owner.iterfind("MODIFIER") if each.get("PRIVATE") != "Yes")
            yield from shared

    def modifier(self, name: str) -> Element | None:
        return next((each for each in self.modifiers() if each.get("XMLID") == name), None)

    def has(self, *names: str) -> bool:
        return any(each.get("XMLID") in names for each in self.modifiers())

    @property
    def hardened(self) -> int:
        modifier = self.modifier("HARDENED")
        return 0 if modifier is None else max(1, _number(modifier, "LEVELS"))

    @property
    def condition(self) -> str:
        """Why it does not always count, if it doesn't."""
        for each in self.modifiers():
            name, is_limitation = each.get("XMLID"), each.get("BASECOST", "").startswith("-")
            if name in _CONDITIONS or (is_limitation and name not in _HARMLESS):
                detail = tidy(each.get("COMMENTS") or each.get("OPTION_ALIAS", "").rpartition("(")[2])
                return ": ".join(filter(None, (tidy(each.get("ALIAS") or name), detail))) or "a Limitation"
        return next((_FRAMEWORKS[owner.tag] for owner in self.owners if owner.tag in _FRAMEWORKS), "")


def tidy(text: str | None, length: int = _NAME_LENGTH) -> str:
    return " ".join((text or "").split())[:length].strip()


def _number(element: Element, attribute: str) -> int:
    text = element.get(attribute, "0").strip()
    if not (number := re.fullmatch(r"([+-]?[0-9]{1,6})(?:\.0+)?", text)):
        owner = tidy(element.get("XMLID") or element.tag)
        raise Invalid(
            f"{attribute} of {owner} must be a whole number, not {quoted(text)}. Save the file again."
        )
    return int(number[1])


def parse(content: bytes) -> Element:
    try:
        events = iterparse(BytesIO(content), ("start",), forbid_dtd=True)
        elements: list[Element] = [element for _, element in islice(events, limits.IMPORT_ELEMENTS + 1)]
    except DefusedXmlException:
        raise Invalid(
            "The file has a DOCTYPE, which HERO Designer never writes. Save it again there."
        ) from None
    except (ParseError, ValueError, LookupError) as error:
        raise Invalid(f"The file is not whole XML ({error}). Save it again in HERO Designer.") from None
    if len(elements) > limits.IMPORT_ELEMENTS:
        raise OverLimit(f"A HERO Designer file may have {limits.IMPORT_ELEMENTS:,} XML elements at most.")
    if any(len(each) > _MOST_MODIFIERS for each in elements if each.find("MODIFIER") is not None):
        raise OverLimit(f"A power may have {_MOST_MODIFIERS} modifiers and parts at most.")
    if elements[0].tag != "CHARACTER":
        raise Invalid("The file is XML but no HERO Designer character. Choose a character's .hdc file.")
    return elements[0]


def items(character: Element) -> Iterator[Item]:
    """Every talent, power and piece of equipment, and each part of a compound one."""
    for section in ("TALENTS", "POWERS", "EQUIPMENT"):
        entries = character.findall(f"{section}/*")
        groups = {entry.get("ID", ""): entry for entry in entries if entry.tag in _GROUPS}
        for entry in entries:
            group = groups.get(entry.get("PARENTID") or "none")
            item = Item(entry, () if group is None else (group,), section == "EQUIPMENT")
            yield item
            if item.id == "COMPOUNDPOWER":
                parts = (part for part in entry if part.tag not in _NOT_POWERS)
                yield from (Item(part, (entry, *item.owners), item.is_equipment) for part in parts)
