"""The answer in a sentence."""

from collections.abc import Sequence

from reprodesk.engine.arrays import Flags
from reprodesk.engine.microbiome.cohort import ANY_SITE
from reprodesk.engine.microbiome.comparison import LEVEL
from reprodesk.engine.microbiome.description import cases_and_controls
from reprodesk.engine.microbiome.model import NO_EVIDENCE, SIGNAL, Model
from reprodesk.engine.microbiome.sites import FEWEST_TO_JUDGE, View
from reprodesk.engine.reports.findings import Verdict
from reprodesk.engine.stats.intervals import Estimate
from reprodesk.engine.text import listed


def verdict_of(
    model: Model, views: Sequence[View], labels: Flags, tries: int, auc: Estimate, p_value: float
) -> Verdict:
    """A model without evidence is not unfit: it can be used, and says so beside each score."""
    site, size = model.scorers[0].name, cases_and_controls(int(labels.sum()), int((~labels).sum()))
    if not any(view.judgeable for view in views):
        detail = f"A site needs at least {FEWEST_TO_JUDGE} cases and {FEWEST_TO_JUDGE} controls. The sites have {size}"
        return Verdict(NO_EVIDENCE, "No evidence: too few cases to judge.", f"{detail} in all.", unfit=False)
    allowing = f", allowing for the best of {tries} tries being picked" if tries > 1 else ""
    detail = (
        f"On patients held out of training, the AUC is {auc.text()}, where 0.5 is a coin toss. "
        f"Shuffled diagnoses do as well {p_value:.{1 if p_value < 0.1 else 0}%} of the time{allowing} "
        f"(p = {p_value:.3f}; {size})."
    )
    found = p_value <= LEVEL and auc.low > 0.5
    if p_value <= LEVEL and not found:
        detail += " One try stood out, but held-out patients do not confirm it."
    elif not found and auc.high >= 0.7:
        detail += " A useful signal is not ruled out: that would take more patients."
    if thin := [view.name for view in views if not view.judgeable]:
        detail += f" {listed(thin)} {'have' if len(thin) > 1 else 'has'} too few cases or controls to judge."
    if found:
        where = "The microbiome" if site == ANY_SITE else f"The {site} microbiome"
        return Verdict(SIGNAL, f"{where} tells cases from controls better than chance.", detail, unfit=False)
    return Verdict(NO_EVIDENCE, "No evidence that the microbiome tells cases from controls here.", detail, unfit=False)
