"""Cells pasted from Excel into a cycle's grid."""

import csv
import io
from collections.abc import Sequence

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.embryo.data.fields import FIELDS, SCHEMA
from reprodesk.engine.embryo.records.cell_reading import read_cell
from reprodesk.engine.sheets.headers import Recogniser


def pasted_cycle(text: str, fields: Sequence[Field], start: int) -> dict[Field, str]:
    rows = pasted_rows(text, fields, start, [], 0)
    if len(rows) > 1:
        raise Refusal(tr("A cycle has one row. Paste embryos into the grid below it."))
    return rows[0][1]


def pasted_rows(
    text: str, fields: Sequence[Field], start: int, ids: Sequence[str], first: int
) -> list[tuple[str | None, dict[Field, str]]]:
    """Cells from Excel, laid from the column `start` and the row `first`, or by their headers if they have them."""
    lines = _lines_of(text)
    targets: list[Field | None] = list(fields[start:])
    if len(lines) > 1 and (headed := _by_header(lines[0], fields, start)):
        targets = headed
        lines = lines[1:]
    if max(map(len, lines)) > len(targets):
        raise Refusal(
            tr(
                "The clipboard has {given} columns, and there is room for {room} from here.",
                given=max(map(len, lines)),
                room=len(targets),
            )
        )
    rows = [{field: cell for field, cell in zip(targets, line, strict=False) if field} for line in lines]
    if FIELDS["embryo_id"] in targets:  # embryos go by their own IDs, wherever the paste starts
        named = [(row.get(FIELDS["embryo_id"], "").strip().removeprefix("#"), row) for row in rows if any(row.values())]
        return [(name if name in ids else None, row) for name, row in named]
    return [(ids[first + offset] if first + offset < len(ids) else None, row) for offset, row in enumerate(rows)]


def _lines_of(text: str) -> list[list[str]]:
    try:
        lines = list(csv.reader(io.StringIO(text, newline=""), delimiter="\t"))
    except csv.Error:  # a text far longer than any cell
        lines = []
    while lines and not any(cell.strip() for cell in lines[-1]):
        lines.pop()
    if not lines:
        raise Refusal(tr("There are no cells on the clipboard."))
    return lines


def _by_header(headers: Sequence[str], fields: Sequence[Field], start: int) -> list[Field | None] | None:
    """None if the first line is a row of values. To mistake one for the other would move every value by an embryo."""
    recogniser = Recogniser(SCHEMA)
    found = [
        next((f for f in fields if header == f.heading or recogniser.candidates(header).get(f) == 1), None)
        for header in headers
    ]
    may_be_headers = {text for text, field in zip(headers, found, strict=True) if field}
    may_be_values = {text for text, field in zip(headers, fields[start:], strict=False) if _is_word_of(field, text)}
    if may_be_headers <= may_be_values:
        if may_be_headers and all(found):
            message = tr('The pasted "{text}" could be a header or a value. Copy the column beside it too.')
            raise Refusal(message.format(text=shortened(headers[0])))
        return None
    for header, field in zip(headers, found, strict=True):
        if field is None or found.count(field) > 1:
            raise Refusal(
                tr(
                    'The pasted column "{header}" is not one of this grid\'s, or is there twice.',
                    header=shortened(header),
                )
            )
    return found


def _is_word_of(field: Field, text: str) -> bool:
    """As "arrested" is of a grade. A field that takes any text has no words of its own."""
    if not (field.choices or field.spell):
        return False
    try:
        return read_cell(field, text) is not None
    except Refusal:
        return False
