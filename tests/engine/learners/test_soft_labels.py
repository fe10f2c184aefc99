import numpy as np
import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.learners.soft_labels import classifier_for


def test_an_unknown_kind_of_classifier_is_not_taken_for_a_forest():
    with pytest.raises(ValueError, match="bosting"):
        classifier_for("bosting", np.eye(3), 0, Job())
