"""Sections as pages of rich text, one each, from which a PDF is made."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from textwrap import fill

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import disclaimer, simulated_warning
from reprodesk.engine.reports.evidence import Listing, Section

_PICTURE_PIXELS = 760
_LONGEST_UNBROKEN = 36  # characters
_FAINT = "color: #5b6773; font-size: 10px"  # as written
_MARKED = "background: #fde7c2; font-weight: bold;"  # as written
FOOTER = "<footer>"  # what follows it is set at the foot of the page


@dataclass(frozen=True)
class MarkedListing(Listing):
    """A table with some cells highlighted in print."""

    marked: frozenset[tuple[int, int]] = frozenset()  # rows and columns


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
            FOOTER,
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
        pair = section.plots[start : start + 2]
        png = b64encode(plots_png(pair)).decode()
        captions = [escape(plot.note) for plot in pair] + [""] * (2 - len(pair))
        cells = "".join(f"<td width=50% style='{_FAINT}; padding: 0 12px 8px 24px'>{each}</td>" for each in captions)
        picture = f"<td colspan=2><img width={_PICTURE_PIXELS} src='data:image/png;base64,{png}'></td>"
        found += f"<table width={_PICTURE_PIXELS} cellspacing=0><tr>{picture}</tr><tr>{cells}</tr></table>"
    return found


def _table(listing: Listing) -> str:
    marked = listing.marked if isinstance(listing, MarkedListing) else frozenset()

    def row(number: int, texts: Sequence[str], usual: str) -> str:
        cells = ""
        for column, (measure, text) in enumerate(zip(listing.measures, texts, strict=True)):
            lines = "<br>".join(map(escape, text.splitlines()))
            style = _MARKED if (number, column) in marked else usual
            if len(text) <= _LONGEST_UNBROKEN:
                style += " white-space: nowrap;"  # as written
            if column and not measure.form:  # apart from a number that ends on its left
                style += " padding-left: 16px;"  # as written
            cells += f"<td align={'right' if measure.form else 'left'} style='{style}'>{lines}</td>"
        return f"<tr>{cells}</tr>"

    headings = [fill(each.heading, 10 if each.form else 30, break_long_words=False) for each in listing.measures]
    body = row(-1, headings, "background: #1f3b57; color: #ffffff;")  # as written
    for number, values in enumerate(listing.rows):
        texts = [measure.text(value) for measure, value in zip(listing.measures, values, strict=True)]
        body += row(number, texts, "background: #f1f4f7;" if number % 2 else "")  # as written
    title = _paragraphs(listing.title, "font-size: 14px; font-weight: bold; margin-top: 12px")  # as written
    table = f"<table width=100% cellspacing=0 cellpadding=4 style='font-size: 11px'>{body}</table>"
    return title + table + _paragraphs(listing.note, _FAINT)
