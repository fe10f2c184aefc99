"""What an embryologist would say with no model: the order of the grades, and which records are too thin."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, in_any_of_its_group, or_else
from reprodesk.engine.embryo.data.features import are_blastocysts, expansions
from reprodesk.engine.embryo.data.fields import BLASTOCYST, CLEAVAGE
from reprodesk.engine.embryo.data.grading import asebir_tier, gardner_tier, lab_tier
from reprodesk.engine.embryo.data.tables import any_recorded, numbers_of, words_of
from reprodesk.engine.embryo.model.priors import VIABILITY, worth
from reprodesk.engine.embryo.ranking.letters import has_far_lower_letter

_B = 1  # as a tier, where A is 0
_STAGE_IN_TIERS = 1.5  # a top cleavage-stage embryo comes after a B blastocyst, and before a C
_EARLY_LOOKS_OF_A_BLASTOCYST = 0.01  # they only settle ties
_TIER_IN_POINTS = 100  # so that no morphology outweighs the lab's grade


class Grades:
    """The grades of some embryos, in a form that compares those of one cycle."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self._rows = rows
        self._cycle = pd.factorize(words_of(rows, "cycle_id"))[0]
        self._blastocyst = are_blastocysts(rows)
        self._recorded = or_else(asebir_tier(rows), np.where(np.isnan(gardner_tier(rows)), lab_tier(rows), np.nan))
        points = self._points()
        self.tier: Floats = or_else(self._recorded, _tier_of(points))
        lower_stage = _STAGE_IN_TIERS * ~self._blastocyst
        self.merit: Floats = points - _TIER_IN_POINTS * (self.tier + lower_stage)  # the higher the better
        self.poorly_recorded: Flags = self._poorly_recorded() | has_far_lower_letter(rows)
        self.well_graded_and_good: Flags = ~self.poorly_recorded & (self.tier <= _B)

    def _points(self) -> Floats:
        """The morphology on the scale of the priors. A blastocyst with no letters counts as having two Cs."""
        rows = self._rows
        early_looks = sum((_worth(rows, name) for name in CLEAVAGE), np.zeros(len(rows)))
        icm, te = (_worth(rows, name, VIABILITY[name]["C"]) for name in ("icm", "te"))
        late_looks = or_else(worth("expansion", expansions(rows)), 0) + icm + te + _worth(rows, "day")
        of_cleavage = np.where(any_recorded(rows, CLEAVAGE), early_looks, VIABILITY["asebir"]["C"] * 2)
        return np.where(self._blastocyst, late_looks + _EARLY_LOOKS_OF_A_BLASTOCYST * early_looks, of_cleavage)

    def _poorly_recorded(self) -> Flags:
        """With no grade, and without what a grade of its stage is made from."""
        rows = self._rows
        day = numbers_of(rows, "day")
        has_letters = any_recorded(rows, ["icm"]) & any_recorded(rows, ["te"])
        too_early_for_letters = expansions(rows) <= 2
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
        return in_any_of_its_group(flags, self._cycle)


def _worth(rows: pd.DataFrame, name: str, of_a_blank: float = 0) -> Floats:
    if name not in rows:
        return np.full(len(rows), of_a_blank, float)
    return or_else(worth(name, rows[name].values), of_a_blank)


def _tier_of(points: Floats) -> Floats:
    """For an embryo with no grade of the lab's: as good as a 4AA, a 3BB or an early blastocyst, or worse."""
    expansion, icm, te = (VIABILITY[name] for name in BLASTOCYST)
    lowest = [0, expansion[3] + icm["B"] + te["B"], expansion[1] + icm["C"] + te["C"]]
    margin = 0.2
    return np.sum([points < each - margin for each in lowest], axis=0, dtype=float)
