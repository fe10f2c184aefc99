"""Training a model, and the models that the workspace holds."""

from typing import Any

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLayout, QSpinBox, QToolButton, QWidget

from reprodesk.engine.core.files import write_whole
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.study.model_file import SUFFIX
from reprodesk.engine.study.store import Checking
from reprodesk.ui import dialogs, training
from reprodesk.ui.pages.other_data import ask_for_other_data
from reprodesk.ui.pages.page import Page
from reprodesk.ui.pages.replacement import offer_model
from reprodesk.ui.sections import section_of
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.widgets import STRETCH, Facts, Notice, across, button, caption, down, label, panel

_MODEL_FILE = tr("ReproDesk model")
_COLUMNS = [tr("In use"), tr("Trained on"), tr("Method"), tr("Data"), tr("State##of a model"), tr("Check##of a model")]


class ModelsPage(Page[Any, Any]):
    def build(self) -> QLayout:
        answer_page = section_of(self.study).answer_page
        self._listed: set[str] | None = None
        self.headline = label(role="headline")
        self.shortfalls = Notice("warning")
        self.train = button(tr("&Train"), self._train, main=True)
        self.onward = button(
            tr("&Go to {page}", page=answer_page), lambda: self.act.go_to.emit(self.study, answer_page)
        )
        self.table = FrameTable(tr("Models"))
        self.table.row_chosen.connect(self._show_chosen)
        self.use = button(tr("&Use this model"), self._use)
        self.save = button(tr("&Save to a file…"), self._save)
        self.remove = button(tr("&Remove"), self._remove)
        self.test = button(tr("Test on &other data…"), self._test)
        self.facts = Facts(tr("About the model"))
        load = button(tr("&Load from a file…"), self._load)
        self.workspace.worker.progressed.connect(self._offer_training)
        return down(
            across((self.headline, 1), self.onward, self.train),
            self.shortfalls,
            self._advanced(),
            (self.table, 2),
            across(self.use, self.save, self.test, self.remove, STRETCH, load),
            (self.facts, 3),
        )

    def _advanced(self) -> QLayout:
        self.method, self.seed = QComboBox(), QSpinBox(maximum=999_999)
        for name, text in self.store.study.methods.items():
            self.method.addItem(text, name)
        self.seed.setToolTip(tr("The same data, method and seed always give the same model."))
        self.checked = QCheckBox(tr("&Check it on held-out patients before it is used"))
        self.checked.setChecked(True)
        seed = caption(tr("S&eed"), self.seed)
        options = panel(across(caption(tr("&Method"), self.method), self.method, seed, self.seed, self.checked))
        options.hide()
        self.advanced = QToolButton(autoRaise=True, arrowType=Qt.ArrowType.RightArrow)
        self.advanced.setText(tr("&Advanced"))
        self.advanced.setCheckable(True)
        self.advanced.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.advanced.toggled.connect(options.setVisible)
        return across(self.advanced, options, STRETCH)

    def refresh(self) -> QWidget:
        snapshot, model = self.snapshot, self.snapshot.model
        if snapshot.data is None:
            self.headline.setText(tr("Import a spreadsheet to train on, or load a model from a file."))
        elif model is None and (failed := [each.verdict for each in snapshot.models.values() if each.verdict]):
            self.headline.setText(tr("No model is in use. {headline}", headline=failed[0].headline))
        elif model is None:
            self.headline.setText(tr("Press Train to learn from {summary}.", summary=snapshot.data.summary))
        elif snapshot.is_stale(model):
            self.headline.setText(tr("The model in use was trained on other data than you have now. Press Train."))
        else:
            self.headline.setText(
                tr("The model in use is up to date. {verdict}", verdict=model.verdict.headline if model.verdict else "")
            )
        self.shortfalls.say("\n".join(snapshot.shortfalls))
        self.onward.setVisible(model is not None and snapshot.data is not None)
        rows = {key: self._row(key, each) for key, each in snapshot.models.items()}
        self.table.show_frame(pd.DataFrame(list(rows.values()), list(rows), _COLUMNS))
        self.table.fit_columns()
        arrived = [key for key in rows if self._listed is not None and key not in self._listed]
        self._listed = set(rows)
        self.table.choose(next(iter(arrived), snapshot.in_use if model else next(iter(rows), None)))
        self._show_chosen()
        self._offer_training()
        return self.content

    def _row(self, key: str, model: Any) -> list[str]:
        described = self.store.study.describe(model)
        state = tr("Stale: the data has changed") if self.snapshot.is_stale(model) else tr("Current")
        check = model.verdict.headline if model.verdict else tr("Not checked")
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
            self.facts.show_facts([], tr("Trained models are listed above, and kept when you close ReproDesk."))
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
        verdict = self.snapshot.models[key].verdict
        if not (verdict and verdict.unfit) or dialogs.confirmed(self, verdict.sentence, tr("Use it anyway")):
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
