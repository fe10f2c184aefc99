"""The outcome of a transfer as a ladder: hCG, sacs, heartbeats, births.

A later rung implies the earlier ones, and a failure implies the later ones. The record keeps only what was written,
so that correcting one cell corrects all that followed from it.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import NO, YES
from reprodesk.engine.embryo.data.tables import holds, numbers_of


class Rung(NamedTuple):
    """One step of a transfer's outcome, such as the sacs."""

    name: str
    reached: str  # the field that says yes or no
    counted: str  # the field that says how many, if there is one
    meaning: str


HCG, SAC, HEARTBEAT, BIRTH = range(4)
LADDER = (
    Rung("hcg", "hcg_positive", "", tr("a positive hCG")),
    Rung("sac", "pregnant", "n_implanted", tr("a gestational sac")),
    Rung("heartbeat", "heartbeat", "heartbeats", tr("a heartbeat")),
    Rung("birth", "live_birth", "live_births", tr("a live birth")),
)
RUNGS = {rung.name: rung for rung in LADDER}
NEAREST_TO_IMPLANTING = (SAC, HEARTBEAT, HCG, BIRTH)

# How long a result takes. There are three questions, and each has its own answer.
# When should staff ask for it? In days from fertilisation, for each rung: the test, a scan at seven weeks of
# pregnancy, one at eight, and term. It is overdue once the days of grace have passed too.
DAYS_UNTIL_EXPECTED = np.array([16, 35, 42, 266])
DAYS_OF_GRACE = np.array([7, 14, 14, 28])
# When may a model take it as known? In days from the transfer. A birth has a month for the news to come.
DAYS_TO_A_SCAN = 35
DAYS_TO_A_BIRTH = 294
# When does it count in the lab's rates? In days from the transfer: a scan at eight weeks, and a birth as above.
DAYS_UNTIL_COUNTED = {SAC: 42, BIRTH: DAYS_TO_A_BIRTH}

# The rungs that each word surely passed or failed.
_WORDS = {
    "negative": {HCG: 0},
    "positive": {HCG: 1},
    "biochemical": {HCG: 1, SAC: 0},
    "ectopic": {HCG: 1, BIRTH: 0},
    "clinical": {SAC: 1},
    "ongoing": {HEARTBEAT: 1},
    "miscarried": {HCG: 1, BIRTH: 0},
    "born": {BIRTH: 1},
}
_USUAL_SAC = {"ectopic": 0, "miscarried": 1}  # unless the lab's own count says otherwise
STAGES = {
    "": tr("outcome not known"),
    "contradictory": tr("the outcomes contradict each other"),
    "negative": tr("not pregnant"),
    "positive": tr("positive hCG"),
    "biochemical": tr("biochemical pregnancy"),
    "ectopic": tr("ectopic pregnancy"),
    "clinical": tr("pregnant"),
    "ongoing": tr("heartbeat seen"),
    "miscarried": tr("miscarried"),
    "born": tr("live birth"),
    "no_birth": tr("no live birth"),
}
_ON_THE_WAY = ("positive", "clinical", "ongoing", "born")


def stage_headings(stages: Collection[str]) -> dict[str, str]:
    """For a table that counts each transfer once, where "Positive hCG" must not pass for all the positive tests."""
    reached = [stage for stage in _ON_THE_WAY if stage in stages]
    headings = {}
    for stage in [*list(STAGES)[1:], ""]:
        if stage in stages:
            text = tr("{stage}, no more known yet", stage=STAGES[stage]) if stage in reached[:-1] else STAGES[stage]
            headings[stage] = text[0].upper() + text[1:]
    return headings


