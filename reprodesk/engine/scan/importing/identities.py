"""Giving every row its woman, its pregnancy and its scan."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed, loosely
from reprodesk.engine.scan.data.cohort import pregnancy_numbers
from reprodesk.engine.scan.data.fields import FIELDS, SYMPTOMS
from reprodesk.engine.scan.data.pregnancies import SHARED, contradictions, spread
from reprodesk.engine.scan.importing.findings import twin_suffixes
from reprodesk.engine.scan.importing.rows import Rows, describes_scans
from reprodesk.engine.sheets.problems import Problem, Question, notice

_SYMPTOMS_KNOWN = Question("symptoms", {"first-scan": tr("they were known at the first scan")})
ROW_AS_ID = r"(?:sheet \d+ )?row \d+"  # what stands for a woman in files with no Patient ID


def settle_patients(rows: Rows) -> None:
    reading = rows.reading
    if "patient_id" in rows.frame:
        rows.say("patient_id", rows["patient_id"].isna(), tr("the Patient ID is blank."))
        has_ids = rows["pregnancy_id"].notna().groupby(rows["patient_id"], dropna=False).transform("any")
        rows.say(
            "pregnancy_id", has_ids & rows["pregnancy_id"].isna(), tr("this woman's other rows have a Pregnancy ID.")
        )
        _doubt_lookalikes(rows)
        return
    if "pregnancy_id" in rows.frame and rows["pregnancy_id"].notna().all():
        reading.problems.append(notice(tr("There is no Patient ID, so each pregnancy is taken as another woman's.")))
        rows.frame["patient_id"] = rows.frame.pop("pregnancy_id")
        return
    if not rows.predicting and ("viable" in rows.frame or "miscarried" in rows.frame):
        doubt = tr(
            "No column was recognised as the Patient ID. "
            "Without it, a woman's scans could be used both to train a model and to test it."
        )
        reading.ask(doubt, Question("patient", {"row": tr("each row is another woman")}))
    else:
        message = tr("No column was recognised as the Patient ID, so each row is taken as another woman.")
        reading.problems.append(notice(message))
    form = "sheet {sheet} row {row}" if len(reading.used) > 1 else "row {row}"  # as written
    rows.frame["patient_id"] = [
        form.format(sheet=sheet + 1, row=reading.tables[sheet].table.rows[row] + 1) for sheet, row in rows.frame.index
    ]
    rows.numbered = True


def _doubt_lookalikes(rows: Rows) -> None:
    ids = rows["patient_id"]
    alike = ids.groupby(ids.map(loosely, na_action="ignore"), dropna=False).transform("nunique") > 1
    if alike.any():
        doubt = tr(
            "the IDs {ids} differ only in capitals or leading zeros. If they are one woman, write them alike.",
            ids=listed(ids[alike].unique(), 4),
        )
        rows.ask("patient_id", alike, doubt, Question("similar-ids", {"different": tr("they are different women")}))


def join_pregnancies(rows: Rows) -> None:
    """A sheet with nothing about scans, beside one that has, describes the pregnancies."""
    sheets = rows.reading.used
    frame = rows.frame
    about = [typed for typed in sheets if not describes_scans(typed)] if any(map(describes_scans, sheets)) else []
    is_about = np.isin(frame.index.get_level_values(0), [typed.table.sheet for typed in about])
    for name, wrong, message in contradictions(frame):
        rows.say(name, wrong, message)
    names = list(dict.fromkeys(name for typed in about for name in typed.frame if name in frame))
    pregnancies = pregnancy_numbers(frame)
    if not rows.reading.blocked:
        _refuse_differing_rows(rows, names, is_about, pregnancies)
    _doubt_symptoms(rows, names, is_about)
    spread(frame, [*SHARED, *names])
    unscanned = ~np.isin(pregnancies, pregnancies[~is_about])
    rows.say("patient_id", unscanned, tr("no scan has this ID, so the row was not used."), blocking=False)
    if about:
        undescribed = ~np.isin(pregnancies, pregnancies[is_about])
        message = tr("this ID is not in {sheet}.", sheet=about[0].table.grid.name)
        rows.say("patient_id", undescribed, message, blocking=False)
    rows.drop(unscanned, tr("no scan has this ID"))
    rows.drop(is_about[~unscanned])
    if rows.frame.empty:
        rows.reading.problems.append(Problem(tr("There are no scans in these files.")))


def _refuse_differing_rows(rows: Rows, names: list[str], is_about: Flags, pregnancies: Ints) -> None:
    for name in names:
        differing = rows.frame[name].where(is_about).groupby(pregnancies).transform("nunique") > 1
        rows.say(name, differing & is_about, tr("one pregnancy has two rows here, and they differ."))


def _doubt_symptoms(rows: Rows, names: list[str], is_about: Flags) -> None:
    if symptoms := [name for name in names if name in SYMPTOMS and rows.frame[name][is_about].notna().any()]:
        doubt = tr(
            "symptoms are given once for a pregnancy, and would count for each of its scans. "
            "If they may include later days, give them scan by scan or ignore them."
        )
        rows.ask(symptoms[0], is_about & rows.frame[symptoms[0]].notna(), doubt, _SYMPTOMS_KNOWN)


def settle_scans(rows: Rows) -> None:
    frame = rows.frame
    unnamed = rows["scan_id"].isna()
    stem = frame["patient_id"] + ("-" + rows["pregnancy_id"]).fillna("") + "-"
    if unnamed.all() and rows["scan_date"].notna().all():
        frame["scan_id"] = stem + frame["scan_date"]
    elif unnamed.all():
        copies = frame.duplicated() & rows["ga_lmp"].notna()
        rows.say("patient_id", copies, tr("the same scan again; it was counted once."), blocking=False)
        rows.drop(copies, tr("the same scan again"))
        order = rows["ga_lmp"].groupby(pregnancy_numbers(rows.frame)).rank(method="first", na_option="bottom")
        rows.frame["scan_id"] = stem[~copies] + order.astype(int).astype("str")
        rows.numbered = True
        rows.reading.problems.append(notice(tr("With no Scan ID or full dates, each pregnancy's scans were numbered.")))
    else:
        rows.say("scan_id", unnamed, tr("the Scan ID is blank."))
    if not rows.reading.blocked:
        rows.frame["scan_id"] += twin_suffixes(rows)
        _merge_repeats(rows, "scan_date" if unnamed.all() else "scan_id")


def _merge_repeats(rows: Rows, named_by: str) -> None:
    """Rows of one scan may repeat or complete each other, but not disagree."""
    frame = rows.frame
    scan = frame.groupby([pregnancy_numbers(frame), frame["scan_id"]], sort=False).ngroup()
    again = scan.duplicated()
    if not again.any():
        return
    for name in frame:
        differing = frame[name].groupby(scan).transform("nunique") > 1
        if differing.any():
            label = FIELDS[name].label if name in FIELDS else name
            message = tr(
                'the scan "{id}" has two rows that differ in {label}. Give each scan one row and its own Scan ID.',
                id=frame["scan_id"][differing].iloc[0],
                label=label,
            )
            twins = tr('If they are twins, add a column "Fetus" that says A or B.')
            rows.say(name, differing, f"{message} {twins}")
            return
    rows.say(named_by, again, tr("the same scan again; it was counted once."), blocking=False)
    rows.frame = pd.DataFrame(frame.groupby(scan).transform("first"))
    rows.drop(again, tr("the same scan again"))
