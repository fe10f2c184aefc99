"""The regression's table of odds ratios."""

import math
from dataclasses import replace

from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import listed, shortened
from reprodesk.engine.reports.evidence import P_VALUE, Listing, Measure, Section, Value, with_interval
from reprodesk.engine.scan.data.fields import SAC_BY_HEART
from reprodesk.engine.scan.evidence.scores import p_text
from reprodesk.engine.scan.model.fit import Typical
from reprodesk.engine.scan.model.trained import Model

_UNIT_STEPS = {"days": tr("1 day"), "years": tr("1 year"), "": tr("1 more")}


def odds_section(model: Model) -> list[Section]:
    regression = model.fit.regression
    if regression is None:
        return []
    rows: list[list[Value]] = []
    left_out = []
    for index, (name, step) in enumerate(zip(model.fit.layout.owners, contrasts(model), strict=True)):
        field = model.fields[name]
        if not regression.used[index]:
            left_out.append(field.label + " (" + step + ")" if step else field.label)
            continue
        size = _round_step(model.fit.typical, index) if field in model.own_fields and not step else 1
        if size != 1:
            step = tr("{step} more", step=number(size))
        scaled = replace(regression, estimates=regression.estimates * size, covariance=regression.covariance * size**2)
        ratio, p = scaled.odds_ratio(index)
        rows.append([field.label, step or _UNIT_STEPS.get(field.unit, "1 " + field.unit), *ratio, p_text(p)])
    meaning = tr("Above 1, the odds of a viable pregnancy are higher, with the other variables held the same.")
    ratios = with_interval(tr("Odds ratio"), ".2f", meaning)
    measures = [Measure(tr("Variable")), Measure(tr("For##a step of")), *ratios, Measure("p", P_VALUE)]
    sentence = tr(
        "The logistic regression, fitted to all the scans. Gaps were imputed 20 times and pooled by "
        "Rubin's rules; the intervals allow for a woman's repeated scans."
    )
    listing = Listing(tr("Odds of a viable pregnancy"), measures, rows, _notes(model, left_out))
    return [Section(tr("Odds ratios"), sentence, [], [listing])]


def contrasts(model: Model) -> list[str]:
    """For each column of the regression, the word that it stands for against the usual one. Empty for a number."""
    layout = model.fit.layout
    words = [
        _contrast(model.fields[each.name], word, each.words[0]) if word else ""
        for each in layout.variables
        for word in each.words[1:] or [""]
    ]
    return words + [""] * len(layout.derived)


def _notes(model: Model, left_out: list[str]) -> str:
    notes = []
    if left_out:
        notes.append(tr("Left out, as the other variables already fix the value: {labels}.", labels=listed(left_out)))
    if SAC_BY_HEART in model.fit.layout.derived:
        notes.append(
            tr(
                "The sac's own ratio holds with no heartbeat; with one, multiply it by that of sac × heartbeat. "
                "The heartbeat's own ratio is for a sac of 0 mm, so it means nothing alone."
            )
        )
    if model.fit.layout.descends and "crl" in model.fields:
        notes.append(tr("With no heartbeat, the embryo's length and the sac's beyond 16 mm act as under Equation."))
    if model.fit.regression and model.fit.regression.steadied:
        notes.append(tr("Some variable all but separates the outcomes, so a weak prior keeps the ratios finite."))
    return joined(" ", notes)


def _round_step(typical: Typical, column: int) -> float:
    """The largest of 1, 2, 5, 10 and so on within a standard deviation; a fraction only if the values span under 1."""
    spread = math.sqrt(typical.covariance[column, column])
    least, most = typical.ranges[:, column]
    power = 10.0 ** math.floor(math.log10(spread))
    step = power * next((each for each in (5, 2) if each * power <= spread), 1)
    return max(step, 1.0) if most - least >= 1 else step


def _contrast(field: Field, word: str, usual: str) -> str:
    return tr("{word}, against {usual}", word=shortened(field.show(word), 24), usual=shortened(field.show(usual), 24))
