"""One count of the oocytes inseminated, from a lab that has a column for ICSI and one for conventional IVF."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.data.tables import column
from reprodesk.engine.embryo.importing.gathering import cycle_tables
from reprodesk.engine.embryo.importing.levels import reassign
from reprodesk.engine.sheets.problems import Question
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable


def settle_inseminations(reading: Reading) -> None:
    for typed in cycle_tables(reading):
        if {"injected", "inseminated"} <= set(typed.frame):
            _join(typed, reading)
        elif "injected" in typed.frame:
            reassign(typed, "injected", FIELDS["inseminated"])


def _join(typed: TypedTable, reading: Reading) -> None:
    frame = typed.frame
    injected, conventional = frame["injected"], frame["inseminated"]
    if _includes_the_injected(typed, reading):
        conventional = (conventional - injected.fillna(0)).clip(lower=0)
    frame["inseminated"] = injected.add(conventional, fill_value=0)
    kinds = [(injected > 0) & (conventional > 0), injected > 0, conventional > 0]
    technique = pd.Series(np.select(kinds, ["mixed", "ICSI", "IVF"], ""), dtype="str")
    frame["technique"] = column(frame, "technique").fillna(technique.mask(technique == "")).astype("str")
    del frame["injected"]


def _includes_the_injected(typed: TypedTable, reading: Reading) -> bool:
    """Some labs count every oocyte under Inseminated, and those of ICSI again under Injected."""
    injected, inseminated = typed.frame["injected"], typed.frame["inseminated"]
    if not len(rows := np.flatnonzero((injected > 0) & (inseminated > 0) & typed.kept)):
        return False
    message = tr(
        '{where}: both "{first}" and "{second}" have a count.',
        where=typed.address("injected", rows[0]),
        first=typed.header("injected"),
        second=typed.header("inseminated"),
    )
    choices = {"apart": tr("they count different oocytes"), "included": tr("the inseminated include the injected")}
    usual = "included" if (inseminated >= injected)[injected > 0].mean() > 0.5 else "apart"
    return reading.ask(message, Question("injected", choices, usual), typed.place("injected", rows)) == "included"
