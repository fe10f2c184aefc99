"""Each cycle's embryos in order, with how sure that order is and where it departs from the grade."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import listed, ordinal
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.grading import morphologies
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import column
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.gaps import TIE
from reprodesk.engine.embryo.model.support import NoChance
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking import eligibility
from reprodesk.engine.embryo.ranking.as_of import AS_RECORDED, AsOf, at_choice
from reprodesk.engine.embryo.ranking.caveats import caveats, overridden_exclusions, tag, unlike_training

COLUMNS = [
    *("cycle_id", "embryo_id", "rank", "chance", "chance_low", "chance_high"),
    *("viability", "p_best", "asebir", "note"),
]
ORDER_MARKS = tr("= marks a tie, and ≈ embryos that are too close to the first to call.")
ABOVE, BELOW = tr("above its grade"), tr("below its grade")
_NOT_RANKED = tr("Not ranked") + ": "
# An order is called only if it holds in this share of plausible fits, and is worth this much chance.
SURE_ENOUGH = 0.9
WORTH_CALLING = 0.01


@dataclass(frozen=True, eq=False)
class Ranking:
    assessment: Assessment
    # Cycle by cycle, best first and the unranked last. The index is the embryo's row in the assessment.
    table: pd.DataFrame
    view: AsOf


def rank(model: Model, record: Record, job: Job, view: AsOf = AS_RECORDED) -> Ranking:
    job.report(tr("Ranking"))
    assessment = Assessment(model, at_choice(record, view))
    rows = assessment.rows
    unranked = reason_unranked(assessment, view.rank_mosaics)
    ranked, precedence = unranked.isna().to_numpy(), eligibility.precedence(rows)
    place, p_best = np.full(len(rows), np.nan), np.full(len(rows), np.nan)
    close, against_grade = np.zeros(len(rows), bool), np.full(len(rows), "", object)
    cautions, ids = caveats(assessment), rows["embryo_id"].to_numpy()
    for row, sentence in () if view.look_back else overridden_exclusions(record, rows):
        cautions[row].insert(0, sentence)
    notes, merit = [list(each) for each in cautions], assessment.chance * assessment.comparable
    for done, cycle in enumerate(assessment.cycle_slices):
        if done % 200 == 0:
            job.report(tr("Ranking"), done / len(assessment.cycle_slices))
        own = cycle.start + np.flatnonzero(ranked[cycle])
        if not len(own):
            continue
        own = own[np.lexsort((-merit[own], precedence[own]))]
        place[own] = _places(merit[own], precedence[own])
        p_best[own], close[own] = _certainty(assessment, own, precedence[own], place[own])
        against_grade[own] = _against_grade(place[own], assessment.tier[own], precedence[own])
        for row in own:
            notes[row][:0] = _order_notes(row, own, place, close, ids, assessment.chance)

    shown = ranked & pd.isna(assessment.withheld)
    low, high = assessment.interval()
    table = pd.DataFrame(
        {
            "cycle_id": rows["cycle_id"],
            "embryo_id": rows["embryo_id"],
            "rank": place,
            "chance": np.where(shown, assessment.chance, np.nan),
            "chance_low": np.where(shown, low, np.nan),
            "chance_high": np.where(shown, high, np.nan),
            "viability": np.where(ranked, assessment.viability, np.nan),
            "p_best": p_best,
            "asebir": column(rows, "asebir"),
            "note": _kept_as_phrases(
                joined(" ", own) if is_missing(reason) else _NOT_RANKED + reason + "."
                for reason, own in zip(unranked, notes, strict=True)
            ),
            "why_unranked": unranked,
            "caveats": pd.Series(map(tuple, cautions), dtype=object),
            "morphology": _kept_as_phrases(morphologies(rows)),
            "day": column(rows, "day"),
            "pgt": column(rows, "pgt"),
            "transferred": rows["transferred"],
            "close_to_first": close,
            "against_grade": _kept_as_phrases(against_grade),
        }
    )
    gaps = assessment.embryo.gaps.sum(axis=1) * ranked  # among equals, the better recorded is listed first
    return Ranking(assessment, table.iloc[np.lexsort((gaps, place, assessment.record.retrieval_of_embryo))], view)


def _kept_as_phrases(texts: Iterable[str]) -> pd.Series:
    """A column of text would forget how they were worded, and a decision's sheet is stored by that."""
    return pd.Series(list(texts), dtype=object)


def reason_unranked(assessment: Assessment, rank_mosaics: bool = True) -> pd.Series:
    reason = eligibility.reason_excluded(assessment.rows, rank_mosaics)
    other_stage = assessment.withheld == NoChance.OTHER_STAGE
    reason = eligibility.with_reason(reason, reason.isna() & other_stage, unlike_training(assessment))
    usable = (reason.isna() & assessment.graded).groupby(assessment.record.retrieval_of_embryo).transform("any")
    if assessment.grading.any():
        nothing = tr("none of the embryo features that the model uses is recorded in this cycle")
    else:
        nothing = tr("the model was trained without embryo grades, so it cannot tell embryos apart")
    return eligibility.with_reason(reason, reason.isna() & ~usable, nothing)


