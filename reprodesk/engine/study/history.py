"""All that was ever typed in one cell, in words."""

from typing import Any

import pandas as pd

from reprodesk.engine.core.fields import Field, band_of
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.workspace.edit_log import Edit, EditLog


def history_of(log: EditLog, record: str, field: Field) -> pd.DataFrame:
    """The newest first. A band is logged with its number, on the next line."""
    lines = [each for each in log.lines if each.record == record and each.field in (field.name, band_of(field.name))]
    rows = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if line.field == field.name:
            has_band = following is not None and following.field != field.name
            rows.append(_row(field, line, following if has_band else None))
    return pd.DataFrame(rows[::-1], columns=[tr("When"), tr("Who"), tr("Value"), tr("The file's value then")])


def _row(field: Field, line: Edit, band: Edit | None) -> list[Any]:
    when = date_text(line.when[: len("2025-03-04 10:30")]) or tr("not recorded")
    value = tr("went back to the file's value") if line.takes_back else field.show(line.value, band and band.value)
    return [when, line.who or tr("not recorded"), value, field.show(line.in_file, band and band.in_file)]
