"""What the wizard's steps share: they show one sheet at a time, and all the same one."""

from PySide6.QtWidgets import QComboBox, QWidget

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.language import translated
from reprodesk.engine.sheets.preview import NOT_RECORDED
from reprodesk.engine.sheets.problems import Problem
from reprodesk.engine.sheets.typed import TypedTable
from reprodesk.ui.importing.draft import UNKNOWN, Draft
from reprodesk.ui.tables.delegates import Choices


class SheetStep(QWidget):
    """One tab of the import wizard."""

    def __init__(self, draft: Draft, sheets: QComboBox) -> None:
        super().__init__()
        self.draft = draft
        self._sheets = sheets

    @property
    def sheet(self) -> int:
        return self._sheets.currentIndex()

    @property
    def typed(self) -> TypedTable:
        return self.draft.tables[self.sheet]

    def problems_by_column(self) -> dict[int, list[Problem]]:
        """Those that block the import."""
        found: dict[int, list[Problem]] = {}
        for problem in self.draft.staged.reading.problems:
            if problem.blocking and problem.place and problem.place.sheet == self.sheet:
                found.setdefault(problem.place.column, []).append(problem)
        return found

    def unread_words(self) -> dict[int, set[str]]:
        """By column, the texts that need a meaning."""
        found = self.problems_by_column().items()
        return {column: {word for problem in problems for word in problem.words} for column, problems in found}

    def refresh(self) -> None:
        raise NotImplementedError


def meanings_for(field: Field) -> Choices:
    return Choices(
        {**{choice: translated(choice) for choice in field.choices}, UNKNOWN: NOT_RECORDED},
        field.kind is not Kind.CHOICE,
    )
