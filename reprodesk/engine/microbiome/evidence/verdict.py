"""The answer in a sentence."""

from collections.abc import Sequence

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.microbiome.data.cohort import ANY_SITE
from reprodesk.engine.microbiome.data.sites import FEWEST_TO_JUDGE, SiteTable
from reprodesk.engine.microbiome.model.comparison import LEVEL
from reprodesk.engine.microbiome.model.description import cases_and_controls
from reprodesk.engine.microbiome.model.trained import NO_EVIDENCE, SIGNAL, Model
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.stats.intervals import Estimate


def verdict_of(
    model: Model, views: Sequence[SiteTable], labels: Flags, tries: int, auc: Estimate, p_value: float
) -> Verdict:
    """A model without evidence is not unfit: it can be used, and says so beside each score."""
    site, size = model.scorers[0].name, cases_and_controls(int(labels.sum()), int((~labels).sum()))
    if not any(view.judgeable for view in views):
        nearest = max(views, key=lambda view: view.fewest).labels
        detail = tr(
            "A site needs at least {fewest} cases and {fewest} controls. The nearest to that has {size}.",
            fewest=FEWEST_TO_JUDGE,
            size=cases_and_controls(int(nearest.sum()), int((~nearest).sum())),
        )
        return Verdict(NO_EVIDENCE, tr("No evidence: too few cases to judge."), detail, unfit=False)
    luck = tr(
        "On patients held out of training, the AUC is {auc}, where 0.5 is a coin toss. "
        "Shuffled diagnoses do as well {often} of the time{allowing} (p = {p:.3f}; {size}).",
        auc=auc.text(),
        often=number(p_value, ".1%" if p_value < 0.1 else ".0%"),
        allowing=tr(", allowing for the best of {tries} tries being picked", tries=tries) if tries > 1 else "",
        p=p_value,
        size=size,
    )
    details, found = [luck], p_value <= LEVEL and auc.low > 0.5
    lead = model.scorers[0]
    if lead.cases + lead.controls < len(labels):
        details.append(
            tr(
                "Only {size} have {site}: the AUC includes the rest, scored from their other sites.",
                size=cases_and_controls(lead.cases, lead.controls),
                site=site,
            )
        )
    if surplus := next(view.surplus for view in views if view.name == site):
        unused = counted(surplus, "repeat sample")
        details.append(tr("Left out, so that cases and controls are sampled equally often: {samples}.", samples=unused))
    if p_value <= LEVEL and not found:
        details.append(tr("One try stood out, but held-out patients do not confirm it."))
    elif not found and auc.high >= 0.7:
        details.append(tr("A useful signal is not ruled out: that would take more patients."))
    thin = [view.name for view in views if not view.judgeable]
    if len(thin) > 1:
        details.append(tr("{sites} have too few cases or controls to judge.", sites=listed(thin)))
    elif thin:
        details.append(tr("{site} has too few cases or controls to judge.", site=thin[0]))
    if not found:
        headline = tr("No evidence that the microbiome tells cases from controls here.")
    elif site == ANY_SITE:
        headline = tr("The microbiome tells cases from controls better than chance.")
    else:
        headline = tr("The {site} microbiome tells cases from controls better than chance.", site=site)
    return Verdict(SIGNAL if found else NO_EVIDENCE, headline, " ".join(details), unfit=False)
