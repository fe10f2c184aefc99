"""Carrying the records that were typed on over to other imported data, after an import or an Undo."""

import re
from collections import defaultdict
from dataclasses import replace

import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.data.cohort import Cohort, pregnancy_numbers
from reprodesk.engine.scan.data.fields import FIELDS, PREGNANCY, SCAN, column
from reprodesk.engine.scan.data.growth import gestation_by_dates
from reprodesk.engine.scan.data.pregnancies import SHARED, contradictions
from reprodesk.engine.scan.importing.identities import ROW_AS_ID
from reprodesk.engine.scan.records import edits, keys, matching
from reprodesk.engine.scan.records.keys import ScanIds
from reprodesk.engine.study import update_guards as guards
from reprodesk.engine.study.typed_entries import account_of_entries, for_the_entries_of, ids_in, key_from, typed_on
from reprodesk.engine.workspace.edit_log import EditLog
from reprodesk.engine.workspace.merging import Changes

_UNCLEAR = tr(
    "It is not clear which of the new scans are the ones that were typed on. If these are other pregnancies or "
    "other women, give them IDs of their own, or import them into a new workspace."
)


def keeping_entries(held: Cohort, log: EditLog, new: Cohort | None) -> tuple[Cohort, list[Changes]]:
    """`new`, with the typed records that it lacks, and with the keys of those that it has under other IDs."""
    typed = typed_on(log)
    if new is None:
        new = held.part(held.scans.index[:0].to_numpy())
    patients = sorted(set(map(keys.patient_of, typed)))
    carrier = _Carrier(held, log, new, patients)
    for pregnancy in carrier.pregnancies:
        with for_the_entries_of([pregnancy[0].patient]):
            carrier.carry(pregnancy)
    with for_the_entries_of(patients):
        guards.refuse_simulated_with_real(held, new)
        guards.refuse_lost_zeros(FIELDS["patient_id"].label, patients, set(new.scans["patient_id"]) - carrier.known)
        typed_in = {name for cells in log.standing.values() for name in cells}
        still_used = [each for each in new.own_fields if carrier.kept or each.name in typed_in]
        guards.refuse_changed_own_columns(edits.with_edits(held, log).fields, still_used)
        result = carrier.result()
        if faults := edits.faults(keys.scans_of(edits.with_edits(result, log), patients)):
            raise Refusal(faults[0])
    rows = keys.rows_by_record(result, patients)
    account = account_of_entries(
        log,
        result.fields,
        lambda record, name: edits.value_at(result, rows[record], name),
        lambda record: keys.name_of(result, record),
        len(carrier.kept),
    )
    return result, account


