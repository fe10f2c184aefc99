import numpy as np
import pytest

from reprodesk.engine.stats.net_benefit import net_benefit


def test_net_benefit_worked_by_hand():
    event, risk = np.array([True, True, False, False, False]), np.array([0.9, 0.1, 0.6, 0.2, 0.1])
    assert net_benefit(event, risk, np.array([0.2, 0.5, 0.95])) == pytest.approx([(1 - 2 / 4) / 5, 0, 0])
    assert net_benefit(event, np.ones(5), np.array([0.4])) == pytest.approx([0]), "acting on all, at the prevalence"
