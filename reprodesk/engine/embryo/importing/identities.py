"""Giving every row its cycle and, if it is an embryo, its number."""

import re

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed, shortened
from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS, RETRIEVAL
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import picked, places
from reprodesk.engine.embryo.importing.embryo_ids import number_in
from reprodesk.engine.embryo.importing.gathering import cycle_tables
from reprodesk.engine.embryo.importing.levels import ignore, reassign
from reprodesk.engine.sheets.cell_sample import LIST_OF_NUMBERS
from reprodesk.engine.sheets.problems import Place, Problem, Question, notice
from reprodesk.engine.sheets.proposals import propose_fields
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

_CYCLE_NUMBERS = "cycle-numbers"
_MOST_START_AT_ONE = 0.5  # of patients, where each numbers her own cycles
_MOST_ALIKE = 0.1  # of the rows of a list of retrievals
_ORDINAL = r"[12]?\d"  # of one patient's cycles
_COMPOUND = r"^(.+?)[\s_\-/.#:]+([^\s_\-/.#:]+?)(?:\.[A-Za-z]{3,4})?$"


def settle_identities(reading: Reading, held: Record | None) -> bool:
    """Returns whether cycles had to be numbered by row."""
    for typed in reading.used:
        _split_compound_ids(typed, reading)
        if "well" in typed.frame and "embryo_id" not in typed.frame:
            reassign(typed, "well", FIELDS["embryo_id"])
    _join_patient_to_her_cycle_number(reading, held)
    _link_by_transfer_id(reading)
    _link_by_patient(reading, held)
    if not cycle_tables(reading):  # then each transfer is a cycle of its own
        for typed in reading.used:
            if "transfer_id" in typed.frame:
                typed.frame["cycle_id"] = typed.frame["transfer_id"]
    _set_aside_other_sheets(reading)
    by_row = bool(reading.used) and not cycle_tables(reading) and _invent_cycle_ids(reading)
    for typed in cycle_tables(reading):
        _check_cycle_ids(typed, reading)
        _check_gardner_column(typed, reading)
        if "embryo_id" in typed.frame:
            _check_embryo_ids(typed, reading)
            _check_for_lists(typed, reading)
    _number_embryos(reading)
    return by_row


def _join_patient_to_her_cycle_number(reading: Reading, held: Record | None) -> None:
    """Some labs number each patient's cycles from 1. That is remembered, as a file of one patient cannot show it."""
    tables = cycle_tables(reading)
    if not tables or not all("patient_id" in typed.frame for typed in tables):
        return
    if _CYCLE_NUMBERS not in reading.plan.answers:
        pairs = pd.concat([typed.frame[["patient_id", "cycle_id"]] for typed in tables]).dropna().drop_duplicates()
        if _most_start_at_one(pairs) or _numbered_by_patient_before(pairs, held):
            reading.plan.answers[_CYCLE_NUMBERS] = "patient"
        elif not (_are_ordinals(pairs["cycle_id"]) and pairs["cycle_id"].duplicated().any()):
            return
    choices = {
        "patient": tr("each patient's cycles are numbered from 1"),
        "lab": tr("a number means one cycle in the lab"),
    }
    message = tr("Cycle numbers repeat from one patient to another. With her own numbering, cycle 1 of P7 is P7-1.")
    if reading.ask(message, Question(_CYCLE_NUMBERS, choices)) == "patient":
        for typed in tables:
            patients = typed.frame["patient_id"]
            if len(rows := np.flatnonzero(patients.isna() & typed.frame["cycle_id"].notna() & typed.kept)):
                blank = tr("the Patient ID is blank ({rows} in all).", rows=counted(len(rows), "row"))
                reading.problems.append(typed.problem_at("patient_id", rows, blank))
            typed.frame["cycle_id"] = patients + "-" + typed.frame["cycle_id"]


def _most_start_at_one(pairs: pd.DataFrame) -> bool:
    return bool((pairs["cycle_id"] == "1").sum() >= max(2, _MOST_START_AT_ONE * pairs["patient_id"].nunique()))


