"""A model in words, the same on screen and in reports."""

import re

import numpy as np

from reprodesk.engine.core.language import date_text, number, tr
from reprodesk.engine.core.phrase import joined, messages_in
from reprodesk.engine.core.text import counted, fold, listed
from reprodesk.engine.microbiome.data.cohort import ANY_SITE, AS_GIVEN, SIMULATED_CONDITION
from reprodesk.engine.microbiome.data.depth import Level
from reprodesk.engine.microbiome.data.fields import keys_of
from reprodesk.engine.microbiome.data.taxa import rank_label
from reprodesk.engine.microbiome.model.methods import CANDIDATES, METHODS
from reprodesk.engine.microbiome.model.trained import Model, Scorer
from reprodesk.engine.sheets.headers import header_key
from reprodesk.engine.sheets.words import meanings
from reprodesk.engine.study.interface import Description

_NOT_CHECKED = tr("This model has not been checked, so there is no evidence that its scores mean anything.")
NOT_LEVELLED = tr("This model was checked without allowing for sequencing depth or batch. Train it again.")
# Verdicts of several kinds share a finding, and only their stored messages tell them apart.
_TOO_FEW = "No evidence: too few cases to judge."  # as written
_BATCH_IS_DIAGNOSIS = "No evidence: batch and diagnosis cannot be told apart."  # as written
_NO_BATCH = "No batch was recorded, so a run or a centre that goes with the diagnosis is not ruled out."  # as written
MEANINGS = {
    tr("Chance"): tr(
        "The chance of being a case, for a patient like those that the model learned from, at the prevalence "
        "that is stated. It is not a diagnosis."
    ),
    tr("Scored as if new"): tr(
        "The model learned from this patient, so her chance is the one that she got while she was left out."
    ),
    tr("Unfamiliar taxa"): tr(
        "The share of the patient's reads that belong to taxa which the model never saw at that site."
    ),
}


def cases_and_controls(cases: int, controls: int) -> str:
    return tr("{cases} and {controls}", cases=counted(cases, "case"), controls=counted(controls, "control"))


def condition_text(condition: str) -> str:
    """A condition is stored in English, as it is part of the data's fingerprint."""
    if condition == SIMULATED_CONDITION:
        return tr("simulated endometriosis")
    return joined(" " + tr("or") + " ", condition.split(" or "))


def diagnosis_name(condition: str) -> str:
    """For "the chance of...": Cancer from "Dx = Cancer", and Endometriosis from "IsEndometriosis = True"."""
    header, equals, values = condition.partition(" = ")
    if not equals:
        return condition_text(condition) if condition else tr("being a case")
    if fold(values) not in meanings("yes_no") and not values.isdecimal():
        return condition_text(values) if " = " not in values else condition_text(condition)
    if header_key(header) in keys_of("nameless_diagnoses") or fold(values) not in meanings("yes_no"):
        return tr("being a case ({condition})", condition=condition)
    return re.sub(r"^(?i:is|has)(?:[ _]|(?=[A-Z][a-z]))", "", header)


def share_text(share: float) -> str:
    """A percentage to two digits, however small."""
    digits = np.format_float_positional(100 * share, 2, fractional=False, trim="-")
    return number(float(digits), f".{len(digits.partition('.')[2])}f") + "%"


def level_text(level: Level) -> str:
    parts = []
    if level.depth:
        parts.append(tr("{depth:,} reads each", depth=level.depth))
    if level.floor:
        parts.append(tr("a detection floor of {floor}", floor=share_text(level.floor)))
    return listed(parts) or tr("shares as given")


def scorer_line(scorer: Scorer) -> str:
    name = scorer.name + (" (" + joined(" + ", scorer.sites) + ")" if len(scorer.sites) > 1 else "")
    parts = {"model": CANDIDATES[scorer.candidate].label, "size": cases_and_controls(scorer.cases, scorer.controls)}
    if scorer.name == ANY_SITE:
        return tr("{model}, from {size}", **parts)
    return tr("{model} on {site}, from {size}", site=name, **parts)


def describe(model: Model) -> Description:
    card = model.card
    scorer = model.scorer
    verdict = model.verdict.sentence if model.verdict else _NOT_CHECKED
    facts: list[tuple[str, str | int]] = [
        (tr("Check##what checking found"), verdict),
        (tr("A case is"), condition_text(card.condition)),
        (tr("Method"), METHODS[card.method].label),
        (tr("Model chosen"), scorer_line(scorer)),
        (tr("Samples brought to"), joined("; ", map(level_text, scorer.levels or [Level()]))),
        (tr("Trained on"), date_text(card.trained_on)),
        (tr("Cases"), card.cases),
        (tr("Controls"), card.controls),
        (tr("Taxa"), sum(map(len, scorer.taxa))),
        (tr("Rank##of taxa"), tr("As in the files") if card.rank == AS_GIVEN else rank_label(card.rank).capitalize()),
        (tr("Seed"), card.seed),
        (tr("Data fingerprint"), card.data_fingerprint[:12]),
    ]
    warnings = [NOT_LEVELLED] if model.has_evidence and not scorer.levels else []
    if _NO_BATCH in messages_in(verdict):
        warnings.append(tr("What it finds may come from where or when the samples were sequenced."))
    count = card.cases + card.controls
    size = counted(count, "simulated patient") if card.simulated else counted(count, "patient")
    return Description(METHODS[card.method].label, size, card.trained_on, verdict, warnings, facts, _in_brief(model))


def _in_brief(model: Model) -> str:
    """The verdict with no statistics."""
    if model.verdict is None:
        return _NOT_CHECKED
    said = messages_in(model.verdict.sentence)
    if model.has_evidence:
        return tr("So far it tells who has the diagnosis better than guessing.")
    if _TOO_FEW in said:
        return tr("There are too few patients to tell whether it works.")
    if _BATCH_IS_DIAGNOSIS in said:
        return tr("Patients with and without the diagnosis were sequenced apart, so they cannot be compared.")
    return tr("It has not been shown to tell who has the diagnosis better than guessing.")
