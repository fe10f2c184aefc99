"""The record as a workspace keeps it, and the upgrade of one that format 1 kept."""

from itertools import count

from reprodesk.engine.core.fields import own_field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.record import TABLE_NAMES, Record
from reprodesk.engine.embryo.model.training_set import fingerprint_of_training_set
from reprodesk.engine.embryo.records import format_1
from reprodesk.engine.embryo.records.edits import NOTHING, with_edits
from reprodesk.engine.embryo.records.format_1_entries import edits_from
from reprodesk.engine.study import former_models
from reprodesk.engine.workspace.edit_log import EditLog
from reprodesk.engine.workspace.stored import StoredStudy, Tables

_ENTRY = "entry"
_UNDO_KEYS = 10**9  # the data kept for Undo shares no key with the other, so its records are matched by their IDs


def to_tables(record: Record) -> Tables:
    record = record.imported
    facts = {
        "own_fields": [[field.name, field.kind.value, field.level] for field in record.own_fields],
        "simulated": record.simulated,
        "numbered_by_row": record.numbered_by_row,
    }
    return Tables({name: record.by_level[level] for name, level in TABLE_NAMES.items()}, facts)


def from_tables(tables: Tables) -> Record:
    frames, facts = tables.frames, tables.facts
    return Record(
        frames["retrievals"],
        frames["embryos"],
        frames["transfers"],
        tuple(own_field(*each) for each in facts["own_fields"]),
        facts["simulated"],
        facts["numbered_by_row"],
    )


def upgrade(stored: StoredStudy, job: Job) -> None:
    if not former_models.is_first_opening(stored):
        return
    first_keys = count(1, _UNDO_KEYS)
    stored.rewrite_tables(lambda tables: to_tables(format_1.record_from(tables, next(first_keys))), job)
    tables, entries = stored.tables(job), stored.records(_ENTRY)
    imported = from_tables(tables) if tables else None
    edits = edits_from(imported or NOTHING, entries, stored.journal())
    stored.append_edits(edits)
    stored.remove_records(_ENTRY)
    stored.empty_journal()
    # A model may be from before the first entry, or from after the last.
    for record in filter(None, (imported, with_edits(imported, EditLog().extended(edits)))):
        for named in (record, record.of_transfers(record.with_outcome)):  # by a model, and by an experiment
            former_models.note_fingerprint(stored, format_1.fingerprint_of(named), fingerprint_of_training_set(named))
