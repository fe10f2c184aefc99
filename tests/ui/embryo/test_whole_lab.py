"""A Spanish blastocyst lab's simulated workbook, untouched, from the wizard to a ranking's report."""

from pathlib import Path

import openpyxl
import pytest

from reprodesk.engine.embryo.data.oocytes import is_embryo

FILES = Path(__file__).parents[2] / "files"


def record(user):
    return user.window.workspace.stores["embryo"].snapshot.data


@pytest.mark.usefixtures("one_repeat")
def test_the_workbook_reaches_a_model_and_the_time_lapse_export_adds_no_embryo(user, tmp_path, data_folder):
    user.press("Import a spreadsheet", FILES / "laboratorio.xlsx")
    assert user.wizard.problems.title.text().startswith("1 problem to settle")
    user.press("Day 3")
    user.finish_import()

    lab = record(user)
    retrievals, embryos, transfers = (lab.table(name) for name in ("retrievals", "embryos", "transfers"))
    assert lab.summary == "600 cycles, 4,872 oocytes, 2,891 embryos and 673 transfers"
    assert retrievals["patient_id"].nunique() == 495 and (retrievals["donated"] == "yes").sum() == 61
    assert retrievals["age"][0] == 38 and retrievals["age"].notna().all()
    assert embryos["fertilisation"].value_counts()[["2PN", "1PN", "3PN"]].tolist() == [2891, 113, 151]
    assert embryos["te"].count() == 1568 and (embryos["transferred"] == "yes").sum() == 700
    assert embryos["pgt"].value_counts()[["euploid", "aneuploid"]].tolist() == [187, 250]
    assert (embryos["mosaic_level"] == "low").sum() == 15 and (transfers["frozen_transfer"] == "no").sum() == 158
    assert (transfers["hcg_positive"] == "no").sum() == 294 and (lab.outcomes.stages == "biochemical").sum() == 40
    assert (transfers["n_implanted"] > 0).sum() == 318 and (transfers["live_births"] > 0).sum() == 139
    assert transfers["pregnant"].isna().sum() == 21
    of_lot = lab.embryo_rows()[is_embryo(embryos)].query("media_lot == 'GTL-2605'")
    assert (of_lot["te"].count(), len(of_lot)) == (126, 309)
    stored = repr([table.to_dict() for table in lab.by_level.values()]).encode()
    stored += (data_folder / "My lab.reprodesk").read_bytes()
    assert b"Apellidos" not in stored and b"1986-09-16" not in stored

    user.go_to("Models")
    assert not user.page.shortfalls.isVisible()
    user.press("Train")
    assert user.column(user.page.table, "In use") == ["✓ In use"]
    assert {"age", "expansion", "icm", "te", "asebir", "asebir_d3"} <= set(user.page.snapshot.model.fields)

    user.import_files(FILES / "time-lapse.xlsx")
    timed = record(user).embryos.dropna(subset="t2")
    assert len(record(user).embryos) == 4872 and len(timed) == 29 and timed["idascore"].count() == 29
    assert timed.loc[timed["cycle_id"] == "26/0584", ["embryo_id", "t2"]].values.tolist() == [
        ["1", 26.6],
        ["2", 25.1],
        ["7", 24.4],
    ]

    page = user.go_to("Rank")
    user.find("26/0596")
    ranked = page.ranking.table.dropna(subset="rank")
    in_store = embryos.query("cycle_id == '26/0596' and status == 'frozen'")["embryo_id"]
    assert len(ranked) > 1 and set(ranked["embryo_id"]) == set(in_store)
    user.press("Export", tmp_path / "ranking.xlsx")
    assert "26/0596" in openpyxl.load_workbook(tmp_path / "ranking.xlsx").worksheets[0]["A1"].value


def test_a_missing_age_is_said_before_training(user, tmp_path):
    rows = "".join(f"{n},{'27' * (n < 3)},1,4AA,yes,{n % 2}\n" for n in range(30))
    (path := tmp_path / "lab.csv").write_text("cycle_id,donor_age,embryo_id,gardner,transferred,sacs\n" + rows)
    user.import_files(path)
    user.go_to("Models")
    assert "Age is missing for 100% of the embryos transferred from the patient's own eggs" in user.reads()
