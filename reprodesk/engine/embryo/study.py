"""The embryo study, as the shared parts see it."""

from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

import pandas as pd

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo import evidence, importing
from reprodesk.engine.embryo.data.demo import simulated_lab
from reprodesk.engine.embryo.data.demo_bench import with_bench_work
from reprodesk.engine.embryo.data.demo_day import with_work_in_hand
from reprodesk.engine.embryo.data.fields import FIELDS, SCHEMA
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.evidence.comparison import compare_models
from reprodesk.engine.embryo.model import description, training
from reprodesk.engine.embryo.model.shortfalls import shortfalls
from reprodesk.engine.embryo.model.trained import METHODS, Model
from reprodesk.engine.embryo.paper.experiments import SETTINGS, Experiments
from reprodesk.engine.embryo.records import cells, edits, erasing, format_1, overriding, saving, updating
from reprodesk.engine.embryo.records.decision_log import decisions_table, recorded_decisions
from reprodesk.engine.embryo.records.inventory import inventory
from reprodesk.engine.embryo.records.replacing import replaced
from reprodesk.engine.reports.evidence import Evidence, Section
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.study.interface import Description, Imported, Lifting, Snapshot, Study
from reprodesk.engine.study.inventory import Completeness, Inventory
from reprodesk.engine.workspace.edit_log import Change, Edit, EditLog
from reprodesk.engine.workspace.merging import Changes
from reprodesk.engine.workspace.stored import StoredStudy, Tables

_SHEETS = {"retrievals": tr("Retrievals"), "embryos": tr("Embryos"), "transfers": tr("Transfers")}
_TEMPLATE = {
    "retrievals": (
        *("cycle_id", "patient_id", "retrieval_date", "age", "donor_age", "bmi", "amh", "previous_cycles"),
        *("technique", "oocytes", "mature_oocytes", "fertilised"),
    ),
    "embryos": (
        *(
            "cycle_id",
            "embryo_id",
            "fertilisation",
            "cells_d2",
            "fragmentation_d2",
            "cells_d3",
            "fragmentation_d3",
            "symmetric_d3",
        ),
        *("multinucleation_d3", "day", "gardner", "asebir", "pgt", "pgt_m", "status", "stored_at"),
    ),
    "transfers": (
        *("cycle_id", "transfer_date", "embryo_ids", "frozen_transfer", "endometrium"),
        *("hcg", "n_implanted", "heartbeats", "live_births"),
    ),
}
_ADVICE = (
    tr("Give each retrieval, each of its embryos and each transfer one row on its own sheet."),
    tr("Only the IDs, which embryos were transferred, and an outcome are needed. Leave blank what you do not record."),
    tr("On the Transfers sheet, list the embryos by their IDs, as in 1, 7. Fill in the outcomes that you follow."),
    tr("Leave the outcome blank until it is known. Embryos that were not transferred never count as failures."),
    tr("Use codes for patients, never names. Point at a header to see what its column accepts."),
)


