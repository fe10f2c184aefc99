"""The small forms around a decision, and its sheet."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.records.decisions import LONGEST_NAME, LONGEST_REASON, Decision, Signing, Withdrawal
from reprodesk.engine.embryo.records.lab_settings import LabSettings
from reprodesk.engine.embryo.records.sheet import sheet_html, write_sheet
from reprodesk.ui.actions import Actions
from reprodesk.ui.print_preview import PrintPreview
from reprodesk.ui.widgets import STRETCH, Notice, across, button, caption, down, label


class Form(QDialog):
    """A dialog that asks for some values. Stays open, with the reason in place, for as long as `submit` refuses."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        words: str,
        fields: dict[str, QWidget],
        action: str,
        submit: Callable[[], object],
        to_check: str = "",
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.fields = list(fields.values())
        self.problem = Notice("problem")
        self._submit = submit
        rows = QFormLayout()
        for text, field in fields.items():
            if text:
                rows.addRow(caption(text, field), field)
            else:
                rows.addRow(field)
        agree = button(action, lambda: self._try(self._submit), main=True)
        agree.setDefault(True)
        self._buttons = across(STRETCH, button(tr("Cancel"), self.reject), agree)
        self._parts = down(label(title, "headline"), label(words), rows, self.problem, self._buttons, margin=14)
        if to_check:
            self._parts.insertWidget(1, label(to_check, "heading"))
        self.setLayout(self._parts)
        self.setMinimumWidth(520)
        self.finished.connect(self.deleteLater)
        self.open()

    def offer(self, action: str, submit: Callable[[], object]) -> None:
        """Another way to end the form."""
        self._buttons.insertWidget(0, button(action, lambda: self._try(submit)))

    def _try(self, submit: Callable[[], object]) -> None:
        try:
            submit()
        except Refusal as refusal:
            self.problem.say(str(refusal))
            self._parts.activate()  # Qt would take the room for wrapped text out of the fields
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        else:
            self.accept()


def ask_who_and_why(parent: QWidget, title: str, words: str, action: str, submit: Callable[[str, str], object]) -> Form:
    who = QLineEdit(str(QSettings().value("operator", "")), maxLength=LONGEST_NAME)
    why = QLineEdit(maxLength=LONGEST_REASON)
    who.selectAll()

    def done() -> None:
        submit(who.text(), why.text())
        QSettings().setValue("operator", who.text())

    return Form(parent, title, words, {tr("&Your name or initials"): who, tr("Re&ason"): why}, action, done)


def ask_to_sign(
    parent: QWidget,
    title: str,
    to_check: str,
    words: str,
    staff: Sequence[str],
    frozen: bool,
    submit: Callable[[Signing], object],
) -> Form:
    """Both names start empty every time, so that nobody signs as whoever was here before."""
    operator, witness = _staff_box(staff), _staff_box(staff)
    kind = QComboBox()
    why = QLineEdit(maxLength=LONGEST_REASON)
    kind.addItem(tr("Fresh##transfer"), False)
    kind.addItem(tr("Frozen##transfer"), True)
    kind.setCurrentIndex(kind.findData(frozen))
    fields: dict[str, QWidget] = {
        tr("&Operator"): operator,
        tr("&Witness"): witness,
        tr("Re&ason"): why,
        tr("&Transfer##noun"): kind,
    }

    def done() -> None:
        submit(Signing(operator.currentText(), witness.currentText(), why.text(), kind.currentData()))

    return Form(parent, title, words, fields, tr("&Record"), done, to_check)


def _staff_box(staff: Sequence[str]) -> QComboBox:
    box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
    box.addItems(staff)
    box.setCurrentIndex(-1)
    box.setLineEdit(QLineEdit(maxLength=LONGEST_NAME, placeholderText=tr("Choose from the staff, or type a new name")))
    return box


def ask_lab_settings(parent: QWidget, settings: LabSettings, submit: Callable[[LabSettings], object]) -> Form:
    clinic = QLineEdit(settings.clinic, maxLength=LONGEST_NAME, placeholderText=tr("Printed on each transfer sheet"))
    staff = QPlainTextEdit("\n".join(settings.staff), placeholderText=tr("One name on each line"), tabChangesFocus=True)
    most = QSpinBox(minimum=1, maximum=5)
    mosaics = QCheckBox(tr("Rank them, after all other eligible embryos"))
    most.setValue(settings.most_transferred)
    mosaics.setChecked(settings.rank_mosaics)
    fields: dict[str, QWidget] = {
        tr("&Clinic"): clinic,
        tr("S&taff"): staff,
        tr("&Most embryos in one transfer"): most,
        tr("Mosaic &embryos"): mosaics,
    }
    words = tr("These apply to everyone who uses this workspace.")

    def save() -> None:
        names = (line[:LONGEST_NAME] for line in staff.toPlainText().splitlines())
        submit(LabSettings(most.value(), mosaics.isChecked(), clinic.text().strip()).with_staff(names))

    return Form(parent, tr("Lab settings"), words, fields, tr("&Save"), save)


class SheetDialog(PrintPreview):
    """A decision's sheet, to print or to save. `bar` warns of a result that came after the decision."""

    def __init__(
        self, parent: QWidget, actions: Actions, decision: Decision, withdrawal: Withdrawal | None, bar: str = ""
    ) -> None:
        name = tr("Transfer {name} {date}", name=decision.cycle_id, date=decision.made_at[:10])
        since = Notice("problem")
        super().__init__(parent, actions, name, sheet_html(decision, withdrawal, bar), since)
        self.setWindowTitle(tr("Transfer sheet"))
        since.say(bar)

        def write_excel(path: Path, job: Job) -> None:
            write_sheet(decision, withdrawal, path, job, bar)

        def save_excel() -> None:
            actions.save(tr("Save the sheet"), tr("Excel workbook"), f"{name}.xlsx", write_excel)

        self.offer(button(tr("Save for &Excel…"), save_excel))
        self.resize(min(1100, parent.window().width()), self.height())
        self.open()
