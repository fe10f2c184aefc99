"""The last step: what became of every row, and what the import will change."""

import pandas as pd
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QRadioButton

from reprodesk.engine.sheets import preview
from reprodesk.engine.text import counted
from reprodesk.ui.importing.session import Session
from reprodesk.ui.importing.sheet_step import SheetStep
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.widgets import Facts, across, down, label, literal, panel


class SummaryStep(SheetStep):
    decided = Signal()

    def __init__(self, session: Session, sheets: QComboBox) -> None:
        super().__init__(session, sheets)
        self.headline, self.account = label(role="headline"), Facts("What became of the rows")
        self.by_id, self.replace = QRadioButton("Update the workspace by &ID"), QRadioButton()
        self.effect, self.changes = label(), FrameTable("Values that will change")
        self.replace.toggled.connect(self._show_effect)
        self.by_id.setChecked(True)
        self._choice = panel(down(self.by_id, self.replace, self.effect, (self.changes, 1)))
        self.setLayout(down(self.headline, (across((self.account, 1), (self._choice, 1)), 1), margin=8))

    @property
    def ready(self) -> bool:
        staged = self.session.staged
        return staged.data is not None and (not staged.why_no_update or self.replace.isChecked())

    def refresh(self) -> None:
        staged = self.session.staged
        blocking = sum(problem.blocking for problem in staged.reading.problems)
        if staged.data is None:
            self.headline.setText(f"{counted(blocking, 'problem')} must be settled first. See the list below.")
        else:
            self.headline.setText(f"Ready to import {staged.data.summary}.")
        facts = [
            (typed.table.grid.name, _fate(fates))
            for typed, fates in zip(self.session.tables, staged.fates, strict=True)
        ]
        for typed, column in preview.outcome_columns(staged.reading):
            words = (
                f'"{each.text}" is {each.understood} ({each.rows:,})' for each in preview.meanings(typed, column)[:12]
            )
            facts.append((typed.table.headers[column], "; ".join(words)))
        if staged.data is not None:
            for outcome, counts in staged.data.tally().iterrows():
                facts.append(
                    (outcome, ", ".join(counted(n, name.lower().removesuffix("s")) for name, n in counts.items()))
                )
        self.account.show_facts(facts)
        self._choice.setVisible(staged.held is not None and staged.data is not None)
        if staged.held is not None:
            self.replace.setText(f"&Replace the workspace's {literal(staged.held.summary)}")
        self._show_effect()

    def _show_effect(self) -> None:
        staged, replacing = self.session.staged, self.replace.isChecked()
        changes = [] if replacing else staged.changes
        if replacing:
            self.effect.setText(
                "Only these files and your entries by hand will remain. You can undo this on the Data page."
            )
        else:
            self.effect.setText(staged.why_no_update or "\n".join(each.sentence for each in changes))
        self.changes.show_frame(pd.concat([each.cells for each in changes] or [pd.DataFrame()], ignore_index=True))
        self.decided.emit()


def _fate(fates: dict[str, int]) -> str:
    others = [f"{count:,} not used ({reason})" for reason, count in fates.items() if reason != "used"]
    parts = [f"{fates['used']:,} used", *others]
    return f"{counted(sum(fates.values()), 'row')} read: {', '.join(parts)}."
