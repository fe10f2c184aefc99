"""Headers that mean one thing or another by their cells, or by the columns beside them."""

import re
from collections.abc import Iterator

from reprodesk.engine.core.resources import read_toml
from reprodesk.engine.scan.data.fields import SCHEMA
from reprodesk.engine.sheets.grids import cell_text
from reprodesk.engine.sheets.headers import Recogniser, header_key
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

_PRESENCE = {"crl": "embryo_seen", "mysd": "yolk_sac_seen", "msd": "sacs"}
_LENGTH = re.compile(r"(?![01](?:[.,]0)?$)[.,]?\d")  # begins with a number, and is not just 0 or 1
_ONE = {"1", "1.0", "1,0"}
_TWINS = {"2", "2.0", "2,0"}


def settled_columns(reading: Reading) -> dict[tuple[int, str], str]:
    """Fields by sheet and column key, for columns that the user has not chosen and that were proposed otherwise."""
    recogniser = Recogniser(SCHEMA)
    return {
        (typed.table.sheet, typed.table.keys[column]): target
        for typed in reading.used
        for column, target in _settle(typed, recogniser)
        if not typed.assignments[column].chosen and typed.assignments[column].target != target
    }


def _settle(typed: TypedTable, recogniser: Recogniser) -> Iterator[tuple[int, str]]:
    meanings = [
        {each.target} if each.chosen else {field.name for field in recogniser.candidates(header)}
        for header, each in zip(typed.table.headers, typed.assignments, strict=True)
    ]
    yield from _weeks_beside_days(typed, meanings)
    yield from _lengths_or_presence(typed, meanings)


def _headed(typed: TypedTable, group: str) -> list[int]:
    keys = set(map(header_key, read_toml("scan-headers.toml")[group]))
    return [column for column, key in enumerate(typed.table.keys) if key in keys]


def _elsewhere(name: str, meanings: list[set[str]], columns: list[int]) -> bool:
    """Whether a column besides these could be the field. `meanings` has the fields that each column could be."""
    return any(name in each for other, each in enumerate(meanings) if other not in columns)


def _weeks_beside_days(typed: TypedTable, meanings: list[set[str]]) -> Iterator[tuple[int, str]]:
    weeks, days = _headed(typed, "weeks"), _headed(typed, "days")
    if len(weeks) == len(days) == 1 and meanings[weeks[0]] <= {"ga_lmp"} and not _elsewhere("ga_lmp", meanings, weeks):
        yield weeks[0], "ga_lmp"
        yield days[0], "ga_extra_days"


def _lengths_or_presence(typed: TypedTable, meanings: list[set[str]]) -> Iterator[tuple[int, str]]:
    """A header such as "Yolk sac" may stand over its length, or over whether it was seen."""
    for column, names in enumerate(meanings):
        for length, presence in _PRESENCE.items():
            if {length, presence} <= names:
                cells = set(map(cell_text, typed.table.distinct(column)[0]))
                measured = any(map(_LENGTH.match, cells - _TWINS if cells & _ONE else cells))
                target = length if measured else presence
                if not _elsewhere(target, meanings, [column]):
                    yield column, target
