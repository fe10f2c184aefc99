"""The ways to train. Each of the paper's six models can be put in use, but only its tables have them as published."""

from typing import NamedTuple

from reprodesk.engine.core.language import tr


class Method(NamedTuple):
    """A way of training a scan model."""

    label: str
    regression: bool
    trees: bool
    imputed: bool = False  # the trees too are given imputed values
    complete: bool = False
    published: bool = False  # the paper's variables alone, and no descent to the criteria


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
