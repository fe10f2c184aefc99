"""The scene of each picture in the manual, set in the real window with simulated data."""

from pathlib import Path
from typing import Any

from PIL import Image
from PySide6.QtWidgets import QApplication, QPushButton

from reprodesk.engine.core import language
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.records.agenda import Agenda
from reprodesk.engine.reports.delimited import write_csv
from reprodesk.ui.application import configure, make_window
from reprodesk.ui.embryo.day import today_in
from reprodesk.ui.main_window import MainWindow
from reprodesk.ui.manual import folder_of_language
from reprodesk.ui.operator_name import remember_operator
from reprodesk.ui.sections import section_of
from reprodesk.ui.self_test import Tour

_REGRADED = 3


class Photographer(Tour):
    def __init__(self, window: MainWindow, folder: Path) -> None:
        super().__init__(window, folder)
        pages = folder_of_language()
        self._pictures = pages / "pictures"
        self._text = "".join(page.read_text(encoding="utf-8") for page in pages.rglob("*.md"))

    def save(self, name: str) -> None:
        """Of whatever is in front, if a page in this language shows that picture."""
        self.wait()
        if f"pictures/{name}.png)" in self._text:
            path = self._pictures / f"{name}.png"
            path.parent.mkdir(exist_ok=True)
            self.front.grab().save(str(path))
            Image.open(path).convert("RGB").quantize(255, dither=Image.Dither.NONE).save(path, optimize=True)

    def save_and_close(self, name: str) -> None:
        self.save(name)
        self.front.reject()

    def open_demo(self, study: str) -> None:
        self.window.act.try_demo(study)
        self.wait()
        self.window.workspace.told.emit("")

    def page(self, study: str, title: str) -> Any:
        return self.visit(section_of(study), title)

    def importing(self) -> None:
        self.save("start")
        data = self.start_import(section_of("embryo"))
        self.save("import")
        self.press(self.front.next)

        regraded = data.flat.copy()
        regraded.loc[regraded.index[regraded["asebir"] == "B"][-_REGRADED:], "asebir"] = "C"
        export = self._folder / "Simulated later export.csv"
        with export.open("w", encoding="utf-8", newline="") as stream:
            write_csv(regraded, stream)
        self.window.act.import_files("embryo", [export])
        self.save_and_close("update")

    def embryos(self) -> None:
        self.open_demo("embryo")
        self.save("today")
        workspace = self.window.workspace
        coming = Agenda(workspace.stores["embryo"].snapshot.data, today_in(workspace)).transfers()
        rank = self.page("embryo", tr("Rank"))
        rank.show_record(next(each.cycle_id for each in coming if not each.frozen))
        self.save("embryo")
        self.press(rank.edit)
        self.save("grades")
        self.press(rank.edit)
        rank.show_record(next(each.cycle_id for each in coming if each.frozen))
        self.save("frozen")
        rank.steps.change_settings()
        self.save_and_close("lab-settings")
        for title, name in (
            (tr("Outcomes"), "outcomes"),
            (tr("Models"), "models"),
            (tr("Evidence"), "embryo-evidence"),
        ):
            self.page("embryo", title)
            self.save(name)

    def outlook_and_quality(self) -> None:
        outlook = self.page("embryo", tr("Outlook"))
        self.save("outlook")
        outlook.tabs.setCurrentWidget(outlook.retrieval)
        self.wait()  # its cards are laid out only after the forecast has come
        self.save("forecast")
        quality = self.page("embryo", tr("Lab quality"))
        self.save("quality")
        self.press(quality.look)
        self.save("quality-finding")

    def records(self) -> None:
        """Last among the embryo scenes, as its decision changes the demo."""
        data = self.page("embryo", tr("Data"))
        data.tabs.setCurrentWidget(data.rows)
        self.save("rows")
        rank = self.page("embryo", tr("Rank"))
        self.press(rank.bar.look_back)
        self.save("look-back")
        self.press(rank.bar.look_back)
        self.press(rank.record)
        operator, witness = self.front.fields[:2]
        operator.setCurrentText("Sim A")
        witness.setCurrentText("Sim B")
        self.press(next(each for each in self.front.findChildren(QPushButton) if each.isDefault()))
        self.front.reject()  # its sheet
        outcomes = self.page("embryo", tr("Outcomes"))
        outcomes.tabs.setCurrentWidget(outcomes.decisions)
        self.save("decisions")

    def scans(self) -> None:
        self.open_demo("scan")
        assess = self.page("scan", tr("Assess"))
        self.save("scan")
        self.press(assess.add_scan)
        self.save("scan-form")
        assess.form.closed.emit()
        self.page("scan", tr("Outcomes"))
        self.save("scan-outcomes")

    def microbiome(self) -> None:
        self.open_demo("microbiome")
        self.page("microbiome", section_of("microbiome").answer_page)
        self.save("microbiome")
        self.page("microbiome", tr("Evidence"))
        self.save("microbiome-evidence")


def photograph(application: QApplication, folder: Path) -> None:
    configure(application)
    remember_operator("Demo")
    window = make_window()
    window.resize(1366, 768)
    window.show()
    photographer = Photographer(window, folder)
    photographer.wait()
    photographer.importing()
    photographer.embryos()
    if language.code() == "en":  # only the first pages are translated
        photographer.outlook_and_quality()
        photographer.records()
        photographer.scans()
        photographer.microbiome()
    window.close()
