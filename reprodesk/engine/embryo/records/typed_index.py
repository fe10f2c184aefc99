"""What the edit log says of embryos: how it names records, and what stands for each of them.

A record is named by its level and key, as "embryo 17". Keys from files count up from 1, and those of records that
were typed in count down from -1. Besides the declared fields, a line may be about one of those below.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from reprodesk.engine.core.fields import Field, Kind, Role, own_field
from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS, NO, RETRIEVAL, TRANSFER, YES
from reprodesk.engine.workspace.edit_log import Edit, EditLog

OF_RETRIEVAL = " of"  # makes an embryo or a transfer: the record of its retrieval. A `cycle_id` makes a retrieval.
SAME_AS = " same as"  # as written; of a typed embryo: the record of the file's embryo that it turned out to be
# Fields of a transfer, each followed by the decision's number.
DECISION = " decision "
WITHDRAWAL = " withdrawal "
LEVELS = (RETRIEVAL, EMBRYO, TRANSFER)


def record_name(level: str, key: float) -> str:
    return f"{level} {key:.0f}"


def level_and_key(record: str) -> tuple[str, float]:
    level, _, key = record.partition(" ")
    return level, float(key)


@dataclass(frozen=True)
class Choice:
    """A decision, as far as the data needs to know it."""

    number: int
    transfer: float
    embryos: list[float]
    made: Edit
    withdrawn: Edit | None


class TypedIndex:
    """The edit log's embryo entries, arranged by the record that each is about."""

    def __init__(self, log: EditLog) -> None:
        self._lines = log.lines
        self.cells: dict[str, dict[float, Mapping[str, Edit]]] = {level: {} for level in LEVELS}
        self.typed_cycles: dict[str, float] = {}  # their keys, by cycle ID
        self.typed_under: dict[float, list[tuple[str, float]]] = defaultdict(list)  # by the key of their retrieval
        for record, cells in log.standing.items():
            level, key = level_and_key(record)
            self.cells[level][key] = cells
            if OF_RETRIEVAL in cells:
                self.typed_under[level_and_key(cells[OF_RETRIEVAL].value)[1]].append((level, key))
            elif level == RETRIEVAL and "cycle_id" in cells:
                self.typed_cycles[cells["cycle_id"].value] = key

    @cached_property
    def own_fields(self) -> dict[str, Field]:
        """The user's own columns that were typed in, as their values show them. No file need have them."""
        values: dict[tuple[str, str], list[Any]] = defaultdict(list)
        for level, records in self.cells.items():
            for cells in records.values():
                for name, edit in cells.items():
                    if name not in FIELDS and not name.startswith(" ") and edit.value is not None:
                        values[name, level].append(edit.value)
        return {name: own_field(name, _kind_of(typed), level) for (name, level), typed in values.items()}

    @cached_property
    def with_an_outcome(self) -> list[float]:
        """The keys of the transfers whose outcome was entered by hand."""
        outcomes = {name for name, field in FIELDS.items() if field.role is Role.OUTCOME}
        return [
            key
            for key, cells in self.cells[TRANSFER].items()
            if any(cells[name].value is not None for name in outcomes.intersection(cells))
        ]

    @cached_property
    def choices(self) -> list[Choice]:
        """The oldest first."""
        found = []
        for key, cells in self.cells[TRANSFER].items():
            for name, edit in cells.items():
                if name.startswith(DECISION):
                    number = int(name.removeprefix(DECISION))
                    embryos = [self._embryo_now(each) for each in edit.value["embryos"]]
                    found.append(Choice(number, key, embryos, edit, cells.get(f"{WITHDRAWAL}{number}")))
        return sorted(found, key=lambda each: each.number)

    @cached_property
    def standing_choices(self) -> list[Choice]:
        return [each for each in self.choices if not each.withdrawn]

    @cached_property
    def has_choice_across_retrievals(self) -> bool:
        return any(each.made.value.get("across") for each in self.standing_choices)

    @cached_property
    def patients_typed(self) -> dict[float, str | None]:
        """By the key of each retrieval whose patient was typed in."""
        return {key: cells["patient_id"].value for key, cells in self.cells[RETRIEVAL].items() if "patient_id" in cells}

    def _embryo_now(self, record: str) -> float:
        key = level_and_key(record)[1]
        joined = self.cells[EMBRYO].get(key, {}).get(SAME_AS)
        return level_and_key(joined.value)[1] if joined else key

    @cached_property
    def ever_named(self) -> dict[str, set[float]]:
        """By level, the records that any line is about or refers to, even one that was taken back."""
        records = {edit.record for edit in self._lines}
        records |= {edit.value for edit in self._lines if edit.field in (OF_RETRIEVAL, SAME_AS) and edit.value}
        records |= {record for choice in self.choices for record in choice.made.value["embryos"]}
        keys: dict[str, set[float]] = {level: set() for level in LEVELS}
        for level, key in map(level_and_key, records):
            keys[level].add(key)
        return keys

    def new_record(self, level: str, already_made: int = 0) -> str:
        """A name that no line has used. `already_made` counts those made since, which are not in the log yet."""
        return record_name(level, min({0, *self.ever_named[level]}) - 1 - already_made)


def _kind_of(values: list[Any]) -> Kind:
    if not all(isinstance(value, str) for value in values):
        return Kind.NUMBER
    return Kind.CHOICE if set(values) <= {YES, NO} else Kind.CATEGORY


_indexes: WeakKeyDictionary[EditLog, TypedIndex] = WeakKeyDictionary()


def index_of(log: EditLog) -> TypedIndex:
    if (index := _indexes.get(log)) is None:
        index = _indexes[log] = TypedIndex(log)
    return index
