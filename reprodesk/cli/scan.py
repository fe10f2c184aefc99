"""Applying a scan model from the command line."""

import sys
from argparse import Namespace
from functools import partial

from reprodesk.cli.files import import_files, print_json, say
from reprodesk.cli.options import refuse_embryo_options, refuse_unused
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.text import counted
from reprodesk.engine.reports.delimited import write_csv
from reprodesk.engine.scan.assessing import report
from reprodesk.engine.scan.assessing.assessment import COLUMNS, Assessment, assess
from reprodesk.engine.scan.assessing.explanation import reasons
from reprodesk.engine.scan.data.fields import SCHEMA
from reprodesk.engine.scan.importing import understand
from reprodesk.engine.scan.model.trained import Model


def predict(model: Model, arguments: Namespace, job: Job) -> None:
    refuse_unused(arguments, "id")
    assessment = _assessment(model, arguments, job)
    if arguments.out and assessment.cohort.pregnancies.any():
        report.write_batch_report(assessment, arguments.out, job)
    elif arguments.out:
        report.write_pregnancy_report(assessment, len(assessment.table) - 1, arguments.out, job)
    if withheld := int(assessment.table["chance"].isna().sum()):
        say(f"The model gives no figure for {counted(withheld, 'scan')}; each one's note says why.")
    write_csv(assessment.table[COLUMNS], sys.stdout)


def explain(model: Model, arguments: Namespace, job: Job) -> None:
    if arguments.id is None:
        raise Refusal("Say which scan to explain, with --id ID.")
    refuse_embryo_options(arguments)
    assessment = _assessment(model, arguments, job)
    row = assessment.row_of(arguments.id)
    why = reasons(assessment, row, job)
    more = {
        "note": assessment.table.at[row, "note"],
        "models": {name: each.to_json() for name, each in why.by_learner.items()},
        "paths": {view: each.to_dict() for view, each in why.paths.items()},
    }
    print_json(why.answer.to_json() | more)


def _assessment(model: Model, arguments: Namespace, job: Job) -> Assessment:
    given = dict(arguments.answer)
    recalled = {key: each for key, each in model.mapping.get("answers", {}).items() if key not in given}
    read = partial(understand, predicting=True, recalled=recalled)
    cohort, _ = import_files(arguments, SCHEMA, read, model.mapping, job)
    return assess(model, cohort, job)
