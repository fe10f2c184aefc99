"""What staff have typed, as a log that only grows. The data on screen is the import with this log applied."""

import datetime as dt
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Change:
    """A new value for one field of one record."""

    record: str  # the record's lasting key, which no import changes
    field: str
    value: Any = None  # None makes the cell blank
    in_file: Any = None  # what the imported data said at the time
    takes_back: bool = False  # it cancels what was typed in this cell, so that the file's value counts again


@dataclass(frozen=True)
class Edit(Change):
    """A line of the log: a change, with who made it and when."""

    who: str = ""
    when: str = ""


def now() -> str:
    return dt.datetime.now().astimezone().isoformat(" ", "seconds")


def signed(changes: Iterable[Change], who: str, when: str) -> list[Edit]:
    return [Edit(each.record, each.field, each.value, each.in_file, each.takes_back, who, when) for each in changes]


@dataclass(frozen=True, eq=False)
class EditLog:
    """All that was typed in one study. It is never changed in place, so other threads may hold it."""

    lines: tuple[Edit, ...] = ()  # the oldest first
    # By record and field, the latest line that has not been taken back.
    standing: Mapping[str, Mapping[str, Edit]] = field(default_factory=dict)

    def extended(self, edits: Collection[Edit]) -> "EditLog":
        standing = dict(self.standing)
        for edit in edits:
            cells = {name: each for name, each in standing.get(edit.record, {}).items() if name != edit.field}
            if not edit.takes_back:
                cells[edit.field] = edit
            if cells:
                standing[edit.record] = cells
            else:
                standing.pop(edit.record, None)
        return EditLog((*self.lines, *edits), standing)

    def without(self, records: Collection[str]) -> "EditLog":
        """For erasing a patient, which is the one thing that removes lines."""
        return EditLog().extended([each for each in self.lines if each.record not in records])

    def history(self, record: str, name: str) -> list[Edit]:
        return [each for each in self.lines if each.record == record and each.field == name]

    def undoing(self, changes: Iterable[Change]) -> list[Change]:
        """The changes that will put those cells back as they stand in this log."""
        undone = []
        for change in changes:
            if earlier := self.standing.get(change.record, {}).get(change.field):
                undone.append(Change(earlier.record, earlier.field, earlier.value, earlier.in_file))
            else:
                undone.append(Change(change.record, change.field, in_file=change.in_file, takes_back=True))
        return undone
