"""Biopsies with a result, euploidy, and the survival of warmed blastocysts."""

from dataclasses import replace

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats, or_else
from reprodesk.engine.embryo.data.fates import BLASTOCYST_DAY
from reprodesk.engine.embryo.data.fields import BLASTOCYST, CLEAVAGE, LOST_AT_WARMING
from reprodesk.engine.embryo.data.pgt import NO_RESULT
from reprodesk.engine.embryo.data.tables import any_recorded, holds, numbers_of
from reprodesk.engine.embryo.quality.lab import Lab
from reprodesk.engine.embryo.quality.tally import Lacking, Tallies, Tally, needs, needs_filling

_REPORTED_AFTER = 28  # days from the retrieval
_COUNTS = ("embryos_warmed", "embryos_survived")


def tallies(lab: Lab) -> Tallies:
    return {"biopsy_success": _biopsy_success(lab), "euploidy": _euploidy(lab), "warming_survival": _survival(lab)}


def _biopsy_success(lab: Lab) -> Tally | Lacking:
    rows = lab.record.embryos
    has_result = np.zeros(len(rows), bool)
    for test in ("pgt", "pgt_m"):
        has_result |= any_recorded(rows, [test]) & ~holds(rows, test, "untested", "pending", NO_RESULT)
    failed = (holds(rows, "pgt", NO_RESULT) | holds(rows, "pgt_m", NO_RESULT)) & ~has_result
    if not (has_result | failed).any():
        return needs("pgt")
    if not failed.any() and not any_recorded(rows, ["biopsied", "biopsy_date"]).any():
        return needs("biopsied")  # a failed biopsy may have been left blank
    reported = lab.embryos_with(has_result | failed)
    cases = np.where(reported > 0, reported, lab.embryos_with(lab.fates.biopsied))
    return lab.by_retrieval(np.where(reported > 0, lab.embryos_with(has_result), np.nan), cases, _REPORTED_AFTER)


def _euploidy(lab: Lab) -> Tally | Lacking:
    rows = lab.record.embryos
    tested = lab.embryos_with(holds(rows, "pgt", "euploid", "mosaic", "aneuploid"))
    if not tested.any():
        return needs("pgt")
    unreported = lab.fates.biopsied & ~any_recorded(rows, ["pgt", "pgt_m"])
    awaited = lab.embryos_with(holds(rows, "pgt", "pending") | unreported)
    events = np.where(tested > 0, lab.embryos_with(holds(rows, "pgt", "euploid")), np.nan)
    return lab.by_retrieval(events, np.where(tested > 0, tested, awaited), _REPORTED_AFTER)


def _survival(lab: Lab) -> Tally | Lacking:
    """From the counts on a retrieval's transfers, or else from its rows of embryos."""
    transfers = lab.record.transfers
    in_rows = _survival_in_rows(lab)
    absent = [name for name in _COUNTS if not any_recorded(transfers, [name]).any()]
    if len(absent) == 1 and isinstance(in_rows, Lacking):
        return needs(*absent)
    if absent:
        return in_rows
    counted = _survival_in_counts(lab)
    if isinstance(in_rows, Lacking):
        return counted
    in_rows = in_rows.part(~np.isin(in_rows.retrieval, counted.retrieval[counted.counted]))
    return in_rows.plus(counted.part(~np.isin(counted.retrieval, in_rows.retrieval)))


def _each_warming(lab: Lab) -> Tally:
    """A row for each transfer, as yet with no counts."""
    days = lab.transfer_day
    each = Tally.of_each(lab.record.retrieval_of_transfer, np.full(len(days), -1), days)
    return replace(each, events=np.full(len(days), np.nan), cases=np.full(len(days), np.nan), not_due=days > lab.today)


def _survival_in_counts(lab: Lab) -> Tally:
    """Embryos of no stated day are taken for blastocysts only in a lab that is not seen to transfer any sooner."""
    warmed, survived = (numbers_of(lab.record.transfers, name) for name in _COUNTS)
    early = lab.day_at_transfer < BLASTOCYST_DAY
    tally = replace(_each_warming(lab), events=np.where(survived > warmed, np.nan, survived), cases=warmed)
    tally = tally.in_doubt(np.isnan(lab.day_at_transfer) & early.any(), "day")
    return tally.part(((warmed > 0) | (np.isnan(warmed) & lab.frozen & lab.record.done)) & ~early)


def _survival_in_rows(lab: Lab) -> Tally | Lacking:
    """A row for each retrieval and day of warming."""
    record = lab.record
    rows = lab.record.embryos
    warmed_on = lab.embryo_days("warming_date")
    is_dated = ~np.isnan(warmed_on)
    lost = holds(rows, "status", LOST_AT_WARMING) | (is_dated & holds(rows, "status", "arrested"))
    transferred = lab.of_its_transfer(lab.frozen.astype(float)) == 1
    survived = ~lost & (transferred | (is_dated & ~holds(rows, "status", "discarded")))
    if not lost.any() and not (is_dated.any() and any_recorded(rows, ["status"]).any()):  # losses may go unwritten
        return needs("warming_date") if "status" in rows else needs("status", "embryos_survived")
    if not survived.any():
        return needs_filling("warming_date") if is_dated.any() else needs("warming_date", "frozen_transfer")
    is_blastocyst = any_recorded(rows, BLASTOCYST) | (numbers_of(rows, "day") >= BLASTOCYST_DAY)
    if not is_blastocyst.any():
        return needs("gardner", "day")
    day = or_else(warmed_on, lab.of_its_transfer(lab.transfer_day))
    if (lost & ~is_dated).sum() > (lost & is_dated).sum():  # the lost and the survivors must be dated alike
        day = lab.retrieval_day[record.retrieval_of_embryo]
    is_earlier = ~is_blastocyst & any_recorded(rows, ["day", *CLEAVAGE])
    warmed = lost | survived
    tally = _warmings(lab, warmed & is_blastocyst, survived, day)
    unstaged = _warmings(lab, warmed & ~is_blastocyst & ~is_earlier, survived, day)
    unlisted = lab.frozen & record.done & (lab.transferred_with(warmed) == 0) & ~(lab.day_at_transfer < BLASTOCYST_DAY)
    tally = tally.plus(unstaged.in_doubt(np.ones(len(unstaged.day), bool), "day"))
    return tally.plus(_each_warming(lab).part(unlisted))


def _warmings(lab: Lab, warmed: Flags, survived: Flags, day: Floats) -> Tally:
    """Of those embryos."""
    retrieval = lab.record.retrieval_of_embryo[warmed]
    pairs = np.column_stack([retrieval, np.nan_to_num(day[warmed], nan=-1)])
    _, first, warming = np.unique(pairs, axis=0, return_index=True, return_inverse=True)
    each = Tally.of_each(retrieval[first], np.full(len(first), -1), day[warmed][first])
    events = np.bincount(warming, survived[warmed]).astype(float)
    return replace(each, events=events, cases=np.bincount(warming).astype(float), not_due=each.day > lab.today)
