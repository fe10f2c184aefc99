"""The ways to train: the default, and the six models of the paper's Table 1."""

from typing import NamedTuple


class Method(NamedTuple):
    label: str
    regression: bool
    trees: bool
    imputed: bool = False  # the trees too are given imputed values
    complete: bool = False


_PARSIMONIOUS = {
    "auto": Method("Regression, trees or their average", True, True),
    "logistic": Method("Logistic regression", True, False),
    "lightgbm": Method("Boosted trees", False, True),
    "lightgbm-imputed": Method("Boosted trees on imputed data", False, True, imputed=True),
}
METHODS = _PARSIMONIOUS | {
    f"{name}-complete": method._replace(label=f"{method.label}, complete set", complete=True)
    for name, method in _PARSIMONIOUS.items()
}
