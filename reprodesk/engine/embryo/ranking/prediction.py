"""The chances of no pregnancy, a singleton and a multiple for recorded transfers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import numpy.typing as npt
import pandas as pd
from scipy.special import expit, logit

from reprodesk.engine.core.arrays import Floats, Ints, looked_up, or_else
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.features import grades_an_embryo
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import any_recorded
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.gaps import EncodedRows
from reprodesk.engine.embryo.model.likelihood import Posterior, chance_of_count, posterior
from reprodesk.engine.embryo.model.support import Support
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.model.training_set import outcomes_of, transfer_rows, transferred_embryos, transferred_rows
from reprodesk.engine.embryo.ranking.eligibility import ABNORMAL, Eligibility
from reprodesk.engine.embryo.ranking.letters import within_their_morphology

LEAST_COUNTED_MULTIPLES = 15
NO_TWIN_FIGURE = tr("No twin figure: the model saw too few pregnancies of several embryos with the sacs counted.")
# The share of implanted embryos that split into identical twins, in the UK register.
_SPLITS = {"cleavage": 0.008, "blastocyst": 0.017}
_SPLITS_AT_ANY_STAGE = 0.015


def chance_of_splitting(stages: npt.ArrayLike) -> Floats:
    return or_else(looked_up(stages, _SPLITS), _SPLITS_AT_ANY_STAGE)


@dataclass(frozen=True, eq=False)
class Outlook:
    """A model's view of some transfers. Embryos are stored transfer after transfer."""

    assessment: Assessment
    cycles: pd.DataFrame
    results: pd.DataFrame
    sizes: Ints
    rows: Ints  # each embryo's in the assessment, or -1 if it is not listed
    viability: Floats
    receptivity: Floats

    @classmethod
    def of(cls, model: Model, record: Record, transfers: Ints, fields: Mapping[str, Field] | None = None) -> "Outlook":
        """An embryo with none of `fields`, by default the model's, counts as ungraded."""
        fit, listed = model.fit, Assessment(model, record)
        cycles = transfer_rows(model.as_learned(record), transfers)
        sizes = cycles["n_transferred"].to_numpy().astype(np.intp)
        owner, (_, rows) = np.repeat(np.arange(len(sizes)), sizes), transferred_embryos(record, transfers)
        # An embryo with no row is a typical transferred one. Row -1 picks the value appended for it.
        typical = EncodedRows.of(fit.viability, fit.conventions, cycles).design
        viability = fit.viability.learner.probability(typical)[owner]
        viability[rows >= 0] = listed.learned_viability[rows[rows >= 0]]
        grades = [name for name, field in (fields or model.fields).items() if grades_an_embryo(field)]
        graded = any_recorded(listed.rows, grades)
        selected = ~np.append(graded, False)[rows] & (sizes > 1)[owner]
        viability[selected] = expit(logit(viability[selected].clip(0, 1)) + fit.selection)
        of_cycles = EncodedRows.of(fit.receptivity, fit.conventions, cycles).design
        receptivity = fit.receptivity.learner.probability(of_cycles)
        # Beside an untested embryo, a euploid one keeps its own receptivity, and each keeps its own chance.
        own = receptivity[owner]
        own[rows >= 0] = listed.receptivity[rows[rows >= 0]]
        np.maximum.at(receptivity, owner, own)
        viability *= own / np.maximum(receptivity[owner], 1e-300)
        return cls(
            listed, cycles, record.results.iloc[transfers], sizes, rows, viability.clip(0, 1), receptivity.clip(0, 1)
        )

    @property
    def theta(self) -> float:
        return self.assessment.model.fit.theta

    @cached_property
    def owner(self) -> Ints:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @property
    def chance(self) -> Floats:
        return self.theta * self.viability * self.receptivity[self.owner]

    def chance_of_count(self, count: int) -> Floats:
        return chance_of_count(self.sizes, count, self.viability, self.receptivity, self.theta)

    def chance_of_singleton(self) -> Floats:
        """A single embryo may split. The counts learned from several embryos include their identical twins already."""
        stages = self.assessment.rows["stage"].reindex(self.rows[np.cumsum(self.sizes) - 1])
        splits = chance_of_splitting(stages.set_axis(self.cycles.index).fillna(self.cycles["stage"]))
        return self.chance_of_count(1) * (1 - splits * (self.sizes == 1))

    def given_outcomes(self) -> Posterior:
        return posterior(outcomes_of(self.results), self.viability, self.receptivity, self.theta)


def predict(model: Model, record: Record, job: Job) -> pd.DataFrame:
    job.report(tr("Predicting"))
    transfers = np.flatnonzero(record.done)
    if not len(transfers):
        raise Refusal(tr("There is no transfer to predict: mark the embryos transferred, or give their number."))
    record = within_their_morphology(record)
    outlook = Outlook.of(model, record, transfers)
    cycles, sizes = outlook.cycles, outlook.sizes
    none, single = outlook.chance_of_count(0), outlook.chance_of_singleton()
    table = pd.DataFrame(
        {
            "cycle_id": cycles["cycle_id"],
            "p_none": none,
            "p_single": single,
            "p_multiple": (1 - none - single).clip(0),
            "n_transferred": cycles["n_transferred"],
            "note": "",
            **({"transfer_id": cycles["transfer_id"]} if cycles["transfer_id"].notna().any() else {}),
        }
    )
    if model.card.counted_multiples < LEAST_COUNTED_MULTIPLES:
        table.loc[sizes > 1, ["p_single", "p_multiple"]] = np.nan
        table.loc[sizes > 1, "note"] = NO_TWIN_FIGURE
    reasons = _reasons_for_no_figure(outlook, transferred_rows(model.as_learned(record), transfers))
    reasons |= _of_abnormal_embryos(record, transfers)
    table.loc[list(reasons), ["p_none", "p_single", "p_multiple"]] = np.nan
    table.loc[list(reasons), "note"] = list(reasons.values())
    return table


def _of_abnormal_embryos(record: Record, transfers: Ints) -> dict[int, str]:
    """By transfer. A model learns from too few of these to tell them from the normal ones."""
    found: dict[int, str] = {}
    reasons = Eligibility(record).reasons
    for reason in ABNORMAL:
        words = tr("No chance is given for an embryo that is recorded as {reason}.", reason=reason.words)
        rows = np.flatnonzero(np.isin(transfers, record.transfer_of_embryo[reasons[reason]]))
        found |= dict.fromkeys(rows.tolist(), words)
    return found


def _reasons_for_no_figure(outlook: Outlook, embryos: pd.DataFrame) -> dict[int, str]:
    """By transfer, for those that have an embryo without a chance."""
    support = Support(outlook.assessment.model, embryos, of_transfers=True)
    rows = np.flatnonzero(pd.notna(support.withheld))
    transfers, first = np.unique(outlook.owner[rows], return_index=True)
    return {int(transfer): support.why(row) for transfer, row in zip(transfers, rows[first], strict=True)}
