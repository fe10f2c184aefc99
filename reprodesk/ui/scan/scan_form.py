"""The boxes in which a scan is typed."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QLineEdit, QScrollArea, QWidget

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import shortened
from reprodesk.ui.widgets import Notice, across, button, caption, down, label, literal, panel, tip

_HINTS = {
    "scan_date": tr("today, if left blank"),
    "ga_lmp": tr("weeks+days"),
    "crl": tr("if not seen, type 0"),
    "mysd": tr("if not seen, type 0"),
}


class ScanForm(QWidget):
    edited = Signal()
    submitted = Signal()
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, QLineEdit | QComboBox] = {}
        self.title, self.problem = label(role="heading"), Notice("problem")
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFrameShape(QFrame.Shape.NoFrame)
        buttons = across(
            (button(tr("&Assess"), self.submitted.emit, main=True), 1), button(tr("C&lose"), self.closed.emit)
        )
        advice = label(tr("Leave blank what is not known. This scan is not saved."), "faint")
        self.setLayout(down(self.title, advice, (self._area, 1), self.problem, buttons))
        self.setFixedWidth(340)

    def start(self, title: str, fields: Sequence[Field], known: Mapping[str, str]) -> None:
        rows = QFormLayout(verticalSpacing=3)
        rows.setContentsMargins(0, 0, 4, 0)
        self.boxes = {field.name: self._box(field, known.get(field.name, "")) for field in fields}
        for field in fields:
            if field.name == "scan_date":
                rows.addRow(label(tr("Or count the gestation from dates"), "faint"))
            text = field.label if field.name == "ga_lmp" else field.heading
            rows.addRow(caption(literal(shortened(text, 28)), self.boxes[field.name]), self.boxes[field.name])
        self._area.setWidget(panel(rows))
        self.title.setText(title)
        self.problem.say()
        self.open()

    def open(self) -> None:
        self.show()
        next(iter(self.boxes.values())).setFocus()

    def _box(self, field: Field, text: str) -> QLineEdit | QComboBox:
        box: QLineEdit | QComboBox
        if field.choices:
            box = QComboBox()
            for word in ("", *field.choices):
                box.addItem(word and field.show(word), word)
            box.setCurrentIndex(max(0, box.findData(text)))
            box.currentIndexChanged.connect(self.edited)
            for key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                QShortcut(key, box, self.submitted.emit, Qt.ShortcutContext.WidgetShortcut)
        else:
            hint = _HINTS.get(field.name, tr("yyyy-mm-dd") if field.kind is Kind.DATE else "")
            box = QLineEdit(text, placeholderText=hint)
            box.textEdited.connect(self.edited)
            box.returnPressed.connect(self.submitted)
        box.setToolTip(tip(tr("Accepts: {accepted}. {note}", accepted=field.accepted, note=field.note)))
        return box

    @property
    def texts(self) -> dict[str, str]:
        return {
            name: box.text() if isinstance(box, QLineEdit) else box.currentData() for name, box in self.boxes.items()
        }
