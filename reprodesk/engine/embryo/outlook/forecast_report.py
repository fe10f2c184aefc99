"""The forecasts of a record's retrievals as a table, and as an Excel report."""

from pathlib import Path
from typing import Any

import pandas as pd

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import disclaimer
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model import description
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.model.yields.retrievals import STAGES
from reprodesk.engine.embryo.outlook.forecast import ASSUMPTIONS, Forecast
from reprodesk.engine.embryo.outlook.forecast_support import STAGE_NAMES
from reprodesk.engine.reports.workbook import PERCENT, Column, Sheet, about_sheet, workbook_at

_CHANCES = {
    "chance": tr("Chance from one retrieval"),
    "chance_2": tr("From two retrievals"),
    "chance_3": tr("From three retrievals"),
}
_NOTHING = {
    "p_nothing": tr("Nothing to transfer"),
    "p_nothing_untested": tr("Without PGT-A"),
    "p_nothing_tested": tr("With PGT-A"),
}


def _with_ends(name: str) -> tuple[str, str, str]:
    return name, f"{name}_low", f"{name}_high"


def _columns() -> dict[str, Column]:
    def with_range(name: str, heading: str, form: str, form_of_ends: str) -> dict[str, Column]:
        low = Column(tr("{interval} from", interval=description.INTERVAL_NAME), 10, form_of_ends)
        return dict(
            zip(_with_ends(name), (Column(heading, 13, form), low, Column(tr("to"), 8, form_of_ends)), strict=True)
        )

    found = {"cycle_id": Column(tr("Cycle"), 14)}
    for name in STAGES:
        found |= with_range(name, STAGE_NAMES[name], "0.0", "0")
    found |= {name: Column(heading, 12, PERCENT) for name, heading in _NOTHING.items()}
    for name, heading in _CHANCES.items():
        found |= with_range(name, heading, PERCENT, PERCENT)
    return found | {"note": Column(tr("Note"), 70)}


def forecast_table(record: Record, forecasts: list[Forecast]) -> pd.DataFrame:
    """A row a retrieval, with blanks for the figures that are withheld."""
    table = pd.DataFrame(map(_row, forecasts), columns=list(_columns()))
    return table.assign(cycle_id=record.cycle_ids.to_numpy())


def _row(forecast: Forecast) -> dict[str, Any]:
    row: dict[str, Any] = {"note": forecast.note}
    for name, figures in [*forecast.counts.items(), *zip(_CHANCES, forecast.chances, strict=False)]:
        row.update(zip(_with_ends(name), figures, strict=True))
    if nothing := forecast.nothing:
        row.update(zip(_NOTHING, (nothing.as_treated, nothing.untested, nothing.tested), strict=True))
    return row


def write_forecast_report(model: Model, record: Record, table: pd.DataFrame, path: Path, job: Job) -> None:
    simulated = model.card.simulated or record.simulated
    with workbook_at(path, job) as book:
        sheet = Sheet(book, tr("Forecast"), list(_columns().values()), simulated)
        sheet.title(tr("What to expect of each retrieval, from what was known before it"))
        for line in (*ASSUMPTIONS, disclaimer()):
            sheet.line(line)
        sheet.gap()
        sheet.header()
        for done, values in enumerate(table.itertuples(index=False)):
            if done % 200 == 0:
                job.report(tr("Writing the report"), done / len(table))
            sheet.values(values)
        about_sheet(book, description.describe(model).facts, simulated)
