"""Typing a cycle in, or correcting it: by keyboard or by pasting from Excel, with Undo."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack
from PySide6.QtWidgets import QAbstractItemDelegate, QWidget

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, band_of, band_text
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.tables import Row, rows_of
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.as_of import AsOf, at_choice
from reprodesk.engine.embryo.ranking.caveats import MOSAICS, tag
from reprodesk.engine.embryo.records import handling, pasting, removing
from reprodesk.engine.embryo.records.grid_fields import grid_fields
from reprodesk.engine.embryo.records.overriding import overridden_exclusions
from reprodesk.engine.embryo.records.renaming import rename_embryo
from reprodesk.engine.embryo.records.store import EmbryoStore
from reprodesk.engine.embryo.records.typed_cells import CycleEditor, EmbryoCells
from reprodesk.engine.workspace.edit_log import Change
from reprodesk.ui import dialogs
from reprodesk.ui.embryo.sheet_grid import SheetGrid
from reprodesk.ui.open_workspace import OpenWorkspace
from reprodesk.ui.pages.history import show_history
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tokens import GAP
from reprodesk.ui.widgets import Notice, across, button, down, label


class _Entry(QUndoCommand):
    """Undoing and redoing add lines to the log, as the entry itself did."""

    def __init__(self, save: Callable[[list[Change]], bool], changes: list[Change], undoing: list[Change]) -> None:
        super().__init__()
        self._save = save
        self.changes = changes
        self.undoing = undoing

    def redo(self) -> None:
        self.setObsolete(not self._save(self.changes))

    def undo(self) -> None:
        self._save(self.undoing)


class GradesGrid(QWidget):
    """The two grids in which a cycle and its embryos are typed. Each entry is saved at once."""

    edited = Signal()

    def __init__(self, workspace: OpenWorkspace, store: EmbryoStore) -> None:
        super().__init__()
        self._workspace = workspace
        self._store = store
        self._cycle_id = ""
        self.is_saving = False  # so that the page can tell these changes from others
        self._model: Model | None = None
        self._of_cycle: list[Field] = []
        self._of_embryo: list[Field] = []
        self._ids: list[str] = []
        self._state: tuple[object, ...] = ()  # what the grid was last filled from
        self.history = QUndoStack(self)
        self._asked_about: list[Change] | None = None  # changes that would override an exclusion
        self.anyway = button(tr("Change it anyway"), self._override)
        self.problem = Notice("problem", self.anyway, button(tr("Dismiss (Esc)"), self._dismiss))
        self.use_file = button(tr("Use the file's values (*)"), lambda: self._change(CycleEditor.use_the_files_values))
        self.cycle = SheetGrid(tr("This cycle"))
        self.embryos = SheetGrid(tr("Grades"))
        for grid in (self.cycle, self.embryos):
            grid.escaped.connect(self._dismiss)
            grid.focused.connect(partial(self._choose, grid))
        self.cycle.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.cycle.cells.on_edit = lambda _, column, text: self._set_cycle({self._of_cycle[column]: text})
        self.cycle.pasted.connect(self._paste_cycle)
        self.cycle.emptied.connect(
            lambda: self._set_cycle({self._of_cycle[i.column()]: "" for i in self.cycle.selectedIndexes()})
        )
        self.embryos.cells.on_edit = self._edit_embryo
        self.embryos.cells.row_title = lambda row: tag(name) if (name := self._id_at(row)) else ""
        # Once the first column has scrolled away, each row still says whose it is.
        self.embryos.horizontalScrollBar().valueChanged.connect(
            lambda at: self.embryos.verticalHeader().setVisible(at > 0)
        )
        self.embryos.pasted.connect(self._paste_embryos)
        self.embryos.emptied.connect(self._empty_embryos)
        self.undo = button(tr("&Undo"), self._undo)
        self.redo = button(tr("Redo"), self._redo)
        for each, keys, can in (
            (self.undo, "Ctrl+Z", self.history.canUndoChanged),
            (self.redo, "Ctrl+Y", self.history.canRedoChanged),
        ):
            each.setShortcut(keys)
            each.setEnabled(False)
            can.connect(each.setEnabled)
        hint = label(tr("Type in the last row to add an embryo, or paste from Excel."), "faint")
        self.remove_cycle = button(tr("Remove cycle…"), self._remove_cycle)
        removers = button(tr("Remo&ve embryo"), self._remove), self.remove_cycle
        self.past = button(tr("&History…"), self._show_history)
        self.past.setToolTip(tr("Who typed what in the chosen cell, and when."))
        self._chosen = self.embryos
        tools = across((hint, 1), self.use_file, self.past, self.undo, self.redo, *removers)
        self.setLayout(down(self.cycle, (self.embryos, 1), self.problem, tools))

    def show_cycle(self, cycle_id: str, model: Model | None) -> None:
        """After anything else has changed the cycle, Undo could only overwrite that."""
        if (cycle_id, self._store.log, self._store.imported) != self._state:
            self.history.clear()
        if self.has_problem:  # it must not go unseen with its cycle
            self._workspace.worker.refused.emit(f"{self._cycle_id}: {self.problem.text()}")
        self._stop("")
        self._cycle_id = cycle_id
        self._model = model
        self._fill()

    @property
    def has_problem(self) -> bool:
        return bool(self.problem.text())

    def _stop(self, why: str, asked_about: list[Change] | None = None) -> None:
        """Nothing more is taken until the user has seen why."""
        self.problem.say(why and tr("{why} Nothing was changed.", why=why))
        self._asked_about = asked_about
        self.anyway.setVisible(asked_about is not None)
        self.cycle.locked = self.embryos.locked = bool(why)

    def _dismiss(self) -> None:
        if not self.cycle.hasFocus():
            self.embryos.setFocus()
        self._stop("")

    def _override(self) -> None:
        if (changes := self._asked_about) is not None:
            self._dismiss()
            self._push(changes)

    def _undo(self) -> None:
        entry = self.history.command(self.history.index() - 1)
        if isinstance(entry, _Entry) and self._may_lift(entry.undoing):
            self.history.undo()

    def _redo(self) -> None:
        entry = self.history.command(self.history.index())
        if isinstance(entry, _Entry) and self._may_lift(entry.changes):
            self.history.redo()

    def _may_lift(self, changes: list[Change]) -> bool:
        question = overridden_exclusions(self._store.editor(self._cycle_id), changes)
        return not question or dialogs.confirmed(self, question, tr("Change it"))

    def finish_typing(self) -> None:
        for grid in (self.cycle, self.embryos):
            if editor := grid.indexWidget(grid.currentIndex()):
                grid.commitData(editor)
                grid.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def start_typing(self) -> None:
        self.cycle.setCurrentIndex(self.cycle.cells.index(0, 1))
        self.cycle.setFocus()

    def _fill(self) -> None:
        self._state = (self._cycle_id, self._store.log, self._store.imported)
        editor = self._store.editor(self._cycle_id)
        cycle = at_choice(editor.cycle, AsOf(look_back=False))
        of_cycle, of_embryo = grid_fields(self._model, cycle)
        self._of_cycle = of_cycle
        self._of_embryo = of_embryo
        facts = rows_of(cycle.retrievals)[0] | rows_of(cycle.transfers)[0]
        embryos = rows_of(cycle.embryos)
        self._ids = [each["embryo_id"] for each in embryos]
        self.embryos.verticalHeader().viewport().update()
        typed_over = editor.typed_over()
        self.use_file.setVisible(bool(typed_over))
        self.remove_cycle.setVisible(removing.is_removable(editor))

        def shown(field: Field, values: Row, record: str | None) -> Cell:
            text = _text(field, values)
            if field.name in typed_over.get(record or "", ()):
                tip = tr("Entered by hand. The file has {value}.", value=_text(field, editor.in_file[record or ""]))
                return Cell(f"{text} *", tip, "warning", text)
            entered = field.name in editor.log.standing.get(record or "", ())
            return Cell(text, tr("Entered by hand.") if entered else "", editing=text)

        def cycle_cell(_: int, column: int) -> Cell:
            return shown(of_cycle[column], facts, editor.record_for(of_cycle[column]))

        def embryo_cell(row: int, column: int) -> Cell:
            if row == len(embryos):
                return Cell("" if column else tr("new##embryo"), tone="faint", editing="")
            name = embryos[row]["embryo_id"]
            record = editor.embryos[name]
            if not column:
                return Cell(tag(name), tone="strong", editing=None if record in editor.in_file else name)
            return shown(of_embryo[column], embryos[row], record)

        self.cycle.show_cells(_headings(of_cycle, after_a_transfer=bool(editor.cycle.done.any())), 1, cycle_cell)
        self.embryos.show_cells(_headings(of_embryo), len(embryos) + 1, embryo_cell)
        for grid in (self.cycle, self.embryos):
            grid.fit_columns(narrow=True)
        widest = max(map(self.fontMetrics().horizontalAdvance, self._ids), default=0)
        self.embryos.setColumnWidth(0, max(self.embryos.columnWidth(0), round(1.15 * widest) + 4 * GAP))
        too_wide = self.cycle.horizontalHeader().length() > self.width()
        bar = self.cycle.horizontalScrollBar().sizeHint().height() if too_wide else 0
        self.cycle.setFixedHeight(self.cycle.horizontalHeader().sizeHint().height() + self.cycle.rowHeight(0) + bar + 4)

    def _choose(self, grid: SheetGrid) -> None:
        self._chosen = grid

    def _show_history(self) -> None:
        at = self._chosen.currentIndex()
        field = (self._of_embryo if self._chosen is self.embryos else self._of_cycle)[max(0, at.column())]
        record = self._store.editor(self._cycle_id).record_for(field, self._id_at(max(0, at.row())))
        if record is None:
            self._workspace.told.emit(tr("Nothing has been typed there."))
        else:  # the dialog names the record from the whole data, which may not have caught up yet
            self._workspace.change(
                "embryo",
                lambda store, job: store.settle(job),
                lambda _: show_history(self, self._store, record, field.name),
                quick=True,
            )

    def _id_at(self, row: int) -> str | None:
        return self._ids[row] if row < len(self._ids) else None

    def _change(self, change: Callable[[CycleEditor], list[Change]]) -> None:
        if self.has_problem:
            return
        editor = self._store.editor(self._cycle_id)
        try:
            changes = change(editor)
        except Refusal as refusal:
            self._stop(str(refusal))
            return
        placed = {each.record: str(each.value) for each in changes if each.field == "stored_at" and each.value}
        places = {name: placed[record] for name, record in editor.embryos.items() if record in placed}
        doubts = handling.doubts_about_places(self._store, self._cycle_id, places)
        if question := " ".join(filter(None, [overridden_exclusions(editor, changes), *doubts])):
            self._stop(question, changes)
        elif changes:
            self._push(changes)

    def _push(self, changes: list[Change]) -> None:
        self.history.push(_Entry(self._save, changes, self._store.log.undoing(changes)))

    def _save(self, changes: list[Change]) -> bool:
        self.is_saving = True
        saved = self._workspace.write("embryo", lambda _: self._store.write(changes))
        self.is_saving = False
        self._stop("")
        self._fill()
        self.edited.emit()
        return saved

    def _set_cycle(self, cells: dict[Field, str]) -> None:
        self._change(lambda editor: editor.cycle_cells(cells))

    def _set_embryos(self, rows: Callable[[], Sequence[EmbryoCells]]) -> None:
        self._change(lambda editor: editor.embryo_cells(rows()))

    def _edit_embryo(self, row: int, column: int, text: str) -> None:
        if not column and (old := self._id_at(row)):
            self._change(lambda editor: rename_embryo(editor, old, text))
        else:
            self._set_embryos(lambda: [(self._id_at(row), {self._of_embryo[column]: text})])

    def _paste_cycle(self, text: str) -> None:
        start = max(0, self.cycle.currentIndex().column())
        self._change(lambda editor: editor.cycle_cells(pasting.pasted_cycle(text, self._of_cycle, start)))

    def _paste_embryos(self, text: str) -> None:
        at = self.embryos.currentIndex()
        self._set_embryos(
            lambda: pasting.pasted_rows(text, self._of_embryo, max(0, at.column()), self._ids, max(0, at.row()))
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
            self._change(lambda editor: removing.remove_embryos(editor, ids))

    def _remove_cycle(self) -> None:
        question = tr("Remove cycle {cycle_id} and all that was typed into it?", cycle_id=self._cycle_id)
        if dialogs.confirmed(self, question, tr("Remove")):
            self._stop("")
            self._workspace.write(
                "embryo", lambda _: self._store.write(removing.remove_cycle(self._store.editor(self._cycle_id)))
            )


def _text(field: Field, values: Row) -> str:
    if field.name == "pgt" and values.get("pgt") == "mosaic":
        return MOSAICS.get(values.get("mosaic_level", ""), field.cell_text("mosaic"))
    band = values.get(band_of(field.name))
    return band_text(band) if band else field.cell_text(values.get(field.name))


def _headings(fields: Sequence[Field], after_a_transfer: bool = False) -> list[Heading]:
    """On two lines, to keep the columns narrow."""

    def folded(text: str) -> str:
        spaces = [at for at, letter in enumerate(text) if letter == " "]
        at = min(spaces, key=lambda each: abs(2 * each - len(text)), default=None)
        return text if at is None else f"{text[:at]}\n{text[at + 1 :]}"

    def title(field: Field) -> str:
        """The grid's transfer is the one to come, which must not be taken for the one that she has had."""
        return tr("Next transfer is frozen") if after_a_transfer and field.name == "frozen_transfer" else field.heading

    return [
        Heading(folded(title(field)), tr("Accepts: {accepted}. {note}", accepted=field.accepted, note=field.note))
        for field in fields
    ]
