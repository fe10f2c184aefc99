"""What a walk has to hand: small simulated data for each study, as files and in a workspace, with quick models."""

import shutil
from collections import defaultdict
from dataclasses import replace
from functools import cache

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.demo import simulated_lab
from reprodesk.engine.scan.data.demo import simulated_unit
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.studies import NAMES, open_store, study_named
from reprodesk.engine.study.resumable import ResumableRun
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.places import SUFFIX
from tests.engine.microbiome.cohorts import cohort_of, sheet
from tests.shortcuts import draw_no_pictures, impute_less

CYCLE_IDS = ("W1", "W2", "W3")
_TODAY = """cycle_id,patient_id,embryo_id,day,gardner,pgt,status
W1,PW1,1,5,5AA,aneuploid,frozen
W1,PW1,2,5,4AA,pending,frozen
W1,PW1,3,5,4BB,euploid,frozen
W1,PW1,4,6,3BB,euploid,frozen
W2,PW2,5,5,4AB,pending,frozen
W2,PW2,6,5,4BA,aneuploid,frozen
W3,PW3,7,5,4AA,mosaic,frozen
W3,PW3,10,5,5AA,pending,frozen
W3,PW3,8,5,3BC,,discarded
W3,PW3,9,5,4BB,euploid,frozen
"""
_EMBRYO_FILES = {
    "today": _TODAY,
    "results": _TODAY.replace("pending", "aneuploid"),
    "untidy": _TODAY.replace("4BB", "4ZZ").replace("mosaic", "perhaps").replace(",6,3BB", ",sixty,3BB"),
}


@cache
def small_data(name):
    if name == "embryo":
        return simulated_lab(150)
    if name == "scan":
        return simulated_unit(250, seed=5)
    return cohort_of(sheet(20, taxa=8), simulated=True)


_learned = {}


def make_studies_quick(monkeypatch):
    """Each study really trains and checks once, on its small data, and hands that back. Reports get blank pictures."""
    impute_less(monkeypatch)
    for name in NAMES:
        study = study_named(name)
        if name not in _learned:
            model = study.train(small_data(name), Job(), next(iter(study.methods)), 0, {})
            _learned[name] = model, study.check(small_data(name), model, Job(), 1)
        monkeypatch.setattr(study, "demo", lambda name=name: small_data(name))
        monkeypatch.setattr(study, "train", lambda *_, name=name: _learned[name][0])
        monkeypatch.setattr(study, "check", lambda *_, name=name: _learned[name][1])
    monkeypatch.setattr(ResumableRun, "seconds_left", lambda *_: 60)
    monkeypatch.setattr(ResumableRun, "run", lambda *_: None)
    draw_no_pictures(monkeypatch)


class Lab:
    def __init__(self, folder):
        self.folder = folder
        self.spreadsheets = _write_spreadsheets(folder)
        self.workspace = folder / f"Lab{SUFFIX}"
        _fill(self.workspace, self.spreadsheets["embryo"][0])
        self.saved = defaultdict(list)  # by suffix
        self.saved[SUFFIX] = [self.workspace, shutil.copy(self.workspace, folder / f"Other lab{SUFFIX}")]
        self.record_ids = [
            *CYCLE_IDS * 3,
            *small_data("embryo").retrievals["cycle_id"].iloc[::30],
            *small_data("scan").scans["patient_id"].iloc[::150],
            *small_data("microbiome").patients[:3],
        ]

    def new_path(self, suffix):
        path = self.folder / f"Saved {len(self.saved[suffix])}{suffix}"
        self.saved[suffix].append(path)
        return path

    def files_for(self, study, suffixes):
        if ".csv" in suffixes:
            return self.spreadsheets[study]
        return [path for suffix in suffixes for path in self.saved[suffix] if path.exists()]


def _write_spreadsheets(folder):
    scans = small_data("scan").flat[["patient_id", "scan_id", "scan_date", "ga_lmp", "msd", "crl", "fetal_heart"]]
    texts = {
        "embryo": _EMBRYO_FILES,
        "scan": {
            "scans": scans[:12].assign(patient_id="N" + scans["patient_id"]).to_csv(index=False),
            "untidy scans": scans[:6].assign(crl=["3", "big", "", "900", "4", "5"]).to_csv(index=False),
        },
        "microbiome": {
            "taxa": sheet(24, taxa=8).to_csv(index=False),
            "two sites": sheet(6, ("Oral", "Vaginal"), taxa=8).to_csv(index=False),
        },
    }
    for files in texts.values():
        for name, text in files.items():
            (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return {study: [folder / f"{name}.csv" for name in files] for study, files in texts.items()}


def _fill(path, todays_embryos):
    database = Database(path, True)
    for name in NAMES:
        store = open_store(name, database, Job())
        store.put_data(small_data(name), Job())
        if name == "embryo":
            study = store.study
            today = study.understand(study.read([todays_embryos], Job()), Plan(), Job()).data
            store.put_data(study.joined(store.snapshot, replace(today, simulated=True), replacing=False)[0], Job())
        store.use_model(store.train(next(iter(store.study.methods)), 0, Job()))
    database.close()
