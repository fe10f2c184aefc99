"""Findings as an Excel workbook: a sheet a section, with its plots as pictures and its tables as numbers."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from openpyxl import Workbook

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import disclaimer
from reprodesk.engine.reports.evidence import P_VALUE, Listing, Section, Verdict
from reprodesk.engine.reports.workbook import Column, Sheet, about_sheet, workbook_at

_WIDTH = 120  # in characters, as are the next two
_WIDEST = 30
_MARGIN = 4
_PIXELS = 840
_EXCEL_FORMATS = {",": "#,##0", ".0%": "0%", ".1%": "0.0%", ".3%": "0.000%", P_VALUE: "[<0.001]0.0E+00;0.000"}


def write_evidence(
    path: Path,
    verdict: Verdict,
    sections: Sequence[Section],
    facts: Iterable[tuple[str, str | int]],
    simulated: bool,
    job: Job,
) -> None:
    with workbook_at(path, job) as book:
        for done, section in enumerate(sections):
            job.report(tr("Writing {title}", title=section.title), done / len(sections))
            write_section(book, section, None if done else verdict, simulated, job)
        about_sheet(book, (dict(facts) | {tr("Check##of a model"): verdict.sentence}).items(), simulated)


def write_section(book: Workbook, section: Section, verdict: Verdict | None, simulated: bool, job: Job) -> None:
    from reprodesk.engine.reports.pictures import plots_png

    widths = _widths(section.listings)
    sheet = Sheet(book, section.title, [Column("", width) for width in widths], simulated, upright=True)
    sheet.title(verdict.headline if verdict else section.title)
    opening = (verdict.detail, section.sentence, disclaimer()) if verdict else (section.sentence,)
    for line in opening:
        sheet.line(line)
    for start in range(0, len(section.plots), 2):
        job.check()
        pair = section.plots[start : start + 2]
        notes = [f"{plot.title}: {plot.note}" for plot in pair if plot.note]
        sheet.picture(plots_png(pair), _PIXELS, notes)
    for listing in section.listings:
        _listing(sheet, listing, widths, job)


def _widths(listings: Sequence[Listing]) -> list[int]:
    """A sheet's tables share its columns. Each is wide enough that no word is broken, up to a point."""
    count = max([2, *(len(listing.measures) for listing in listings)])
    widths = [_WIDEST, *[max(10, (_WIDTH - _WIDEST) // (count - 1))] * (count - 1)]
    for listing in listings:
        for place, measure in enumerate(listing.measures):
            texts = {measure.heading, *(value for row in listing.rows if isinstance(value := row[place], str))}
            longest = max((len(word) for text in texts for word in text.split()), default=0)
            widths[place] = max(widths[place], min(_WIDEST, longest + _MARGIN))
    return widths


def _listing(sheet: Sheet, listing: Listing, widths: list[int], job: Job) -> None:
    notes = [listing.note, *(f"{each.heading}: {each.meaning}" for each in listing.measures if each.meaning)]
    sheet.gap()
    sheet.keep_together(lines=3 + min(12, len(listing.rows)) + len(notes))
    sheet.heading(listing.title)
    sheet.columns = [
        Column(each.heading, width, _excel_format(each.form))
        for each, width in zip(listing.measures, widths, strict=False)
    ]
    sheet.header(frozen=False)
    for row in listing.rows:
        job.check()
        sheet.values(row, ruled=True)
    for note in filter(None, notes):
        sheet.footnote(note)


def _excel_format(form: str) -> str | None:
    """Where none is listed, zero in Python's form is Excel's format: ".2f" gives 0.00."""
    if not form:
        return None
    return _EXCEL_FORMATS.get(form) or format(0, form.lstrip("+"))
