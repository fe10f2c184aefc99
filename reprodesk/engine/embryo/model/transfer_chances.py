"""A model's view of recorded transfers, each in the light of the woman's earlier ones."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import numpy.typing as npt
import pandas as pd
from scipy.special import expit, logit

from reprodesk.engine.core.arrays import Floats, Ints, looked_up, or_else
from reprodesk.engine.core.fields import Field
from reprodesk.engine.embryo.data.courses import places_in_course, women_of
from reprodesk.engine.embryo.data.features import grades_an_embryo
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import any_recorded, holds, numbers_of, words_of
from reprodesk.engine.embryo.model import woman
from reprodesk.engine.embryo.model.likelihood import Posterior, chance_of_count, posterior
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.model.training_set import outcomes_of, transferred_rows

# The share of implanted embryos that split into identical twins, in the UK register.
_SPLITS = {"cleavage": 0.008, "blastocyst": 0.017}
_SPLITS_AT_ANY_STAGE = 0.015


def chance_of_splitting(stages: npt.ArrayLike) -> Floats:
    return or_else(looked_up(stages, _SPLITS), _SPLITS_AT_ANY_STAGE)


@dataclass(frozen=True, eq=False)
class TransferChances:
    """Some transfers that have taken place. Their embryos are stored transfer after transfer."""

    model: Model
    record: Record
    transfers: Ints  # rows of the record's, ascending
    embryos: pd.DataFrame
    sizes: Ints
    viability: Floats
    usual_receptivity: Floats  # for a woman with no earlier transfer

    @classmethod
    def of(
        cls,
        model: Model,
        record: Record,
        transfers: Ints,
        fields: Mapping[str, Field] | None = None,
        embryos: pd.DataFrame | None = None,
    ) -> "TransferChances":
        """An embryo with none of `fields`, by default the model's, counts as ungraded.

        `embryos` are the `transferred_rows`, if the caller has them already.
        """
        model.refuse_changed_kinds(record)
        fit = model.fit
        if embryos is None:
            embryos = transferred_rows(model.as_learned(record), transfers)
        sizes = numbers_of(record.transfers, "n_transferred")[transfers].astype(np.intp)
        owner = np.repeat(np.arange(len(sizes)), sizes)
        viability, own = (
            module.learner.probability(fit.conventions.design(module.encoder, embryos, module.training_fill)).clip(0, 1)
            for module in (fit.viability, fit.receptivity)
        )
        grades = [name for name, field in (fields or model.fields).items() if grades_an_embryo(field)]
        selected = ~any_recorded(embryos, grades) & (sizes > 1)[owner]
        viability[selected] = expit(logit(viability[selected]) + fit.selection)
        # Embryos of one transfer may differ in receptivity, as when they are of two retrievals. Each keeps its chance.
        receptivity = np.zeros(len(sizes))
        np.maximum.at(receptivity, owner, own)
        viability *= own / np.maximum(receptivity[owner], 1e-300)
        return cls(model, record, transfers, embryos, sizes, viability, receptivity)

    @property
    def theta(self) -> float:
        return self.model.fit.theta

    @cached_property
    def owner(self) -> Ints:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @cached_property
    def women(self) -> Ints:
        return women_of(self.record)[self.record.retrieval_of_transfer[self.transfers]]

    @cached_property
    def log_evidence(self) -> Floats:
        """What each transfer says of her factor: nothing while its outcome is open, or at a stage not learned."""
        rung, stages = self.model.rung, self.model.card.stages
        other_stage = any_recorded(self.embryos, ["stage"]) & ~holds(self.embryos, "stage", *stages) & bool(stages)
        telling = self.record.outcomes.known(rung)[self.transfers] & (np.bincount(self.owner, other_stage) == 0)
        outcomes = outcomes_of(replace(self.record, rung_of_the_whole=rung).results.iloc[self.transfers])
        if_receptive = posterior(outcomes, self.viability, np.ones(len(self.sizes)), self.theta).likelihood
        chances = woman.outcome_given_factor(
            self.usual_receptivity, self.model.fit.spread, if_receptive, outcomes.least == 0
        )
        return np.log(chances) * telling[:, None]

    @cached_property
    def log_evidence_before(self) -> Floats:
        """The same, summed over the woman's earlier transfers."""
        place = places_in_course(self.record)[self.transfers]
        so_far = np.zeros((self.women.max(initial=0) + 1, len(woman.FACTORS)))
        before = np.zeros_like(self.log_evidence)
        for each in np.unique(place):
            rows = np.flatnonzero(place == each)
            before[rows] = so_far[self.women[rows]]
            so_far[self.women[rows]] += self.log_evidence[rows]
        return before

    @cached_property
    def receptivity(self) -> Floats:
        if not self.model.fit.spread:
            return self.usual_receptivity
        return woman.her_receptivity(self.usual_receptivity, self.model.fit.spread, self.log_evidence_before)

    @property
    def chance(self) -> Floats:
        return self.theta * self.viability * self.receptivity[self.owner]

    def chance_of_count(self, count: int) -> Floats:
        return chance_of_count(self.sizes, count, self.viability, self.receptivity, self.theta)

    def chance_of_singleton(self) -> Floats:
        """A single embryo may split. The counts learned from several embryos include their identical twins already."""
        splits = chance_of_splitting(words_of(self.embryos, "stage")[np.cumsum(self.sizes) - 1])
        return self.chance_of_count(1) * (1 - splits * (self.sizes == 1))

    def given_outcomes(self) -> Posterior:
        outcomes = outcomes_of(self.record.results.iloc[self.transfers])
        return posterior(outcomes, self.viability, self.receptivity, self.theta)
