"""The scene of each picture in the manual, set in the real window with simulated data."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

import pandas as pd
from PySide6.QtWidgets import QApplication, QPushButton

from reprodesk.engine.core import language
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.records.agenda import Agenda
from reprodesk.engine.microbiome.data.demo import simulated_cohort
from reprodesk.engine.scan.data.demo import simulated_unit
from reprodesk.ui.application import configure, make_window
from reprodesk.ui.embryo.day import today_in
from reprodesk.ui.embryo.quality.forms import ask_for_limits
from reprodesk.ui.operator_name import remember_operator
from reprodesk.ui.sections import section_of
from scripts.photographer import Photographer
from scripts.workspace_scenes import workspace

_REGRADED = 3


def importing(camera: Photographer) -> None:
    camera.save("start")
    data = camera.start_import(section_of("embryo"))
    camera.save("import")
    camera.press(camera.front.next)

    regraded = data.flat.copy()
    regraded.loc[regraded.index[regraded["asebir"] == "B"][-_REGRADED:], "asebir"] = "C"
    camera.window.act.import_files("embryo", [camera.write("Simulated later export.csv", regraded)])
    camera.save_and_close("update")


def _rank_next_transfer(camera: Photographer, frozen: bool) -> Any:
    workspace = camera.window.workspace
    coming = Agenda(workspace.stores["embryo"].snapshot.data, today_in(workspace)).transfers()
    rank = camera.page("embryo", tr("Rank"))
    rank.show_record(next(each.cycle_id for each in coming if each.frozen == frozen))
    camera.wait()
    return rank


def embryos(camera: Photographer) -> None:
    camera.open_demo("embryo")
    camera.save("today")
    rank = _rank_next_transfer(camera, frozen=False)
    camera.save("embryo")
    camera.press(rank.edit)
    camera.save("grades")
    camera.press(rank.edit)
    _rank_next_transfer(camera, frozen=True)
    camera.save("frozen")
    rank.steps.change_settings()
    camera.save_and_close("lab-settings")
    for title, name in (
        (tr("Outcomes"), "outcomes"),
        (tr("Models"), "models"),
        (tr("Evidence"), "embryo-evidence"),
    ):
        camera.page("embryo", title)
        camera.save(name)


def outlook_and_quality(camera: Photographer) -> None:
    camera.open_demo("embryo")
    _rank_next_transfer(camera, frozen=True)
    outlook = camera.page("embryo", tr("Outlook"))
    camera.save("outlook")
    camera.press(outlook.embryos.couple)
    camera.save_and_close("couple")
    outlook.tabs.setCurrentWidget(outlook.retrieval)
    camera.wait()  # its cards are laid out only after the forecast has come
    camera.save("forecast")
    quality = camera.page("embryo", tr("Lab quality"))
    camera.save("quality")
    camera.press(quality.look)
    camera.save("quality-finding")
    ask_for_limits(quality, quality.store, lambda: None)
    camera.save_and_close("limits")


def records(camera: Photographer) -> None:
    """Last among the embryo scenes, as its decision changes the demo."""
    camera.open_demo("embryo")
    data = camera.page("embryo", tr("Data"))
    data.tabs.setCurrentWidget(data.rows)
    camera.save("rows")
    rank = _rank_next_transfer(camera, frozen=True)
    camera.press(rank.bar.look_back)
    camera.save("look-back")
    camera.press(rank.bar.look_back)
    camera.press(rank.record)
    operator, witness = camera.front.fields[:2]
    operator.setCurrentText("Sim A")
    witness.setCurrentText("Sim B")
    camera.press(next(each for each in camera.front.findChildren(QPushButton) if each.isDefault()))
    camera.front.reject()  # its sheet
    outcomes = camera.page("embryo", tr("Outcomes"))
    outcomes.tabs.setCurrentWidget(outcomes.decisions)
    camera.save("decisions")


def scans(camera: Photographer) -> None:
    camera.start_import(section_of("scan"))
    camera.save_and_close("scan-import")
    camera.open_demo("scan")
    assess = camera.page("scan", tr("Assess"))
    camera.save("scan")
    camera.press(assess.add_scan)
    camera.save("scan-form")
    assess.form.closed.emit()
    camera.page("scan", tr("Outcomes")).table.selectRow(0)
    camera.save("scan-outcomes")
    _test_on_other_data(camera, "scan", simulated_unit(women=400, seed=1).flat)


def microbiome(camera: Photographer) -> None:
    camera.start_import(section_of("microbiome"))
    camera.front.tabs.setCurrentWidget(camera.front.columns)
    camera.save_and_close("microbiome-import")
    camera.open_demo("microbiome")
    camera.page("microbiome", section_of("microbiome").answer_page)
    camera.save("microbiome")
    camera.page("microbiome", tr("Evidence"))
    camera.save("microbiome-evidence")
    outside = simulated_cohort(seed=1, effect=2).flat
    for name in ("patient_id", "sample_id"):  # or they would be taken for the demo's own women
        outside[name] = outside[name].str.replace("SIM-", "SIM-OUT-")
    _test_on_other_data(camera, "microbiome", outside)


def _test_on_other_data(camera: Photographer, study: str, table: pd.DataFrame) -> None:
    models = camera.page(study, tr("Models"))
    camera.press(models.test, camera.write("Simulated other unit.csv", table))
    camera.press(camera.front.next)
    camera.save_and_close(f"{study}-other-data")


SCENES = (importing, embryos, outlook_and_quality, records, scans, microbiome, workspace)
_TRANSLATED = (importing, embryos)


def photograph(application: QApplication, folder: Path, wanted: Collection[str]) -> None:
    """`wanted` names the scenes to take. If it is empty, all those of this language are taken."""
    scenes = SCENES if language.code() == "en" else _TRANSLATED
    if unknown := set(wanted) - {scene.__name__ for scene in scenes}:
        raise SystemExit(f"No such scene: {', '.join(sorted(unknown))}")
    configure(application)
    remember_operator("Demo")
    window = make_window()
    window.resize(1366, 768)
    window.show()
    camera = Photographer(window, folder)
    camera.wait()
    for scene in scenes:
        if not wanted or scene.__name__ in wanted:
            scene(camera)
    window.close()
