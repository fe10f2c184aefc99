"""All that is needed to work out the regression's chance elsewhere, and to grow the trees again."""

import math
from typing import NamedTuple

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value
from reprodesk.engine.scan.data.fields import DERIVED, LAG_BY_CERTAINTY, SAC_BY_HEART
from reprodesk.engine.scan.evidence.odds import contrasts
from reprodesk.engine.scan.model.descent import SPANS
from reprodesk.engine.scan.model.trained import Model

_FORMULAS = {
    "ga_crl": "8.052 × √crl + 23.73",
    SAC_BY_HEART: "msd × [fetal_heart=yes]",
    LAG_BY_CERTAINTY: "(ga_lmp − msd − 30) × date_certainty",
}
_DESCENTS = {
    "crl": tr("ln((7 − crl) / 5), with no heartbeat and an embryo over 2 mm"),
    "msd": tr("ln((25 − msd) / 9), with no embryo and a sac over 16 mm"),
}


class Term(NamedTuple):
    """One line of the regression's equation."""

    key: str
    meaning: str
    coefficient: float
    error: float = math.nan


def terms(model: Model) -> list[Term]:
    fit = model.fit
    if fit.regression is None:
        return []
    layout = fit.layout
    estimates = fit.regression.estimates.tolist()
    errors = (fit.regression.covariance.diagonal() ** 0.5).tolist()
    words = [word for each in layout.variables for word in each.words[1:] or [""]] + [""] * len(layout.derived)
    found = [Term("intercept", tr("Intercept"), estimates[0], errors[0])]
    for index, (name, word, contrast) in enumerate(zip(layout.owners, words, contrasts(model), strict=True)):
        if fit.regression.used[index]:
            about = contrast or _FORMULAS.get(name) or (DERIVED[name].note if name in DERIVED else "")
            meaning = joined(": ", filter(None, [model.fields[name].heading, about]))
            found.append(Term(name + "=" + word if word else name, meaning, estimates[index + 1], errors[index + 1]))
    for name, steepness in zip(SPANS, fit.steepness.tolist(), strict=True):
        if layout.descends and name in layout.names:
            found.append(Term(name + "_descent", _DESCENTS[name], steepness))
    return found


def sections(model: Model) -> list[Section]:
    listings = [*_equation(model), *_settings(model)]
    sentence = tr("The model in use, as trained on all the scans.")
    return [Section(tr("Equation"), sentence, [], listings)] if listings else []


def _equation(model: Model) -> list[Listing]:
    rows: list[list[Value]] = [[term.key, term.coefficient, term.error, term.meaning] for term in terms(model)]
    measures = [Measure(tr("Term")), Measure(tr("Coefficient"), ".6f"), Measure(tr("Standard error"), ".6f")]
    note = tr(
        "Multiply each term by its coefficient, and add them up to s. The regression's chance is 1 / (1 + exp(−s)). "
        "A term with = is 1 for that word, and otherwise 0. This holds for a scan with no gaps."
    )
    if model.fit.layout.descends:
        note += " " + tr("With no heartbeat, take crl as 0 and msd as at most 16 in every term but the two descents.")
    return [Listing(tr("The regression"), [*measures, Measure(tr("Meaning"))], rows, note)] if rows else []


def _settings(model: Model) -> list[Listing]:
    rows: list[list[Value]] = [[name, value] for name, value in model.card.settings.items()]
    measures = [Measure(tr("Setting")), Measure(tr("Value"), ".4f")]
    return [Listing(tr("The trees, as tuned"), measures, rows, tr("The names are LightGBM's."))] if rows else []
