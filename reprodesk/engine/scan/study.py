"""The scan study, as the shared parts see it."""

from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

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
from reprodesk.engine.scan.records import updating
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.study.interface import Description, Imported, Snapshot, Study
from reprodesk.engine.workspace.edit_log import EditLog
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


class ScanStudy(Study[Cohort, Model]):
    schema = SCHEMA
    methods = MappingProxyType({name: method.label for name, method in METHODS.items()})
    method_version = 3
    experiment_settings = MappingProxyType({name: label for name, (label, _) in SETTINGS.items()})

    def understand(self, grids: Sequence[Grid], plan: Plan, job: Job) -> Imported[Cohort]:
        return importing.understand(grids, plan, job)

    def to_tables(self, data: Cohort) -> Tables:
        own = {field.name: field.kind.value for field in data.own_fields}
        return Tables({"scans": data.scans}, {"own": own, "simulated": data.simulated, "by_row": data.numbered_by_row})

    def from_tables(self, tables: Tables) -> Cohort:
        own = tuple(own_field(name, kind, SCAN) for name, kind in tables.facts["own"].items())
        return Cohort(tables.frames["scans"], own, tables.facts["simulated"], tables.facts["by_row"])

    def with_edits(self, imported: Cohort | None, log: EditLog) -> Cohort | None:
        return imported

    def joined(self, snapshot: Snapshot[Cohort, Model], new: Cohort, replacing: bool) -> tuple[Cohort, list[Changes]]:
        return (new, []) if replacing or snapshot.imported is None else updating.updated(snapshot.imported, new)

    def restored(self, snapshot: Snapshot[Cohort, Model], earlier: Cohort | None) -> Cohort | None:
        return earlier

    def without(self, snapshot: Snapshot[Cohort, Model], patient: str) -> tuple[Cohort | None, str]:
        return updating.without_patient(snapshot.held, patient)

    def records_of(self, data: Cohort, patient: str) -> set[str]:
        return set()

    def learned_from(self, data: Cohort) -> str:
        return data.fingerprint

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