def _are_ordinals(cycle_ids: pd.Series) -> bool:
    return bool(len(cycle_ids) and cycle_ids.str.fullmatch(_ORDINAL).all())


def _numbered_by_patient_before(pairs: pd.DataFrame, held: Record | None) -> bool:
    if held is None or "patient_id" not in held.retrievals or not _are_ordinals(pairs["cycle_id"]):
        return False
    owners = held.retrievals["cycle_id"].str.extract(rf"^(.+)-{_ORDINAL}$")[0]
    return bool((owners == held.retrievals["patient_id"]).any()) and not pairs["cycle_id"].isin(held.cycle_ids).any()


def _link_by_patient(reading: Reading, held: Record | None) -> None:
    """A sheet of transfers may name only the patient. The cycle is that of the embryo so dated, or her only one."""
    of_transfers = [
        typed
        for typed in reading.used
        if {"patient_id", "transfer_date"} <= set(typed.frame) and not {"cycle_id", "embryo_id"} & set(typed.frame)
    ]
    if not of_transfers:
        return
    known = [typed.frame for typed in cycle_tables(reading)]
    if held and not held.numbered_by_row:
        known.append(held.transfer_rows())
    if not known:
        return
    rows = pd.concat(
        [each.reindex(columns=["cycle_id", "patient_id", "transfer_date"]).astype("str") for each in known]
    )
    rows = rows.assign(patient_id=rows.groupby("cycle_id")["patient_id"].transform("first")).reset_index(drop=True)
    only = rows.dropna(subset="patient_id").drop_duplicates("cycle_id").drop_duplicates("patient_id", keep=False)
    for typed in of_transfers:
        frame = typed.frame
        key = ["patient_id", "transfer_date"]
        by_date = picked(rows["cycle_id"], places(frame[key], rows[key]))
        cycle_ids = by_date.fillna(frame["patient_id"].map(only.set_index("patient_id")["cycle_id"]).astype("str"))
        if cycle_ids.isna().all():
            continue
        frame["cycle_id"] = cycle_ids
        if len(lost := np.flatnonzero(cycle_ids.isna() & frame["patient_id"].notna() & typed.kept)):
            message = tr(
                "{where}: nothing says which of this patient's cycles the transfer is of ({rows} in all). Add a Cycle "
                "ID column, or write its date beside its embryos.",
                where=typed.address("transfer_date", lost[0]),
                rows=counted(len(lost), "row"),
            )
            reading.problems.append(Problem(message, typed.place("transfer_date", lost)))


def _link_by_transfer_id(reading: Reading) -> None:
    """A sheet of transfers need not name their cycles, if another sheet does and no two cycles share an ID."""
    key = ["transfer_id", "cycle_id"]
    if pairs := [typed.frame[key].dropna() for typed in reading.used if set(key) <= set(typed.frame)]:
        cycle_of = pd.concat(pairs).drop_duplicates().set_index("transfer_id")["cycle_id"]
        for typed in reading.used:
            if cycle_of.index.is_unique and "transfer_id" in typed.frame and "cycle_id" not in typed.frame:
                typed.frame["cycle_id"] = typed.frame["transfer_id"].map(cycle_of).astype("str")


def _number_embryos(reading: Reading) -> None:
    tables = [typed for typed in cycle_tables(reading) if "embryo_id" in typed.frame or _describes_embryos(typed)]
    # One row a cycle, beside a sheet of those cycles' embryos, is the cycle sheet even if it has a grade.
    lists = [typed for typed in tables if "embryo_id" in typed.frame or typed.frame["cycle_id"].duplicated().any()]
    for typed in tables:
        if "embryo_id" in typed.frame:
            continue
        ids = typed.frame["cycle_id"]
        listing = any(typed is each for each in lists)
        others = lists if listing or lists else tables
        rival = next((t for t in others if t is not typed and ids.dropna().isin(t.frame["cycle_id"]).any()), None)
        if rival is None:
            _number_by_row(typed, reading)
        elif listing or not lists:
            reading.doubt_sheet(
                typed, tr("has no Embryo ID column to match its embryos with {name}", name=rival.table.grid.name)
            )


