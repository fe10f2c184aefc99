"""Training a model. Everything that is fitted, tuned or chosen here sees only the scans that it is given."""

import datetime as dt
import warnings
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import scipy

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.learners.imputation import DRAWS, Imputer, impute_once
from reprodesk.engine.learners.pooled_logistic import PooledLogistic, fit_pooled
from reprodesk.engine.learners.trees import Trees
from reprodesk.engine.learners.tuned_boosting import Search, Settings, boost, tune
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.doubts import refuse_unanswered
from reprodesk.engine.scan.data.fields import WORST, YES
from reprodesk.engine.scan.data.timeline import in_whole_weeks
from reprodesk.engine.scan.model import likeness
from reprodesk.engine.scan.model.descent import LEAST_STEEPNESS, MOST_STEEPNESS
from reprodesk.engine.scan.model.fit import AVERAGE, REGRESSION, TREES, Fit, Typical
from reprodesk.engine.scan.model.methods import METHODS, Method
from reprodesk.engine.scan.model.trained import Model, ScanCard
from reprodesk.engine.scan.model.variables import COMPLETE, LEAST_WOMEN, Layout, offered
from reprodesk.engine.stats.intervals import Z, clustered_mean
from reprodesk.engine.stats.splits import folds_by_group

LEAST_OF_EACH = 10
FOLDS = 5
SEARCH = Search()
_DRAWS_TO_CHOOSE = 3
_RESAMPLES = 12
_MOST_GROUPS = 40
_SCANS_A_GROUP = 20
_LEAST_WOMEN_A_GROUP = 5


def train(cohort: Cohort, job: Job, method: str, seed: int, mapping: dict[str, Any]) -> Model:
    job.report(tr("Preparing the scans"))
    training_set = cohort.training_set
    viable, lost = women_by_outcome(training_set)
    if min(viable, lost) < LEAST_OF_EACH:
        raise Refusal(_too_few(cohort, viable, lost))
    refuse_unanswered(cohort, mapping.get("answers", {}))
    fit, settings = _fitted(training_set, METHODS[method], seed, job, _RESAMPLES)
    learned = fit.layout.names
    names = offered(cohort, METHODS[method])
    worked_out = [name for name in cohort.worked_out if name in learned]
    looked_at = {*names, *(WORST[name] for name in worked_out)}
    card = ScanCard(
        method,
        seed,
        trained_on=dt.date.today().isoformat(),
        data_fingerprint=cohort.learned_from,
        simulated=cohort.simulated,
        women=len(np.unique(training_set.patients)),
        scans=len(training_set.scans),
        losses=lost,
        unused=[name for name in names if name in cohort.scans and name not in learned],
        not_offered=[name for name in COMPLETE if name in cohort.scans and name not in looked_at],
        worked_out=worked_out,
        whole_weeks=bool(in_whole_weeks(training_set.scans).mean() > 0.5),
        settings=settings.tuned if settings else {},
    )
    own_fields = tuple(each for each in cohort.own_fields if each.name in learned)
    return Model(card, fit, own_fields, mapping, likeness.tallies(cohort, learned))


def _too_few(cohort: Cohort, viable: int, lost: int) -> str:
    need = tr(
        "Training needs at least {least} women with a viable pregnancy and {least} with a miscarriage. "
        "There are {viable:,} and {lost:,}.",
        least=LEAST_OF_EACH,
        viable=viable,
        lost=lost,
    )
    counts = {reason.lower(): rows.sum() for reason, rows in cohort.exclusions.items() if rows.any()}
    if not counts:
        return need
    left_out = listed(f"{reason}: {number(count, ',')}" for reason, count in counts.items())
    return " ".join([need, tr("Scans left out, {reasons}.", reasons=left_out)])


def is_viable(training_set: Cohort) -> Flags:
    return (training_set.scans["viable"] == YES).to_numpy()


def women_by_outcome(training_set: Cohort) -> tuple[int, int]:
    """With a viable pregnancy, and with a miscarriage."""
    viable = is_viable(training_set)
    return len(np.unique(training_set.patients[viable])), len(np.unique(training_set.patients[~viable]))


