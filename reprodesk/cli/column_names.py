"""How an option names a column: "Age", "Age#2" for the second of that name, or "[Cycles]Age" on one sheet alone."""

import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

from reprodesk.engine.sheets.headers import header_key
from reprodesk.engine.sheets.layout import Table

_ON_A_SHEET = re.compile(r"\[(?P<sheet>[^\]]+)\](?P<header>.+)")
# What some shell would act on between double quotes, and a first dash, which would start another option.
_UNSAFE = re.compile(r'^-+|["“”„$`!\\]')


class NamedColumn(NamedTuple):
    sheet: int
    column: int
    sheet_was_named: bool


def columns_named(name: str, tables: Sequence[Table]) -> list[NamedColumn]:
    found = _ON_A_SHEET.fullmatch(name)
    sheets = _sheets_named(found["sheet"], tables) if found else []
    if found and sheets:
        return [NamedColumn(sheet, column, True) for sheet, column in _with_header(found["header"], sheets)]
    return [NamedColumn(sheet, column, False) for sheet, column in _with_header(name, tables)]


def column_option(tables: Sequence[Table], sheet: int, column: int, target: str) -> str:
    """A --column for that column alone, ready to paste into the shells of Windows, macOS and Linux."""
    table = tables[sheet]
    header = table.headers[column]
    plain = " ".join(_UNSAFE.sub(" ", header).split())  # headers are matched without their punctuation
    _, mark, repeat = table.keys[column].partition("#")
    name = (plain if header_key(plain) == header_key(header) else header) + mark + repeat
    if columns_named(name, tables) != [(sheet, column, False)]:
        name = f"[{_sheet_name(table, tables)}]{name}"
    option = f"{name}={target}"
    return "--column " + (shlex.quote(option) if _UNSAFE.search(option) else f'"{option}"')


def _with_header(header: str, tables: Sequence[Table]) -> list[tuple[int, int]]:
    name, mark, repeat = header.rpartition("#")
    for key in (header_key(name) + mark + repeat, header_key(header)):
        if found := [(table.sheet, table.keys.index(key)) for table in tables if key in table.keys]:
            return found
    return []


def _title(table: Table) -> str:
    return table.grid.title or table.grid.name


def _sheets_named(name: str, tables: Sequence[Table]) -> list[Table]:
    """By title, by the name of a text file, or as #2 for the second sheet of all the files."""
    by_place = [table for table in tables if name == f"#{table.sheet + 1}"]
    return by_place or [table for table in tables if _title(table).strip().casefold() == name.strip().casefold()]


def _sheet_name(table: Table, tables: Sequence[Table]) -> str:
    title = _title(table)
    names_it_alone = [each.sheet for each in _sheets_named(title, tables)] == [table.sheet]
    return title if names_it_alone and "]" not in title and not _UNSAFE.search(title) else f"#{table.sheet + 1}"
