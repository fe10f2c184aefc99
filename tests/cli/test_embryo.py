import json
import re

import openpyxl
import pytest

from reprodesk.engine.core.text import disclaimer
from reprodesk.engine.embryo.ranking.order import COLUMNS
from tests.clinics import clinic_file, trained
from tests.processes import in_another_process


@pytest.fixture
def model(tmp_path):
    (path := tmp_path / "model").write_bytes(trained().to_bytes())
    return path


def test_train_rank_predict_and_explain_agree_and_touch_no_workspace(cli, tmp_path, data_folder):
    data = clinic_file(tmp_path, change=lambda rows: rows.rename(columns={"t2": "First split"}))
    assert cli("train", "embryo", data, "--out", tmp_path / "m", "--column", "First split=embryo_feature").code == 0
    ranked = cli("rank", tmp_path / "m", data).table
    assert list(ranked)[: len(COLUMNS)] == COLUMNS
    single = cli("predict", tmp_path / "m", data).table.query("n_transferred == '1'").iloc[0]
    embryo = cli("read", "embryo", data).table.query("cycle_id == @single.cycle_id and transferred == 'yes'").iloc[0]
    chance = float(ranked.query("cycle_id == @embryo.cycle_id and embryo_id == @embryo.embryo_id")["chance"].item())
    why = json.loads(cli("explain", tmp_path / "m", data, "--cycle", embryo.cycle_id, "--embryo", embryo.embryo_id).out)
    assert [1 - float(single["p_none"]), why["prediction"]] == pytest.approx([chance, chance])
    assert why["base"] + sum(each["shap"] for each in why["contributions"]) == pytest.approx(chance)
    assert "First split" in [each["feature"] for each in why["contributions"]]
    assert not data_folder.exists()


def test_validate_prints_its_verdict_and_a_checked_model_carries_it(cli, tmp_path):
    data = clinic_file(tmp_path)
    found = json.loads(cli("validate", "embryo", data, "--out", tmp_path / "evidence.xlsx").out)
    assert found["verdict"] == "no_difference" and found["auc_low"] < found["auc"] < found["auc_high"]
    book = openpyxl.load_workbook(tmp_path / "evidence.xlsx")
    assert book.worksheets[0]["A1"].value == "Not clearly different from the ASEBIR grade."
    assert next(row[1] for row in book.worksheets[0].values if row[0] == "Model") == pytest.approx(found["auc"])

    cli("train", "embryo", data, "--check", "--out", tmp_path / "m")
    run = cli("rank", tmp_path / "m", data, "--cycle", "SIM-0001", "--out", tmp_path / "rank.xlsx")
    assert found["sentence"] in run.err
    lines = [str(row[0]) for row in openpyxl.load_workbook(tmp_path / "rank.xlsx").active.values]
    assert any("about as well as grading alone" in line for line in lines)


def test_rank_loads_none_of_the_slow_libraries_that_it_does_not_need(model, tmp_path):
    (data := tmp_path / "today.csv").write_text("cycle_id;embryo_id;asebir;bmi\n1;1;A;21,5\n1;2;B;21,5\n")
    code = """
        from reprodesk.cli import main
        assert main(["rank", os.environ["MODEL"], str(path)]) == 0
        print("slow:", *{"openpyxl", "xlsxwriter", "clevercsv", "scipy.stats", "statsmodels"} & set(sys.modules))
    """
    assert in_another_process(data, code, MODEL=str(model)).stdout.splitlines()[-1] == "slow:"


def test_text_stays_text_in_csv_and_in_excel(cli, model, tmp_path):
    (data := tmp_path / "today.csv").write_text(
        'cycle_id,embryo_id,asebir\n=1+1,@a$b^$,A\n=1+1,007,B\n=1+1,"x\x07y",C\n'
    )
    run = cli("rank", model, data, "--out", tmp_path / "report.xlsx")
    assert run.table[["cycle_id", "embryo_id"]].values.tolist()[:2] == [["'=1+1", "'@a$b^$"], ["'=1+1", "007"]]
    book = openpyxl.load_workbook(tmp_path / "report.xlsx")
    assert not [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.data_type in ("f", "e")]
    sheet = book["Ranking"]
    first = sheet[sheet.freeze_panes].row
    assert [cell.value for cell in sheet[first + 1][:3]] == ["=1+1", 2, "007"]
    assert sheet.cell(first, 7).number_format == "0.0%" and sheet.sheet_properties.pageSetUpPr.fitToPage
    assert all("SIMULATED" in each.oddFooter.left.text and disclaimer() in each.oddFooter.left.text for each in book)


def test_status_bars_an_embryo_until_looking_back(cli, model, tmp_path):
    (data := tmp_path / "today.csv").write_text(
        "cycle_id,embryo_id,asebir,status,pgt\n1,1,A,transferred,\n1,2,B,frozen,\n1,3,A,frozen,mosaic\n"
    )
    for options, expected in (([], ["2", "3"]), (["--look-back"], ["1", "2", "3"]), (["--mosaic", "unranked"], ["2"])):
        assert cli("rank", model, data, *options).table.query("rank != ''")["embryo_id"].tolist() == expected


@pytest.mark.parametrize(
    "command, said",
    [
        ("rank MODEL DATA --cycle 99", 'no cycle "99"'),
        ("explain MODEL DATA --cycle SIM-0001 --embryo 99", 'no embryo "99"'),
        ("explain MODEL DATA --id 1", "--cycle ID and --embryo ID"),
        ("rank DATA DATA", "not a ReproDesk model"),
        ("rank MODEL missing.csv", "Cannot open"),
        ("train embryo DATA --out DATA", "would replace"),
        ("train embryo DATA --out lab.reprodesk", "would replace a workspace"),
        ("rank MODEL DATA --out lab.reprodesk", "must end in .xlsx"),
        ("predict MODEL DATA --out chances.pdf", "must end in .xlsx"),
        ("validate embryo DATA --out lab.rdmodel", "must end in .xlsx"),
        ("predict MODEL DATA --id 1", "--id does not apply"),
        ("train embryo DATA --out nowhere/m", "Cannot write"),
        ("train embryo DATA --out m --method magic", "anchored, em-logistic"),
        ("train embryo DATA --out m --column n_transferred=cycle_feature", "cannot be a feature"),
    ],
)
def test_a_refusal_exits_2_with_its_cause(cli, model, tmp_path, monkeypatch, command, said):
    monkeypatch.chdir(tmp_path)
    names = {"MODEL": model, "DATA": clinic_file(tmp_path, size=60)}
    run = cli(*(names.get(word, word) for word in command.split()))
    assert (run.code, run.out) == (2, "") and re.search(said, run.err)
