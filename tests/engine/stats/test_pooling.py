import numpy as np
import pytest

from reprodesk.engine.stats.pooling import pool


def test_rubins_rules_match_the_worked_example_of_mice():
    pooled = pool(np.array([[-1.5457], [-1.428]]), np.array([[[0.9723**2]], [[1.041**2]]]), complete_freedom=25 - 2)
    assert [each.item() for each in pooled] == pytest.approx([-1.48685, 1.024914, 20.97025], abs=1e-5)
