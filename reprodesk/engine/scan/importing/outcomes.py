"""Reducing the ways of writing an outcome to `viable`, and warning of what would mislead a model."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.resources import read_toml
from reprodesk.engine.core.text import counted, fold, listed
from reprodesk.engine.scan.data.cohort import Cohort, pregnancy_numbers
from reprodesk.engine.scan.data.doubts import OUTCOME_ORDER, REVERSED
from reprodesk.engine.scan.data.fields import ENDED, NO, YES
from reprodesk.engine.scan.data.plausibility import looks_reversed, restates_heartbeat
from reprodesk.engine.scan.importing.rows import Rows
from reprodesk.engine.sheets.problems import Problem, Question, notice, warning
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.stats.discrimination import auc

_NAMES = ("viable", "miscarried")
_OPPOSITE = {YES: NO, NO: YES}
_DIRECTION = Question(
    "outcome-yes", {"viable": tr("yes or 1 is viable"), "miscarried": tr("yes or 1 is a miscarriage")}
)
_BLANK = Question("blank-outcome", {"pending": tr("not known yet"), "failed": tr("a miscarriage")})
_BLANK_AMONG_LOSSES = Question("unmarked", {"pending": tr("not known yet"), "viable": tr("a viable pregnancy")})
_GIVEAWAY_AUC = 0.93
_ENOUGH = 10


def excuse(reading: Reading) -> None:
    """What would block the outcomes is only said."""
    columns = {
        (typed.table.sheet, typed.column_of(name)) for typed in reading.used for name in set(_NAMES) & set(typed.frame)
    }
    reading.problems[:] = [
        replace(each, blocking=False) if each.place and (each.place.sheet, each.place.column) in columns else each
        for each in reading.problems
    ]


def keep_only_endings(rows: Rows) -> None:
    """For predicting, all that matters is whether any row says that the pregnancy is over."""
    if rows.predicting:
        ended = rows["viable"].where(rows["viable"].isin(ENDED))
        rows.frame["viable"] = ended.groupby(pregnancy_numbers(rows.frame)).transform("first")


def doubt_order(rows: Rows) -> None:
    """Of the outcomes as they stand after any answer, since one that is remembered may not hold for these files."""
    if rows.predicting:
        return
    cohort = Cohort.of(rows.frame, by_row=rows.numbered)
    answer = rows.reading.plan.answers.get(OUTCOME_ORDER.key)
    if answer == "reversed" or looks_reversed(cohort.scans, cohort.criteria != ""):
        rows.reading.ask(REVERSED, OUTCOME_ORDER)
    if answer == "reversed" and looks_reversed(cohort.scans, cohort.criteria != ""):
        message = tr("Turned round, the outcomes say that most embryos with a heartbeat were lost.")
        rows.reading.problems.append(Problem(message, question=OUTCOME_ORDER))


def settle_direction(rows: Rows) -> None:
    """A 1 under "Outcome" is a miscarriage in some studies and a viable pregnancy in others."""
    bare = rows.texts("viable").map(fold).isin(read_toml("scan-words.toml")["bare_answers"]) & rows["viable"].notna()
    for typed in rows.sheets_with("viable"):
        header = fold(typed.header("viable"))
        own = bare & rows.of_sheet(typed)
        clear = typed.assignments[typed.column_of("viable")].chosen or any(
            word in header for word in ("viab", "ongoing", "evolutiv")
        )
        doubt = tr('"{header}" does not say which outcome yes or 1 stands for.', header=typed.header("viable"))
        if clear or not own.any():
            continue
        if rows.predicting and _DIRECTION.key not in rows.reading.plan.answers:
            rows.say("viable", own, doubt + " " + tr("It was taken as not known yet."), blocking=False)
            rows.change("viable", own, np.nan)
        elif rows.ask("viable", own, doubt, _DIRECTION) == "miscarried":
            rows.change("viable", own, rows["viable"].replace(_OPPOSITE))
    if "miscarried" in rows.frame:
        turned = rows.frame.pop("miscarried").replace(_OPPOSITE)
        at_odds = turned.isin([YES, NO]) & rows["viable"].isin([YES, NO]) & (turned != rows["viable"])
        rows.say("viable", at_odds, tr("this disagrees with the column of miscarriages."), blocking=not rows.predicting)
        rows.frame["viable"] = rows["viable"].fillna(turned).mask(at_odds, NO)
    if rows.reading.plan.answers.get(OUTCOME_ORDER.key) == "reversed":
        rows.change("viable", rows["viable"].notna(), rows["viable"].replace(_OPPOSITE))


def note_written(rows: Rows) -> None:
    """Which pregnancies have anything under an outcome, even "pending", while every sheet's rows are still there."""
    written = np.zeros(len(rows.frame), bool)
    row_in_sheet = rows.frame.index.get_level_values(1)
    for name in _NAMES:
        for typed in rows.sheets_with(name):
            own = rows.of_sheet(typed)
            written[own] |= ~typed.blank[name][row_in_sheet[own]]
    rows.outcome_written = pd.Series(written, rows.frame.index).groupby(pregnancy_numbers(rows.frame)).transform("any")


