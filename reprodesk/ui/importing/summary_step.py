"""The last step: what became of every row, and what the import will change."""

import pandas as pd
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QRadioButton

from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.sheets import preview
from reprodesk.ui.importing.draft import Draft
from reprodesk.ui.importing.sheet_step import SheetStep
from reprodesk.ui.lifting import LiftingChoice
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.widgets import Facts, Notice, across, down, label, literal, panel


class SummaryStep(SheetStep):
    decided = Signal()

    def __init__(self, draft: Draft, sheets: QComboBox) -> None:
        super().__init__(draft, sheets)
        self.headline, self.account = label(role="headline"), Facts(tr("What became of the rows"))
        self.by_id, self.replace = QRadioButton(tr("Update the workspace by &ID")), QRadioButton()
        self.effect, self.changes = label(), FrameTable(tr("Values that will change"))
        self.alarm, self.obstacle = Notice("problem"), Notice("problem")
        self.lifting = LiftingChoice()
        self.lifting.answered.connect(self._show_effect)
        self.replace.toggled.connect(self._show_effect)
        self.by_id.setChecked(True)
        self._choice = panel(down(self.by_id, self.replace, self.obstacle, self.effect, (self.changes, 1)))
        self.setLayout(
            down(self.headline, self.alarm, self.lifting, (across((self.account, 1), (self._choice, 1)), 1), margin=8)
        )

    @property
    def ready(self) -> bool:
        return self._is_possible and self.lifting.is_settled

    @property
    def _is_possible(self) -> bool:
        return self.draft.staged.effect(self.replace.isChecked()).imported is not None

    def refresh(self) -> None:
        staged = self.draft.staged
        facts = [
            (typed.table.grid.name, _fate(fates)) for typed, fates in zip(self.draft.tables, staged.fates, strict=True)
        ]
        for typed, column in preview.outcome_columns(staged.reading):
            words = (
                tr('"{text}" is {understood} ({rows:,})', text=each.text, understood=each.understood, rows=each.rows)
                for each in preview.meanings(typed, column)[:12]
            )
            facts.append((typed.table.headers[column], "; ".join(words)))
        if staged.data is not None:
            for outcome, counts in staged.data.tally().iterrows():
                facts.append(
                    (outcome, ", ".join(_tallied(count, heading) for heading, count in counts.items() if count))
                )
        self.account.show_facts(facts)
        self.alarm.say("\n".join(staged.alarms))
        has_choice = staged.held is not None and staged.data is not None
        self._choice.setVisible(has_choice or bool(staged.replacement.obstacle))
        for each in (self.by_id, self.replace, self.changes):
            each.setVisible(has_choice)
        if staged.held is not None:
            self.replace.setText(tr("&Replace the workspace's {summary}", summary=literal(staged.held.summary)))
        self._show_effect()

    def _headline(self) -> str:
        staged = self.draft.staged
        if staged.data is None:
            blocking = counted(sum(problem.blocking for problem in staged.reading.problems), "problem")
            return tr("{problems} must be settled first. See the list below.", problems=blocking)
        if not self._is_possible and self.replace.isChecked():
            return tr("These files cannot replace the workspace's data.")
        if not self._is_possible:
            return tr("These files cannot update the workspace.")
        if not self.lifting.is_settled:
            return tr("Say what is to become of these embryos. An older export would lift their exclusions by mistake.")
        if self.draft.source.to_test:
            return tr("Ready to test the model on {summary}. Nothing is imported.", summary=staged.data.summary)
        return tr("Ready to import {summary}.", summary=staged.data.summary)

    def _show_effect(self) -> None:
        replacing = self.replace.isChecked()
        effect = self.draft.staged.effect(replacing)
        self.lifting.ask(effect.lifting.lines if effect.lifting else [])
        self.headline.setText(self._headline())
        self.obstacle.say(effect.obstacle)
        lines = [each.sentence for each in effect.changes]
        if replacing and not effect.obstacle:
            remaining = tr("Only these files and your entries by hand will remain. You can undo this on the Data page.")
            lines.insert(0, remaining)
        self.effect.setText("\n".join(lines))
        cells = [each.cells for each in effect.changes]
        if effect.lifting and self.lifting.keep.isChecked():
            cells = list(map(effect.lifting.without_what_is_kept, cells))
        self.changes.show_frame(pd.concat(cells or [pd.DataFrame()], ignore_index=True))
        self.decided.emit()


def _tallied(count: int, heading: str) -> str:
    """A count from the column of a study's tally that has this heading."""
    return {
        tr("Transfers"): counted(count, "transfer"),
        tr("Embryos"): counted(count, "embryo"),
        tr("Patients"): counted(count, "patient"),
        tr("Samples"): counted(count, "sample"),
        tr("Scans"): counted(count, "scan"),
    }.get(heading, f"{number(count, ',')} {heading.lower()}")


def _fate(fates: dict[str, int]) -> str:
    others = [
        tr("{count:,} not used ({reason})", count=count, reason=reason)
        for reason, count in fates.items()
        if reason != "used"
    ]
    parts = [tr("{count:,} used", count=fates["used"]), *others]
    return tr("{rows} read: {parts}.", rows=counted(sum(fates.values()), "row"), parts=", ".join(parts))
