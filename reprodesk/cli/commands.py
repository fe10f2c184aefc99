"""The commands that every study has. What differs is in the module named after the study.

What writes Excel is slow to load, and is imported only by the commands that do.
"""

import json
import sys
from argparse import Namespace
from contextlib import closing
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

from reprodesk.cli.files import check_out_suffix, import_files, print_json, reporting_job, say
from reprodesk.engine.core.errors import Refusal, TooFewToCheck
from reprodesk.engine.core.files import write_whole
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.text import duration, listed
from reprodesk.engine.reports.delimited import write_csv
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.studies import NAMES, open_store, study_named
from reprodesk.engine.study import model_file
from reprodesk.engine.study.bands import without_companions
from reprodesk.engine.study.interface import D, HasTables, M, Study
from reprodesk.engine.workspace import places


def read(arguments: Namespace) -> None:
    study = study_named(arguments.study)
    data, _ = import_files(arguments, study.schema, study.understand, {}, reporting_job(), study.read)
    if not arguments.table:
        table = data.flat
    elif isinstance(data, HasTables):
        table = data.table(arguments.table)
    else:
        raise Refusal(f"The {study.name} study has only one table, so leave out --table.")
    write_csv(without_companions(table), sys.stdout)


def export(arguments: Namespace) -> None:
    from reprodesk.engine.study.export import export_all
    from reprodesk.engine.workspace.private_copy import PrivateCopy

    job = reporting_job()
    check_out_suffix(arguments, ".xlsx")
    with closing(PrivateCopy(arguments.workspace)) as database:
        export_all([open_store(name, database, job) for name in NAMES], arguments.out, job)
    say(f"Saved {arguments.out}.")


def quality(arguments: Namespace) -> None:
    from reprodesk.cli.quality import run

    run(arguments)


def train(arguments: Namespace) -> None:
    if arguments.out.suffix.lower() == places.SUFFIX:
        raise Refusal(f"--out would replace a workspace. Give the model a name that ends in {model_file.SUFFIX}.")
    study = study_named(arguments.study)
    job = reporting_job()
    data, model = _read_and_train(study, arguments, job)
    if arguments.check or study.always_checks:
        try:
            model = model.with_verdict(study.check(data, model, job).verdict)
        except TooFewToCheck as refusal:
            say(str(refusal))
    write_whole(arguments.out, model.to_bytes())
    say(f"Saved {arguments.out}. {study.describe(model).paragraph}")


def validate(arguments: Namespace) -> None:
    check_out_suffix(arguments, ".xlsx")
    if arguments.model:
        _validate_saved(arguments)
    else:
        _validate_method(arguments)


def _validate_saved(arguments: Namespace) -> None:
    for option in ("method", "seed", "repeats", "experiments"):
        if getattr(arguments, option):
            raise Refusal(f"--model trains nothing, so leave out --{option}.")
    study = study_named(arguments.study)
    job = reporting_job()
    _, model = _open_model(arguments, only=study.name)
    understand = partial(study.understand_for, model)
    data, _ = import_files(arguments, study.schema, understand, model.mapping, job, study.read)
    evidence = study.check_saved(data, model, job)
    if arguments.out:
        from reprodesk.engine.reports.evidence_report import write_evidence

        simulated = data.simulated or model.card.simulated
        write_evidence(arguments.out, evidence.verdict, evidence.sections, study.describe(model).facts, simulated, job)
    _print_evidence(evidence.verdict, evidence.figures)


def _validate_method(arguments: Namespace) -> None:
    study = study_named(arguments.study)
    job = reporting_job()
    data, model = _read_and_train(study, arguments, job)
    evidence = study.check(data, model, job, arguments.repeats)
    figures = dict(evidence.figures)
    paper = []
    if arguments.experiments:
        experiments = study.experiments(data, arguments.experiments)
        done: dict[str, Any] = {}
        say(f"The experiments will take {duration(experiments.seconds_left(done, job))}.")
        experiments.run({}, done.__setitem__, job)
        paper = [experiments.section(done)]
        figures["experiments"] = {listing.title: listing.to_records() for listing in paper[0].listings}
    if arguments.out:
        from reprodesk.engine.reports.evidence_report import write_evidence

        sections = [*evidence.sections, *study.current_sections(data, model, job), *paper]
        write_evidence(arguments.out, evidence.verdict, sections, study.describe(model).facts, data.simulated, job)
    _print_evidence(evidence.verdict, figures)


def _print_evidence(verdict: Verdict, figures: dict[str, Any]) -> None:
    say(verdict.sentence)
    print_json(json.loads(json.dumps(figures), parse_constant=lambda _: None))  # JSON has no NaN


def rank(arguments: Namespace) -> None:
    check_out_suffix(arguments, ".xlsx")
    commands, model = _open_model(arguments, only="embryo")
    commands.rank(model, arguments, reporting_job())


def outlook(arguments: Namespace) -> None:
    commands, model = _open_model(arguments, only="embryo")
    commands.outlook(model, arguments, reporting_job())


def forecast(arguments: Namespace) -> None:
    commands, model = _open_model(arguments, only="embryo")
    commands.forecast(model, arguments, reporting_job())


def predict(arguments: Namespace) -> None:
    check_out_suffix(arguments, ".xlsx")
    commands, model = _open_model(arguments)
    commands.predict(model, arguments, reporting_job())


def explain(arguments: Namespace) -> None:
    commands, model = _open_model(arguments)
    commands.explain(model, arguments, reporting_job())


def _read_and_train(study: Study[D, M], arguments: Namespace, job: Job) -> tuple[D, M]:
    method = arguments.method or next(iter(study.methods))
    if method not in study.methods:
        raise Refusal(f'There is no method "{method}". Choose {listed(study.methods, joint="or")}.')
    data, mapping = import_files(arguments, study.schema, study.understand, {}, job, study.read)
    for shortfall in study.shortfalls(data):
        say(f"Warning: {shortfall}")
    return data, study.train(data, job, method, arguments.seed, mapping)


def _open_model(arguments: Namespace, only: str | None = None) -> tuple[ModuleType, Any]:
    content = model_file.read_file(arguments.model)
    name = arguments.model.name
    kind = model_file.study_of(content, name)
    if kind not in ([only] if only else NAMES):
        command = f"{arguments.command} {arguments.study}" if "study" in arguments else arguments.command
        raise Refusal(f"{name} is a model of the {kind} study, which {command} does not take.")
    study = study_named(kind)
    model = study.load_model(content, name)
    say(study.describe(model).paragraph)
    return import_module(f"reprodesk.cli.{kind}"), model
