"""Each patient's chance of a baby from the embryos that she has, or the reason for none."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import cast

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.courses import women_of
from reprodesk.engine.embryo.data.fates import Fates
from reprodesk.engine.embryo.data.fields import TRANSFER, YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import any_recorded, holds, words_of
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.births import columns_of
from reprodesk.engine.embryo.model.gaps import EncodedRows
from reprodesk.engine.embryo.model.history import history_of
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.model.transfer_chances import chance_of_splitting
from reprodesk.engine.embryo.outlook.in_turn import Chances, Embryos, InTurn
from reprodesk.engine.embryo.outlook.left_out import NOTES, LeftOut, why_left_out
from reprodesk.engine.embryo.outlook.per_embryo import NO_SHARED_FACTOR, NOT_OF_A_BIRTH, goal_of
from reprodesk.engine.embryo.outlook.under_way import UnderWay, transfers_under_way
from reprodesk.engine.embryo.ranking.as_of import AsOf, at_choice
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.eligibility import Eligibility
from reprodesk.engine.embryo.ranking.letters import within_their_morphology
from reprodesk.engine.embryo.ranking.patient import with_what_is_left
from reprodesk.engine.embryo.ranking.prediction import LEAST_COUNTED_MULTIPLES

_ALL_USED = tr(
    "All her embryos are used if need be, one at a time, the best first. Couples who stop sooner have a lower chance."
)
_WARMING = tr("A frozen embryo may not survive warming. That is allowed for.")
_EARLIER = tr("Her earlier transfers count: after each failure, the next is a little less likely to work.")
ASSUMPTIONS = (_ALL_USED, _WARMING, _EARLIER)


class NoProspect(Enum):
    UNFIT_MODEL = "unfit_model"
    NO_SHARED_FACTOR = "no_shared_factor"
    NO_EMBRYOS = "no_embryos"
    RESULTS_AWAITED = "results_awaited"
    ON_HOLD = "on_hold"
    NO_CHANCES = "no_chances"


@dataclass(frozen=True)
class Prospect:
    """One patient's outlook. It has either `chances`, or `withheld` with the reason as the first of its notes."""

    patient_id: str  # empty if the lab has none
    cycle_ids: tuple[str, ...]
    goal: str  # see `per_embryo.goal_of`
    embryos: int  # those that the chances are from; without chances, those available
    chances: Chances | None
    withheld: NoProspect | None
    notes: tuple[str, ...]
    under_way: UnderWay | None = None  # said before anything else
    left_out: dict[LeftOut, int] = field(default_factory=dict)
    earlier: int = 0  # her transfers whose outcomes the chances allow for
    first_is_frozen: bool = False

    @property
    def note(self) -> str:
        return " ".join([self.under_way.caution, *self.notes] if self.under_way else self.notes)

    @property
    def allows_for_warming(self) -> bool:
        """Every embryo after the first is frozen by its turn."""
        return self.first_is_frozen or self.embryos > 1

    @property
    def assumptions(self) -> list[str]:
        """Those that apply to her."""
        applies = {_ALL_USED: self.embryos > 1, _WARMING: self.allows_for_warming, _EARLIER: self.earlier > 0}
        return [words for words, does in applies.items() if does]


def prospects(model: Model, record: Record, job: Job, rank_mosaics: bool = True) -> list[Prospect]:
    """For every woman of the record, in the order of her first cycle."""
    lab = _Lab(model, record, rank_mosaics)
    found = []
    for done, (woman, retrievals, embryos) in enumerate(lab.women()):
        if done % 100 == 0:
            job.report(tr("Working out the outlook"), done / len(record.retrievals))
        found.append(lab.prospect(woman, retrievals, embryos))
    return found


def _rows_by_woman(women: Ints) -> dict[int, Ints]:
    return cast(dict[int, Ints], pd.Series(women).groupby(women).indices)


