"""Retrievals as the stages see them: what was known before each, what it yielded, and which came earlier."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.embryo.data.fates import DAYS_OF_CULTURE
from reprodesk.engine.embryo.data.features import are_donated, egg_ages
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import numbers_of, words_of
from reprodesk.engine.embryo.model.yields.counting import Counting, share_in_group

OOCYTES, BLASTOCYSTS, USABLE, EUPLOID = "oocytes", "blastocysts", "usable", "euploid"
STAGES = (OOCYTES, BLASTOCYSTS, USABLE, EUPLOID)
RESULTS = "results"  # the embryos that have a PGT-A result
CLEARED = "cleared"  # those of them that it left available
AMH, FOLLICLES = "amh", "antral_follicles"
MARKERS = (AMH, FOLLICLES)

LEAST_RETRIEVALS = 50  # with own eggs, for a stage to be learned
MOST_EARLIER = 6  # retrievals that count towards a forecast
_MOSTLY_RECORDED = 0.75
_MOSTLY_CULTURED_ON = 0.5


@dataclass(frozen=True, eq=False)
class Retrievals:
    """Some retrievals, as arrays with a value for each and NaN for what is not known."""

    age: Floats  # of the woman whose eggs they are
    donated: Flags
    markers: dict[str, Floats]  # none with donated eggs, where they would be the recipient's
    counts: dict[str, Floats]
    patient: Ints
    day: Floats

    @classmethod
    def of(cls, record: Record, counting: Counting | None = None) -> "Retrievals":
        table = record.retrievals
        counting = counting or Counting(record)
        donated = are_donated(table)
        named = pd.factorize(words_of(table, "patient_id"))[0]
        return cls(
            age=egg_ages(table),
            donated=donated,
            markers={name: np.where(donated, np.nan, numbers_of(table, name)) for name in MARKERS},
            counts={name: getattr(counting, name) for name in (*STAGES, RESULTS, CLEARED)},
            patient=np.where(named >= 0, named, len(table) + record.originals),
            day=counting.days,
        )

    def __len__(self) -> int:
        return len(self.age)

    def take(self, rows: Ints | Flags) -> "Retrievals":
        return Retrievals(
            self.age[rows],
            self.donated[rows],
            {name: values[rows] for name, values in self.markers.items()},
            {name: values[rows] for name, values in self.counts.items()},
            self.patient[rows],
            self.day[rows],
        )

    def pairs(self, most: int = MOST_EARLIER) -> tuple[Ints, Ints]:
        """The rows of a retrieval and of one of the patient's that was over before it, both with her own eggs."""
        rows = np.flatnonzero(~self.donated & ~np.isnan(self.day))
        rows = rows[np.lexsort((self.day[rows], self.patient[rows]))]
        later = np.concatenate([rows[step:] for step in range(1, most + 1)])
        earlier = np.concatenate([rows[:-step] for step in range(1, most + 1)])
        hers = self.patient[later] == self.patient[earlier]
        kept = hers & (self.day[later] - self.day[earlier] >= DAYS_OF_CULTURE)
        return later[kept], earlier[kept]

    def history(self) -> "History":
        later, earlier = self.pairs()
        return History(later, self.take(earlier))


@dataclass(frozen=True, eq=False)
class History:
    """The earlier retrievals of some women."""

    of: Ints  # the row of the woman whose retrieval each is
    retrievals: Retrievals


def teaching_retrievals(record: Record) -> Retrievals:
    """Those that the stages learn from.

    A stage is learned only from the quarters in which the lab recorded it as a rule. In any other, the few counts
    that are known would be the unusual ones, such as the zeros.
    """
    counting = Counting(record)
    found = Retrievals.of(record, counting)
    quarters = counting.periods(months=3)
    finished = counting.finished
    cultured_on = counting.cultured_on

    def recorded(stage: str, among: Flags) -> Flags:
        return share_in_group(~np.isnan(found.counts[stage]), among, quarters) >= _MOSTLY_RECORDED

    cultures = share_in_group(cultured_on, finished, quarters) >= _MOSTLY_CULTURED_ON
    kept = {BLASTOCYSTS: cultures & recorded(BLASTOCYSTS, finished & cultured_on), USABLE: recorded(USABLE, finished)}
    counts = found.counts | {stage: np.where(rows, found.counts[stage], np.nan) for stage, rows in kept.items()}
    has_count = np.any([~np.isnan(counts[stage]) for stage in (OOCYTES, BLASTOCYSTS, USABLE)], axis=0)
    return replace(found, counts=counts).take(has_count & (found.donated | ~np.isnan(found.age)))


def fingerprint_of(retrievals: Retrievals) -> str:
    """The same whatever their IDs and their order, and empty if they are too few to teach anything."""
    if (~retrievals.donated).sum() < LEAST_RETRIEVALS:
        return ""
    values = {"age": retrievals.age, "donated": retrievals.donated, **retrievals.markers, **retrievals.counts}
    own = pd.util.hash_pandas_object(pd.DataFrame(values).fillna(-1), index=False).to_numpy()
    later, earlier = retrievals.pairs(most=1)
    previous = np.zeros_like(own)
    previous[later] = own[earlier]
    linked = pd.util.hash_pandas_object(pd.DataFrame({"own": own, "previous": previous}), index=False).to_numpy()
    return hashlib.sha256(np.sort(linked, kind="stable").tobytes()).hexdigest()
