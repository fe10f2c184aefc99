"""Whether the microbiome adds anything to what is known of a patient anyway, such as her age."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import logit

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.fields import Kind
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.evidence.held_out import FOLDS, HeldOut
from reprodesk.engine.reports.evidence import Listing, Measure, Value, with_interval
from reprodesk.engine.stats.adjusting import adjusted_gaps
from reprodesk.engine.stats.intervals import Estimate
from reprodesk.engine.stats.splits import folds_by_group
from reprodesk.engine.stats.strata import auc_within

_MOST_CATEGORIES = 8


def covariate_columns(cohort: Cohort, patients: Ints) -> Floats:
    """Standardised, with a row a patient. A gap counts as the mean, and a category gets a column of its own."""
    columns = [np.zeros((len(patients), 0))]
    for field in cohort.covariates:
        by_patient = cohort.samples[field.name].groupby(cohort.patient_of_sample)
        if field.kind is Kind.NUMBER:
            values = by_patient.mean().iloc[patients].to_frame()
        else:
            words = by_patient.first().iloc[patients]
            common = words.value_counts().index[:_MOST_CATEGORIES]
            values = pd.get_dummies(words, dtype=float)[common].mask(words.isna(), axis=0)
        values = values.loc[:, values.nunique() > 1]
        columns.append(((values - values.mean()) / values.std()).fillna(0).to_numpy(float))
    return np.hstack(columns)


def adjustments(cohort: Cohort, patients: Ints) -> Floats:
    """The covariates, and a column for each batch."""
    batches = cohort.batch_of_patient[patients]
    return np.hstack([covariate_columns(cohort, patients), batches[:, None] == np.unique(batches)])


def allowed_for(cohort: Cohort) -> str:
    """A sentence on `adjustments`."""
    names = [field.label for field in cohort.covariates]
    if cohort.batch_of_patient.max() > 0:
        names.append(tr("the batch"))
    return tr("Allowing for {names}.", names=listed(names)) if names else tr("No covariate or batch was recorded.")


@dataclass(frozen=True)
class Added:
    """What the microbiome adds to the covariates, among held-out patients."""

    names: list[str]
    alone: Estimate  # the AUC of the covariates
    together: Estimate
    p_value: float  # NaN if the covariates give the diagnosis away

    @property
    def adds(self) -> bool:
        return self.p_value <= 0.025 and self.together.value > max(self.alone.value, 0.5)

    def sentence(self, found: bool) -> str:
        """`found` is whether the microbiome has a signal at all."""
        parts = {"names": listed(self.names), "alone": self.alone.value, "together": self.together.value}
        adds = found and self.adds
        if self.alone.value < 0.5:  # by chance, so a rise from there would overstate the gain
            alone = tr("Without the microbiome, a model of {names} does no better than a coin toss.", **parts)
            if adds:
                return alone + " " + tr("With it, the AUC is {together:.2f}.", **parts)
            return alone + " " + tr("There is no evidence that the microbiome adds anything.")
        if adds:
            return tr("It adds to {names}: the AUC goes from {alone:.2f} without it to {together:.2f}.", **parts)
        return tr("There is no evidence that it adds anything to {names} (AUC {alone:.2f} without it).", **parts)


def added_to_covariates(cohort: Cohort, held: HeldOut) -> Added | None:
    """None where there is no covariate that varies."""
    columns = covariate_columns(cohort, held.patients)
    if not columns.shape[1] or min(held.labels.sum(), (~held.labels).sum()) < 2:
        return None
    score = (held.lifts - held.lifts.mean()) / (held.lifts.std() or 1)
    alone, together = (
        auc_within(held.labels, _held_out_lifts(each, held.labels), held.batches)
        for each in (columns, np.column_stack([columns, score]))
    )
    p_value = np.nan
    if gaps := adjusted_gaps(score[:, None], held.labels, adjustments(cohort, held.patients)):
        p_value = gaps.p_values[0] / 2 if gaps.values[0] > 0 else 1 - gaps.p_values[0] / 2
    return Added([field.label for field in cohort.covariates], alone, together, float(p_value))


def _held_out_lifts(columns: Floats, labels: Flags) -> Floats:
    from sklearn.linear_model import LogisticRegression  # scikit-learn is slow to load

    fold_of = folds_by_group(np.arange(len(labels)), labels.astype(float), FOLDS, np.random.default_rng(0))
    lifts = np.zeros(len(labels))
    for fold in np.unique(fold_of):
        test = fold_of == fold
        fitted = LogisticRegression().fit(columns[~test], labels[~test])
        lifts[test] = fitted.decision_function(columns[test]) - logit(labels[~test].mean())
    return lifts.round(9)


def covariates_listing(added: Added, microbiome: Estimate) -> Listing:
    rows: list[list[Value]] = [
        [listed(added.names), *added.alone],
        [tr("The microbiome"), *microbiome],
        [tr("Both##the microbiome and the covariates"), *added.together],
    ]
    note = tr(
        "The microbiome is said to add if it raises the AUC, and its held-out score is still higher in cases once the "
        "covariates are allowed for (one-sided p of 0.025 or less). A missing covariate counts as its mean."
    )
    if added.p_value < 0.001:
        note += " " + tr("Here, p < {p:.3f}.", p=0.001)
    elif not np.isnan(added.p_value):
        note += " " + tr("Here, p = {p:.3f}.", p=added.p_value)
    return Listing(tr("Beside the covariates"), [Measure(tr("Told by")), *with_interval("AUC", ".2f")], rows, note)
