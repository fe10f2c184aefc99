"""What a record lacks that would matter to a model, said before anyone trains on it."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.features import feature_fields, grades_an_embryo
from reprodesk.engine.embryo.data.fields import BLASTOCYST, YES
from reprodesk.engine.embryo.data.outcomes import LADDER, SAC
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import any_recorded, column
from reprodesk.engine.embryo.model.training_set import transferred_rows

_NOTICEABLE = 0.2  # of the transfers that teach


def shortfalls(record: Record) -> list[str]:
    known = record.with_outcome
    if not len(known):
        return [tr("No transfer has a known outcome, so there is nothing to learn from yet.")]
    embryos = transferred_rows(record, known)
    found = [*_of_ages(embryos), *_of_grades(record, embryos)]
    if column(record.retrievals, "patient_id").isna().all():
        found.append(
            tr("There is no Patient ID, so a woman's cycles cannot be kept together when the model is checked.")
        )
    if record.rung != SAC:
        found.append(
            tr("Sacs are not followed, so the chances will be of {outcome}.", outcome=LADDER[record.rung].meaning)
        )
    if contradictory := int((record.outcomes.contradictory & record.done).sum()):
        found.append(
            tr("Transfers left out because their outcomes contradict each other: {count:,}.", count=contradictory)
        )
    return found


def _of_ages(embryos: pd.DataFrame) -> list[str]:
    donated, lacking, found = embryos["donated"] == YES, embryos["age"].isna(), []
    if lacking[~donated].mean() > _NOTICEABLE:
        found.append(
            tr(
                "Age is missing for {share:.0%} of the embryos transferred from the patient's own eggs, and nothing "
                "matters more to a chance. Import her age, or her date of birth and the retrieval date.",
                share=lacking[~donated].mean(),
            )
        )
    if lacking[donated].mean() > _NOTICEABLE:
        message = tr(
            "The donor's age is missing for {share:.0%} of the embryos transferred from donated eggs.",
            share=lacking[donated].mean(),
        )
        found.append(message)
    return found


def _of_grades(record: Record, embryos: pd.DataFrame) -> list[str]:
    grades = [name for name, field in feature_fields(record.own_fields).items() if grades_an_embryo(field)]
    ungraded = ~any_recorded(embryos, set(grades) - {"pronuclei"})
    if ungraded.all():
        return [tr("No transferred embryo has a grade, so the model will predict transfers but not rank embryos.")]
    if ungraded.mean() > _NOTICEABLE:
        return [tr("{share:.0%} of the embryos transferred have no grade at all.", share=ungraded.mean())]
    blastocysts = embryos[embryos["stage"] == "blastocyst"]
    unscored = np.sum(~any_recorded(blastocysts, [*BLASTOCYST, "asebir"]))
    if unscored > _NOTICEABLE * len(embryos):
        return [
            tr(
                "{count:,} blastocysts were transferred with no blastocyst grade. Check that its column is read.",
                count=unscored,
            )
        ]
    return []
