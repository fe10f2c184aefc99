"""Finding all that the workspace holds of one patient, so that it can be erased."""

from dataclasses import replace
from typing import Any

from reprodesk.engine.core.errors import NoSuchPatient
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.mentions import ERASED, without_mention
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.fields import RETRIEVAL
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, column
from reprodesk.engine.embryo.records.keys import has_key, looked_up
from reprodesk.engine.embryo.records.typed_index import (
    DECISION,
    OF_RETRIEVAL,
    WITHDRAWAL,
    index_of,
    level_and_key,
    record_name,
)
from reprodesk.engine.workspace.edit_log import Edit, EditLog


def _retrievals_of(record: Record, log: EditLog, patient: str) -> set[float]:
    """Their keys. A cycle with no patient ID stands for its patient."""
    as_imported = looked_up(record.retrievals, record.imported.retrievals, "patient_id")
    # A cycle that a file gave her by mistake, and that was corrected by hand, is the other patient's.
    owner = column(record.retrievals, "patient_id").fillna(as_imported)
    keys = set(record.retrievals.loc[owner == patient, KEY])
    # A typed cycle that was removed is in no table, but its lines are still in the log.
    named = {
        level_and_key(each.record)[1]
        for each in log.lines
        if each.field in ("patient_id", "cycle_id") and each.value == patient
    }
    keys |= named - set(record.retrievals[KEY])
    cycle = record.retrievals[record.retrievals["cycle_id"] == patient]
    owners = column(cycle, "patient_id").dropna().tolist()
    if not keys and _is_in_history(record, log, patient):
        return set()
    if not keys and (owners or not len(cycle)):
        hint = " " + tr('That is a cycle of patient "{name}".', name=owners[0]) if owners else ""
        raise NoSuchPatient(
            tr('There is no patient "{name}". IDs must match exactly, zeros included.', name=patient) + hint
        )
    return keys or set(cycle[KEY])


def _is_in_history(record: Record, log: EditLog, patient: str) -> bool:
    in_file = (column(record.imported.retrievals, "patient_id") == patient).any()
    return in_file or any(each.field == "patient_id" and patient in (each.value, each.in_file) for each in log.lines)


def records_of_patient(record: Record, log: EditLog, patient: str) -> set[str]:
    keys = _retrievals_of(record, log, patient)
    found = {record_name(RETRIEVAL, key) for key in keys}
    found |= {edit.record for edit in log.lines if edit.field == OF_RETRIEVAL and edit.value in found}
    for each in (record, record.imported):
        theirs = each.of_retrievals(has_key(each.retrievals, keys))
        found |= {record_name(level, key) for level, table in theirs.by_level.items() for key in table[KEY]}
    return found


def without_patient(record: Record, log: EditLog, patient: str) -> tuple[Record | None, str]:
    """What remains of the imported data, and what goes, in words."""
    keys = _retrievals_of(record, log, patient)
    imported = record.imported
    theirs = record.of_retrievals(has_key(record.retrievals, keys))
    parts = [counted(len(keys), "cycle"), counted(len(theirs.embryos), "embryo")]
    if decisions := sum(choice.transfer in set(theirs.transfers[KEY]) for choice in index_of(log).choices):
        parts.append(counted(decisions, "decision"))
    erased = listed(parts)
    if not keys:
        erased = tr("the ID in the history of a cycle that is now another patient's")
    rest = imported.of_retrievals(~has_key(imported.retrievals, keys))
    if rest.retrievals.empty:
        return None, erased
    # Another patient's embryo in a transfer that goes must not become available again.
    stranded = rest.embryos[IN_TRANSFER].notna() & (rest.transfer_of_embryo < 0)
    embryos = rest.embryos.assign(status=column(rest.embryos, "status").mask(stranded, "transferred"))
    in_file = column(rest.retrievals, "patient_id")
    corrected = in_file.mask(in_file == patient, looked_up(rest.retrievals, record.retrievals, "patient_id"))
    return rest.with_tables(rest.retrievals.assign(patient_id=corrected), embryos, rest.transfers), erased


def log_without_her_id(log: EditLog, patient: str) -> EditLog:
    """Her own records are gone from `log`, but a cycle that was once taken for hers, or a reason, may name her."""
    return EditLog().extended([_line_without(line, patient) for line in log.lines])


def _line_without(line: Edit, patient: str) -> Edit:
    if line.field == "patient_id":
        value = ERASED if line.value == patient else line.value
        return replace(line, value=value, in_file=ERASED if line.in_file == patient else line.in_file)
    if line.field.startswith(WITHDRAWAL):
        return replace(line, value=without_mention(line.value, patient))
    if line.field.startswith(DECISION):
        decision = line.value["decision"]
        if decision["patient_id"] == patient:
            decision = _decision_without(decision, patient)
        return replace(line, value=line.value | {"decision": _with_reason_cleaned(decision, patient)})
    return line


def _with_reason_cleaned(decision: dict[str, Any], patient: str) -> dict[str, Any]:
    reason = decision["reason"]
    cleaned = without_mention(reason, patient)
    if cleaned == reason:
        return decision
    return decision | {"reason": cleaned, "stored_sheet": _with_last_words(decision["stored_sheet"], reason, cleaned)}


def _with_last_words(stored: Any, old: str, new: str) -> Any:
    """The sheet holds the reason alone or, in format 1, at the end of a sentence."""
    if isinstance(stored, dict):
        return {name: _with_last_words(each, old, new) for name, each in stored.items()}
    if isinstance(stored, list | tuple):
        return [_with_last_words(each, old, new) for each in stored]
    if isinstance(stored, str) and stored.endswith(old):
        return stored.removesuffix(old) + new
    return stored


def _decision_without(stored: dict[str, Any], patient: str) -> dict[str, Any]:
    decision = _with_id_erased(stored)
    if decision.get("in_finished_words"):  # then the ID ends the first part of the sheet's first line
        first, dot, rest = decision["stored_sheet"]["above"][0].partition("  ·  ")
        decision["stored_sheet"]["above"][0] = first.removesuffix(patient) + ERASED + dot + rest
    return decision


def _with_id_erased(stored: Any) -> Any:
    """By the name that it is stored under, since an ID such as 1 is also many other things."""
    if isinstance(stored, dict):
        return {name: ERASED if name == "patient_id" else _with_id_erased(each) for name, each in stored.items()}
    if isinstance(stored, list | tuple):
        return list(map(_with_id_erased, stored))
    return stored
