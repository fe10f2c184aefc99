"""The simulated lab on the morning of its last day, with work in hand. In the demo it is always that day."""

import datetime as dt

import numpy as np
import pandas as pd

from reprodesk.engine.embryo.data.demo import LAST_DAY
from reprodesk.engine.embryo.data.fields import NO, YES
from reprodesk.engine.embryo.data.record import Record

_GRADES = ["asebir", "day", "gardner", "expansion", "icm", "te", "tb"]
_FROZEN_TRANSFERS_IN_DAYS = (-2, 1, 0)
_DAYS_BEHIND_WITH = {"hcg_positive": 16, "n_implanted": 40, "heartbeats": 40, "live_births": 305}


def with_work_in_hand(lab: Record) -> Record:
    retrievals, embryos = lab.retrievals.copy(), lab.embryos.copy()
    untransferred = retrievals[~retrievals["cycle_id"].isin(lab.transfers["cycle_id"])][:-1]
    on_day_3, on_day_5 = untransferred["cycle_id"][untransferred["pgt_planned"] == NO][-2:]
    _put_back_in_culture(retrievals, embryos, on_day_3, day=3)
    _put_back_in_culture(retrievals, embryos, on_day_5, day=5)

    biopsied = embryos["pgt"].notna() & embryos["cycle_id"].isin(untransferred["cycle_id"])
    unreported = embryos["cycle_id"][biopsied].unique()[-3:-1]
    embryos.loc[biopsied & embryos["cycle_id"].isin(unreported), ["pgt", "mosaic_level", "status"]] = (
        "pending",
        np.nan,
        "frozen",
    )

    plans = [
        *(_plan(*each, YES) for each in zip(_trying_again(lab), _FROZEN_TRANSFERS_IN_DAYS, strict=True)),
        _plan(_with_a_euploid(lab), 0, YES),
        _plan(on_day_5, 0, NO),
        _plan(unreported[0], 4, YES),
    ]
    transfers = pd.concat([_behind_with_outcomes(lab.transfers), pd.DataFrame(plans)], ignore_index=True)
    return lab.with_tables(retrievals, embryos, transfers)


def _in_days(days: int) -> str:
    return str(LAST_DAY + dt.timedelta(days))


def _plan(cycle_id: str, in_days: int, frozen: str) -> dict[str, str]:
    return {"cycle_id": cycle_id, "transfer_date": _in_days(in_days), "frozen_transfer": frozen}


def _put_back_in_culture(retrievals: pd.DataFrame, embryos: pd.DataFrame, cycle_id: str, day: int) -> None:
    retrievals.loc[retrievals["cycle_id"] == cycle_id, ["retrieval_date", "blastocysts"]] = (_in_days(-day), np.nan)
    own = embryos["cycle_id"] == cycle_id
    embryos.loc[own & ~(embryos["day"] <= day), _GRADES] = np.nan
    embryos.loc[own & (embryos["status"] != "arrested"), "status"] = "in culture"  # as written


def _trying_again(lab: Record) -> list[str]:
    """The latest cycles whose last transfer failed over a month ago, and which have embryos to choose from."""
    last = lab.transfers.drop_duplicates("cycle_id", keep="last")
    left = lab.embryos["cycle_id"][lab.embryos["status"] == "frozen"].value_counts()
    failed = (last["hcg_positive"] == NO) & (last["transfer_date"] < _in_days(-30))
    cycle_ids = last["cycle_id"][failed & (last["cycle_id"].map(left) > 1)].tolist()
    return cycle_ids[-len(_FROZEN_TRANSFERS_IN_DAYS) :]


def _with_a_euploid(lab: Record) -> str:
    """The latest cycle of over a month ago that has one, and has had no transfer."""
    cycles = lab.retrievals["cycle_id"][lab.retrievals["retrieval_date"] < _in_days(-35)]
    euploid = lab.embryos["cycle_id"][lab.embryos["pgt"] == "euploid"]
    return str(cycles[cycles.isin(euploid) & ~cycles.isin(lab.transfers["cycle_id"])].iloc[-1])


def _behind_with_outcomes(transfers: pd.DataFrame) -> pd.DataFrame:
    """Without the latest news of each rung."""
    transfers = transfers.copy()
    for name, days in _DAYS_BEHIND_WITH.items():
        is_news = transfers["transfer_date"] > _in_days(-days)
        if name == "live_births":  # unless the scan had settled it
            is_news &= transfers["heartbeats"] != 0
        transfers.loc[is_news, name] = np.nan
    return transfers
