"""Centimetres written for millimetres, and the difference between not seen and not measured."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.resources import read_toml
from reprodesk.engine.core.text import fold
from reprodesk.engine.scan.data.fields import FIELDS, LENGTH_IF_SEEN, NO, YES
from reprodesk.engine.scan.data.plausibility import length_contradicts, like_centimetres, share_of_expected
from reprodesk.engine.scan.importing.rows import Rows
from reprodesk.engine.sheets.plan import sheet_key
from reprodesk.engine.sheets.problems import Question

# With no dating to go by, a median below this many mm is too small for any clinic.
_LEAST_MEDIAN = {"crl": 2.5, "msd": 4.0, "mysd": 1.0}
_ENOUGH_TO_JUDGE = 3
_UNITS = {"cm": tr("they are cm"), "mm": tr("they are mm")}
_BLANK_CRL = Question("blank-crl", {"no-embryo": tr("no embryo was seen"), "not-measured": tr("it was not measured")})


def settle_centimetres(rows: Rows) -> None:
    sacs_in_cm: dict[int, bool] = {}  # by sheet
    for name in ("msd", "crl", "mysd"):
        written = [name, "msd_1"] if name == "msd" else [name]  # the mean may have come from three diameters
        numbers = ~rows.texts(name).str.contains("[mM]") & (rows[name] > 0)
        by_sheet = {
            typed.table.sheet: bare
            for source in written
            for typed in rows.sheets_with(source)
            if typed.assignments[typed.column_of(source)].factor == 1 and (bare := numbers & rows.of_sheet(typed)).any()
        }
        small = {sheet: _too_small(rows, name, bare) for sheet, bare in by_sheet.items()}
        # An answer given for other files, or for one sheet of these, holds only where the lengths bear it out.
        borrowed = f"{name}-unit" in rows.recalled or len(set(small.values())) > 1
        for sheet, bare in by_sheet.items():
            if bare.sum() < _ENOUGH_TO_JUDGE and rows.recalled.get("msd-unit") == "cm":
                # An embryo may be far from its dates either way, so the sac tells better.
                small[sheet] = sacs_in_cm.get(sheet, small[sheet])
            in_cm = _unit(rows, name, sheet, bare, small[sheet], borrowed) == "cm"
            if name == "msd":
                sacs_in_cm[sheet] = in_cm
            if in_cm:
                rows.change(name, bare, (10 * rows[name]).round(6))
                rows.say(name, rows[name] > FIELDS[name].high, tr("in cm, this is outside the possible range."))
        if not rows.reading.blocked:
            message = tr("{label} is very small for the dates. Check that it is in mm.", label=FIELDS[name].label)
            rows.say(name, like_centimetres(rows.frame, name), message, blocking=False)


def _unit(rows: Rows, name: str, sheet: int, bare: pd.Series, small: bool, borrowed: bool) -> str | None:
    key = f"{name}-unit"
    label = FIELDS[name].label
    answer = rows.reading.plan.answers.get(key, rows.recalled.get(key))
    if borrowed and answer == "cm" and not small:
        doubt = tr("{label} was in cm elsewhere, but here it could be in mm.", label=label)
        return rows.ask(name, bare, doubt, Question(sheet_key(sheet, key), _UNITS))
    # One small embryo is no evidence against the unit.
    if small and (answer or bare.sum() >= _ENOUGH_TO_JUDGE):
        doubt = tr("{label} is about a tenth of what would be expected in mm.", label=label)
        return rows.ask(name, bare, doubt, Question(key, _UNITS))
    if answer and not borrowed:
        return rows.ask(name, bare, tr("{label} is written with no unit.", label=label), Question(key, _UNITS))
    return "mm"


def _too_small(rows: Rows, name: str, which: pd.Series) -> bool:
    shares = share_of_expected(rows.frame, name)[which].dropna()
    return bool(shares.median() < 0.22 if len(shares) else rows[name][which].median() < _LEAST_MEDIAN[name])


def settle_unseen(rows: Rows) -> None:
    for seen, name in LENGTH_IF_SEEN.items():
        message = tr("{length} and {seen} disagree.", length=FIELDS[name].label, seen=FIELDS[seen].label)
        rows.say(name, length_contradicts(rows.frame, seen), message)
        rows.change(name, (rows[seen] == NO) & rows[name].isna(), 0.0)
    if not (sheets := rows.sheets_with("crl")):
        return
    texts = rows.texts("crl")
    like_blank = read_toml("scan-words.toml")["like_blank"]
    blank = ((texts.str.strip("-−–—. ") == "") | texts.map(fold).isin(like_blank)) & rows["crl"].isna()
    blank &= np.logical_or.reduce([rows.of_sheet(typed) for typed in sheets])
    doubtful = blank & (rows["fetal_heart"] != YES) & rows["embryo_seen"].isna()
    if (rows["crl"] == 0).any() or "embryo_seen" in rows.frame:  # this clinic has a way of writing "no embryo"
        rows.reading.plan.answers.setdefault(_BLANK_CRL.key, "not-measured")
    if doubtful.any():
        doubt = tr("the crown–rump length is blank or N/A, and no heartbeat is recorded. What does blank mean?")
        if rows.ask("crl", doubtful, doubt, _BLANK_CRL) == "no-embryo":
            rows.change("crl", doubtful, 0.0)
    both = (rows["crl"] == 0) & (rows["fetal_heart"] == YES)
    rows.say("crl", both, tr("a heartbeat with no embryo. If it was not measured, leave it blank."), blocking=False)
