"""The first choice in each cycle: how steady it is, and where it is not the grade's."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import column
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.gaps import TIE
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking import eligibility
from reprodesk.engine.embryo.ranking.as_of import LOOKING_BACK, at_choice
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.order import reason_unranked
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value

_MOST_CYCLES_REFITTED, _MOST_LISTED = 1000, 2000


def _rivals(assessment: Assessment) -> pd.DataFrame:
    """The embryos that competed for first place, in the cycles that had more than one."""
    rows = pd.DataFrame(
        {
            "cycle": assessment.record.retrieval_of_embryo,
            "chance": assessment.chance * assessment.comparable,
            "tier": assessment.tier,
            "precedence": eligibility.precedence(assessment.rows),
        }
    )[reason_unranked(assessment).isna()]
    rows = rows[rows["precedence"] == rows.groupby("cycle")["precedence"].transform("min")]
    return rows[rows["cycle"].duplicated(keep=False)]


def _first(chance: pd.Series, cycle: pd.Series) -> pd.Series:
    return chance >= chance.groupby(cycle).transform("max") - TIE


def steadiness(record: Record, model: Model, refits: Sequence[Model], job: Job) -> float:
    """How often a refitted model's first choice is also the whole model's. NaN if there was never a choice."""
    record = at_choice(record, LOOKING_BACK)
    sample = record.of_retrievals(np.flatnonzero(np.bincount(record.retrieval_of_embryo) > 1)[-_MOST_CYCLES_REFITTED:])
    rivals = _rivals(Assessment(model, sample))
    first, kept = _first(rivals["chance"], rivals["cycle"]), []
    for refit in refits:
        job.check()
        again = _first(pd.Series(Assessment(refit, sample).chance)[rivals.index], rivals["cycle"])
        kept.append(first[again].groupby(rivals["cycle"]).mean().mean())
    return float(np.mean(kept))


def choices_section(record: Record, model: Model) -> list[Section]:
    assessment = Assessment(model, at_choice(record, LOOKING_BACK))
    rivals = _rivals(assessment)
    rivals = rivals[rivals["tier"].notna().groupby(rivals["cycle"]).transform("all")]
    if rivals.empty:
        return []
    ordered = rivals.sort_values(["cycle", "chance"], ascending=[True, False], kind="stable")
    by_model = ordered.groupby("cycle").head(1)
    by_grade = ordered.sort_values(["cycle", "tier"], kind="stable").groupby("cycle").head(1)
    gap = by_model["chance"].to_numpy() - by_grade["chance"].to_numpy()
    differing = np.flatnonzero(gap > TIE)
    sentence = tr(
        "The model's first choice has the best recorded grade in {same:.0%} of {count:,} cycles.",
        same=1 - len(differing) / len(gap),
        count=len(gap),
    )
    pairs = rivals.merge(rivals, on="cycle").query("tier_x < tier_y")
    if len(pairs):
        lead = pairs["chance_x"] - pairs["chance_y"]
        sentence += " " + tr(
            "It puts the better graded first in {agreed:.0%} of pairs of one cycle with different grades.",
            agreed=((lead > TIE) + 0.5 * (lead.abs() <= TIE)).mean(),
        )
    listing = _differences(assessment.rows, by_model.index[differing], by_grade.index[differing], gap[differing])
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
