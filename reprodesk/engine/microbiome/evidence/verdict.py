"""The answer in a sentence."""

from collections.abc import Iterator, Sequence

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.microbiome.data.cohort import ANY_SITE
from reprodesk.engine.microbiome.data.sites import FEWEST_TO_JUDGE, SiteTable
from reprodesk.engine.microbiome.model.comparison import LEVEL
from reprodesk.engine.microbiome.model.description import cases_and_controls
from reprodesk.engine.microbiome.model.trained import NO_EVIDENCE, SIGNAL, Model, Scorer
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.stats.intervals import Estimate


def verdict_of(
    model: Model, site_tables: Sequence[SiteTable], labels: Flags, tries: int, auc: Estimate, p_value: float
) -> Verdict:
    """A model without evidence is not unfit: it can be used, and says so beside each score."""
    if not any(site_table.judgeable for site_table in site_tables):
        detail = tr(
            "A site needs at least {fewest} cases and {fewest} controls. The nearest to that has {size}.",
            fewest=FEWEST_TO_JUDGE,
            size=_size(max(site_tables, key=lambda site_table: site_table.fewest).labels),
        )
        return Verdict(NO_EVIDENCE, tr("No evidence: too few cases to judge."), detail, unfit=False)
    lead = model.scorers[0]
    found = p_value <= LEVEL and auc.low > 0.5
    details = [_against_luck(labels, tries, auc, p_value), *_on_the_sample(lead, site_tables, labels)]
    if p_value <= LEVEL and not found:
        details.append(tr("One try stood out, but held-out patients do not confirm it."))
    elif not found and auc.high >= 0.7:
        details.append(tr("A useful signal is not ruled out: that would take more patients."))
    details += _on_thin_sites(site_tables)
    return Verdict(SIGNAL if found else NO_EVIDENCE, _headline(found, lead.name), joined(" ", details), unfit=False)


def _size(labels: Flags) -> str:
    return cases_and_controls(int(labels.sum()), int((~labels).sum()))


def _headline(found: bool, site: str) -> str:
    if not found:
        return tr("No evidence that the microbiome tells cases from controls here.")
    if site == ANY_SITE:
        return tr("The microbiome tells cases from controls better than chance.")
    return tr("The {site} microbiome tells cases from controls better than chance.", site=site)


def _against_luck(labels: Flags, tries: int, auc: Estimate, p_value: float) -> str:
    return tr(
        "On patients held out of training, the AUC is {auc}, where 0.5 is a coin toss. "
        "Shuffled diagnoses do as well {often} of the time{allowing} (p = {p:.3f}; {size}).",
        auc=auc.text(),
        often=number(p_value, ".1%" if p_value < 0.1 else ".0%"),
        allowing=tr(", allowing for the best of {tries} tries being picked", tries=tries) if tries > 1 else "",
        p=p_value,
        size=_size(labels),
    )


def _on_the_sample(lead: Scorer, site_tables: Sequence[SiteTable], labels: Flags) -> Iterator[str]:
    if lead.cases + lead.controls < len(labels):
        yield tr(
            "Only {size} have {site}: the AUC includes the rest, scored from their other sites.",
            size=cases_and_controls(lead.cases, lead.controls),
            site=lead.name,
        )
    if surplus := next(site_table.surplus for site_table in site_tables if site_table.name == lead.name):
        unused = counted(surplus, "repeat sample")
        yield tr("Left out, so that cases and controls are sampled equally often: {samples}.", samples=unused)


def _on_thin_sites(site_tables: Sequence[SiteTable]) -> Iterator[str]:
    thin = [site_table.title for site_table in site_tables if not site_table.judgeable]
    if len(thin) > 1:
        yield tr("{sites} have too few cases or controls to judge.", sites=listed(thin))
    elif thin:
        yield tr("{site} has too few cases or controls to judge.", site=thin[0])
