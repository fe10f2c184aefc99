"""Which embryos may be proposed at all, and which come first whatever a model says."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import EXCLUDING, YES
from reprodesk.engine.embryo.data.oocytes import immature, unfertilised
from reprodesk.engine.embryo.data.tables import column, holds
from reprodesk.engine.embryo.model.trained import EmbryoCard

NO_CHANCE = tr("No chance is given: the model saw too few transfers with this PGT status.")
_EXCLUDING_STATUS = dict(
    zip(
        EXCLUDING["status"],
        (tr("already transferred"), tr("arrested"), tr("discarded"), tr("lost at warming")),
        strict=True,
    )
)
_EXCLUDING_PGT = dict(zip(EXCLUDING["pgt"], (tr("aneuploid on PGT"), tr("affected on PGT")), strict=True))
_PRECEDENCE = {"euploid": 0, "pending": 2, "mosaic": 3}  # and a high mosaic after that
_UNTESTED = 1
_LEAST_OF_A_KIND = 30  # transferred euploid embryos, or untested ones among more euploid, for their chance to be shown


def reason_excluded(rows: pd.DataFrame, rank_mosaics: bool) -> pd.Series:
    """Why each embryo is not a candidate, or a blank. Of several reasons, the last listed here is given."""
    results = _EXCLUDING_PGT | ({} if rank_mosaics else {"mosaic": tr("mosaic, which this lab does not rank")})
    left_in_the_lab = ~holds(rows, "status", "transferred")
    reasons = [
        *((words, holds(rows, "status", status)) for status, words in _EXCLUDING_STATUS.items()),
        (tr("arrested"), holds(rows, "arrested", YES) & left_in_the_lab),
        (tr("3PN or more"), (column(rows, "pronuclei") > 2).to_numpy() & left_in_the_lab),
        (tr("not fertilised"), unfertilised(rows) & left_in_the_lab),
        (tr("immature oocyte"), immature(rows) & left_in_the_lab),
        *((words, holds(rows, "pgt", result)) for result, words in results.items()),
    ]
    found = pd.Series(np.nan, rows.index, object)
    for words, which in reasons:
        found = with_reason(found, which, words)
    return found


def with_reason(reasons: pd.Series, which: Flags | pd.Series, words: str) -> pd.Series:
    """As `reasons.mask`, but the words stay a phrase that can be stored."""
    if not which.any():
        return reasons
    values = reasons.to_numpy(object, copy=True)
    values[np.asarray(which)] = np.array([words], object)
    return pd.Series(values, reasons.index, object)


def precedence(rows: pd.DataFrame) -> Ints:
    """Euploid, then untested, then pending, then mosaic, with 0 first."""
    by_result = column(rows, "pgt").astype(object).map(_PRECEDENCE).fillna(_UNTESTED).to_numpy(np.intp)
    return by_result + (holds(rows, "pgt", "mosaic") & holds(rows, "mosaic_level", "high"))


def has_chance(rows: pd.DataFrame, card: EmbryoCard) -> Flags:
    """A PGT result changes the chance, so one is given only for kinds that the model saw enough of."""
    pgt, knows_euploid = column(rows, "pgt"), card.euploid >= _LEAST_OF_A_KIND
    knows_untested = card.embryos - card.euploid >= min(card.euploid, _LEAST_OF_A_KIND)
    return np.where(pgt == "euploid", knows_euploid, knows_untested & ~pgt.isin(["mosaic", *_EXCLUDING_PGT]))
