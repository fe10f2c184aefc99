"""The paper's Table 1: three learners on two sets of variables, all tested on the same women."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import in_english, tr
from reprodesk.engine.reports.evidence import Section
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.evidence.held_out import ANSWER, HeldOutRun, held_out
from reprodesk.engine.scan.evidence.scores import Performance, comparison, mean_comparison, score_listings, scores
from reprodesk.engine.scan.model.fit import REGRESSION, TREES
from reprodesk.engine.scan.model.methods import METHODS
from reprodesk.engine.scan.model.training import fit_on

SETTINGS: dict[str, tuple[str, int | None]] = {
    "quick": (tr("Table 1, on a 70/30 split as in the paper"), None),
    "full": (tr("Table 1, by repeated cross-validation, for small cohorts"), 3),
}
_METHODS = {
    "few:": METHODS["auto"],
    "few-imputed:": METHODS["lightgbm-imputed"],
    "all:": METHODS["auto-complete"],
    "all-imputed:": METHODS["lightgbm-imputed-complete"],
}
# Results are stored under the English of these labels, so that either language can carry on from the other.
_ROWS = {
    tr("Regression, parsimonious"): f"few:{REGRESSION}",
    tr("Trees with gaps, parsimonious"): f"few:{TREES}",
    tr("Trees, imputed, parsimonious"): f"few-imputed:{ANSWER}",
    tr("Default choice, parsimonious"): f"few:{ANSWER}",
    tr("Regression, complete"): f"all:{REGRESSION}",
    tr("Trees with gaps, complete"): f"all:{TREES}",
    tr("Trees, imputed, complete"): f"all-imputed:{ANSWER}",
    tr("Default choice, complete"): f"all:{ANSWER}",
}
_PAIRS = {
    tr("Regression less trees, parsimonious"): (f"few:{REGRESSION}", f"few:{TREES}"),
    tr("Regression less trees, complete"): (f"all:{REGRESSION}", f"all:{TREES}"),
    tr("Trees: with gaps less imputed"): (f"few:{TREES}", f"few-imputed:{ANSWER}"),
    tr("Regression: parsimonious less complete"): (f"few:{REGRESSION}", f"all:{REGRESSION}"),
    tr("Trees: parsimonious less complete"): (f"few:{TREES}", f"all:{TREES}"),
}
_REGRESSIONS_A_FOLD = 45  # what one fold's work comes to, roughly, in fits of the regression


class TableOne:
    """Each repeat is one trial. Only its summary figures are kept, and nothing of any one woman."""

    def __init__(self, cohort: Cohort, setting: str) -> None:
        self._trial = HeldOutRun.of(cohort.taught, SETTINGS[setting][1])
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
            step = job.step(tr("Table 1"), number, len(remaining))
            held = [held_out(self._trial, self._keys.index(key), _METHODS, 0, step)]
            found = {in_english(name): scores(held, each) for name, each in _ROWS.items()}
            pairs = {in_english(name): comparison(held, *pair) for name, pair in _PAIRS.items()}
            finished(key, {"scores": found, "pairs": pairs})

    def section(self, done: Mapping[str, Any]) -> Section:
        repeats = [done[key] for key in self._keys if key in done]
        sentence = tr(
            "The paper's six models and the default, on your data: {trial}, with 95% intervals.", trial=self._trial.name
        )
        if not repeats:
            return Section(tr("Table 1"), sentence)
        if len(repeats) < len(self._keys):
            sentence += " " + tr("So far, {done} of {total} repeats.", done=len(repeats), total=len(self._keys))
        found = {name: Performance.mean(each["scores"][in_english(name)] for each in repeats) for name in _ROWS}
        pairs = {name: mean_comparison(each["pairs"][in_english(name)] for each in repeats) for name in _PAIRS}
        return Section(tr("Table 1"), sentence, [], score_listings(found, pairs))
