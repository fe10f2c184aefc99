"""Matching a sheet's embryo IDs to those that the workspace or another sheet has, so that none is counted twice."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import EMBRYO_ID, column, places
from reprodesk.engine.embryo.importing.gathering import cycle_tables, grades_embryos, is_pgt_report, lists_embryos
from reprodesk.engine.sheets.plan import sheet_key
from reprodesk.engine.sheets.problems import Question, notice
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

_NAMES = [*EMBRYO_ID, "other_id", "well"]


def match_embryo_ids(reading: Reading, held: Record | None) -> None:
    known = [_names(held.embryos)] if held else []
    for typed in sorted(filter(lists_embryos, cycle_tables(reading)), key=_authority):
        if known:
            everyone = pd.concat(known, ignore_index=True).drop_duplicates(EMBRYO_ID)
            theirs = everyone[everyone["cycle_id"].isin(typed.frame["cycle_id"])].reset_index(drop=True)
            _match(typed, theirs, reading)
        known.append(_names(typed.frame[typed.kept]).dropna(subset=EMBRYO_ID))


def _authority(typed: TypedTable) -> tuple[bool, bool, bool]:
    """The lab's own list of embryos names them. A time-lapse export or a sheet of results follows it."""
    return "well" in typed.frame, not grades_embryos(typed), is_pgt_report(typed)


def _names(embryos: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({name: column(embryos, name) for name in _NAMES})


def _match(typed: TypedTable, known: pd.DataFrame, reading: Reading) -> None:
    if not len(_strangers(typed, known)):
        return
    _rename(typed, _strangers(typed, known), _found(typed, "embryo_id", known, "other_id"), known)
    if "well" in typed.frame and len(strangers := _strangers(typed, known)):
        _match_by_well(typed, strangers, known, reading)
    if len(strangers := _strangers(typed, known)):
        _ask_about(typed, strangers, known, reading)


def _found(typed: TypedTable, ours: str, known: pd.DataFrame, theirs: str) -> np.ndarray:
    """For each row, the one known embryo of its cycle that has the same value, or -1."""
    among = known[["cycle_id", theirs]]
    return places(typed.frame[["cycle_id", ours]], among.mask(among.duplicated(keep=False), axis=0))


def _strangers(typed: TypedTable, known: pd.DataFrame) -> np.ndarray:
    """The rows whose ID matches nothing, in a cycle that has known embryos."""
    frame = typed.frame
    unmatched = (places(frame[EMBRYO_ID], known[EMBRYO_ID]) < 0) & frame["embryo_id"].notna() & typed.kept
    return np.flatnonzero(unmatched & frame["cycle_id"].isin(known["cycle_id"]))


def _rename(typed: TypedTable, rows: np.ndarray, found: np.ndarray, known: pd.DataFrame) -> None:
    """The sheet's own ID is kept as the embryo's other one, so that the match need not be made again."""
    frame = typed.frame
    rows = rows[found[rows] >= 0]
    if len(rows):
        frame["other_id"] = column(frame, "other_id")
        frame.loc[rows, "other_id"] = frame.loc[rows, "embryo_id"]
        frame.loc[rows, "embryo_id"] = known["embryo_id"].to_numpy()[found[rows]]


def _one_to_one(typed: TypedTable, rows: np.ndarray, found: np.ndarray, known: pd.DataFrame) -> Flags:
    """Which of those rows found an embryo that no other ID of the sheet stands for."""
    pairs = pd.DataFrame({"id": typed.frame["embryo_id"].to_numpy()[rows], "found": found[rows]})
    rivals = pairs.groupby("found")["id"].transform("nunique").to_numpy() > 1
    already_named = np.isin(found[rows], places(typed.frame[EMBRYO_ID], known[EMBRYO_ID]))
    return (found[rows] >= 0) & ~rivals & ~already_named


def _match_by_well(typed: TypedTable, strangers: np.ndarray, known: pd.DataFrame, reading: Reading) -> None:
    has_wells = known["well"].notna().groupby(known["cycle_id"]).transform("any")
    found = _found(typed, "well", known.assign(well=known["well"].where(has_wells, known["embryo_id"])), "well")
    if _one_to_one(typed, strangers, found, known).all():
        _rename(typed, strangers, found, known)
        message = tr(
            "{name}: {embryos} matched by {header}, as their IDs are not those of the lab's other records.",
            name=typed.table.grid.name,
            embryos=counted(len(strangers), "embryo"),
            header=typed.header("well"),
        )
        reading.problems.append(notice(message, typed.place("well", strangers)))


def number_in(ids: pd.Series) -> pd.Series:
    """As 3 for E03. An ID with no digit stands for itself."""
    return ids.str.extract(r"0*(\d+)\D*$")[0].fillna(ids.str.casefold())


def _found_by_number(typed: TypedTable, known: pd.DataFrame) -> np.ndarray:
    numbers = pd.concat([known["cycle_id"], number_in(known["embryo_id"])], axis=1)
    numbers = numbers.mask(numbers.duplicated(keep=False), axis=0)
    return places(pd.concat([typed.frame["cycle_id"], number_in(typed.frame["embryo_id"])], axis=1), numbers)


def _ask_about(typed: TypedTable, strangers: np.ndarray, known: pd.DataFrame, reading: Reading) -> None:
    further = {"new": tr("they are further embryos")}
    found = _found_by_number(typed, known)
    alike = strangers[_one_to_one(typed, strangers, found, known)]
    if not len(alike):
        _ask(typed, strangers, "embryo-ids", further, reading)
        return
    pair = {"ours": typed.frame["embryo_id"][alike[0]], "theirs": known["embryo_id"][found[alike[0]]]}
    choices = {"number": tr("match them by number: {ours} is #{theirs}", **pair)} | further
    others = np.setdiff1d(strangers, alike)
    if _ask(typed, np.append(alike, others), "embryo-ids", choices, reading) == "number":
        _rename(typed, alike, found, known)
        if len(others):
            _ask(typed, others, "other-embryo-ids", further, reading)


def _ask(typed: TypedTable, rows: np.ndarray, topic: str, choices: dict[str, str], reading: Reading) -> str | None:
    """The first of the rows is the example."""
    message = tr(
        '{where}: cycle {cycle_id} has embryos already, but none called "{embryo_id}" ({rows} in all).',
        where=typed.address("embryo_id", rows[0]),
        rows=counted(len(rows), "row"),
        **typed.frame.loc[rows[0], EMBRYO_ID],
    )
    question = Question(sheet_key(typed.table.sheet, topic), choices)
    return reading.ask(message, question, typed.place("embryo_id", np.sort(rows, kind="stable")))
