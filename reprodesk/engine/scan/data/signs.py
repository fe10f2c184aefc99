"""Signs that a pregnancy is failing which the lengths and the heartbeat alone do not show."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.data import criteria
from reprodesk.engine.scan.data.criteria import heartbeat
from reprodesk.engine.scan.data.fields import NO, YES, column
from reprodesk.engine.scan.data.growth import gestation_at_length
from reprodesk.engine.scan.data.timeline import Timeline

# Doubilet and Benson 1995: 100 a minute to 6+2 by size, and 120 after. The step is spread from 4 to 7 mm.
_LOWEST_NORMAL_RATES = (100, 120)
_AT_LENGTHS = (4, 7)
_AT_DAYS = (44, 47)
_VERY_SLOW = 20  # beats a minute below that
_TIGHT_SAC = 2  # mm larger than the embryo
_LEAST_SHRINKAGE = 2  # mm: more than two measurements of one embryo usually differ by
_LEAST_DAYS_TO_COMPARE = 3
_LEAST_DAYS_OF_A_STALL = 4


class Sign(NamedTuple):
    """One warning sign in a scan."""

    words: str
    needs: tuple[str, ...] | None  # the variables by which a model can know of it; None if none can


SIGNS = {
    "slow": Sign(tr("a slow heart"), ("slow_heart",)),
    "very_slow": Sign(tr("a very slow heart"), ("slow_heart",)),
    "stalled": Sign(tr("little or no growth since the last scan"), ("growth_lag",)),
    "shrunk": Sign(tr("an embryo that is smaller than at the last scan"), None),
    "stalled_and_still": Sign(tr("little or no growth and no heartbeat since the last scan"), None),
    "still_again": Sign(tr("no heartbeat a week or more after an earlier scan"), None),
    "large_yolk_sac": Sign(tr("a yolk sac over 7 mm"), ("mysd",)),
    "empty_amnion": Sign(tr("an empty amnion"), ("amnion",)),
    "small_sac": Sign(tr("a sac less than 5 mm larger than the embryo"), ("msd", "crl")),
    "tight_sac": Sign(tr("a sac hardly larger than the embryo"), ("msd", "crl")),
}


def signs_shown(timeline: Timeline) -> pd.DataFrame:
    """A column for each of SIGNS."""
    scans = timeline.scans
    still = heartbeat(scans) == NO
    slowness = beats_too_few(scans)
    crl = column(scans, "crl")
    shrunk = crl <= timeline.at(timeline.previous(crl > 0), crl) - _LEAST_SHRINKAGE
    shrunk |= (crl == 0) & timeline.so_far(crl > 0)
    stalled = _growth(timeline).stalled & ~shrunk
    sac = criteria.shows_sac(scans)
    days_since_sac = np.fmax(timeline.days_since(timeline.first(sac)), timeline.days_since_first(sac))
    waited = days_since_sac >= criteria.SUSPICIOUS_DAYS
    tight = column(scans, "msd") - crl < _TIGHT_SAC
    return pd.DataFrame(
        {
            "slow": (slowness > 0) & (slowness <= _VERY_SLOW),
            "very_slow": slowness > _VERY_SLOW,
            "stalled": stalled & ~still,
            "shrunk": shrunk,
            "stalled_and_still": stalled & still & ~waited,
            "still_again": still & waited,
            "large_yolk_sac": criteria.has_large_yolk_sac(scans),
            "empty_amnion": criteria.has_empty_amnion(scans),
            "small_sac": criteria.has_small_sac(scans) & ~tight,
            "tight_sac": criteria.has_small_sac(scans) & tight,
        }
    )


def beats_too_few(scans: pd.DataFrame) -> pd.Series:
    """Below the lowest normal rate for the embryo's size or, failing that, its dates. 0 with no heartbeat."""
    crl = column(scans, "crl")
    by_size = pd.Series(np.interp(crl.where(crl > 0), _AT_LENGTHS, _LOWEST_NORMAL_RATES), scans.index)
    by_dates = pd.Series(np.interp(column(scans, "ga_lmp"), _AT_DAYS, _LOWEST_NORMAL_RATES), scans.index)
    lowest = by_size.fillna(by_dates).fillna(max(_LOWEST_NORMAL_RATES))
    heart = heartbeat(scans)
    return (lowest - column(scans, "heart_rate")).round().clip(lower=0).where(heart == YES).mask(heart == NO, 0)


class _Growth(NamedTuple):
    """Since the last scan that can be compared: by the embryo if both have one, and otherwise by the sac."""

    days: pd.Series
    days_lost: pd.Series  # the days that passed, less those that the growth stands for
    stalled: pd.Series


def _growth(timeline: Timeline) -> _Growth:
    embryo_days, embryo_gain = _gain(timeline, "crl")
    sac_days, sac_gain = _gain(timeline, "msd")
    by_embryo = embryo_gain.notna()
    days = embryo_days.where(by_embryo, sac_days)
    gain = embryo_gain.where(by_embryo, sac_gain)
    days_lost = days - gain
    stalled = (days_lost >= _LEAST_DAYS_OF_A_STALL) & (gain < days / 2)
    has_come_alive = ~by_embryo & (heartbeat(timeline.scans) == YES) & (gain > 0)  # which tells more than its sac
    return _Growth(days.where(gain.notna()), days_lost, stalled & ~has_come_alive)


def _gain(timeline: Timeline, name: str) -> tuple[pd.Series, pd.Series]:
    """The days since a length was last measured, and the days of growth that it has gained."""
    lengths = column(timeline.scans, name)
    size = gestation_at_length(name, lengths.where(lengths > 0))
    earlier = timeline.previous(lengths > 0)
    return timeline.least_days_since(earlier).fillna(0), size - timeline.at(earlier, size)


def for_models(timeline: Timeline) -> dict[str, pd.Series]:
    """Growth counts only with a heartbeat: without one, a longer embryo must never look better."""
    scans = timeline.scans
    growth = _growth(timeline)
    beating = heartbeat(scans) == YES
    return {
        "slow_heart": beats_too_few(scans),
        "growth_lag": growth.days_lost.round(1).clip(lower=0).where(beating).fillna(0),
        "rescanned": (beating & (growth.days >= _LEAST_DAYS_TO_COMPARE)).astype(float),
        "date_certainty": date_certainty(scans),
    }


def date_certainty(scans: pd.DataFrame) -> pd.Series:
    """1 if certain, as after IVF; −1 if she is unsure of her last period; and otherwise 0."""
    certain = (column(scans, "dates_certain") == YES) | column(scans, "transfer_date").notna()
    unsure = column(scans, "lmp_certain") == NO
    return pd.Series(np.select([certain, unsure], [1.0, -1.0], 0.0), scans.index)
