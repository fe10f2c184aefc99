"""The microbiome study, as the shared parts see it."""

from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

import numpy as np
import pandas as pd

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import ids_holding
from reprodesk.engine.microbiome import evidence, importing
from reprodesk.engine.microbiome.data import demo
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.data.fields import FIELDS, SCHEMA, taxon_field
from reprodesk.engine.microbiome.evidence.cohort_tables import cohort_sections
from reprodesk.engine.microbiome.evidence.outside import check_outside
from reprodesk.engine.microbiome.evidence.quality import quality_section
from reprodesk.engine.microbiome.importing.purpose import Purpose
from reprodesk.engine.microbiome.model import description, training
from reprodesk.engine.microbiome.model.methods import METHODS
from reprodesk.engine.microbiome.model.trained import Model
from reprodesk.engine.microbiome.paper.experiments import REPEATS, SETTINGS, Experiments
from reprodesk.engine.microbiome.records import edits, keeping, updating
from reprodesk.engine.reports.evidence import Evidence, Section
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.study.imported_only import ImportedOnlyStudy
from reprodesk.engine.study.interface import Description, Imported, Snapshot
from reprodesk.engine.workspace.edit_log import Change, EditLog
from reprodesk.engine.workspace.merging import Changes
from reprodesk.engine.workspace.stored import Tables

_EXAMPLE_TAXA = ("Lactobacillus", "Gardnerella", "Prevotella", "Streptococcus")  # as written
_ADVICE = (
    tr(
        "Give each sample one row, and each taxon one column. Replace the four taxa with your own, as many as you have."
    ),
    tr("Abundances may be counts, fractions or percentages. A blank is zero."),
    tr("Give a patient the same ID on all her samples, and use codes, never names."),
    tr("Leave the diagnosis blank for a patient who is only to be scored."),
    tr("You can instead import your pipeline's own files (QIIME 2, BIOM, MetaPhlAn or mothur) with their metadata."),
)


class MicrobiomeStudy(ImportedOnlyStudy[Cohort, Model]):
    """The study that tells cases from controls by their microbiome."""

    schema = SCHEMA
    methods = MappingProxyType({name: method.label for name, method in METHODS.items()})
    method_version = 4
    checks_saved_models = True
    always_checks = True
    experiment_settings = MappingProxyType(SETTINGS)

    def read(self, paths: Sequence[Path], job: Job) -> list[Grid]:
        return importing.read(paths, job)

    def understand(self, grids: Sequence[Grid], plan: Plan, job: Job) -> Imported[Cohort]:
        return importing.understand(grids, plan, job)

    def understand_beside(self, held: Cohort | None, grids: Sequence[Grid], plan: Plan, job: Job) -> Imported[Cohort]:
        return importing.understand(grids, plan, job, Purpose(known_taxa=held.taxa if held else ()))

    def understand_for(self, model: Model, grids: Sequence[Grid], plan: Plan, job: Job) -> Imported[Cohort]:
        return importing.understand(grids, plan, job, Purpose(model.scorer.all_taxa, model.card.rank))

    def to_tables(self, data: Cohort) -> Tables:
        """The shares go in one long column, as thousands of short ones are slow to save and to load."""
        taxa = pd.DataFrame({"name": data.taxa})
        shares = pd.DataFrame({"share": data.shares.ravel()})
        return Tables({"samples": data.samples, "taxa": taxa, "shares": shares}, data.facts)

    def from_tables(self, tables: Tables) -> Cohort:
        samples = tables.frames["samples"]
        taxa = tables.frames["taxa"]["name"].tolist()
        shares = np.reshape(tables.frames["shares"]["share"].to_numpy(), (len(samples), len(taxa)))
        return Cohort(samples, taxa, shares, **tables.facts)

    def with_edits(self, imported: Cohort | None, log: EditLog) -> Cohort | None:
        return edits.with_edits(imported, log) if imported else None

    def updated(self, held: Cohort, as_typed: Cohort, new: Cohort) -> tuple[Cohort, list[Changes]]:
        return updating.updated(held, new, as_typed)

    def keeping_entries(self, held: Cohort, log: EditLog, new: Cohort | None) -> tuple[Cohort, list[Changes]]:
        return keeping.keeping_entries(held, log, new)

    def matching(self, data: Cohort, typed: str) -> dict[str, str]:
        return ids_holding(typed, list(data.patients))

    def without(self, snapshot: Snapshot[Cohort, Model], patient: str) -> tuple[Cohort | None, str]:
        return updating.without_patient(snapshot.held, patient)

    def records_of(self, snapshot: Snapshot[Cohort, Model], patient: str) -> set[str]:
        return set(edits.rows_by_record(snapshot.data or snapshot.held, [patient]))

    def learned_from(self, data: Cohort) -> str:
        return data.learned_from

    def cell_at(self, data: Cohort, row: int, name: str) -> str | None:
        return edits.cell_at(data, row, name)

    def changes_for(self, snapshot: Snapshot[Cohort, Model], record: str, name: str, text: str) -> list[Change]:
        return edits.changes_for(snapshot.held, snapshot.data or snapshot.held, record, name, text)

    def value_in_file(self, snapshot: Snapshot[Cohort, Model], record: str, name: str) -> Any:
        return edits.value_in_file(snapshot.held, record, name)

    def name_of(self, data: Cohort, record: str) -> str:
        return edits.name_of(record)

    def tables_for_export(self, snapshot: Snapshot[Cohort, Model]) -> dict[str, pd.DataFrame]:
        return {tr("Samples"): snapshot.data.flat} if snapshot.data else {}

    def train(self, data: Cohort, job: Job, method: str, seed: int, mapping: dict[str, Any]) -> Model:
        # Scoring needs no diagnosis, and what was written of one, or of an ID, may be about one patient.
        words = {key: each for key, each in mapping.get("words", {}).items() if key.endswith("sample_type")}
        return training.train(data, job, method, seed, mapping | {"words": words, "confirmed": {}})

    def check(self, data: Cohort, model: Model, job: Job, repeats: int | None = None) -> Evidence:
        return evidence.check(data, model, job, repeats)

    def check_saved(self, data: Cohort, model: Model, job: Job) -> Evidence:
        return check_outside(data, model, job)

    def check_saved_beside(self, held: Cohort | None, data: Cohort, model: Model, job: Job) -> Evidence:
        return check_outside(data, model, job, held)

    def current_sections(self, data: Cohort, model: Model, job: Job) -> list[Section]:
        return [quality_section(data, job), *cohort_sections(data, job)]

    def experiments(self, data: Cohort, setting: str) -> Experiments:
        return Experiments(data, REPEATS[setting])

    def load_model(self, content: bytes, name: str) -> Model:
        return Model.from_bytes(content, name)

    def describe(self, model: Model) -> Description:
        return description.describe(model)

    def demo(self) -> Cohort:
        return demo.simulated_cohort(effect=2, new=3)

    def write_template(self, path: Path, job: Job) -> None:
        from reprodesk.engine.reports.template import write_template

        columns = [*FIELDS.values(), *(taxon_field(name, name) for name in _EXAMPLE_TAXA)]
        write_template(path, {tr("Samples"): columns}, _ADVICE, job)


STUDY = MicrobiomeStudy()
