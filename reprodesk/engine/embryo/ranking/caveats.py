"""What someone should know about an embryo before trusting its number."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.features import STAGE_NAMES
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY, column
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.ranking.eligibility import reason_excluded

_PGT = {
    "euploid": tr("Euploid, so placed before untested embryos."),
    "mosaic": tr("Mosaic, so placed after the others."),
    "pending": tr("The PGT result is pending, so it is placed after untested embryos."),
    "no result": tr("PGT gave no result, so it counts as untested."),  # as written
}
_PAST = tr("This embryo has been transferred.")
_LATE = tr("The model has not learned days, so a published allowance is made for one after day 5.")


def tag(embryo_id: str) -> str:
    """An embryo's number, written so that it cannot be taken for its rank."""
    return f"#{embryo_id}"


def unlike_training(assessment: Assessment) -> str:
    learned = listed(STAGE_NAMES[stage] for stage in assessment.model.card.stages)
    return tr("the model was trained on {stages} only", stages=learned)


def caveats(assessment: Assessment) -> list[list[str]]:
    """Sentences for each embryo."""
    found: list[list[str]] = [[] for _ in range(len(assessment.rows))]
    for row, result in column(assessment.rows, "pgt").dropna().items():
        found[row] += [_PGT[result]] if result in _PGT else []
    for row, sentence in (
        *((row, assessment.why_withheld(row)) for row in np.flatnonzero(pd.notna(assessment.withheld)).tolist()),
        *((int(row), _PAST) for row in np.flatnonzero(assessment.rows["transferred"] == YES)),
        *((int(row), _LATE) for row in np.flatnonzero(assessment.lateness)),
        *_fertilisation(assessment),
        *_gaps(assessment),
    ):
        found[row] += [] if sentence in found[row] else [sentence]
    return found


def overridden_exclusions(record: Record, rows: pd.DataFrame) -> Iterator[tuple[int, str]]:
    """For those of `rows` that the imported data excludes. If they are ranked, someone has typed over that."""
    if record.before_edits:
        in_file = rows[[KEY]].merge(record.imported.embryos, how="left")
        for row, reason in reason_excluded(in_file, rank_mosaics=True).dropna().items():
            yield row, tr("The imported file says: {reason}. That was changed by hand.", reason=reason)


def _fertilisation(assessment: Assessment) -> Iterator[tuple[int, str]]:
    counts = column(assessment.rows, "pronuclei").dropna()
    for row, count in counts[counts != 2].items():
        yield row, tr("Recorded as {count:.0f}PN, not 2PN. Check that it may be transferred.", count=count)


def _gaps(assessment: Assessment) -> Iterator[tuple[int, str]]:
    model = assessment.model
    labels = np.array([model.fields[name].label for name in model.fit.viability.encoder.names], object)
    gaps = assessment.embryo.gaps & assessment.grading
    for row in np.flatnonzero(gaps.any(axis=1) & assessment.graded).tolist():
        missing = labels[gaps[row]]
        more = [tr("{count:,} more", count=len(missing) - 3)] if len(missing) > 3 else []
        what = tr("Not recorded: {labels}", labels=joined("; ", [*missing[:3], *more]))
        yield row, what + ". " + tr("Counted as usual for a transferred embryo") + "."