def folds_of(training_set: Cohort, count: int, rng: np.random.Generator) -> Ints:
    """Each woman is dealt out by her outcome alone: her number of scans must not decide her fold."""
    patients = training_set.patients
    any_loss = (np.bincount(patients, ~is_viable(training_set)) > 0).astype(float)
    return folds_by_group(np.arange(len(any_loss)), any_loss, count, rng)[patients]


def fit_on(training_set: Cohort, method: Method, seed: int, job: Job) -> Fit:
    """For testing a method, which needs no intervals."""
    return _fitted(training_set, method, seed, job, resamples=0)[0]


def _fitted(training_set: Cohort, method: Method, seed: int, job: Job, resamples: int) -> tuple[Fit, Settings | None]:
    layout = Layout.of(training_set, method)
    if not layout.variables:
        nothing = tr(
            "There is nothing to learn from: no variable is recorded for {least} women and varies. "
            'Check which columns were read, or add your own as a "feature".',
            least=LEAST_WOMEN,
        )
        hint = tr("The complete set, under Advanced or --method, looks at more columns.")
        raise Refusal(nothing if method.complete else f"{nothing} {hint}")
    trainer = _Trainer(
        layout,
        layout.measured(training_set.scans),
        layout.descents(training_set.scans),
        is_viable(training_set),
        training_set.patients,
        seed,
        job.quietly(),
    )
    folds = folds_of(training_set, FOLDS, np.random.default_rng(seed))
    settings = None
    if method.trees:
        design = trainer.first_design if method.imputed else layout.design(trainer.measured)
        tuning = job.step(tr("Tuning the trees"), 0, 2)
        design = design[:, : layout.tree_width]
        settings = tune(design, trainer.viable, folds, seed, SEARCH, tuning, trainer.offset, layout.falling)
    choice = TREES if method.trees else REGRESSION
    if method.regression and settings and not method.published:
        choice = _choose(trainer, folds, settings, job.step(tr("Comparing the regression with the trees"), 2, 4))
    job.report(tr("Fitting the model"), 0.8)
    fit = Fit(
        layout,
        trainer.imputer,
        trainer.typical,
        trainer.regression(DRAWS) if method.regression else None,
        trainer.trees(settings, method.imputed) if settings else None,
        trainer.native_gaps & (not method.imputed),
        choice,
        trainer.steepness,
        trainer.resampled_trees(settings, method.imputed, resamples) if settings and resamples else (),
    )
    return fit, settings


