"""Each patient's chance of a baby from the embryos that she has, or the reason for none."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.courses import women_of
from reprodesk.engine.embryo.data.fields import TRANSFER, YES
from reprodesk.engine.embryo.data.outcomes import BIRTH as BIRTH_RUNG
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import any_recorded, holds, words_of
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.births import columns_of
from reprodesk.engine.embryo.model.gaps import EncodedRows
from reprodesk.engine.embryo.model.history import history_of
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.model.transfer_chances import chance_of_splitting
from reprodesk.engine.embryo.outlook.in_turn import Chances, Embryos, InTurn
from reprodesk.engine.embryo.outlook.per_embryo import NO_SHARED_FACTOR, NOT_OF_A_BIRTH, goal_of
from reprodesk.engine.embryo.ranking.as_of import AsOf, at_choice
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.eligibility import Eligibility
from reprodesk.engine.embryo.ranking.letters import within_their_morphology
from reprodesk.engine.embryo.ranking.patient import with_what_is_left
from reprodesk.engine.embryo.ranking.prediction import LEAST_COUNTED_MULTIPLES

ASSUMPTIONS = (
    tr("All her embryos are used if need be, one at a time, the best first. Couples who stop sooner have less."),
    tr("A frozen embryo may not survive warming. That is allowed for."),
    tr("Her earlier transfers count: after each failure, the next is a little less likely to work."),
)


class NoProspect(Enum):
    UNFIT_MODEL = "unfit_model"
    NO_SHARED_FACTOR = "no_shared_factor"
    NO_EMBRYOS = "no_embryos"
    NO_CHANCES = "no_chances"


@dataclass(frozen=True)
class Prospect:
    """One patient's. It has either `chances`, or `withheld` with the reason as the first of its notes."""

    patient_id: str  # empty if the lab has none
    cycle_ids: tuple[str, ...]
    goal: str  # see `per_embryo.goal_of`
    embryos: int  # those that the chances are from; without chances, those available
    chances: Chances | None
    withheld: NoProspect | None
    notes: tuple[str, ...]


def prospects(model: Model, record: Record, job: Job, rank_mosaics: bool = True) -> list[Prospect]:
    """For every woman of the record, in the order of her first cycle."""
    lab = _Lab(model, record, rank_mosaics)
    found = []
    for done, (retrievals, embryos) in enumerate(lab.women()):
        if done % 100 == 0:
            job.report(tr("Working out the outlook"), done / len(record.retrievals))
        found.append(lab.prospect(retrievals, embryos))
    return found


