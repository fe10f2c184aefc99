"""The first choice in each cycle: how steady it is, and where it is not the grade's."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.cohort import Cohort, column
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
            "cycle": assessment.cohort.cycle_of_embryo,
            "chance": assessment.merit,
            "tier": assessment.tier,
            "precedence": eligibility.precedence(assessment.rows),
        }
    )[reason_unranked(assessment).isna()]
    rows = rows[rows["precedence"] == rows.groupby("cycle")["precedence"].transform("min")]
    return rows[rows["cycle"].duplicated(keep=False)]


def _first(chance: pd.Series, cycle: pd.Series) -> pd.Series:
    return chance >= chance.groupby(cycle).transform("max") - TIE


def steadiness(cohort: Cohort, model: Model, refits: Sequence[Model], job: Job) -> float:
    """How often a refitted model's first choice is also the whole model's. NaN if there was never a choice."""
    cohort = at_choice(cohort, LOOKING_BACK)
    sample = cohort.part(np.flatnonzero(np.bincount(cohort.cycle_of_embryo) > 1)[-_MOST_CYCLES_REFITTED:])
    rivals = _rivals(Assessment(model, sample))
    first, kept = _first(rivals["chance"], rivals["cycle"]), []
    for refit in refits:
        job.check()
        again = _first(pd.Series(Assessment(refit, sample).merit)[rivals.index], rivals["cycle"])
        kept.append(first[again].groupby(rivals["cycle"]).mean().mean())
    return float(np.mean(kept))


def choices_section(cohort: Cohort, model: Model) -> list[Section]:
    assessment = Assessment(model, at_choice(cohort, LOOKING_BACK))
    rivals = _rivals(assessment)
    rivals = rivals[rivals["tier"].notna().groupby(rivals["cycle"]).transform("all")]
    if rivals.empty:
        return []
    ordered = rivals.sort_values(["cycle", "chance"], ascending=[True, False], kind="stable")
    by_model = ordered.groupby("cycle").head(1)
    by_grade = ordered.sort_values(["cycle", "tier"], kind="stable").groupby("cycle").head(1)
    gap = by_model["chance"].to_numpy() - by_grade["chance"].to_numpy()
    differing = np.flatnonzero(gap > TIE)
    embryos = assessment.rows
    grade = column(embryos, "asebir").fillna(column(embryos, "gardner"))

    def named(row: int) -> str:
        return f"{tag(embryos['embryo_id'][row])} ({grade[row]})"

    rows: list[list[Value]] = [
        [embryos["cycle_id"][by_model.index[i]], named(by_model.index[i]), named(by_grade.index[i]), 100 * gap[i]]
        for i in differing[np.argsort(-gap[differing], kind="stable")][:_MOST_LISTED]
    ]
    pairs = rivals.merge(rivals, on="cycle").query("tier_x < tier_y")
    lead = pairs["chance_x"] - pairs["chance_y"]
    measures = [Measure(tr("Cycle")), Measure(tr("Model's first")), Measure(tr("Best graded"))]
    measures.append(Measure(tr("Points apart"), ".1f", tr("The model's gap between the two chances of implanting.")))
    same = 1 - len(differing) / len(gap)
    sentence = tr(
        "The model's first choice has the best recorded grade in {same:.0%} of {count:,} cycles.",
        same=same,
        count=len(gap),
    )
    if len(pairs):
        agreed = ((lead > TIE) + 0.5 * (lead.abs() <= TIE)).mean()
        sentence += " " + tr(
            "It puts the better graded first in {agreed:.0%} of pairs of one cycle with different grades.",
            agreed=agreed,
        )
    note = (
        tr("The {most:,} widest of {count:,}.", most=len(rows), count=len(differing))
        if len(differing) > len(rows)
        else ""
    )
    listing = Listing(tr("Cycles where they differ"), measures, rows, note, True)
    return [Section(tr("First choices"), sentence, [], [listing])]
