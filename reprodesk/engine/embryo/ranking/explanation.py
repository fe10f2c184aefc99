"""Why an embryo has its chance, or comes before another: SHAP values that add up exactly."""

from collections import defaultdict

import numpy as np

from reprodesk.engine.core.arrays import Floats, Ints
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import band_of, is_missing
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.embryo.data.features import shown_value
from reprodesk.engine.embryo.data.fields import BLASTOCYST, EMBRYO, FIELDS, YES
from reprodesk.engine.embryo.data.tables import cell_of
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.reports.waterfall import Contribution, Explanation

THIS_EMBRYO = tr("This embryo")
THIS_CYCLE = tr("This cycle")
DIFFERENCES = tr("Where they differ")
HISTORY = "earlier_transfers"
_ADDS_UP = 1e-9


def row_of(ranking: Ranking, embryo_id: str) -> int:
    """An embryo's row, in the ranking of one cycle."""
    rows = ranking.table.index[ranking.table["embryo_id"] == embryo_id]
    if not len(rows):
        raise Refusal(tr('There is no embryo "{embryo_id}" in that cycle.', embryo_id=embryo_id))
    return int(rows[0])


def explain(ranking: Ranking, row: int, against: int | None = None) -> Explanation:
    """From an average embryo in an average cycle or, given `against`, from that embryo of the same cycle."""
    for each in (row, against):
        if each is not None and np.isnan(ranking.table.at[each, "chance"]):
            embryo = ranking.table.loc[each]
            message = tr("There is no figure to explain for {embryo}.", embryo=tag(embryo["embryo_id"]))
            raise Refusal(f"{message} {embryo['note']}")
    assessment = ranking.assessment
    base, shares = _shares(assessment, row, against)
    prediction = float(assessment.chance[row])
    as_her_first = prediction * assessment.usual_receptivity[row] / assessment.receptivity[row]
    if not abs(base + sum(shares.values()) - as_her_first) < _ADDS_UP:
        raise ArithmeticError("the contributions do not add up to the chance")

    contributions = []
    if against is not None:  # the two share her history, so it scales the whole step and has next to no bar
        scale = float(assessment.receptivity[against] / assessment.usual_receptivity[against])
        base, as_her_first = base * scale, as_her_first * scale
        shares = {name: share * scale for name, share in shares.items()}
    if abs(of_history := float(prediction - as_her_first)) > _ADDS_UP:
        contributions.append(_of_history(of_history, THIS_CYCLE if against is None else DIFFERENCES, against is None))
    for name, share in shares.items():
        field = assessment.fields[name]
        value = _value(assessment, row, name)
        shown = _shown(assessment, row, name)
        group = THIS_EMBRYO if field.level == EMBRYO else THIS_CYCLE
        if name == "euploid" and "age" in assessment.model.fields and "age" not in shares:
            shown = tr("{result}; age {age}", result=shown, age=_shown(assessment, row, "age"))
        if against is not None:
            other = _shown(assessment, against, name)
            if share == 0 and other == shown:
                continue
            shown = tr("{shown} vs {other}", shown=shown, other=other)
            group = DIFFERENCES
        is_donors = name == "age" and _value(assessment, row, "donated") == YES
        label = FIELDS["donor_age"].label if is_donors else field.label
        contributions.append(Contribution(name, label, value, shown, group, share))
    contributions.sort(key=lambda each: (each.group == THIS_CYCLE, -abs(each.shap)))
    ids = assessment.rows["embryo_id"]
    start = tr("Average embryo and cycle") if against is None else tr("Chance of {embryo}", embryo=tag(ids[against]))
    return Explanation(start, base, tr("Chance of {embryo}", embryo=tag(ids[row])), prediction, contributions)


def _of_history(share: float, group: str, alone: bool) -> Contribution:
    shown = tr("did worse than expected") if share < 0 else tr("did better than expected")
    shown = shown if alone else tr("count a little differently")
    return Contribution(HISTORY, tr("Her earlier transfers"), None, shown, group, share)


def shap_values(assessment: Assessment, rows: Ints, against: int | None = None) -> tuple[float, dict[str, Floats]]:
    """The baseline, and each field's share of the step from it to each embryo's chance at a first transfer.

    For θ·w·r, each module's SHAP values are scaled by θ times the other's mean of start and end.
    """
    fit = assessment.model.fit
    sides = ((fit.viability, assessment.embryo.design), (fit.receptivity, assessment.cycle.design))
    references = [module.reference if against is None else design[against] for module, design in sides]
    starts = [
        float(module.learner.probability(reference[None, :])[0])
        for (module, _), reference in zip(sides, references, strict=True)
    ]
    scales = (assessment.usual_receptivity[rows] + starts[1]) / 2, (assessment.learned_viability[rows] + starts[0]) / 2
    shares: dict[str, Floats] = defaultdict(lambda: np.zeros(len(rows)))
    for (module, design), reference, scale in zip(sides, references, scales, strict=True):
        for name, values in zip(module.encoder.names, module.contributions(design[rows], reference).T, strict=True):
            shares[name] += fit.theta * scale * values
    if "euploid_age" in shares:
        shares["euploid"] += shares.pop("euploid_age")
    return fit.theta * starts[0] * starts[1], dict(shares)


def _shares(assessment: Assessment, row: int, against: int | None) -> tuple[float, dict[str, float]]:
    base, values = shap_values(assessment, np.array([row]), against)
    fit = assessment.model.fit
    shares = {name: float(value[0]) for name, value in values.items()}
    # An early blastocyst has no letters because it is early, so their share belongs to its expansion.
    for name in np.array(fit.viability.encoder.names)[assessment.embryo.inapplicable[row]]:
        possible = ("expansion", "stage", "day") if name in BLASTOCYST else ("stage", "day")
        causes = (each for each in possible if each in shares and each != name)
        if cause := next((each for each in causes if _value(assessment, row, each) is not None), None):
            shares[cause] += shares.pop(name)
    # The euploid term cancels most of age's. Shown apart, they would blame an age that makes little difference.
    if against is None and "euploid_age" in assessment.model.fields and _value(assessment, row, "euploid") == YES:
        shares["euploid"] += shares.pop("age")
    return base, shares


def _value(assessment: Assessment, row: int, name: str) -> float | str | None:
    value = cell_of(assessment.rows, row, name)
    if is_missing(value):
        return None
    return value if isinstance(value, str) else float(value)


def _shown(assessment: Assessment, row: int, name: str) -> str:
    value = _value(assessment, row, name)
    names = assessment.model.fit.viability.encoder.names
    if name == "euploid":
        return translated(str(_value(assessment, row, "pgt") or "untested"))
    if name == "stage" and value:
        return tr("cleavage") if value == "cleavage" else tr("blastocyst")
    if name == "age" and value is None and _value(assessment, row, "donated") == YES:
        return tr("not recorded, as usual for a donor")
    if value is None and name in names:
        if assessment.embryo.inapplicable[row, names.index(name)]:
            return tr("does not apply")
        if assessment.fields[name].level == EMBRYO:
            return tr("not recorded, as usual at transfer")
    return shown_value(assessment.fields[name], value, _value(assessment, row, band_of(name)))
