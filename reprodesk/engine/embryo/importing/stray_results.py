"""A result under a mistyped Cycle ID would make a new cycle, and leave the real embryo passing for untested."""

import numpy as np
import pandas as pd
from rapidfuzz import process
from rapidfuzz.distance import OSA

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, loosely
from reprodesk.engine.embryo.data.features import feature_fields, grades_an_embryo
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import EMBRYO_ID, any_recorded, column, holds, places
from reprodesk.engine.embryo.importing.gathering import (
    PGT_RESULTS,
    cycle_tables,
    grades_embryos,
    is_pgt_report,
    lists_embryos,
)
from reprodesk.engine.sheets.plan import sheet_key
from reprodesk.engine.sheets.problems import Problem, Question
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

_OTHER_FINDINGS = ("status", "arrested", "biopsied", "fertilisation", "maturity")


def ask_about_stray_results(reading: Reading, held: Record | None) -> None:
    tables = cycle_tables(reading)
    for typed in filter(lists_embryos, tables):
        others = [each for each in tables if each is not typed]
        cycles = [each.frame.loc[each.kept, "cycle_id"] for each in others if not _only_adds_findings(each)]
        embryos = [_whether_awaiting(each.frame[each.kept]) for each in others if grades_embryos(each)]
        if held is not None:
            cycles.append(held.retrievals["cycle_id"])
            embryos.append(_whether_awaiting(held.embryos))
        if cycles and embryos:
            _check_sheet(typed, pd.concat(cycles), pd.concat(embryos, ignore_index=True), reading)
        if held is not None and grades_embryos(typed):
            _check_results_that_came_first(typed, held, reading)


def _only_adds_findings(typed: TypedTable) -> bool:
    return lists_embryos(typed) and not grades_embryos(typed)


def _whether_awaiting(embryos: pd.DataFrame) -> pd.DataFrame:
    """Their IDs, and whether a result may still come for each."""
    has_result = any_recorded(embryos, PGT_RESULTS) & ~holds(embryos, "pgt", "pending", "untested")
    awaiting = ~has_result & ~holds(embryos, "transferred", YES)
    return pd.DataFrame({name: column(embryos, name) for name in EMBRYO_ID}).assign(awaiting=awaiting).dropna()


def _check_sheet(typed: TypedTable, cycles: pd.Series, embryos: pd.DataFrame, reading: Reading) -> None:
    """A sheet that grades its embryos usually brings new cycles, so it is doubted only where a slip is in sight."""
    frame = typed.frame
    findings = PGT_RESULTS if typed.features else (*PGT_RESULTS, *_OTHER_FINDINGS)
    rows = np.flatnonzero(~frame["cycle_id"].isin(cycles) & any_recorded(frame, findings) & typed.kept)
    if not len(rows) or embryos.empty or (grades_embryos(typed) and not is_pgt_report(typed)):
        return
    unnamed = embryos[embryos["awaiting"] & (places(embryos[EMBRYO_ID], frame[EMBRYO_ID]) < 0)]
    meant = _one_slip_away(frame.loc[rows, EMBRYO_ID], unnamed)
    if len(respelled := meant.index[meant.map(loosely) == frame["cycle_id"][meant.index].map(loosely)]):
        _refuse_another_spelling(typed, respelled.to_numpy(), reading)
    elif not grades_embryos(typed):
        _ask_whether_new(typed, rows, meant, reading)
    elif len(meant):
        _ask_whether_new(typed, meant.index.to_numpy(), meant, reading)


def _one_slip_away(rows: pd.DataFrame, embryos: pd.DataFrame) -> pd.Series:
    """For the rows that have one: the nearest cycle with an embryo of that ID, if a slip of the keys could give it."""
    meant = {}
    cycles_with = embryos.groupby("embryo_id")["cycle_id"].unique()
    for embryo_id, cycle_ids in rows.dropna().groupby("embryo_id")["cycle_id"]:
        cycles = {cycle_id: loosely(cycle_id) for cycle_id in cycles_with.get(embryo_id, ())}
        for row, cycle_id in cycle_ids.items():
            if near := process.extractOne(loosely(cycle_id), cycles, scorer=OSA.distance, score_cutoff=1):
                meant[row] = near[2]
    return pd.Series(meant, dtype="str").sort_index(kind="stable")


def _refuse_another_spelling(typed: TypedTable, rows: np.ndarray, reading: Reading) -> None:
    message = tr(
        "{where}: no other sheet has an embryo {embryo_id} in cycle {cycle_id} ({rows} in all). "
        "Write the IDs alike in both.",
        where=typed.address("cycle_id", rows[0]),
        rows=counted(len(rows), "row"),
        **typed.frame.loc[rows[0], EMBRYO_ID],
    )
    reading.problems.append(Problem(message, typed.place("cycle_id", rows)))


def _ask_whether_new(typed: TypedTable, rows: np.ndarray, meant: pd.Series, reading: Reading) -> None:
    example = meant.index[0] if len(meant) else rows[0]
    message = tr(
        "{where}: no other sheet has embryos of cycle {cycle_id}, nor has any earlier import ({rows} in all). If the "
        "ID is mistyped, correct it, or the real embryo will lack this result.",
        where=typed.address("cycle_id", example),
        rows=counted(len(rows), "row"),
        cycle_id=typed.frame["cycle_id"][example],
    )
    if len(meant):
        message += " " + tr("Cycle {cycle_id} has an embryo of that number with no result.", cycle_id=meant[example])
    _ask(typed, rows, message, reading)


def _check_results_that_came_first(typed: TypedTable, held: Record, reading: Reading) -> None:
    """The workspace may hold a result that was imported before its cycle, under an ID that the cycle does not have."""
    frame = typed.frame
    embryos = held.embryos
    grades = [name for name, field in feature_fields(held.own_fields).items() if grades_an_embryo(field)]
    graded_cycles = embryos.loc[any_recorded(embryos, grades), "cycle_id"]
    placed = embryos["cycle_id"].isin(graded_cycles) | embryos["cycle_id"].isin(frame["cycle_id"])
    waiting = embryos[any_recorded(embryos, PGT_RESULTS) & ~placed]
    if waiting.empty:
        return
    untested = typed.kept & ~frame["cycle_id"].isin(held.cycle_ids) & ~any_recorded(frame, PGT_RESULTS)
    if len(meant := _one_slip_away(frame.loc[untested, EMBRYO_ID], waiting)):
        message = tr(
            "{where}: cycle {cycle_id} is new, but the workspace has PGT results and no grades under {other}. If they "
            "are one cycle, write the IDs alike, or these embryos will pass for untested.",
            where=typed.address("cycle_id", meant.index[0]),
            cycle_id=frame["cycle_id"][meant.index[0]],
            other=meant.iloc[0],
        )
        _ask(typed, meant.index.to_numpy(), message, reading)


def _ask(typed: TypedTable, rows: np.ndarray, message: str, reading: Reading) -> None:
    question = Question(sheet_key(typed.table.sheet, "cycle-ids"), {"new": tr("they are further cycles")})
    reading.ask(message, question, typed.place("cycle_id", rows))
