"""Transfers that a file lists ahead of time. They become plans, and their embryos stay available."""

import datetime as dt

import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import ENDED, NO, YES
from reprodesk.engine.embryo.data.tables import any_recorded, column
from reprodesk.engine.embryo.importing.gathering import name_cycles
from reprodesk.engine.embryo.importing.joining import OUTCOMES, Joined
from reprodesk.engine.embryo.importing.linking import NAME, OWN_MARK, OWN_NAME

_STILL_IN_THE_LAB = ("frozen", "in culture")  # as written


def book_by_name(joined: Joined, today: dt.date) -> None:
    """A coming transfer's date or ID beside an embryo books it, though Transferred rightly does not yet say yes."""
    transfers, embryos = joined.transfers, joined.embryos
    marks = column(embryos, "transferred")
    is_ahead = (column(transfers, "transfer_date") >= today.isoformat()) & ~_took_place(joined)
    unmarked = is_ahead & (joined.per_transfer(marks == YES) == 0)
    if not unmarked.any():
        return
    booked = _singled_out(joined) & joined.per_embryo(unmarked)
    _book(joined, booked)
    only_intended = unmarked & (joined.per_transfer(booked | (marks == NO)) > 0)
    transfers["n_transferred"] = column(transfers, "n_transferred").mask(only_intended, 0)


def _singled_out(joined: Joined) -> pd.Series:
    """A date beside all that a cycle has left is the cycle's own, unless the transfer is to be of that many."""
    embryos = joined.embryos
    left = ~column(embryos, "status").isin([*ENDED, "transferred"])
    named = left & (column(embryos, OWN_NAME) == embryos[NAME])
    count = joined.per_transfer(named)
    size = column(joined.transfers, "n_transferred")
    is_a_choice = (count < joined.per_transfer(left)) | (count == size.where(size > 0, 1))
    return named & joined.per_embryo(is_a_choice)


def settle_bookings(joined: Joined, today: dt.date) -> None:
    """The embryos that are taken as transferred in a transfer that is still to come are only booked."""
    transfers, embryos = joined.transfers, joined.embryos
    coming = _still_to_come(joined, today)
    joined.presumed = [row for row in joined.presumed if not coming[row]]
    if not coming.any():
        return
    booked = joined.per_embryo(coming) & (embryos["transferred"] == YES)
    _book(joined, booked)
    booking = coming & ((transfers["n_transferred"] > 0) | (joined.per_transfer(_is_booked(joined)) > 0))
    if not booking.any():
        return
    embryos["transferred"] = embryos["transferred"].mask(booked, NO)
    transfers["n_transferred"] = transfers["n_transferred"].mask(booking, 0)
    message = tr(
        "transfers that are still to come are read as planned, and their embryos as booked: {cycles}.",
        cycles=name_cycles(transfers.loc[booking, "cycle_id"]),
    )
    joined.say_of_transfers("transfer_date", booking, message, blocking=False)


def _book(joined: Joined, which: pd.Series) -> None:
    if which.any():
        dates = joined.per_embryo(joined.transfers["transfer_date"])
        joined.embryos["booked_for"] = column(joined.embryos, "booked_for").mask(which, dates)


def _is_booked(joined: Joined) -> pd.Series:
    return column(joined.embryos, "booked_for") == joined.per_embryo(joined.transfers["transfer_date"])


def _took_place(joined: Joined) -> pd.Series:
    """An outcome, or a status of transferred, outweighs the date, which may be a slip."""
    embryos = joined.embryos
    sent = column(embryos, "transferred") == YES
    gone = sent & ((column(embryos, "status") == "transferred") | column(embryos, "embryo_outcome").notna())
    return (joined.per_transfer(gone) > 0) | any_recorded(joined.transfers, OUTCOMES)


def _still_to_come(joined: Joined, today: dt.date) -> pd.Series:
    """On the day itself, the lab's own yes under Transferred is believed, unless the status says otherwise."""
    embryos = joined.embryos
    dates = column(joined.transfers, "transfer_date")
    chosen = (embryos["transferred"] == YES) | column(embryos, "booked_for").notna()
    in_the_lab = column(embryos, "status").isin(_STILL_IN_THE_LAB) | (column(embryos, OWN_MARK) != YES)
    later_today = (dates == today.isoformat()) & (joined.per_transfer(chosen & in_the_lab) > 0)
    return ~_took_place(joined) & ((dates > today.isoformat()) | later_today)
