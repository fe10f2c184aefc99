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
from reprodesk.engine.study.inventory import IMPORT_A_COLUMN, Gap

_NOTICEABLE = 0.2  # of the transfers that teach
_IMPORT_GRADES = tr("Import the grades, with the Cycle ID and the Embryo ID.")


def shortfalls(record: Record) -> list[str]:
    return [gap.cost for gap in gaps_for_a_model(record)]


def gaps_for_a_model(record: Record) -> list[Gap]:
    known = record.with_outcome
    if not len(known):
        cost = tr("No transfer has a known outcome, so there is nothing to learn from yet.")
        return [Gap(tr("No outcomes"), cost, tr("Enter each outcome when it is known, or import a newer export."))]
    embryos = transferred_rows(record, known)
    found = [*_of_ages(embryos), *_of_grades(record, embryos)]
    if column(record.retrievals, "patient_id").isna().all():
        cost = tr("There is no Patient ID, so a woman's cycles cannot be kept together when the model is checked.")
        found.append(Gap(tr("Patient ID"), cost, IMPORT_A_COLUMN))
    if record.rung != SAC:
        cost = tr("Sacs are not followed, so the chances will be of {outcome}.", outcome=LADDER[record.rung].meaning)
        found.append(Gap(tr("Number of sacs"), cost, IMPORT_A_COLUMN))
    if contradictory := int((record.outcomes.contradictory & record.done).sum()):
        cost = tr("Transfers left out because their outcomes contradict each other: {count:,}.", count=contradictory)
        found.append(Gap(tr("Outcomes that disagree"), cost, tr("Correct them under Rows.")))
    return found


def _of_ages(embryos: pd.DataFrame) -> list[Gap]:
    donated = embryos["donated"] == YES
    lacking = embryos["age"].isna()
    found = []
    if lacking[~donated].mean() > _NOTICEABLE:
        cost = tr(
            "Age is missing for {share:.0%} of the embryos transferred from the patient's own eggs, and nothing "
            "matters more to a chance. Import her age, or her date of birth and the retrieval date.",
            share=lacking[~donated].mean(),
        )
        found.append(Gap(tr("Age at retrieval"), cost))
    if lacking[donated].mean() > _NOTICEABLE:
        cost = tr(
            "The donor's age is missing for {share:.0%} of the embryos transferred from donated eggs.",
            share=lacking[donated].mean(),
        )
        found.append(Gap(tr("Donor age"), cost, IMPORT_A_COLUMN))
    return found


def _of_grades(record: Record, embryos: pd.DataFrame) -> list[Gap]:
    cost = _cost_of_missing_grades(record, embryos)
    return [Gap(tr("Embryo grades"), cost, _IMPORT_GRADES)] if cost else []


def _cost_of_missing_grades(record: Record, embryos: pd.DataFrame) -> str:
    grades = [name for name, field in feature_fields(record.own_fields).items() if grades_an_embryo(field)]
    ungraded = ~any_recorded(embryos, set(grades) - {"pronuclei"})
    if ungraded.all():
        return tr("No transferred embryo has a grade, so the model will predict transfers but not rank embryos.")
    if ungraded.mean() > _NOTICEABLE:
        return tr("{share:.0%} of the embryos transferred have no grade at all.", share=ungraded.mean())
    blastocysts = embryos[embryos["stage"] == "blastocyst"]
    unscored = np.sum(~any_recorded(blastocysts, [*BLASTOCYST, "asebir"]))
    if unscored > _NOTICEABLE * len(embryos):
        return tr(
            "{count:,} blastocysts were transferred with no blastocyst grade. Check that its column is read.",
            count=unscored,
        )
    return ""
