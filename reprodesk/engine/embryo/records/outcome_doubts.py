"""Outcomes that are more likely a slip, or another patient's, than true. They are asked about and not refused."""

import datetime as dt
from collections.abc import Mapping

import numpy as np

from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.data.fields import TRANSFER
from reprodesk.engine.embryo.data.outcomes import LADDER, SAC, Outcomes
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY
from reprodesk.engine.embryo.records.follow_up import Transfer
from reprodesk.engine.embryo.records.typed_cells import CycleEditor
from reprodesk.engine.embryo.records.typed_index import record_name

# For each rung. A blastocyst is transferred on day 19 of its pregnancy, so a birth counts from about 20 weeks.
_FEWEST_DAYS_AFTER_TRANSFER = (5, 14, 20, 120)


def doubts_about(editor: CycleEditor, transfer: Transfer, cells: Mapping[Field, str], today: dt.date) -> list[str]:
    """Only of what the cells would add, so that nothing is asked twice."""
    changes = editor.type_in(record_name(TRANSFER, transfer.key), cells)
    before = _outcome(editor.cycle, transfer)
    after = _outcome(editor.after(changes), transfer)
    return [*_too_soon(transfer, before, after, today), *_too_many(transfer, before, after)]


def _outcome(cycle: Record, transfer: Transfer) -> Outcomes:
    return Outcomes.of(cycle.transfers[cycle.transfers[KEY] == transfer.key])


def _too_soon(transfer: Transfer, before: Outcomes, after: Outcomes, today: dt.date) -> list[str]:
    newly_reached = np.flatnonzero((after.reached[0] == 1) & (before.reached[0] != 1))
    if not transfer.date or not len(newly_reached):
        return []
    rung = newly_reached[-1]
    earliest = dt.date.fromisoformat(transfer.date[:10]) + dt.timedelta(_FEWEST_DAYS_AFTER_TRANSFER[rung])
    if today >= earliest:
        return []
    return [
        tr(
            "The transfer is dated {date}, so {outcome} can hardly be known before {earliest}.",
            date=date_text(transfer.date),
            outcome=LADDER[rung].meaning,
            earliest=date_text(earliest.isoformat()),
        )
    ]


def _too_many(transfer: Transfer, before: Outcomes, after: Outcomes) -> list[str]:
    most = np.nanmax([transfer.size, *after.counts[0, SAC:]])
    if most <= np.nanmax([transfer.size, *before.counts[0, SAC:]]):
        return []
    return [
        tr(
            "That is {count} from {embryos}, which happens only with identical twins.",
            count=int(most),
            embryos=counted(transfer.size, "embryo"),
        )
    ]
