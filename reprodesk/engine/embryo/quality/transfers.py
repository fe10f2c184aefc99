"""Implantation, pregnancy and birth, of the transfers whose result is due."""

from dataclasses import replace

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.embryo.data.fates import BLASTOCYST_DAY
from reprodesk.engine.embryo.data.outcomes import BIRTH, DAYS_UNTIL_COUNTED, LADDER, SAC
from reprodesk.engine.embryo.data.tables import numbers_of
from reprodesk.engine.embryo.quality.lab import LAST_CLEAVAGE_DAY, Lab
from reprodesk.engine.embryo.quality.tally import Lacking, Tallies, Tally, needs, needs_filling, zeros_are_left_blank


def tallies(lab: Lab) -> Tallies:
    outcomes = lab.record.outcomes
    sizes = numbers_of(lab.record.transfers, "n_transferred")
    pregnant = _at_rung(lab, SAC, outcomes.reached[:, SAC])
    sacs = _at_rung(lab, SAC, outcomes.counts[:, SAC])
    born = _at_rung(lab, BIRTH, outcomes.reached[:, BIRTH])
    found: Tallies = {
        "clinical_pregnancy": pregnant,
        "live_birth": born,
        "single_transfer": _each_transfer(lab, (sizes == 1).astype(float)) if sizes.any() else needs("n_transferred"),
        "miscarriage": pregnant if isinstance(pregnant, Lacking) else born,
    }
    found |= dict.fromkeys(("implantation_cleavage", "implantation_blastocyst", "multiple_pregnancy"), sacs)
    if isinstance(pregnant, Tally) and isinstance(born, Tally):
        found["miscarriage"] = _of_pregnancies(replace(born, events=1 - born.events), pregnant)
    if isinstance(pregnant, Tally) and isinstance(sacs, Tally):
        several = np.where(np.isnan(sacs.events), np.nan, sacs.events > 1)
        found["multiple_pregnancy"] = _of_pregnancies(replace(sacs, events=several), pregnant)
    if isinstance(sacs, Tally):
        implanted = replace(sacs, cases=sizes[sacs.transfer])
        day = lab.day_at_transfer[sacs.transfer]
        stages = {"implantation_cleavage": day <= LAST_CLEAVAGE_DAY, "implantation_blastocyst": day >= BLASTOCYST_DAY}
        unplaced = np.isnan(day)
        implanted = replace(implanted.in_doubt(unplaced, "day"), one_sided=_like_most_of_its_kind(lab, sacs, unplaced))
        for name, rows in stages.items():
            found[name] = needs("day") if unplaced.all() else implanted.part(rows | unplaced)
    return found


def _of_pregnancies(tally: Tally, pregnant: Tally) -> Tally:
    """Both are of all the transfers. One whose sacs are not known may have been a pregnancy."""
    return tally.in_doubt(pregnant.missing, LADDER[SAC].counted).part(pregnant.events != 0)


def _like_most_of_its_kind(lab: Lab, tally: Tally, unplaced: Flags) -> Flags:
    """A fresh transfer's dates give its day, and a frozen one's do not. The two differ in their results."""
    kind = np.select([lab.fresh, lab.frozen], [1, 2], 0)[tally.transfer]
    mostly_unplaced = 2 * np.bincount(kind, unplaced) > np.bincount(kind)
    return unplaced & mostly_unplaced[kind]


def _each_transfer(lab: Lab, events: Floats) -> Tally:
    each = Tally.of_each(lab.record.retrieval_of_transfer, np.arange(len(events)), lab.transfer_day)
    return replace(each, events=events, not_due=each.day > lab.today).part(lab.record.done)


def _at_rung(lab: Lab, rung: int, results: Floats) -> Tally | Lacking:
    """A rung that is known only where another one implies it is not recorded, and gives no rate."""
    outcomes = lab.record.outcomes
    tally = _each_transfer(lab, np.where(outcomes.contradictory, np.nan, results))
    blank = np.isnan(tally.events)
    not_due = lab.not_due(tally.day, DAYS_UNTIL_COUNTED[rung], blank, tally.events > 0)
    implied = outcomes.implied(rung)[tally.transfer]
    half_told = blank & outcomes.begun[tally.transfer]
    both_ways = (tally.events > 0).any() and (~blank & ~implied).any()
    if blank.all() or (half_told.any() and not both_ways and LADDER[rung].counted not in lab.record.transfers):
        return needs(LADDER[rung].counted)
    if zeros_are_left_blank(tally.events[~not_due]):
        return needs_filling(LADDER[rung].counted)
    return replace(tally, not_due=not_due, lopsided=half_told & ~not_due)
