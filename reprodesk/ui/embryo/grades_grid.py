"""Typing a cycle in, or correcting it: by keyboard or by pasting from Excel, with Undo."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QUndoCommand, QUndoStack
from PySide6.QtWidgets import QAbstractItemDelegate, QWidget

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import natural_key
from reprodesk.engine.embryo.data.cohort import AT_TRANSFER, Cohort, Entry
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.as_of import AsOf, at_choice
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.records import typed_cells
from reprodesk.engine.embryo.records.entries import Record, records
from reprodesk.engine.embryo.records.store import EmbryoStore
from reprodesk.ui import dialogs
from reprodesk.ui.open_workspace import OpenWorkspace
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import CellTable
from reprodesk.ui.widgets import Notice, across, button, down, label


class _Grid(CellTable):
    """Behaves as a spreadsheet does: typing replaces a cell, Tab moves along and Enter down."""

    pasted = Signal(str)
    emptied = Signal()
    escaped = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name, whole_rows=False)
        self.locked = False  # after a refusal, or whatever was typed next would land one cell early
        self.setShowGrid(True)
        self.setAlternatingRowColors(False)
        self.horizontalHeader().setStretchLastSection(False)

    def event(self, event: QEvent) -> bool:
        """Tab would leave the table before keyPressEvent saw it. With Ctrl, and at the last cell, it still does."""
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress:
            along = {Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}.get(Qt.Key(event.key()), 0)
            if along and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                return self.focusNextPrevChild(along > 0)
            if along and (self.locked or self._move(0, along)):
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.locked:
            if event.key() == Qt.Key.Key_Escape:
                self.escaped.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.indexWidget(self.currentIndex()):
            self._move(1, 0)
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.pasted.emit(QGuiApplication.clipboard().text())
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.emptied.emit()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        hints = QAbstractItemDelegate.EndEditHint
        super().closeEditor(editor, hints.NoHint)
        down_by, along = {
            hints.SubmitModelCache: (1, 0),
            hints.EditNextItem: (0, 1),
            hints.EditPreviousItem: (0, -1),
        }.get(hint, (0, 0))
        if (down_by or along) and not self.locked and not self._move(down_by, along) and along:
            self.focusNextPrevChild(along > 0)

    def _move(self, down_by: int, along: int) -> bool:
        """False at the edge."""
        index, width = self.currentIndex(), self.cells.columnCount()
        row, column = divmod((index.row() + down_by) * width + index.column() + along, width or 1)
        if inside := 0 <= row < self.cells.rowCount():
            self.setCurrentIndex(self.cells.index(row, column))
        return inside


class _Change(QUndoCommand):
    def __init__(self, save: Callable[[Entry | None], bool], before: Entry | None, after: Entry) -> None:
        super().__init__()
        self._save, self._before, self._after = save, before, after

    def redo(self) -> None:
        self.setObsolete(not self._save(self._after))

    def undo(self) -> None:
        self._save(self._before)


class GradesGrid(QWidget):
    edited = Signal()

    def __init__(self, workspace: OpenWorkspace, store: EmbryoStore) -> None:
        super().__init__()
        self._workspace, self._store, self._cycle_id = workspace, store, ""
        self.is_saving = False  # so that the page can tell these changes from others
        self._model: Model | None = None
        self._of_cycle: list[Field] = []
        self._of_embryo: list[Field] = []
        self._ids: list[str] = []
        self.history = QUndoStack(self)
        self._asked_about: Entry | None = None  # a change that would lift a bar
        self.anyway = button(tr("Change it anyway"), self._lift)
        self.problem = Notice("problem", self.anyway, button(tr("Dismiss (Esc)"), self._dismiss))
        self.use_file = button(tr("Use the file's values (*)"), lambda: self._change(typed_cells.with_the_files_values))
        self.cycle, self.embryos = _Grid(tr("This cycle")), _Grid(tr("Grades"))
        for grid in (self.cycle, self.embryos):
            grid.escaped.connect(self._dismiss)
        self.cycle.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.cycle.cells.on_edit = lambda _, column, text: self._set_cycle({self._of_cycle[column]: text})
        self.cycle.pasted.connect(self._paste_cycle)
        self.cycle.emptied.connect(
            lambda: self._set_cycle({self._of_cycle[i.column()]: "" for i in self.cycle.selectedIndexes()})
        )
        self.embryos.cells.on_edit = self._edit_embryo
        self.embryos.pasted.connect(self._paste_embryos)
        self.embryos.emptied.connect(self._empty_embryos)
        self.undo, self.redo = button(tr("&Undo"), self.history.undo), button(tr("Redo"), self.history.redo)
        for each, keys, can in (
            (self.undo, "Ctrl+Z", self.history.canUndoChanged),
            (self.redo, "Ctrl+Y", self.history.canRedoChanged),
        ):
            each.setShortcut(keys)
            each.setEnabled(False)
            can.connect(each.setEnabled)
        hint = label(tr("Type in the last row to add an embryo, or paste from Excel."), "faint")
        self.remove_cycle = button(tr("Remove cycle…"), self._remove_cycle)
        removing = button(tr("Remo&ve embryo"), self._remove), self.remove_cycle
        tools = across((hint, 1), self.use_file, self.undo, self.redo, *removing)
        self.setLayout(down(self.cycle, (self.embryos, 1), self.problem, tools))

    def show_cycle(self, cycle_id: str, model: Model) -> None:
        """After anything else has changed the cycle, Undo could only overwrite that."""
        self.history.clear()
        if self.has_problem:  # it must not go unseen with its cycle
            self._workspace.worker.refused.emit(f"{self._cycle_id}: {self.problem.text()}")
        self._stop("")
        self._cycle_id, self._model = cycle_id, model
        self.remove_cycle.setVisible(self._store.is_removable(cycle_id))
        self._fill()

    @property
    def has_problem(self) -> bool:
        return bool(self.problem.text())

    def _stop(self, why: str, asked_about: Entry | None = None) -> None:
        """Nothing more is taken until the user has seen why."""
        self.problem.say(why and tr("{why} Nothing was changed.", why=why))
        self._asked_about = asked_about
        self.anyway.setVisible(asked_about is not None)
        self.cycle.locked = self.embryos.locked = bool(why)

    def _dismiss(self) -> None:
        if not self.cycle.hasFocus():
            self.embryos.setFocus()
        self._stop("")

    def _lift(self) -> None:
        if (entry := self._asked_about) is not None:
            self._dismiss()
            self._push(entry)

    def finish_typing(self) -> None:
        for grid in (self.cycle, self.embryos):
            if editor := grid.indexWidget(grid.currentIndex()):
                grid.commitData(editor)
                grid.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def start_typing(self) -> None:
        self.cycle.setCurrentIndex(self.cycle.cells.index(0, 1))
        self.cycle.setFocus()

    def _fill(self) -> None:
        assert self._model
        cycle = at_choice(whole := self._store.cycle(self._cycle_id), AsOf(look_back=False))
        self._of_cycle, self._of_embryo = of_cycle, of_embryo = typed_cells.grid_fields(self._model, cycle)
        facts, entry = records(cycle.cycles)[0], self._store.entry(self._cycle_id)
        embryos = sorted(records(cycle.embryos), key=lambda each: natural_key(each["embryo_id"]))
        self._ids = [each["embryo_id"] for each in embryos]

        in_file = {each["embryo_id"]: each for each in records(whole.imported.embryos)}
        cycle_in_file = {
            name: v for row in records(whole.imported.cycles) for name, v in row.items() if name not in AT_TRANSFER
        }
        pairs = [
            (cycle_in_file, entry["cycle"]),
            *((in_file[name], entry["embryos"].get(name) or {}) for name in in_file),
        ]
        differing = sum(theirs[name] != ours[name] for theirs, ours in pairs for name in theirs.keys() & ours.keys())
        self.use_file.setVisible(differing > 0)

        def shown(field: Field, values: Record, entered: Record, theirs: Record) -> Cell:
            name, text = field.name, field.cell_text(values.get(field.name))
            if name in entered and theirs.get(name) not in (None, values.get(name)):
                tip = tr("Entered by hand. The file has {value}.", value=field.cell_text(theirs[name]))
                return Cell(f"{text} *", tip, "warning", text)
            return Cell(text, tr("Entered by hand.") if name in entered else "", editing=text)

        def cycle_cell(_: int, column: int) -> Cell:
            return shown(of_cycle[column], facts, entry["cycle"] | entry["coming"], cycle_in_file)

        def embryo_cell(row: int, column: int) -> Cell:
            if row == len(embryos):
                return Cell("" if column else tr("new##embryo"), tone="faint", editing="")
            name = embryos[row]["embryo_id"]
            if not column:
                return Cell(tag(name), tone="strong", editing=None if name in in_file else name)
            return shown(of_embryo[column], embryos[row], entry["embryos"].get(name) or {}, in_file.get(name, {}))

        self.cycle.show_cells(_headings(of_cycle), 1, cycle_cell)
        self.embryos.show_cells(_headings(of_embryo), len(embryos) + 1, embryo_cell)
        for grid in (self.cycle, self.embryos):
            grid.fit_columns(narrow=True)
        too_wide = self.cycle.horizontalHeader().length() > self.window().width() // 2
        bar = self.cycle.horizontalScrollBar().sizeHint().height() * too_wide
        self.cycle.setFixedHeight(self.cycle.horizontalHeader().sizeHint().height() + self.cycle.rowHeight(0) + bar + 4)

    def _id_at(self, row: int) -> str | None:
        return self._ids[row] if row < len(self._ids) else None

    def _change(self, change: Callable[[Entry, Cohort], Entry]) -> None:
        cycle_id, store = self._cycle_id, self._store
        if self.has_problem:
            return
        try:
            after = change(store.entry(cycle_id), cycle := store.cycle(cycle_id))
        except Refusal as refusal:
            self._stop(str(refusal))
            return
        if question := typed_cells.exclusions_overridden(after, cycle):
            self._stop(question, after)
        else:
            self._push(after)

    def _push(self, after: Entry) -> None:
        cycle_id, store = self._cycle_id, self._store

        def save(entry: Entry | None) -> bool:
            self.is_saving = True
            saved = self._workspace.write("embryo", lambda _: store.put_entry(cycle_id, entry))
            self.is_saving = False
            self._stop("")
            self._fill()
            self.edited.emit()
            return saved

        self.history.push(_Change(save, store.entries.get(cycle_id), after))

    def _set_cycle(self, cells: dict[Field, str]) -> None:
        self._change(lambda entry, cycle: typed_cells.with_cycle_cells(entry, cycle, cells))

    def _set_embryos(self, rows: Callable[[], Sequence[tuple[str | None, dict[Field, str]]]]) -> None:
        self._change(lambda entry, cycle: typed_cells.with_embryo_cells(entry, cycle, rows()))

    def _edit_embryo(self, row: int, column: int, text: str) -> None:
        if not column and (old := self._id_at(row)):
            self._change(lambda entry, cycle: typed_cells.with_embryo_renamed(entry, cycle, old, text))
        else:
            self._set_embryos(lambda: [(self._id_at(row), {self._of_embryo[column]: text})])

    def _paste_cycle(self, text: str) -> None:
        start = max(0, self.cycle.currentIndex().column())
        self._change(lambda entry, cycle: typed_cells.with_pasted_cycle(entry, cycle, text, self._of_cycle, start))

    def _paste_embryos(self, text: str) -> None:
        at = self.embryos.currentIndex()
        self._set_embryos(
            lambda: typed_cells.pasted_rows(text, self._of_embryo, max(0, at.column()), self._ids, max(0, at.row()))
        )

    def _empty_embryos(self) -> None:
        rows: dict[str | None, dict[Field, str]] = {}
        for index in self.embryos.selectedIndexes():
            if index.column() and (embryo_id := self._id_at(index.row())):
                rows.setdefault(embryo_id, {})[self._of_embryo[index.column()]] = ""
        if rows:
            self._set_embryos(lambda: list(rows.items()))

    def _remove(self) -> None:
        if ids := list(filter(None, {self._id_at(index.row()) for index in self.embryos.selectedIndexes()})):
            self._change(lambda entry, cycle: typed_cells.without_embryos(entry, cycle, ids))

    def _remove_cycle(self) -> None:
        question = tr("Remove cycle {cycle_id} and all that was typed into it?", cycle_id=self._cycle_id)
        if dialogs.confirmed(self, question, tr("Remove")):
            self._stop("")
            self._workspace.write("embryo", lambda _: self._store.put_entry(self._cycle_id, None))


def _headings(fields: Sequence[Field]) -> list[Heading]:
    """On two lines, to keep the columns narrow."""

    def folded(text: str) -> str:
        spaces = [at for at, letter in enumerate(text) if letter == " "]
        at = min(spaces, key=lambda each: abs(2 * each - len(text)), default=None)
        return text if at is None else f"{text[:at]}\n{text[at + 1 :]}"

    return [
        Heading(folded(field.heading), tr("Accepts: {accepted}. {note}", accepted=field.accepted, note=field.note))
        for field in fields
    ]
