"""A transfer's whole outcome, from the hCG to the birth."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.data.tables import Row
from reprodesk.engine.embryo.records.follow_up import Transfer
from reprodesk.ui.embryo.decision_dialogs import Form

_ALWAYS = ("hcg", "hcg_positive", "n_implanted", "heartbeats", "live_births", "pregnancy_outcome")
_IF_RECORDED = ("pregnant", "heartbeat", "live_birth")


def ask_outcome(parent: QWidget, transfer: Transfer, recorded: Row, put: Callable[[dict[Field, str]], object]) -> Form:
    names = [*_ALWAYS, *(name for name in _IF_RECORDED if name in recorded)]
    boxes = {FIELDS[name]: _box(FIELDS[name], recorded.get(name)) for name in names}
    before = {field: _text(box) for field, box in boxes.items()}

    def save() -> None:
        put({field: _text(box) for field, box in boxes.items() if _text(box) != before[field]})

    title = tr("Outcome of {embryos} in cycle {cycle_id}", embryos=transfer.described, cycle_id=transfer.cycle_id)
    words = tr(
        "Leave blank what is not known yet. A later step implies the earlier ones, and a failure the later ones."
    )
    return Form(parent, title, words, {field.label: box for field, box in boxes.items()}, tr("&Save"), save)


def _box(field: Field, value: object) -> QLineEdit | QComboBox:
    if not field.choices:
        return QLineEdit(field.cell_text(value), placeholderText=field.note)
    box = QComboBox()
    for word in ("", *field.choices):
        box.addItem(translated(word) if word else "", word)
    box.setCurrentIndex(box.findData(value or ""))
    return box


def _text(box: QLineEdit | QComboBox) -> str:
    return box.text() if isinstance(box, QLineEdit) else str(box.currentData())
