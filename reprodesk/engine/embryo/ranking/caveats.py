"""What someone should know about an embryo before trusting its number."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import band_of
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.features import EUPLOID, STAGE_NAMES
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY, column
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.eligibility import NO_CHANCE, has_chance, reason_excluded

_PGT = {
    "euploid": tr("Euploid, so placed before untested embryos."),
    "mosaic": tr("Mosaic, so placed after the others."),
    "pending": tr("The PGT result is pending, so it is placed after untested embryos."),
    "no result": tr("PGT gave no result, so it counts as untested."),  # as written
}
_PAST = tr("This embryo has been transferred.")
_NO_AGE = tr("No age is recorded, so the chance is for an average one.")
_NO_DONOR_AGE = tr("The donor's age is not recorded, so the chance is for a patient of average age.")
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
        *((int(row), NO_CHANCE) for row in np.flatnonzero(~has_chance(assessment.rows, assessment.model.card))),
        *((int(row), _PAST) for row in np.flatnonzero(assessment.rows["transferred"] == YES)),
        *((int(row), _LATE) for row in np.flatnonzero(assessment.lateness)),
        *_fertilisation(assessment),
        *_gaps(assessment),
        *doubtful_values(assessment.model, assessment.rows),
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
    model, ids = assessment.model, assessment.rows["embryo_id"].to_numpy()
    labels = np.array([model.fields[name].label for name in model.fit.viability.encoder.names], object)
    gaps = assessment.embryo.gaps & np.where(assessment.held_to[:, None] < 0, assessment.grading, assessment.of_embryo)
    for row in np.flatnonzero(gaps.any(axis=1)).tolist():
        what = tr("Not graded")
        if assessment.graded[row]:
            missing = labels[gaps[row]]
            more = [tr("{count:,} more", count=len(missing) - 3)] if len(missing) > 3 else []
            what = tr("Not recorded: {labels}", labels=joined("; ", [*missing[:3], *more]))
        sibling = assessment.held_to[row]
        usual = assessment.shared_gaps[row, gaps[row]].all()
        how = tr("Counted as usual for a transferred embryo") if usual else tr("Counted as average")
        if sibling >= 0:
            how = tr("Counted as no better than in {embryo}", embryo=tag(ids[sibling]))
        yield row, what + ". " + how + "."


def doubtful_values(model: Model, rows: pd.DataFrame) -> Iterator[tuple[int, str]]:
    """An unknown age, and values unlike those in training."""
    if "age" in model.fields:
        for row, donated in rows.loc[rows["age"].isna(), "donated"].items():
            yield row, _NO_DONOR_AGE if donated == YES else _NO_AGE
    for term in (*model.fit.viability.encoder.terms, *model.fit.receptivity.encoder.terms):
        if term.name not in rows or term.name in EUPLOID:
            continue
        field, values = model.fields[term.name], rows[term.name]
        positions = term.positions(values)
        for which, verdict in (
            (term.far_outside(positions), tr("is far outside what the model was trained on")),
            (np.isnan(positions) & pd.notna(values.array), tr("was too rare in training to count")),
        ):
            for row, value in values[which].items() if which.any() else ():
                yield (
                    row,
                    field.label
                    + " ("
                    + field.show(value, column(rows, band_of(term.name))[row])
                    + ") "
                    + verdict
                    + ".",
                )
