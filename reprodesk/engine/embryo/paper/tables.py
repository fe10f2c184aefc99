"""Tables 4 to 6 of the 2022 paper, from the trials finished so far."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.paper.baselines import PESSIMISTIC, PROPORTIONS, SIMPLE_EM
from reprodesk.engine.embryo.paper.trials import ANCHORED, FULL, WITH_CYCLE, Method
from reprodesk.engine.learners.soft_labels import KINDS
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value

Outcome = list[float] | str  # a trial's figures, or why it failed
_NAMES = {
    PESSIMISTIC: tr("Pessimistic"),
    SIMPLE_EM: tr("Simple EM"),
    PROPORTIONS: tr("Label-proportion EM"),
    WITH_CYCLE: tr("Pessimistic, with cycle features"),
    FULL: tr("Full model"),
    ANCHORED: tr("Anchored"),
}
_MEASURES = [
    Measure(tr("Method")),
    Measure(tr("Classifier")),
    Measure(tr("Letter")),
    Measure("AUC", ".3f", tr("On embryos of known fate only, as in the paper. It mostly reflects the cycle.")),
    Measure(tr("AUC SD"), ".3f"),
    Measure(
        tr("Log-loss"), ".3f", tr("Of the number implanted, with the receptivity that a transfer's embryos share.")
    ),
    Measure(tr("Log-loss SD"), ".3f"),
    Measure(tr("Eq. 12"), ".3f", tr("The paper's log-loss, which treats a transfer's embryos as independent.")),
    Measure("θ", ".2f"),
    Measure(tr("Folds")),
]
_TABLES = {
    tr("Table 4: the full model against the baselines"): (PESSIMISTIC, SIMPLE_EM, PROPORTIONS, FULL),
    tr("Table 5: what the cycle's features add"): (PESSIMISTIC, WITH_CYCLE, FULL),
    tr("Table 6: with and without the ASEBIR letter"): (FULL,),
}


def experiments_section(outcomes: Mapping[Method, Sequence[Outcome]], folds: int, setting: str) -> Section:
    listings = []
    for title, approaches in _TABLES.items():
        pairs = [*((approach, kind) for kind in KINDS for approach in approaches), (ANCHORED, "")]
        wanted = (Method(*pair, letter) for pair in pairs for letter in (False, True))
        rows = [_row(method, outcomes[method], folds) for method in wanted if method in outcomes]
        listings.append(Listing(title, _MEASURES, rows))
    sentence = tr("The experiments of Hernández-González et al. 2022 on your data, as means over folds.")
    return Section(tr("The paper's experiments"), f"{sentence} {setting}", [], listings)


def _row(method: Method, outcomes: Sequence[Outcome], folds: int) -> list[Value]:
    figures = np.array([each for each in outcomes if not isinstance(each, str)], float).reshape(-1, 4)
    columns = [each[~np.isnan(each)] for each in figures.T]
    auc, independent, shared, theta = (float(each.mean()) if len(each) else math.nan for each in columns)
    spread = [float(each.std(ddof=1)) if len(each) > 1 else math.nan for each in columns]
    failures = [each for each in outcomes if isinstance(each, str)]
    state = tr("{count} of {folds}", count=len(figures), folds=folds)
    if failures:
        state += "; " + tr("{count} failed: {why}", count=len(failures), why=failures[0])
    letter = tr("with") if method.with_letter else tr("without")
    names = [_NAMES[method.approach], KINDS.get(method.classifier, ""), letter]
    return [*names, auc, spread[0], shared, spread[2], independent, theta, state]
