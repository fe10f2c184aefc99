"""A blank workbook for a study, with drop-down lists and a note on every column."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.reports.workbook import Column, Sheet, workbook_at

_ROWS = 50_000


def write_template(path: Path, sheets: Mapping[str, Sequence[Field]], advice: Sequence[str], job: Job) -> None:
    with workbook_at(path, job) as book:
        for name, fields in sheets.items():
            _data_sheet(book, name, fields)
        notes = Sheet(book, tr("Notes"), [Column(tr("How to fill in this workbook"), 120)])
        notes.header()
        for sentence in advice:
            notes.values([sentence])


def _data_sheet(book: Workbook, name: str, fields: Sequence[Field]) -> None:
    sheet = Sheet(book, name, [Column(field.heading, max(14, len(field.heading) + 4)) for field in fields])
    sheet.header()
    cells = sheet.cells
    cells.sheet_view.showGridLines = True
    for index, field in enumerate(fields, 1):
        letter = get_column_letter(index)
        note = tr("Accepts: {accepted}. {note}", accepted=field.accepted, note=field.note).strip()
        cells[f"{letter}1"].comment = Comment(note, "ReproDesk", height=110, width=300)
        # Text format keeps an ID's leading zeros.
        formats = {Kind.ID: "@", Kind.CATEGORY: "@", Kind.DATE: "yyyy-mm-dd"}
        cells.column_dimensions[letter].number_format = formats.get(field.kind, "General")  # as written
        if field.choices:
            rule = DataValidation("list", f'"{",".join(map(translated, field.choices))}"')
        elif field.kind is Kind.NUMBER and math.isfinite(field.high):
            rule = DataValidation("whole" if field.whole else "decimal", str(field.low), str(field.high))
        else:
            continue
        rule.allow_blank = rule.showErrorMessage = True
        rule.error = tr("Accepts: {accepted}.", accepted=field.accepted)
        rule.add(f"{letter}2:{letter}{_ROWS}")
        cells.add_data_validation(rule)
