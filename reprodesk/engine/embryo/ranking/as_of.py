"""A cohort as it stands at one choice of embryo: the next one, or one in the past."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.cohort import OF_TRANSFER, Cohort, column
from reprodesk.engine.embryo.data.fields import NO, YES

_IN_HAND = ("in culture", "frozen")  # as written


@dataclass(frozen=True)
class AsOf:
    # None leaves it to the data: a cycle that records its transfer but no embryo's status is past history.
    look_back: bool | None = None
    transfer_id: str | None = None  # to look back at; otherwise a cycle's first
    rank_mosaics: bool = True


AS_RECORDED, LOOKING_BACK = AsOf(), AsOf(look_back=True)


def is_history(cycle: Cohort) -> bool:
    """Whether one cycle has had its transfer, with nothing to say that an embryo is left."""
    return bool(cycle.cycles["n_transferred"].iloc[-1] > 0) and not column(cycle.embryos, "status").isin(_IN_HAND).any()


def at_choice(cohort: Cohort, view: AsOf) -> Cohort:
    """One row a cycle, with each embryo's status as it is, or was, at that choice."""
    cycles, embryos, last = cohort.cycles, cohort.embryos, cohort.last_rows.to_numpy()
    cycle = cohort.siblings
    rows = _rows_looked_back_at(cohort, view.transfer_id) if view.look_back else last
    status, sent = column(embryos, "status"), embryos["transferred"] == YES
    gone = sent & (cohort.cycle_of_embryo < rows[cycle])
    chosen = cycles.iloc[rows].reset_index(drop=True)
    marks = embryos["transferred"].mask(cohort.cycle_of_embryo > rows[cycle], NO)
    if view.look_back:
        status = status.where(status == "arrested")
    else:
        tracked = (status.isin(_IN_HAND) | gone).groupby(cycle).transform("any")
        gone |= sent if view.look_back is False else sent & status.isna() & tracked
        used_up = np.bincount(cycle, gone | (status == "transferred"), len(rows)) > 0
        over = (chosen["n_transferred"] > 0) & (view.look_back is False or chosen["pregnant"].notna() & used_up)
        chosen = _for_the_next_transfer(chosen, over)
    embryos = embryos.assign(status=status.mask(gone, "transferred"), transferred=marks)
    return replace(cohort, cycles=chosen, embryos=embryos.drop(columns="transfer_id", errors="ignore"), by_hand=None)


def _rows_looked_back_at(cohort: Cohort, transfer_id: str | None) -> np.ndarray:
    if transfer_id is None:
        return np.append(0, cohort.last_rows.to_numpy()[:-1] + 1)[: len(cohort.last_rows)]
    rows = np.flatnonzero(column(cohort.cycles, "transfer_id") == transfer_id)
    if len(rows) != len(cohort.last_rows):
        raise Refusal(
            tr('There is no transfer "{name}" in every cycle asked for. Name the cycle too.', name=transfer_id)
        )
    return rows


def _for_the_next_transfer(cycles: pd.DataFrame, over: pd.Series) -> pd.DataFrame:
    """The last transfer's lining and hormones say nothing of the next, which will be of a frozen embryo."""
    blanked = {name: cycles[name].mask(over) for name in OF_TRANSFER if name in cycles}
    return cycles.assign(**blanked | {"frozen_transfer": column(cycles, "frozen_transfer").mask(over, YES)})