def _number_by_row(typed: TypedTable, reading: Reading) -> None:
    """Where a column that is not read may hold the lab's own numbers, #2 here could be another embryo in the lab."""
    proposals = propose_fields(reading.tables, [typed], reading.schema)
    column = next((each.column for each in proposals if each.field.name == "embryo_id"), None)
    typed.frame["embryo_id"] = (typed.frame.groupby("cycle_id", dropna=False).cumcount() + 1).astype("str")
    if column is None:
        message = tr("has no embryo IDs, so each cycle's embryos are numbered in the order of their rows")
        reading.problems.append(notice(f"{typed.table.grid.name} {message}."))
        return
    message = tr(
        '{name}: "{header}" may hold the embryos\' IDs, but is not read. Read it as Embryo ID (embryo_id), if it does.',
        name=typed.table.grid.name,
        header=typed.table.headers[column],
    )
    question = Question("embryo-numbers", {"rows": tr("number each cycle's embryos in the order of their rows")})
    reading.ask(message, question, Place(typed.table.sheet, column, ()))


def _check_gardner_column(typed: TypedTable, reading: Reading) -> None:
    """A bare 2 is a Gardner grade, but under "Grade" it is more often a scale on which 1 is the best."""
    if "gardner" not in typed.frame or typed.assignments[typed.column_of("gardner")].chosen:
        return
    grades = typed.frame["gardner"].dropna().unique()
    header = typed.header("gardner")
    if len(grades) and all(map(str.isdigit, grades)) and not re.search("gardner|blast", header.lower()):
        message = tr(
            '"{header}" holds only numbers, which could be any scale. Say how to read the column: '
            "gardner, lab_grade (with a meaning for each number), embryo_feature or ignore.",
            header=header,
        )
        reading.problems.append(Problem(f"{typed.table.grid.name}: {message}", typed.place("gardner", [])))


def _describes_embryos(typed: TypedTable) -> bool:
    return any(field.level == EMBRYO and not field.shared for field in typed.fields)


def _split_compound_ids(typed: TypedTable, reading: Reading) -> None:
    for name, owner in (("cycle_embryo_id", "cycle_id"), ("patient_embryo_id", "patient_id")):
        if name not in typed.frame:
            continue
        whole = typed.frame.pop(name)
        parts = whole.str.extract(_COMPOUND)
        if len(rows := np.flatnonzero(whole.notna() & parts[0].isna() & typed.kept)):
            message = tr('"{whole}" does not split into two IDs, as 2417_3 does.', whole=whole[rows[0]])
            reading.problems.append(typed.problem_at(name, rows, message))
        typed.frame[owner] = typed.frame.get(owner, parts[0])
        _take_embryo_ids(typed, parts[1], name, reading)
        typed.understood[typed.column_of(name)] = parts[0] + f", {tr('embryo')} " + parts[1]


def _take_embryo_ids(typed: TypedTable, ids: pd.Series, source: str, reading: Reading) -> None:
    """The sheet may have a column of Embryo IDs too. Each fills the other's blanks, and they must not disagree."""
    written = typed.frame.get("embryo_id", ids)
    differing = ids.notna() & written.notna() & (number_in(ids) != number_in(written))
    if len(rows := np.flatnonzero(differing & typed.kept)):
        labels = {"label": FIELDS[source].label, "other": FIELDS["embryo_id"].label}
        message = tr("{label} disagrees with the column {other}.", **labels)
        reading.problems.append(typed.problem_at(source, rows, message))
    typed.frame["embryo_id"] = ids.fillna(written)
    if "embryo_id" in typed.blank:
        typed.blank["embryo_id"] = typed.blank["embryo_id"] & typed.blank[source]


