"""Opening a workspace that format 1 saved. It happens once, in one transaction.

`tables` is the data as format 1 held it, and `entries` applies what was typed by format 1's own rules.
`to_record` and `to_edits` then turn those two into today's record and today's edit log.
"""

from collections.abc import Mapping
from typing import Any

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.format_1 import plan_today
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.training_set import fingerprints_of_training_set
from reprodesk.engine.embryo.records.edits import with_edits
from reprodesk.engine.embryo.records.format_1.entries import Entry, replayed, with_entries
from reprodesk.engine.embryo.records.format_1.tables import FormerTables
from reprodesk.engine.embryo.records.format_1.to_edits import edits_from
from reprodesk.engine.embryo.records.format_1.to_record import Conversion, varying_own_columns
from reprodesk.engine.embryo.records.saving import to_tables
from reprodesk.engine.study import former_models
from reprodesk.engine.workspace.edit_log import EditLog
from reprodesk.engine.workspace.stored import StoredStudy

_ENTRY = "entry"
_PLAN = "mapping"
_LAST_PLAN = ("setting", "last mapping")  # as written
_FIRST_KEY_FOR_UNDO = 10**9  # the data kept for Undo shares no key with the other, so the two are matched by their IDs


def upgrade(stored: StoredStudy, job: Job) -> None:
    if not former_models.is_first_opening(stored):
        return
    entries = stored.records(_ENTRY)
    journal = stored.journal()
    current = FormerTables.from_stored(stored.tables(job))
    for_undo = FormerTables.from_stored(stored.previous_tables(job))
    varying = varying_own_columns(current) | varying_own_columns(for_undo)
    conversions = [Conversion(current, varying), Conversion(for_undo, varying, _FIRST_KEY_FOR_UNDO)]

    in_turn = (each.record for each in conversions if len(each.former.cycles))
    stored.rewrite_tables(lambda _: to_tables(next(in_turn)), job)
    stored.append_edits(edits_from(conversions[0], replayed(current, entries), journal))
    stored.remove_records(_ENTRY)
    stored.empty_journal()
    _upgrade_plans(stored)
    for conversion in conversions:
        job.check()
        _keep_models_current(stored, conversion, entries, journal)


def _upgrade_plans(stored: StoredStudy) -> None:
    for signature, plan in stored.records(_PLAN).items():
        stored.put_record(_PLAN, signature, plan_today(plan))
    if plan := stored.record(*_LAST_PLAN):
        stored.put_record(*_LAST_PLAN, plan_today(plan))


def _keep_models_current(
    stored: StoredStudy, conversion: Conversion, entries: Mapping[str, Entry], journal: list[Any]
) -> None:
    """A model or an experiment may be from before the first entry, or from after the last."""
    _note_fingerprints(stored, conversion.former, conversion.record)
    cycles = replayed(conversion.former, entries)
    log = EditLog().extended(edits_from(conversion, cycles, journal))
    if cycles and (whole := with_edits(conversion.record, log)):
        _note_fingerprints(stored, with_entries(conversion.former, cycles), whole)


def _note_fingerprints(stored: StoredStudy, former: FormerTables, record: Record) -> None:
    """A model named all the data, and an experiment only the transfers with an outcome."""
    if len(record.with_outcome):
        former_models.note_fingerprint(stored, former.fingerprint, fingerprints_of_training_set(record)[0])
        teaching = record.of_transfers(record.with_outcome)
        former_models.note_fingerprint(
            stored, former.with_outcomes.fingerprint, fingerprints_of_training_set(teaching)[0]
        )
