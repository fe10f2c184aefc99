"""Where the wizard opens: what was understood, the things to settle, and what the import will change."""

import pandas as pd
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QRadioButton

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.sheets import preview
from reprodesk.ui.card_column import CardColumn
from reprodesk.ui.importing.draft import Draft
from reprodesk.ui.importing.sheet_step import SheetStep
from reprodesk.ui.importing.to_settle import ToSettle, notes_card
from reprodesk.ui.importing.understood import outcome_words_card, sheets_card, tally_card
from reprodesk.ui.lifting import LiftingChoice
from reprodesk.ui.pieces import Card
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.tokens import CARD_MARGIN
from reprodesk.ui.widgets import STRETCH, Notice, across, down, label, literal, panel

_CHANGES_HEIGHT = 200
_IDS_NOT_MATCHED = tr(
    "IDs that differ from the workspace's are not matched. A result, an exclusion or a hold that only the "
    "workspace has is not carried over to them."
)


class SummaryStep(SheetStep):
    """The first tab, which says what the import will do and what must be settled first."""

    decided = Signal()
    cell_wanted = Signal(object)  # a Place
    meanings_wanted = Signal(object)  # a Place
    columns_wanted = Signal(int)  # of a sheet

    def __init__(self, draft: Draft, sheets: QComboBox) -> None:
        super().__init__(draft, sheets)
        self.headline = label(role="headline")
        self.alarm = Notice("problem")
        self.obstacle = Notice("problem")
        self.unmatched = Notice("warning")
        self.lifting = LiftingChoice()
        self.lifting.answered.connect(self._show_effect)
        self.by_id = QRadioButton(tr("Update the workspace by &ID"))
        self.by_id.setChecked(True)
        self.replace = QRadioButton()
        self.replace.toggled.connect(draft.set_replacing)
        self.replace.toggled.connect(self._show_effect)
        self._ways = panel(across(self.by_id, self.replace, STRETCH))
        self.effect = label()
        self.changes = FrameTable(tr("Values that will change"))
        self.changes.setProperty("bare", True)
        self.changes.setFixedHeight(_CHANGES_HEIGHT)
        self._effect_card = Card(self.effect, self.changes, title=tr("What will change"))
        self._to_do = CardColumn(tr("To settle"), kept=self._effect_card)
        self._understood = CardColumn(tr("What was understood"))
        notices = (self.alarm, self.obstacle, self.unmatched, self.lifting)
        columns = across((self._to_do, 3), (self._understood, 2))
        self.setLayout(down(self.headline, self._ways, *notices, (columns, 1)))
        self.setContentsMargins(0, CARD_MARGIN, 0, 0)

    @property
    def ready(self) -> bool:
        return self._is_possible and self.lifting.is_settled

    @property
    def _is_possible(self) -> bool:
        return self.draft.staged.effect(self.replace.isChecked()).imported is not None

    def refresh(self) -> None:
        staged = self.draft.staged
        to_settle = ToSettle(self.draft)
        to_settle.cell_wanted.connect(self.cell_wanted)
        to_settle.meanings_wanted.connect(self.meanings_wanted)
        to_settle.columns_wanted.connect(self.columns_wanted)
        self._to_do.show_cards(to_settle, self._effect_card, notes_card(self.draft, to_settle))
        to_settle.setHidden(to_settle.is_empty)
        self._understood.show_cards(
            outcome_words_card(self.draft, self.meanings_wanted.emit),
            None if staged.data is None else tally_card(staged.data.tally()),
            sheets_card(self.draft),
        )
        self.alarm.say("\n".join(staged.alarms))
        self.unmatched.say(_IDS_NOT_MATCHED if staged.only_replaces and staged.data is not None else "")
        self._ways.setVisible(self._has_choice)
        if staged.held is not None:
            self.replace.setText(tr("&Replace the workspace's {summary}", summary=literal(staged.held.summary)))
        self._show_effect()

    @property
    def _has_choice(self) -> bool:
        return self.draft.staged.held is not None and not self.draft.source.to_test

    def _headline(self) -> str:
        staged = self.draft.staged
        if staged.data is None:
            blocking = sum(each.blocking for each in preview.each_question_once(staged.reading.problems))
            return tr("{problems} to settle", problems=counted(blocking, "problem"))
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
        self.changes.setVisible(len(self.changes.frame) > 0)
        self._effect_card.setVisible(self._has_choice and self._is_possible)
        self.decided.emit()