class EmbryoStudy(Study[Record, Model]):
    """The study that ranks embryos for transfer."""

    schema = SCHEMA
    methods = METHODS
    method_version = 6
    reviews_replacement = True
    experiment_settings = MappingProxyType({name: setting.name for name, setting in SETTINGS.items()})

    def understand(self, grids: Sequence[Grid], plan: Plan, job: Job) -> Imported[Record]:
        return importing.understand(grids, plan, job)

    def understand_beside(self, held: Record | None, grids: Sequence[Grid], plan: Plan, job: Job) -> Imported[Record]:
        return importing.understand(grids, plan, job, held=None if held is None or held.numbered_by_row else held)

    def upgrade(self, stored: StoredStudy, job: Job) -> None:
        format_1.upgrade(stored, job)

    def to_tables(self, data: Record) -> Tables:
        return saving.to_tables(data)

    def from_tables(self, tables: Tables) -> Record:
        return saving.from_tables(tables)

    def with_edits(self, imported: Record | None, log: EditLog) -> Record | None:
        return edits.with_edits(imported, log)

    def joined(self, snapshot: Snapshot[Record, Model], new: Record, replacing: bool) -> tuple[Record, list[Changes]]:
        if replacing or snapshot.data is None:
            return replaced(snapshot.data, snapshot.log, new)
        return updating.updated(snapshot.data, snapshot.log, new)

    def restored(self, snapshot: Snapshot[Record, Model], earlier: Record | None) -> Record | None:
        record, _ = replaced(snapshot.data, snapshot.log, earlier or edits.NOTHING, undoing=True)
        return record if len(record.retrievals) else None

    def lifting(self, held: Record, new: Record) -> Lifting[Record] | None:
        return overriding.lifting(held, new)

    def without(self, snapshot: Snapshot[Record, Model], patient: str) -> tuple[Record | None, str]:
        return erasing.without_patient(snapshot.data or edits.NOTHING, snapshot.log, patient)

    def records_of(self, snapshot: Snapshot[Record, Model], patient: str) -> set[str]:
        return erasing.records_of_patient(snapshot.data or edits.NOTHING, snapshot.log, patient)

    def log_without(self, snapshot: Snapshot[Record, Model], patient: str) -> EditLog:
        return erasing.log_without_her_id(super().log_without(snapshot, patient), patient)

    def erase_from_notes(self, stored: StoredStudy, patient: str) -> None:
        from reprodesk.engine.embryo.quality import notebook

        notebook.erase_mentions(stored, patient)

    def learned_from(self, data: Record) -> str:
        return training.learned_from(data)

    def shortfalls(self, data: Record) -> list[str]:
        return shortfalls(data)

    def inventory(self, data: Record, columns: Sequence[Completeness]) -> Inventory:
        return inventory(data)

    def rows_on_screen(self, data: Record) -> pd.DataFrame:
        return cells.rows_on_screen(data)

    def cell_at(self, data: Record, row: int, name: str) -> str | None:
        return cells.cell_at(data, row, name)

    def changes_for(self, snapshot: Snapshot[Record, Model], record: str, name: str, text: str) -> list[Change]:
        return cells.changes_for(snapshot.data or edits.NOTHING, snapshot.log, record, name, text)

    def value_in_file(self, snapshot: Snapshot[Record, Model], record: str, name: str) -> Any:
        return cells.value_in_file(snapshot.data or edits.NOTHING, record, name)

    def taking_back(self, snapshot: Snapshot[Record, Model], record: str, name: str) -> list[Change]:
        return cells.taking_back(snapshot.data or edits.NOTHING, snapshot.log, record, name)

    def for_export(self, line: Edit) -> tuple[str, Any]:
        return cells.for_export(line)

    def doubt_about(self, snapshot: Snapshot[Record, Model], changes: Sequence[Change]) -> str:
        return cells.doubt_about(snapshot.data or edits.NOTHING, snapshot.log, changes)

    def name_of(self, data: Record, record: str) -> str:
        return cells.name_of(data, record)

    def tables_for_export(self, snapshot: Snapshot[Record, Model]) -> dict[str, pd.DataFrame]:
        if (record := snapshot.data) is None:
            return {}
        tables = {title: record.table(name) for name, title in _SHEETS.items()}
        tables[tr("Decisions")] = decisions_table(recorded_decisions(record, snapshot.log))
        return {title: table for title, table in tables.items() if len(table)}

    def train(self, data: Record, job: Job, method: str, seed: int, mapping: dict[str, Any]) -> Model:
        return training.train(data, job, method, seed, mapping)

    def check(self, data: Record, model: Model, job: Job, repeats: int | None = None) -> Evidence:
        return evidence.check(data, model, job, repeats)

    def current_sections(self, data: Record, model: Model, job: Job) -> list[Section]:
        return evidence.current_sections(data, model, job)

    def experiments(self, data: Record, setting: str) -> Experiments:
        return Experiments(data.of_transfers(data.with_outcome), SETTINGS[setting])

    def compare(self, data: Record, old: Model, new: Model, job: Job) -> Section:
        return compare_models(data, old, new, job)

    def load_model(self, content: bytes, name: str) -> Model:
        return Model.from_bytes(content, name)

    def describe(self, model: Model) -> Description:
        return description.describe(model)

    def demo(self) -> Record:
        return with_work_in_hand(with_bench_work(simulated_lab()))

    def write_template(self, path: Path, job: Job) -> None:
        from reprodesk.engine.reports.template import write_template

        sheets = {_SHEETS[sheet]: [FIELDS[name] for name in names] for sheet, names in _TEMPLATE.items()}
        write_template(path, sheets, _ADVICE, job)


STUDY = EmbryoStudy()
