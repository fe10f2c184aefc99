"""A past transfer's embryos as they stood on that day. A record keeps only their last state, so this is inferred."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, Ints, in_any_of_its_group
from reprodesk.engine.core.days import days_of
from reprodesk.engine.embryo.data.features import are_blastocysts
from reprodesk.engine.embryo.data.fields import (
    ASEBIR_BY_DAY,
    BLASTOCYST,
    CLEAVAGE,
    GARDNER_BY_DAY,
    LOST_AT_WARMING,
    NO,
    TIMINGS,
    YES,
)
from reprodesk.engine.embryo.data.gardner import parts_of
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import any_recorded, as_text, column, holds, numbers_of, picked, words_of
from reprodesk.engine.embryo.ranking.eligibility import NOT_AT_THAT_STAGE

_LAST_DAY_OF_CULTURE = 7
_FINAL_GRADES = ("asebir", "lab_grade", "gardner", *BLASTOCYST, "kidscore", "idascore")


def as_on_the_day(record: Record, transfers: Ints) -> pd.DataFrame:
    """The embryos, given the row of each retrieval's transfer, or -1 to leave a retrieval as it is.

    Those that an earlier transfer took are for the caller to mark.
    """
    embryos = record.embryos
    cycle = record.retrieval_of_embryo
    transfer = np.where(np.append(record.done, False)[transfers], transfers, -1)[cycle]
    in_it = (record.transfer_of_embryo == transfer) & (transfer >= 0)
    surely_fresh, maybe_fresh = (flags[transfer] for flags in _freshness(record))
    last_day = np.full(len(record.retrievals), np.nan)
    np.fmax.at(last_day, cycle[in_it], numbers_of(embryos, "day")[in_it])
    graded_later = surely_fresh & (numbers_of(embryos, "day") > last_day[cycle])
    embryos = _as_graded_on(embryos, last_day[cycle], graded_later)

    among_blastocysts = in_any_of_its_group(in_it & are_blastocysts(embryos), cycle)
    seen_as_blastocyst = any_recorded(embryos, ["gardner", *BLASTOCYST]) | (
        are_blastocysts(embryos) & any_recorded(embryos, _FINAL_GRADES)
    )
    seen_at_all = any_recorded(embryos, [*_FINAL_GRADES, *CLEAVAGE, *TIMINGS])
    at_that_stage = np.where(among_blastocysts, seen_as_blastocyst, seen_at_all)

    still_there = _warmed_after(record, transfer) | (maybe_fresh & at_that_stage)
    ended_later = holds(embryos, "status", "discarded", LOST_AT_WARMING) & still_there
    kept = holds(embryos, "status", "frozen", "transferred") | (record.transfer_of_embryo >= 0)
    untold = ~any_recorded(embryos, ["status"]) | holds(embryos, "status", "in culture")  # as written
    behind = ~at_that_stage & (graded_later | (among_blastocysts & untold & ~kept))
    was_in_hand = ended_later | holds(embryos, "status", "transferred")
    status = np.where(was_in_hand, np.nan, words_of(embryos, "status"))
    return embryos.assign(status=as_text(np.where(behind & (kept | untold), NOT_AT_THAT_STAGE, status)))


def _warmed_after(record: Record, transfer: Ints) -> Flags:
    """Given a transfer's row for each embryo."""
    if "warming_date" not in record.embryos:
        return np.zeros(len(transfer), bool)
    return (record.embryos["warming_date"] > picked(record.transfer_dates, transfer)).to_numpy()


def _freshness(record: Record) -> tuple[Flags, Flags]:
    """The transfers that were surely fresh, and those that may have been. One more flag stands for no transfer."""
    transfers = record.transfers
    retrieved = days_of(words_of(record.retrievals, "retrieval_date"))[record.retrieval_of_transfer]
    days = days_of(words_of(transfers, "transfer_date")) - retrieved
    first = record.is_first_transfer
    frozen = holds(transfers, "frozen_transfer", YES) | (days > _LAST_DAY_OF_CULTURE) | ~first
    fresh = ~frozen & (holds(transfers, "frozen_transfer", NO) | (days <= _LAST_DAY_OF_CULTURE))
    return np.append(fresh, False), np.append(~frozen, False)


def _as_graded_on(embryos: pd.DataFrame, day: Floats, which: Flags) -> pd.DataFrame:
    """Those embryos with only what had been seen of them by that day."""
    if not which.any():
        return embryos
    then = {name: column(embryos, name).mask(which) for name in _FINAL_GRADES if name in embryos}
    then |= {name: embryos[name].mask(which & (embryos[name] > 24 * day + 12)) for name in TIMINGS if name in embryos}
    then |= {name: embryos[name].mask(which & (day < 3)) for name in CLEAVAGE if name in embryos and "_d3" in name}
    for each, name in ASEBIR_BY_DAY.items():
        if name in embryos:
            then["asebir"] = then.get("asebir", column(embryos, "asebir")).mask(which & (day == each), embryos[name])
    for each, name in GARDNER_BY_DAY.items():
        grades = column(embryos, name)[which & (day == each)].dropna()
        parts = pd.DataFrame(map(parts_of, grades), grades.index, ["gardner", *BLASTOCYST])
        then |= {part: then[part].fillna(parts[part].dropna()) for part in parts if part in then and len(grades)}
    return embryos.assign(**then, day=embryos["day"].mask(which, day))
