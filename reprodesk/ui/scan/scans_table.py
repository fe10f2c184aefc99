"""One pregnancy's scans, the earliest first."""

import pandas as pd

from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import percent
from reprodesk.engine.scan.assessing.assessment import Assessment
from reprodesk.engine.scan.data.fields import shown
from reprodesk.engine.scan.model.description import MEANINGS
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import FrameTable

_HEADINGS = {
    "scan_id": tr("Scan"),
    "scan_date": tr("Date"),
    "ga_lmp": tr("By dates"),
    "msd": tr("Sac"),
    "crl": tr("Embryo"),
    "fetal_heart": tr("Heartbeat"),
    "lag_msd": tr("Sac behind"),
    "lag_crl": tr("Embryo behind"),
}
_MOST_ROWS_SHOWN = 4


class ScansTable(FrameTable):
    def __init__(self) -> None:
        super().__init__(tr("The pregnancy's scans"))

    def show_scans(self, assessment: Assessment) -> None:
        cohort, results = assessment.cohort, assessment.table
        names = [name for name in _HEADINGS if name in cohort.flat]
        frame = pd.concat([cohort.flat[names], results["chance"]], axis=1)

        def cell(row: int, column: int) -> Cell:
            value = frame.iat[row, column]
            if column == len(names):
                withheld = results.at[row, "withheld"]
                return Cell(withheld or percent(value), results.at[row, "note"], "warning" if withheld else "strong")
            return Cell("" if is_missing(value) else shown(cohort.fields[names[column]], value))

        headings = [Heading(_HEADINGS[name], cohort.fields[name].label) for name in names]
        self.show_frame(frame, [*headings, Heading(tr("Chance"), MEANINGS[tr("Chance")])], cell)
        self.fit_columns()
        lines = min(len(frame), _MOST_ROWS_SHOWN) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + lines + 4)
