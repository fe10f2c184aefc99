"""Published ultrasound criteria for a miscarriage (Doubilet et al. 2013). They are rules, and no part of any model."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.data.fields import NO, YES, column
from reprodesk.engine.scan.data.timeline import Timeline

DIAGNOSTIC_EMBRYO = 7  # mm, with no heartbeat
DIAGNOSTIC_SAC = 25  # mm, with no embryo
SUSPICIOUS_SAC = 16
SUSPICIOUS_DAYS = 7  # with no heartbeat, since a sac was seen
_DAYS_AFTER_YOLK_SAC = 11
_DAYS_AFTER_SAC = 14
_SIX_WEEKS = 42


def heartbeat(scans: pd.DataFrame) -> pd.Series:
    """A rate stands for it, and with no embryo there is none. It is unknown where the rate says otherwise."""
    rate = column(scans, "heart_rate")
    found = column(scans, "fetal_heart").mask(rate > 0, YES).mask(rate == 0, NO)
    return found.mask(found.isna() & (column(scans, "crl") == 0), NO).mask(rate_contradicts_heartbeat(scans))


def rate_contradicts_heartbeat(scans: pd.DataFrame) -> pd.Series:
    rate = column(scans, "heart_rate")
    recorded = column(scans, "fetal_heart")
    return ((rate > 0) & (recorded == NO)) | ((rate == 0) & (recorded == YES))


def shows_yolk_sac(scans: pd.DataFrame) -> pd.Series:
    return (column(scans, "mysd") > 0) | (column(scans, "yolk_sac_seen") == YES)


def has_a_length(scans: pd.DataFrame) -> pd.Series:
    return (column(scans, "msd") > 0) | (column(scans, "crl") > 0)


def shows_sac(scans: pd.DataFrame) -> pd.Series:
    """Measured, counted, or known by what was seen inside it."""
    has_contents = shows_yolk_sac(scans) | (column(scans, "embryo_seen") == YES)
    return has_a_length(scans) | (column(scans, "sacs") > 0) | has_contents


def criterion_met(timeline: Timeline) -> pd.Series:
    """The first that each scan meets, in words, or nothing."""
    scans = timeline.scans
    crl = column(scans, "crl")
    heart = heartbeat(scans)
    findings = {
        tr("an embryo of 7 mm or more with no heartbeat"): crl >= DIAGNOSTIC_EMBRYO,
        tr("a sac of 25 mm or more with no embryo"): (crl == 0) & (column(scans, "msd") >= DIAGNOSTIC_SAC),
        tr("no heartbeat 11 days or more after a scan that showed a yolk sac"): (
            timeline.days_since_first(shows_yolk_sac(scans)) >= _DAYS_AFTER_YOLK_SAC
        ),
        tr("no heartbeat 14 days or more after a scan that showed a sac"): (
            timeline.days_since_first(shows_sac(scans)) >= _DAYS_AFTER_SAC
        ),
        # Not in Doubilet's table, but no chance could be right here.
        tr("no heartbeat, where an earlier scan showed one"): timeline.follows(heart == YES),
    }
    met = pd.Series(np.select(list(findings.values()), list(findings), ""), scans.index, "str").where(heart == NO, "")
    standing = {each: tr("nothing to overturn an earlier scan, with {finding}", finding=each) for each in findings}
    earlier = met.map(standing).groupby(timeline.pregnancies).ffill()
    return met.mask((met == "") & (heart != YES) & earlier.notna(), earlier)


def days_until_decisive(timeline: Timeline) -> pd.Series:
    """From a scan with no heartbeat to the first day on which still having none would meet a criterion."""
    scans = timeline.scans
    waits = []
    for seen, days in ((shows_yolk_sac(scans), _DAYS_AFTER_YOLK_SAC), (shows_sac(scans), _DAYS_AFTER_SAC)):
        waits.append(days - timeline.days_since_first(seen).fillna(0).where(timeline.so_far(seen)))
    return np.fmin(*waits).where(lambda days: (days > 0) & (heartbeat(scans) == NO))


def has_empty_amnion(scans: pd.DataFrame) -> pd.Series:
    return (column(scans, "crl") == 0) & (column(scans, "amnion") == YES)


def has_large_yolk_sac(scans: pd.DataFrame) -> pd.Series:
    return column(scans, "mysd") > 7


def has_small_sac(scans: pd.DataFrame) -> pd.Series:
    crl = column(scans, "crl")
    return (crl > 0) & ((column(scans, "msd") - crl).round(6) < 5)


def suspicious_findings(timeline: Timeline) -> dict[str, pd.Series]:
    """All eight of Doubilet's. They are of use only for scans that meet no criterion."""
    scans = timeline.scans
    crl = column(scans, "crl")
    still = heartbeat(scans) == NO
    after_yolk_sac = timeline.days_since_first(shows_yolk_sac(scans)) >= SUSPICIOUS_DAYS
    after_sac = timeline.days_since_first(shows_sac(scans)) >= SUSPICIOUS_DAYS
    return {
        tr("an embryo under 7 mm with no heartbeat"): still & (crl > 0),
        tr("a sac of 16 to 24 mm with no embryo"): (crl == 0) & (column(scans, "msd") >= SUSPICIOUS_SAC),
        tr("no heartbeat 7 days or more after a scan that showed a sac"): still & after_sac & ~after_yolk_sac,
        tr("no heartbeat 7 days or more after a scan that showed a yolk sac"): still & after_yolk_sac,
        tr("no embryo at 6 weeks or more by dates"): (crl == 0) & (column(scans, "ga_lmp") >= _SIX_WEEKS),
        tr("an empty amnion"): has_empty_amnion(scans),
        tr("a yolk sac over 7 mm"): has_large_yolk_sac(scans),
        tr("a sac less than 5 mm larger than the embryo"): has_small_sac(scans),
    }