class _Lab:
    """Every embryo as of its patient's next transfer."""

    def __init__(self, model: Model, record: Record, rank_mosaics: bool) -> None:
        self._model, self._record = model, record
        then = at_choice(with_what_is_left(record)[0], AsOf(look_back=False))
        self._eligibility = Eligibility(then, rank_mosaics)
        history = history_of(model, record, then.cycle_ids, np.full(len(then.retrievals), np.nan))
        self._assessment = assessment = Assessment(model, within_their_morphology(then), history)
        rows, fit = assessment.rows, model.fit
        # The lining and hormones of her next transfer say nothing of those after it, which are of frozen embryos.
        of_one_transfer = [name for name, field in model.fields.items() if field.level == TRANSFER]
        later = rows.drop(columns=of_one_transfer, errors="ignore").assign(frozen_transfer=YES)
        self._later_cycles = EncodedRows.of(fit.receptivity, fit.conventions, later).design
        self._is_frozen = holds(rows, "status", "frozen") | holds(rows, "frozen_transfer", YES)
        self._is_frozen |= any_recorded(rows, ["freezing_date", "stored_at"])
        self._birth_columns = columns_of(rows)
        self._splitting = chance_of_splitting(words_of(rows, "stage"))
        is_open = record.done & ~record.outcomes.known(BIRTH_RUNG if model.gives_births else model.rung)
        self._awaits_outcome = np.bincount(record.retrieval_of_transfer, is_open, len(record.retrievals)) > 0

    def women(self) -> Iterator[tuple[Ints, Ints]]:
        """The rows of each one's retrievals, and of her embryos."""
        women = women_of(self._record)
        embryos = pd.Series(women[self._record.retrieval_of_embryo]).groupby(women[self._record.retrieval_of_embryo])
        of_embryos = embryos.indices
        for number, retrievals in sorted(pd.Series(women).groupby(women).indices.items(), key=lambda each: each[1][0]):
            yield np.asarray(retrievals), np.asarray(of_embryos.get(number, []), np.intp)

    def prospect(self, retrievals: Ints, embryos: Ints) -> Prospect:
        assessment, eligibility = self._assessment, self._eligibility
        available = embryos[eligibility.candidate[embryos]]
        usable = available[pd.isna(assessment.withheld[available])]
        patient_id = words_of(self._record.retrievals, "patient_id")[retrievals[0]]
        whose = "" if pd.isna(patient_id) else patient_id, tuple(self._record.cycle_ids[retrievals].tolist())
        notes = list(self._other_notes(retrievals, embryos))
        if refusal := self._refusal(available, usable):
            return Prospect(*whose, goal_of(self._model), len(available), None, refusal[0], (refusal[1], *notes))
        if len(left_out := np.setdiff1d(available, usable)):
            names = listed(map(tag, words_of(assessment.rows, "embryo_id")[left_out]), most=4)
            notes.insert(0, tr("Not counted, for want of a chance of its own: {embryos}.", embryos=names))
        goal = goal_of(self._model)
        if goal in NOT_OF_A_BIRTH:
            notes.insert(0, NOT_OF_A_BIRTH[goal])
        in_order = usable[np.lexsort((-assessment.chance[usable], eligibility.precedence[usable]))]
        return Prospect(*whose, goal, len(usable), self._chances(in_order), None, tuple(notes))

    def _refusal(self, available: Ints, usable: Ints) -> tuple[NoProspect, str] | None:
        if self._model.verdict and self._model.verdict.unfit:
            return NoProspect.UNFIT_MODEL, tr("The model failed its check. Its Evidence says why.")
        if not self._model.fit.spread:
            return NoProspect.NO_SHARED_FACTOR, NO_SHARED_FACTOR
        if not len(available):
            return NoProspect.NO_EMBRYOS, tr("She has no embryo available for transfer.")
        if not len(usable):
            return NoProspect.NO_CHANCES, self._assessment.why_withheld(available[0])
        return None

    def _other_notes(self, retrievals: Ints, embryos: Ints) -> Iterator[str]:
        if on_hold := int(self._eligibility.on_hold[embryos].sum()):
            yield tr("On hold, and not counted: {embryos}.", embryos=counted(on_hold, "embryo"))
        if self._awaits_outcome[retrievals].any():
            yield tr("One of her transfers has no final outcome yet. A pregnancy from it is not counted.")

    def _chances(self, rows: Ints) -> Chances:
        assessment, model = self._assessment, self._model
        cycles = self._later_cycles[rows]
        cycles[0] = assessment.cycle.design[rows[0]]
        survival = np.full(len(rows), model.survival)
        survival[0] = model.survival if self._is_frozen[rows[0]] else 1
        embryos = Embryos(
            assessment.embryo.design[rows],
            cycles,
            self._birth_columns[rows],
            assessment.doubt_from_gaps[rows],
            assessment.viability[rows],
            model.fit.receptivity.learner.probability(cycles),
            np.nan_to_num(assessment.carried[rows], nan=1),
            survival,
            self._splitting[rows],
        )
        chances = InTurn(model, embryos, assessment.history[rows[0]]).chances()
        if model.card.counted_multiples < LEAST_COUNTED_MULTIPLES:  # the gain of two is never shown without its risk
            return chances._replace(together=None, twins_together=None)
        return chances