@dataclass(frozen=True, eq=False)
class Outcomes:
    """How far each transfer got, as written or as implied.

    Each array has a row a transfer, and the first two a column a rung.
    """

    reached: Floats  # 1, 0, or NaN while it is not known
    counts: Floats
    contradictory: Flags  # such as a birth after a negative hCG. Nothing is implied from these, or learned.
    ectopic: Flags

    @classmethod
    def of(cls, transfers: pd.DataFrame) -> "Outcomes":
        counts = np.column_stack([numbers_of(transfers, rung.counted) for rung in LADDER])
        reached = np.full(counts.shape, np.nan)
        for place, rung in enumerate(LADDER):
            reached[holds(transfers, rung.reached, NO), place] = 0
            reached[holds(transfers, rung.reached, YES), place] = 1
        reached = np.where(np.isnan(counts), reached, counts > 0)
        contradictory = _add_words(transfers, reached)
        later_passed = np.logical_or.accumulate((reached == 1)[:, ::-1], axis=1)[:, ::-1]
        earlier_failed = np.logical_or.accumulate(reached == 0, axis=1)
        contradictory |= (later_passed & earlier_failed).any(axis=1)
        sound = ~contradictory[:, None]
        reached[later_passed & sound] = 1
        reached[earlier_failed & sound] = 0
        counts[reached == 0] = 0
        return cls(reached, counts, contradictory, holds(transfers, "pregnancy_outcome", "ectopic"))

    @property
    def begun(self) -> Flags:
        """Whether anything at all is known."""
        return np.asarray(~np.isnan(self.reached).all(axis=1))

    def known(self, place: int) -> Flags:
        return ~np.isnan(self.reached[:, place]) & ~self.contradictory

    def implied(self, place: int) -> Flags:
        """Where another rung settles this one, whether or not the lab wrote it down."""
        failed_earlier = (self.reached[:, :place] == 0).any(axis=1)
        passed_later = (self.reached[:, place + 1 :] == 1).any(axis=1)
        return np.asarray(failed_earlier | passed_later)

    def is_recorded(self, place: int) -> bool:
        """Whether the lab follows this rung itself. If it is known only by implication, it is known one-sidedly."""
        passed_earlier = (self.reached[:, :place] == 1).any(axis=1)
        failed_later = (self.reached[:, place + 1 :] == 0).any(axis=1) & ~(self.reached[:, :place] == 0).any(axis=1)
        known = self.known(place)
        return bool(known.any()) and all(
            2 * known[which].sum() >= which.sum() for which in (passed_earlier, failed_later)
        )

    @cached_property
    def best_rung(self) -> int:
        """Of the rungs that the lab records, the nearest to implanting."""
        return next((place for place in NEAREST_TO_IMPLANTING if self.is_recorded(place)), SAC)

    @cached_property
    def stages(self) -> np.ndarray:
        """How far each transfer is known to have got, as a key of STAGES."""
        passed = (self.reached == 1).T
        failed = (self.reached == 0).T
        tests = {
            "contradictory": self.contradictory,
            "ectopic": self.ectopic,
            "born": passed[BIRTH],
            "miscarried": passed[SAC] & failed[BIRTH],
            "ongoing": passed[HEARTBEAT],
            "clinical": passed[SAC],
            "biochemical": passed[HCG] & failed[SAC],
            "negative": failed[SAC],
            "no_birth": failed[BIRTH],
            "positive": passed[HCG],
        }
        return np.select(list(tests.values()), list(tests), "")

    def filled_into(self, transfers: pd.DataFrame) -> pd.DataFrame:
        """With all that is implied, in the sacs' columns and in any others that the lab keeps."""
        columns = {}
        for place, rung in enumerate(LADDER):
            if place == SAC or rung.reached in transfers:
                words = np.nan_to_num(self.reached[:, place], nan=-1).astype(np.intp)
                columns[rung.reached] = pd.array([NO, YES], "str").take(words, allow_fill=True)
            if place == SAC or rung.counted in transfers:
                columns[rung.counted] = self.counts[:, place]
        return transfers.assign(**columns)


def _add_words(transfers: pd.DataFrame, reached: Floats) -> Flags:
    """Fills the blanks that an outcome in words settles. Returns where it disagrees with another column."""
    disagrees = np.zeros(len(transfers), bool)
    if "pregnancy_outcome" not in transfers:
        return disagrees
    for word, rungs in _WORDS.items():
        said = holds(transfers, "pregnancy_outcome", word)
        for place, value in rungs.items():
            disagrees |= said & (reached[:, place] == 1 - value)
            reached[said & np.isnan(reached[:, place]), place] = value
        if word in _USUAL_SAC:
            reached[said & np.isnan(reached[:, SAC]) & (reached[:, HEARTBEAT] != 1), SAC] = _USUAL_SAC[word]
    return disagrees
