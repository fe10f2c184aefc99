"""Each cycle's embryos in order, with their chances where a model supports them, and a note on each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.grading import grade_tier, morphologies
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import Row, column, numbers_of, rows_of, words_of
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.history import history_of
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.as_of import AS_RECORDED, KEY_IN_THE_RECORD, AsOf, at_choice
from reprodesk.engine.embryo.ranking.by_grade import Grades
from reprodesk.engine.embryo.ranking.caveats import (
    of_model,
    of_the_record,
    overridden_exclusions,
    pgt_texts,
    tag,
    why_no_candidate,
)
from reprodesk.engine.embryo.ranking.certainty import WORTH_CALLING, certainty
from reprodesk.engine.embryo.ranking.eligibility import Eligibility
from reprodesk.engine.embryo.ranking.letters import contradicted_letters, within_their_morphology
from reprodesk.engine.embryo.ranking.placing import Placing

COLUMNS = [
    *("cycle_id", "embryo_id", "rank", "chance", "chance_low", "chance_high"),
    *("viability", "p_best", "asebir", "note"),
]
ABOVE, BELOW = tr("above its grade"), tr("below its grade")
_FIGURES = ("chance", "chance_low", "chance_high", "chance_birth", "chance_euploid", "viability")


@dataclass(frozen=True, eq=False)
class Ranking:
    """The embryo study's answer: each cycle's embryos in order, with their chances and notes."""

    record: Record  # as of the transfer in view
    view: AsOf
    # Cycle by cycle: the ranked, those on hold, and the excluded. The index is the embryo's row in the record.
    table: pd.DataFrame
    assessed: Assessment | None  # None where the order is by grade alone
    why_no_model: str
    alerts: list[str]  # those of the notes that someone should act on before choosing

    @cached_property
    def embryos(self) -> dict[int, Row]:
        """The table's rows without their blanks, by its index and in its order. For one patient, this is quicker."""
        return dict(zip(self.table.index.tolist(), rows_of(self.table), strict=True))

    @property
    def ranked(self) -> dict[int, Row]:
        return {row: embryo for row, embryo in self.embryos.items() if "rank" in embryo}

    @property
    def model(self) -> Model | None:
        return self.assessed.model if self.assessed else None

    @property
    def assessment(self) -> Assessment:
        """For work on an embryo that has a chance."""
        assert self.assessed
        return self.assessed

    @property
    def simulated(self) -> bool:
        return self.record.simulated or bool(self.model and self.model.card.simulated)


def by_grade_because(why: str) -> str:
    return tr("The order is by grade, and no chances are given: {why}", why=why)


def why_unusable(model: Model | None) -> str:
    """Empty if the model may order embryos."""
    if model is None:
        return by_grade_because(tr("no model is in use yet."))
    if model.verdict is None or not model.verdict.unfit:
        return ""
    if model.verdict.finding == "worse":
        return by_grade_because(tr("the model was found to be worse than your own grading."))
    return by_grade_because(tr("the model failed its check. Its Evidence says why."))


def rank(
    model: Model | None,
    record: Record,
    job: Job,
    view: AsOf = AS_RECORDED,
    why_no_model: str = "",
    whole: Record | None = None,
) -> Ranking:
    """With a reason in `why_no_model`, the model is left out even if it could be used.

    If `record` lacks some of its patients' cycles, `whole` has them all, so that her earlier transfers count.
    """
    job.report(tr("Ranking"))
    why_no_model = why_no_model or why_unusable(model)
    then = at_choice(record, view)
    counted = within_their_morphology(then)
    rows = counted.embryos
    eligibility = Eligibility(then, view.rank_mosaics)
    assessment = None
    if model and not why_no_model:
        in_view = numbers_of(then.transfers, KEY_IN_THE_RECORD)
        assessment = Assessment(model, counted, history_of(model, whole or record, then.cycle_ids, in_view))
    choice = np.zeros(len(rows), np.intp) if view.together else then.retrieval_of_embryo
    placing = Placing(choice, eligibility, Grades(rows), assessment)
    order = _Order(then, choice, eligibility, placing, assessment)
    order.judge(job)

    alerts = [
        *(() if view.look_back else overridden_exclusions(record, then)),
        *contradicted_letters(then.embryos, rows),
    ]
    alerts = [(row, sentence) for row, sentence in alerts if eligibility.candidate[row]]
    cautions: list[list[str]] = [[] for _ in range(len(rows))]
    for row, sentence in (
        *alerts,
        *of_the_record(then, choice, eligibility, placing),
        *(of_model(assessment, eligibility.candidate) if assessment else ()),
    ):
        cautions[row].append(sentence)
    notes = (
        joined(" ", [*order.notes[row], *own]) if eligibility.candidate[row] else why_no_candidate(eligibility, row)
        for row, own in enumerate(cautions)
    )
    table = pd.DataFrame(
        {
            "cycle_id": rows["cycle_id"],
            "embryo_id": rows["embryo_id"],
            "rank": placing.place,
            **_figures(assessment, placing.by_model),
            "p_best": order.p_best,
            "asebir": column(then.embryos, "asebir"),
            "note": _kept_as_phrases(notes),
            "reason": eligibility.why,
            "on_hold": eligibility.on_hold,
            "excluded": eligibility.excluded,
            "by_model": placing.by_model,
            "caveats": pd.Series(map(tuple, cautions), dtype=object),
            "morphology": _kept_as_phrases(morphologies(then.embryos)),
            "pgt": _kept_as_phrases(pgt_texts(then.embryos)),
            "transferred": rows["transferred"],
            "close_to_first": order.close,
            "against_grade": _kept_as_phrases(order.against_grade),
        }
    )
    named = [f"{tag(rows['embryo_id'][row])}: {sentence}" for row, sentence in alerts]
    listing = np.lexsort((eligibility.excluded, placing.place, choice))
    return Ranking(then, view, table.iloc[listing], assessment, why_no_model, named)


