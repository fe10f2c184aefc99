"""Telling embryos from oocytes. The record has a row for each from the oocyte on, whatever became of it."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.embryo.data.fields import BLASTOCYST, YES
from reprodesk.engine.embryo.data.tables import any_recorded, holds, numbers_of

NOT_FERTILISED = "not fertilised"  # as written
PRONUCLEI = {"2PN": 2.0, "1PN": 1.0, "3PN": 3.0, "0PN": 0.0, NOT_FERTILISED: 0.0}


def developed(rows: pd.DataFrame) -> Flags:
    divided = (numbers_of(rows, "cells_d2") > 1) | (numbers_of(rows, "cells_d3") > 1)
    graded = any_recorded(rows, ("gardner", *BLASTOCYST, "asebir", "lab_grade", "t2"))
    return divided | graded | holds(rows, "transferred", YES)


def immature(rows: pd.DataFrame) -> Flags:
    """One that matured later and was fertilised is not."""
    return holds(rows, "maturity", "MI", "GV", "atretic") & ~(numbers_of(rows, "pronuclei") > 0)


def unfertilised(rows: pd.DataFrame) -> Flags:
    """A 0PN that went on to develop may have been fertilised unseen."""
    none_seen = (numbers_of(rows, "pronuclei") == 0) & ~developed(rows)
    return holds(rows, "fertilisation", NOT_FERTILISED, "degenerated") | none_seen


def is_embryo(rows: pd.DataFrame) -> Flags:
    """Seen to develop or, with nothing more recorded, not known to have failed at maturity or at fertilisation."""
    if not {"maturity", "fertilisation", "pronuclei"} & set(rows):
        return np.ones(len(rows), bool)
    pronuclei = numbers_of(rows, "pronuclei")
    failed = immature(rows) | unfertilised(rows) | (~np.isnan(pronuclei) & (pronuclei != 2))
    return ~failed | developed(rows)