class _Lab:
    """Every embryo as of its patient's next transfer."""

    def __init__(self, model: Model, record: Record, rank_mosaics: bool) -> None:
        self._model = model
        self._record = record
        then = at_choice(with_what_is_left(record)[0], AsOf(look_back=False))
        self._eligibility = Eligibility(then, rank_mosaics)
        history = history_of(model, record, then.cycle_ids, np.full(len(then.retrievals), np.nan))
        self._assessment = assessment = Assessment(model, within_their_morphology(then), history)
        rows = assessment.rows
        fit = model.fit
        # The lining and hormones of her next transfer say nothing of those after it, which are of frozen embryos.
        of_one_transfer = [name for name, each in model.fields.items() if each.level == TRANSFER]
        later = rows.drop(columns=of_one_transfer, errors="ignore").assign(frozen_transfer=YES)
        self._later_cycles = EncodedRows.of(fit.receptivity, fit.conventions, later).design
        self._later_gaps = assessment.cycle.gaps & ~np.isin(fit.receptivity.encoder.names, of_one_transfer)
        fates = Fates(rows)
        has_been_warmed = fates.in_culture & any_recorded(rows, ["warming_date"])
        self._is_frozen = (fates.frozen | holds(rows, "frozen_transfer", YES)) & ~has_been_warmed
        self._birth_columns = columns_of(rows)
        self._splitting = chance_of_splitting(words_of(rows, "stage"))
        self._names = words_of(rows, "embryo_id")
        self._why_left_out = why_left_out(then.embryos, self._eligibility, pd.isna(assessment.withheld))
        self._under_way = transfers_under_way(record)
        is_known = record.done & record.outcomes.known(model.rung)
        is_untold = record.done & ~is_known
        is_untold[[each.row for each in self._under_way.values()]] = False
        self._known = np.bincount(record.retrieval_of_transfer[is_known], minlength=len(record.retrievals))
        self._untold = np.bincount(record.retrieval_of_transfer[is_untold], minlength=len(record.retrievals))

    def women(self) -> Iterator[tuple[int, Ints, Ints]]:
        """Each one's number, and the rows of her retrievals and of her embryos."""
        women = women_of(self._record)
        retrievals = _rows_by_woman(women)
        embryos = _rows_by_woman(women[self._record.retrieval_of_embryo])
        for woman in pd.unique(women).tolist():
            yield woman, retrievals[woman], embryos.get(woman, np.empty(0, np.intp))

    def prospect(self, woman: int, retrievals: Ints, embryos: Ints) -> Prospect:
        assessment = self._assessment
        eligibility = self._eligibility
        available = embryos[eligibility.candidate[embryos]]
        usable = available[pd.isna(assessment.withheld[available])]
        patient_id = words_of(self._record.retrievals, "patient_id")[retrievals[0]]
        left_out = self._left_out(embryos)
        hers = Prospect(
            patient_id="" if pd.isna(patient_id) else patient_id,
            cycle_ids=tuple(self._record.cycle_ids[retrievals].tolist()),
            goal=goal_of(self._model),
            embryos=len(available),
            chances=None,
            withheld=None,
            notes=tuple(self._notes(retrievals, left_out)),
            under_way=self._under_way.get(woman),
            left_out={reason: len(rows) for reason, rows in left_out.items()},
            earlier=int(self._known[retrievals].sum()),
        )
        if refusal := self._refusal(available, usable, left_out):
            return replace(hers, withheld=refusal[0], notes=(refusal[1], *hers.notes))
        if hers.goal in NOT_OF_A_BIRTH:
            hers = replace(hers, notes=(NOT_OF_A_BIRTH[hers.goal], *hers.notes))
        in_order = usable[np.lexsort((-assessment.chance[usable], eligibility.precedence[usable]))]
        first_is_frozen = bool(self._is_frozen[in_order[0]])
        return replace(hers, embryos=len(usable), chances=self._chances(in_order), first_is_frozen=first_is_frozen)

    def _left_out(self, embryos: Ints) -> dict[LeftOut, Ints]:
        why = self._why_left_out[embryos]
        return {reason: embryos[why == reason] for reason in LeftOut if reason in why}

    def _refusal(self, available: Ints, usable: Ints, left_out: dict[LeftOut, Ints]) -> tuple[NoProspect, str] | None:
        if self._model.verdict and self._model.verdict.unfit:
            return NoProspect.UNFIT_MODEL, tr("The model failed its check. Its Evidence says why.")
        if not self._model.fit.spread:
            return NoProspect.NO_SHARED_FACTOR, NO_SHARED_FACTOR
        if len(usable):
            return None
        if len(available):
            return NoProspect.NO_CHANCES, self._assessment.why_withheld(available[0])
        if LeftOut.AWAITED in left_out:
            return NoProspect.RESULTS_AWAITED, tr("Her PGT results are awaited. Her chance depends on them.")
        if LeftOut.ON_HOLD in left_out:
            return NoProspect.ON_HOLD, tr("Every embryo that she could have transferred is on hold. Rank says why.")
        return NoProspect.NO_EMBRYOS, tr("She has no embryo available for transfer.")

    def _notes(self, retrievals: Ints, left_out: dict[LeftOut, Ints]) -> Iterator[str]:
        for reason, rows in left_out.items():
            names = listed(map(tag, self._names[rows]), most=4)
            yield NOTES[reason].format(embryos=f"{counted(len(rows), 'embryo')} ({names})")
        if self._untold[retrievals].any():
            yield tr("An earlier transfer of hers has no final outcome, and is not allowed for.")

    def _chances(self, rows: Ints) -> Chances:
        assessment = self._assessment
        model = self._model
        cycles = self._later_cycles[rows]
        cycles[0] = assessment.cycle.design[rows[0]]
        cycle_gaps = self._later_gaps[rows]
        cycle_gaps[0] = assessment.cycle.gaps[rows[0]]
        survival_today = np.where(self._is_frozen[rows], model.survival, 1.0)
        survival = np.full(len(rows), model.survival)
        survival[0] = survival_today[0]
        embryos = Embryos(
            assessment.embryo.design[rows],
            cycles,
            self._birth_columns[rows],
            assessment.doubt_from_gaps[rows],
            cycle_gaps,
            assessment.viability[rows],
            model.fit.receptivity.learner.probability(cycles),
            np.nan_to_num(assessment.carried[rows], nan=1),
            survival,
            survival_today,
            self._splitting[rows],
        )
        chances = InTurn(model, embryos, assessment.history[rows[0]]).chances()
        if model.card.counted_multiples < LEAST_COUNTED_MULTIPLES:  # the gain of two is never shown without its risk
            return chances._replace(together=None, twins_together=None)
        return chances
