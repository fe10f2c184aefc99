"""The forms for planning a transfer, and for the fate of the embryos that it leaves."""

import datetime as dt
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QComboBox, QDateEdit, QFrame, QGridLayout, QLineEdit, QScrollArea, QWidget

from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.records.handling import Fate
from reprodesk.ui.embryo.decision_dialogs import Form
from reprodesk.ui.widgets import STRETCH, across, button, down, label, named, panel

_FATES = ("frozen", "discarded", "arrested")
_ISO = Qt.DateFormat.ISODate


def ask_date(parent: QWidget, planned_for: str, today: dt.date, plan: Callable[[str], object]) -> Form:
    """`plan` is given an empty date if the plan is cancelled."""
    date = QDateEdit(QDate.fromString(planned_for or today.isoformat(), _ISO))
    date.setCalendarPopup(True)
    date.setMinimumDate(min(date.date(), QDate.fromString(today.isoformat(), _ISO)))
    date.setDisplayFormat(tr("yyyy-MM-dd##as Qt writes a date's form"))
    words = tr("It will be listed under Today. The embryo is chosen on the day.")
    form = Form(
        parent,
        tr("Plan the transfer"),
        words,
        {tr("&Date"): date},
        tr("&Plan"),
        lambda: plan(date.date().toString(_ISO)),
    )
    if planned_for:
        form.offer(tr("Cancel the p&lan"), lambda: plan(""))
    return form


def ask_fates(
    parent: QWidget, cycle_id: str, embryos: Mapping[str, str], save: Callable[[dict[str, Fate]], object]
) -> Form:
    """`embryos` has each one's morphology, by its ID. No fate is suggested."""
    boxes = {
        name: (_fate_box(name), named(QLineEdit(placeholderText=tr("Stored at")), f"{tr('Stored at')} {tag(name)}"))
        for name in embryos
    }
    rows = QGridLayout()
    for row, (name, (fate, place)) in enumerate(boxes.items()):
        place.textEdited.connect(partial(_mark_as_frozen, fate))
        fate.currentIndexChanged.connect(partial(_offer_place, fate, place))
        for column, widget in enumerate((label(tag(name), "heading"), label(embryos[name], wrap=False), fate, place)):
            rows.addWidget(widget, row, column)

    def mark_the_rest(status: str) -> None:
        for fate, _ in boxes.values():
            if not fate.currentData():
                fate.setCurrentIndex(fate.findData(status))

    def done() -> None:
        save(
            {
                name: Fate(fate.currentData(), place.text())
                for name, (fate, place) in boxes.items()
                if fate.currentData()
            }
        )

    listing = QScrollArea(widgetResizable=True)
    listing.setFrameShape(QFrame.Shape.NoFrame)
    listing.setWidget(panel(down(rows, STRETCH)))
    frozen = button(tr("The unmarked are &frozen"), partial(mark_the_rest, "frozen"))
    discarded = button(tr("The unmarked are &discarded"), partial(mark_the_rest, "discarded"))
    title = tr("The other embryos of cycle {cycle_id}", cycle_id=cycle_id)
    words = tr("Say what became of each. Typing a place marks it as frozen. Any left unmarked stays as it is.")
    return Form(parent, title, words, {"": panel(down(across(frozen, discarded, STRETCH), listing))}, tr("&Save"), done)


def _fate_box(embryo_id: str) -> QComboBox:
    box = named(QComboBox(), f"{tr('Status')} {tag(embryo_id)}")
    box.addItem("", "")
    for status in _FATES:
        box.addItem(translated(status), status)
    return box


def _offer_place(fate: QComboBox, place: QLineEdit, _: int) -> None:
    place.setEnabled(fate.currentData() in ("", "frozen"))


def _mark_as_frozen(fate: QComboBox, place: str) -> None:
    if place.strip():
        fate.setCurrentIndex(fate.findData("frozen"))
