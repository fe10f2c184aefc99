"""Finding a cycle by what someone types."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

import numpy as np

from reprodesk.engine.core.fields import band_of
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import counted, listed, loosely
from reprodesk.engine.embryo.data.fields import FIELDS, YES
from reprodesk.engine.embryo.data.oocytes import is_embryo
from reprodesk.engine.embryo.data.outcomes import STAGES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import EMBRYO_ID, Row, column, holds, rows_of
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.eligibility import TRANSFERRED, Effect, Eligibility

_MOST_MATCHES = 30
_PATIENT = f"  ·  {tr('patient')} "
_AGES = {"age": tr("Age at retrieval"), "donor_age": tr("Donor")}


class CycleIndex:
    """The lab's cycles, arranged to be found by cycle ID or patient ID."""

    def __init__(self, record: Record) -> None:
        cycles = record.retrievals
        self.ids: list[str] = cycles["cycle_id"].tolist()
        self.record = record
        self.typed: dict[str, str | None] = {}
        self._position = {cycle_id: position for position, cycle_id in enumerate(self.ids)}
        dates = column(cycles, "retrieval_date").fillna(column(cycles, "date"))
        by_date = dates.sort_values(kind="stable", na_position="first").index
        patients, ids = (column(cycles, name)[by_date].tolist() for name in ("patient_id", "cycle_id"))
        self._latest_of_patient: dict[str, str] = dict(zip(patients, ids, strict=True))
        dates = dates.map({each: f"  ·  {date_text(each)}" for each in dates.dropna().unique()}).astype("str")
        patient = _PATIENT + column(cycles, "patient_id")
        self._labels: list[str] = (cycles["cycle_id"] + patient.fillna("") + dates.fillna("")).tolist()
        # One string, the latest cycle first, is searched far faster than many.
        lines = [f"\0{label.casefold()}" for label in reversed(self._labels)]
        self._text = "".join(lines)
        self._ends = np.cumsum([len(line) for line in lines])

    @cached_property
    def _worth_showing(self) -> str:
        """The latest cycle that waits for its choice or, failing that, that had one."""
        record = self.record
        size = len(self.record.retrievals)
        listed = np.bincount(record.retrieval_of_embryo, is_embryo(record.embryos), size)
        in_hand = np.bincount(record.retrieval_of_embryo, Eligibility(record).candidate, size)
        waiting = np.flatnonzero((in_hand > 1) & ~np.isin(np.arange(size), record.retrieval_of_transfer[record.done]))
        rows = waiting if len(waiting) else np.flatnonzero(listed >= min(2, listed.max(initial=0)))
        return self.ids[rows[-1]] if size else ""

    @property
    def suggested(self) -> str:
        """To show before anything is asked for."""
        return next(reversed(self.typed), "") or self._worth_showing

    def with_typed(self, patients: Mapping[str, str | None]) -> "CycleIndex":
        """Adds the cycles that were typed in, given with each one's patient."""
        for cycle_id, patient_id in patients.items():
            if cycle_id not in self:
                label = cycle_id + (f"{_PATIENT}{patient_id}" if patient_id else "")
                self._position[cycle_id] = len(self.ids)
                self.ids.append(cycle_id)
                self.typed[cycle_id] = patient_id
                if patient_id:
                    self._latest_of_patient[patient_id] = cycle_id
                self._labels.append(label)
                self._text = f"\0{label.casefold()}{self._text}"
                self._ends = np.append(0, self._ends).astype(int) + len(label.casefold()) + 1
        return self

    def cycle_for(self, cycle_or_patient: str) -> str | None:
        return cycle_or_patient if cycle_or_patient in self else self._latest_of_patient.get(cycle_or_patient)

    def lookalike(self, cycle_id: str) -> str | None:
        """An ID that differs at most in capitals or leading zeros."""
        return next((each for each in self.ids if loosely(each) == loosely(cycle_id)), None)

    def __contains__(self, cycle_id: str) -> bool:
        return cycle_id in self._position

    def beside(self, cycle_id: str, step: int) -> str | None:
        position = self._position[cycle_id] + step
        return self.ids[position] if 0 <= position < len(self.ids) else None

    def matching(self, typed: str) -> dict[str, str]:
        """Labels by ID: that very cycle or patient, then IDs that start so, then any cycle whose label has the text."""
        found = [self._position[typed]] if typed in self._position else []
        for wanted in (f"\0{typed.casefold()}", typed.casefold()):
            start = 0
            while len(found) < _MOST_MATCHES and 0 <= (at := self._text.find(wanted, start)) < len(self._text):
                line = int(np.searchsorted(self._ends, at, side="right"))
                found.append(len(self.ids) - 1 - line)
                start = self._ends[line]
        is_patient = typed in self._latest_of_patient and typed not in self
        patient = {typed: tr("Patient {patient_id}", patient_id=typed)} if is_patient else {}
        return patient | {self.ids[position]: self._labels[position] for position in found}


