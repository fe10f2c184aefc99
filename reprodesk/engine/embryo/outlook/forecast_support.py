"""Why a figure of a forecast is not given, and what would mend that. This is decided here and nowhere else."""

from enum import Enum
from typing import NamedTuple

import numpy as np

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import plain_number
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.model.yields.fitting import LEAST_OF_A_KIND
from reprodesk.engine.embryo.model.yields.retrievals import (
    BLASTOCYSTS,
    EUPLOID,
    LEAST_RETRIEVALS,
    OOCYTES,
    STAGES,
    USABLE,
    Retrievals,
)
from reprodesk.engine.embryo.model.yields.stages import AGE, Stage, Yields

NOTHING, CHANCE = "nothing", "chance"
FIGURES = (*STAGES, NOTHING, CHANCE)
STAGE_NAMES = {
    OOCYTES: tr("Oocytes"),
    BLASTOCYSTS: tr("Blastocysts"),
    USABLE: tr("Usable embryos"),
    EUPLOID: tr("Euploid embryos, if tested"),
}
OLDER_MODEL = tr("This model is from a version of ReproDesk that made no forecasts. Train it again.")


class NoForecast(Enum):
    TOO_FEW_RETRIEVALS = "too_few_retrievals"
    TOO_FEW_DONATED = "too_few_donated"
    NO_AGE = "no_age"
    OUT_OF_RANGE = "out_of_range"
    NOT_RECORDED = "not_recorded"
    ONLY_TRANSFERS = "only_transfers"
    NO_CHANCE_PER_EMBRYO = "no_chance_per_embryo"


class Withheld(NamedTuple):
    reason: NoForecast
    words: str  # whole sentences, with what would mend it


_NOT_RECORDED = {
    OOCYTES: tr("No figure for oocytes: it takes {least} retrievals with their number.", least=LEAST_RETRIEVALS),
    BLASTOCYSTS: tr(
        "No figure for blastocysts: the lab mostly transfers or freezes before day 5, or under {least} retrievals "
        "count all their blastocysts, the unusable included.",
        least=LEAST_RETRIEVALS,
    ),
    USABLE: tr(
        "No figure for usable embryos, or for the chances: it takes {least} retrievals that say which embryos, or "
        "how many, were transferred, frozen or biopsied, the aneuploid ones included.",
        least=LEAST_RETRIEVALS,
    ),
    EUPLOID: tr(
        "No figure for euploid embryos: it takes {least} retrievals with PGT-A results, the aneuploid ones included.",
        least=LEAST_OF_A_KIND,
    ),
}
_BLASTOCYSTS_NOT_COUNTED = tr(
    "No figure for blastocysts: under {least} retrievals count them all, the unusable included. Import that number, "
    "or a row for every embryo.",
    least=LEAST_RETRIEVALS,
)
_WHOLE = ""  # in place of a stage's name
_NO_FIGURE = {
    _WHOLE: tr("No forecast"),
    BLASTOCYSTS: tr("No figure for blastocysts"),
    USABLE: tr("No figure for usable embryos, or for the chances"),
    EUPLOID: tr("No figure for euploid embryos"),
}
_ONLY_TRANSFERS = tr(
    "The data has too few retrievals that left nothing to transfer, so the counts are for one that reaches a "
    "transfer, and no chances are given. Import every retrieval, and train again."
)


def no_chance_per_embryo(objection: str) -> Withheld:
    why = objection or tr("the model saw too few transfers like hers. Train again once there are more.")
    return Withheld(NoForecast.NO_CHANCE_PER_EMBRYO, tr("No figure for the chances: {why}", why=why))


def withheld_from(yields: Yields, women: Retrievals, only_blastocysts: bool = False) -> list[dict[str, Withheld]]:
    """For each woman, the FIGURES that she cannot be given. `only_blastocysts` is of a lab that transfers no other."""
    of_the_lab = _of_the_lab(yields, only_blastocysts)
    found = []
    for row, place in enumerate(yields.start_of(women)):
        whole = _no_start(yields, women, row) if place < 0 else _out_of_range(yields.starts[place], _WHOLE, women, row)
        found.append(dict.fromkeys(FIGURES, whole) if whole else _of_her_stages(yields, women, row) | of_the_lab)
    return found


def _of_the_lab(yields: Yields, only_blastocysts: bool) -> dict[str, Withheld]:
    words = _NOT_RECORDED | ({BLASTOCYSTS: _BLASTOCYSTS_NOT_COUNTED} if only_blastocysts else {})
    found = {}
    for name in STAGES:
        if name != yields.first and name not in yields.shares:
            found[name] = Withheld(NoForecast.NOT_RECORDED, words[name])
    if USABLE in found:
        return found | dict.fromkeys((EUPLOID, NOTHING, CHANCE), found[USABLE])
    if not yields.keeps_failures:
        return found | dict.fromkeys((NOTHING, CHANCE), Withheld(NoForecast.ONLY_TRANSFERS, _ONLY_TRANSFERS))
    return found


def _no_start(yields: Yields, women: Retrievals, row: int) -> Withheld:
    if not yields.starts:
        words = tr(
            "No forecast: it takes {least} retrievals with the patient's age and their number of oocytes, "
            "blastocysts or usable embryos. Import those, and train again.",
            least=LEAST_RETRIEVALS,
        )
        return Withheld(NoForecast.TOO_FEW_RETRIEVALS, words)
    if women.donated[row]:
        words = tr(
            "No forecast for donated eggs: it takes {least} such retrievals. Train again once there are more.",
            least=LEAST_OF_A_KIND,
        )
        return Withheld(NoForecast.TOO_FEW_DONATED, words)
    return Withheld(NoForecast.NO_AGE, tr("No forecast: her age is not recorded. Fill it in."))


def _of_her_stages(yields: Yields, women: Retrievals, row: int) -> dict[str, Withheld]:
    found: dict[str, Withheld] = {}
    for name in STAGES:
        stage = yields.shares.get(name)
        if stage and (beyond := found.get(stage.parent) or _out_of_range(stage, name, women, row)):
            found[name] = beyond
    if USABLE in found:
        found |= dict.fromkeys((NOTHING, CHANCE), found[USABLE])
    return found


def _out_of_range(stage: Stage, name: str, women: Retrievals, row: int) -> Withheld | None:
    for predictor, (low, high) in stage.ranges.items():
        value = women.age[row] if predictor == AGE else women.markers[predictor][row]
        compared = np.floor(value) if predictor == AGE else value  # ages are in whole years
        if compared < low or compared > high:
            field = FIELDS["donor_age" if predictor == AGE and women.donated[row] else predictor]
            words = tr(
                "{no_figure}: {label} is {value}, too far from this lab's data. Figures are given from {low} to "
                "{high}, which is its usual range with a margin. Check the value, or train again once there are "
                "more retrievals like hers.",
                no_figure=_NO_FIGURE[name],
                label=field.label,
                value=plain_number(value),
                low=plain_number(low),
                high=plain_number(high),
            )
            return Withheld(NoForecast.OUT_OF_RANGE, words)
    return None
