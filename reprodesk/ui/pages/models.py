"""Training a model, and the models that the workspace holds."""

from typing import Any

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLayout, QPushButton, QSpinBox, QToolButton, QWidget

from reprodesk.engine.core.files import write_whole
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.study.model_file import SUFFIX
from reprodesk.engine.study.store import Checking
from reprodesk.ui import dialogs, training
from reprodesk.ui.pages.method_meanings import meaning_of
from reprodesk.ui.pages.model_standing import standing_of
from reprodesk.ui.pages.other_data import ask_for_other_data
from reprodesk.ui.pages.page import Page
from reprodesk.ui.pages.replacement import offer_model
from reprodesk.ui.pieces import BadgeLabel, Card, as_link
from reprodesk.ui.sections import EVIDENCE, section_of
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.tokens import SMALL_GAP
from reprodesk.ui.widgets import STRETCH, Facts, Notice, Part, across, button, caption, down, label, panel

_MODEL_FILE = tr("ReproDesk model")
_COLUMNS = [tr("In use"), tr("Trained on"), tr("Method"), tr("Data"), tr("State##of a model"), tr("Check##of a model")]
_METHOD = 2
_MOST_ROWS = 7
_ROWS_BESIDE_ADVANCED = 2
_ALL_THE_ROOM = 1000


