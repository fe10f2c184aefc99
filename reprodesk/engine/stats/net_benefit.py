"""Decision curves (Vickers and Elkin 2006)."""

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats


def net_benefit(event: Flags, risk: Floats, thresholds: Floats) -> Floats:
    """Events caught a row, less false alarms weighted by the odds of the threshold at which one would act."""
    acted = risk[:, None] >= thresholds
    caught, false_alarms = acted[event].sum(axis=0), acted[~event].sum(axis=0)
    return np.asarray((caught - false_alarms * thresholds / (1 - thresholds)) / len(risk))