def excluded_since(record: Record) -> Callable[[str, Iterable[str]], str]:
    """Gives a warning for any of a cycle's chosen embryos that would be excluded by what is known of it now."""
    sent = holds(record.embryos, "transferred", YES)
    reasons: dict[tuple[str, ...], str] = {}
    for reason, which in reversed(Eligibility(record).reasons.items()):
        if reason.effect == Effect.EXCLUDED and reason is not TRANSFERRED:
            reasons |= dict.fromkeys(map(tuple, record.embryos.loc[which & sent, EMBRYO_ID].to_numpy()), reason.words)

    of_other_cycles = {"-".join(ids): words for ids, words in reasons.items()}

    def warning(cycle_id: str, chosen: Iterable[str]) -> str:
        found = {each: reasons.get((cycle_id, each), of_other_cycles.get(each)) for each in chosen}
        barred = listed(f"{tag(each)} ({words})" for each, words in found.items() if words)
        return barred and tr(
            "NOW BARRED: {embryos}. If the transfer has not taken place, withdraw the decision.", embryos=barred
        )

    return warning


def outcome_text(stage: str, sacs: float) -> str:
    """How far a transfer got, with its number of sacs while that is the last thing known."""
    return tr("{sacs:.0f} implanted", sacs=sacs) if stage == "clinical" and sacs > 0 else STAGES[stage]


def whose(patient_id: str, cycle_id: str) -> str:
    """A cycle stands for a patient who has no ID."""
    if patient_id:
        return tr("Patient {patient_id}", patient_id=patient_id)
    return tr("Cycle {cycle_id}", cycle_id=cycle_id)


def cycle_line(cycle: Record, listed_with: Record | None = None) -> str:
    """What identifies one cycle as of one transfer, and what became of that. It counts the embryos listed with it."""
    facts = rows_of(cycle.transfer_rows())[-1]
    parts = []
    if "patient_id" in facts:
        parts.append(tr("Patient {patient_id}", patient_id=facts["patient_id"]))
    if "transfer_id" in facts:
        parts.append(tr("Transfer {transfer_id}", transfer_id=facts["transfer_id"]))
    if dated := _dated(facts):
        parts.append(dated)
    for name, label in _AGES.items():
        if name in facts:
            parts.append(label + " " + FIELDS[name].show(facts[name], facts.get(band_of(name))))
    parts.append(_embryo_count(listed_with or cycle))
    if facts.get("n_transferred"):
        outcome = outcome_text(cycle.outcomes.stages[-1], facts.get("n_implanted", 0))
        parts.append(tr("{count:.0f} transferred, {outcome}", count=facts["n_transferred"], outcome=outcome))
    return joined("  ·  ", parts)


def _embryo_count(record: Record) -> str:
    are_embryos = is_embryo(record.embryos)
    embryos = counted(int(are_embryos.sum()), "embryo")
    retrievals = len(set(record.retrieval_of_embryo[are_embryos]))
    return tr("{embryos} from {count} retrievals", embryos=embryos, count=retrievals) if retrievals > 1 else embryos


def _dated(facts: Row) -> str:
    """The date nearest to the transfer, with what it is the date of."""
    if "transfer_date" in facts:
        date = date_text(facts["transfer_date"])
        if facts.get("n_transferred"):
            return tr("Transferred on {date}", date=date)
        return tr("Planned for {date}", date=date)
    if "date" in facts:
        return tr("Cycle dated {date}", date=date_text(facts["date"]))
    if "retrieval_date" in facts:
        return tr("Retrieved {date}", date=date_text(facts["retrieval_date"]))
    return ""
