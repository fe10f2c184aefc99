"""Biopsies with a result, euploidy, and the survival of warmed blastocysts."""

import numpy as np

from reprodesk.engine.core.arrays import or_else
from reprodesk.engine.embryo.data.fields import BLASTOCYST, LOST_AT_WARMING
from reprodesk.engine.embryo.data.pgt import NO_RESULT
from reprodesk.engine.embryo.data.tables import any_recorded, holds, numbers_of
from reprodesk.engine.embryo.quality.lab import BLASTOCYST_DAY, Lab
from reprodesk.engine.embryo.quality.tally import Lacking, Tallies, Tally, needs, needs_filling

_REPORTED_AFTER = 28  # days from the retrieval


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
    cases = np.where(reported > 0, reported, lab.embryos_with(lab.biopsied))
    return lab.by_retrieval(np.where(reported > 0, lab.embryos_with(has_result), np.nan), cases, _REPORTED_AFTER)


def _euploidy(lab: Lab) -> Tally | Lacking:
    rows = lab.record.embryos
    tested = lab.embryos_with(holds(rows, "pgt", "euploid", "mosaic", "aneuploid"))
    if not tested.any():
        return needs("pgt")
    awaited = lab.embryos_with(holds(rows, "pgt", "pending"))
    events = np.where(tested > 0, lab.embryos_with(holds(rows, "pgt", "euploid")), np.nan)
    return lab.by_retrieval(events, np.where(tested > 0, tested, awaited), _REPORTED_AFTER)


def _survival(lab: Lab) -> Tally | Lacking:
    """A row for each retrieval and day of warming."""
    record, rows = lab.record, lab.record.embryos
    warmed_on = lab.embryo_days("warming_date")
    is_dated = ~np.isnan(warmed_on)
    lost = holds(rows, "status", LOST_AT_WARMING) | (is_dated & holds(rows, "status", "arrested"))
    transferred = lab.of_its_transfer(lab.frozen.astype(float)) == 1
    survived = ~lost & (transferred | (is_dated & ~holds(rows, "status", "discarded")))
    if not lost.any() and not (is_dated.any() and any_recorded(rows, ["status"]).any()):
        return needs("warming_date") if "status" in rows else needs("status")  # losses may not be written down
    if not survived.any():
        return needs_filling("warming_date") if is_dated.any() else needs("warming_date", "frozen_transfer")
    is_blastocyst = any_recorded(rows, BLASTOCYST) | (numbers_of(rows, "day") >= BLASTOCYST_DAY)
    if not is_blastocyst.any():
        return needs("gardner", "day")
    day = or_else(warmed_on, lab.of_its_transfer(lab.transfer_day))
    if (lost & ~is_dated).sum() > (lost & is_dated).sum():  # the lost and the survivors must be dated alike
        day = lab.retrieval_day[record.retrieval_of_embryo]
    warmed = (lost | survived) & is_blastocyst
    pairs = np.column_stack([record.retrieval_of_embryo, np.nan_to_num(day, nan=-1)])[warmed]
    _, first, warming = np.unique(pairs, axis=0, return_index=True, return_inverse=True)
    days = day[warmed][first]
    return Tally(
        events=np.bincount(warming, survived[warmed]).astype(float),
        cases=np.bincount(warming).astype(float),
        retrieval=record.retrieval_of_embryo[warmed][first],
        transfer=np.full(len(first), -1),
        day=days,
        not_due=days > lab.today,
        lopsided=np.zeros(len(first), bool),
    )
