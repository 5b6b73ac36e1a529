"""Rows under a header into characters, for any ruleset."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import define, field

from vttbridge import limits
from vttbridge.errors import BridgeError, Invalid, OverLimit
from vttbridge.importers.columns import (
    COUNT,
    HEADER_ROWS,
    NAME,
    PC,
    column_letters,
    column_named,
    is_header,
    roster_columns,
)
from vttbridge.importers.imported import Imported
from vttbridge.importers.sheets import Sheet
from vttbridge.rules import Character, Field, Fields, Ruleset
from vttbridge.words import fold, listed, offer_names, quoted

_NOTHING = frozenset({"", "-", "–", "—", "n/a"})
_SUMS = frozenset({"total", "totals", "grand total", "sum"})


def read_roster(sheets: Sequence[Sheet], ruleset: Ruleset) -> Imported:
    roster = _Roster(ruleset, roster_columns(ruleset))
    headers = [roster.header_row(sheet) for sheet in sheets]
    if not any(headers):
        needed = [each.name for each in roster.columns if each.required]
        raise Invalid(
            f"No header was found in the first {HEADER_ROWS} rows. "
            f"A {ruleset.title} roster needs a row that names {listed(needed)}."
        )
    for sheet, header in zip(sheets, headers, strict=True):
        if header:
            roster.read(sheet, header)
        elif any(map(any, sheet.rows)):
            roster.notes.append(f"Sheet {quoted(sheet.title)} has no roster header and was left out.")
    if not roster.characters:
        raise Invalid("The roster has a header but no characters. Add a row for each below it.")
    return Imported(tuple(roster.characters), tuple(roster.notes))


@define
class _Roster:
    ruleset: Ruleset
    columns: Fields
    characters: list[Character] = field(factory=list)
    notes: list[str] = field(factory=list)
    places: dict[str, str] = field(factory=dict)  # where each folded name was given

    def header_row(self, sheet: Sheet) -> int | None:
        return next(
            (
                number
                for number, row in enumerate(sheet.rows[:HEADER_ROWS], 1)
                if is_header(self.columns, row)
            ),
            None,
        )

    def read(self, sheet: Sheet, header_row: int) -> None:
        header = sheet.rows[header_row - 1]
        fields = self._fields(sheet, header_row)
        unheaded: set[int] = set()
        for number, row in enumerate(sheet.rows[header_row:], header_row + 1):
            if not any(row) or row == header:
                continue
            if fold(next(filter(None, row))[: limits.NAME_LENGTH]).rstrip(":") in _SUMS:
                self.notes.append(f"{sheet.place(number)} is a row of totals and was left out.")
                continue
            if any(row[len(header) :]):
                raise Invalid(
                    f"{sheet.place(number)} has more cells than the header. "
                    "Put quotation marks around a cell that holds the separator."
                )
            unheaded.update(at for at, cell in enumerate(row[: len(header)]) if cell and not header[at])
            self._add(dict(_values(sheet, number, fields)), sheet.place(number))
        self.notes += [
            f"Column {column_letters(at)} has no heading and was left out." for at in sorted(unheaded)
        ]

    def _fields(self, sheet: Sheet, header_row: int) -> dict[Field[Any], int]:
        """Each known column with its position, in the ruleset's order."""
        fields: dict[Field[Any], int] = {}
        unknown = []
        for at, heading in enumerate(sheet.rows[header_row - 1]):
            column = column_named(self.columns, heading)
            if column is None:
                unknown += [heading] if heading else []
            elif column in fields:
                raise Invalid(
                    f"{sheet.place(header_row, at)}: {column.name} is in column "
                    f"{column_letters(fields[column])} already. Keep one of them."
                )
            else:
                fields[column] = at
        if missing := [each.name for each in self.columns if each.required and each not in fields]:
            strays = f" These headings are not known: {listed(map(quoted, unknown))}." if unknown else ""
            raise Invalid(
                f"{sheet.place(header_row)}: the header lacks {listed(missing)}, which "
                f"{self.ruleset.title} needs.{strays} Add or rename a column, or choose another ruleset."
            )
        for heading in unknown:
            near = offer_names(heading, [each.name for each in self.columns if each not in fields])
            hint = f" {near}" if near.endswith("?") else ""
            self.notes.append(
                f"Column {quoted(heading)} is no {self.ruleset.title} stat and was left out.{hint}"
            )
        return {each: fields[each] for each in self.columns if each in fields}

    def _add(self, stats: dict[str, Any], place: str) -> None:
        name = unicodedata.normalize("NFC", stats.pop(NAME.name))
        count, pc = stats.pop(COUNT.name, 1), stats.pop(PC.name, None)
        if count == 0:
            self.notes.append(f"{name} has a count of 0 and was left out.")
            return
        if len(self.characters) + count > limits.COMBATANTS:
            raise OverLimit(f"{place}: a roster may have {limits.COMBATANTS:,} characters, copies included.")
        self.notes += [f"{name}: {warning}" for warning in self.ruleset.adjust_stats(stats)]
        names = [name] if count == 1 else [f"{name} {copy}" for copy in range(1, count + 1)]
        if len(names[-1]) > limits.NAME_LENGTH:
            raise OverLimit(f"{place}: a name may have {limits.NAME_LENGTH} characters, with its number.")
        for each in names:
            if (first := self.places.setdefault(fold(each), place)) != place:
                raise Invalid(
                    f"{place}: the name {quoted(each)} is taken ({first}). Rename one, or use a count column."
                )
            self.characters.append(Character(each, dict(stats), pc))


def _values(sheet: Sheet, number: int, fields: dict[Field[Any], int]) -> Iterator[tuple[str, Any]]:
    row = sheet.rows[number - 1]
    for column, at in fields.items():
        cell = row[at] if at < len(row) else ""
        try:
            if cell.lower() not in _NOTHING:
                yield column.name, column.parse(cell)
            elif column.required:
                raise Invalid(f"{column.name} is empty. Fill it in, or delete the row.")
        except BridgeError as error:
            hint = " A formula needs its result: open the file and save it." if cell.startswith("=") else ""
            raise type(error)(f"{sheet.place(number, at)}: {error.message}{hint}") from None
