import threading
from dataclasses import replace

import openpyxl
import pytest
from PySide6.QtCore import QEvent, QMimeData, QObject, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QInputDialog

from reprodesk.engine.core.text import disclaimer
from reprodesk.engine.embryo.study import STUDY
from reprodesk.ui import failures
from reprodesk.ui.sections import section_of
from tests.clinics import clinic, clinic_file, trained


def snapshot(user):
    return user.window.workspace.stores["embryo"].snapshot


def as_if_real(model):
    return replace(model, card=replace(model.card, simulated=False))


@pytest.fixture
def lab(user, tmp_path):
    """With data, and a model loaded from a file."""
    user.import_files(clinic_file(tmp_path))
    (tmp_path / "saved.rdmodel").write_bytes(as_if_real(trained()).to_bytes())
    user.go_to("Models")
    user.press("Load from a file", tmp_path / "saved.rdmodel")
    return user


@pytest.mark.usefixtures("one_repeat")
def test_the_demo_opens_on_today_ranks_is_marked_and_never_mixes_with_real_data(lab, tmp_path, monkeypatch):
    user, real = lab, snapshot(lab).fingerprint
    monkeypatch.setattr(STUDY, "demo", lambda: clinic(100))
    user.menu("Try with demo data")
    assert user.window.sidebar.entry[1].title == "Today"
    user.go_to("Rank")
    assert user.column(user.page.table, "Order")[0].startswith("1st") and user.page.why.waterfall.bars
    assert "all the data here is simulated" in user.reads()
    user.import_files(clinic_file(tmp_path))
    assert not user.window.workspace.is_demo and snapshot(user).fingerprint == real


def test_a_model_from_elsewhere_is_marked_and_saves_again_unchanged(lab, tmp_path):
    assert lab.column(lab.page.table, "State") == ["Out of date"]
    lab.press("Save to a file", tmp_path / "again.rdmodel")
    assert (tmp_path / "again.rdmodel").read_bytes() == as_if_real(trained()).to_bytes()
    lab.go_to("Rank")
    assert "has not been checked" in lab.reads()


def test_a_model_of_simulated_data_gives_real_embryos_no_chance(user, tmp_path):
    user.import_files(clinic_file(tmp_path))
    (tmp_path / "demo.rdmodel").write_bytes(trained().to_bytes())
    user.go_to("Models")
    user.press("Load from a file", tmp_path / "demo.rdmodel")
    table = user.go_to("Rank").table
    assert "trained on simulated data" in user.reads() and "%" not in "".join(user.column(table, "Chance"))


def test_two_embryos_are_compared_and_a_search_for_nobody_says_so(lab):
    page = lab.go_to("Rank")
    first, second = lab.column(page.table, "Embryo")[:2]
    lab.choose(page.why.against, f"embryo {second}")
    assert f"Why {first} before {second}?" in lab.reads()
    bars = page.why.waterfall.bars
    assert [bars[-2].end, bars[0].start] == pytest.approx(page.ranking.table["chance"].iloc[:2].tolist())
    assert (
        page.why.waterfall.pictures.png().startswith(b"\x89PNG")
        and f"Chance of {first}".encode() in page.why.waterfall.pictures.svg()
    )
    lab.find("nobody")
    assert 'Nothing matches "nobody"' in lab.reads() and page.situation.title in lab.reads()


def test_a_waterfall_does_not_wait_for_training_and_cancel_changes_nothing(lab, monkeypatch):
    user, before = lab, snapshot(lab)

    def endless(_, job, *__):
        while True:
            job.report("Training", 0.5)
            threading.Event().wait(0.01)

    monkeypatch.setattr(STUDY, "train", endless)
    user.press("Train", wait=False)
    assert not user.button("Train").isEnabled()
    user.window.go_to("embryo", "Rank")
    user.qtbot.waitUntil(
        lambda: bool(user.page.why.waterfall.bars) and user.window.progress.cancel.isVisible(), timeout=60_000
    )
    user.press("Cancel")
    assert snapshot(user) is before and "Nothing was changed" in user.reads()


@pytest.mark.usefixtures("one_repeat", "blank_pictures")
def test_the_evidence_opens_with_its_verdict_and_leads_to_the_rank_page(lab, tmp_path):
    lab.menu("Import a spreadsheet", clinic_file(tmp_path, size=200))
    lab.press("Replace")  # other cycles under the same IDs
    lab.press("Lift these")
    lab.finish_import()
    user, page = lab, lab.go_to("Evidence")
    user.press("Train again and check")
    user.press("Use the new model")
    assert page.headline.text() == "Not clearly different from the ASEBIR grade."
    views = {page.tabs.tabText(index): page.tabs.widget(index) for index in range(page.tabs.count())}
    for view in views.values():
        page.tabs.setCurrentWidget(view)
        user.wait()
    assert "160 trials to run" in user.reads()
    user.press("Export to Excel", tmp_path / "evidence.xlsx")
    assert openpyxl.load_workbook(tmp_path / "evidence.xlsx").sheetnames[:-1] == list(views)[:-1]

    page.tabs.setCurrentWidget(views["First choices"])
    table = views["First choices"].tables[0]
    cycle, first = table.text_at(0, 0), table.text_at(0, 1).split()[0]
    user.click_cell(table, 0)
    user.key(table, Qt.Key.Key_Return)
    assert user.page.cycle_id == cycle and user.column(user.page.table, "Embryo")[0] == first
    assert "disagree on the first choice" in user.reads() and "about as well as grading alone" in user.reads()


