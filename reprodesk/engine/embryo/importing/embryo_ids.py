"""Matching a sheet's embryo IDs to those that the workspace or another sheet has, so that none is counted twice."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, loosely
from reprodesk.engine.embryo.data.features import grades_an_embryo
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import EMBRYO_ID, any_recorded, column, places
from reprodesk.engine.embryo.importing.gathering import cycle_tables, lists_embryos
from reprodesk.engine.sheets.plan import sheet_key
from reprodesk.engine.sheets.problems import Problem, Question, notice, warning
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

_NAMES = [*EMBRYO_ID, "other_id", "well"]
_HELD = " held"


def match_embryo_ids(reading: Reading, held: Record | None) -> None:
    known = [_names(held.embryos).assign(**{_HELD: True})] if held else []
    # The lab's own list of embryos names them. A time-lapse export or a sheet of results follows it.
    tables = sorted(
        filter(lists_embryos, cycle_tables(reading)),
        key=lambda typed: ("well" in typed.frame, not any(map(grades_an_embryo, typed.features))),
    )
    for typed in tables:
        if known:
            everyone = pd.concat(known, ignore_index=True).drop_duplicates(EMBRYO_ID)
            theirs = everyone[everyone["cycle_id"].isin(typed.frame["cycle_id"])].reset_index(drop=True)
            _match(typed, theirs, reading)
        known.append(_names(typed.frame[typed.kept]).dropna(subset=EMBRYO_ID).assign(**{_HELD: False}))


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
    """The rows whose ID matches nothing, in a cycle that has known embryos which the sheet does not name."""
    frame = typed.frame
    unnamed = known[places(known[EMBRYO_ID], frame[EMBRYO_ID]) < 0]
    unmatched = (places(frame[EMBRYO_ID], known[EMBRYO_ID]) < 0) & frame["embryo_id"].notna() & typed.kept
    return np.flatnonzero(unmatched & frame["cycle_id"].isin(unnamed["cycle_id"]))


def _rename(typed: TypedTable, rows: np.ndarray, found: np.ndarray, known: pd.DataFrame) -> None:
    """The sheet's own ID is kept as the embryo's other one, so that the match need not be made again."""
    frame, rows = typed.frame, rows[found[rows] >= 0]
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


def _number_in(ids: pd.Series) -> pd.Series:
    return ids.str.extract(r"0*(\d+)\D*$")[0].fillna(ids.str.casefold())


def _ask_about(typed: TypedTable, strangers: np.ndarray, known: pd.DataFrame, reading: Reading) -> None:
    frame = typed.frame
    numbers = pd.concat([known["cycle_id"], _number_in(known["embryo_id"])], axis=1)
    numbers = numbers.mask(numbers.duplicated(keep=False), axis=0)
    found = places(pd.concat([frame["cycle_id"], _number_in(frame["embryo_id"])], axis=1), numbers)
    alike = strangers[_one_to_one(typed, strangers, found, known)]
    # Another sheet of the same files may well hold a cycle's other embryos, such as the frozen ones.
    of_workspace = frame["cycle_id"].iloc[strangers].isin(known.loc[known[_HELD], "cycle_id"]).to_numpy()
    if not len(doubtful := np.union1d(alike, strangers[of_workspace])):
        return
    example = alike[0] if len(alike) else doubtful[0]
    message = tr(
        '{where}: cycle {cycle_id} has embryos already, but none called "{embryo_id}" ({rows} in all).',
        where=typed.address("embryo_id", example),
        rows=counted(len(doubtful), "row"),
        **frame.loc[example, EMBRYO_ID],
    )
    choices = {"new": tr("they are further embryos")}
    if len(alike):
        pair = {"ours": frame["embryo_id"][example], "theirs": known["embryo_id"][found[example]]}
        choices = {"number": tr("match them by number: {ours} is #{theirs}", **pair)} | choices
    question = Question(sheet_key(typed.table.sheet, "embryo-ids"), choices)
    if reading.ask(message, question, typed.place("embryo_id", doubtful)) == "number":
        _rename(typed, alike, found, known)


def check_results_match(reading: Reading) -> None:
    of_embryos = list(filter(lists_embryos, cycle_tables(reading)))
    for typed in of_embryos:
        if not reading.blocked:
            _check_results_match(typed, of_embryos, reading)


def _check_results_match(typed: TypedTable, of_embryos: list[TypedTable], reading: Reading) -> None:
    """A result under an ID written another way would make a new embryo, and leave the real one untested."""
    graded = [each.frame[EMBRYO_ID] for each in of_embryos if any(map(grades_an_embryo, each.features))]
    if not graded or typed.features or not {"pgt", "pgt_m", "status", "fertilisation"} & set(typed.frame):
        return
    known, own = pd.concat(graded).dropna(), typed.frame[EMBRYO_ID]
    of_known_cycle = own["cycle_id"].map(loosely, na_action="ignore").isin(known["cycle_id"].map(loosely))
    matched = pd.MultiIndex.from_frame(own).isin(pd.MultiIndex.from_frame(known))
    if len(rows := np.flatnonzero(of_known_cycle & own["embryo_id"].notna() & ~matched & typed.kept)):
        message = tr(
            "{where}: no other sheet has an embryo {embryo_id} in cycle {cycle_id} ({rows} in all). "
            "Write the IDs alike in both.",
            where=typed.address("embryo_id", rows[0]),
            rows=counted(len(rows), "row"),
            **own.iloc[rows[0]],
        )
        reading.problems.append(Problem(message, typed.place("embryo_id", rows)))
    if len(rows := np.flatnonzero(~of_known_cycle & any_recorded(typed.frame, ["pgt", "pgt_m"]) & typed.kept)):
        message = tr(
            "{where}: no other sheet has embryos of cycle {cycle_id} ({rows} in all). If the ID is mistyped, the real "
            "embryo will pass for untested.",
            where=typed.address("cycle_id", rows[0]),
            rows=counted(len(rows), "row"),
            cycle_id=own["cycle_id"].iloc[rows[0]],
        )
        reading.problems.append(warning(message, typed.place("cycle_id", rows)))
