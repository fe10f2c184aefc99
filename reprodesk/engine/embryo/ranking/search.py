"""Finding a cycle by what someone types."""

from collections.abc import Callable, Iterable

import numpy as np

from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import counted, listed, loosely
from reprodesk.engine.embryo.data.cohort import EMBRYO_KEY, Cohort, column
from reprodesk.engine.embryo.data.fields import FIELDS, YES
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.eligibility import reason_excluded

_MOST_MATCHES = 30
_PATIENT = f"  ·  {tr('patient')} "
_AGES = {"age": tr("Age"), "donor_age": tr("Donor")}


class CycleIndex:
    def __init__(self, cohort: Cohort) -> None:
        cycles = cohort.cycles.iloc[cohort.last_rows.to_numpy()]
        self.ids: list[str] = cycles["cycle_id"].tolist()
        self.added: dict[str, str | None] = {}
        self._position = {cycle_id: position for position, cycle_id in enumerate(self.ids)}
        dates = column(cycles, "date")
        dates = dates.map({each: date_text(each) for each in dates.dropna().unique()}).astype("str")
        patient, date = _PATIENT + column(cycles, "patient_id"), "  ·  " + dates
        self._labels: list[str] = (cycles["cycle_id"] + patient.fillna("") + date.fillna("")).tolist()
        # One string, the latest cycle first, is searched far faster than many.
        lines = [f"\0{label.casefold()}" for label in reversed(self._labels)]
        self._text, self._ends = "".join(lines), np.cumsum([len(line) for line in lines])
        listed = cohort.embryos["cycle_id"].value_counts().reindex(self.ids, fill_value=0).to_numpy()
        waiting = np.flatnonzero((listed > 1) & cycles["n_transferred"].isna())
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


def latest_transfer_line(cycle: Cohort) -> str:
    """A reminder, if one cycle's last transfer still awaits its outcome."""
    done = np.flatnonzero(cycle.cycles["n_transferred"] > 0)
    if not len(done) or not is_missing(cycle.cycles["pregnant"][done[-1]]):
        return ""
    sent = cycle.embryos.loc[(cycle.embryos["transferred"] == YES) & (cycle.cycle_of_embryo == done[-1]), "embryo_id"]
    sentence = tr("This cycle already has a transfer that awaits its outcome")
    since = excluded_since(cycle)(cycle.cycles["cycle_id"][0], sent)
    return f"{sentence}: {listed(map(tag, sent))}. {since}".rstrip() if len(sent) else f"{sentence}."


def excluded_since(cohort: Cohort) -> Callable[[str, Iterable[str]], str]:
    """Gives a warning for any of a cycle's chosen embryos whose PGT result, as it is now, would have barred it."""
    embryos = cohort.embryos[cohort.embryos["transferred"] == YES].filter([*EMBRYO_KEY, "pgt"]).set_index(EMBRYO_KEY)
    reasons = reason_excluded(embryos, rank_mosaics=True).dropna().to_dict()

    def warning(cycle_id: str, chosen: Iterable[str]) -> str:
        barred = listed(f"{tag(each)} ({reasons[cycle_id, each]})" for each in chosen if (cycle_id, each) in reasons)
        return barred and tr(
            "NOW BARRED: {embryos}. If the transfer has not taken place, withdraw the decision.", embryos=barred
        )

    return warning


def cycle_line(cycle: Cohort) -> str:
    """What identifies one cycle, and what became of it."""
    facts = {name: value for name, value in cycle.cycles.iloc[-1].items() if not is_missing(value)}
    parts = [tr("Patient {patient_id}", patient_id=facts["patient_id"])] if "patient_id" in facts else []
    parts += [tr("Transfer {transfer_id}", transfer_id=facts["transfer_id"])] if "transfer_id" in facts else []
    parts += [date_text(facts["date"])] if "date" in facts else []
    parts += [f"{label} {FIELDS[name].show(facts[name])}" for name, label in _AGES.items() if name in facts]
    parts.append(counted(len(cycle.embryos), "embryo"))
    if facts.get("n_transferred"):
        outcome = tr("outcome not known")
        if "n_implanted" in facts:
            outcome = tr("{sacs:.0f} implanted", sacs=facts["n_implanted"])
        elif "pregnant" in facts:
            outcome = tr("pregnant") if facts["pregnant"] == YES else tr("not pregnant")
        parts.append(tr("{count:.0f} transferred, {outcome}", count=facts["n_transferred"], outcome=outcome))
    return "  ·  ".join(parts)