def _places(chance: Floats, precedence: Ints) -> Floats:
    """For embryos in order. Those that tie share the first of their places, as in 1, 1, 3."""
    steps = np.append(True, (-np.diff(chance) > TIE) | (np.diff(precedence) > 0))
    return np.maximum.accumulate(np.where(steps, np.arange(len(chance)) + 1.0, 0))


def _certainty(assessment: Assessment, own: Ints, precedence: Ints, place: Floats) -> tuple[Floats, Flags]:
    """For embryos in order: the chance that each is the best, and whether it is too close to the first."""
    rivals = precedence == precedence[0]
    chance = assessment.chance[own]
    close = rivals & (chance[0] - chance < WORTH_CALLING)
    if assessment.model.fit.uncertainty is None:
        return np.full(len(own), np.nan), close & (close.sum() > 1)
    p_best = rivals.astype(float)
    if rivals.sum() > 1:
        scores, kind = assessment.plausible_scores(own[rivals])
        best = scores >= scores.max(axis=0) - TIE
        p_best[rivals] = _shared((best / best.sum(axis=0)).mean(axis=1), kind)
        beaten = (scores[place[rivals] == 1, None, :] > scores).mean(axis=2).max(axis=0)
        close[rivals] |= _shared(beaten, kind) < SURE_ENOUGH
    return p_best, close & (close.sum() > 1)


def _shared(values: Floats, kind: Ints) -> Floats:
    """Embryos that are recorded alike get the same figure."""
    return (np.bincount(kind, values) / np.bincount(kind))[kind]


def _against_grade(place: Floats, tier: Floats, precedence: Ints) -> np.ndarray:
    overtakes = (place[:, None] < place) & (tier[:, None] > tier) & (precedence[:, None] == precedence)
    up, down = overtakes.sum(axis=1), overtakes.sum(axis=0)
    return np.array(["", ABOVE, BELOW], object)[np.where((up > 0) & (up >= down), 1, 2 * (down > 0))]


def _order_notes(row: int, own: Ints, place: Floats, close: Flags, ids: np.ndarray, chance: Floats) -> list[str]:
    notes = []
    if tied := [tag(ids[other]) for other in own[place[own] == place[row]] if other != row]:
        notes.append(tr("Tied with {tied}.", tied=listed(tied, most=4)))
    if close[row]:
        across = own[close[own] & ((place[own] == 1) != (place[row] == 1))]
        if len(across):
            why = ": " + tr("under a point apart") if np.ptp(chance[[row, *across]]) < WORTH_CALLING else ""
            notes.append(tr("Too close to call with {tags}{why}.", tags=listed(map(tag, ids[across]), most=4), why=why))
    return notes


def order_texts(table: pd.DataFrame) -> list[str]:
    """For one cycle: 1st, 2nd and so on, with the marks of ORDER_MARKS."""
    marks = np.where(table["rank"].duplicated(keep=False), " =", np.where(table["close_to_first"], " ≈", ""))
    return [
        "–" if np.isnan(place) else ordinal(int(place)) + str(mark)
        for place, mark in zip(table["rank"], marks, strict=True)
    ]


def headline(ranking: Ranking) -> str:
    """One cycle's ranking in a sentence or two."""
    table = ranking.table
    ranked = table[table["rank"].notna()]
    if ranked.empty:
        reasons = dict.fromkeys(table["why_unranked"])
        return (
            tr("No order is given: {reasons}.", reasons=listed(reasons, joint="or"))
            if len(table)
            else tr("This cycle lists no embryos.")
        )
    first, close = ranked[ranked["rank"] == 1], ranked[ranked["close_to_first"]]
    if len(ranked) == 1:
        sentence = tr("{tags} is the only embryo that is ranked.", tags=_tags(first))
    elif len(close) > len(first):
        sentence = tr("{tags} are too close to call.", tags=_tags(close))
    elif len(first) > 1:
        sentence = tr("{tags} tie for first: nothing that the model uses tells them apart.", tags=_tags(first))
    else:
        sentence = tr("{tags} comes first.", tags=_tags(first))
    if ranked["day"].nunique() > 1:
        sentence += " " + tr("The embryos are of different days.")
    if (first["against_grade"] == ABOVE).any():
        sentence += " " + tr("The model and the recorded grade disagree on the first choice.")
    return (
        tr("Looking back: {sentence}", sentence=sentence)
        if ranking.view.look_back or (ranked["transferred"] == YES).any()
        else sentence
    )


def _tags(rows: pd.DataFrame) -> str:
    return listed(map(tag, rows["embryo_id"]))
