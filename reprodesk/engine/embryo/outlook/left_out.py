"""The embryos that she still has and that her chance does not count, by the reason."""

from enum import Enum

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.tables import holds
from reprodesk.engine.embryo.ranking import eligibility as rule


class LeftOut(Enum):
    AWAITED = "awaited"
    ON_HOLD = "on_hold"
    MOSAIC = "mosaic"
    NO_FIGURE = "no_figure"
    UNSUITABLE = "unsuitable"  # by its test, and still stored


NOTES = {
    LeftOut.AWAITED: tr("Not counted, awaiting a PGT result: {embryos}."),
    LeftOut.ON_HOLD: tr("Not counted, on hold: {embryos}."),
    LeftOut.MOSAIC: tr("Not counted, mosaic: {embryos}."),
    LeftOut.NO_FIGURE: tr("Not counted, for want of a chance of its own: {embryos}."),
    LeftOut.UNSUITABLE: tr("Not counted, aneuploid or affected: {embryos}."),
}


def why_left_out(embryos: pd.DataFrame, eligibility: rule.Eligibility, has_chance: Flags) -> np.ndarray:
    """For each embryo. None for one that is counted, or that is gone."""
    reasons = eligibility.reasons
    no_figure = eligibility.candidate & ~has_chance
    is_stored = holds(embryos, "status", "frozen") & ~reasons[rule.DISCARDED]
    tests = {
        LeftOut.AWAITED: eligibility.on_hold & (reasons[rule.AWAITED] | holds(embryos, "pgt_m", "pending")),
        LeftOut.ON_HOLD: eligibility.on_hold,
        LeftOut.MOSAIC: (no_figure & reasons[rule.MOSAIC]) | (eligibility.why == rule.MOSAIC_NOT_RANKED),
        LeftOut.NO_FIGURE: no_figure,
        LeftOut.UNSUITABLE: is_stored & (reasons[rule.ANEUPLOID] | reasons[rule.AFFECTED]),
    }
    found = np.full(len(embryos), None, object)
    for reason, which in reversed(tests.items()):
        found[which] = reason
    return found
