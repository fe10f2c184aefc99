"""The embryo study, as the shared parts see it."""

from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

from reprodesk.engine.core.fields import own_field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo import evidence, importing
from reprodesk.engine.embryo.data import demo
from reprodesk.engine.embryo.data.cohort import Cohort
from reprodesk.engine.embryo.data.fields import FIELDS, SCHEMA, UNDATED
from reprodesk.engine.embryo.evidence.comparison import compare_models
from reprodesk.engine.embryo.model import description, training
from reprodesk.engine.embryo.model.trained import METHODS, Model
from reprodesk.engine.embryo.paper.experiments import SETTINGS, Experiments
from reprodesk.engine.embryo.records import updating
from reprodesk.engine.reports.evidence import Evidence, Section
from reprodesk.engine.reports.template import write_template
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.study.interface import Description, Imported, Snapshot, Study
from reprodesk.engine.workspace.edit_log import EditLog
from reprodesk.engine.workspace.merging import Changes
from reprodesk.engine.workspace.stored import Tables

_TEMPLATE = {
    tr("Cycles"): (
        *("cycle_id", "patient_id", "date", "age", "donor_age", "bmi", "amh", "endometrium", "oocytes"),
        *("previous_cycles", "n_implanted", "pregnant"),
    ),
    tr("Embryos"): (
        *("cycle_id", "embryo_id", "transferred", "day", "asebir", "gardner"),
        *(f"{name}_d{day}" for day in (2, 3) for name in UNDATED),
        *("pgt", "status"),
    ),
}
_ADVICE = (
    tr("Give each cycle one row on the Cycles sheet, and each of its embryos one row on the Embryos sheet."),
    tr("Only the IDs, which embryos were transferred, and an outcome are needed. Leave blank what you do not record."),
    tr(
        "For the outcome, give the number of embryos implanted, with 0 for none. If you do not count "
        "sacs, use Pregnant."
    ),
    tr("Leave the outcome blank until it is known. Embryos that were not transferred never count as failures."),
    tr("Use codes for patients, never names. Point at a header to see what its column accepts."),
)


class EmbryoStudy(Study[Cohort, Model]):
    schema = SCHEMA
    methods = METHODS
    method_version = 3
    reviews_replacement = True
    experiment_settings = MappingProxyType({name: setting.name for name, setting in SETTINGS.items()})

    def understand(self, grids: Sequence[Grid], plan: Plan, job: Job) -> Imported[Cohort]:
        return importing.understand(grids, plan, job)

    def to_tables(self, data: Cohort) -> Tables:
        data = data.imported
        facts = {
            "own_fields": [[field.name, field.kind.value, field.level] for field in data.own_fields],
            "simulated": data.simulated,
            "numbered_by_row": data.numbered_by_row,
        }
        return Tables({"cycles": data.cycles, "embryos": data.embryos}, facts)

    def from_tables(self, tables: Tables) -> Cohort:
        frames, facts = tables.frames, tables.facts
        own_fields = tuple(own_field(*each) for each in facts["own_fields"])
        return Cohort(frames["cycles"], frames["embryos"], own_fields, facts["simulated"], facts["numbered_by_row"])

    def update(self, old: Cohort, new: Cohort) -> tuple[Cohort, list[Changes]]:
        return updating.updated(old, new)

    def with_edits(self, imported: Cohort | None, log: EditLog) -> Cohort | None:
        return imported

    def joined(self, snapshot: Snapshot[Cohort, Model], new: Cohort, replacing: bool) -> tuple[Cohort, list[Changes]]:
        return (new, []) if replacing or snapshot.data is None else self.update(snapshot.data, new)

    def restored(self, snapshot: Snapshot[Cohort, Model], earlier: Cohort | None) -> Cohort | None:
        return earlier

    def without(self, snapshot: Snapshot[Cohort, Model], patient: str) -> tuple[Cohort | None, str]:
        assert snapshot.data
        return updating.without_patient(snapshot.data, patient)

    def records_of(self, data: Cohort, patient: str) -> set[str]:
        return updating.cycles_of_patient(data, patient)

    def learned_from(self, data: Cohort) -> str:
        return data.fingerprint

    def train(self, data: Cohort, job: Job, method: str, seed: int, mapping: dict[str, Any]) -> Model:
        return training.train(data, job, method, seed, mapping)

    def check(self, data: Cohort, model: Model, job: Job, repeats: int | None = None) -> Evidence:
        return evidence.check(data, model, job, repeats)

    def current_sections(self, data: Cohort, model: Model, job: Job) -> list[Section]:
        return evidence.current_sections(data, model, job)

    def experiments(self, data: Cohort, setting: str) -> Experiments:
        return Experiments(data.with_outcomes, SETTINGS[setting])

    def compare(self, data: Cohort, old: Model, new: Model, job: Job) -> Section:
        return compare_models(data, old, new, job)

    def load_model(self, content: bytes, name: str) -> Model:
        return Model.from_bytes(content, name)

    def describe(self, model: Model) -> Description:
        return description.describe(model)

    def demo(self) -> Cohort:
        return demo.simulated_clinic()

    def write_template(self, path: Path, job: Job) -> None:
        sheets = {sheet: [FIELDS[name] for name in names] for sheet, names in _TEMPLATE.items()}
        write_template(path, sheets, _ADVICE, job)


STUDY = EmbryoStudy()