class _Carrier:
    """Finds where each typed record goes, a pregnancy at a time."""

    def __init__(self, held: Cohort, log: EditLog, new: Cohort, patients: list[str]) -> None:
        self._held = held
        self._new = new
        self._patients = patients
        self._typed = typed_on(log)
        self._numbered = held.numbered_by_row or new.numbered_by_row
        self.known = set(held.scans["patient_id"]) - set(patients)
        ours = keys.scans_of(held, patients)
        self._our_rows = dict(zip(keys.ids_of(ours), ours.index, strict=True))
        as_typed = keys.scans_of(edits.with_edits(held, log), patients)
        self._matches = matching.counterparts(pd.concat([ours, as_typed]), new, self._numbered)
        theirs = keys.scans_of(new, patients)
        self._their_rows: dict[str, dict[ScanIds, int]] = defaultdict(dict)  # by patient
        for ids, row in zip(keys.ids_of(theirs), theirs.index, strict=True):
            self._their_rows[ids.patient][ids] = row
        self._keys: dict[str, str] = {}  # the key that a typed record's new IDs make, and its lasting one
        self.kept: dict[int, str] = {}  # held rows that must stay, and the Pregnancy ID of each

    @property
    def pregnancies(self) -> list[list[ScanIds]]:
        """The scans of each pregnancy that has anything typed on it or on one of them."""
        grouped = defaultdict(list)
        for ids in self._our_rows:
            grouped[ids.key(PREGNANCY)].append(ids)
        return [
            scans
            for scans in grouped.values()
            if any(self._is_typed(ids, level) for ids in scans for level in (PREGNANCY, SCAN))
        ]

    def _is_typed(self, ids: ScanIds, level: str) -> bool:
        return keys.record_of(self._held, ids, level) in self._typed

    def carry(self, scans: list[ScanIds]) -> None:
        found = self._pregnancy_in_new(scans)
        pregnancy = scans[0].pregnancy if found is None else found
        is_kept_whole = found is None and self._is_typed(scans[0], PREGNANCY)
        self._name(scans[0], scans[0]._replace(pregnancy=pregnancy), PREGNANCY)
        for ids in scans:
            if ids in self._matches:
                self._name(ids, self._matches[ids], SCAN)
            elif is_kept_whole or self._is_typed(ids, SCAN):
                self._keep(ids, ids._replace(pregnancy=pregnancy))

    def _pregnancy_in_new(self, scans: list[ScanIds]) -> str | None:
        """Its Pregnancy ID in the new data, or None if it is not there."""
        matched = {self._matches[ids].pregnancy for ids in scans if ids in self._matches}
        if len(matched) == 1:
            return matched.pop()
        patient, pregnancy, _ = scans[0]
        is_lost_among_rows = re.fullmatch(ROW_AS_ID, patient) and len(self._new.scans)
        if matched or is_lost_among_rows:
            raise Refusal(_UNCLEAR)
        theirs = self._their_rows[patient]
        for other in sorted({ids.pregnancy for ids in theirs}):
            rows = [row for ids, row in theirs.items() if ids.pregnancy == other]
            could_be_it = self._fit_one_pregnancy([self._our_rows[ids] for ids in scans], rows)
            if other == pregnancy and could_be_it:
                return other
            if other == pregnancy or (could_be_it and "" in (other, pregnancy)):
                raise Refusal(_UNCLEAR)
        return None

    def _fit_one_pregnancy(self, our_rows: list[int], their_rows: list[int]) -> bool:
        ours = self._held.scans.loc[our_rows]
        theirs = self._new.scans.loc[their_rows]
        if not self._numbered and len(matching.paired(ours, theirs, ["scan_id"])[0]):
            return False  # the same Scan ID, and yet not the same scan
        both = pd.concat([ours, theirs], ignore_index=True).drop(columns=["pregnancy_id", "viable"], errors="ignore")
        return not any(contradictions(both))

    def _keep(self, ids: ScanIds, now: ScanIds) -> None:
        theirs = self._their_rows[ids.patient]
        may_be_among_them = self._numbered and not set(theirs) <= set(self._matches.values())
        if now in theirs or may_be_among_them:
            raise Refusal(_UNCLEAR)
        self.kept[self._our_rows[ids]] = now.pregnancy
        self._name(ids, now, SCAN)

    def _name(self, ids: ScanIds, now: ScanIds, level: str) -> None:
        record = keys.record_of(self._held, ids, level)
        if record in self._typed and self._keys.setdefault(now.key(level), record) != record:
            raise Refusal(_UNCLEAR)

    def result(self) -> Cohort:
        cohort = self._with_kept_rows() if self.kept else self._new
        lasting = {}
        for ids in keys.ids_of(keys.scans_of(cohort, self._patients)):
            for made in (ids.key(PREGNANCY), ids.key(SCAN)):
                record = self._keys.get(made) or self._unused(made)
                if record != made:
                    lasting[made] = record
        return replace(cohort, lasting_keys=lasting)

    def _unused(self, key: str) -> str:
        """A record may come with the IDs that a typed one had before."""
        while key in self._typed:
            key = key_from(*ids_in(key), "again")
        return key

    def _with_kept_rows(self) -> Cohort:
        held, new = self._held, self._new
        kept = held.scans.loc[list(self.kept)]
        kept["pregnancy_id"] = pd.Series(self.kept, dtype="str").replace("", None)
        scans = pd.concat([new.scans, kept], ignore_index=True)
        pregnancies = pregnancy_numbers(scans)
        is_kept = scans.index >= len(new.scans)
        joins = pd.Series(pregnancies).isin(pregnancies[is_kept]) & pd.Series(pregnancies).isin(pregnancies[~is_kept])
        # Where a kept scan joins a pregnancy of the new data, that has the last word on what they share.
        for name in scans.columns.intersection(SHARED):
            scans[name] = scans[name].mask(joins, scans[name].groupby(pregnancies).transform("first"))
        scans["ga_lmp"] = gestation_by_dates(scans).fillna(column(scans, "ga_lmp"))
        own = {field.name: field for field in (*held.own_fields, *new.own_fields)}
        return Cohort.of(scans, own.values(), new.simulated, self._numbered)
