"""Finding all that the workspace holds of one patient, so that it can be erased."""

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.fields import RETRIEVAL
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, column
from reprodesk.engine.embryo.records.keys import has_key, looked_up
from reprodesk.engine.embryo.records.typed_index import OF_RETRIEVAL, level_and_key, record_name
from reprodesk.engine.workspace.edit_log import EditLog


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
    if not keys and (owners or not len(cycle)):
        hint = " " + tr('That is a cycle of patient "{name}".', name=owners[0]) if owners else ""
        raise Refusal(tr('There is no patient "{name}". IDs must match exactly, zeros included.', name=patient) + hint)
    return keys or set(cycle[KEY])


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
    erased = listed([counted(len(keys), "cycle"), counted(len(theirs.embryos), "embryo")])
    rest = imported.of_retrievals(~has_key(imported.retrievals, keys))
    if rest.retrievals.empty:
        return None, erased
    # Another patient's embryo in a transfer that goes must not become available again.
    stranded = rest.embryos[IN_TRANSFER].notna() & (rest.transfer_of_embryo < 0)
    embryos = rest.embryos.assign(status=column(rest.embryos, "status").mask(stranded, "transferred"))
    return rest.with_tables(rest.retrievals, embryos, rest.transfers), erased
