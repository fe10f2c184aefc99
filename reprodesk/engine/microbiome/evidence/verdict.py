"""The answer: decided once, as a reason, and then put in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.microbiome.data.cohort import ANY_SITE
from reprodesk.engine.microbiome.data.sites import FEWEST_TO_JUDGE, SiteTable
from reprodesk.engine.microbiome.evidence.covariates import Added
from reprodesk.engine.microbiome.evidence.held_out import HeldOut
from reprodesk.engine.microbiome.model.comparison import LEVEL
from reprodesk.engine.microbiome.model.description import cases_and_controls
from reprodesk.engine.microbiome.model.trained import NO_EVIDENCE, SIGNAL
from reprodesk.engine.reports.evidence import Verdict


class Outcome(StrEnum):
    """A signal, or why there is no evidence of one."""

    SIGNAL = "signal"
    TOO_FEW = "too_few"
    BATCH_IS_DIAGNOSIS = "batch_is_diagnosis"
    LIKE_LUCK = "like_luck"
    NOT_CONFIRMED = "not_confirmed"
    NOT_IN_NEW_BATCHES = "not_in_new_batches"


@dataclass(frozen=True, eq=False)
class Findings:
    """All that the microbiome study's verdict rests on."""

    site_tables: Sequence[SiteTable]
    chosen: SiteTable
    tries: int
    best_auc: float  # of the tries, which is what the p value tests
    p_value: float
    held: HeldOut
    of_new_batches: HeldOut | None
    added: Added | None

    @property
    def outcome(self) -> Outcome:
        if not any(each.large_enough for each in self.site_tables):
            return Outcome.TOO_FEW
        if not any(each.judgeable for each in self.site_tables):
            return Outcome.BATCH_IS_DIAGNOSIS
        if self.p_value > LEVEL:
            return Outcome.LIKE_LUCK
        if not self.held.auc.low > 0.5:
            return Outcome.NOT_CONFIRMED
        # A model of a few batches has few patients to learn from, so this asks only that it point the right way.
        if self.of_new_batches and self.of_new_batches.auc.value <= 0.5:
            return Outcome.NOT_IN_NEW_BATCHES
        return Outcome.SIGNAL


def verdict_of(findings: Findings) -> Verdict:
    """A model without evidence is not unfit: it is put in use, and gives its reason in place of each score."""
    outcome = findings.outcome
    if outcome is Outcome.TOO_FEW:
        detail = tr(
            "A site needs at least {fewest} cases and {fewest} controls. The nearest to that has {size}.",
            fewest=FEWEST_TO_JUDGE,
            size=size_of(max(findings.site_tables, key=lambda site_table: site_table.fewest).labels),
        )
        detail = joined(" ", [detail, *_on_the_samples(findings.chosen)])
        return Verdict(NO_EVIDENCE, tr("No evidence: too few cases to judge."), detail, unfit=False)
    if outcome is Outcome.BATCH_IS_DIAGNOSIS:
        detail = tr(
            "Fewer than {fewest} cases have a control in the same batch or centre, so any difference between them may "
            "be the batch's. Sequence cases and controls together.",
            fewest=FEWEST_TO_JUDGE,
        )
        return Verdict(NO_EVIDENCE, tr("No evidence: batch and diagnosis cannot be told apart."), detail, unfit=False)
    found = outcome is Outcome.SIGNAL
    details = [_on_held_out(findings.held), _against_luck(findings), *_on_the_outcome(findings), *_on_batches(findings)]
    if findings.added:
        details.append(findings.added.sentence(found))
    details += [*_on_the_samples(findings.chosen), *_on_thin_sites(findings.site_tables)]
    headline = _headline(found, findings.chosen.name)
    return Verdict(SIGNAL if found else NO_EVIDENCE, headline, joined(" ", details), unfit=False)


def size_of(labels: Flags) -> str:
    return cases_and_controls(int(labels.sum()), int((~labels).sum()))


def _headline(found: bool, site: str) -> str:
    if not found:
        return tr("No evidence that the microbiome tells cases from controls here.")
    if site == ANY_SITE:
        return tr("The microbiome tells cases from controls better than chance.")
    return tr("The {site} microbiome tells cases from controls better than chance.", site=site)


def _on_held_out(held: HeldOut) -> str:
    return tr(
        "On patients held out of training, the AUC is {auc}, where 0.5 is a coin toss ({size}).",
        auc=held.auc.text(),
        size=size_of(held.labels),
    )


def _against_luck(findings: Findings) -> str:
    """The p value is of the comparison's best AUC, which is not the held-out one."""
    p_value = findings.p_value
    parts = {"auc": findings.best_auc, "often": number(p_value, ".1%" if p_value < 0.1 else ".0%"), "p": p_value}
    if findings.tries == 1:
        return tr(
            "In a separate test against luck, the model had an AUC of {auc:.2f}; shuffled diagnoses do as well {often} "
            "of the time (p = {p:.3f}).",
            **parts,
        )
    return tr(
        "In a separate test against luck, the best of {tries} tries had an AUC of {auc:.2f}, which being picked "
        "flatters; with shuffled diagnoses, the best does as well {often} of the time (p = {p:.3f}).",
        tries=findings.tries,
        **parts,
    )


def _on_batches(findings: Findings) -> Iterator[str]:
    if new := findings.of_new_batches:
        yield tr("Cases were compared only with controls of their own batch.")
        decides = findings.outcome in (Outcome.SIGNAL, Outcome.NOT_IN_NEW_BATCHES)
        if decides and new.auc.value >= 0:
            yield tr("On batches held out whole, the AUC is {auc}.", auc=new.auc.text())
    elif findings.outcome is Outcome.SIGNAL and not any(findings.chosen.cohort.batch_of_sample):
        yield tr("No batch was recorded, so a run or a centre that goes with the diagnosis is not ruled out.")


def _on_the_outcome(findings: Findings) -> Iterator[str]:
    if findings.outcome is Outcome.NOT_CONFIRMED:
        yield tr("A small p is not enough: the held-out AUC's interval must also be above 0.5, and it is not.")
    elif findings.outcome is Outcome.NOT_IN_NEW_BATCHES:
        yield tr("What is found in some batches does not hold in the others.")
    elif findings.outcome is Outcome.LIKE_LUCK:
        yield tr("That is too often: a signal needs a p of {level:.2f} or less.", level=LEVEL)
        if findings.held.auc.high >= 0.7:
            yield tr("A useful signal is not ruled out: that would take more patients.")


def _on_the_samples(chosen: SiteTable) -> Iterator[str]:
    if shallow := sum(len(part.shallow) for part in chosen.parts):
        yield tr("Left out as too shallow: {samples}.", samples=counted(shallow, "sample"))
    if unshared := sum(int((~part.shared).sum()) for part in chosen.parts):
        yield tr("Left out, as some files have no place for them: {taxa}.", taxa=counted(unshared, "taxon", "taxa"))
    if chosen.surplus:
        unused = counted(chosen.surplus, "repeat sample")
        yield tr("Left out, so that cases and controls are sampled equally often: {samples}.", samples=unused)


def _on_thin_sites(site_tables: Sequence[SiteTable]) -> Iterator[str]:
    thin = [site_table.title for site_table in site_tables if not site_table.judgeable]
    if len(thin) > 1:
        yield tr("{sites} have too few cases or controls to judge.", sites=listed(thin))
    elif thin:
        yield tr("{site} has too few cases or controls to judge.", site=thin[0])
