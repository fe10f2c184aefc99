"""The ways to train: the default, and the six models of the paper's Table 1."""

from typing import NamedTuple

from reprodesk.engine.core.language import tr


class Method(NamedTuple):
    label: str
    regression: bool
    trees: bool
    imputed: bool = False  # the trees too are given imputed values
    complete: bool = False


_PARSIMONIOUS = {
    "auto": Method(tr("Regression, trees or their average"), True, True),
    "logistic": Method(tr("Logistic regression"), True, False),
    "lightgbm": Method(tr("Boosted trees"), False, True),
    "lightgbm-imputed": Method(tr("Boosted trees on imputed data"), False, True, imputed=True),
}
METHODS = _PARSIMONIOUS | {
    f"{name}-complete": method._replace(label=tr("{method}, complete set", method=method.label), complete=True)
    for name, method in _PARSIMONIOUS.items()
}
