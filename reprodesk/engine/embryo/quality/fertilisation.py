"""Maturity and fertilisation, from the counts on a retrieval or else from its rows of oocytes."""

from typing import NamedTuple

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats, or_else
from reprodesk.engine.embryo.data.fields import EGG_FREEZING
from reprodesk.engine.embryo.data.oocytes import immature
from reprodesk.engine.embryo.data.tables import any_recorded, holds, numbers_of
from reprodesk.engine.embryo.quality.lab import Lab
from reprodesk.engine.embryo.quality.tally import Lacking, Tallies, Tally, needs, needs_filling, zeros_are_left_blank

_CHECKED_AFTER = 1  # day


class _Check(NamedTuple):
    """What each retrieval's fertilisation check found, with NaN where that is not recorded."""

    inseminated: Floats
    fertilised: Floats
    fertilised_1pn: Floats
    fertilised_3pn: Floats
    damaged: Floats


def tallies(lab: Lab) -> Tallies:
    icsi, ivf, unstated = (_check_of(lab, technique) for technique in ("ICSI", "IVF", ""))
    none_fertilised = np.where(np.isnan(ivf.fertilised), np.nan, ivf.fertilised == 0)
    ivf_cycles = np.where(lab.technique == "IVF", ivf.inseminated != 0, 0.0)
    found: Tallies = {
        "maturity": _maturity(lab),
        "icsi_damage": _rate(lab, icsi, "damaged"),
        "icsi_fertilisation": _rate(lab, icsi, "fertilised"),
        "icsi_1pn": _rate(lab, icsi, "fertilised_1pn"),
        "ivf_fertilisation": _rate(lab, ivf, "fertilised"),
        "ivf_1pn": _rate(lab, ivf, "fertilised_1pn"),
        "ivf_polyspermy": _rate(lab, ivf, "fertilised_3pn"),
        "failed_fertilisation": lab.by_retrieval(none_fertilised, ivf_cycles, _CHECKED_AFTER),
    }
    if isinstance(found["ivf_fertilisation"], Lacking):
        found["failed_fertilisation"] = found["ivf_fertilisation"]
    for name in found.keys() - {"maturity"}:
        found[name] = _with_unplaced(lab, name, found[name], (icsi.inseminated == 0) & (ivf.inseminated == 0))
    of_unstated = _rate(lab, unstated, "fertilised")
    if isinstance(of_unstated, Tally) and of_unstated.counted.any():
        found["fertilisation"] = of_unstated
    return found


def _with_unplaced(lab: Lab, name: str, tally: Tally | Lacking, in_neither: Flags) -> Tally | Lacking:
    """The cycles whose oocytes could have had either technique. A mixed cycle is never an IVF cycle."""
    if np.isin(lab.technique, ["", EGG_FREEZING]).all():
        return needs("technique")
    if isinstance(tally, Lacking):
        return tally
    unplaced = lab.technique == "" if name == "failed_fertilisation" else in_neither
    return tally.plus(lab.unplaced(unplaced & ~lab.none_inseminated, "technique", _CHECKED_AFTER))


def zygotes(lab: Lab) -> Floats:
    """Each retrieval's 2PN."""
    return or_else(lab.count("fertilised"), _in_rows(lab, np.ones(len(lab.record.embryos), bool)).fertilised)


def _maturity(lab: Lab) -> Tally | Lacking:
    rows = lab.record.embryos
    assessed = lab.embryos_with(any_recorded(rows, ["maturity"]))
    is_mature = holds(rows, "maturity", "MII")
    mature = or_else(lab.count("mature_oocytes"), np.where(assessed > 0, lab.embryos_with(is_mature), np.nan))
    retrieved = or_else(lab.count("oocytes"), _rows_of_every_oocyte(lab))
    if np.isnan(mature).all():
        return needs("mature_oocytes", "maturity")
    if np.isnan(retrieved).all():
        return needs("oocytes")
    return lab.by_retrieval(mature, np.where(np.isin(lab.technique, ["ICSI", ""]), retrieved, 0), _CHECKED_AFTER)


def _rows_of_every_oocyte(lab: Lab) -> Floats:
    """Rows are taken to be all the oocytes only in a lab that lists its immature ones."""
    rows = lab.record.embryos
    listed = lab.embryos_with(np.ones(len(rows), bool))
    return np.where(immature(rows).any() & (listed > 0), listed, np.nan)


def _in_rows(lab: Lab, among: Flags) -> _Check:
    """A lab whose rows are all 2PN lists only its zygotes, so its rows say nothing of the other oocytes."""
    rows = lab.record.embryos
    pronuclei = numbers_of(rows, "pronuclei")
    checked = any_recorded(rows, ["pronuclei", "fertilisation"])
    damaged = holds(rows, "fertilisation", "degenerated")
    none_to_check = (lab.embryos_with(among & ~immature(rows)) == 0) & (lab.embryos_with(among) >= lab.count("oocytes"))
    has_rows = (lab.embryos_with(checked & among) > 0) | (none_to_check & checked.any())
    lists_failures = bool((damaged | (pronuclei == 0)).any())

    def count(flags: Flags, is_kept: bool) -> Floats:
        return np.where(has_rows & is_kept, lab.embryos_with(flags & among), np.nan)

    return _Check(
        count((checked | holds(rows, "maturity", "MII")) & ~immature(rows), lists_failures),
        count(pronuclei == 2, True),
        count(pronuclei == 1, lists_failures or bool((pronuclei == 1).any())),
        count(pronuclei > 2, lists_failures or bool((pronuclei > 2).any())),
        count(damaged, bool(damaged.any())),
    )


def _check_of(lab: Lab, technique: str) -> _Check:
    """Of the oocytes that had that technique. A retrieval with none has 0 inseminated."""
    rows = lab.record.embryos
    whole = _in_rows(lab, np.ones(len(rows), bool))
    is_its_own = holds(rows, "technique", technique)
    split = _in_rows(lab, is_its_own)
    if technique == "IVF":  # every complex is inseminated, mature or not
        given = or_else(lab.count("oocytes"), or_else(_rows_of_every_oocyte(lab), whole.inseminated))
        split = split._replace(inseminated=np.where(np.isnan(split.inseminated), np.nan, lab.embryos_with(is_its_own)))
    else:
        given = or_else(lab.count("mature_oocytes"), whole.inseminated)
    whole = whole._replace(inseminated=given)
    is_split = (lab.technique == "mixed") & ~np.isnan(split.inseminated)
    is_whole = (lab.technique == technique) & ~lab.none_inseminated
    found = [
        np.select([is_whole, is_split], [or_else(lab.count(name), of_whole), of_split], 0)
        for name, of_whole, of_split in zip(_Check._fields, whole, split, strict=True)
    ]
    return _Check(*found)


def _rate(lab: Lab, check: _Check, name: str) -> Tally | Lacking:
    applies = check.inseminated != 0
    events = getattr(check, name)
    if applies.any() and np.isnan(events[applies]).all():
        return needs(name, "fertilisation")
    if applies.any() and np.isnan(check.inseminated[applies]).all():
        return needs("inseminated")
    if name != "fertilised" and zeros_are_left_blank(events[applies]):
        return needs_filling(name)
    return lab.by_retrieval(events, check.inseminated, _CHECKED_AFTER)
