"""The experiments of the 2022 paper, on a lab's own data: on all cores, and resuming where they stopped."""

from dataclasses import dataclass
from functools import cached_property, partial

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fingerprints import ALSO
from reprodesk.engine.core.jobs import Cancelled, Job, cores
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.data.fields import EMBRYO
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.evidence.held_out import FOLDS, splits
from reprodesk.engine.embryo.model.published_em import AS_PUBLISHED, Effort, plain_design
from reprodesk.engine.embryo.model.training_set import fingerprints_of_training_set, training_set_of
from reprodesk.engine.embryo.paper.baselines import PESSIMISTIC
from reprodesk.engine.embryo.paper.tables import Outcome, experiments_section
from reprodesk.engine.embryo.paper.trials import ANCHORED, WITH_CYCLE, Method, methods, run_trial
from reprodesk.engine.learners.soft_labels import KINDS, classifier_for
from reprodesk.engine.reports.evidence import Section
from reprodesk.engine.study.resumable import Done, ResumableRun, seconds_taken


@dataclass(frozen=True)
class Setting:
    """How thoroughly the experiments are run."""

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


Trial = tuple[Method, Flags]  # a method, and the transfers that it is tested on


@dataclass(frozen=True, eq=False)
class Experiments(ResumableRun[Trial]):
    """Every method on every fold. An outcome is a list of figures or, in words, why the trial failed."""

    record: Record
    setting: Setting
    seed: int = 0

    on_all_cores = True

    @cached_property
    def trials(self) -> dict[str, Trial]:
        tests = splits(self.record, self.setting.repeats, self.seed)
        offered = methods(has_letter="asebir" in training_set_of(self.record).fields)
        data = ALSO.join(part[:16] for part in fingerprints_of_training_set(self.record))
        stem = f"{data} {tuple(self.setting.effort)} {self.seed}"
        # Fold by fold, so that a run stopped early has compared every method on the same folds.
        return {f"{stem} {method} {fold}": (method, test) for fold, test in enumerate(tests) for method in offered}

    def failed(self, outcome: Outcome) -> bool:
        return not isinstance(outcome, list)

    def progress(self, count: int, total: int) -> str:
        return tr("Experiments: {count:,} of {total:,} trials", count=count, total=total)

    def section(self, done: Done) -> Section:
        by_method: dict[Method, list[Outcome]] = {method: [] for method, _ in self.trials.values()}
        for (method, _), outcome in self.outcomes(done):
            by_method[method].append(outcome)
        return experiments_section(by_method, FOLDS * self.setting.repeats, self.setting.wording)

    def seconds_for(self, trials: list[Trial], job: Job) -> float:
        """From timing one step of each classifier, and one trial of the anchored model."""
        effort = self.setting.effort
        test = trials[0][1]
        anchored = seconds_taken(partial(run_trial, self.record, test, Method(ANCHORED, "", False), effort, 0, job))
        step = {"": anchored}
        training_set = training_set_of(self.record)
        for kind in KINDS:
            _, design, _ = plain_design(training_set.side(EMBRYO), training_set.siblings, kind)
            weights = design.mean(axis=1) if design.size else design.sum(axis=1)
            step[kind] = seconds_taken(partial(classifier_for(kind, design, 0, job).fit, weights))
        work = 0.0
        for method, _ in trials:
            fitted_once = method.approach in (ANCHORED, PESSIMISTIC, WITH_CYCLE)
            work += step[method.classifier] * (1 if fitted_once else effort.restarts * effort.steps)
        return work / cores() + len(trials) * anchored / 4

    def outcome(self, trial: Trial, job: Job) -> Outcome:
        method, test = trial
        job.check()
        try:
            return run_trial(self.record, test, method, self.setting.effort, self.seed, job)
        except Cancelled:
            raise
        except Exception as error:  # one method's failure spares the rest
            return error.args[0] if isinstance(error, Refusal) else type(error).__name__
