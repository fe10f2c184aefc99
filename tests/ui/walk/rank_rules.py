"""What must be true of the Rank page whenever no job is under way."""

from collections import Counter

from PySide6.QtCore import Qt

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.tables import column
from reprodesk.engine.embryo.ranking.as_of import AsOf
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.headline import order_texts
from reprodesk.ui.embryo.rank_page import RankPage

_ORDER, _EMBRYO = 0, 1


class RankRules:
    def __init__(self, window):
        self._window = window
        self._page = None
        self._cycle_id = ""
        self._ticked_by_hand = set()
        self._inputs = None
        self._truth = None
        self.seen = Counter()

    def follow(self):
        """Before each step, so that a tick by the user can be told from one by the page."""
        page = self._window.page
        if not isinstance(page, RankPage):
            return
        if page is not self._page:
            page.table.tick_toggled.connect(self._note_tick)
        if page is not self._page or page.cycle_id != self._cycle_id:
            self._ticked_by_hand.clear()
        self._page = page
        self._cycle_id = page.cycle_id

    def _note_tick(self, row):
        self._ticked_by_hand.add(tag(self._page.table.frame.at[row, "embryo_id"]))

    def check(self):
        self.follow()
        page = self._window.page
        if page is not self._page or not page.table.isVisible() or not page.table.cells.rowCount():
            return
        cells = page.table.model()
        rows = range(cells.rowCount())
        shown = [(page.table.text_at(row, _EMBRYO), page.table.text_at(row, _ORDER).rstrip(" ▲▼")) for row in rows]
        states = (cells.index(row, _EMBRYO).data(Qt.ItemDataRole.CheckStateRole) for row in rows)
        ticked = {name for (name, _), state in zip(shown, states, strict=True) if state == Qt.CheckState.Checked}

        truth = self._ranked_afresh(page)
        names = truth["embryo_id"].map(tag)
        listed = truth if page.order.folded.isChecked() or truth["excluded"].all() else truth[~truth["excluded"]]
        expected = list(zip(listed["embryo_id"].map(tag), order_texts(listed), strict=True))
        if page.table.horizontalHeader().sortIndicatorSection() >= 0:
            expected.sort()
            shown.sort()
        assert shown == expected, "the order is not that of the cycle named"
        assert not ticked & set(names[truth["excluded"]]), "an excluded embryo is ticked"
        if not page.bar.look_back.isChecked():
            assert ticked & set(names[truth["on_hold"]]) <= self._ticked_by_hand, "an embryo on hold is ticked"
        self.seen.update(order=1, excluded=int(truth["excluded"].any()), on_hold=int(truth["on_hold"].any()))

    def _ranked_afresh(self, page):
        store, bar = self._window.workspace.stores["embryo"], page.bar
        cycle_id = bar.cycles.currentData() or page.cycle_id
        patient = store.patient(cycle_id)
        named = {*column(patient.retrievals, "patient_id").dropna(), cycle_id}
        assert bar.title.text().partition(" ")[2] in named, "the page names somebody else"
        back = bar.look_back.isChecked()
        view = AsOf(back, bar.transfer.currentData() if back else None) if bar.cycles.currentData() else None
        inputs = (store.imported, store.log, cycle_id, store.snapshot.model, store.lab, view)
        if inputs != self._inputs:
            self._inputs = inputs
            self._truth = store.ranking_of(patient, cycle_id, Job(), view).table
        return self._truth
