"""Transfers that a file lists ahead of time. They become plans, and their embryos stay available."""

import datetime as dt

import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import NO, YES
from reprodesk.engine.embryo.data.tables import any_recorded, column
from reprodesk.engine.embryo.importing.gathering import name_cycles
from reprodesk.engine.embryo.importing.joining import OUTCOMES, Joined

_STILL_IN_THE_LAB = ("frozen", "in culture")  # as written


def settle_bookings(joined: Joined, today: dt.date) -> None:
    transfers, embryos = joined.transfers, joined.embryos
    coming = _still_to_come(joined, today)
    joined.presumed = [row for row in joined.presumed if not coming[row]]
    booking = coming & (transfers["n_transferred"] > 0)
    if not booking.any():
        return
    booked = joined.per_embryo(booking) & (embryos["transferred"] == YES)
    embryos["booked_for"] = column(embryos, "booked_for").mask(booked, joined.per_embryo(transfers["transfer_date"]))
    embryos["transferred"] = embryos["transferred"].mask(booked, NO)
    transfers["n_transferred"] = transfers["n_transferred"].mask(booking, 0)
    message = tr(
        "transfers that are still to come are read as planned, and their embryos as booked: {cycles}.",
        cycles=name_cycles(transfers.loc[booking, "cycle_id"]),
    )
    joined.say_of_transfers("transfer_date", booking, message, blocking=False)


def _still_to_come(joined: Joined, today: dt.date) -> pd.Series:
    """An outcome, or a status of transferred, outweighs the date, which may be a slip."""
    embryos = joined.embryos
    dates, status = column(joined.transfers, "transfer_date"), column(embryos, "status")
    sent = embryos["transferred"] == YES
    gone = sent & ((status == "transferred") | column(embryos, "embryo_outcome").notna())
    took_place = (joined.per_transfer(gone) > 0) | any_recorded(joined.transfers, OUTCOMES)
    in_the_lab = joined.per_transfer(sent & status.isin(_STILL_IN_THE_LAB)) > 0
    return ~took_place & ((dates > today.isoformat()) | ((dates == today.isoformat()) & in_the_lab))
