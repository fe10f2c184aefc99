"""The controls that settle one problem, or act on one note."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QPushButton, QRadioButton, QWidget

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, shortened
from reprodesk.engine.sheets.plan import IGNORE
from reprodesk.engine.sheets.problems import Place, Problem, Proposal, Question
from reprodesk.ui.importing.draft import UNKNOWN, Draft
from reprodesk.ui.importing.sheet_step import meanings_for
from reprodesk.ui.pieces import as_link
from reprodesk.ui.widgets import STRETCH, Part, across, button, down, label, literal, named

_MOST_BUTTONS = 4
_MOST_LETTERS_IN_A_ROW = 44


class Remedies(QWidget):
    """The buttons and choices that are offered for one problem."""

    cell_wanted = Signal(object)  # a Place
    meanings_wanted = Signal(object)  # a Place

    def __init__(self, draft: Draft, problem: Problem | None, hint: str) -> None:
        """The hint is shown where there is nothing to do."""
        super().__init__()
        self._draft = draft
        parts = self._controls(problem) if problem else []
        self.setLayout(down(*(parts or [label(hint, "faint")]), STRETCH))

    def _controls(self, problem: Problem) -> list[Part]:
        place = problem.place
        parts: list[Part] = []
        last_resorts: list[Part] = []
        if problem.proposals:
            parts.append(self._accepting(problem.proposals))
        if problem.question:
            parts += self._answers(problem.question)
        if problem.blocking and place and len(place.rows):
            last_resorts.append(as_link(self._leaving_out(place)))
            if not problem.question:
                parts += self._repairs(problem, place)
        elif problem.blocking and not problem.question:
            parts.append(label(tr("Settle this under Columns: change how a column is read, or leave the sheet out.")))
        if place and self._may_ignore(problem, place):
            ignore = partial(self._draft.read_column_as, place.sheet, place.column, IGNORE)
            last_resorts.append(as_link(button(tr("Ignore this column"), ignore)))
        return [*parts, across(*last_resorts, STRETCH)] if last_resorts else parts

    def _accepting(self, proposals: tuple[Proposal, ...]) -> QWidget:
        text = tr("Read {columns} as proposed", columns=counted(len(proposals), "column"))
        return button(text, lambda: self._draft.accept(proposals))

    def _may_ignore(self, problem: Problem, place: Place) -> bool:
        if not place.has_column or (problem.question and IGNORE in problem.question.choices):
            return False
        assignment = self._draft.tables[place.sheet].assignments[place.column]
        return not (assignment.chosen and assignment.target == IGNORE)

    def _answers(self, question: Question) -> list[Part]:
        parts: list[Part] = []
        texts = {choice: meaning[0].upper() + meaning[1:] for choice, meaning in question.choices.items()}
        given = self._draft.staged.reading.plan.answer(question.key)
        if len(texts) > _MOST_BUTTONS:
            choices = list(texts)
            answers = named(QComboBox(), tr("Answer"))
            answers.addItems(list(texts.values()))
            answers.setCurrentIndex(choices.index(given) if given in choices else -1)
            answers.activated.connect(lambda index: self._answer(question.key, choices[index]))
            return [answers]
        for choice, text in texts.items():
            option = QRadioButton(literal(text))
            option.setChecked((given or question.default) == choice)
            option.clicked.connect(partial(self._answer, question.key, choice))
            parts.append(option)
        return [across(*parts, STRETCH)] if sum(map(len, texts.values())) <= _MOST_LETTERS_IN_A_ROW else parts

    def _answer(self, key: str, choice: str, _: bool = True) -> None:
        self._draft.answer(key, choice)

    def _leaving_out(self, place: Place) -> QPushButton:
        rows = counted(len(place.rows), "row")
        if len(place.rows) == 1:
            rows = tr("row {row}", row=self._draft.tables[place.sheet].table.rows[place.rows[0]] + 1)
        return button(tr("Leave {rows} out", rows=rows), lambda: self._draft.leave_out(place.sheet, place.rows))

    def _repairs(self, problem: Problem, place: Place) -> list[Part]:
        go_to_cell = button(tr("Go to the cell"), lambda: self.cell_wanted.emit(place))
        field = self._draft.tables[place.sheet].assignments[place.column].field
        if field is None or not place.has_column:
            return [go_to_cell]
        if field.kind is Kind.ID:
            return [self._retyping(place, problem.word), go_to_cell] if problem.word else [go_to_cell]
        text = tr("Treat {cells} as not recorded", cells=counted(len(place.rows), "cell"))
        by_cell = across(button(text, lambda: self._draft.edit(place, UNKNOWN)), go_to_cell)
        if problem.other_words:
            text = tr("Give each of the {count:,} values a meaning", count=len(problem.words))
            return [button(text, lambda: self.meanings_wanted.emit(place)), by_cell]
        return [self._giving_a_meaning(place, field, problem.word), by_cell] if problem.word else [by_cell]

    def _giving_a_meaning(self, place: Place, field: Field, word: str) -> Part:
        choices = meanings_for(field)
        meaning = named(QComboBox(editable=choices.free), tr("Meaning"))
        for value, text in choices.options.items():
            meaning.addItem(text, value)
        meaning.setCurrentIndex(-1)

        def apply() -> None:
            if text := meaning.currentText():
                value = meaning.itemData(meaning.findText(text)) or text
                self._draft.give_meaning(place.sheet, place.column, word, value)

        return across(_read_as(word), (meaning, 1), button(tr("Apply"), apply))

    def _retyping(self, place: Place, word: str) -> Part:
        typed_again = named(QLineEdit(), tr("Meaning"))

        def apply() -> None:
            if text := typed_again.text().strip():
                self._draft.correct_id(place.sheet, place.column, word, text)

        typed_again.returnPressed.connect(apply)
        return across(_read_as(word), (typed_again, 1), button(tr("Apply"), apply))


def _read_as(word: str) -> QWidget:
    return label(tr('Read "{word}" as', word=shortened(word, 16)), wrap=False)
