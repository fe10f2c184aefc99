"""Applying a model to embryos: their columns with gaps settled, and their chances."""

from functools import cached_property

import numpy as np
from scipy.special import expit, logit, ndtri

from reprodesk.engine.core.arrays import Floats, Ints
from reprodesk.engine.embryo.data.features import feature_fields, grades_an_embryo, with_derived
from reprodesk.engine.embryo.data.grading import grade_tier
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import numbers_of
from reprodesk.engine.embryo.model import priors, woman
from reprodesk.engine.embryo.model.gaps import EncodedRows
from reprodesk.engine.embryo.model.support import Support
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.learners.gated import Gated
from reprodesk.engine.learners.module import Module

INTERVAL = 0.9


class Assessment:
    """What a model makes of each embryo of a record. Every array has a row for each.

    `history` has a row for each retrieval, with what the woman's earlier transfers say of her: see `history.py`.
    """

    def __init__(self, model: Model, record: Record, history: Floats | None = None) -> None:
        model.refuse_changed_kinds(record)
        self.model = model
        self.record = record
        fit = model.fit
        self.fields = feature_fields(model.own_fields)
        self.rows = with_derived(model.as_learned(record).embryo_rows())
        self.embryo = EncodedRows.of(fit.viability, fit.conventions, self.rows, model.card.unused)
        self.cycle = EncodedRows.of(fit.receptivity, fit.conventions, self.rows)
        fields = [model.fields[name] for name in fit.viability.encoder.names]
        self.grading = np.array([grades_an_embryo(field) for field in fields], bool)
        self.graded = (~np.isnan(self.embryo.positions) & self.grading).any(axis=1)
        self._support = Support(model, self.rows)
        self.withheld = self._support.withheld  # None, or the `NoChance` for which no chance may be shown
        self.comparable = self._support.comparable  # whether the model can at least order the embryo
        self.lateness = self._unlearned_lateness()
        self.learned_viability = fit.viability.learner.probability(self.embryo.design)
        # In log-odds, beyond what the model says. It serves the order alone: an embryo that has any has no chance.
        self._correction = self.lateness - self._support.excess
        odds = np.exp(self._correction)
        self.viability = self.learned_viability * odds / (1 + self.learned_viability * (odds - 1))
        self.usual_receptivity = fit.receptivity.learner.probability(self.cycle.design)
        self.history = np.zeros((len(self.rows), len(woman.FACTORS)))
        self.receptivity = self.usual_receptivity
        if history is not None:
            self.history = history[record.retrieval_of_embryo]
            self.receptivity = woman.her_receptivity(self.usual_receptivity, fit.spread, self.history)
        self.chance = fit.theta * self.viability * self.receptivity

    @cached_property
    def carried(self) -> Floats:
        """The chance of a birth once the embryo has implanted, or NaN if the lab does not record enough births."""
        if self.model.births:
            return self.model.births.chance(self.rows)
        return np.full(len(self.rows), 1.0 if self.model.gives_births else np.nan)

    @property
    def chance_euploid(self) -> Floats:
        """That a biopsy would find it so. NaN for one that has a result, and where the model cannot say."""
        if (ploidy := self.model.fit.ploidy) is None:
            return np.full(len(self.rows), np.nan)
        return np.where(self._support.has_ploidy_chance, ploidy.gate_if_seen(self.embryo.design), np.nan)

    @cached_property
    def tier(self) -> Floats:
        return grade_tier(self.rows)

    def why_withheld(self, row: int) -> str:
        """The reason and what would mend it, or nothing for an embryo that has a chance."""
        return self._support.why(row)

    def _unlearned_lateness(self) -> Floats:
        """Where a model knows nothing of days, the published step in log-odds for a day after the fifth."""
        if "day" in self.model.kinds:
            return np.zeros(len(self.rows))
        return np.nan_to_num(priors.worth("day", numbers_of(self.rows, "day")))

    @cached_property
    def doubt_from_gaps(self) -> Floats:
        """The variance that an embryo's blanks leave in the log-odds of its viability."""
        assert self.model.fit.uncertainty
        return (self.embryo.gaps @ self.model.fit.uncertainty.embryo_gaps) * self._weight_of_looks**2

    @cached_property
    def _weight_of_looks(self) -> Floats:
        """How far viability's log-odds move when those of each of its parts move by one."""
        if (ploidy := self.model.fit.ploidy) is None:
            return np.ones(len(self.rows))
        both = ploidy.both(self.embryo.design)
        return both.by_gate + both.by_beyond

    def interval(self) -> tuple[Floats, Floats]:
        """Of each embryo's chance."""
        chance, rows = self.chance, np.arange(len(self.chance))
        slopes = (
            chance * (1 - self.viability[None, :]),
            chance * (1 - self.receptivity),
            chance * (1 - self.model.fit.theta),
        )
        return self.interval_of(chance, rows[:, None], rows, *slopes)

    def interval_of(
        self, chance: Floats, embryos: Ints, cycle: Ints, by_viability: Floats, by_receptivity: Floats, by_theta: Floats
    ) -> tuple[Floats, Floats]:
        """For chances that each depend on a row of `embryos`, given their slopes in the log-odds of w, r and θ.

        `by_viability` has a row for each column of `embryos`. It is the delta method on the log-odds of the
        chance, which data pins down far better than it does w, r or θ.
        """
        fit = self.model.fit
        if fit.uncertainty is None:
            return np.full(len(chance), np.nan), np.full(len(chance), np.nan)
        each_embryo = list(zip(embryos.T, by_viability, strict=True))
        columns = [
            sum(slopes_of(fit.viability, self.embryo.design[rows]) * slope[:, None] for rows, slope in each_embryo),
            slopes_of(fit.receptivity, self.cycle.design[cycle]) * by_receptivity[:, None],
            by_theta,
        ]
        if fit.spread:  # what her history moves grows as the square of the spread, until that is large
            moved = logit(self.receptivity[cycle]) - logit(self.usual_receptivity[cycle])
            columns.append(by_receptivity * moved * 2 / (1 + fit.spread**2))
        slopes = np.column_stack(columns)
        variance = ((slopes @ fit.uncertainty.covariance) * slopes).sum(axis=1)
        variance += sum(slope**2 * self.doubt_from_gaps[rows] for rows, slope in each_embryo)
        variance += by_receptivity**2 * (self.cycle.gaps[cycle] @ fit.uncertainty.cycle_gaps)
        reach = ndtri((1 + INTERVAL) / 2) * np.sqrt(variance) / np.maximum(chance * (1 - chance), 1e-300)
        return expit(logit(chance) - reach), expit(logit(chance) + reach)

    def plausible_scores(self, rows: Ints) -> tuple[Floats, Ints]:
        """The embryos' log-odds of viability in many plausible fits, and a label that equal embryos share."""
        fit = self.model.fit
        assert fit.uncertainty
        gaps = self.embryo.gaps[rows]
        # Sorted and told apart by their features, so that neither IDs nor the order of rows can matter.
        kinds, first, kind = np.unique(
            np.column_stack([self.embryo.design[rows], gaps, self._correction[rows]]),
            axis=0,
            return_index=True,
            return_inverse=True,
        )
        design = kinds[:, : self.embryo.design.shape[1]]
        estimate = logit(fit.viability.learner.probability(design))
        scores = (estimate[:, None] + slopes_of(fit.viability, design) @ fit.plausible_fits)[kind]
        scores += self._correction[rows, None]
        # What none of them records could favour any, and so says nothing against their order.
        unknown = np.sqrt((gaps & self.grading & ~gaps.all(axis=0))[first] @ fit.uncertainty.embryo_gaps)[kind]
        if unknown.any():
            noise = np.empty_like(scores)
            noise[np.argsort(kind, kind="stable")] = np.random.default_rng(1).standard_normal(scores.shape)
            scores += (unknown * self._weight_of_looks[rows])[:, None] * noise
        return scores, kind


def slopes_of(module: Module, design: Floats) -> Floats:
    """Of each row's log-odds, in each of the module's parameters."""
    centred = np.column_stack([np.ones(len(design)), design - module.training_fill])
    if not isinstance(module.learner, Gated):
        return centred
    both = module.learner.both(design)
    return np.hstack([centred * both.by_gate[:, None], centred * both.by_beyond[:, None]])
