"""Patients' outlooks as a table, and as an Excel report."""

from pathlib import Path
from typing import Any

import pandas as pd

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import disclaimer
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model import description
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.outlook.per_embryo import GOAL_NAMES
from reprodesk.engine.embryo.outlook.prospects import ASSUMPTIONS, Prospect
from reprodesk.engine.reports.workbook import PERCENT, Column, Sheet, about_sheet, workbook_at

_COLUMNS = {
    "patient_id": Column(tr("Patient"), 14),
    "embryos": Column(tr("Embryos"), 11, "0"),
    "chance": Column(tr("Chance from them all"), 12, PERCENT),
    "chance_low": Column(tr("{interval} from", interval=description.INTERVAL_NAME), 10, PERCENT),
    "chance_high": Column(tr("to"), 8, PERCENT),
    "chance_1": Column(tr("From the first"), 10, PERCENT),
    "chance_2": Column(tr("From the first two"), 10, PERCENT),
    "transfers": Column(tr("Transfers to expect"), 12, "0.0"),
    "chance_together": Column(tr("From two at once"), 10, PERCENT),
    "twins_together": Column(tr("Twins from two at once"), 12, PERCENT),
    "goal": Column(tr("Chance of"), 14),
    "note": Column(tr("Note"), 70),
}


def prospects_table(prospects: list[Prospect]) -> pd.DataFrame:
    """A row a patient. In a lab with no patient IDs, her cycle's stands in."""
    return pd.DataFrame(map(_row, prospects), columns=list(_COLUMNS))


def _row(prospect: Prospect) -> dict[str, Any]:
    row = {
        "patient_id": prospect.patient_id or prospect.cycle_ids[0],
        "embryos": prospect.embryos,
        "note": prospect.note,
    }
    if (chances := prospect.chances) is None:
        return row
    row |= {"goal": prospect.goal, "transfers": chances.transfers}
    row.update(zip(("chance", "chance_low", "chance_high"), chances.after[-1], strict=True))
    row.update(zip(("chance_1", "chance_2"), (each.value for each in chances.after), strict=False))
    if chances.together and chances.twins_together:
        row |= {"chance_together": chances.together.value, "twins_together": chances.twins_together.value}
    return row


def write_prospects_report(model: Model, record: Record, table: pd.DataFrame, path: Path, job: Job) -> None:
    simulated = model.card.simulated or record.simulated
    with workbook_at(path, job) as book:
        sheet = Sheet(book, tr("Outlook"), list(_COLUMNS.values()), simulated)
        sheet.title(tr("Each patient's chance from the embryos that she has"))
        for line in (*ASSUMPTIONS, disclaimer()):
            sheet.line(line)
        sheet.gap()
        sheet.header()
        for done, values in enumerate(table.assign(goal=table["goal"].map(GOAL_NAMES)).itertuples(index=False)):
            if done % 200 == 0:
                job.report(tr("Writing the report"), done / len(table))
            sheet.values(values)
        about_sheet(book, description.describe(model).facts, simulated)
