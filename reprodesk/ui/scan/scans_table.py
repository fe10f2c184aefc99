"""One pregnancy's scans, the earliest first."""

from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.assessing.assessment import Assessment
from reprodesk.engine.scan.assessing.scan_rows import scan_rows
from reprodesk.engine.scan.model.description import MEANINGS
from reprodesk.ui.scan.answer_card import tone_of
from reprodesk.ui.tables.badges import BadgeDelegate, badge_cell
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import FrameTable

_MOST_ROWS_SHOWN = 4


class ScansTable(FrameTable):
    """The list of one pregnancy's scans, each with its chance or the reason for none."""

    def __init__(self) -> None:
        super().__init__(tr("The pregnancy's scans"))
        self.setProperty("bare", True)
        self.setItemDelegate(BadgeDelegate(self))
        self.horizontalHeader().setSectionsClickable(False)  # their order is the pregnancy's story

    def show_scans(self, assessment: Assessment) -> None:
        rows = scan_rows(assessment)

        def cell(row: int, column: int) -> Cell:
            if column < rows.shape[1] - 1:
                return Cell(rows.iat[row, column])
            note = assessment.table.at[row, "note"]
            if assessment.has_figure(row):
                return Cell(rows.iat[row, column], note, "strong")
            return badge_cell(rows.iat[row, column], tone_of(assessment, row), note)

        self.show_frame(rows, [Heading(name, MEANINGS.get(name, "")) for name in rows], cell)
        self.fit_columns(narrow=True)
        lines = min(len(rows), _MOST_ROWS_SHOWN) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + lines + 4)
