"""Finding a cycle by what someone types."""

from collections.abc import Callable, Iterable

import numpy as np

from reprodesk.engine.core.fields import band_of
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import counted, listed, loosely
from reprodesk.engine.embryo.data.fields import FIELDS, YES
from reprodesk.engine.embryo.data.oocytes import is_embryo
from reprodesk.engine.embryo.data.outcomes import STAGES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import EMBRYO_ID, column, holds, rows_of
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.eligibility import TRANSFERRED, Effect, Eligibility

_MOST_MATCHES = 30
_PATIENT = f"  ·  {tr('patient')} "
_AGES = {"age": tr("Age"), "donor_age": tr("Donor")}


class CycleIndex:
    def __init__(self, record: Record) -> None:
        cycles = record.retrievals
        self.ids: list[str] = cycles["cycle_id"].tolist()
        self.added: dict[str, str | None] = {}
        self._position = {cycle_id: position for position, cycle_id in enumerate(self.ids)}
        dates = column(cycles, "retrieval_date").fillna(column(cycles, "date"))
        dates = dates.map({each: date_text(each) for each in dates.dropna().unique()}).astype("str")
        patient, date = _PATIENT + column(cycles, "patient_id"), "  ·  " + dates
        self._labels: list[str] = (cycles["cycle_id"] + patient.fillna("") + date.fillna("")).tolist()
        # One string, the latest cycle first, is searched far faster than many.
        lines = [f"\0{label.casefold()}" for label in reversed(self._labels)]
        self._text, self._ends = "".join(lines), np.cumsum([len(line) for line in lines])
        listed = np.bincount(record.retrieval_of_embryo, is_embryo(record.embryos), len(cycles))
        in_hand = np.bincount(record.retrieval_of_embryo, Eligibility(record).candidate, len(cycles))
        waiting = np.flatnonzero((in_hand > 1) & ~np.isin(cycles.index, record.retrieval_of_transfer[record.done]))
        worth_showing = waiting if len(waiting) else np.flatnonzero(listed >= min(2, listed.max(initial=0)))
        self.suggested = self.ids[worth_showing[-1]] if self.ids else ""

    def add(self, cycle_id: str, patient_id: str | None) -> None:
        """A cycle that was typed in."""
        label = cycle_id + (f"{_PATIENT}{patient_id}" if patient_id else "")
        if cycle_id not in self:
            self._position[cycle_id], self.suggested = len(self.ids), cycle_id
            self.ids.append(cycle_id)
            self.added[cycle_id] = patient_id
            self._labels.append(label)
            self._text = f"\0{label.casefold()}{self._text}"
            self._ends = np.append(0, self._ends).astype(int) + len(label.casefold()) + 1

    def lookalike(self, cycle_id: str) -> str | None:
        """An ID that differs at most in capitals or leading zeros."""
        return next((each for each in self.ids if loosely(each) == loosely(cycle_id)), None)

    def __contains__(self, cycle_id: str) -> bool:
        return cycle_id in self._position

    def beside(self, cycle_id: str, step: int) -> str | None:
        position = self._position[cycle_id] + step
        return self.ids[position] if 0 <= position < len(self.ids) else None

    def matching(self, typed: str) -> dict[str, str]:
        """Labels by cycle ID: the exact ID, then IDs that start so, then any cycle whose label holds the text."""
        found = [self._position[typed]] if typed in self._position else []
        for wanted in (f"\0{typed.casefold()}", typed.casefold()):
            start = 0
            while len(found) < _MOST_MATCHES and 0 <= (at := self._text.find(wanted, start)) < len(self._text):
                line = int(np.searchsorted(self._ends, at, side="right"))
                found.append(len(self.ids) - 1 - line)
                start = self._ends[line]
        return {self.ids[position]: self._labels[position] for position in found}


def latest_transfer_line(cycle: Record) -> str:
    """A reminder, if one cycle's last transfer still awaits its outcome."""
    done = np.flatnonzero(cycle.done)
    if not len(done) or cycle.outcomes.begun[done[-1]]:
        return ""
    sent = cycle.embryos.loc[cycle.transfer_of_embryo == done[-1], "embryo_id"]
    sentence = tr("This cycle already has a transfer that awaits its outcome")
    since = excluded_since(cycle)(cycle.cycle_ids[0], sent)
    return f"{sentence}: {listed(map(tag, sent))}. {since}".rstrip() if len(sent) else f"{sentence}."


def excluded_since(record: Record) -> Callable[[str, Iterable[str]], str]:
    """Gives a warning for any of a cycle's chosen embryos that would be excluded by what is known of it now."""
    sent = holds(record.embryos, "transferred", YES)
    reasons: dict[tuple[str, ...], str] = {}
    for reason, which in reversed(Eligibility(record).reasons.items()):
        if reason.effect == Effect.EXCLUDED and reason is not TRANSFERRED:
            reasons |= dict.fromkeys(map(tuple, record.embryos.loc[which & sent, EMBRYO_ID].to_numpy()), reason.words)

    def warning(cycle_id: str, chosen: Iterable[str]) -> str:
        barred = listed(f"{tag(each)} ({reasons[cycle_id, each]})" for each in chosen if (cycle_id, each) in reasons)
        return barred and tr(
            "NOW BARRED: {embryos}. If the transfer has not taken place, withdraw the decision.", embryos=barred
        )

    return warning


def outcome_text(stage: str, sacs: float) -> str:
    """How far a transfer got, with its number of sacs while that is the last thing known."""
    return tr("{sacs:.0f} implanted", sacs=sacs) if stage == "clinical" and sacs > 0 else STAGES[stage]


def cycle_line(cycle: Record) -> str:
    """What identifies one cycle as of one transfer, and what became of that."""
    facts = rows_of(cycle.transfer_rows())[-1]
    parts = [tr("Patient {patient_id}", patient_id=facts["patient_id"])] if "patient_id" in facts else []
    parts += [tr("Transfer {transfer_id}", transfer_id=facts["transfer_id"])] if "transfer_id" in facts else []
    if date := facts.get("transfer_date") or facts.get("date"):
        parts.append(date_text(date))
    elif "retrieval_date" in facts:
        parts.append(tr("Retrieved {date}", date=date_text(facts["retrieval_date"])))
    for name, label in _AGES.items():
        parts += [label + " " + FIELDS[name].show(facts[name], facts.get(band_of(name)))] if name in facts else []
    parts.append(counted(int(is_embryo(cycle.embryos).sum()), "embryo"))
    if facts.get("n_transferred"):
        outcome = outcome_text(cycle.outcomes.stages[-1], facts.get("n_implanted", 0))
        parts.append(tr("{count:.0f} transferred, {outcome}", count=facts["n_transferred"], outcome=outcome))
    return joined("  ·  ", parts)
