"""What someone should know about an embryo before choosing it."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints, in_any_of_its_group
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.embryo.data.features import FROM_TIMINGS
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.pgt import HARMLESS_CARRIER, NO_RESULT
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY, Row, holds, numbers_of, rows_of
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.ranking.eligibility import ORDINARY_HOLDS, Eligibility
from reprodesk.engine.embryo.ranking.placing import Placing

_FACTS = {
    ("pgt", "mosaic"): tr("Mosaic, so placed after the others."),
    ("pgt", NO_RESULT): tr("PGT gave no result, so it counts as untested."),
    ("pgt_m", HARMLESS_CARRIER): tr("An unaffected carrier on PGT-M."),
    ("transferred", YES): tr("This embryo has been transferred."),
}
_EUPLOID_FIRST = tr("Euploid, so placed before untested embryos.")
MOSAICS = {"low": tr("low mosaic"), "high": tr("high mosaic")}
_MOST_GAPS_NAMED = 3


def tag(embryo_id: str) -> str:
    """An embryo's number, written so that it cannot be taken for its rank."""
    return f"#{embryo_id}"


def pgt_texts(embryos: pd.DataFrame) -> list[str]:
    """Both tests of each embryo, with the lab's own words."""
    results = rows_of(embryos, ["pgt", "mosaic_level", "pgt_words", "pgt_m", "pgt_m_words"])
    return [joined("; ", _results(each)) if each else "" for each in results]


def _results(embryo: Row) -> Iterator[str]:
    def as_reported(text: str, name: str) -> str:
        return text + " (" + embryo[name] + ")" if name in embryo else text

    result = embryo.get("pgt")
    if result and not (result == "affected" == embryo.get("pgt_m")):
        with_level = MOSAICS.get(embryo.get("mosaic_level", "")) if result == "mosaic" else None
        yield as_reported(with_level or translated(result), "pgt_words")
    if "pgt_m" in embryo:
        yield as_reported("PGT-M " + translated(embryo["pgt_m"]), "pgt_m_words")


def why_no_candidate(eligibility: Eligibility, row: int) -> str:
    if eligibility.on_hold[row]:
        return tr("On hold: {reasons}.", reasons=joined("; ", (each.words for each in eligibility.holds_on(row))))
    return tr("Not ranked") + ": " + eligibility.why[row].words + "."


def overridden_exclusions(record: Record, then: Record) -> Iterator[tuple[int, str]]:
    """For embryos that the imported data excludes or holds. If they are ranked, someone has typed over that."""
    if record.before_edits is None:
        return
    imported = record.imported
    in_file = Eligibility(imported)
    for row, at in enumerate(pd.Index(imported.embryos[KEY]).get_indexer(numbers_of(then.embryos, KEY)).tolist()):
        reason = in_file.why[at] if at >= 0 else None
        if reason and reason not in ORDINARY_HOLDS:
            yield row, tr("The imported file says: {reason}. That was changed by hand.", reason=reason.words)


def of_the_record(
    record: Record, choice: Ints, eligibility: Eligibility, placing: Placing
) -> Iterator[tuple[int, str]]:
    embryos = record.embryos
    euploid = holds(embryos, "pgt", "euploid") & eligibility.candidate
    untested = eligibility.candidate & ~holds(embryos, "pgt", "euploid", "mosaic")
    for row in np.flatnonzero(euploid & in_any_of_its_group(untested, choice)).tolist():
        yield row, _EUPLOID_FIRST
    for (name, word), sentence in _FACTS.items():
        for row in np.flatnonzero(holds(embryos, name, word) & eligibility.candidate).tolist():
            yield row, sentence
    for row in np.flatnonzero(placing.behind >= 0).tolist():
        sibling = tag(embryos["embryo_id"][placing.behind[row]])
        yield row, tr("Placed after {embryo}, which is good and more fully graded.", embryo=sibling)


def of_model(assessment: Assessment, candidate: Flags) -> Iterator[tuple[int, str]]:
    for row in np.flatnonzero(candidate & pd.notna(assessment.withheld)).tolist():
        yield row, assessment.why_withheld(row)
        if not assessment.comparable[row]:
            yield row, tr("Its place is by grade.")
    model = assessment.model
    labels = np.array([model.fields[name].label for name in model.fit.viability.encoder.names], object)
    gaps = assessment.embryo.gaps & assessment.grading & ~np.isin(model.fit.viability.encoder.names, FROM_TIMINGS)
    for row in np.flatnonzero(candidate & assessment.comparable & gaps.any(axis=1)).tolist():
        yield row, tr("Not recorded: {labels}", labels=_some_of(list(labels[gaps[row]]))) + "."


def _some_of(labels: list[str]) -> str:
    """Between semicolons, since labels have commas of their own."""
    more = len(labels) - _MOST_GAPS_NAMED
    return joined("; ", [*labels[:_MOST_GAPS_NAMED], tr("{count:,} more", count=more)] if more > 0 else labels)
