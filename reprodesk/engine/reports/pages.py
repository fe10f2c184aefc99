"""Sections as pages of rich text, one each, from which a PDF is made."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from textwrap import fill

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import disclaimer, simulated_warning
from reprodesk.engine.reports.evidence import Listing, Section

_PICTURE_PIXELS = 760
_LONGEST_UNBROKEN = 36  # characters
_FAINT = "color: #5b6773; font-size: 10px"  # as written


def pages_of(sections: Sequence[Section], simulated: bool, job: Job) -> list[str]:
    """The first line of the first section's sentence is the report's answer, and is set large."""
    pages = []
    for done, section in enumerate(sections):
        job.report(tr("Writing {title}", title=section.title), done / len(sections))
        footer = [disclaimer(), tr("Page {page} of {pages}", page=done + 1, pages=len(sections))]
        answer, _, rest = ("", "", section.sentence) if done else section.sentence.partition("\n")
        parts = [
            _paragraphs(section.title, "font-size: 22px; font-weight: bold; color: #1f3b57"),  # as written
            _paragraphs(simulated_warning() if simulated else "", "font-weight: bold; color: #b3261e"),  # as written
            _paragraphs(answer, "font-size: 16px; font-weight: bold"),  # as written
            _paragraphs(rest),
            _pictures(section, job),
            *map(_table, section.listings),
            _paragraphs(" ".join(footer), _FAINT),
        ]
        pages.append("".join(parts))
    return pages


def _paragraphs(text: str, style: str = "") -> str:
    return "".join(f"<p style='margin: 5px 0; {style}'>{escape(line)}</p>" for line in text.splitlines())


def _pictures(section: Section, job: Job) -> str:
    from reprodesk.engine.reports.pictures import plots_png

    found = ""
    for start in range(0, len(section.plots), 2):
        job.check()
        png = b64encode(plots_png(section.plots[start : start + 2])).decode()
        found += f"<p><img width={_PICTURE_PIXELS} src='data:image/png;base64,{png}'></p>"
    return found + _paragraphs("\n".join(dict.fromkeys(plot.note for plot in section.plots)), _FAINT)


def _table(listing: Listing) -> str:
    def row(texts: Sequence[str], style: str) -> str:
        cells = ""
        for measure, text in zip(listing.measures, texts, strict=True):
            lines = "<br>".join(map(escape, text.splitlines()))
            unbroken = " white-space: nowrap;" if len(text) <= _LONGEST_UNBROKEN else ""  # as written
            cells += f"<td align={'right' if measure.form else 'left'} style='{style}{unbroken}'>{lines}</td>"
        return f"<tr>{cells}</tr>"

    headings = [fill(each.heading, 10 if each.form else 30, break_long_words=False) for each in listing.measures]
    body = row(headings, "background: #1f3b57; color: #ffffff;")  # as written
    for number, values in enumerate(listing.rows):
        texts = [measure.text(value) for measure, value in zip(listing.measures, values, strict=True)]
        body += row(texts, "background: #f1f4f7;" if number % 2 else "")  # as written
    title = _paragraphs(listing.title, "font-size: 14px; font-weight: bold; margin-top: 12px")  # as written
    table = f"<table width=100% cellspacing=0 cellpadding=4 style='font-size: 11px'>{body}</table>"
    return title + table + _paragraphs(listing.note, _FAINT)
