"""Applying a model to patients: a chance each, what stands behind it, and why."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import expit

from reprodesk.engine.core.arrays import Floats, Ints
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import listed, percent, shortened
from reprodesk.engine.microbiome.data.cohort import ANY_SITE, Cohort, site_label
from reprodesk.engine.microbiome.data.sites import by_patient, patients_with, scaled
from reprodesk.engine.microbiome.data.taxa import align, is_only_numbered, labels
from reprodesk.engine.microbiome.model.trained import Model, Scorer
from reprodesk.engine.microbiome.scoring import absences
from reprodesk.engine.reports.waterfall import Contribution, Explanation

UNSEEN_TO_WARN = 0.1
UNSEEN_TO_REFUSE = 0.5
NOT_CHECKED, NO_EVIDENCE = tr("Not checked"), tr("No evidence")
OTHER_SITE, DOUBTED, CHECKED = tr("Site not checked"), tr("Taxa missing?"), tr("Signal")
_WARNINGS = {
    NOT_CHECKED: tr("Not checked: there is no evidence that this model beats chance."),
    NO_EVIDENCE: tr("No evidence that this model beats chance: do not act on this score."),
    OTHER_SITE: tr("The model's evidence is for {site}, which could not be used for this patient."),
    CHECKED: "",
}
_LEARNED = tr("The model was trained on this patient's diagnosis, so this score is no test of it.")
_MAY_HAVE_LEARNED = tr("If the model was trained on this patient's diagnosis, this score is no test of it.")
_NUMBERED = tr("The taxa are known only by number, so this score holds only if they were numbered in the model's run.")


@dataclass(frozen=True, eq=False)
class PatientInputs:
    """Some patients, in a scorer's columns."""

    scorer: Scorer
    patients: Ints
    design: Floats
    shares: Floats
    unseen: Floats  # at the site where it is largest
    doubts: list[str]


@dataclass(frozen=True, eq=False)
class Scores:
    model: Model
    cohort: Cohort
    table: pd.DataFrame  # a row a patient, in the cohort's order
    inputs: dict[int, PatientInputs]  # by patient, for those with a chance

    @property
    def simulated(self) -> bool:
        return self.cohort.simulated or self.model.card.simulated

    def row_of(self, patient_id: str) -> int:
        if patient_id not in self.cohort.patients:
            some = listed(self.cohort.patients, most=5)
            given = shortened(patient_id)
            raise Refusal(tr('There is no patient "{patient}". The patients are {some}.', patient=given, some=some))
        return self.cohort.patients.index(patient_id)


def score(model: Model, cohort: Cohort, job: Job) -> Scores:
    count = len(cohort.patients)
    chance = np.full(count, np.nan)
    unseen = np.full(count, np.nan)
    doubts = np.full(count, "", object)
    inputs: dict[int, PatientInputs] = {}
    assumed = _assumed_site(model, cohort)
    for done, scorer in enumerate(model.scorers):
        job.report(tr("Scoring"), done / len(model.scorers))
        sites = cohort.sites if assumed else scorer.sites
        patients = np.flatnonzero(patients_with(cohort, sites) & np.isnan(chance))
        if len(patients):
            found = _inputs(scorer, cohort, sites, patients)
            familiar = found.unseen <= UNSEEN_TO_REFUSE
            unseen[patients] = found.unseen
            doubts[patients] = found.doubts
            chance[patients[familiar]] = scorer.learner.probability(found.design[familiar])
            inputs |= dict.fromkeys(patients[familiar].tolist(), found)
    words = pd.DataFrame(_in_words(model, cohort, inputs, unseen, doubts), columns=["evidence", "site", "note"])
    columns = {
        "patient_id": cohort.patients,
        "chance": chance,
        "evidence": words["evidence"],
        "site": words["site"],
        "unseen_share": unseen,
        "note": words["note"],
        "recorded": _recorded(model, cohort),
    }
    return Scores(model, cohort, pd.DataFrame(columns), inputs)


def _in_words(
    model: Model, cohort: Cohort, inputs: dict[int, PatientInputs], unseen: Floats, doubts: np.ndarray
) -> Iterator[tuple[str, str, str]]:
    """For each patient: the evidence behind her score, its site, and her note."""
    assumed = _assumed_site(model, cohort)
    trained_on = _was_trained_on(model, cohort)
    numbered = _NUMBERED if not trained_on and _has_numbered_taxa(model) else ""
    flattery = _LEARNED if trained_on else _MAY_HAVE_LEARNED
    for patient, diagnosis in enumerate(cohort.diagnoses):
        if patient not in inputs:
            yield "", "", _why_not(model, unseen[patient])
            continue
        scorer = inputs[patient].scorer
        standing = _standing(model, scorer)
        if standing == CHECKED and doubts[patient]:
            standing = DOUBTED
        remarks = [*_remarks(model, scorer, unseen[patient], assumed), doubts[patient], numbered]
        if not np.isnan(diagnosis):
            remarks.append(flattery)
        yield standing, site_label(scorer.name), " ".join(filter(None, remarks))


def _recorded(model: Model, cohort: Cohort) -> list[str]:
    words = {1: tr("Case"), 0: tr("Control")}
    if _was_trained_on(model, cohort):
        words = {value: tr("{diagnosis} (trained on)", diagnosis=word) for value, word in words.items()}
    return [words.get(each, "") for each in cohort.diagnoses]


def _was_trained_on(model: Model, cohort: Cohort) -> bool:
    return model.card.data_fingerprint in (cohort.learned_from, cohort.fingerprint)  # the latter in format 1


