"""A clinic's checked data, a row a scan, and which of its scans a model may learn from."""

import dataclasses
import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.fields import Field, Kind, Role
from reprodesk.engine.core.fingerprints import ALSO
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.scan.data.criteria import criterion_met
from reprodesk.engine.scan.data.fields import DERIVED, ECTOPIC, FIELDS, NO, PREGNANCY, UNLOCATED, WORST, YES, column
from reprodesk.engine.scan.data.growth import LATEST_DAY, derived
from reprodesk.engine.scan.data.signs import for_models, signs_shown
from reprodesk.engine.scan.data.timeline import Timeline
from reprodesk.engine.study.browsing import natural_rank

TYPED_SCAN = "typed-"  # begins the ID of a scan that was typed in
_ALWAYS = ("patient_id", "scan_id", "viable")


@dataclass(frozen=True, eq=False)
class Cohort:
    """A clinic's checked data, with a row a scan. Build one with `Cohort.of`."""

    scans: pd.DataFrame
    own_fields: tuple[Field, ...] = ()
    simulated: bool = False
    numbered_by_row: bool = False  # the IDs were made from the order of rows, so they match no other file's
    lasting_keys: Mapping[str, str] = dataclasses.field(default_factory=dict)  # see records.keys

    @classmethod
    def of(
        cls, scans: pd.DataFrame, own_fields: Iterable[Field] = (), simulated: bool = False, by_row: bool = False
    ) -> "Cohort":
        """Each pregnancy's scans come together, the earliest first, whatever the order in the file."""
        own = sorted((each for each in own_fields if column(scans, each.name).notna().any()), key=lambda f: f.name)
        kinds = {
            field.name: float if field.kind is Kind.NUMBER else "str"
            for field in (*FIELDS.values(), *own)
            if field.name in _ALWAYS or (field.stored and column(scans, field.name).notna().any())
        }
        scans = scans.reindex(columns=list(kinds)).astype(kinds)
        return cls(scans.iloc[_in_order(scans, by_row)].reset_index(drop=True), tuple(own), simulated, by_row)

    def with_scans(self, scans: pd.DataFrame) -> "Cohort":
        """Other rows, put in order, with all else as it is here."""
        ordered = Cohort.of(scans, self.own_fields, self.simulated, self.numbered_by_row)
        return replace(ordered, lasting_keys=self.lasting_keys)

    def part(self, rows: Ints | Flags) -> "Cohort":
        return replace(self, scans=self.scans.iloc[rows].reset_index(drop=True))

    @property
    def worked_out(self) -> list[str]:
        """The worst scores that the clinic does not record, but that its scores on the day give."""
        return [worst for worst, daily in WORST.items() if daily in self.scans and worst not in self.scans]

    @cached_property
    def completed(self) -> "Cohort":
        """With those scores and all else that models read. None of it is stored, so no update can leave it stale."""
        if "growth_lag" in self.scans:  # a part of a completed cohort may lack the scans that it was worked out from
            return self
        so_far = {name: self.scans[WORST[name]].groupby(self.pregnancies).cummax() for name in self.worked_out}
        filled = {name: each.groupby(self.pregnancies).ffill() for name, each in so_far.items()}
        return replace(self, scans=self.scans.assign(**filled, **for_models(self.timeline)))

    @property
    def training_set(self) -> "Cohort":
        """The scans that a model learns from."""
        return self.completed.part(self.eligible)

    @cached_property
    def fields(self) -> dict[str, Field]:
        return FIELDS | DERIVED | {field.name: field for field in self.own_fields}

    @cached_property
    def fingerprint(self) -> str:
        return self._fingerprint_of(self.scans)

    @cached_property
    def learned_from(self) -> str:
        """A fingerprint of the scans that a model learns from, and of only the columns that it may read.

        Its second part is of what is worked out from their dates and from her other scans.
        """
        training_set = self.training_set
        recorded = [name for name in training_set.scans if name not in DERIVED]
        names = [name for name in recorded if name == "viable" or self.fields[name].role is Role.FEATURE]
        read = training_set.scans[sorted(names)].dropna(axis=1, how="all").assign(patient_id=training_set.patients)
        worked_out = training_set.scans.drop(columns=recorded).join(self.signs[self.eligible].reset_index(drop=True))
        return ALSO.join(map(self._fingerprint_of, (read, worked_out)))

    def _fingerprint_of(self, table: pd.DataFrame) -> str:
        rows = pd.util.hash_pandas_object(table, index=False).to_numpy().tobytes()
        return hashlib.sha256(repr((self.simulated, list(table))).encode() + rows).hexdigest()

    @cached_property
    def flat(self) -> pd.DataFrame:
        return pd.concat([self.scans, derived(self.scans)], axis=1)

    @cached_property
    def patients(self) -> Ints:
        return pd.factorize(self.scans["patient_id"])[0]

    @cached_property
    def pregnancies(self) -> Ints:
        return pregnancy_numbers(self.scans)

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline(self.scans, self.pregnancies, _is_visit_number(self.scans) & (not self.numbered_by_row))

    @cached_property
    def criteria(self) -> pd.Series:
        return criterion_met(self.timeline)

    @cached_property
    def signs(self) -> pd.DataFrame:
        return signs_shown(self.timeline)

    @cached_property
    def multiple(self) -> Flags:
        """From the first scan that shows twins: before it, nobody could have known."""
        scans = self.scans
        counted_more = (column(scans, "sacs") > 1) | (column(scans, "fetuses") > 1)
        chorionicity = column(scans, "chorionicity")
        said_so = (column(scans, "multiple_pregnancy") == YES) | (chorionicity.notna() & (chorionicity != "singleton"))
        return self.timeline.so_far(counted_more | said_so).to_numpy()

    @cached_property
    def ectopic(self) -> Flags:
        """Every scan of a pregnancy that was found to be."""
        found = (self.scans["viable"] == ECTOPIC) | (column(self.scans, "pregnancy_site") == ECTOPIC)
        return found.groupby(self.pregnancies).transform("any").to_numpy()

    @cached_property
    def exclusions(self) -> dict[str, Flags]:
        """The paper's, in order, each scan under its first reason. A table with no dating at all is kept."""
        gestation = column(self.scans, "ga_lmp")
        unlocated = column(self.scans, "pregnancy_site") == UNLOCATED
        reasons = {
            **({tr("Ectopic pregnancy"): self.ectopic} if self.ectopic.any() else {}),
            **({tr("Not seen in the uterus"): unlocated} if unlocated.any() else {}),
            tr("Outcome not known"): ~self.scans["viable"].isin([YES, NO]),
            tr("No dating"): gestation.isna() & gestation.notna().any(),
            tr("Twins or more"): self.multiple,
            tr("Over {days} days", days=LATEST_DAY): gestation > LATEST_DAY,
            tr("Loss already diagnosed"): (self.criteria != "") & (self.scans["viable"] == NO),
            tr("Viable despite a criterion"): self.criteria != "",
        }
        first = np.select(list(reasons.values()), list(reasons), "")
        return {reason: first == reason for reason in reasons}

    @cached_property
    def eligible(self) -> Flags:
        return ~np.logical_or.reduce(list(self.exclusions.values()))

    @property
    def summary(self) -> str:
        return self.size_of(np.ones(len(self.scans), bool), in_prose=True)

    def size_of(self, rows: Ints | Flags, in_prose: bool = False) -> str:
        return size(len(np.unique(self.patients[rows])), len(self.patients[rows]), in_prose)

    def recorded(self, name: str) -> pd.Series:
        values = self.flat[name]
        return values.groupby(self.pregnancies).first() if self.fields[name].level == PREGNANCY else values

    def tally(self) -> pd.DataFrame:
        """A pregnancy is counted once, in the first row that has one of its scans, so that both columns add up."""
        viable = (self.scans["viable"] == YES).to_numpy()
        groups = {tr("Viable"): self.eligible & viable, tr("Miscarried"): self.eligible & ~viable}
        groups |= {
            tr("Not learned from: {reason}", reason=reason.lower()): rows for reason, rows in self.exclusions.items()
        }
        counts = {}
        so_far: set[int] = set()
        for name, rows in groups.items():
            if rows.any():
                pregnancies = set(self.pregnancies[rows].tolist()) - so_far
                counts[name] = (len(pregnancies), rows.sum())
                so_far |= pregnancies
        counts[tr("Total")] = (len(so_far), len(viable))
        return pd.DataFrame.from_dict(counts, orient="index", columns=[tr("Pregnancies"), tr("Scans")])


