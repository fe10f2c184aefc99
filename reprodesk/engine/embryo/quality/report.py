"""The report for the lab's meeting: a workbook with every number, and a few pages to print."""

import datetime as dt
from itertools import groupby
from pathlib import Path

from reprodesk import __version__
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.embryo.quality import activity, charts, finding_charts, listings, wording
from reprodesk.engine.embryo.quality.days import Step
from reprodesk.engine.embryo.quality.notebook import Notebook
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.engine.reports.evidence import Section
from reprodesk.engine.reports.evidence_report import write_section
from reprodesk.engine.reports.pages import pages_of
from reprodesk.engine.reports.plots import Plot
from reprodesk.engine.reports.workbook import workbook_at

TITLE = tr("Lab quality")
_MOST_FINDINGS_DRAWN = 2
_YEARS_PRINTED = 3


def write_workbook(summary: Summary, notebook: Notebook, step: Step, path: Path, job: Job) -> None:
    sections = [
        _overview(summary, notebook),
        _charts(summary, notebook, step),
        Section(
            tr("By period"), summary.selection.text, [], [listings.by_period(summary, notebook, each) for each in Step]
        ),
        Section(tr("By group"), summary.selection.text, [], [listings.by_group(summary)]),
        _activity(summary, job),
        _definitions(notebook),
    ]
    with workbook_at(path, job) as book:
        for done, section in enumerate(sections):
            job.report(tr("Writing {title}", title=section.title), done / len(sections))
            write_section(book, section, None, summary.review.lab.record.simulated, job)


def pages(summary: Summary, notebook: Notebook, step: Step, job: Job) -> list[str]:
    """As rich text. The workbook has the earlier periods and years."""
    sections = [
        _overview(summary, notebook, printed=True),
        _charts(summary, notebook, step),
        Section(tr("By period"), summary.selection.text, [], [listings.latest_periods(summary, notebook, step)]),
        _activity(summary, job, _YEARS_PRINTED),
        _definitions(notebook),
    ]
    filled = [each for each in sections if each.plots or any(listing.rows for listing in each.listings)]
    return pages_of(filled, summary.review.lab.record.simulated, job)


def _overview(summary: Summary, notebook: Notebook, printed: bool = False) -> Section:
    today = date_text(dt.date.today().isoformat())
    lines = [] if summary.findings else list(wording.of_no_finding(summary, notebook))
    for finding in notebook.in_order(summary.findings):
        lines += [*wording.of_finding(finding), *map(wording.of_note, notebook.notes_on(finding))]
    if summary.findings and (outside := wording.outside_limits(summary, notebook)):
        lines.append(outside)
    lines += [text for text in map(wording.of_case_mix, summary.case_mix) if text not in lines]
    lines.append(summary.selection.text + " · " + tr("{date}, by ReproDesk {version}", date=today, version=__version__))
    return Section(TITLE, "\n".join(lines), [], [listings.of_indicators(summary, notebook, printed)])


def _charts(summary: Summary, notebook: Notebook, step: Step) -> Section:
    plots: list[Plot | str] = []
    for finding in notebook.in_order(summary.findings)[:_MOST_FINDINGS_DRAWN]:
        views = (finding_charts.trend, finding_charts.running_sum, finding_charts.funnel_plot)
        plots += [view(summary, finding) for view in views]
    for indicator in summary.review.headlines:
        plots.append(charts.trend(summary, indicator.name, step, notebook.limits(indicator)))
    everyone = [tr("A finding's charts come first, and count everyone.")] if summary.findings else []
    drawn = [each for each in plots if isinstance(each, Plot)]
    return Section(tr("Charts"), "\n".join([summary.selection.text, *everyone]), drawn)


def _activity(summary: Summary, job: Job, most_years: int | None = None) -> Section:
    years = groupby(activity.activity(summary, job), lambda each: each.year)
    tables = [listings.of_activity(year, list(lines)) for year, lines in years]
    return Section(tr("Activity"), f"{summary.selection.period_text}. {activity.NOTE}", [], tables[:most_years])


def _definitions(notebook: Notebook) -> Section:
    method = tr(
        "Findings come from every patient, against what this lab gives for such patients as a rule. A finding says "
        "what a change goes with, and never why. A sound lab can expect a false one about once in four years."
    )
    return Section(tr("Definitions"), method, [], [listings.of_definitions(notebook)])
