"""What to expect of a retrieval in this lab, from only what is known before it."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, ndtri

from reprodesk.engine.core.arrays import Floats, looked_up, or_else
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed, percent
from reprodesk.engine.embryo.data.fields import NO, YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import words_of
from reprodesk.engine.embryo.model.history import history_before_retrievals
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.model.yields.expecting import RANGE, Distribution, Expectation, expectations
from reprodesk.engine.embryo.model.yields.retrievals import AMH, EUPLOID, FOLLICLES, STAGES, USABLE, History, Retrievals
from reprodesk.engine.embryo.model.yields.stages import Stage, Yields
from reprodesk.engine.embryo.outlook.forecast_support import (
    CHANCE,
    NOTHING,
    OLDER_MODEL,
    NoForecast,
    Withheld,
    no_chance_per_embryo,
    withheld_from,
)
from reprodesk.engine.embryo.outlook.per_embryo import NO_SHARED_FACTOR, NOT_OF_A_BIRTH, PerEmbryo, chance_per_embryo

RETRIEVALS = (1, 2, 3)
_KNOWN_BEFORE = ["age", "donor_age", "donated", "bmi"]
_MARKER_NAMES = {AMH: tr("AMH"), FOLLICLES: tr("follicle count")}
ASSUMPTIONS = (
    tr("A range holds the result of at least 9 in 10 women like her. It is not the doubt about the average."),
    tr("The blastocysts are those to expect if all her embryos are cultured that far."),
    tr("A usable embryo is one that can be transferred, frozen or biopsied, before any test."),
    tr("The chances assume that every usable embryo is transferred, one at a time, until one succeeds."),
    tr("Further retrievals are taken to follow soon, at the same age. Waiting lowers their chances."),
    tr("Testing sets embryos aside sooner, and does not change the chance from a whole retrieval."),
    tr("A cycle that is cancelled before the retrieval is not counted, unless the lab records it with no oocytes."),
)


class Expected(NamedTuple):
    """A count, and the range that holds 90% of women like her."""

    mean: float
    low: int
    high: int


class Chance(NamedTuple):
    """A chance with its 90% interval."""

    value: float
    low: float
    high: float


class Nothing(NamedTuple):
    """The chance of no embryo to transfer."""

    as_treated: float  # by her plan or, if she has none, with testing as often as this lab tests
    untested: float
    tested: float | None  # None where the lab's tests support no figure
    share_tested: float  # behind `as_treated`


@dataclass(frozen=True)
class Forecast:
    """What one woman can expect of a retrieval. Each of `forecast_support.FIGURES` is given, or is in `withheld`."""

    withheld: dict[str, Withheld]
    counts: dict[str, Expected] = field(default_factory=dict)  # by stage
    nothing: Nothing | None = None
    chances: tuple[Chance, ...] = ()  # of the goal, within one, two and three retrievals
    goal: str = ""  # see `per_embryo.goal_of`
    basis: str = ""  # a sentence on what it went by
    retrievals: int = 0  # that its first count was learned from

    @property
    def reasons(self) -> list[str]:
        return list(dict.fromkeys(each.words for each in self.withheld.values()))

    @property
    def note(self) -> str:
        sentences = [self.basis] if self.basis else []
        if self.nothing:
            sentences.append(_about_testing(self.nothing.share_tested))
        if self.chances and self.goal in NOT_OF_A_BIRTH:
            sentences.append(NOT_OF_A_BIRTH[self.goal])
        return " ".join([*sentences, *self.reasons])


def forecast_record(model: Model, record: Record, job: Job) -> list[Forecast]:
    """For each retrieval, as on the day before it."""
    women = Retrievals.of(record)
    planned = looked_up(words_of(record.retrievals, "pgt_planned"), {YES: 1, NO: 0})
    columns = record.retrievals.filter(_KNOWN_BEFORE)
    per_embryo = chance_per_embryo(model, columns, history_before_retrievals(model, record))
    return forecasts(model, women, women.history(), per_embryo, planned, job)


def forecasts(
    model: Model, women: Retrievals, history: History, per_embryo: PerEmbryo, planned: Floats, job: Job
) -> list[Forecast]:
    """`planned` is 1 if she plans PGT-A, 0 if not, or NaN."""
    yields = yields_of(model)
    only_blastocysts = set(model.card.stages) == {"blastocyst"}
    found = [Forecast(each) for each in withheld_from(yields, women, only_blastocysts)]
    if not model.fit.spread:
        unrelated = {CHANCE: Withheld(NoForecast.NO_CHANCE_PER_EMBRYO, NO_SHARED_FACTOR)}
        found = [Forecast(unrelated | each.withheld) for each in found]
    done = 0
    for batch in expectations(yields, women, history):
        job.report(tr("Forecasting"), done / len(women))
        done += len(batch.rows)
        figures = _Figures(batch, per_embryo, planned[batch.rows])
        for place, row in enumerate(batch.rows):
            found[row] = figures.forecast(place, found[row].withheld)
    return found


def yields_of(model: Model) -> Yields:
    if model.yields is None:
        raise Refusal(OLDER_MODEL)
    return model.yields


class _Figures:
    """Every figure of a batch, before any is withheld."""

    def __init__(self, batch: Expectation, per_embryo: PerEmbryo, planned: Floats) -> None:
        self._batch = batch
        self._goal = per_embryo.goal
        self._objections = per_embryo.objections
        stages = {name: batch.stages[name] for name in STAGES if name in batch.stages}
        self._counts = {name: (each.mean, *each.shortest_range()) for name, each in stages.items()}
        if USABLE in stages:
            self._share_tested = or_else(planned, batch.tested)
            self._untested = batch.nothing(tested=0)
            self._tested = batch.nothing(tested=1)
            self._chances = _chances(stages[USABLE], per_embryo, batch)

    def forecast(self, place: int, withheld: dict[str, Withheld]) -> Forecast:
        counts = {
            name: Expected(float(mean[place]), int(low[place]), int(high[place]))
            for name, (mean, low, high) in self._counts.items()
            if name not in withheld
        }
        if not counts:
            return Forecast(withheld)
        if CHANCE not in withheld and np.isnan(self._chances[place]).any():
            objection = self._objections.get(int(self._batch.rows[place]), "")
            withheld = withheld | {CHANCE: no_chance_per_embryo(objection)}
        nothing = None if NOTHING in withheld else self._nothing(place, can_test=EUPLOID not in withheld)
        chances = () if CHANCE in withheld else tuple(Chance(*each) for each in self._chances[place].tolist())
        basis = _basis(self._batch.start, int(self._batch.earlier[place]))
        return Forecast(withheld, counts, nothing, chances, self._goal, basis, self._batch.start.retrievals)

    def _nothing(self, place: int, can_test: bool) -> Nothing:
        untested = float(self._untested[place])
        if not can_test:
            return Nothing(untested, untested, None, 0.0)
        tested = float(self._tested[place])
        share = float(self._share_tested[place])
        return Nothing(untested + share * (tested - untested), untested, tested, share)


def _chances(usable: Distribution, per_embryo: PerEmbryo, batch: Expectation) -> Floats:
    """Woman × number of retrievals × the chance and the ends of its interval.

    Fewer embryos act much as a lower chance for each would, so the doubt about their number joins that of the chance.
    """
    chances = per_embryo.chances[batch.rows]
    weights = per_embryo.weights[batch.rows]
    average = (chances * weights).sum(axis=1)
    reach = ndtri((1 + RANGE) / 2) * np.sqrt(per_embryo.spread[batch.rows] ** 2 + usable.doubt / (1 - average) ** 2)
    shifted = [expit(logit(chances) + side * reach[:, None]) for side in (0, -1, 1)]
    centre, low, high = (logit(_within_retrievals(usable, each, weights)) for each in shifted)
    # After many embryos, what is left to doubt is mostly how many women no embryo would work for.
    if_wider = logit(_within_retrievals(usable, per_embryo.if_women_differ_more[batch.rows], weights))
    of_women = ndtri((1 + RANGE) / 2) * (centre - if_wider)
    ends = [centre, centre - np.hypot(centre - low, of_women), centre + np.hypot(high - centre, of_women)]
    return expit(np.stack(ends, axis=-1))


def _within_retrievals(usable: Distribution, chances: Floats, weights: Floats) -> Floats:
    """Retrievals fail independently only once her own factors, of yield and of implanting, are given."""
    embryos = np.arange(usable.chances.shape[-1])
    one_fails = usable.chances @ (1 - chances[:, None, :]) ** embryos[:, None]
    all_fail = [((usable.weights @ one_fails**count) * weights).sum(axis=1) for count in RETRIEVALS]
    return 1 - np.column_stack(all_fail)


def _basis(start: Stage, earlier: int) -> str:
    if start.donated:
        return tr("Based on this lab's {count:,} retrievals with donated eggs.", count=start.retrievals)
    parts = [tr("age##in a list of what a forecast went by"), *(_MARKER_NAMES[name] for name in start.markers)]
    if earlier == 1:
        parts.append(tr("an earlier retrieval"))
    elif earlier:
        parts.append(tr("{count} earlier retrievals", count=earlier))
    return tr("Based on {what}.", what=listed(parts))


def _about_testing(share: float) -> str:
    if share == 0:
        return tr("Nothing to transfer is without PGT-A.")
    if share == 1:
        return tr("Nothing to transfer is after PGT-A.")
    return tr(
        "Nothing to transfer allows for PGT-A in {share} of such retrievals, as in this lab.", share=percent(share)
    )
