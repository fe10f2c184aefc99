"""Which sites to compare, and which to merge."""

from collections.abc import Callable, Collection, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.data.sites import all_site_sets, site_sets, with_site_sets
from reprodesk.ui.widgets import STRETCH, Notice, across, button, caption, down, label


class TickList(QListWidget):
    """A list of names, each with a box to tick."""

    def offer(self, texts: Mapping[str, str], ticked: Collection[str]) -> None:
        self.clear()
        for name, text in texts.items():
            item = QListWidgetItem(text, self)
            item.setData(Qt.ItemDataRole.UserRole, name)
            item.setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)

    @property
    def ticked(self) -> list[str]:
        items = (self.item(row) for row in range(self.count()))
        return [item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked]


class SitesDialog(QDialog):
    """The dialog in which the sites to compare are ticked, and others are merged."""

    def __init__(self, cohort: Cohort, keep: Callable[[Cohort], object], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Sites"))
        self._cohort = cohort
        self._keep = keep
        self.compared = TickList()
        self.members = TickList()
        self.name = QLineEdit()
        self.refusal = Notice("problem")
        advice = label(
            tr(
                "The fewer sites are compared, the less the verdict has to allow for luck. Choose them before "
                "you see any result: picking the best one afterwards makes the verdict worthless."
            )
        )
        left = down(caption(tr("&Compare"), self.compared), self.compared)
        naming = across(caption(tr("&Name"), self.name), self.name, button(tr("&Add"), self._add))
        right = down(caption(tr("&Merge sites of your own"), self.members), self.members, naming)
        buttons = across(STRETCH, button(tr("Cancel"), self.reject), button(tr("&Save"), self._save, main=True))
        self.setLayout(down(advice, (across(left, right), 1), self.refusal, buttons, margin=12))
        self.resize(640, 420)
        self.finished.connect(self.deleteLater)
        self._offer(list(site_sets(cohort)))

    def _offer(self, ticked: Collection[str]) -> None:
        sets = all_site_sets(self._cohort)
        texts = {name: f"{name} ({' + '.join(sites)})" if len(sites) > 1 else name for name, sites in sets.items()}
        self.compared.offer(texts, ticked)
        self.members.offer({site: site for site in self._cohort.sites}, ())
        self.name.clear()
        self.refusal.say()

    def _add(self) -> None:
        if len(self.members.ticked) < 2:
            self.refusal.say(tr("Tick two sites or more to merge."))
            return
        name = self.name.text().strip() or " + ".join(self.members.ticked)
        try:
            self._cohort = with_site_sets(self._cohort, {**self._cohort.merges, name: self.members.ticked}, ())
        except Refusal as refusal:
            self.refusal.say(str(refusal))
        else:
            self._offer([*self.compared.ticked, name])

    def _save(self) -> None:
        if len(self.members.ticked) > 1:
            self._add()
            if self.refusal.text():
                return
        if not (ticked := self.compared.ticked):
            self.refusal.say(tr("Tick at least one site to compare."))
            return
        merges = {name: sites for name, sites in self._cohort.merges.items() if name in ticked}
        self._keep(with_site_sets(self._cohort, merges, ticked))
        self.accept()