def _set_aside_other_sheets(reading: Reading) -> None:
    """Notes, lists and summaries often share a workbook with the data."""
    any_cycle_id = any("cycle_id" in typed.frame for typed in reading.used)
    candidates = reading.used
    for typed in candidates:
        if not typed.fields or not len(typed.frame):
            reading.set_aside(typed, tr("no column was recognised") if len(typed.frame) else tr("it has no rows"))
        elif any_cycle_id and _lists_patients(typed):
            for name in set(typed.frame) - {"patient_id", "birth_date"}:  # nothing else is the same in all her cycles
                ignore(typed, name)
        elif any_cycle_id and "cycle_id" not in typed.frame:
            if {"embryo_id", "transfer_id", "transfer_date"} & set(typed.frame) or len(typed.fields) > 3:
                reading.doubt_sheet(typed, tr("has no Cycle ID column to link it by. Choose that column"))
            else:
                reading.set_aside(typed, tr("it has no Cycle ID column"))
        elif list(typed.frame) == ["cycle_id"] and any(len(other.frame.columns) > 1 for other in reading.used):
            reading.set_aside(typed, tr("only its Cycle ID was recognised"))
        elif typed.table.grid.hidden:
            reading.doubt_sheet(typed, tr("is hidden, and may be an old copy"), usable=True)
    _set_aside_repeats(reading)
    if not reading.used and not reading.blocked:
        reading.problems.append(_nothing_recognised(candidates))


def _nothing_recognised(tables: list[TypedTable]) -> Problem:
    message = tr("There are no rows under columns that were recognised, such as Cycle ID, Age or ASEBIR.")
    if headers := listed(f'"{shortened(header)}"' for typed in tables for header in typed.table.headers):
        message += " " + tr("The headers found are {headers}.", headers=headers)
    return Problem(message)


def _set_aside_repeats(reading: Reading) -> None:
    tables = reading.used
    for number, typed in enumerate(tables):
        if original := next((other for other in tables[:number] if other.frame.equals(typed.frame)), None):
            reading.set_aside(typed, tr("it repeats {name}", name=original.table.grid.name))


def _lists_patients(typed: TypedTable) -> bool:
    of_retrievals = all(field.level == RETRIEVAL for field in typed.fields)
    return of_retrievals and {"patient_id", "birth_date"} <= set(typed.frame) and "cycle_id" not in typed.frame


def _invent_cycle_ids(reading: Reading) -> bool:
    tables = reading.used
    of_retrievals = all(map(_lists_only_retrievals, tables))
    choices = {"row": tr("each row is a retrieval") if of_retrievals else tr("each row is a transfer of its own")}
    if all({"patient_id", "retrieval_date"} <= set(typed.frame) for typed in tables):
        choices = {"date": tr("a patient and a retrieval date name a cycle")} | choices
    if all("patient_id" in typed.frame for typed in tables):
        choices["patient"] = tr("each patient has one cycle")
    has_outcome = all(any(field.role is Role.OUTCOME for field in typed.fields) for typed in tables)
    if has_outcome and not any(map(_describes_embryos, tables)):
        reading.problems.append(notice(tr("There is no Cycle ID column, so each row is taken as one transfer.")))
        answer: str | None = "row"
    else:
        message = tr("No column was recognised as the Cycle ID. Choose that column, or say what a cycle is.")
        answer = reading.ask(message, Question("cycle", choices, _plain_cycles(tables) if of_retrievals else ""))
    for number, typed in enumerate(tables, 1):
        if answer == "row":
            prefix = f"sheet {number} row " if len(tables) > 1 else "row "  # as written
            typed.frame["cycle_id"] = prefix + pd.Series(typed.table.rows + 1).astype("str")
        elif answer == "patient":
            typed.frame["cycle_id"] = typed.frame["patient_id"]
        elif answer == "date":
            typed.frame["cycle_id"] = typed.frame["patient_id"] + " " + typed.frame["retrieval_date"]
    return answer == "row"


