"""Whose embryos are in view, and which of her choices: the next among all of them, one cycle's, or a past one."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QSizePolicy, QWidget

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.embryo.ranking.as_of import AsOf
from reprodesk.engine.embryo.records.situation import Situation
from reprodesk.ui.widgets import across, label, named

_TO_CONTENTS = QComboBox.SizeAdjustPolicy.AdjustToContents


class PatientBar(QWidget):
    view_chosen = Signal(str, object)  # a cycle's ID, and an AsOf or None for all her embryos

    def __init__(self) -> None:
        super().__init__()
        self._cycle_id = ""
        self.title = label(role="title", wrap=False)
        self.facts = label(role="faint")
        self.facts.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.cycles = named(QComboBox(sizeAdjustPolicy=_TO_CONTENTS), tr("Embryos in view"))
        self.look_back = QCheckBox(tr("Look &back"))
        self.look_back.setToolTip(tr("Show the embryos in the order that they had before a past transfer was chosen."))
        self.transfer = named(QComboBox(sizeAdjustPolicy=_TO_CONTENTS), tr("Transfer##noun"))
        self.cycles.activated.connect(self._choose_cycle)
        self.look_back.clicked.connect(self._choose_transfer)
        self.transfer.activated.connect(self._choose_transfer)
        self.setLayout(across(self.title, (self.facts, 1), self.cycles, self.look_back, self.transfer))

    def _choose_cycle(self) -> None:
        cycle_id = self.cycles.currentData()
        self.view_chosen.emit(cycle_id or self._cycle_id, AsOf(look_back=False) if cycle_id else None)

    def _choose_transfer(self) -> None:
        back = self.look_back.isChecked()
        self.view_chosen.emit(self._cycle_id, AsOf(back, self.transfer.currentData() if back else None))

    def show_situation(self, situation: Situation | None) -> None:
        self.title.setText(situation.title if situation else "")
        self.facts.setText(situation.facts if situation else "")
        self.cycles.setEnabled(situation is not None)
        self.look_back.setEnabled(False)
        self.cycles.clear()
        self.transfer.clear()
        if situation:
            self._cycle_id = situation.cycle_id
            self._offer_cycles(situation)
            self._offer_transfers(situation)

    def _offer_cycles(self, situation: Situation) -> None:
        cycle_ids = situation.patient.cycle_ids
        if len(cycle_ids) > 1:
            self.cycles.addItem(tr("All her embryos"), "")
        for cycle_id in cycle_ids:
            self.cycles.addItem(tr("Cycle {cycle_id}", cycle_id=cycle_id), cycle_id)
        self.cycles.setCurrentIndex(0 if situation.ranking.view.together else self.cycles.findData(self._cycle_id))

    def _offer_transfers(self, situation: Situation) -> None:
        view = situation.ranking.view
        own = [each for each in situation.past if each.cycle_id == self._cycle_id]
        for each in own:
            text = tr("Transfer {name} {date}", name=each.name or "", date=date_text(each.date))
            self.transfer.addItem(" ".join(text.split()), each.name)
        self.transfer.setCurrentIndex(max(0, self.transfer.findData(view.transfer_id)) if view.transfer_id else 0)
        self.transfer.setVisible(bool(view.look_back) and len(own) > 1)
        self.look_back.setEnabled(bool(own))
        self.look_back.setChecked(bool(view.look_back))
