"""Tables 4 to 6 of the 2022 paper, from the trials finished so far."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from reprodesk.engine.embryo.experiments.baselines import PESSIMISTIC, PROPORTIONS, SIMPLE_EM
from reprodesk.engine.embryo.experiments.trials import ANCHORED, FULL, WITH_CYCLE, Method
from reprodesk.engine.learners.soft_labels import KINDS
from reprodesk.engine.reports.findings import Listing, Measure, Section, Value

Outcome = list[float] | str  # a trial's figures, or why it failed
_MEASURES = [
    Measure("Method"),
    Measure("Classifier"),
    Measure("Letter"),
    Measure("AUC", ".3f", "On embryos of known fate only, as in the paper. It mostly reflects the cycle."),
    Measure("AUC SD", ".3f"),
    Measure("Log-loss", ".3f", "Of the number implanted, with the receptivity that a transfer's embryos share."),
    Measure("Log-loss SD", ".3f"),
    Measure("Eq. 12", ".3f", "The paper's log-loss, which treats a transfer's embryos as independent."),
    Measure("θ", ".2f"),
    Measure("Folds"),
]
_TABLES = {
    "Table 4: the full model against the baselines": (PESSIMISTIC, SIMPLE_EM, PROPORTIONS, FULL),
    "Table 5: what the cycle's features add": (PESSIMISTIC, WITH_CYCLE, FULL),
    "Table 6: with and without the ASEBIR letter": (FULL,),
}


def experiments_section(outcomes: Mapping[Method, Sequence[Outcome]], folds: int, setting: str) -> Section:
    listings = []
    for title, approaches in _TABLES.items():
        pairs = [*((approach, kind) for kind in KINDS for approach in approaches), (ANCHORED, "")]
        wanted = (Method(*pair, letter) for pair in pairs for letter in (False, True))
        rows = [_row(method, outcomes[method], folds) for method in wanted if method in outcomes]
        listings.append(Listing(title, _MEASURES, rows))
    sentence = f"The experiments of Hernández-González et al. 2022 on your data, as means over folds. {setting}"
    return Section("The paper's experiments", sentence, [], listings)


def _row(method: Method, outcomes: Sequence[Outcome], folds: int) -> list[Value]:
    figures = np.array([each for each in outcomes if not isinstance(each, str)], float).reshape(-1, 4)
    columns = [each[~np.isnan(each)] for each in figures.T]
    auc, independent, shared, theta = (float(each.mean()) if len(each) else math.nan for each in columns)
    spread = [float(each.std(ddof=1)) if len(each) > 1 else math.nan for each in columns]
    failures = [each for each in outcomes if isinstance(each, str)]
    state = f"{len(figures)} of {folds}" + (f"; {len(failures)} failed: {failures[0]}" if failures else "")
    names = [method.approach, KINDS.get(method.classifier, ""), "with" if method.with_letter else "without"]
    return [*names, auc, spread[0], shared, spread[2], independent, theta, state]