def settle_blanks(rows: Rows) -> None:
    """Some registers write only one of the outcomes. Guessing wrong would leave none of the other to learn from."""
    if rows.predicting or not any(map(rows.sheets_with, _NAMES)):
        return
    assert rows.outcome_written is not None
    blank = rows["viable"].isna() & ~rows.outcome_written.loc[rows.frame.index]
    if not blank.any():
        return
    count = len(np.unique(pregnancy_numbers(rows.frame)[blank]))
    message = tr("The outcome is blank for {pregnancies}.", pregnancies=counted(count, "pregnancy", "pregnancies"))
    answer = _meaning_of_blanks(rows, message)
    if answer in ("viable", "failed"):
        rows.frame["viable"] = rows["viable"].mask(blank, YES if answer == "viable" else NO)


def _meaning_of_blanks(rows: Rows, message: str) -> str | None:
    answers = rows.reading.plan.answers
    outcomes = {YES, NO} & set(rows["viable"])
    if outcomes == {NO} and (_BLANK_AMONG_LOSSES.key in answers or _BLANK.key not in answers):
        return rows.reading.ask(message, _BLANK_AMONG_LOSSES)
    if outcomes == {YES} or _BLANK.key in answers:
        return rows.reading.ask(message, _BLANK)
    taken = tr("It was taken as not known yet.")
    rows.reading.problems.append(notice(f"{message} {taken}", question=replace(_BLANK, default="pending")))
    return None


def warnings(cohort: Cohort) -> list[Problem]:
    found = []
    training_set = cohort.scans[cohort.eligible]
    viable = (training_set["viable"] == YES).to_numpy()
    if len(viable) >= _ENOUGH and viable.mean() < 0.5:
        found.append(tr("Most of these scans ended in a miscarriage. Check that the outcome is the right way round."))
    if restates_heartbeat(training_set):
        found.append(tr("The outcome only repeats the heartbeat. It must be that at 11 to 14 weeks, not at the scan."))
    if (despite := (cohort.criteria != "") & (cohort.scans["viable"] == YES)).any():
        scans = listed(cohort.scans["scan_id"][despite], most=5)
        found.append(
            tr(
                "A criterion for miscarriage is met, yet the outcome is viable, in scan {scans}. Check them.",
                scans=scans,
            )
        )
    for field in cohort.own_fields:
        if _gives_outcome_away(field, training_set[field.name], viable):
            found.append(
                tr(
                    '"{name}" all but gives the outcome away. Ignore it if it is known only after the scan.',
                    name=field.name,
                )
            )
    return [warning(each) for each in found]


def _gives_outcome_away(field: Field, values: pd.Series, viable: Flags) -> bool:
    if min(viable.sum(), (~viable).sum()) < _ENOUGH:
        return False
    bands = np.ceil(values.rank(pct=True, method="min") * 10) if field.kind is Kind.NUMBER else values
    by_band = pd.Series(viable).groupby(pd.factorize(bands)[0])
    shares = by_band.transform("mean").where(by_band.transform("size") >= _ENOUGH, viable.mean())
    return auc(viable, shares.to_numpy()) > _GIVEAWAY_AUC
