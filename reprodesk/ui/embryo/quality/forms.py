"""The dialogs of Lab quality: the lab's limits, a note on a finding, and the cycles behind a figure."""

from collections.abc import Callable
from typing import Any

import pandas as pd
from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QFrame, QGridLayout, QLineEdit, QScrollArea, QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.quality.findings import Finding
from reprodesk.engine.embryo.quality.indicators import INDICATORS, MARIBOR, VIENNA
from reprodesk.engine.embryo.quality.notebook import Notebook, Pair
from reprodesk.engine.embryo.quality.wording import of_finding
from reprodesk.engine.study.store import Store
from reprodesk.ui.embryo.decision_dialogs import Form
from reprodesk.ui.embryo.quality import reviews
from reprodesk.ui.operator_name import LONGEST, operator
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.widgets import STRETCH, across, button, down, label, named, panel

_LONGEST_NOTE = 500


def ask_for_note(parent: QWidget, store: Store[Any, Any], finding: Finding, saved: Callable[[], object]) -> Form:
    who = QLineEdit(operator(), maxLength=LONGEST)
    words = QLineEdit(maxLength=_LONGEST_NOTE)

    def keep(notebook: Notebook) -> None:
        reviews.keep_notebook(store, notebook)
        saved()

    form = Form(
        parent,
        tr("Mark as looked into"),
        of_finding(finding).headline + "\n" + tr("It stays under Lab quality, with your note. Name no patient in it."),
        {tr("&What was found or done"): words, tr("&Your name or initials"): who},
        tr("&Save the note"),
        lambda: keep(Notebook.of(store).with_note(finding, words.text(), who.text())),
    )
    if Notebook.of(store).notes_on(finding):
        form.offer(tr("&Remove its notes"), lambda: keep(Notebook.of(store).without_notes_on(finding)))
    return form


def _percent_box(name: str, share: float | None) -> QDoubleSpinBox:
    box = named(QDoubleSpinBox(decimals=1, maximum=100, suffix=" %"), name)
    box.setSpecialValueText(tr("none##limit"))
    box.setValue(100 * (share or 0))
    return box


def ask_for_limits(parent: QWidget, store: Store[Any, Any], saved: Callable[[], object]) -> Form:
    notebook = Notebook.of(store)
    grid = QGridLayout()
    kinds = (tr("Competency"), tr("Benchmark"))
    for column, kind in enumerate(kinds, 2):
        grid.addWidget(label(kind, "faint"), 0, column)
    boxes = {}
    for row, (name, indicator) in enumerate(INDICATORS.items(), 1):
        limits = zip(kinds, notebook.limits(indicator)[:2], strict=True)
        boxes[name] = [_percent_box(f"{indicator.label}: {kind}", share) for kind, share in limits]
        way = label(tr("at most") if indicator.lower_is_better else tr("at least"), "faint", wrap=False)
        for column, widget in enumerate((label(indicator.label, wrap=False), way, *boxes[name])):
            grid.addWidget(widget, row, column)

    def typed(name: str) -> Pair:
        competency, benchmark = (round(box.value() / 100, 3) or None for box in boxes[name])
        return competency, benchmark

    def keep(limits: dict[str, Pair]) -> None:
        reviews.keep_notebook(store, Notebook.of(store).with_limits(limits))
        saved()

    listing = named(QScrollArea(widgetResizable=True), tr("Limits"))
    listing.setFrameShape(QFrame.Shape.NoFrame)
    listing.setWidget(panel(grid))
    listing.setMinimumSize(560, 380)
    words = tr("Published values: {first}; {second}. Type 0 for no limit.", first=VIENNA, second=MARIBOR)
    form = Form(
        parent,
        tr("Limits"),
        words,
        {"": listing},
        tr("&Save the limits"),
        lambda: keep({name: typed(name) for name in boxes}),
    )
    form.offer(tr("Use the &published values"), lambda: keep({}))
    return form


class CyclesDialog(QDialog):
    """A list of the cycles behind one figure, any of which can be opened."""

    def __init__(
        self, parent: QWidget, title: str, cycles: pd.DataFrame, total: str, show_cycle: Callable[[str], object]
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(tr("The cycles behind the figure"))
        self._show_cycle = show_cycle
        self.table = FrameTable(self.windowTitle())
        self.table.show_frame(cycles)
        self.table.selectRow(0)
        self.table.activated.connect(self._open_cycle)
        opening = button(tr("&Open the cycle"), self._open_cycle)
        opening.setEnabled(bool(len(cycles)))
        buttons = across(label(total, wrap=False), STRETCH, opening, button(tr("Close"), self.reject))
        self.setLayout(down(label(title, "heading"), (self.table, 1), buttons, margin=14))
        self.resize(900, 540)
        self.finished.connect(self.deleteLater)
        self.open()

    def _open_cycle(self) -> None:
        if (row := self.table.chosen) is not None:
            self.accept()
            self._show_cycle(self.table.frame.iat[row, 0])
