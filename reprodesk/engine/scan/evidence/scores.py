"""The paper's measures, with intervals by woman. Repeats of a cross-validation are scored apart, then averaged."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.language import tr
from reprodesk.engine.reports import standard_plots
from reprodesk.engine.reports.evidence import P_VALUE, Listing, Measure, Value, with_interval
from reprodesk.engine.scan.evidence.held_out import HeldOut
from reprodesk.engine.stats.calibration import brier, calibration_intercept, calibration_slope
from reprodesk.engine.stats.discrimination import auc_with_interval, compare_aucs
from reprodesk.engine.stats.intervals import Estimate, Z, clustered_mean, flattened

AUC = tr("The chance that a viable pregnancy was scored above a miscarriage: 0.5 is a coin toss, and 1 is perfect.")
IN_THE_LARGE = tr("The share viable less the mean chance. 0 is right; above 0, the chances are too low.")
Comparison = tuple[Estimate, float]


class Performance(NamedTuple):
    """How well some chances did: discrimination, accuracy and calibration."""

    auc: Estimate
    brier: Estimate
    calibration_slope: Estimate
    calibration_in_the_large: Estimate
    calibration_intercept: Estimate

    @classmethod
    def of(cls, viable: Flags, chance: Floats, patients: Ints) -> "Performance":
        given = viable, chance, patients
        gap = clustered_mean(viable - chance, patients)
        return cls(
            auc_with_interval(*given), brier(*given), calibration_slope(*given), gap, calibration_intercept(*given)
        )

    @classmethod
    def mean(cls, repeats: Iterable[Sequence[Sequence[float]]]) -> "Performance":
        """The repeats are of the same women, so they do not narrow the intervals."""
        return cls(*(Estimate(*each) for each in np.mean(list(repeats), axis=0).tolist()))

    @property
    def slope_p(self) -> float:
        """Wald's test that the slope is 1."""
        slope = self.calibration_slope
        return float(2 * ndtr(-abs(slope.value - 1) * Z / max(slope.high - slope.value, 1e-12)))

    def to_json(self) -> dict[str, float]:
        return flattened(self._asdict()) | {"calibration_slope_p": self.slope_p}


def scores(held: Sequence[HeldOut], name: str) -> Performance:
    return Performance.mean(Performance.of(each.viable, each.chances[name], each.patients) for each in held)


def comparison(held: Sequence[HeldOut], first: str, second: str) -> Comparison:
    return mean_comparison(compare_aucs(h.viable, h.chances[first], h.chances[second], h.patients) for h in held)


def mean_comparison(repeats: Iterable[tuple[Sequence[float], float]]) -> Comparison:
    """DeLong's test, from the mean difference and its mean error."""
    gap = Estimate(*np.mean([each for each, _ in repeats], axis=0).tolist())
    return gap, float(2 * ndtr(-abs(gap.value) * Z / max(gap.high - gap.value, 1e-12)))


def p_text(p: float) -> str:
    return Measure("p", P_VALUE).text(p)


def _second_interval(heading: str, form: str, meaning: str) -> list[Measure]:
    """A table's headings are also its keys in JSON, so no two may be alike."""
    low = tr("{heading}, 95% from", heading=heading)
    return [Measure(heading, form, meaning), Measure(low, form), Measure(tr("up to"), form)]


def score_listings(found: Mapping[str, Performance], comparisons: Mapping[str, Comparison]) -> list[Listing]:
    model = Measure(tr("Model"))
    accuracy = [model, *with_interval("AUC", ".3f", AUC), *_second_interval(tr("Brier"), ".3f", standard_plots.BRIER)]
    calibration = [
        model,
        *with_interval(tr("Slope"), ".2f", standard_plots.SLOPE),
        Measure("p (Wald)", P_VALUE, tr("Below 0.05, the slope differs from 1 by more than chance.")),
        *_second_interval(tr("In the large"), "+.3f", IN_THE_LARGE),
    ]
    rows: list[list[Value]] = [
        [name, *each.calibration_slope, p_text(each.slope_p), *each.calibration_in_the_large]
        for name, each in found.items()
    ]
    listings = [
        Listing(tr("Discrimination"), accuracy, [[name, *each.auc, *each.brier] for name, each in found.items()]),
        Listing(tr("Calibration"), calibration, rows),
    ]
    if comparisons:
        difference = with_interval(tr("Difference in AUC"), "+.3f")
        measures = [Measure(tr("Comparison")), *difference, Measure("p (DeLong)", P_VALUE)]
        rows = [[name, *gap, p_text(p)] for name, (gap, p) in comparisons.items()]
        listings.append(Listing(tr("Between models"), measures, rows))
    return listings