def size(women: int, scans: int, in_prose: bool = False) -> str:
    who = counted(women, "woman", "women")
    if in_prose:
        return listed([who, counted(scans, "scan")])
    return who + ", " + counted(scans, "scan##short", "scans##short")


def _in_order(scans: pd.DataFrame, by_row: bool) -> Ints:
    """A date or a visit number counts only in a pregnancy whose every scan has one."""
    pregnancies = pregnancy_numbers(scans)
    all_dated = column(scans, "scan_date").notna().groupby(pregnancies).transform("all").to_numpy()
    all_visits = (_is_visit_number(scans) & (not by_row)).groupby(pregnancies).transform("all").to_numpy()
    by_id = natural_rank(scans["scan_id"])
    keys = [
        natural_rank(scans["patient_id"]),
        natural_rank(column(scans, "pregnancy_id")),
        natural_rank(column(scans, "scan_date")) * all_dated,
        by_id * all_visits,
        column(scans, "ga_lmp").to_numpy(),  # after the visit number, since a pregnancy may be redated
        by_id,
    ]
    return np.lexsort(keys[::-1])


def _is_visit_number(scans: pd.DataFrame) -> pd.Series:
    """Scan IDs such as 2, V2 or P17-2. One series that runs on through all the women tells nothing of order."""
    ids = scans["scan_id"]
    stems = ids.str.replace(r"\d+$", "", regex=True)
    from_files = stems != TYPED_SCAN
    serial = ids[from_files].is_unique and stems[from_files].nunique() == 1 and pregnancy_numbers(scans).any()
    return (ids.str.len() - stems.str.len()).between(1, 2) & (not serial)


def pregnancy_numbers(scans: pd.DataFrame) -> Ints:
    if "pregnancy_id" not in scans:
        return pd.factorize(scans["patient_id"], use_na_sentinel=False)[0]
    return scans.groupby(["patient_id", "pregnancy_id"], sort=False, dropna=False).ngroup().to_numpy()