def _lists_only_retrievals(typed: TypedTable) -> bool:
    """The rows of one cycle's embryos would repeat each other."""
    has_counts = not {"oocytes", "mature_oocytes", "inseminated", "injected", "fertilised"}.isdisjoint(typed.frame)
    of_retrievals = all(field.level == RETRIEVAL or field.shared for field in typed.fields)
    return has_counts and of_retrievals and typed.frame.duplicated().mean() < _MOST_ALIKE


def _plain_cycles(tables: list[TypedTable]) -> str:
    """What names a retrieval, where that is in no doubt. A patient and a date still do in next month's file."""
    keys = [typed.frame.reindex(columns=["patient_id", "retrieval_date"])[typed.kept] for typed in tables]
    if all(each.notna().all(axis=None) and not each.duplicated().any() for each in keys):
        return "date"
    repeats = any(each.dropna().duplicated().any() for each in keys)
    return "row" if len(tables) == 1 and not repeats else ""


def _check_cycle_ids(typed: TypedTable, reading: Reading) -> None:
    frame = typed.frame
    typed.drop(tr("nothing in the columns used"), np.flatnonzero(typed.kept & _all_blank(typed)))
    ids = frame["cycle_id"]
    blank = np.flatnonzero(typed.blank.get("cycle_id", ids.isna()) & typed.kept)
    if not len(blank):
        return
    # A transfer's own cells may stand beside whichever embryo it was of.
    cycle_columns = [each.name for each in typed.fields if each.level == RETRIEVAL and not each.at_transfer]
    # What merged cells become in a text file: each cycle written once, on the row of its first embryo.
    written_once = (
        _describes_embryos(typed)
        and pd.notna(ids[np.argmax(typed.kept)])
        and not ids.dropna().duplicated().any()
        and frame.loc[blank, cycle_columns].isna().all(axis=None)
    )
    where = typed.address("cycle_id", blank[0])
    if written_once:
        frame["cycle_id"] = ids.ffill()
        for name in [each.name for each in typed.fields if each.shared]:
            if frame.loc[blank, name].isna().all():
                frame[name] = frame[name].groupby(frame["cycle_id"]).ffill()
        message = tr(
            "{embryos} with no Cycle ID, each put in the cycle named above it.", embryos=counted(len(blank), "embryo")
        )
        reading.problems.append(notice(f"{where}: {message}", typed.place("cycle_id", blank)))
    else:
        message = tr("the Cycle ID is blank ({rows} in all).", rows=counted(len(blank), "row"))
        reading.problems.append(Problem(f"{where}: {message}", typed.place("cycle_id", blank)))


def _all_blank(typed: TypedTable) -> np.ndarray:
    return np.logical_and.reduce(list(typed.blank.values()))


def _check_for_lists(typed: TypedTable, reading: Reading) -> None:
    """On a sheet that says nothing else of embryos, "3, 7" is two of them."""
    if any(each.level == EMBRYO and not each.shared and each.name != "embryo_id" for each in typed.fields):
        return
    ids = typed.frame["embryo_id"]
    if len(rows := np.flatnonzero(ids.str.fullmatch(LIST_OF_NUMBERS.pattern) & typed.kept)):
        message = tr(
            '"{text}" names several embryos. If the column lists those transferred, read it as "{label}" (embryo_ids).',
            text=ids[rows[0]],
            label=FIELDS["embryo_ids"].label,
        )
        reading.problems.append(typed.problem_at("embryo_id", rows, message))


def _check_embryo_ids(typed: TypedTable, reading: Reading) -> None:
    frame = typed.frame
    described = [f.name for f in typed.fields if f.level == EMBRYO and f.name in frame and not f.shared]
    unnumbered = typed.blank.get("embryo_id", frame["embryo_id"].isna())
    if len(rows := np.flatnonzero(unnumbered & frame[described].notna().any(axis=1) & typed.kept)):
        message = tr("the Embryo ID is blank ({rows} in all).", rows=counted(len(rows), "row"))
        reading.problems.append(typed.problem_at("embryo_id", rows, message))
