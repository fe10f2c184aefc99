"""Applying a microbiome model from the command line."""

import sys
from argparse import Namespace
from functools import partial

from reprodesk.cli.files import import_files, print_json, say
from reprodesk.cli.options import refuse_embryo_options
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome import importing
from reprodesk.engine.microbiome.data.fields import SCHEMA
from reprodesk.engine.microbiome.importing.purpose import Purpose
from reprodesk.engine.microbiome.model.trained import Model
from reprodesk.engine.microbiome.scoring import explanation, report
from reprodesk.engine.microbiome.scoring import scores as scoring
from reprodesk.engine.reports.delimited import write_csv


def predict(model: Model, arguments: Namespace, job: Job) -> None:
    scores = _scores(model, arguments, job)
    patients = range(len(scores.table)) if arguments.id is None else [scores.row_of(arguments.id)]
    if arguments.out:
        report.write_report(scores, patients, arguments.out, job)
    write_csv(scores.table.iloc[patients].drop(columns=["status", "recorded"]), sys.stdout)


def explain(model: Model, arguments: Namespace, job: Job) -> None:
    if arguments.id is None:
        raise Refusal("Say which patient to explain, with --id ID.")
    refuse_embryo_options(arguments)
    scores = _scores(model, arguments, job)
    patient = scores.row_of(arguments.id)
    standing = scores.table.loc[
        patient, ["evidence", "site", "unseen_share", "note", "diagnosis", "prevalence"]
    ].to_dict()
    print_json(standing | explanation.explain(scores, patient).to_json())


def _scores(model: Model, arguments: Namespace, job: Job) -> scoring.Scores:
    if arguments.rank and arguments.rank.lower() != model.card.rank:
        raise Refusal(f"--rank: new samples are read at the model's own rank, which is {model.card.rank}.")
    purpose = Purpose(model.scorer.all_taxa, model.card.rank, reads_diagnoses=False)
    understand = partial(importing.understand, purpose=purpose)
    cohort, _ = import_files(arguments, SCHEMA, understand, model.mapping, job, importing.read)
    scores = scoring.score(model, cohort, job, arguments.prevalence)
    if model.has_evidence:
        say(scoring.on_prevalence(scores))
    return scores
