"""Doubts about a sheet as a whole, where every cell might be readable and the table still wrong."""

import numpy as np

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.sheets.header_rows import known_headers
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.layout import ABOVE, Table
from reprodesk.engine.sheets.plan import Plan, sheet_key
from reprodesk.engine.sheets.problems import Place, Problem, Question


def check_table(table: Table, kept: Flags, recogniser: Recogniser, plan: Plan) -> list[Problem]:
    problems = _uneven_lines(table, kept, plan)
    above = table.skipped.get(ABOVE, ())
    if table.sheet not in plan.header_rows:
        for row in above:
            if (known := known_headers(table.grid, row, recogniser)) > 1 and _is_table(table, row, known):
                message = tr(
                    "there are two tables, at rows {row} and {other}. Give each its own sheet",
                    row=row + 1,
                    other=table.header_row + 1,
                )
                return [Problem(f"{table.grid.name}: {message}.", Place(table.sheet, 0, (), has_column=False))]
    return problems


def _is_table(table: Table, row: int, known: int) -> bool:
    """As opposed to a form, where each label has its value beside it."""
    codes = table.grid.codes
    widths = np.count_nonzero(codes[row : min(row + 3, table.header_row)], axis=1)
    rows_under = np.cumprod(2 * widths > widths[0]).sum() - 1
    same_headers = np.count_nonzero(np.intersect1d(codes[row], codes[table.header_row])) > 1
    return bool(2 * known > widths[0] and rows_under >= (1 if same_headers else 2))


def _uneven_lines(table: Table, kept: Flags, plan: Plan) -> list[Problem]:
    """In a text file, one separator too many or too few moves every later cell to the wrong column."""
    grid = table.grid
    if grid.line_lengths is None or not len(table.rows):
        return []
    lengths, expected = grid.line_lengths[table.rows], grid.line_lengths[table.header_row]
    named = np.flatnonzero(grid.codes[table.header_row]).max(initial=0) + 1
    spilled = grid.codes[table.rows, expected:].any(axis=1)
    too_long = spilled | (lengths > max(expected, lengths[kept].min(initial=lengths.max())))

    def report(which: Flags, advice: str, question: Question | None = None) -> list[Problem]:
        rows = np.flatnonzero(which & kept)
        if not len(rows):
            return []
        where = tr("{name}, row {row}", name=grid.name, row=table.rows[rows[0]] + 1)
        if len(rows) > 1:
            where = tr("{where} (and {more})", where=where, more=counted(len(rows) - 1, "more row"))
        answered = question is not None and plan.answers.get(question.key) in question.choices
        message = tr(
            "{where} has {cells}, but the header has {expected}. {advice}",
            where=where,
            cells=counted(lengths[rows[0]], "cell"),
            expected=expected,
            advice=advice,
        )
        return [
            Problem(message, Place(table.sheet, 0, rows.tolist(), has_column=False), question, blocking=not answered)
        ]

    question = Question(sheet_key(table.sheet, "short-rows"), {"blank": tr("the missing cells are blanks at the end")})
    return [
        *report(too_long, tr("A cell that holds the separator, such as a decimal comma, needs quotation marks.")),
        *report(lengths < named, tr("The file may be cut short, or a separator may be missing."), question),
    ]
