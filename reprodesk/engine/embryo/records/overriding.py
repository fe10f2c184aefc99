"""Noticing that an entry, an import or an undo would lift an exclusion or a hold, and keeping it unless told to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.features import EARLIER_LOOKS, FINAL_GRADES
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.record import MOST_EMBRYOS, Record
from reprodesk.engine.embryo.data.tables import EMBRYO_ID, as_text, column, holds, places, words_of
from reprodesk.engine.embryo.ranking import eligibility
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.eligibility import Effect, Eligibility, Reason
from reprodesk.engine.embryo.records.typed_cells import CycleEditor
from reprodesk.engine.study.interface import Lifting
from reprodesk.engine.workspace.edit_log import Change

# These lift nothing: each hold that rests on a grade is one that a new grade is meant to end. See `_settles`.
GRADES = ("gardner", *FINAL_GRADES, *EARLIER_LOOKS)


@dataclass(frozen=True, eq=False)
class _Lift:
    reason: Reason
    before: Ints  # the rows of the embryos that had it
    after: Ints


def overridden_exclusions(editor: CycleEditor, changes: Sequence[Change]) -> str:
    """A question that names the embryos, if typed changes would lift anything."""
    if all(change.field in GRADES for change in changes):
        return ""
    before = _with_transfers_as_status(editor.cycle)
    was = Eligibility(before)
    if not was.effect.any():
        return ""
    reasons = _reasons_by_row(_lifts(was, before, _with_transfers_as_status(editor.after(changes))))
    names = (f"{tag(before.embryos['embryo_id'][row])} ({words})" for row, words in reasons.items())
    embryos = listed(names, MOST_EMBRYOS)
    return embryos and tr("This would lift the exclusion or the hold on {embryos}.", embryos=embryos)


def lifting(held: Record, new: Record) -> Lifting[Record] | None:
    """Between two states of the imported record."""
    if held.simulated != new.simulated or held.numbered_by_row or new.numbered_by_row:
        return None
    before = _with_transfers_as_status(held)
    if not (lifts := _lifts(Eligibility(before), before, _with_transfers_as_status(new))):
        return None
    ids = before.embryos[EMBRYO_ID].to_numpy()
    names = {f"{ids[row, 0]} {tag(ids[row, 1])}": words for row, words in _reasons_by_row(lifts).items()}
    labels = {held.fields[name].label for lift in lifts for name in lift.reason.fields}
    return Lifting(names, labels, _kept(before, new, lifts))


def _with_transfers_as_status(record: Record) -> Record:
    embryos = record.embryos
    status = np.where(holds(embryos, "transferred", YES), "transferred", words_of(embryos, "status"))
    return replace(record, embryos=embryos.assign(status=as_text(status)))


def _lifts(was: Eligibility, before: Record, after: Record) -> list[_Lift]:
    """Each question is looked at alone, so that one exclusion cannot hide the loss of another."""
    later = _same_embryos(before, after)
    now = Eligibility(after)
    lifts = []
    for reason, which in was.reasons.items():
        rows = np.flatnonzero(which & (later >= 0))
        if len(rows):
            rows = rows[~_settles(now, reason)[later[rows]]]
        if len(rows):
            lifts.append(_Lift(reason, rows, later[rows]))
    return lifts


def _same_embryos(before: Record, after: Record) -> Ints:
    """For each embryo, its row afterwards or -1. By their IDs, as data that replaces other data has new keys."""
    later = places(before.embryos[EMBRYO_ID], after.embryos[EMBRYO_ID])
    if (later < 0).any():  # other data may call embryo 4 AA4 or 04
        is_new = ~np.isin(after.embryos.index, later)
        later = np.where(
            later < 0, places(_by_number(before.embryos), _by_number(after.embryos).where(pd.Series(is_new))), later
        )
    whose_before = words_of(before.retrievals, "patient_id")[before.retrieval_of_embryo]
    whose_after = np.append(words_of(after.retrievals, "patient_id")[after.retrieval_of_embryo], np.nan)[later]
    return np.where(pd.notna(whose_before) & pd.notna(whose_after) & (whose_before != whose_after), -1, later)


def _by_number(embryos: pd.DataFrame) -> pd.DataFrame:
    last_number = embryos["embryo_id"].str.extract(r"(?<!\d)(\d+)\D*$", expand=False)
    return embryos[EMBRYO_ID].assign(embryo_id=last_number.str.lstrip("0"))


def _settles(now: Eligibility, reason: Reason) -> Flags:
    """The embryos that still have the reason or one as grave, or for which it ended in the ordinary course."""
    ordinary_ends = {
        eligibility.AWAITED: now.has_pgt_a_result | now.has_pgt_m_clearance | now.excluded,
        eligibility.NOT_CLEARED: now.has_pgt_m_clearance | now.reasons[eligibility.CARRIES] | now.excluded,
        eligibility.UNFERTILISED: now.reasons[eligibility.NO_PN],  # it cleaved after all, and is on hold
        eligibility.GRADE_D: np.ones_like(now.excluded),
        eligibility.NOT_GRADED: np.ones_like(now.excluded),
    }
    settled = now.reasons[reason] | ordinary_ends.get(reason, False)
    for other, which in now.reasons.items():
        if other.effect == Effect.EXCLUDED and set(other.fields) & set(reason.fields):
            settled = settled | which
    return settled


def _reasons_by_row(lifts: list[_Lift]) -> dict[int, str]:
    """The gravest of each embryo."""
    reasons = {row: lift.reason.words for lift in reversed(lifts) for row in lift.before.tolist()}
    return dict(sorted(reasons.items()))


def _kept(before: Record, after: Record, lifts: list[_Lift]) -> Record:
    """`after`, with the cells that gave each reason as they were."""
    embryos = after.embryos.copy()
    retrievals = after.retrievals
    for lift in lifts:
        for name in set(lift.reason.fields) & {*before.embryos, *embryos}:
            values = column(embryos, name).copy()
            values.iloc[lift.after] = column(before.embryos, name).iloc[lift.before].to_numpy()
            embryos[name] = values
        if lift.reason is eligibility.AFFECTED:  # which may have been written as its PGT-A result
            embryos["pgt_m"] = column(embryos, "pgt_m").mask(embryos.index.isin(lift.after), "affected")
        if lift.reason is eligibility.NOT_CLEARED:  # which may rest on a sibling's result alone
            of_them = pd.Series(retrievals.index.isin(after.retrieval_of_embryo[lift.after]))
            retrievals = retrievals.assign(pgt_m_planned=column(retrievals, "pgt_m_planned").mask(of_them, YES))
    return after.with_tables(retrievals, embryos, after.transfers)