def test_the_data_sorts_filters_and_copies(lab):
    page, rows = lab.go_to("Data"), clinic(120).flat
    page.tabs.setCurrentIndex(1)
    page.table.horizontalHeader().setSortIndicator(list(rows).index("amh"), Qt.SortOrder.DescendingOrder)
    lab.type_into(page.search, "sim-001")
    expected = rows[rows["cycle_id"].str.startswith("SIM-001")].sort_values("amh", ascending=False, kind="stable")
    assert lab.column(page.table, "Cycle ID") == expected["cycle_id"].tolist()
    page.table.selectRow(0)
    lab.key(page.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    header, row = (line.split("\t") for line in QGuiApplication.clipboard().text().splitlines())
    assert float(row[header.index("AMH (ng/mL)")]) == expected["amh"].max()


@pytest.mark.usefixtures("one_repeat")
def test_back_up_erase_and_restore(lab, tmp_path, monkeypatch):
    user, whole = lab, snapshot(lab).fingerprint
    user.menu("Back up", tmp_path / "backup.reprodesk")
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("SIM-P0003", True))
    user.go_to("Data")
    user.press("Erase a patient")
    assert "for good" in user.asked[0] and "SIM-P0003" not in set(snapshot(user).data.retrievals["patient_id"])
    monkeypatch.setattr(STUDY, "demo", lambda: clinic(100))
    user.menu("Try with demo data")
    user.menu("Restore", tmp_path / "backup.reprodesk")
    assert "in My lab with" in user.asked[-1] and not user.window.workspace.is_demo
    assert snapshot(user).fingerprint == whole and snapshot(user).model is not None

    (tmp_path / "bad.reprodesk").write_bytes(b"not one" * 200)
    for action in ("Restore", "Open a workspace"):
        user.menu(action, tmp_path / "bad.reprodesk")
        assert "bad.reprodesk is damaged" in user.window.refusal.text() and snapshot(user).fingerprint == whole


def test_a_workspace_that_will_not_open_says_so_and_offers_a_restore(lab, tmp_path):
    user, path = lab, lab.window.workspace.path
    user.menu("Back up", tmp_path / "backup.reprodesk")
    user.quit()
    path.write_bytes(path.read_bytes()[:9000])
    user.start()
    assert "is damaged" in user.reads()
    user.press("Restore a backup", tmp_path / "backup.reprodesk")
    assert len(snapshot(user).data.retrievals) == 120


def test_the_blank_template_filled_in_is_read_whole(user, tmp_path):
    user.press("Save a blank template", path := tmp_path / "template.xlsx")
    book = openpyxl.load_workbook(path)
    assert '"A,B,C,D"' in [rule.formula1 for rule in book["Embryos"].data_validations.dataValidation]
    assert all(cell.comment for cell in book["Retrievals"][1])
    book["Retrievals"].append(["007", "P1", None, 33, None, 22.5, None, 0, "ICSI", 8])
    book["Transfers"].append(["007", "2025-03-20", "1", "no", 9, 246, 1])
    book["Embryos"].append(["007", "1", *[None] * 7, 5, "4AA", "A"])
    book.save(path)

    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(path)])
    modifiers = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, content, *modifiers))
    user.wait()
    assert not [problem for problem in user.wizard.draft.staged.reading.problems if "neither used" in problem.message]
    user.finish_import()
    assert snapshot(user).data.flat.loc[0, ["cycle_id", "bmi", "gardner", "n_implanted"]].tolist() == [
        "007",
        22.5,
        "4AA",
        1,
    ]


def test_a_fault_gives_a_dialog_and_a_log_without_patient_data(user):
    user.window.workspace.worker.run(lambda _: {}["Patient 4711"], lambda _: None)
    with pytest.raises(KeyError):
        user.wait()
    assert "ReproDesk has a fault" in user.reads()
    assert "KeyError" in failures.log_path().read_text() and "4711" not in failures.log_path().read_text()


def test_about_says_what_it_is_not(user):
    user.menu("About")
    assert disclaimer() in user.reads()


def test_no_part_of_a_page_flashes_as_a_window_of_its_own(user, qapp, tmp_path):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                shown.append(type(watched).__name__)
            return False

    user.import_files(clinic_file(tmp_path))
    user.quit()
    shown, watcher = [], Watcher()
    qapp.installEventFilter(watcher)
    try:
        user.start()
        for page in section_of("embryo").pages:
            user.go_to(page.title)
    finally:
        qapp.removeEventFilter(watcher)
    assert shown == ["MainWindow"]
