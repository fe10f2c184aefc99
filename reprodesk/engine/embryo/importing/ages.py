"""Working out a patient's age at retrieval from her date of birth, which goes no further."""

import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.data.fields import FIELDS, NO
from reprodesk.engine.embryo.data.tables import column
from reprodesk.engine.embryo.importing.gathering import ask, gathered, name_cycles, say
from reprodesk.engine.embryo.importing.joining import Joined
from reprodesk.engine.sheets.problems import Question, warning


def settle_ages(joined: Joined) -> None:
    if not any("birth_date" in typed.frame for typed in joined.reading.used):
        return
    retrievals = joined.retrievals
    field = FIELDS["age"]
    sources = _birth_dates(joined)
    born = sources["birth_date"]
    recorded = column(retrievals, "age")
    age = _years_between(born, _retrieval_dates(joined))
    if (impossible := age.notna() & ~age.between(field.low, field.high)).any():
        message = tr(
            "this date of birth gives an age of {age:.0f} at retrieval, in {cycles}. If the column is not the "
            "patient's own date of birth, ignore it.",
            age=age[impossible].iloc[0],
            cycles=name_cycles(retrievals.loc[impossible, "cycle_id"]),
        )
        say(joined.reading, "birth_date", sources[impossible], message)
    elif (differing := (age - recorded).abs() >= 2).any():
        message = tr(
            "the date of birth disagrees with the age in {cycles}. Which gives her age at retrieval?",
            cycles=name_cycles(retrievals.loc[differing, "cycle_id"]),
        )
        question = Question("age-from", {"birth-date": tr("the date of birth"), "age": tr("the age as written")})
        if ask(joined.reading, "birth_date", sources[differing], message, question) == "birth-date":
            recorded = age.fillna(recorded)
    retrievals["age"] = recorded.fillna(age)
    if undated := int((born.notna() & retrievals["age"].isna()).sum()):
        message = tr(
            "A date of birth gives no age without a retrieval date, which is lacking in {cycles}.",
            cycles=counted(undated, "cycle"),
        )
        joined.reading.problems.append(warning(message))


def _birth_dates(joined: Joined) -> pd.DataFrame:
    """For each retrieval, the row that gives the date: its own or, failing that, any of its patient's."""
    retrievals = joined.retrievals
    tables = [typed for typed in joined.reading.used if "birth_date" in typed.frame]
    rows = pd.concat([gathered(typed, ["cycle_id", "patient_id", "birth_date"]) for typed in tables], ignore_index=True)
    rows = rows.dropna(subset="birth_date")
    patient_of = column(retrievals, "patient_id").set_axis(retrievals["cycle_id"])
    rows["patient_id"] = column(rows, "patient_id").fillna(column(rows, "cycle_id").map(patient_of))
    clashing = rows[rows.groupby("patient_id")["birth_date"].transform("nunique") > 1]
    if len(clashing):
        message = tr('patient "{name}" has two dates of birth.', name=clashing["patient_id"].iloc[0])
        say(joined.reading, "birth_date", clashing, message)
    own, patients = (
        rows.set_index(column(rows, name).rename(None))
        .loc[lambda each: each.index.notna() & ~each.index.duplicated()]
        .reindex(column(retrievals, name))
        .set_axis(retrievals.index)
        for name in ("cycle_id", "patient_id")
    )
    return own.combine_first(patients)


def _retrieval_dates(joined: Joined) -> pd.Series:
    """A fresh transfer is within a week of its retrieval, which is near enough for whole years."""
    retrievals, transfers = joined.retrievals, joined.transfers
    dates = column(retrievals, "retrieval_date").fillna(column(retrievals, "date"))
    if held := joined.held:
        dates = dates.fillna(
            retrievals["cycle_id"].map(column(held.retrievals, "retrieval_date").set_axis(held.cycle_ids))
        )
    fresh = column(transfers, "transfer_date").where(column(transfers, "frozen_transfer") == NO)
    return dates.fillna(retrievals["cycle_id"].map(fresh.groupby(transfers["cycle_id"]).first())).astype("str")


def _years_between(born: pd.Series, then: pd.Series) -> pd.Series:
    """Completed years. Both are written year-month-day."""
    born = born.astype("str")
    before_birthday = (then.str[5:] < born.str[5:]).astype(float)
    return then.str[:4].astype(float) - born.str[:4].astype(float) - before_birthday
