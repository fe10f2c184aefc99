"""What an embryologist would say with no model: the order of the grades, and which records are too thin."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.embryo.data.fields import BLASTOCYST, CLEAVAGE
from reprodesk.engine.embryo.data.grading import asebir_tier, gardner_tier, lab_tier
from reprodesk.engine.embryo.data.tables import any_recorded, column
from reprodesk.engine.embryo.model.priors import VIABILITY
from reprodesk.engine.embryo.ranking.letters import has_far_lower_letter

_B = 1  # as a tier, where A is 0
_STAGE_IN_TIERS = 1.5  # a top cleavage-stage embryo comes after a B blastocyst, and before a C
_EARLY_LOOKS_OF_A_BLASTOCYST = 0.01  # they only settle ties
_TIER_IN_POINTS = 100  # so that no morphology outweighs the lab's grade


class Grades:
    """Of each of some rows, which have the derived features."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self._rows = rows
        self._blastocyst = (rows["stage"] == "blastocyst").to_numpy()
        self._recorded = asebir_tier(rows).fillna(lab_tier(rows).where(gardner_tier(rows).isna())).to_numpy()
        points = self._points()
        self.tier: Floats = np.where(np.isnan(self._recorded), _tier_of(points), self._recorded)
        lower_stage = _STAGE_IN_TIERS * ~self._blastocyst
        self.merit: Floats = points - _TIER_IN_POINTS * (self.tier + lower_stage)  # the higher the better
        self.poorly_recorded: Flags = self._poorly_recorded() | has_far_lower_letter(rows)
        self.well_graded_and_good: Flags = ~self.poorly_recorded & (self.tier <= _B)

    def _points(self) -> Floats:
        """The morphology on the scale of the priors. A blastocyst with no letters counts as having two Cs."""
        rows = self._rows
        early_looks = sum((_worth(rows, name) for name in CLEAVAGE), np.zeros(len(rows)))
        lettered = rows.assign(icm=column(rows, "icm").fillna("C"), te=column(rows, "te").fillna("C"))
        late_looks = sum(_worth(lettered, name) for name in (*BLASTOCYST, "day"))
        of_cleavage = np.where(any_recorded(rows, CLEAVAGE), early_looks, VIABILITY["asebir"]["C"] * 2)
        return np.where(self._blastocyst, late_looks + _EARLY_LOOKS_OF_A_BLASTOCYST * early_looks, of_cleavage)

    def _poorly_recorded(self) -> Flags:
        """With no grade, and without what a grade of its stage is made from."""
        rows = self._rows
        day = column(rows, "day").to_numpy()
        has_letters = any_recorded(rows, ["icm"]) & any_recorded(rows, ["te"])
        too_early_for_letters = (rows["expansion"] <= 2).to_numpy()
        on_day = {
            each: any_recorded(rows, [f"cells_d{each}"]) & any_recorded(rows, [f"fragmentation_d{each}"])
            for each in (2, 3)
        }
        has_day_3 = self._in_its_cycle(any_recorded(rows, ["cells_d3"]))
        cleavage = on_day[3] | (on_day[2] & ((day <= 2) | ~has_day_3))
        last_seen_days_ago = np.isnan(day) & self._in_its_cycle(self._blastocyst)
        complete = np.where(self._blastocyst, has_letters | too_early_for_letters, cleavage & ~last_seen_days_ago)
        return np.isnan(self._recorded) & ~complete

    def _in_its_cycle(self, flags: Flags) -> Flags:
        return self._rows["cycle_id"].isin(self._rows["cycle_id"][flags]).to_numpy()


def _worth(rows: pd.DataFrame, name: str) -> Floats:
    curve, values = VIABILITY[name], column(rows, name)
    is_number = not isinstance(next(iter(curve)), str)
    worth = np.interp(values, list(curve), list(curve.values())) if is_number else values.map(curve).to_numpy(float)
    return np.nan_to_num(worth)


def _tier_of(points: Floats) -> Floats:
    """For an embryo with no grade of the lab's: as good as a 4AA, a 3BB or an early blastocyst, or worse."""
    expansion, icm, te = (VIABILITY[name] for name in BLASTOCYST)
    lowest = [0, expansion[3] + icm["B"] + te["B"], expansion[1] + icm["C"] + te["C"]]
    margin = 0.2
    return np.sum([points < each - margin for each in lowest], axis=0, dtype=float)
