"""The Data page, with a way to choose and merge sites."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.study.store import Store
from reprodesk.ui.microbiome.sites_dialog import SitesDialog
from reprodesk.ui.pages.data import DataPage
from reprodesk.ui.widgets import button


class MicrobiomeDataPage(DataPage):
    erase_prompt = tr("The patient's ID or, where the data has none, the sample's:")

    def build(self) -> QLayout:
        layout = super().build()
        self.sites = button(tr("&Sites…"), self._choose_sites)
        self.tools.insertWidget(1, self.sites)
        return layout

    def refresh(self) -> QWidget:
        cohort = self.snapshot.data
        self.sites.setVisible(cohort is not None and len(cohort.sites) > 1)
        return super().refresh()

    def _choose_sites(self) -> None:
        if cohort := self.snapshot.data:
            SitesDialog(cohort, self._keep, self.window()).open()

    def _keep(self, cohort: Cohort) -> None:
        told = tr("The sites to compare were saved. Train to use them.")

        def save(store: Store[Cohort, Any], job: Job) -> None:
            store.put_data(replace(store.snapshot.held, merges=cohort.merges, only=cohort.only), job)

        self.workspace.change(
            self.study,
            save,
            lambda _: self.workspace.told.emit(told),
            title=tr("Saving"),
        )
