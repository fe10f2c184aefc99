import openpyxl
import pytest

from reprodesk.engine.core.text import disclaimer
from reprodesk.engine.embryo.study import STUDY


@pytest.mark.usefixtures("one_repeat")
def test_real_data_from_import_to_report_and_back_after_a_restart(user, shared, tmp_path, cli, monkeypatch):
    files = shared / "data/kromp/cycles.csv", shared / "data/kromp/embryos.csv"
    user.press("Import a spreadsheet", *files)
    user.finish_import()
    assert "732 cycles, 1,867 embryos" in user.reads()
    user.press("Train a model")
    user.go_to("Rank")
    user.find("3")

    cli("train", "embryo", *files, "--out", tmp_path / "model")
    expected = cli("rank", tmp_path / "model", *files, "--cycle", "3").table
    assert user.column(user.page.table, "Embryo") == [f"#{each}" for each in expected["embryo_id"]]
    assert user.column(user.page.table, "Order") == ["1st", "2nd", "3rd"]
    user.click_cell(user.page.table, 1)
    bars = user.page.why.waterfall.bars
    assert f"Why #{expected['embryo_id'][1]}?" in user.reads()
    assert bars[-2].end == pytest.approx(float(expected["chance"][1]), abs=1e-9)
    assert [bar.label for bar in bars if bar.kind == "heading"] == ["This embryo", "This cycle"]

    user.press("Export", tmp_path / "report.xlsx")
    book = openpyxl.load_workbook(tmp_path / "report.xlsx")
    rows = list(book["Ranking"].values)
    assert [row[6] for row in rows[-3:]] == pytest.approx(expected["chance"].astype(float).tolist())
    assert any(disclaimer() in str(row[0]) for row in rows)
    assert len(book["Waterfalls"]._images) == 3

    monkeypatch.setattr(STUDY, "train", lambda *_: pytest.fail("trained again"))
    user.restart()
    user.find("3")
    assert user.column(user.page.table, "Embryo") == [f"#{each}" for each in expected["embryo_id"]]
    user.go_to("Models")
    user.press("Train")
    assert "Trained before" in user.reads()
