"""A small workspace of all three studies, and what it shows. Import this only once the language is chosen."""

import hashlib
import json
from contextlib import closing
from dataclasses import asdict
from unittest.mock import patch

import numpy as np

from reprodesk.engine.core.fields import own_field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.learners.tuned_boosting import Search
from reprodesk.engine.scan.data.cohort import Cohort as ScanCohort
from reprodesk.engine.scan.data.demo import simulated_unit
from reprodesk.engine.scan.model import training
from reprodesk.engine.studies import NAMES, open_store, study_named
from reprodesk.engine.workspace.database import Database
from tests.clinics import clinic
from tests.engine.microbiome.cohorts import cohort_of, sheet

METHODS = {"embryo": "anchored", "scan": "auto", "microbiome": "ridge"}


def scans():
    """With a column of the clinic's own, whose name and words happen to be in the catalogue."""
    rows = simulated_unit(320, seed=5).scans
    words = np.where(np.arange(len(rows)) % 40, "Cases", np.arange(len(rows)).astype(str))
    return ScanCohort.of(rows.assign(Model=words), [own_field("Model", "category", "scan")])


def microbiome():
    """With no site named, and a taxon that is the rest of its family: both are given words of ReproDesk's."""
    lineages = {"Taxon 0": "k__Bacteria;f__Alphaceae", "Taxon 1": "k__Bacteria;f__Alphaceae;g__Beta"}
    return cohort_of(sheet(taxa=6).drop(columns="sample_type").rename(columns=lineages))


def train(folder):
    """Leaves a workspace, and each study's model file."""
    folder.mkdir()
    data = {"embryo": clinic(150), "scan": scans(), "microbiome": microbiome()}
    with closing(Database(folder / "lab.reprodesk", create=True)) as database:
        for name in NAMES:
            store = open_store(name, database, Job())
            store.put_data(data[name], Job())
            with patch.multiple(training, SEARCH=Search(trials=2), DRAWS=3):
                key = store.train(METHODS[name], 0, Job())
            (folder / f"{name}.rdmodel").write_bytes(store.snapshot.models[key].to_bytes())


def shown(folder):
    """By study: the verdicts and the evidence as they read today, and as they are stored."""
    found = {}
    with closing(Database(folder / "lab.reprodesk")) as database:
        for name in NAMES:
            store = open_store(name, database, Job())
            [(key, model)] = store.snapshot.models.items()
            content = (folder / f"{name}.rdmodel").read_bytes()
            found[name] = {
                "verdict": model.verdict.sentence,
                "verdict of the file": study_named(name).load_model(content, name).verdict.sentence,
                "evidence": json.dumps(asdict(store.evidence(key)), ensure_ascii=False, indent=0).splitlines(),
                "stored": json.dumps(store.stored.record("findings", key), indent=0).splitlines(),
                "model": hashlib.sha256(model.to_bytes()).hexdigest(),
            }
    return found