def _has_numbered_taxa(model: Model) -> bool:
    taxa = model.scorers[0].taxa[0]
    return 2 * sum(map(is_only_numbered, taxa)) > len(taxa)


def _assumed_site(model: Model, cohort: Cohort) -> str:
    """Where the model and the data have one site each and only one of them names it, a remark that says so."""
    known = {site for scorer in model.scorers for site in scorer.sites}
    both = known | set(cohort.sites)
    if len(known) == len(cohort.sites) == 1 and len(both) == 2 and ANY_SITE in both:
        return tr("The model's samples and these were both taken to be {site}.", site=(both - {ANY_SITE}).pop())
    return ""


def _inputs(scorer: Scorer, cohort: Cohort, sites: list[str], patients: Ints) -> PatientInputs:
    designs = []
    blocks = []
    rarest = []
    unseen = np.zeros(len(patients))
    for site, taxa in zip(sites, scorer.taxa, strict=True):
        rows = np.flatnonzero((cohort.site_of_sample == site) & np.isin(cohort.patient_of_sample, patients))
        place = align(cohort.taxa, taxa)
        owners = cohort.patient_of_sample[rows]
        known = np.flatnonzero(place >= 0)
        picker = csr_array((np.ones(len(known)), (known, place[known])), (len(place), len(taxa)))
        aligned = cohort.shares[rows] @ picker
        designs.append(by_patient(scaled(aligned, scorer.scale), owners, patients))
        blocks.append(by_patient(aligned, owners, patients))
        rarest.append(pd.Series(cohort.rarest_shares[rows]).groupby(owners).min())
        strange = cohort.shares[np.ix_(rows, np.flatnonzero(place < 0))].sum(axis=1, keepdims=True)
        unseen = np.maximum(unseen, by_patient(strange, owners, patients)[:, 0])
    design = np.hstack(designs)
    shares = np.hstack(blocks)
    diagnosed = ~np.isnan(cohort.diagnoses[patients])
    doubts = absences.doubts(scorer, design, shares, np.column_stack(rarest), diagnosed)
    return PatientInputs(scorer, patients, design, shares, np.minimum(unseen, 1), doubts)


def _standing(model: Model, scorer: Scorer) -> str:
    if not model.has_evidence:
        return NO_EVIDENCE if model.verdict else NOT_CHECKED
    return CHECKED if scorer is model.scorers[0] else OTHER_SITE


def _remarks(model: Model, scorer: Scorer, unseen: float, assumed: str) -> list[str]:
    strange = tr("{unseen} of the sample is taxa that the model has never seen.", unseen=percent(unseen))
    return [
        _WARNINGS[_standing(model, scorer)].format(site=model.scorers[0].name),
        strange if unseen > UNSEEN_TO_WARN else "",
        assumed,
        tr("The model was trained on simulated data.") if model.card.simulated else "",
    ]


def _why_not(model: Model, unseen: float) -> str:
    if not np.isnan(unseen):
        return tr(
            "Not scored: {unseen} of the sample is taxa that the model has never seen. Check that the site, "
            "the rank and the taxonomy are those of the training data.",
            unseen=percent(unseen),
        )
    if model.scorers[0].name == ANY_SITE:
        return tr("Not scored: the model's training data named no site, and this data has several.")
    needs = listed((" + ".join(scorer.sites) for scorer in model.scorers), joint="or")
    return tr("Not scored: the model needs a sample whose type is {needs}.", needs=needs)


def explain(scores: Scores, patient: int) -> Explanation:
    if patient not in scores.inputs:
        raise Refusal(scores.table.at[patient, "note"])
    inputs = scores.inputs[patient]
    scorer = inputs.scorer
    row = int(np.searchsorted(inputs.patients, patient))
    values = iter(zip(scorer.contributions(inputs.design[[row]])[0].tolist(), inputs.shares[row].tolist(), strict=True))
    contributions = []
    for site, taxa in zip(scorer.sites, scorer.taxa, strict=True):
        group = tr("Taxa") if site == ANY_SITE else tr("{site} taxa", site=site)
        prefix = f"{site}: " * (len(scorer.sites) > 1)
        found = [
            Contribution(prefix + taxon, label, share, share_text(share), group, shap)
            for taxon, label, (shap, share) in zip(taxa, labels(taxa), values, strict=False)
            if shap
        ]
        contributions += sorted(found, key=lambda each: -abs(each.shap))
    base = float(expit(scorer.base_odds))
    chance = float(scores.table.at[patient, "chance"])
    return Explanation(tr("With typical abundances"), base, tr("This patient"), chance, contributions)


def share_text(share: float) -> str:
    if not share:
        return tr("not found")
    digits = np.format_float_positional(100 * share, 2, fractional=False, trim="-")
    return number(float(digits), f".{len(digits.partition('.')[2])}f") + "%"


def headline(scores: Scores, patient: int) -> str:
    row = scores.table.loc[patient]
    if patient not in scores.inputs:
        return tr("Patient {patient} cannot be scored.", patient=row["patient_id"])
    parts = {"patient": row["patient_id"], "chance": percent(row["chance"])}
    return tr("Patient {patient}: {chance} chance of being a case.", **parts)


def starting_point(scores: Scores, patient: int) -> str:
    """The chance at typical abundances is not the mean chance, as the logistic curve bends between them."""
    if patient not in scores.inputs:
        return ""
    return tr(
        "The bars start from the chance of a made-up patient with typical abundances, "
        "not from the share of cases in the training data, which was {usual}.",
        usual=percent(scores.inputs[patient].scorer.base_rate),
    )
