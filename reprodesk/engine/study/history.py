"""All that was ever typed in one cell, in words."""

from typing import Any

import pandas as pd

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.workspace.edit_log import Edit, EditLog


def history_of(log: EditLog, record: str, field: Field) -> pd.DataFrame:
    """The newest first."""
    rows = [_row(field, line) for line in reversed(log.history(record, field.name))]
    return pd.DataFrame(rows, columns=[tr("When"), tr("Who"), tr("Value"), tr("The file's value then")])


def shown_as_logged(field: Field, logged: Any) -> str:
    """The log holds a band as its text."""
    is_band = isinstance(logged, str) and field.kind is Kind.NUMBER
    return field.show(0.0, logged) if is_band else field.show(logged)


def _row(field: Field, line: Edit) -> list[Any]:
    when = date_text(line.when[: len("2025-03-04 10:30")]) or tr("not recorded")
    value = tr("went back to the file's value") if line.takes_back else shown_as_logged(field, line.value)
    return [when, line.who or tr("not recorded"), value, shown_as_logged(field, line.in_file)]
