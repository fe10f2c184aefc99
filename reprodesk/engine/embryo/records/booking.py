"""The embryos that the lab's file names for a patient's next transfer."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.courses import are_planned, women_of
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY, Row, any_recorded, column, numbers_of, rows_of
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.embryo.records.straws import places_in_store


@dataclass(frozen=True)
class Booking:
    """The embryos that the lab's file names for one coming transfer."""

    date: str
    embryos: list[Row]
    rows: list[int]  # in the ranking, of those of them that it ranks

    @property
    def can_go_ahead(self) -> bool:
        return len(self.rows) == len(self.embryos)

    def is_for(self, ticked: Sequence[int]) -> bool:
        return self.can_go_ahead and set(ticked) == set(self.rows)

    @property
    def note(self) -> str:
        return tr("Booked for transfer on {date}.", date=date_text(self.date))

    @property
    def places(self) -> str:
        return " ".join(places_in_store(self.embryos))

    @property
    def warning(self) -> str:
        if self.can_go_ahead:
            return ""
        sentence = tr(
            "The lab's file books {embryos} of cycle {cycle_id} for {date}, but that cannot be proposed here.",
            embryos=listed(tag(each["embryo_id"]) for each in self.embryos),
            cycle_id=listed(dict.fromkeys(each["cycle_id"] for each in self.embryos)),
            date=date_text(self.date),
        )
        return f"{sentence} {self.places}".strip()


def booking_of(patient: Record, ranking: Ranking) -> Booking | None:
    """It ends when its transfer is recorded, with whichever embryo, or when she no longer has one planned."""
    is_planned = are_planned(patient)
    if ranking.view.look_back or "booked_for" not in patient.embryos or not is_planned.any():
        return None
    in_file = patient.imported.transfers
    still_open = in_file[~in_file[KEY].isin(patient.transfers.loc[patient.done, KEY])]
    dates = patient.embryos["booked_for"]
    dates = dates[dates.isin(column(still_open, "transfer_date").dropna()) & (patient.transfer_of_embryo < 0)]
    if dates.empty:
        return None
    booked = patient.embryos.loc[dates.index[dates == dates.min()]]
    is_booked = np.isin(numbers_of(ranking.record.embryos, KEY), numbers_of(booked, KEY))
    return Booking(dates.min(), rows_of(booked), [row for row in ranking.ranked if is_booked[row]])


def bookings_in(lab: Record, ranking: Ranking) -> list[Booking]:
    """Every patient's, in a record that has no edits."""
    women = women_of(lab)
    with_one = pd.unique(women[lab.retrieval_of_embryo[any_recorded(lab.embryos, ["booked_for"])]])
    found = (booking_of(lab.of_retrievals(women == woman), ranking) for woman in with_one)
    return [booking for booking in found if booking]


def noting_bookings(ranking: Ranking, bookings: Iterable[Booking]) -> Ranking:
    """For a table that is read away from the window. Each booked embryo's note opens with its booking."""
    said = {embryo[KEY]: booking.note for booking in bookings for embryo in booking.embryos}
    table = ranking.table
    keys = numbers_of(ranking.record.embryos, KEY)[table.index]
    notes = [
        f"{said[key]} {note}".strip() if key in said else note for key, note in zip(keys, table["note"], strict=True)
    ]
    return replace(ranking, table=table.assign(note=pd.Series(notes, table.index, object)))


def transferred_ahead_of_time(patient: Record, today: dt.date) -> str:
    """A warning, where a file calls an embryo transferred on a day that has not come."""
    record = patient.imported
    ahead = (column(record.transfers, "transfer_date") > today.isoformat()) & ~record.outcomes.begun
    sentences = []
    for row in np.flatnonzero(ahead & record.done):
        if embryos := rows_of(record.embryos[record.transfer_of_embryo == row]):
            booking = Booking(record.transfers["transfer_date"].iloc[row], embryos, [])
            sentences.append(booking.warning)
    return " ".join(sentences)
