"""The first choice in each cycle: how steady it is, and where it is not the grade's."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats, or_else
from reprodesk.engine.core.days import days_of
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.courses import retrieval_dates
from reprodesk.engine.embryo.data.features import with_derived
from reprodesk.engine.embryo.data.grading import grade_tier
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import column
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.as_of import LOOKING_BACK, at_choice
from reprodesk.engine.embryo.ranking.by_grade import Grades
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.eligibility import Eligibility
from reprodesk.engine.embryo.ranking.letters import within_their_morphology
from reprodesk.engine.embryo.ranking.placing import Placing
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value

_MOST_CYCLES_REFITTED = 1000
_MOST_LISTED = 2000


def rivals_for_first(model: Model, record: Record) -> pd.DataFrame:
    """The embryos that competed for first place, placed as on the Rank page, in the cycles that had more than one."""
    eligibility = Eligibility(record)
    counted = within_their_morphology(record)
    assessment = Assessment(model, counted)
    placing = Placing(record.retrieval_of_embryo, eligibility, Grades(with_derived(counted.embryos)), assessment)
    rows = pd.DataFrame(
        {
            "cycle": record.retrieval_of_embryo,
            "place": placing.place,
            "chance": np.where(pd.isna(assessment.withheld), assessment.chance, np.nan),
            "tier": grade_tier(record.embryos),
            "precedence": eligibility.precedence,
        }
    )[eligibility.candidate]
    rows = rows[rows["precedence"] == rows.groupby("cycle")["precedence"].transform("min")]
    by_model = pd.Series(placing.by_model)[rows.index].groupby(rows["cycle"]).transform("any")
    return rows[rows["cycle"].duplicated(keep=False) & by_model]


def latest_first_choices(record: Record) -> Record:
    """The latest cycles that had several embryos, as on the day of their first transfer."""
    record = at_choice(record, LOOKING_BACK)
    return latest_retrievals(record, least_embryos=2, most=_MOST_CYCLES_REFITTED)


def latest_retrievals(record: Record, least_embryos: int, most: int) -> Record:
    """Of those with so many embryos. One with no date counts as older than the rest, and IDs settle a tie."""
    rows = np.flatnonzero(np.bincount(record.retrieval_of_embryo) >= least_embryos)
    days = or_else(days_of(retrieval_dates(record)), -np.inf)
    oldest_first = rows[np.argsort(days[rows], kind="stable")]
    return record.of_retrievals(oldest_first[-most:])


def steadiness(record: Record, model: Model, refits: Sequence[Model], job: Job) -> float:
    """How often a refitted model's first choice is also the whole model's. NaN if there was never a choice."""
    sample = latest_first_choices(record)
    rivals = rivals_for_first(model, sample)
    kept = []
    for refit in refits:
        job.check()
        again = rivals[rivals.index.isin(rivals_for_first(refit, sample).query("place == 1").index)]
        kept.append((again["place"] == 1).groupby(again["cycle"]).mean().mean())
    return float(np.mean(kept))


def choices_section(record: Record, model: Model) -> list[Section]:
    record = at_choice(record, LOOKING_BACK)
    rivals = rivals_for_first(model, record)
    with_a_choice = rivals["cycle"].nunique()
    rivals = rivals[rivals["tier"].notna()]
    rivals = rivals[rivals["cycle"].duplicated(keep=False)]
    if rivals.empty:
        return []
    ordered = rivals.sort_values(["cycle", "place"], kind="stable")
    by_model = ordered.groupby("cycle").head(1)
    by_grade = ordered.sort_values(["cycle", "tier"], kind="stable").groupby("cycle").head(1)
    gap = by_model["chance"].to_numpy() - by_grade["chance"].to_numpy()
    differing = np.flatnonzero(by_model["place"].to_numpy() < by_grade["place"].to_numpy())
    sentence = tr(
        "The model's first choice has the best recorded grade in {same:.0%} of {count:,} cycles.",
        same=1 - len(differing) / len(gap),
        count=len(gap),
    )
    pairs = rivals.merge(rivals, on="cycle").query("tier_x < tier_y")
    if len(pairs):
        sentence += " " + tr(
            "It puts the better graded first in {agreed:.0%} of pairs of one cycle with different grades.",
            agreed=(np.sign(pairs["place_y"] - pairs["place_x"]).mean() + 1) / 2,
        )
    if len(gap) < len(record.retrievals):
        sentence += " " + tr(
            "Left out: {no_choice:,} cycles that offered the model no choice, and {ungraded:,} without two grades to "
            "compare.",
            no_choice=len(record.retrievals) - with_a_choice,
            ungraded=with_a_choice - len(gap),
        )
    listing = _differences(record.embryos, by_model.index[differing], by_grade.index[differing], gap[differing])
    return [Section(tr("First choices"), sentence, [], [listing])]


def _differences(embryos: pd.DataFrame, by_model: pd.Index, by_grade: pd.Index, gap: Floats) -> Listing:
    """The two first choices of each cycle, as rows of `embryos`, with the widest gap first."""
    grade = column(embryos, "asebir").fillna(column(embryos, "gardner"))

    def named(row: int) -> str:
        return tag(embryos["embryo_id"][row]) + " (" + str(grade[row]) + ")"

    rows: list[list[Value]] = [
        [embryos["cycle_id"][by_model[i]], named(by_model[i]), named(by_grade[i]), 100 * gap[i]]
        for i in np.argsort(-gap, kind="stable")[:_MOST_LISTED]
    ]
    measures = [Measure(tr("Cycle")), Measure(tr("Model's first")), Measure(tr("Best graded"))]
    measures.append(Measure(tr("Points apart"), ".1f", tr("The model's gap between the two chances of implanting.")))
    note = tr("The {most:,} widest of {count:,}.", most=len(rows), count=len(gap)) if len(gap) > len(rows) else ""
    return Listing(tr("Cycles where they differ"), measures, rows, note, opens_records=True)
