"""Predictions for patients that the model had not seen."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.errors import Refusal, TooFewToCheck
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.courses import retrieval_dates, women_of
from reprodesk.engine.embryo.data.features import with_derived
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import any_recorded
from reprodesk.engine.embryo.evidence.arms import GRADE, MODEL, Arms
from reprodesk.engine.embryo.model.trained import DEFAULT_METHOD, EmbryoCard, Model
from reprodesk.engine.embryo.model.training import train_on
from reprodesk.engine.embryo.model.training_set import training_set_of, transferred_embryos, transferred_rows
from reprodesk.engine.embryo.model.transfer_chances import TransferChances
from reprodesk.engine.stats.splits import folds_by_group

FOLDS = 5
_ENOUGH_FOR_ONE_REPEAT = 1500
LEAST_PATIENTS, LEAST_OF_EACH_OUTCOME = 40, 10
_LEAST_LIKELIHOOD = 1e-6  # a forest can call something impossible, and one such case would decide everything
_LATEST_SHARE, _MOSTLY_DATED = 0.2, 0.8


@dataclass(frozen=True, eq=False)
class HeldOut:
    record: Record
    rows: Ints  # the transfers tested, as rows of the record's
    by_transfer: dict[str, pd.DataFrame]  # for each arm: chance, log_loss, receptivity, multiple
    by_embryo: pd.DataFrame  # the model's, for transferred embryos: viability, chance, implanted
    refits: list[Model]
    grades: frozenset[str]
    one_refit: dict[str, Model]  # of each arm

    @property
    def results(self) -> pd.DataFrame:
        return self.record.results.iloc[self.rows]

    @property
    def pregnant(self) -> Flags:
        return self.results["success"].to_numpy()

    @property
    def patients(self) -> Ints:
        return self.record.patients[self.rows]

    @cached_property
    def graded(self) -> Flags:
        """The transfers whose every embryo has a grade. Only there is there one to beat."""
        return self.recorded(self.grades)

    def recorded(self, names: Iterable[str]) -> Flags:
        """The transfers whose every embryo has one of those fields."""
        has_grade = any_recorded(with_derived(self.record.embryos), names)
        owners, rows = transferred_embryos(self.record, self.rows)
        return ~np.isin(self.rows, owners[~np.append(has_grade, False)[rows]])

    def of(self, arm: str, name: str) -> Floats:
        return self.by_transfer[arm][name].to_numpy()


def usual_repeats(card: EmbryoCard) -> int:
    return 2 if card.method == DEFAULT_METHOD and card.transfers < _ENOUGH_FOR_ONE_REPEAT else 1


def splits(record: Record, repeats: int, seed: int) -> list[Flags]:
    """For each fold of each repeat, the transfers that are held out."""
    outcome = np.full(len(record.transfers), np.nan)
    outcome[record.with_outcome] = record.results["success"].iloc[record.with_outcome]
    counts = [len(np.unique(record.patients[which])) for which in (record.with_outcome, outcome == 1, outcome == 0)]
    if counts[0] < LEAST_PATIENTS or min(counts[1:]) < LEAST_OF_EACH_OUTCOME:
        raise TooFewToCheck(
            tr(
                "Too little data to check a model: {patients} patients have a transfer with a known outcome "
                "({pregnant} with a pregnancy, {failed} with a failure). At least {least} are needed, "
                "with {each} of each.",
                patients=counts[0],
                pregnant=counts[1],
                failed=counts[2],
                least=LEAST_PATIENTS,
                each=LEAST_OF_EACH_OUTCOME,
            )
        )
    dealt = (folds_by_group(record.patients, outcome, FOLDS, rng) for rng in np.random.default_rng(seed).spawn(repeats))
    return [folds == fold for folds in dealt for fold in range(FOLDS)]


def cross_validate(record: Record, arms: Arms, card: EmbryoCard, repeats: int, job: Job) -> HeldOut:
    """Repeats are averaged for each transfer, so that they steady the result without counting as more data."""
    tests = splits(record, repeats, card.seed)
    parts = []
    for done, test in enumerate(tests):
        step = job.step(tr("Checking: fold {done} of {count}", done=done + 1, count=len(tests)), done, len(tests))
        parts.append(try_split(record, ~test, test, arms, card, step))
    by_transfer = {arm: pd.concat([p.by_transfer[arm] for p in parts]).groupby(level=0).mean() for arm in arms.features}
    by_embryo = pd.concat([part.by_embryo for part in parts]).groupby(level=[0, 1]).mean()
    refits = [part.refits[0] for part in parts]
    return HeldOut(record, record.with_outcome, by_transfer, by_embryo, refits, arms.grades, parts[0].one_refit)


def latest_period(record: Record, arms: Arms, card: EmbryoCard, job: Job) -> HeldOut | None:
    """Trained on the earlier transfers of other patients, and tested on the latest. None without enough dates."""
    dates = record.transfer_dates
    known = dates.iloc[record.with_outcome].dropna().sort_values(kind="stable")
    if len(known) < _MOSTLY_DATED * len(record.with_outcome):
        return None
    first = known.iloc[int(len(known) * (1 - _LATEST_SHARE))]
    test = (dates >= first).to_numpy()
    earlier = (dates < first).to_numpy() & ~np.isin(record.patients, record.patients[test])
    later_retrievals = (pd.Series(retrieval_dates(record), dtype="str") >= first).to_numpy()
    step = job.step(tr("Checking the latest period"), 0, 1)
    try:
        return try_split(record, earlier, test, arms, card, step, unknown_then=later_retrievals)
    except Refusal:  # too few came before it
        return None


def try_split(
    record: Record,
    training: Flags,
    test: Flags,
    arms: Arms,
    card: EmbryoCard,
    job: Job,
    unknown_then: Flags | None = None,
) -> HeldOut:
    """`unknown_then` marks the retrievals that come too late to teach."""
    learned_from = record.of_transfers(training)
    tested = record.of_transfers(test)
    training_set = training_set_of(learned_from, _with_biopsies(record, training, test, unknown_then))
    rows = np.flatnonzero(test)[tested.with_outcome]
    embryos = transferred_rows(tested, tested.with_outcome)
    by_recipe: dict[tuple[str, frozenset[str]], TransferChances] = {}
    by_arm = {}
    for done, (arm, features) in enumerate(arms.features.items()):
        recipe = card.method if arm in (MODEL, GRADE) else DEFAULT_METHOD, features
        if recipe not in by_recipe:
            step = job.step("", done, len(arms.features))
            model = train_on(training_set.only(features), learned_from, step, recipe[0], card.seed)
            by_recipe[recipe] = TransferChances.of(model, tested, tested.with_outcome, training_set.fields, embryos)
        by_arm[arm] = by_recipe[recipe]
    by_transfer = {arm: _by_transfer(expected).set_axis(rows) for arm, expected in by_arm.items()}
    full = by_arm[MODEL]
    place = np.arange(len(full.owner)) - np.searchsorted(full.owner, full.owner)
    by_embryo = pd.DataFrame(
        {"viability": full.viability, "chance": full.chance, "implanted": full.given_outcomes().implanted},
        pd.MultiIndex.from_arrays([rows[full.owner], place]),
    )
    models = {arm: expected.model for arm, expected in by_arm.items()}
    return HeldOut(record, rows, by_transfer, by_embryo, [full.model], arms.grades, models)


def _with_biopsies(record: Record, training: Flags, test: Flags, unknown_then: Flags | None = None) -> Record:
    """The retrievals whose biopsies may teach: those of the training transfers, and other women's that had none.

    Without the last, which are often those with no euploid embryo, a fold would overrate ploidy.
    """
    women, rows = women_of(record), np.arange(len(record.retrievals))
    had_none = ~np.isin(rows, record.retrieval_of_transfer)
    if unknown_then is not None:
        had_none &= ~unknown_then
    teaching = np.isin(rows, record.retrieval_of_transfer[training]) | had_none
    return record.of_retrievals(teaching & ~np.isin(women, women[record.retrieval_of_transfer[test]]))


def _by_transfer(expected: TransferChances) -> pd.DataFrame:
    chance = 1 - expected.chance_of_count(0)
    return pd.DataFrame(
        {
            "chance": chance,
            "log_loss": -np.log(np.maximum(expected.given_outcomes().likelihood, _LEAST_LIKELIHOOD)),
            "receptivity": expected.receptivity,
            "multiple": chance - expected.chance_of_singleton(),
        }
    )
