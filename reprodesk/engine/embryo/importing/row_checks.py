"""Rows that do not belong: embryos with no cycle, rows given twice, and IDs that may be one."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed, loosely
from reprodesk.engine.embryo.data.fields import EMBRYO, RETRIEVAL
from reprodesk.engine.embryo.data.record import MOST_EMBRYOS, Record
from reprodesk.engine.embryo.data.tables import EMBRYO_ID
from reprodesk.engine.embryo.importing.gathering import ROW, SHEET, cycle_tables, lists_embryos, name_cycles
from reprodesk.engine.embryo.importing.levels import NAMING_A_TRANSFER
from reprodesk.engine.sheets.plan import sheet_key
from reprodesk.engine.sheets.problems import Problem, Question, notice
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable


def check_orphans(reading: Reading) -> None:
    """A sheet of cycles should list them all. One of transfers lacks those that have had none."""
    tables = cycle_tables(reading)
    lists = [typed for typed in tables if not lists_embryos(typed) and _describes_retrievals(typed)]
    if not lists:
        return
    known = pd.concat([typed.frame.loc[typed.kept, "cycle_id"] for typed in lists])
    ever = pd.concat([typed.frame["cycle_id"] for typed in lists])
    sheets = listed(typed.table.grid.name for typed in lists)
    for typed in tables:
        if any(typed is each for each in lists) or (lists_embryos(typed) and _is_flat(typed)):
            continue
        ids = typed.frame["cycle_id"]
        typed.drop(tr("their cycle was left out"), np.flatnonzero(ids.isin(ever) & ~ids.isin(known) & typed.kept))
        if len(rows := np.flatnonzero(~ids.isin(known) & typed.kept)):
            parts = {"cycles": name_cycles(ids[rows]), "sheets": sheets}
            message = tr("there are transfers of {cycles}, missing from {sheets}.", **parts)
            if lists_embryos(typed):
                message = tr("there are embryos of {cycles}, missing from {sheets}.", **parts)
            reading.problems.append(typed.problem_at("cycle_id", rows, message))


def _describes_retrievals(typed: TypedTable) -> bool:
    has_own = any(each.level == RETRIEVAL and each.role is not Role.IDENTITY for each in typed.fields)
    return has_own or "retrieval_date" in typed.frame or not set(NAMING_A_TRANSFER) & set(typed.frame)


def _is_flat(typed: TypedTable) -> bool:
    """Such a table describes its own cycles."""
    return any(each.level != EMBRYO and each.role is not Role.IDENTITY for each in typed.fields)


def check_crowding(embryo_rows: pd.DataFrame, reading: Reading) -> None:
    if not embryo_rows.groupby("cycle_id").size().max() > MOST_EMBRYOS:
        return
    counts = embryo_rows.groupby("cycle_id")["embryo_id"].nunique()
    if counts.max() > MOST_EMBRYOS:
        first = embryo_rows[embryo_rows["cycle_id"] == counts.idxmax()].iloc[0]
        typed = reading.tables[first[SHEET]]
        message = tr(
            "{address}: cycle {cycle_id} has {count:,} embryos, and the limit is {most}. Check "
            "which column is read as the Cycle ID.",
            address=typed.address("cycle_id", first[ROW]),
            cycle_id=first["cycle_id"],
            count=counts.max(),
            most=MOST_EMBRYOS,
        )
        reading.problems.append(Problem(message, typed.place("cycle_id", [])))


def drop_repeats(typed: TypedTable, reading: Reading) -> None:
    of_embryos = lists_embryos(typed)
    name = "embryo_id" if of_embryos else "cycle_id"
    key = list({"cycle_id", name, *NAMING_A_TRANSFER} & set(typed.frame))
    repeated = typed.frame[key].duplicated(keep=False) & typed.kept & typed.frame[name].notna()
    rows = typed.frame[repeated]
    if reading.blocked or not len(again := rows.index[rows.duplicated(key)]):
        return
    _ask_about_unread_differences(typed, rows, key, reading)
    typed.drop(tr("the same embryo again") if of_embryos else tr("the same cycle again"), rows.index[rows.duplicated()])
    repeats = counted(len(again), "embryo") if of_embryos else counted(len(again), "cycle")
    message = tr("{repeats} listed again with nothing that disagrees, and counted once.", repeats=repeats)
    if not reading.blocked:
        reading.problems.append(notice(f"{typed.address(name, again[0])}: {message}", typed.place(name, again)))


def _ask_about_unread_differences(typed: TypedTable, rows: pd.DataFrame, key: list[str], reading: Reading) -> None:
    """Two embryos that share a number, or two transfers of a cycle, may differ only in a column that is not read."""
    unread = [place for place, each in enumerate(typed.assignments) if not each.field]
    cells = pd.DataFrame(typed.table.codes[np.ix_(rows.index, unread)], rows.index, unread).replace(0, np.nan)
    differing = cells.groupby(rows.groupby(key, dropna=False).ngroup()).transform("nunique") > 1
    if not len(later := rows.index[differing.any(axis=1) & rows.duplicated(key)]):
        return
    name = "embryo_id" if lists_embryos(typed) else "cycle_id"
    parts = {"where": typed.address(name, later[0]), "header": typed.table.headers[differing.loc[later[0]].idxmax()]}
    if lists_embryos(typed):
        message = tr(
            '{where}: cycle {cycle_id} has two rows for embryo {embryo_id}, which differ under "{header}". If they are '
            "two embryos, give one of them another number.",
            **parts,
            **rows.loc[later[0], EMBRYO_ID],
        )
        meaning = tr("they are one embryo")
    else:
        message = tr(
            '{where}: cycle {cycle_id} has two rows, which differ under "{header}". If they are two embryos or two '
            "transfers, read the column that tells them apart as their ID or date.",
            **parts,
            cycle_id=rows.loc[later[0], "cycle_id"],
        )
        meaning = tr("count them once")
    question = Question(sheet_key(typed.table.sheet, "repeats"), {"same": meaning})
    reading.ask(message, question, typed.place(name, later))


def name_copies(record: Record, reading: Reading) -> None:
    if len(copies := np.flatnonzero(record.originals != np.arange(len(record.retrievals)))):
        pairs = zip(record.cycle_ids[copies], record.cycle_ids[record.originals[copies]], strict=True)
        message = tr(
            "Identical rows with no ID ({rows} in all): {pairs}. Each counts, but the checks treat a row and its "
            "copies as one patient, so that no model is tested on a row that it learned from.",
            rows=counted(len(copies), "row"),
            pairs=listed((f"{copy} = {original}" for copy, original in pairs), most=5),
        )
        reading.problems.append(notice(message))


def check_lookalike_ids(ids: pd.Series, embryos: pd.DataFrame, reading: Reading) -> None:
    """Excel drops the zeros of 007 in some rows and not in others, which would cut a cycle in two."""
    plain = ids.map(loosely, na_action="ignore").set_axis(ids)
    if not len(alike := plain[plain.duplicated(keep=False)].sort_values(kind="stable")):
        return
    message = tr("The cycle IDs {ids} differ only in capitals or leading zeros.", ids=listed(alike.index))
    doubtful = alike.index[~alike.isin(_shown_to_differ(alike, embryos, reading))]
    if doubtful.empty:
        reading.problems.append(notice(f"{message} {tr('They were kept as different cycles.')}"))
        return
    typed = next(each for each in reversed(cycle_tables(reading)) if each.frame["cycle_id"].isin(doubtful).any())
    where = typed.address("cycle_id", int(typed.frame["cycle_id"].isin(doubtful).argmax()))
    question = Question("similar-ids", {"different": tr("they are different cycles")})
    reading.ask(f"{where}: {message} {tr('If they are one cycle, write them alike.')}", question)


def _shown_to_differ(alike: pd.Series, embryos: pd.DataFrame, reading: Reading) -> set[str]:
    """The plain forms whose spellings each have a row in one list of cycles, or an embryo 1, say, on one sheet."""
    theirs = embryos[embryos["cycle_id"].isin(alike.index)]
    theirs = theirs.assign(cycle_id=theirs["cycle_id"].map(alike))
    shown = set(theirs.loc[theirs.duplicated([*EMBRYO_ID, SHEET]), "cycle_id"])
    for typed in cycle_tables(reading):
        if not lists_embryos(typed) and _describes_retrievals(typed):
            listed_here = alike[alike.index.isin(typed.frame["cycle_id"])]
            shown.update(listed_here[listed_here.duplicated()])
    return shown
