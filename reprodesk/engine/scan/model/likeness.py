"""Kinds of scan, by their findings taken together, and how many of each kind a model learned from."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.criteria import heartbeat
from reprodesk.engine.scan.data.fields import NO, YES, column
from reprodesk.engine.scan.data.growth import days_behind
from reprodesk.engine.scan.data.signs import SIGNS, date_certainty

FAR_BEHIND = 14  # days
# A kind is these keys, and those of SIGNS, with spaces between. Models store them, so a key never changes its meaning.
_WORDS = {
    "beating": tr("a heartbeat"),
    "beating_0": tr("a heartbeat in an embryo under 5 mm"),
    "beating_5": tr("a heartbeat in an embryo of 5 to 9 mm"),
    "beating_10": tr("a heartbeat in an embryo of 10 mm or more"),
    "still_0": tr("no heartbeat in an embryo under 3.5 mm"),
    "still_3.5": tr("no heartbeat in an embryo of 3.5 to 4.9 mm"),
    "still_5": tr("no heartbeat in an embryo of 5 mm or more"),
    "empty_0": tr("no embryo in a sac under 10 mm"),
    "empty_10": tr("no embryo in a sac of 10 to 15 mm"),
    "empty_16": tr("no embryo in a sac of 16 to 19 mm"),
    "empty_20": tr("no embryo in a sac of 20 mm or more"),
    "unrecorded": tr("findings not recorded in full"),
    "far_ahead": tr("over 10 days ahead of the dates"),
    "within_7": tr("under 7 days behind the dates"),
    "within_10": tr("under 10 days behind the dates"),
    "behind_7": tr("7 to 13 days behind the dates"),
    "behind_10": tr("10 to 13 days behind the dates"),
    "behind_14": tr("14 days or more behind the dates"),
    "certain": tr("dates that are certain"),
} | {key: sign.words for key, sign in SIGNS.items()}


class Tally(NamedTuple):
    """How many training scans were of one kind."""

    women: int = 0
    scans: int = 0
    viable: int = 0  # of the scans


def kinds_of(cohort: Cohort, variables: Collection[str]) -> pd.Series:
    """`variables` are a model's: one that has no dates cannot tell scans apart by them."""
    scans = cohort.scans
    signs = cohort.signs
    kinds = _stages(scans, coarse=signs.any(axis=1))
    if "ga_lmp" in variables:
        lag = days_behind(scans)
        certain = date_certainty(scans) == 1
        loose = ~(column(scans, "crl") > 0) & ~certain  # a sac varies more than an embryo, and so do uncertain dates
        bands = {
            " behind_14": lag >= FAR_BEHIND,
            " behind_10": loose & (lag >= 10),
            " behind_7": ~loose & (lag >= 7),
            " far_ahead": lag < -10,
            " within_10": loose & lag.notna(),
            " within_7": lag.notna(),
        }
        kinds += np.select(list(bands.values()), list(bands), "")
        kinds += np.where((lag >= 7) & certain, " certain", "")
    for key, shown in signs.items():
        kinds += np.where(shown, " " + key, "")
    return kinds


def _stages(scans: pd.DataFrame, coarse: pd.Series) -> pd.Series:
    """Beside a warning sign, the size of a living embryo matters too little to be worth parting so few scans by."""
    heart = heartbeat(scans)
    crl = column(scans, "crl")
    msd = column(scans, "msd")
    stages = {
        **{f"beating_{least}": (heart == YES) & ~coarse & (crl >= least) for least in (10, 5, 0)},
        "beating": heart == YES,
        **{f"still_{least}": (heart == NO) & (crl > 0) & (crl >= least) for least in (5, 3.5, 0)},
        **{f"empty_{least}": (crl == 0) & (msd >= least) for least in (20, 16, 10, 0)},
    }
    return pd.Series(np.select(list(stages.values()), list(stages), "unrecorded"), scans.index, "str")


def tallies(cohort: Cohort, variables: Collection[str]) -> dict[str, Tally]:
    """Of the scans that are learned from."""
    table = pd.DataFrame({"patient": cohort.patients, "viable": cohort.scans["viable"] == YES})[cohort.eligible]
    return {
        kind: Tally(rows["patient"].nunique(), len(rows), int(rows["viable"].sum()))
        for kind, rows in table.groupby(kinds_of(cohort, variables)[cohort.eligible])
    }


def in_words(kind: str) -> str:
    return joined(", ", (_WORDS[key] for key in kind.split()))
