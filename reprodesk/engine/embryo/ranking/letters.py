"""A recorded letter that its own morphology contradicts, as when one was corrected and the other was not.

Labs' rules differ by a step, so only two steps are a contradiction. The editable rule file has no say here.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.features import with_derived
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import column

_LETTERS = "ABCD"
_C, _D = 2, 3  # as tiers, where A is 0
_CONTRADICTION = 2  # steps


def _tier(rows: pd.DataFrame, name: str) -> Floats:
    return column(rows, name).map({letter: tier for tier, letter in enumerate(_LETTERS)}).to_numpy(float)


def _best_allowed(rows: pd.DataFrame) -> Floats:
    icm, te, expansion = _tier(rows, "icm"), _tier(rows, "te"), rows["expansion"].to_numpy()
    is_late_morula = (expansion == 0) & (column(rows, "day") >= 5).to_numpy()
    of_blastocyst = [te, np.where(icm == _D, _D, icm - 1), _C * np.isin(expansion, (1, 2)), _D * is_late_morula]
    fragments = column(rows, "fragmentation_d3").fillna(column(rows, "fragmentation_d2")).to_numpy()
    of_cleavage = [_C * (fragments > 25), _D * (fragments > 35), _C * (column(rows, "cells_d3") < 6).to_numpy()]
    limits = np.where(rows["stage"] == "blastocyst", np.nanmax(of_blastocyst, axis=0), np.max(of_cleavage, axis=0))
    return np.where(column(rows, "day") == 4, 0, limits)  # a day-4 letter is of what no field describes


def _worst_expected(rows: pd.DataFrame) -> Floats:
    """Of a full blastocyst. A cleavage-stage embryo may have faults that the lab does not export."""
    days_late = (column(rows, "day") - 5).clip(lower=0).fillna(1).to_numpy()
    worst = np.maximum(_tier(rows, "icm"), _tier(rows, "te")) + days_late
    return np.where(rows["expansion"] > 3, worst, np.nan)


def has_far_lower_letter(rows: pd.DataFrame) -> Flags:
    """The lab may know something, so such an embryo is not trusted above a good one."""
    return _tier(rows, "asebir") >= _worst_expected(rows) + _CONTRADICTION


def within_their_morphology(record: Record) -> Record:
    """Each letter at most a step better than its morphology allows, so that a stale A wins no embryo its place."""
    if "asebir" not in record.embryos:
        return record
    rows = with_derived(record.embryos)
    counts_as = _best_allowed(rows) - (_CONTRADICTION - 1)
    if not (too_good := _tier(rows, "asebir") < counts_as).any():
        return record
    letters = pd.Series(np.array(list(_LETTERS))[counts_as.clip(0).astype(int)], rows.index, "str")
    return replace(record, embryos=record.embryos.assign(asebir=rows["asebir"].mask(too_good, letters)))


def contradicted_letters(recorded: pd.DataFrame, counted: pd.DataFrame) -> Iterator[tuple[int, str]]:
    """A sentence for each. `counted` has the derived features, and the letters of `within_their_morphology`."""
    letters, counts_as = column(recorded, "asebir"), column(counted, "asebir")
    for row in np.flatnonzero(letters.notna() & (letters != counts_as)).tolist():
        message = tr(
            "The letter {letter} contradicts its morphology, so it counts as {other}. Correct one of the two.",
            letter=letters[row],
            other=counts_as[row],
        )
        yield row, message
    for row in np.flatnonzero(has_far_lower_letter(counted)).tolist():
        message = tr(
            "The letter {letter} is far lower than its morphology. Correct one of the two.", letter=letters[row]
        )
        yield row, message
