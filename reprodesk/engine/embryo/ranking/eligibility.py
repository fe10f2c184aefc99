"""Which embryos may be proposed at all, and which come first whatever a model says."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.cohort import column
from reprodesk.engine.embryo.data.fields import EXCLUDING
from reprodesk.engine.embryo.model.trained import EmbryoCard

NO_CHANCE = tr("No chance is given: the model saw too few transfers with this PGT status.")
_EXCLUDING_STATUS = dict(
    zip(EXCLUDING["status"], (tr("already transferred"), tr("arrested"), tr("discarded")), strict=True)
)
_EXCLUDING_PGT = dict(zip(EXCLUDING["pgt"], (tr("aneuploid on PGT"), tr("affected on PGT")), strict=True))
_PRECEDENCE = {"euploid": 0, "pending": 2, "mosaic": 3}
_UNTESTED = 1
_LEAST_OF_A_KIND = 30  # transferred euploid embryos, or untested ones among more euploid, for their chance to be shown


def reason_excluded(rows: pd.DataFrame, rank_mosaics: bool) -> pd.Series:
    """Why each embryo is not a candidate, or a blank."""
    barring = _EXCLUDING_PGT | ({} if rank_mosaics else {"mosaic": tr("mosaic, which this lab does not rank")})
    by_pgt = column(rows, "pgt").astype(object).map(barring).astype(object)
    return by_pgt.fillna(column(rows, "status").astype(object).map(_EXCLUDING_STATUS))


def precedence(rows: pd.DataFrame) -> Ints:
    """Euploid, then untested, then pending, then mosaic, with 0 first."""
    return column(rows, "pgt").astype(object).map(_PRECEDENCE).fillna(_UNTESTED).to_numpy(np.intp)


def has_chance(rows: pd.DataFrame, card: EmbryoCard) -> Flags:
    """A PGT result changes the chance, so one is given only for kinds that the model saw enough of."""
    pgt, knows_euploid = column(rows, "pgt"), card.euploid >= _LEAST_OF_A_KIND
    knows_untested = card.embryos - card.euploid >= min(card.euploid, _LEAST_OF_A_KIND)
    return np.where(pgt == "euploid", knows_euploid, knows_untested & ~pgt.isin(["mosaic", *_EXCLUDING_PGT]))
