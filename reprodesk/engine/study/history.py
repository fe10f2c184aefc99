"""All that was ever typed in one cell, in words."""

import pandas as pd

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.workspace.edit_log import Edit, EditLog


def history_of(log: EditLog, record: str, field: Field) -> pd.DataFrame:
    """The newest first."""
    rows = [_row(field, line) for line in reversed(log.history(record, field.name))]
    return pd.DataFrame(rows, columns=[tr("When"), tr("Who"), tr("Value"), tr("The file's value then")])


def _row(field: Field, line: Edit) -> list[str]:
    when = date_text(line.when[: len("2025-03-04 10:30")]) or tr("not recorded")
    value = tr("went back to the file's value") if line.takes_back else _shown(field, line.value)
    return [when, line.who or tr("not recorded"), value, _shown(field, line.in_file)]


def _shown(field: Field, logged: object) -> str:
    """The log holds a band as text, in the place of its number."""
    if field.kind is Kind.NUMBER and isinstance(logged, str):
        return field.show(0.0, band=logged)  # beside a band, the number is not shown
    return field.show(logged)
