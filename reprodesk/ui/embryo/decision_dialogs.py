"""The small forms around a decision, and its sheet."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLineEdit, QSpinBox, QTextBrowser, QWidget

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.files import write_whole
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.records.decisions import LONGEST_NAME, LONGEST_REASON, Decision, Withdrawal
from reprodesk.engine.embryo.records.sheet import sheet_html, write_sheet
from reprodesk.engine.embryo.records.store import LabSettings
from reprodesk.ui import printing
from reprodesk.ui.actions import Actions
from reprodesk.ui.widgets import STRETCH, Notice, across, button, caption, down, label, named


class Form(QDialog):
    """Stays open, with the reason in place, for as long as `submit` refuses."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        words: str,
        fields: dict[str, QWidget],
        action: str,
        submit: Callable[[], object],
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.fields, self.problem, self._submit, rows = list(fields.values()), Notice("problem"), submit, QFormLayout()
        for text, field in fields.items():
            rows.addRow(caption(text, field), field)
        agree = button(action, self._try, main=True)
        agree.setDefault(True)
        buttons = across(STRETCH, button(tr("Cancel"), self.reject), agree)
        self.setLayout(down(label(title, "headline"), label(words), rows, self.problem, buttons, margin=14))
        self.setMinimumWidth(520)
        self.finished.connect(self.deleteLater)
        self.open()

    def _try(self) -> None:
        try:
            self._submit()
        except Refusal as refusal:
            self.problem.say(str(refusal))
        else:
            self.accept()


def ask_who_and_why(parent: QWidget, title: str, words: str, action: str, submit: Callable[[str, str], object]) -> Form:
    who, why = (
        QLineEdit(str(QSettings().value("operator", "")), maxLength=LONGEST_NAME),
        QLineEdit(maxLength=LONGEST_REASON),
    )
    who.selectAll()

    def done() -> None:
        submit(who.text(), why.text())
        QSettings().setValue("operator", who.text())

    return Form(parent, title, words, {tr("&Your name or initials"): who, tr("Re&ason"): why}, action, done)


def ask_lab_settings(parent: QWidget, settings: LabSettings, submit: Callable[[LabSettings], object]) -> Form:
    most, mosaics = QSpinBox(minimum=1, maximum=5), QCheckBox(tr("Rank them, after all other eligible embryos"))
    most.setValue(settings.most_transferred)
    mosaics.setChecked(settings.rank_mosaics)
    fields: dict[str, QWidget] = {tr("&Most embryos in one transfer"): most, tr("Mosaic &embryos"): mosaics}
    words = tr("These apply to everyone who uses this workspace.")

    def save() -> None:
        submit(LabSettings(most.value(), mosaics.isChecked()))

    return Form(parent, tr("Lab settings"), words, fields, tr("&Save"), save)


class SheetDialog(QDialog):
    def __init__(
        self, parent: QWidget, actions: Actions, decision: Decision, withdrawal: Withdrawal | None, bar: str = ""
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(tr("Transfer sheet"))
        html = sheet_html(decision, withdrawal, bar)
        name = tr("Transfer {name} {date}", name=decision.cycle_id, date=decision.made_at[:10])
        self.preview = named(QTextBrowser(), tr("Transfer sheet"))
        self.preview.setStyleSheet("QTextBrowser { background: white; color: black; }")
        self.preview.document().setDocumentMargin(16)
        self.preview.setHtml(html)

        def save_pdf() -> None:
            content = printing.pdf_of(html, name)
            actions.save(tr("Save the sheet"), "PDF", f"{name}.pdf", lambda path, _: write_whole(path, content))

        def write_excel(path: Path, job: Job) -> None:
            write_sheet(decision, withdrawal, path, job, bar)

        buttons = across(
            button(tr("Save as PD&F…"), save_pdf),
            button(
                tr("Save for &Excel…"),
                lambda: actions.save(tr("Save the sheet"), tr("Excel workbook"), f"{name}.xlsx", write_excel),
            ),
            STRETCH,
            button(tr("Close"), self.reject),
            button(tr("&Print…"), lambda: printing.print_page(html, self), main=True),
        )
        self.setLayout(down(since := Notice("problem"), (self.preview, 1), buttons, margin=12))
        since.say(bar)
        self.resize(900, parent.window().height() - 30)
        self.finished.connect(self.deleteLater)
        self.open()
