"""The paper's Table 1: three learners on two sets of variables, all tested on the same women."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from reprodesk.engine.jobs import Job
from reprodesk.engine.reports.findings import Section
from reprodesk.engine.scan.cohort import Cohort
from reprodesk.engine.scan.evidence.held_out import ANSWER, Trial, held_out
from reprodesk.engine.scan.evidence.scores import Scores, comparison, mean_comparison, score_listings, scores
from reprodesk.engine.scan.fit import REGRESSION, TREES
from reprodesk.engine.scan.methods import METHODS
from reprodesk.engine.scan.training import fit_on

SETTINGS: dict[str, tuple[str, int | None]] = {
    "quick": ("Table 1, on a 70/30 split as in the paper", None),
    "full": ("Table 1, by repeated cross-validation, for small cohorts", 3),
}
_METHODS = {
    "parsimonious:": METHODS["auto"],
    "parsimonious imputed:": METHODS["lightgbm-imputed"],
    "complete:": METHODS["auto-complete"],
    "complete imputed:": METHODS["lightgbm-imputed-complete"],
}
_ROWS = {
    f"{label}, {variables}": variables + chances
    for variables in ("parsimonious", "complete")
    for label, chances in (
        ("Regression", f":{REGRESSION}"),
        ("Trees with gaps", f":{TREES}"),
        ("Trees, imputed", f" imputed:{ANSWER}"),
        ("Default choice", f":{ANSWER}"),
    )
}
_PAIRS = {
    "Regression less trees, parsimonious": ("Regression, parsimonious", "Trees with gaps, parsimonious"),
    "Regression less trees, complete": ("Regression, complete", "Trees with gaps, complete"),
    "Trees: with gaps less imputed": ("Trees with gaps, parsimonious", "Trees, imputed, parsimonious"),
    "Regression: parsimonious less complete": ("Regression, parsimonious", "Regression, complete"),
    "Trees: parsimonious less complete": ("Trees with gaps, parsimonious", "Trees with gaps, complete"),
}
_REGRESSIONS_A_FOLD = 45  # what one fold's work comes to, roughly, in fits of the regression


class TableOne:
    """Each repeat is one trial. Only its summary figures are kept, and nothing of any one woman."""

    def __init__(self, cohort: Cohort, setting: str) -> None:
        self._trial = Trial.of(cohort.part(cohort.eligible), SETTINGS[setting][1])
        self._keys = [f"{cohort.fingerprint} {setting} {repeat}" for repeat in range(self._trial.repeats)]

    def remaining(self, done: Mapping[str, Any]) -> list[str]:
        return [key for key in self._keys if key not in done]

    def seconds_left(self, done: Mapping[str, Any], job: Job) -> float:
        folds, seconds = len(self.remaining(done)) * len(self._trial.tests(0, 0)), 0.0
        for _ in range(2 if folds else 0):  # the first also loads the libraries
            start = time.perf_counter()
            fit_on(self._trial.taught, METHODS["logistic"], 0, job.quietly())
            seconds = time.perf_counter() - start
        return seconds * _REGRESSIONS_A_FOLD * folds

    def run(self, done: Mapping[str, Any], finished: Callable[[str, Any], object], job: Job) -> None:
        remaining = self.remaining(done)
        for number, key in enumerate(remaining):
            step = job.step("Table 1", number, len(remaining))
            held = [held_out(self._trial, self._keys.index(key), _METHODS, 0, step)]
            pairs = {name: comparison(held, _ROWS[one], _ROWS[other]) for name, (one, other) in _PAIRS.items()}
            finished(key, {"scores": {name: scores(held, each) for name, each in _ROWS.items()}, "pairs": pairs})

    def section(self, done: Mapping[str, Any]) -> Section:
        repeats = [done[key] for key in self._keys if key in done]
        sentence = f"The paper's six models and the default, on your data: {self._trial.name}, with 95% intervals."
        if not repeats:
            return Section("Table 1", sentence)
        if len(repeats) < len(self._keys):
            sentence += f" So far, {len(repeats)} of {len(self._keys)} repeats."
        found = {name: Scores.mean(each["scores"][name] for each in repeats) for name in _ROWS}
        pairs = {name: mean_comparison(each["pairs"][name] for each in repeats) for name in _PAIRS}
        return Section("Table 1", sentence, [], score_listings(found, pairs))
