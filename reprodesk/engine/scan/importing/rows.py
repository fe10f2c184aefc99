"""The rows of all sheets as one table, each still able to name its cell."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed, shortened
from reprodesk.engine.scan.data.fields import DERIVED, FIELDS, SCAN, SYMPTOMS, column
from reprodesk.engine.sheets.problems import Place, Problem, Question
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable


@dataclass
class Rows:
    """The rows of every sheet of an import as one table, each still able to name its cell."""

    reading: Reading
    frame: pd.DataFrame  # indexed by sheet and table row
    recalled: Mapping[str, str]  # answers that were given for other files, and not for these
    predicting: bool  # the outcomes serve only to withhold a figure, so no doubt about them holds the file up
    numbered: bool = False  # some IDs were made from the order of rows
    outcome_written: pd.Series | None = None  # anywhere in the row's pregnancy; it keeps the rows that are dropped

    def __getitem__(self, name: str) -> pd.Series:
        return column(self.frame, name)

    def sheets_with(self, name: str) -> list[TypedTable]:
        return [typed for typed in self.reading.used if name in typed.frame]

    def of_sheet(self, typed: TypedTable) -> Flags:
        return np.asarray(self.frame.index.get_level_values(0) == typed.table.sheet)

    def texts(self, name: str) -> pd.Series:
        """A field's cells as they were typed."""
        texts = pd.Series("", self.frame.index, "str")
        for typed in self.sheets_with(name):
            own = self.of_sheet(typed)
            position = typed.column_of(name)
            _, first, inverse = np.unique(typed.table.codes[:, position], return_index=True, return_inverse=True)
            distinct = np.array([typed.table.text(row, position) for row in first], object)
            texts[own] = distinct[inverse[self.frame.index.get_level_values(1)[own]]]
        return texts

    def say(self, name: str, which: pd.Series | Flags, message: str, blocking: bool = True) -> None:
        """Of the cells of `name` in the rows flagged, if there are any."""
        if which.any():
            self.reading.problems.append(Problem(*self._placed(name, which, message), blocking=blocking))

    def ask(self, name: str, which: pd.Series | Flags, doubt: str, question: Question) -> str | None:
        """Of at least one row."""
        message, place = self._placed(name, which, doubt)
        return self.reading.ask(message, question, place)

    def _placed(self, name: str, which: pd.Series | Flags, message: str) -> tuple[str, Place]:
        places = self.frame.index[np.asarray(which)]
        sheet, first = next((each for each in places if name in self.reading.tables[each[0]].frame), places[0])
        typed = self.reading.tables[sheet]
        more = " " + tr("(and {more})", more=counted(len(places) - 1, "more row")) if len(places) > 1 else ""
        place = typed.place(name, [row for other, row in places if other == sheet])
        return f"{typed.address(name, first)}{more}: {message}", place

    def change(self, name: str, which: pd.Series | Flags, values: pd.Series | float | str) -> None:
        """Also in the preview of what was understood."""
        self.frame[name] = self[name].mask(which, values)
        for typed in self.sheets_with(name):
            changed = self.frame[name][np.asarray(which) & self.of_sheet(typed)]
            typed.understood[typed.column_of(name)].iloc[changed.index.get_level_values(1)] = changed.to_numpy()

    def drop(self, which: pd.Series | Flags, reason: str = "") -> None:
        """With no reason, the rows count as used: what they say has gone into others."""
        if reason:
            for typed in self.reading.used:
                typed.drop(reason, self.frame.index.get_level_values(1)[np.asarray(which) & self.of_sheet(typed)])
        self.frame = self.frame[~np.asarray(which)]


def describes_scans(typed: TypedTable) -> bool:
    """Symptoms alone do not make a row a scan."""
    return any(field.level == SCAN and field.name in FIELDS.keys() - SYMPTOMS for field in typed.fields)


def stack(reading: Reading, recalled: Mapping[str, str], predicting: bool) -> Rows | None:
    candidates = reading.used
    linked = any("patient_id" in typed.frame for typed in candidates)
    for typed in candidates:
        _doubt_or_set_aside(typed, linked, reading)
        if typed.used:
            empty = np.logical_and.reduce(list(typed.blank.values()))
            typed.drop(tr("nothing in the columns used"), np.flatnonzero(empty & typed.kept))
    for field in reading.own_fields:
        if field.name in DERIVED:
            reading.problems.append(
                Problem(tr('"{name}" is worked out from other columns. Ignore this one.', name=field.name))
            )
    parts = {typed.table.sheet: typed.frame[typed.kept] for typed in reading.used if typed.kept.any()}
    if not parts and not reading.blocked:
        reading.problems.append(_nothing_recognised(candidates))
    return Rows(reading, pd.concat(parts), recalled, predicting) if parts else None


def _doubt_or_set_aside(typed: TypedTable, linked: bool, reading: Reading) -> None:
    """`linked` says whether any sheet has a Patient ID."""
    cannot_be_linked = linked and "patient_id" not in typed.frame
    if not len(typed.frame):
        reading.set_aside(typed, tr("it has no rows"))
    elif not typed.fields:
        reading.set_aside(typed, tr("no column was recognised"))
    elif cannot_be_linked and len(typed.fields) < 3:
        reading.set_aside(typed, tr("it has no Patient ID column"))
    elif cannot_be_linked:
        reading.doubt_sheet(typed, tr("has no Patient ID column to link it by. Choose that column"))
    elif typed.table.grid.hidden:
        reading.doubt_sheet(typed, tr("is hidden, and may be an old copy"), usable=True)


def _nothing_recognised(sheets: list[TypedTable]) -> Problem:
    headers = listed(f'"{shortened(each)}"' for typed in sheets for each in typed.table.headers)
    message = tr(
        "There are no rows under columns that were recognised, such as Patient ID, CRL or Viable. "
        "The headers found: {headers}.",
        headers=headers or tr("none##headers"),
    )
    return Problem(message)
