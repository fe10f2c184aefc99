"""The list of problems and notes, and beside it the ways to settle the one chosen."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QListWidget, QListWidgetItem, QRadioButton, QWidget

from reprodesk.engine.core.fields import Kind
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, shortened
from reprodesk.engine.sheets.problems import Place, Problem, Question
from reprodesk.ui import theme
from reprodesk.ui.importing.draft import UNKNOWN, Draft
from reprodesk.ui.importing.sheet_step import meanings_for
from reprodesk.ui.widgets import STRETCH, Part, across, button, down, label, literal, named, panel

_MOST_LISTED, _MOST_BUTTONS = 300, 4


class ProblemsPane(QWidget):
    jump = Signal(object)  # to a Place

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft, self._problems = draft, list[Problem]()
        self.title = label(role="heading")
        self.list = named(QListWidget(), tr("Problems and notes"))
        self.list.setWordWrap(True)
        self.list.setSpacing(1)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._offer_remedies)
        self.list.itemClicked.connect(self._jump)
        self.list.itemActivated.connect(self._jump)
        self.remedies = QWidget()
        self._row = across((self.list, 5), (self.remedies, 3))
        self.setLayout(down(self.title, (self._row, 1)))

    @property
    def problem(self) -> Problem | None:
        return self._problems[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def refresh(self) -> None:
        problems = self._draft.staged.reading.problems
        blocking = sum(problem.blocking for problem in problems)
        warnings = sum(problem.warning for problem in problems)
        states = [tr("{problems} to settle", problems=counted(blocking, "problem"))] if blocking else []
        states += [counted(warnings, "warning")] if warnings else []
        notes = counted(len(problems) - blocking - warnings, "note")
        self.title.setText(tr("{problems}, and {notes}", problems=", ".join(states) or tr("No problems"), notes=notes))
        self.list.clear()
        self._problems = problems[:_MOST_LISTED]
        for problem in self._problems:
            mark = "✖" if problem.blocking else "⚠" if problem.warning else tr("Note:")
            item = QListWidgetItem(f"{mark} {problem.message}", self.list)
            if problem.blocking or problem.warning:
                item.setBackground(QColor(theme.colours().problem if problem.blocking else theme.colours().warning))
        open_to_change = (row for row, problem in enumerate(self._problems) if problem.question)
        self.list.setCurrentRow(0 if blocking else next(open_to_change, -1))
        self._offer_remedies()

    def _jump(self) -> None:
        if self.problem and self.problem.place:
            self.jump.emit(self.problem.place)

    def _offer_remedies(self) -> None:
        problem, parts = self.problem, list[Part]()
        if problem and problem.question:
            parts += self._answers(problem.question)
            if problem.blocking and (place := problem.place) and len(place.rows):
                parts.append(self._leaving_out(place))
        elif problem and problem.blocking and problem.place and len(problem.place.rows):
            parts += self._repairs(problem, problem.place)
        elif problem and problem.blocking:
            parts.append(label(tr("Settle this under Columns: change how a column is read, or leave the sheet out.")))
        else:
            parts.append(label(tr("Click a line to go to its cell.") if self._problems else "", "faint"))
        old, self.remedies = self.remedies, panel(down(*parts, STRETCH))
        self._row.replaceWidget(old, self.remedies)
        old.hide()
        old.deleteLater()

    def _answers(self, question: Question) -> list[Part]:
        parts: list[Part] = [label(tr("Which is it?"), "heading")]
        if len(question.choices) > _MOST_BUTTONS:
            answers, choices = named(QComboBox(), tr("Answer")), list(question.choices)
            answers.addItems([meaning[0].upper() + meaning[1:] for meaning in question.choices.values()])
            given = self._draft.staged.reading.plan.answers.get(question.key, "")
            answers.setCurrentIndex(choices.index(given) if given in choices else -1)
            answers.activated.connect(lambda index: self._answer(question.key, choices[index]))
            return [*parts, answers]
        for choice, meaning in question.choices.items():
            option = QRadioButton(literal(meaning[0].upper() + meaning[1:]))
            option.setChecked(self._draft.staged.reading.plan.answers.get(question.key, question.default) == choice)
            option.clicked.connect(partial(self._answer, question.key, choice))
            parts.append(option)
        return parts

    def _answer(self, key: str, choice: str, _: bool = True) -> None:
        self._draft.answer(key, choice)

    def _leaving_out(self, place: Place) -> QWidget:
        rows = counted(len(place.rows), "row")
        if len(place.rows) == 1:
            rows = tr("row {row}", row=self._draft.tables[place.sheet].table.rows[place.rows[0]] + 1)
        return button(tr("Leave {rows} out", rows=rows), lambda: self._draft.leave_out(place.sheet, place.rows))

    def _repairs(self, problem: Problem, place: Place) -> list[Part]:
        draft, parts = self._draft, list[Part]()
        field = draft.tables[place.sheet].assignments[place.column].field
        if field and (word := problem.word) is not None:
            choices = meanings_for(field)
            meaning = named(QComboBox(editable=choices.free), tr("Meaning"))
            for value, text in choices.options.items():
                meaning.addItem(text, value)
            meaning.setCurrentIndex(-1)

            def apply() -> None:
                if text := meaning.currentText():
                    draft.give_meaning(
                        place.sheet, place.column, word, meaning.itemData(meaning.findText(text)) or text
                    )

            parts.append(
                across(
                    label(tr('Read "{word}" as', word=shortened(word, 16)), wrap=False),
                    (meaning, 1),
                    button(tr("Apply"), apply),
                )
            )
        elif field and field.kind is not Kind.ID:
            text = tr("Treat {cells} as not recorded", cells=counted(len(place.rows), "cell"))
            parts.append(button(text, lambda: draft.edit(place, UNKNOWN)))
        parts.append(self._leaving_out(place))
        parts.append(button(tr("Go to the cell, to correct it"), self._jump))
        return parts
