"""Fixtures for the scan study's tests, of the engine, the command line and the window alike."""

from dataclasses import replace
from functools import cache

import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.learners.tuned_boosting import Search
from reprodesk.engine.scan.data.demo import simulated_unit
from reprodesk.engine.scan.model import training
from reprodesk.engine.scan.model.fit import REGRESSION
from reprodesk.engine.scan.model.likeness import Tally
from reprodesk.engine.scan.study import STUDY
from reprodesk.engine.sheets.grids import read_grids
from reprodesk.engine.sheets.plan import Plan


@pytest.fixture(autouse=True)
def quick_search(monkeypatch):
    """The benchmark measures the search at full length."""
    monkeypatch.setattr(training, "SEARCH", Search(trials=2))


@pytest.fixture(scope="session")
def unit():
    return simulated_unit(500, seed=5)


@cache
def _trained(cohort):
    return STUDY.train(cohort, Job(), "auto", 0, {})


@pytest.fixture
def model(unit, quick_search):
    return _trained(unit)


class _Everything(dict):
    def get(self, *_):
        return Tally(100, 100, 100)


def as_if_it_had_seen_everything(model):
    """So that a rare scan's figure can be looked at."""
    sure = replace(model.fit.regression, covariance=model.fit.regression.covariance / 1e4)
    return replace(model, tallies=_Everything(), fit=replace(model.fit, regression=sure, choice=REGRESSION))


@pytest.fixture
def read(tmp_path):
    """Understands texts as CSV files. An answer's key is written with _ for -; `remembered` makes them old."""

    def understand(*texts, remembered=False, **answers):
        paths = [tmp_path / f"{'abc'[number]}.csv" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text("\n".join(line.strip() for line in text.strip().splitlines()), encoding="utf-8")
        plan = Plan(answers={key.replace("_", "-"): each for key, each in answers.items()})
        plan.layout = ["crl"] * remembered
        return STUDY.understand(read_grids(paths, Job()), plan, Job())

    return understand


def said(imported, blocking=True):
    return "\n".join(problem.message for problem in imported.reading.problems if problem.blocking == blocking)
