"""Choosing the cycle, and which of its choices to look at."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.ranking.as_of import AsOf, is_history
from reprodesk.engine.embryo.ranking.search import CycleIndex
from reprodesk.ui.finder import Finder
from reprodesk.ui.widgets import across, button, caption, named


class CycleBar(QWidget):
    view_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.index: CycleIndex | None = None
        self.cycle_id = ""
        self.finder = Finder(tr("Cycle or patient ID"))
        self.finder.setFixedWidth(150)
        self.finder.matching = lambda text: self.index.matching(text) if self.index else {}
        self.earlier, self.later = button("‹", lambda: self._step(-1)), button("›", lambda: self._step(1))
        for each, name, keys in (
            (self.earlier, tr("Previous cycle"), "Alt+Left"),
            (self.later, tr("Next cycle"), "Alt+Right"),
        ):
            each.setAccessibleName(name)
            each.setToolTip(f"{name} ({keys})")
            each.setShortcut(keys)
            each.setFixedWidth(34)
        self.look_back = QCheckBox(tr("Look &back"))
        self.look_back.setToolTip(tr("Show the embryos in the order that they had before a past transfer was chosen."))
        self.transfer = named(
            QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents), tr("Transfer##noun")
        )
        self.look_back.clicked.connect(self.view_changed)
        self.transfer.activated.connect(self.view_changed)
        self.view_changed.connect(self._offer_transfers)
        find = caption(tr("Find &cycle"), self.finder), self.finder, self.earlier, self.later
        self.setLayout(across(*find, self.look_back, self.transfer))

    @property
    def view(self) -> AsOf:
        back = self.look_back.isChecked()
        return AsOf(back, self.transfer.currentData() if back else None)

    def _step(self, step: int) -> None:
        if self.index and self.cycle_id in self.index and (other := self.index.beside(self.cycle_id, step)):
            self.finder.found.emit(other)

    def show_cycle(self, cycle_id: str, cycle: Record, view: AsOf) -> None:
        """Unless the view says, a cycle that is only history is looked back at, at its last transfer."""
        assert self.index
        self.cycle_id = cycle_id
        self.finder.show_current(cycle_id)
        self.earlier.setEnabled(self.index.beside(cycle_id, -1) is not None)
        self.later.setEnabled(self.index.beside(cycle_id, 1) is not None)
        past = cycle.transfer_names[cycle.done].fillna("")
        self.transfer.clear()
        for name, date in zip(past, cycle.transfer_dates[cycle.done].fillna(""), strict=True):
            self.transfer.addItem(tr("Transfer {name} {date}", name=name, date=date_text(date)).strip(), name or None)
        wanted = self.transfer.findData(view.transfer_id) if view.transfer_id else -1
        self.transfer.setCurrentIndex(wanted if wanted >= 0 else len(past) - 1)
        self.look_back.setEnabled(len(past) > 0)
        self.look_back.setChecked(len(past) > 0 and (is_history(cycle) if view.look_back is None else view.look_back))
        self._offer_transfers()

    def _offer_transfers(self) -> None:
        self.transfer.setVisible(self.look_back.isChecked() and self.transfer.count() > 1)
