"""A rate's badge."""

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.quality.notebook import Notebook
from reprodesk.engine.embryo.quality.rate import STANDINGS, Rate, Standing
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.ui.pieces import Badge
from reprodesk.ui.tokens import Tone

_TONES: dict[Standing, Tone] = {
    Standing.BENCHMARK: "good",
    Standing.COMPETENT: "good",
    Standing.NEAR: "neutral",
    Standing.SHORT: "warning",
}


def badge_of(rate: Rate, summary: Summary, notebook: Notebook) -> Badge | None:
    if notebook.any_open(summary.findings, rate.indicator):
        return Badge(tr("Has a finding"), "problem")
    standing = rate.standing(notebook.limits(rate.indicator))
    return Badge(STANDINGS[standing], _TONES.get(standing, "neutral")) if standing else None
