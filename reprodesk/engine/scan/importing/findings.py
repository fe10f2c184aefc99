"""Findings that units write in more than one way: the heart, a sac's three diameters, twins, and her age."""

import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.data.cohort import pregnancy_numbers
from reprodesk.engine.scan.data.criteria import heartbeat, rate_contradicts_heartbeat
from reprodesk.engine.scan.data.fields import FIELDS, LENGTHS, YES
from reprodesk.engine.scan.data.growth import years_between
from reprodesk.engine.scan.importing.rows import Rows
from reprodesk.engine.scan.importing.shorthand import SLOWEST_HEART, only_says_beating, rate_in
from reprodesk.engine.sheets.problems import warning

_DIAMETERS = ["msd_1", "msd_2", "msd_3"]
_PLACES = {"first": 1, "second": 2, "third": 3}


def refuse_bands(rows: Rows) -> None:
    """A sac of "<25" taken as 12.5 mm, or a yolk sac of ">7" as 7, would reassure."""
    for name in ("ga_lmp", *LENGTHS, *_DIAMETERS, "heart_rate"):
        by_sheet = {typed.table.sheet: typed.bands[name] for typed in rows.sheets_with(name) if name in typed.bands}
        if by_sheet:
            is_band = pd.concat(by_sheet).reindex(rows.frame.index).notna()
            rows.say(name, is_band, tr("this is a range or a limit, and the criteria for miscarriage need one number."))


def settle_heart(rows: Rows) -> None:
    """Either column may hold rates, or say whether there was a heartbeat."""
    written = rows.texts("fetal_heart").map(rate_in).astype(float).where(rows["fetal_heart"] == YES)
    rows.frame["heart_rate"] = rows["heart_rate"].fillna(written)
    rate = rows["heart_rate"]
    rows.say("heart_rate", (rate > 0) & (rate < SLOWEST_HEART), tr("this is too low to be beats a minute."))
    beating = rows.texts("heart_rate").map(only_says_beating).astype(bool) & rate.isna()
    recorded = rows["fetal_heart"].mask(rows["fetal_heart"].isna() & beating, YES)
    rows.frame["fetal_heart"] = recorded.fillna(heartbeat(rows.frame).where(rate.notna()))
    message = tr("the rate and the heartbeat disagree, so this scan gets no figure.")
    rows.say("heart_rate", rate_contradicts_heartbeat(rows.frame), message, blocking=False)


def settle_diameters(rows: Rows) -> None:
    """A mean that is written down comes first."""
    diameters = pd.concat([rows[name] for name in _DIAMETERS], axis=1)
    wanted = rows["msd"].isna() & diameters.notna().any(axis=1)
    partial = wanted & diameters.isna().any(axis=1)
    rows.say("msd_1", partial, tr("a mean needs all three diameters, so the sac was left blank."), blocking=False)
    rows.change("msd", wanted & ~partial, diameters.mean(axis=1).round(2))


def settle_twins(rows: Rows) -> None:
    """Where each twin has a row, both rows are marked, and each keeps its own findings under its own Scan ID."""
    place = rows["fetus"].map(_PLACES).astype(float)
    when = [rows["scan_date"], rows["ga_lmp"]]
    count = place.groupby([pregnancy_numbers(rows.frame), *when], dropna=False).transform("max")
    rows.frame["fetuses"] = rows["fetuses"].mask((count > 1) & ~(rows["fetuses"] >= count), count)


def twin_suffixes(rows: Rows) -> pd.Series:
    return rows["fetus"].map({"second": "-B", "third": "-C"}).astype("str").fillna("")


def settle_ages(rows: Rows) -> None:
    """An age that is written down comes first."""
    first_scan = rows["scan_date"].fillna("9999").groupby(pregnancy_numbers(rows.frame)).transform("min")
    then = first_scan.where(first_scan != "9999").fillna(rows["transfer_date"]).fillna(rows["lmp_date"])
    age = years_between(rows["birth_date"], then)
    impossible = age.notna() & ~age.between(FIELDS["age"].low, FIELDS["age"].high)
    rows.say("birth_date", impossible, tr("this gives no possible age. If it is not her date of birth, ignore it."))
    differing = ((age - rows["age"]).abs() >= 2) & ~impossible
    rows.say("age", differing, tr("this is not the age that her date of birth gives. Correct one, or ignore one."))
    if (rows["birth_date"].notna() & age.isna() & rows["age"].isna()).any():
        rows.reading.problems.append(warning(tr("A date of birth gives no age without a scan date or a last period.")))
    rows.change("age", rows["age"].isna() & age.notna(), age)