class ModelsPage(Page[Any, Any]):
    """The page on which models are trained, loaded, saved and put in use."""

    def build(self) -> QLayout:
        self._listed: set[str] | None = None
        self.shortfalls = Notice("warning")
        self.table = FrameTable(tr("Models"))
        self.table.setProperty("bare", True)
        self.table.row_chosen.connect(self._show_chosen)
        self.use = button(tr("&Use this model"), self._use)
        self.save = button(tr("&Save to a file…"), self._save)
        self.remove = button(tr("&Remove"), self._remove)
        self.test = button(tr("Test on &other data…"), self._test)
        self.facts = Facts(tr("About the model"))
        load = as_link(button(tr("&Load from a file…"), self._load))
        self.workspace.worker.progressed.connect(self._offer_training)
        self._none_yet = label(tr("Trained models are listed here, and kept when you close ReproDesk."), "faint")
        self._listing = panel(down(self.table, across(self.use, self.save, self.test, self.remove, STRETCH)))
        models = Card(self._none_yet, self._listing, title=tr("Your models"), beside=(load,))
        return down(self._answer(), self.shortfalls, models, *self._advanced(), STRETCH)

    def _answer(self) -> Card:
        answer_page = section_of(self.study).answer_page
        self.state = BadgeLabel()
        self.headline = label(role="title")
        self.detail = label()
        self.cautions = label(role="faint")
        self.train = button(tr("&Train"), self._train, main=True)
        self.onward = button(
            tr("&Go to {page}", page=answer_page), lambda: self.act.go_to.emit(self.study, answer_page)
        )
        self.evidence = as_link(button(tr("See the evidence"), lambda: self.act.go_to.emit(self.study, EVIDENCE.title)))
        self.bring_data = button(tr("&Import a spreadsheet…"), lambda: self.act.import_files(self.study), main=True)
        buttons = across(self.bring_data, self.train, self.onward, self.evidence, STRETCH)
        self._card = Card(across(self.state, STRETCH), self.headline, self.detail, self.cautions, buttons)
        return self._card

    def _advanced(self) -> list[Part]:
        self.method = QComboBox()
        self.seed = QSpinBox(maximum=999_999)
        self.meaning = label(role="faint")
        self.method.currentIndexChanged.connect(
            lambda: self.meaning.setText(meaning_of(self.study, self.method.currentData()))
        )
        for name, text in self.store.study.methods.items():
            self.method.addItem(text if self.method.count() else tr("{method} (recommended)", method=text), name)
        self.seed.setToolTip(tr("The same data, method and seed always give the same model."))
        self.checked = QCheckBox(tr("&Check it on unseen patients first"))
        self.checked.setChecked(True)
        seed = caption(tr("S&eed"), self.seed)
        options = across(caption(tr("&Method"), self.method), self.method, seed, self.seed, self.checked, STRETCH)
        self._advanced_card = Card(options, self.meaning, (self.facts, 1))
        self._advanced_card.hide()
        self.advanced = QToolButton(autoRaise=True, arrowType=Qt.ArrowType.RightArrow)
        self.advanced.setText(tr("&Advanced"))
        self.advanced.setCheckable(True)
        self.advanced.setProperty("role", "fold")
        self.advanced.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.advanced.toggled.connect(self._show_advanced)
        return [across(self.advanced, STRETCH), (self._advanced_card, _ALL_THE_ROOM)]

    def _show_advanced(self) -> None:
        shown = self.advanced.isChecked()
        self.advanced.setArrowType(Qt.ArrowType.DownArrow if shown else Qt.ArrowType.RightArrow)
        self._advanced_card.setVisible(shown)
        self.table.setColumnHidden(_METHOD, not shown)
        rows = min(self.table.cells.rowCount(), _ROWS_BESIDE_ADVANCED if shown else _MOST_ROWS)
        height = self.table.horizontalHeader().sizeHint().height()
        self.table.setFixedHeight(height + rows * self.table.verticalHeader().defaultSectionSize() + SMALL_GAP)

    def _show_standing(self) -> None:
        standing = standing_of(self.store.study, self.snapshot)
        self.state.show_badge(standing.badge)
        self._card.set_edge(standing.badge.tone if standing.badge.tone in ("warning", "problem") else "info")
        self.headline.setText(standing.headline)
        for line, text in ((self.detail, standing.detail), (self.cautions, standing.cautions)):
            line.setText(text)
            line.setVisible(bool(text))

    def refresh(self) -> QWidget:
        snapshot = self.snapshot
        model = self.snapshot.model
        self._show_standing()
        self.bring_data.setVisible(snapshot.data is None)
        self.train.setVisible(snapshot.data is not None)
        self.evidence.setVisible(snapshot.data is not None and bool(snapshot.models))
        self._none_yet.setVisible(not snapshot.models)
        self._listing.setVisible(bool(snapshot.models))
        is_current = model is not None and not snapshot.is_stale(model)
        _make_main(self.train, not is_current)
        _make_main(self.onward, is_current)
        self.shortfalls.say("\n".join(snapshot.shortfalls))
        self.onward.setVisible(model is not None and snapshot.data is not None)
        rows = {key: self._row(key, each) for key, each in snapshot.models.items()}
        self.table.show_frame(pd.DataFrame(list(rows.values()), list(rows), _COLUMNS))
        self.table.fit_columns()
        self._show_advanced()
        arrived = [key for key in rows if self._listed is not None and key not in self._listed]
        self._listed = set(rows)
        self.table.choose(next(iter(arrived), snapshot.in_use if model else next(iter(rows), None)))
        self._show_chosen()
        self._offer_training()
        return self.content

    def _row(self, key: str, model: Any) -> list[str]:
        described = self.store.study.describe(model)
        state = tr("Out of date") if self.snapshot.is_stale(model) else tr("Up to date")
        check = described.plain_verdict if model.verdict else tr("Not checked")
        in_use = tr("✓ In use") if key == self.snapshot.in_use else ""
        return [in_use, date_text(described.trained_on), described.method, described.data_size, state, check]

    def _offer_training(self) -> None:
        self.train.setEnabled(
            self.snapshot.data is not None and not self.workspace.worker.running(("train", self.study))
        )

    def _show_chosen(self) -> None:
        model = self.snapshot.models.get(self.table.chosen)
        for each in (self.save, self.test, self.remove):
            each.setEnabled(model is not None)
        self.test.setVisible(self.store.study.checks_saved_models)
        self.use.setEnabled(model is not None and self.table.chosen != self.snapshot.in_use)
        if model is None:
            self.facts.show_facts([], tr("The details of the chosen model are shown here."))
        else:
            described = self.store.study.describe(model)
            self.facts.show_facts(described.facts, " ".join(described.warnings))

    def _train(self) -> None:
        checking = Checking.IF_POSSIBLE if self.checked.isChecked() else Checking.NEVER
        recipe = (self.method.currentData(), self.seed.value())
        training.train(self.workspace, self.window(), self.study, recipe, checking)

    def _loaded(self, key: str, name: str) -> None:
        training.announce(self.workspace, self.window(), self.study, key, tr("Loaded {name}", name=shortened(name)))

    def _use(self) -> None:
        key = self.table.chosen
        model = self.snapshot.models[key]
        is_unfit = model.verdict and model.verdict.unfit
        if not is_unfit or dialogs.confirmed(self, self.store.study.describe(model).plain, tr("Use it anyway")):
            offer_model(self, key)

    def _remove(self) -> None:
        key = self.table.chosen
        line = self.store.study.describe(self.snapshot.models[key]).line
        if dialogs.confirmed(self, tr("Remove this model from the workspace?\n\n{line}", line=line), tr("Remove")):
            self.workspace.write(self.study, lambda store: store.remove_model(key, Job()))

    def _save(self) -> None:
        model = self.snapshot.models[self.table.chosen]
        name = f"{section_of(self.study).title} {model.card.method} {model.card.trained_on}{SUFFIX}"
        self.act.save(tr("Save the model"), _MODEL_FILE, name, lambda path, _: write_whole(path, model.to_bytes()))

    def _test(self) -> None:
        ask_for_other_data(self, self.snapshot.models[self.table.chosen])

    def _load(self) -> None:
        if paths := dialogs.files_to_open(self, tr("Load a model"), _MODEL_FILE, [SUFFIX]):
            self.workspace.change(
                self.study,
                lambda store, job: store.load_model(paths[0], job),
                lambda key: self._loaded(key, paths[0].name),
                title=tr("Loading"),
                quick=True,
            )


def _make_main(pressable: QPushButton, main: bool) -> None:
    pressable.setProperty("role", "main" if main else "")
    pressable.style().polish(pressable)
