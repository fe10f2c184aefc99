"""Each scan's gestation in days: from days, from weeks, or from dates."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.data.doubts import BY_LENGTH, DATED_FROM
from reprodesk.engine.scan.data.fields import FIELDS, YES
from reprodesk.engine.scan.data.growth import EARLIEST_DAY, gestation_by_dates
from reprodesk.engine.scan.data.plausibility import dated_by_length
from reprodesk.engine.scan.data.pregnancies import contradictions, impossibly_dated, lacks_embryo_day
from reprodesk.engine.scan.importing.rows import Rows
from reprodesk.engine.scan.importing.shorthand import has_no_days
from reprodesk.engine.sheets.problems import Question, notice

_EARLIEST_SAC = 28
_NEARLY_ALL = 0.85  # of true decimal weeks, about 0.7 could be weeks.days
_WEEKS = Question("weeks", {"decimal": tr("7.5 is seven and a half weeks"), "days": tr("7.5 is 7 weeks and 5 days")})
_EMBRYO_DAY = Question("embryo-day", {day: tr("they were day-{day} embryos", day=day) for day in "2356"})


def settle_weeks(rows: Rows) -> None:
    """Only for bare numbers: a cell that names its unit, or says 7+3, is already in days."""
    texts = rows.texts("ga_lmp")
    _mark_whole_weeks(rows, texts.map(has_no_days).astype(bool))
    for typed in rows.sheets_with("ga_lmp"):
        bare = texts.str.fullmatch(r"[\d.,]+") & rows.of_sheet(typed) & rows["ga_lmp"].notna()
        factor = typed.assignments[typed.column_of("ga_lmp")].factor
        written = rows["ga_lmp"] / factor
        small = bare & (written < EARLIEST_DAY)
        if factor == 1 and 2 * small.sum() <= bare.sum():
            rows.say("ga_lmp", small, tr("this is too early to be days, as the others are. Write weeks as 7+3."))
        elif bare.any():
            if factor == 1:
                days = bare & (written >= _EARLIEST_SAC) & (written % 1 == 0)
                rows.say("ga_lmp", days, tr("the others are weeks, and this may be days. Write it as 7+3."))
                rows.say("ga_lmp", small, tr("too early to be days, so read as weeks."), blocking=False)
            _mark_whole_weeks(rows, bare & (written[bare] % 1 == 0).all())
            rows.change("ga_lmp", bare, _days_from_weeks(rows, written.round(9), bare))
            # Among weeks this is no slip of the unit but a wrong last period, which large registers do hold.
            misdated = bare & (rows["ga_lmp"] < EARLIEST_DAY)
            message = tr("this is under 3 weeks, too early for a scan, so the scan was taken as undated.")
            rows.say("ga_lmp", misdated, message, blocking=False)
            rows.change("ga_lmp", misdated, np.nan)
    rows.say("ga_lmp", rows["ga_lmp"] > FIELDS["ga_lmp"].high, tr("as weeks, this is outside the possible range."))
    unplaced = rows["ga_extra_days"].notna() & rows["ga_lmp"].notna() & (rows["ga_lmp"] % 7 != 0)
    rows.say("ga_extra_days", unplaced, tr("days past the week were given, but the gestation is not in whole weeks."))
    if "ga_extra_days" in rows.frame:
        rows.frame["ga_lmp"] = rows["ga_lmp"] + rows.frame.pop("ga_extra_days").fillna(0)
    if not rows.reading.blocked:
        early = rows["ga_lmp"] < EARLIEST_DAY
        rows.say("ga_lmp", early, tr("this is under 3 weeks, too early for a scan. Write weeks and days as 7+3."))


def _mark_whole_weeks(rows: Rows, which: pd.Series) -> None:
    rows.change("whole_weeks", which & rows["ga_extra_days"].isna(), YES)


def _days_from_weeks(rows: Rows, weeks: pd.Series, bare: pd.Series) -> pd.Series:
    tenths = (weeks % 1 * 10).round(6)
    odd = bare & ~tenths.isin(range(7))
    # One slip must not turn a column of weeks.days into decimals.
    is_one_slip = odd.sum() == 1 and (tenths[bare] > 0).sum() > 1
    could_be_days = odd[bare].mean() <= 1 - _NEARLY_ALL or is_one_slip
    if (tenths[bare] == 0).all():
        if "ga_extra_days" not in rows.frame:
            rows.say("ga_lmp", bare, tr("whole weeks can be up to 6 days short. Write 7+3 if you can."), blocking=False)
    elif could_be_days or rows.reading.plan.answers.get(_WEEKS.key) == "days":
        doubt = tr("the figure after the point could be tenths of a week, or days.")
        if rows.ask("ga_lmp", bare & (tenths > 0), doubt, _WEEKS) == "days":
            rows.say("ga_lmp", odd, tr("as weeks and days, the figure after the point must be 0 to 6."))
            return 7 * np.floor(weeks) + tenths
    return (7 * weeks).round()


def settle_dating(rows: Rows) -> None:
    if (no_day := lacks_embryo_day(rows.frame)).any():
        doubt = tr("dating from a transfer needs the embryo's day, and none is given.")
        rows.change("embryo_day", no_day, float(rows.ask("transfer_date", no_day, doubt, _EMBRYO_DAY) or "nan"))
    counted = gestation_by_dates(rows.frame)
    stated = rows["ga_lmp"]
    impossible = impossibly_dated(rows.frame)
    message = tr("this is before the last period or the transfer, or gives a gestation under 3 weeks or over 44.")
    rows.say("scan_date", impossible, message)
    differing = ((counted - stated).abs() > 1) & ~impossible
    rows.say(
        "ga_lmp", differing, tr("this is not the gestation that the dates give. The dates were used."), blocking=False
    )
    rows.change("ga_lmp", counted.notna(), counted)
    rows.change("whole_weeks", counted.notna(), np.nan)
    if not rows.reading.blocked:
        for name, wrong, message in contradictions(rows.frame):
            rows.say(name, wrong, message)
    if rows["ga_lmp"].isna().all():
        message = tr("No scan is dated, so gestation is not used, and scans over 70 days cannot be left out.")
        rows.reading.problems.append(notice(message))


def doubt_dating_by_length(rows: Rows) -> None:
    """A last period that fits such a gestation was worked back from it, and goes with it."""
    was_said_to_be = rows.reading.plan.answers.get(DATED_FROM.key) == "scan"  # a later file may be too small to tell
    if rows.predicting or not (was_said_to_be or dated_by_length(rows.frame)):
        return
    if rows.reading.ask(BY_LENGTH, DATED_FROM) == "scan":
        for name in ("ga_lmp", "lmp_date", "transfer_date"):
            rows.change(name, rows[name].notna(), np.nan)
