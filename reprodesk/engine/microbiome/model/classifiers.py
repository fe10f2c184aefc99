"""The paper's four classifiers, and the three of them that can be kept as plain arrays."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.learners.linear import Linear
from reprodesk.engine.learners.trees import Trees

NAMES = {
    "logistic": tr("Logistic regression"),
    "tree": tr("Decision tree"),
    "svc-linear": tr("Linear SVC"),
    "svc-rbf": tr("RBF SVC"),
}
MOST_SVC_STEPS = 200_000  # on ppm, a linear SVC that cannot separate the classes would run for hours
_PUBLISHED_TOLERANCE = 1e-4
# On ppm, liblinear meets the published tolerance far from the best fit, at a point that depends on the processor.
_FULL_TOLERANCE = 1e-15


def classifier(kind: str, c: float, seed: int, to_keep: bool = False) -> Any:
    """As published, except that a logistic regression `to_keep` as a model is solved to the end."""
    from sklearn.linear_model import LogisticRegression  # scikit-learn is slow to load
    from sklearn.svm import SVC
    from sklearn.tree import DecisionTreeClassifier

    if kind == "logistic":
        tolerance = _FULL_TOLERANCE if to_keep else _PUBLISHED_TOLERANCE
        return LogisticRegression(C=c, solver="liblinear", tol=tolerance, max_iter=1_000_000, random_state=0)
    if kind == "tree":
        return DecisionTreeClassifier(max_features="sqrt", random_state=seed)
    return SVC(C=c, kernel=kind.removeprefix("svc-"), max_iter=MOST_SVC_STEPS, random_state=0)


@contextmanager
def unchecked() -> Iterator[None]:
    """For thousands of tiny fits to numbers that the importer has checked."""
    from sklearn import config_context
    from sklearn.exceptions import ConvergenceWarning

    with (
        config_context(assume_finite=True, skip_parameter_validation=True),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        yield


class Published:
    """One of the paper's classifiers, ready to be fitted to any labels of some training rows."""

    def __init__(self, kind: str, design: Floats, seed: int, job: Job) -> None:
        self._kind = kind
        self._design = design
        self._seed = seed
        self._job = job

    def scores(self, labellings: Flags, design: Floats) -> Floats:
        # One fit to a large table can outlast a Cancel.
        return self._job.wait_for(lambda: np.array([self.learner(labels).output(design) for labels in labellings]))

    def learner(self, labels: Flags) -> Linear | Trees:
        self._job.check()
        if labels.all() or not labels.any():
            return Linear(np.zeros(self._design.shape[1]), 0.0)
        with unchecked():
            fitted = classifier(self._kind, 1.0, self._seed, to_keep=True).fit(self._design, labels)
        if self._kind != "tree":
            return Linear(np.array(fitted.coef_[0]), float(fitted.intercept_[0]))
        tree = fitted.tree_
        leaf = tree.children_left < 0
        cut = tree.threshold.astype(np.float32)
        cut = np.nextafter(cut, np.float32(-np.inf), out=cut, where=cut > tree.threshold)
        left, right, feature = (
            np.where(leaf, -1, each).astype(np.int32)[None, :]
            for each in (tree.children_left, tree.children_right, tree.feature)
        )
        return Trees(left, right, feature, cut[None, :], tree.value[None, :, 0, 1] - labels.mean(), log_odds=False)
