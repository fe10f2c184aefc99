"""Published ultrasound criteria for a miscarriage (Doubilet et al. 2013). They are rules, and no part of any model."""

from functools import partial

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Ints
from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.data.fields import NO, YES, column
from reprodesk.engine.scan.data.growth import day_numbers


def heartbeat(scans: pd.DataFrame) -> pd.Series:
    """With no embryo there is none, whether or not that was written down."""
    recorded = column(scans, "fetal_heart")
    return recorded.mask(recorded.isna() & (column(scans, "crl") == 0), NO)


def _days_since(scans: pd.DataFrame, pregnancies: Ints, seen: pd.Series) -> pd.Series:
    clocks = day_numbers(column(scans, "scan_date")), column(scans, "ga_lmp")
    by_date, by_gestation = (day - day.where(seen).groupby(pregnancies).transform("first") for day in clocks)
    dated_so_far = clocks[0].notna().groupby(pregnancies).cummin()
    return by_date.where(dated_so_far, by_gestation).where(seen.groupby(pregnancies).cummax())


def follows_heartbeat(scans: pd.DataFrame, pregnancies: Ints, visits: pd.Series) -> pd.Series:
    """Of scans that show none themselves. Without dates, numbered `visits` are in order whatever the gestation says."""
    seen = heartbeat(scans) == YES
    dated_so_far = column(scans, "scan_date").notna().groupby(pregnancies).cummin()
    by_visit = (seen & visits).groupby(pregnancies).cummax() & ~dated_so_far
    return (_days_since(scans, pregnancies, seen) > 0) | by_visit


def criterion_met(scans: pd.DataFrame, pregnancies: Ints, after_heartbeat: pd.Series) -> pd.Series:
    """The first that each scan meets, in words, or nothing. Scans are in order, and only earlier ones count."""
    crl = column(scans, "crl")
    msd = column(scans, "msd")
    heart = heartbeat(scans)
    days_since = partial(_days_since, scans, pregnancies)
    yolk_sac = (column(scans, "mysd") > 0) | (column(scans, "yolk_sac_seen") == YES)
    sac = (msd > 0) | (crl > 0)
    still = heart == NO
    criteria = {
        tr("an embryo of 7 mm or more with no heartbeat"): still & (crl >= 7),
        tr("a sac of 25 mm or more with no embryo"): still & (crl == 0) & (msd >= 25),
        tr("no heartbeat 11 days or more after a scan that showed a yolk sac"): still & (days_since(yolk_sac) >= 11),
        tr("no heartbeat 14 days or more after a scan that showed a sac"): still & (days_since(sac) >= 14),
        # Not in Doubilet's table, but no chance could be right here.
        tr("no heartbeat, where an earlier scan showed one"): still & after_heartbeat,
    }
    met = pd.Series(np.select(list(criteria.values()), list(criteria), ""), scans.index, "str")
    standing = {each: tr("nothing to overturn an earlier scan, with {finding}", finding=each) for each in criteria}
    earlier = met.map(standing).groupby(pregnancies).ffill()
    return met.mask((met == "") & (heart != YES) & earlier.notna(), earlier)


def suspicious_findings(scans: pd.DataFrame) -> dict[str, pd.Series]:
    """Those of Doubilet's list that one scan can show."""
    crl, msd = column(scans, "crl"), column(scans, "msd")
    return {
        tr("an embryo under 7 mm with no heartbeat"): (crl > 0) & (crl < 7) & (heartbeat(scans) == NO),
        tr("a sac of 16 to 24 mm with no embryo"): (crl == 0) & (msd >= 16) & (msd < 25),
        tr("an empty amnion"): (crl == 0) & (column(scans, "amnion") == YES),
        tr("a yolk sac over 7 mm"): column(scans, "mysd") > 7,
        tr("a sac less than 5 mm larger than the embryo"): (crl > 0) & (msd - crl < 5),
    }