@dataclass(frozen=True, eq=False)
class _Trainer:
    """Some training scans as arrays, and the ways to fit each part of a model to them."""

    layout: Layout
    measured: Floats
    descents: Floats  # at a steepness of 1
    viable: Flags
    patients: Ints
    seed: int
    job: Job

    @cached_property
    def imputer(self) -> Imputer:
        """Never shown the outcome, which a new scan does not have."""
        return Imputer.learn(self.measured, np.random.default_rng([self.seed, 1]), self.job)

    @cached_property
    def native_gaps(self) -> Flags:
        """Where the gaps are too few to hold some of each outcome, the trees would send them a haphazard way."""
        rarer = min(self.viable.mean(), 1 - self.viable.mean())
        return np.isnan(self.measured).sum(axis=0) * rarer >= LEAST_OF_EACH

    @cached_property
    def first_design(self) -> Floats:
        return self.layout.design(self.imputer.complete(self.measured, np.zeros_like(self.native_gaps), 1)[1])

    @cached_property
    def steepness(self) -> Floats:
        """Each descent's coefficient in a regression beside all the other columns, kept within bounds."""
        count = self.descents.shape[1]
        if not self.descents.any():
            return np.full(count, LEAST_STEEPNESS)
        design = np.column_stack([self.first_design, self.descents])
        columns = np.append(self.layout.for_regression, [True] * count)
        found = fit_pooled([design], self.viable, self.patients, columns, self.job).estimates[-count:]
        return found.clip(LEAST_STEEPNESS, MOST_STEEPNESS).round(2)

    @cached_property
    def offset(self) -> Floats:
        return (self.descents * self.steepness).sum(axis=1)

    def regression(self, draws: int) -> PooledLogistic:
        """These imputations do use the outcome: without it, the coefficients would be pulled towards zero."""
        rng = np.random.default_rng([self.seed, 2])
        with_outcome = np.column_stack([self.measured, self.viable])
        count = draws if np.isnan(self.measured).any() else 1
        designs = [self.layout.design(impute_once(with_outcome, rng, self.job)[:, :-1]) for _ in range(count)]
        return fit_pooled(designs, self.viable, self.patients, self.layout.for_regression, self.job, self.offset)

    def trees(self, settings: Settings, imputed: bool) -> Trees:
        """A scan's imputations share its weight."""
        source, filled = self.imputer.complete(self.measured, self.native_gaps & (not imputed))
        design = self.layout.design(filled)[:, : self.layout.tree_width]
        return boost(
            design, self.viable[source], settings, self.job, 1 / np.bincount(source)[source], self.offset[source]
        )

    def resampled_trees(self, settings: Settings, imputed: bool, count: int) -> tuple[Trees, ...]:
        """The bootstrap, by woman."""
        filled = self.imputer.complete(self.measured, self.native_gaps & (not imputed), draws=1)[1]
        design = self.layout.design(filled)[:, : self.layout.tree_width]
        rng = np.random.default_rng([self.seed, 4])
        women = self.patients.max() + 1
        grown = []
        for _ in range(count):
            times_drawn = np.bincount(rng.integers(women, size=women), minlength=women)
            rows = np.repeat(np.arange(len(design)), times_drawn[self.patients])
            grown.append(boost(design[rows], self.viable[rows], settings, self.job, offset=self.offset[rows]))
        return tuple(grown)

    def part(self, rows: Flags) -> "_Trainer":
        return replace(
            self,
            measured=self.measured[rows],
            descents=self.descents[rows],
            viable=self.viable[rows],
            patients=self.patients[rows],
        )

    @cached_property
    def typical(self) -> Typical:
        design = self.first_design
        spread = design.std(axis=0)
        count = min(_MOST_GROUPS, max(2, len(design) // _SCANS_A_GROUP), len(np.unique(design, axis=0)))
        with warnings.catch_warnings(action="ignore"):  # of a group left empty
            scaled = design / np.where(spread > 0, spread, 1)
            group = scipy.cluster.vq.kmeans2(scaled, count, iter=20, minit="++", rng=np.random.default_rng(0))[1]
        members = [group == each for each in range(count)]
        members = [rows for rows in members if len(np.unique(self.patients[rows])) >= _LEAST_WOMEN_A_GROUP]
        members = members or [group >= 0]
        medians = np.array([np.median(design[rows, : self.measured.shape[1]], axis=0) for rows in members])
        sizes = np.array([rows.sum() for rows in members], float)
        seen = self.layout.design(self.measured)
        ranges = np.array([np.fmin.reduce(seen), np.fmax.reduce(seen)])
        covariance = np.atleast_2d(np.cov(design, rowvar=False))
        return Typical(float(self.viable.mean()), medians, sizes / sizes.sum(), covariance, ranges)


def _choose(trainer: _Trainer, folds: Ints, settings: Settings, job: Job) -> str:
    """By log-loss, which rewards both calibration and discrimination. Only a clear lead displaces the average."""
    chances = {name: np.empty(len(folds)) for name in (REGRESSION, TREES, AVERAGE)}
    for fold in range(FOLDS):
        doing = tr("Comparing the regression with the trees: fold {fold} of {folds}", fold=fold + 1, folds=FOLDS)
        job.report(doing, fold / FOLDS)
        kept = folds != fold
        if np.isnan(trainer.measured[kept]).all(axis=0).any():
            return AVERAGE
        part = trainer.part(kept)
        learners = part.regression(_DRAWS_TO_CHOOSE), part.trees(settings, imputed=False)
        # The typical scans serve only explanations, and take no part in these chances.
        fit = Fit(part.layout, part.imputer, trainer.typical, *learners, part.native_gaps, AVERAGE, part.steepness)
        offset = (trainer.descents[~kept] * part.steepness).sum(axis=1)
        for name, found in job.wait_for(partial(fit.chances_from, trainer.measured[~kept], offset)).items():
            chances[name][~kept] = found
    losses = {name: -np.log(np.where(trainer.viable, each, 1 - each).clip(1e-9)) for name, each in chances.items()}
    better = min((REGRESSION, TREES), key=lambda name: float(losses[name].mean()))
    lead = clustered_mean(losses[AVERAGE] - losses[better], trainer.patients)
    return better if lead.value > (lead.high - lead.value) / Z else AVERAGE