def _figures(assessment: Assessment | None, by_model: Flags) -> dict[str, Floats]:
    if assessment is None:
        return dict.fromkeys(_FIGURES, np.full(len(by_model), np.nan))
    shown = by_model & pd.isna(assessment.withheld)
    figures = (
        assessment.chance,
        *assessment.interval(),
        assessment.chance * assessment.carried,
        assessment.chance_euploid,
    )
    chances = (np.where(shown, each, np.nan) for each in figures)
    return dict(zip(_FIGURES, (*chances, np.where(by_model, assessment.viability, np.nan)), strict=True))


def _kept_as_phrases(texts: Iterable[str]) -> pd.Series:
    """A column of text would forget how they were worded, and a decision's sheet is stored by that."""
    return pd.Series(list(texts), dtype=object)


class _Order:
    """What there is to say of each embryo's place: how sure it is, its ties, and where it departs from the grade."""

    def __init__(
        self, record: Record, choice: Ints, eligibility: Eligibility, placing: Placing, assessed: Assessment | None
    ) -> None:
        self._record = record
        self._choice = choice  # the same for embryos that compete
        self._precedence = eligibility.precedence
        self._placing = placing
        self._assessment = assessed
        self._ids = words_of(record.embryos, "embryo_id")
        size = len(self._ids)
        self.p_best = np.full(size, np.nan)
        self.close = np.zeros(size, bool)
        self.against_grade = np.full(size, "", object)
        self.notes: list[list[str]] = [[] for _ in range(size)]

    def judge(self, job: Job) -> None:
        place = self._placing.place
        tier = grade_tier(self._record.embryos)
        for done, own in enumerate(self._cycles()):
            if done % 200 == 0:
                job.report(tr("Ranking"), done / len(self._record.retrievals))
            self._judge_first_choice(own)
            self.against_grade[own] = _against_grade(place[own], tier[own], self._precedence[own])
            for row in own:
                self.notes[row] = [*self._ties(row, own), *self._near_ties(row, own)]

    def _cycles(self) -> Iterator[Ints]:
        """The rows of each one's ranked embryos, in order."""
        cycle = self._choice
        place = self._placing.place
        rows = np.lexsort((place, cycle))
        rows = rows[~np.isnan(place[rows])]
        for first, last in pairwise(np.flatnonzero(np.diff(cycle[rows], prepend=-1, append=-1))):
            yield rows[first:last]

    def _judge_first_choice(self, own: Ints) -> None:
        """Only where the model chose it. An embryo that a rule puts after it is no rival."""
        placing = self._placing
        assessment = self._assessment
        if assessment is None or not placing.by_model[own[0]]:
            return
        if assessment.model.fit.uncertainty is not None:
            self.p_best[own[placing.by_model[own]]] = 0
        competes = (self._precedence[own] == self._precedence[own[0]]) & (placing.behind[own] < 0)
        rivals = own[competes & placing.by_model[own]]
        self.p_best[rivals], self.close[rivals] = certainty(assessment, rivals, placing.place[rivals] == 1)

    def _ties(self, row: int, own: Ints) -> Iterator[str]:
        place = self._placing.place
        if len(tied := own[(place[own] == place[row]) & (own != row)]):
            yield tr("Tied with {tied}.", tied=listed(map(tag, self._ids[tied]), most=4))

    def _near_ties(self, row: int, own: Ints) -> Iterator[str]:
        if not (self._assessment and self.close[row]):
            return
        first = self._placing.place[own] == 1
        if len(across := own[self.close[own] & (first != (self._placing.place[row] == 1))]):
            under_a_point = np.ptp(self._assessment.chance[[row, *across]]) < WORTH_CALLING
            why = ": " + tr("under a point apart") if under_a_point else ""
            yield tr("Too close to call with {tags}{why}.", tags=listed(map(tag, self._ids[across]), most=4), why=why)


def _against_grade(place: Floats, tier: Floats, precedence: Ints) -> np.ndarray:
    overtakes = (place[:, None] < place) & (tier[:, None] > tier) & (precedence[:, None] == precedence)
    up, down = overtakes.sum(axis=1), overtakes.sum(axis=0)
    return np.array(["", ABOVE, BELOW], object)[np.where((up > 0) & (up >= down), 1, 2 * (down > 0))]
