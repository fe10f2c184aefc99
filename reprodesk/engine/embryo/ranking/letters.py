"""A recorded letter that its own morphology contradicts, as when one was corrected and the other was not.

Labs' rules differ by a step, so only two steps are a contradiction. The editable rule file has no say here.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, or_else
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.features import are_blastocysts, expansions
from reprodesk.engine.embryo.data.grading import asebir_tier, letter_tier
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import as_text, numbers_of, words_of

_LETTERS = "ABCD"
_C, _D = 2, 3  # as tiers, where A is 0
_CONTRADICTION = 2  # steps


def _best_allowed(rows: pd.DataFrame) -> Floats:
    icm, te = letter_tier(rows, "icm"), letter_tier(rows, "te")
    expansion = expansions(rows)
    day = numbers_of(rows, "day")
    is_early = (expansion == 1) | (expansion == 2)
    is_late_morula = (expansion == 0) & (day >= 5)
    of_blastocyst = [te, np.where(icm == _D, _D, icm - 1), _C * is_early, _D * is_late_morula]
    fragments = or_else(numbers_of(rows, "fragmentation_d3"), numbers_of(rows, "fragmentation_d2"))
    of_cleavage = [_C * (fragments > 25), _D * (fragments > 35), _C * (numbers_of(rows, "cells_d3") < 6)]
    limits = np.where(are_blastocysts(rows), np.nanmax(of_blastocyst, axis=0), np.max(of_cleavage, axis=0))
    return np.where(day == 4, 0, limits)  # a day-4 letter is of what no field describes


def _worst_expected(rows: pd.DataFrame) -> Floats:
    """Of a full blastocyst. A cleavage-stage embryo may have faults that the lab does not export."""
    days_late = or_else((numbers_of(rows, "day") - 5).clip(0), 1)
    worst = np.maximum(letter_tier(rows, "icm"), letter_tier(rows, "te")) + days_late
    return np.where(expansions(rows) > 3, worst, np.nan)


def has_far_lower_letter(rows: pd.DataFrame) -> Flags:
    """The lab may know something, so such an embryo is not trusted above a good one."""
    return asebir_tier(rows) >= _worst_expected(rows) + _CONTRADICTION


def within_their_morphology(record: Record) -> Record:
    """Each letter at most a step better than its morphology allows, so that a stale A wins no embryo its place."""
    rows = record.embryos
    if "asebir" not in rows:
        return record
    counts_as = _best_allowed(rows) - (_CONTRADICTION - 1)
    if not (too_good := asebir_tier(rows) < counts_as).any():
        return record
    letters = np.array(list(_LETTERS), object)[counts_as.clip(0).astype(int)]
    return replace(record, embryos=rows.assign(asebir=as_text(np.where(too_good, letters, words_of(rows, "asebir")))))


def contradicted_letters(recorded: pd.DataFrame, counted: pd.DataFrame) -> Iterator[tuple[int, str]]:
    """A sentence for each. `counted` has the letters of `within_their_morphology`."""
    letters = words_of(recorded, "asebir")
    counts_as = words_of(counted, "asebir")
    for row in np.flatnonzero(pd.notna(letters) & (letters != counts_as)).tolist():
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
