"""The lab's indicators and findings, from the command line."""

import datetime as dt
import math
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from reprodesk.cli.files import check_out_suffix, import_files, print_json, reporting_job, say
from reprodesk.cli.pdf import write_pdf
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import SCHEMA
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.importing import understand
from reprodesk.engine.embryo.quality import report, wording
from reprodesk.engine.embryo.quality.findings import Finding
from reprodesk.engine.embryo.quality.notebook import Notebook
from reprodesk.engine.embryo.quality.rate import Rate
from reprodesk.engine.embryo.quality.review import Review
from reprodesk.engine.embryo.quality.selection import Selection
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.study.interface import Imported

_DAY_OF_MORPHOLOGY = "morphology-day"


def run(arguments: Namespace) -> None:
    job = reporting_job()
    selection = Selection(arguments.first, arguments.last, arguments.everyone)
    suffix = check_out_suffix(arguments, ".xlsx", ".pdf")
    record, _ = import_files(arguments, SCHEMA, _understand, {}, job)
    summary = Review(record, dt.date.today(), job).summary(selection, job)
    if suffix == ".pdf":
        write_pdf(arguments.out, report.pages(summary, Notebook(), summary.review.usual_step, job), report.TITLE)
    elif arguments.out:
        report.write_workbook(summary, Notebook(), summary.review.usual_step, arguments.out, job)
    opening = wording.opening(summary, Notebook()).text
    say(opening)
    print_json(
        {
            "summary": opening,
            "population": "everyone" if selection.everyone else "reference",
            "indicators": [_indicator(each) for each in summary.rates],
            "alarms": [_alarm(each) for each in summary.findings],
            "case_mix": [
                {"indicator": each.indicator.name, "text": wording.of_case_mix(each)} for each in summary.case_mix
            ],
        }
    )


def _understand(grids: Sequence[Grid], plan: Plan, job: Job) -> Imported[Record]:
    """Of the morphology that has no day, the indicators read only the cell count. The rest holds nothing up."""
    imported = understand(grids, plan, job)
    reading = imported.reading
    asked = [each.question.key for each in reading.problems if each.blocking and each.question]
    if _DAY_OF_MORPHOLOGY not in asked or any("cells" in typed.frame for typed in reading.used):
        return imported
    plan.answers[_DAY_OF_MORPHOLOGY] = "3"
    imported = understand(grids, plan, job)
    problems = imported.reading.problems
    problems[:] = [each for each in problems if not (each.question and each.question.key == _DAY_OF_MORPHOLOGY)]
    return imported


def _indicator(rate: Rate) -> dict[str, Any]:
    value, low, high = (None if math.isnan(each) else each for each in rate.estimate)
    limits = rate.indicator.limits
    return {
        "name": rate.indicator.name,
        "numerator": None if rate.lacking else rate.numerator,
        "denominator": None if rate.lacking else rate.denominator,
        "value": value,
        "low": low,
        "high": high,
        "competency": limits.competency,
        "benchmark": limits.benchmark,
        "not_due": rate.not_due,
        "missing": rate.missing,
        "needs": list(rate.lacking.fields) if rate.lacking else list(rate.placed_by),
        "counts_until": rate.counts_until and str(rate.counts_until),
        "note": rate.reason,
    }


def _alarm(finding: Finding) -> dict[str, Any]:
    return {
        "indicator": finding.indicator.name,
        "by": finding.by,
        "group": finding.group or None,
        "since": finding.since and str(finding.since),
        "until": finding.until and str(finding.until),
        "ongoing": finding.ongoing,
        "observed": finding.observed,
        "expected": finding.expected,
        "also": [each.name for each in finding.also],
        "text": wording.of_finding(finding).text,
    }
