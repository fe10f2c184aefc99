"""The scan study, as the shared parts see it."""

from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

import pandas as pd

from reprodesk.engine.core.fields import own_field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import ids_holding
from reprodesk.engine.reports.evidence import Evidence, Section
from reprodesk.engine.scan import evidence, importing
from reprodesk.engine.scan.assessing.search import pregnancy_names
from reprodesk.engine.scan.data import demo
from reprodesk.engine.scan.data.cohort import TYPED_SCAN, Cohort
from reprodesk.engine.scan.data.fields import FIELDS, SCAN, SCHEMA
from reprodesk.engine.scan.data.timeline import with_whole_weeks_inferred
from reprodesk.engine.scan.model import description, training
from reprodesk.engine.scan.model.methods import METHODS
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.scan.paper.table_one import SETTINGS, TableOne
from reprodesk.engine.scan.records import edits, keeping, keys, typed_rows, updating
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.study.interface import Description, Imported, Snapshot, Study
from reprodesk.engine.workspace.edit_log import Change, EditLog
from reprodesk.engine.workspace.merging import Changes
from reprodesk.engine.workspace.stored import Tables

_TEMPLATE = (
    *("patient_id", "pregnancy_id", "scan_date", "lmp_date", "transfer_date", "embryo_day"),
    *("msd", "crl", "fetal_heart", "heart_rate", "mysd", "pregnancy_site"),
    *("worst_bleeding", "puqe", "age", "previous_miscarriages", "viable"),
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


class ScanStudy(Study[Cohort, Model]):
    """The study that gives an early pregnancy's chance from its scans."""

    schema = SCHEMA
    methods = MappingProxyType({name: method.label for name, method in METHODS.items()})
    method_version = 5
    checks_saved_models = True
    experiment_settings = MappingProxyType({name: label for name, (label, _) in SETTINGS.items()})

    def understand(self, grids: Sequence[Grid], plan: Plan, job: Job) -> Imported[Cohort]:
        return importing.understand(grids, plan, job)

    def to_tables(self, data: Cohort) -> Tables:
        own = {field.name: field.kind.value for field in data.own_fields}
        facts = {"own": own, "simulated": data.simulated, "by_row": data.numbered_by_row, "keys": data.lasting_keys}
        return Tables({"scans": data.scans}, facts | {"marks_whole_weeks": True})

    def from_tables(self, tables: Tables) -> Cohort:
        facts = tables.facts
        own = tuple(own_field(name, kind, SCAN) for name, kind in facts["own"].items())
        scans = tables.frames["scans"]
        scans = scans if "marks_whole_weeks" in facts else with_whole_weeks_inferred(scans)
        return Cohort(scans, own, facts["simulated"], facts["by_row"], facts.get("keys", {}))

    def with_edits(self, imported: Cohort | None, log: EditLog) -> Cohort | None:
        return typed_rows.as_staff_see_it(imported, log)

    def joined(self, snapshot: Snapshot[Cohort, Model], new: Cohort, replacing: bool) -> tuple[Cohort, list[Changes]]:
        changes: list[Changes] = []
        if snapshot.imported and not replacing:
            new, changes = updating.updated(snapshot.imported, new, _as_corrected(snapshot.imported, snapshot.log))
        if not snapshot.log.lines:
            return new, changes
        whole, entries = keeping.keeping_entries(_rows(snapshot), snapshot.log, new)
        return typed_rows.without_typed_rows(whole) or new, [*entries, *changes]

    def restored(self, snapshot: Snapshot[Cohort, Model], earlier: Cohort | None) -> Cohort | None:
        if not snapshot.log.lines:
            return earlier
        return typed_rows.without_typed_rows(keeping.keeping_entries(_rows(snapshot), snapshot.log, earlier)[0])

    def matching(self, data: Cohort, typed: str) -> dict[str, str]:
        return ids_holding(typed, pregnancy_names(data))

    def without(self, snapshot: Snapshot[Cohort, Model], patient: str) -> tuple[Cohort | None, str]:
        rest, erased = updating.without_patient(_rows(snapshot), patient)
        return rest and typed_rows.without_typed_rows(rest), erased

    def records_of(self, snapshot: Snapshot[Cohort, Model], patient: str) -> set[str]:
        return set(keys.rows_by_record(_rows(snapshot), [patient]))

    def learned_from(self, data: Cohort) -> str:
        return data.learned_from

    def cell_at(self, data: Cohort, row: int, name: str) -> str | None:
        return edits.cell_at(data, row, name)

    def changes_for(self, snapshot: Snapshot[Cohort, Model], record: str, name: str, text: str) -> list[Change]:
        field = (snapshot.data or snapshot.held).fields[name]
        return edits.changes_for(_rows(snapshot), snapshot.log, field, record, text)

    def doubt_about(self, snapshot: Snapshot[Cohort, Model], changes: Sequence[Change]) -> str:
        """Typed text has been checked already, but going back to the file's value has not."""
        return edits.new_fault(_rows(snapshot), snapshot.log, changes)

    def value_in_file(self, snapshot: Snapshot[Cohort, Model], record: str, name: str) -> Any:
        return edits.value_in_file(_rows(snapshot), record, name)

    def name_of(self, data: Cohort, record: str) -> str:
        return keys.name_of(data, record)

    def tables_for_export(self, snapshot: Snapshot[Cohort, Model]) -> dict[str, pd.DataFrame]:
        return {tr("Scans"): snapshot.data.scans} if snapshot.data else {}

    def train(self, data: Cohort, job: Job, method: str, seed: int, mapping: dict[str, Any]) -> Model:
        return training.train(data, job, method, seed, mapping)

    def check(self, data: Cohort, model: Model, job: Job, repeats: int | None = None) -> Evidence:
        return evidence.check(data, model, job, repeats)

    def check_saved(self, data: Cohort, model: Model, job: Job) -> Evidence:
        return evidence.check_saved(data, model, job)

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
        from reprodesk.engine.reports.template import write_template

        write_template(path, {tr("Scans"): [FIELDS[name] for name in _TEMPLATE]}, _ADVICE, job)


def _rows(snapshot: Snapshot[Cohort, Model]) -> Cohort:
    """A row for every record that the log may name."""
    return typed_rows.with_typed_rows(snapshot.imported, snapshot.log) or snapshot.held


def _as_corrected(imported: Cohort, log: EditLog) -> Cohort:
    """With what was typed over it, but without the scans that were typed in."""
    edited = typed_rows.as_staff_see_it(imported, log) or imported
    is_typed = edited.scans["scan_id"].str.startswith(TYPED_SCAN)
    return edited.part((~is_typed).to_numpy()) if is_typed.any() else edited


STUDY = ScanStudy()
