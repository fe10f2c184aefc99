"""The experiments of the 2022 paper, on a lab's own data: on all cores, and resuming where they stopped."""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import cached_property

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Cancelled, Job, cores
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.data.cohort import Cohort
from reprodesk.engine.embryo.data.fields import EMBRYO
from reprodesk.engine.embryo.evidence.held_out import FOLDS, splits
from reprodesk.engine.embryo.model.published_em import AS_PUBLISHED, Effort, plain_design
from reprodesk.engine.embryo.model.training_set import training_set_of
from reprodesk.engine.embryo.paper.baselines import PESSIMISTIC
from reprodesk.engine.embryo.paper.tables import Outcome, experiments_section
from reprodesk.engine.embryo.paper.trials import ANCHORED, WITH_CYCLE, Method, methods, run_trial
from reprodesk.engine.learners.soft_labels import KINDS, classifier_for
from reprodesk.engine.reports.evidence import Section


@dataclass(frozen=True)
class Setting:
    name: str
    repeats: int
    effort: Effort

    @property
    def wording(self) -> str:
        return tr(
            "{name}: {repeats} × {folds} folds, with {starts} of up to {steps} steps.",
            name=self.name,
            repeats=self.repeats,
            folds=FOLDS,
            starts=counted(self.effort.restarts, "start"),
            steps=self.effort.steps,
        )


SETTINGS = {"quick": Setting(tr("Quick"), 1, Effort(1, 10)), "full": Setting(tr("As published"), 10, AS_PUBLISHED)}


@dataclass(frozen=True, eq=False)
class Experiments:
    """`done` holds the outcomes of trials by key. Those that failed are tried again."""

    cohort: Cohort
    setting: Setting
    seed: int = 0

    @cached_property
    def _trials(self) -> dict[str, tuple[Method, Flags]]:
        tests = splits(self.cohort, self.setting.repeats, self.seed)
        offered = methods(has_letter="asebir" in training_set_of(self.cohort).fields)
        stem = f"{self.cohort.fingerprint[:16]} {tuple(self.setting.effort)} {self.seed}"
        # Fold by fold, so that a run stopped early has compared every method on the same folds.
        return {f"{stem} {method} {fold}": (method, test) for fold, test in enumerate(tests) for method in offered}

    def remaining(self, done: Mapping[str, Outcome]) -> list[str]:
        return [key for key in self._trials if not isinstance(done.get(key), list)]

    def section(self, done: Mapping[str, Outcome]) -> Section:
        outcomes: dict[Method, list[Outcome]] = {method: [] for method, _ in self._trials.values()}
        for key, (method, _) in self._trials.items():
            outcomes[method] += [done[key]] if key in done else []
        return experiments_section(outcomes, FOLDS * self.setting.repeats, self.setting.wording)

    def seconds_left(self, done: Mapping[str, Outcome], job: Job) -> float:
        """From timing one step of each classifier, and one trial of the anchored model."""
        remaining = [self._trials[key] for key in self.remaining(done)]
        if not remaining:
            return 0
        training_set, effort = training_set_of(self.cohort), self.setting.effort
        step = {
            "": _seconds(lambda: run_trial(self.cohort, remaining[0][1], Method(ANCHORED, "", False), effort, 0, job))
        }
        for kind in KINDS:
            _, design, _ = plain_design(training_set.level(EMBRYO), training_set.siblings, kind)
            classifier, weights = (
                classifier_for(kind, design, 0, job),
                design.mean(axis=1) if design.size else design.sum(axis=1),
            )
            step[kind] = _seconds(lambda: classifier.fit(weights))  # noqa: B023
        once = (ANCHORED, PESSIMISTIC, WITH_CYCLE)
        work = sum(
            step[m.classifier] * (1 if m.approach in once else effort.restarts * effort.steps) for m, _ in remaining
        )
        return work / cores() + len(remaining) * step[""] / 4

    def run(self, done: Mapping[str, Outcome], finished: Callable[[str, Outcome], object], job: Job) -> None:
        remaining, total = self.remaining(done), len(self._trials)
        count = total - len(remaining)
        job.report(tr("Experiments: {count:,} of {total:,} trials", count=count, total=total), count / total)
        with ThreadPoolExecutor(cores()) as pool:  # LightGBM, which takes the time, lets go of the interpreter
            running = {pool.submit(self._attempt, key, job.quietly()): key for key in remaining}
            try:
                for trial in as_completed(running):
                    finished(running[trial], trial.result())
                    count += 1
                    job.report(
                        tr("Experiments: {count:,} of {total:,} trials", count=count, total=total), count / total
                    )
            finally:
                pool.shutdown(cancel_futures=True)

    def _attempt(self, key: str, job: Job) -> Outcome:
        method, test = self._trials[key]
        job.check()
        try:
            return run_trial(self.cohort, test, method, self.setting.effort, self.seed, job)
        except Cancelled:
            raise
        except Exception as error:  # one method's failure spares the rest
            return str(error) if isinstance(error, Refusal) else type(error).__name__


def _seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start
