"""The scan study, as the shared parts see it."""

from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

import pandas as pd

from reprodesk.engine.core.fields import own_field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.evidence import Evidence, Section
from reprodesk.engine.reports.template import write_template
from reprodesk.engine.scan import evidence, importing
from reprodesk.engine.scan.data import demo
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import FIELDS, SCAN, SCHEMA
from reprodesk.engine.scan.model import description, training
from reprodesk.engine.scan.model.methods import METHODS
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.scan.paper.table_one import SETTINGS, TableOne
from reprodesk.engine.scan.records import edits, keeping, keys, updating
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.study.imported_only import ImportedOnlyStudy
from reprodesk.engine.study.interface import Description, Imported, Snapshot
from reprodesk.engine.workspace.edit_log import Change, EditLog
from reprodesk.engine.workspace.merging import Changes
from reprodesk.engine.workspace.stored import Tables

_TEMPLATE = (
    *("patient_id", "pregnancy_id", "scan_date", "lmp_date", "transfer_date", "embryo_day", "msd", "crl"),
    *("fetal_heart", "mysd", "worst_bleeding", "puqe", "age", "previous_miscarriages", "viable"),
)
_ADVICE = (
    tr(
        "Give each scan one row. Use codes for patients, never names. Point at a header to see what its column accepts."
    ),
    tr(
        "Date a pregnancy by its last period or, after IVF, by the transfer date and the embryo's day. "
        'You can add a column "Gestation" in their place, in days or as 7+3.'
    ),
    tr(
        "Lengths are in mm. Write 0 for an embryo or a yolk sac that was not seen, and leave blank what "
        "was not measured."
    ),
    tr("Leave the outcome blank until it is known. It needs to be on only one row of a pregnancy."),
    tr("A Pregnancy ID is needed only if a woman has more than one pregnancy here."),
)


class ScanStudy(ImportedOnlyStudy[Cohort, Model]):
    schema = SCHEMA
    methods = MappingProxyType({name: method.label for name, method in METHODS.items()})
    method_version = 3
    experiment_settings = MappingProxyType({name: label for name, (label, _) in SETTINGS.items()})

    def understand(self, grids: Sequence[Grid], plan: Plan, job: Job) -> Imported[Cohort]:
        return importing.understand(grids, plan, job)

    def to_tables(self, data: Cohort) -> Tables:
        own = {field.name: field.kind.value for field in data.own_fields}
        facts = {"own": own, "simulated": data.simulated, "by_row": data.numbered_by_row, "keys": data.lasting_keys}
        return Tables({"scans": data.scans}, facts)

    def from_tables(self, tables: Tables) -> Cohort:
        facts = tables.facts
        own = tuple(own_field(name, kind, SCAN) for name, kind in facts["own"].items())
        return Cohort(tables.frames["scans"], own, facts["simulated"], facts["by_row"], facts.get("keys", {}))

    def with_edits(self, imported: Cohort | None, log: EditLog) -> Cohort | None:
        return edits.with_edits(imported, log) if imported else None

    def updated(self, held: Cohort, as_typed: Cohort, new: Cohort) -> tuple[Cohort, list[Changes]]:
        return updating.updated(held, new, as_typed)

    def keeping_entries(self, held: Cohort, log: EditLog, new: Cohort | None) -> tuple[Cohort, list[Changes]]:
        return keeping.keeping_entries(held, log, new)

    def without(self, snapshot: Snapshot[Cohort, Model], patient: str) -> tuple[Cohort | None, str]:
        return updating.without_patient(snapshot.held, patient)

    def records_of(self, snapshot: Snapshot[Cohort, Model], patient: str) -> set[str]:
        return set(keys.rows_by_record(snapshot.data or snapshot.held, [patient]))

    def learned_from(self, data: Cohort) -> str:
        return data.learned_from

    def cell_at(self, data: Cohort, row: int, name: str) -> str | None:
        return edits.cell_at(data, row, name)

    def changes_for(self, snapshot: Snapshot[Cohort, Model], record: str, name: str, text: str) -> list[Change]:
        field = (snapshot.data or snapshot.held).fields[name]
        return edits.changes_for(snapshot.held, snapshot.log, field, record, text)

    def doubt_about(self, snapshot: Snapshot[Cohort, Model], changes: Sequence[Change]) -> str:
        """Typed text has been checked already, but going back to the file's value has not."""
        return edits.new_fault(snapshot.held, snapshot.log, changes)

    def value_in_file(self, snapshot: Snapshot[Cohort, Model], record: str, name: str) -> Any:
        return edits.value_in_file(snapshot.held, record, name)

    def name_of(self, data: Cohort, record: str) -> str:
        return keys.name_of(data, record)

    def tables_for_export(self, snapshot: Snapshot[Cohort, Model]) -> dict[str, pd.DataFrame]:
        return {tr("Scans"): snapshot.data.scans} if snapshot.data else {}

    def train(self, data: Cohort, job: Job, method: str, seed: int, mapping: dict[str, Any]) -> Model:
        return training.train(data, job, method, seed, mapping)

    def check(self, data: Cohort, model: Model, job: Job, repeats: int | None = None) -> Evidence:
        return evidence.check(data, model, job, repeats)

    def current_sections(self, data: Cohort, model: Model, job: Job) -> list[Section]:
        return evidence.current_sections(data, model, job)

    def experiments(self, data: Cohort, setting: str) -> TableOne:
        return TableOne(data, setting)

    def load_model(self, content: bytes, name: str) -> Model:
        return Model.from_bytes(content, name)

    def describe(self, model: Model) -> Description:
        return description.describe(model)

    def demo(self) -> Cohort:
        return demo.simulated_unit()

    def write_template(self, path: Path, job: Job) -> None:
        write_template(path, {tr("Scans"): [FIELDS[name] for name in _TEMPLATE]}, _ADVICE, job)


STUDY = ScanStudy()
