"""The boxes in which a scan is typed or corrected."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.scan.assessing.entry import DATING, FINDINGS
from reprodesk.ui.pieces import Card, scrolling
from reprodesk.ui.widgets import STRETCH, Notice, across, button, caption, down, label, literal, panel, tip

_NOT_SEEN = tr("if not seen, type 0")
_HINTS = {
    "scan_date": tr("today, if left blank"),
    "ga_lmp": tr("7+3, if no dates"),
    "msd": tr("or 10x12x14"),
    "crl": _NOT_SEEN,
    "mysd": _NOT_SEEN,
    "age": tr("or date of birth"),
    "bleeding": tr("or none, spotting…"),
    "worst_bleeding": tr("or none, spotting…"),
}
_TITLES = (tr("Dating"), tr("Findings"), tr("History and symptoms"))


class ScanForm(QWidget):
    """The form in which a scan is typed. It holds only text, which the engine checks."""

    saved = Signal()
    tried = Signal()
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, QLineEdit | QComboBox] = {}
        self._fields: Sequence[Field] = ()
        self.title = label(role="headline")
        self.problem = Notice("problem")
        self._area = scrolling(down(), tr("The scan"))
        buttons = across(
            (label(tr("Leave blank what is not known."), "faint"), 1),
            button(tr("Cancel"), self.closed.emit),
            button(tr("Assess &without saving"), self.tried.emit),
            button(tr("&Save and assess"), self.saved.emit, main=True),
        )
        self.setLayout(down(Card(self.title, (self._area, 1), self.problem, buttons)))

    def start(self, title: str, fields: Sequence[Field], known: Mapping[str, str]) -> None:
        self._fields = fields
        self.boxes = {field.name: self._box(field, known.get(field.name, "")) for field in fields}
        columns = [QFormLayout(verticalSpacing=5) for _ in _TITLES]
        for field in fields:
            place = _column_of(field)
            text = field.label if field.in_weeks else field.heading
            columns[place].addRow(caption(literal(shortened(text, 32)), self.boxes[field.name]), self.boxes[field.name])
        parts = (down(label(name, "heading"), rows, STRETCH) for name, rows in zip(_TITLES, columns, strict=True))
        sides = across(*((part, 1) for part in parts))
        sides.setSpacing(20)
        self._area.setWidget(panel(sides))
        self.title.setText(title)
        self.open()

    def open(self) -> None:
        self.problem.say()
        self.show()
        next(iter(self.boxes.values())).setFocus()

    def _box(self, field: Field, text: str) -> QLineEdit | QComboBox:
        box: QLineEdit | QComboBox
        if field.choices:
            box = QComboBox()
            for word in ("", *field.choices):
                box.addItem(word and field.show(word), word)
            box.setCurrentIndex(max(0, box.findData(text)))
        else:
            hint = _HINTS.get(field.name, tr("yyyy-mm-dd") if field.kind is Kind.DATE else "")
            box = QLineEdit(text, placeholderText=hint)
        for key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            QShortcut(key, box, self.focusNextChild, Qt.ShortcutContext.WidgetShortcut)
        box.setToolTip(tip(tr("Accepts: {accepted}. {note}", accepted=field.accepted, note=field.note)))
        return box

    @property
    def texts(self) -> dict[Field, str]:
        boxes = ((field, self.boxes[field.name]) for field in self._fields)
        return {field: box.text() if isinstance(box, QLineEdit) else box.currentData() for field, box in boxes}


def _column_of(field: Field) -> int:
    """As a place in `_TITLES`."""
    if field.name in FINDINGS:
        return 1
    return 0 if field.name in (*DATING, "patient_id") else 2
