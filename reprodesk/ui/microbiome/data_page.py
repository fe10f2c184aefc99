"""The Data page, with quality control, and a way to choose and merge sites."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.evidence.quality import quality_section
from reprodesk.engine.study.store import Store
from reprodesk.ui.microbiome.sites_dialog import SitesDialog
from reprodesk.ui.pages.data import DataPage
from reprodesk.ui.section_view import SectionView
from reprodesk.ui.widgets import button


class MicrobiomeDataPage(DataPage):
    """The Data page, with the Quality tab and the Sites button."""

    erase_prompt = tr("The patient's ID or, where the data has none, the sample's:")

    def build(self) -> QLayout:
        layout = super().build()
        self.sites = button(tr("&Sites…"), self._choose_sites)
        self.tools.insertWidget(1, self.sites)
        self._checked: Cohort | None = None
        self.quality = SectionView()
        self.tabs.insertTab(1, self.quality, tr("&Quality"))
        return layout

    def refresh(self) -> QWidget:
        cohort = self.snapshot.data
        self.sites.setVisible(cohort is not None and len(cohort.sites) > 1)
        if cohort is not self._checked:
            self._checked = cohort
            self._check_quality(cohort)
        return super().refresh()

    def _check_quality(self, cohort: Cohort | None) -> None:
        self.workspace.worker.drop(self.quality)
        self.quality.show_section(None)
        if cohort:
            self.workspace.worker.run(
                lambda job: quality_section(cohort, job), self.quality.show_section, quick=True, topic=self.quality
            )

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
