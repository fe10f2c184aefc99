"""The paper's Table 1: three learners on two sets of variables, all tested on the same women."""

from functools import partial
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
from reprodesk.engine.study.resumable import Done, ResumableRun, seconds_taken

SETTINGS: dict[str, tuple[str, int | None]] = {
    "quick": (tr("Table 1, on a 70/30 split as in the paper"), None),
    "full": (tr("Table 1, by repeated cross-validation, for small cohorts"), 3),
}
_METHODS = {
    "few:": METHODS["auto"]._replace(published=True),
    "few-imputed:": METHODS["lightgbm-imputed"]._replace(published=True),
    "few-default:": METHODS["auto"],
    "all:": METHODS["auto-complete"]._replace(published=True),
    "all-imputed:": METHODS["lightgbm-imputed-complete"]._replace(published=True),
    "all-default:": METHODS["auto-complete"],
}
# Results are stored under the English of these labels, so that either language can carry on from the other.
_ROWS = {
    tr("Regression, parsimonious"): f"few:{REGRESSION}",
    tr("Trees with gaps, parsimonious"): f"few:{TREES}",
    tr("Trees, imputed, parsimonious"): f"few-imputed:{ANSWER}",
    tr("Default choice, parsimonious"): f"few-default:{ANSWER}",
    tr("Regression, complete"): f"all:{REGRESSION}",
    tr("Trees with gaps, complete"): f"all:{TREES}",
    tr("Trees, imputed, complete"): f"all-imputed:{ANSWER}",
    tr("Default choice, complete"): f"all-default:{ANSWER}",
}
_PAIRS = {
    tr("Regression less trees, parsimonious"): (f"few:{REGRESSION}", f"few:{TREES}"),
    tr("Regression less trees, complete"): (f"all:{REGRESSION}", f"all:{TREES}"),
    tr("Trees: with gaps less imputed"): (f"few:{TREES}", f"few-imputed:{ANSWER}"),
    tr("Regression: parsimonious less complete"): (f"few:{REGRESSION}", f"all:{REGRESSION}"),
    tr("Trees: parsimonious less complete"): (f"few:{TREES}", f"all:{TREES}"),
}
_REGRESSIONS_A_FOLD = 65  # what one fold's work comes to, roughly, in fits of the regression


class TableOne(ResumableRun[int]):
    """The paper's Table 1 on one cohort. Each repeat is a trial, and nothing of any one woman is kept."""

    def __init__(self, cohort: Cohort, setting: str) -> None:
        self._run = HeldOutRun.of(cohort.training_set, SETTINGS[setting][1])
        self._stem = f"{cohort.learned_from} {setting}"

    @property
    def trials(self) -> dict[str, int]:
        return {f"{self._stem} {repeat}": repeat for repeat in range(self._run.repeats)}

    def seconds_for(self, trials: list[int], job: Job) -> float:
        fit_regression = partial(fit_on, self._run.training_set, METHODS["logistic"], 0, job.quietly())
        fit_regression()  # loads the libraries, which is not to be timed
        folds = len(trials) * len(self._run.tests(0, 0))
        return seconds_taken(fit_regression) * _REGRESSIONS_A_FOLD * folds

    def progress(self, count: int, total: int) -> str:
        return tr("Table 1")

    def outcome(self, trial: int, job: Job) -> dict[str, Any]:
        held = [held_out(self._run, trial, _METHODS, 0, job)]
        found = {in_english(name): scores(held, each) for name, each in _ROWS.items()}
        pairs = {in_english(name): comparison(held, *pair) for name, pair in _PAIRS.items()}
        return {"scores": found, "pairs": pairs}

    def section(self, done: Done) -> Section:
        repeats = [outcome for _, outcome in self.outcomes(done)]
        sentence = tr(
            "The paper's six models and the default, on your data: {trial}, with 95% intervals.", trial=self._run.name
        )
        if not repeats:
            return Section(tr("Table 1"), sentence)
        if len(repeats) < self._run.repeats:
            sentence += " " + tr("So far, {done} of {total} repeats.", done=len(repeats), total=self._run.repeats)
        found = {name: Performance.mean(each["scores"][in_english(name)] for each in repeats) for name in _ROWS}
        pairs = {name: mean_comparison(each["pairs"][in_english(name)] for each in repeats) for name in _PAIRS}
        return Section(tr("Table 1"), sentence, [], score_listings(found, pairs))
