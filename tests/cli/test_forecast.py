from dataclasses import replace

import openpyxl
import pytest

from tests.clinics import trained
from tests.yielding_lab import yielding_model


@pytest.fixture
def consultations(tmp_path):
    (path := tmp_path / "consultations.csv").write_text("cycle_id,age,amh\n=A,31,3.5\nB,41,\nC,52,0.2\n")
    return path


def test_forecast_prints_figures_or_the_reason_and_writes_the_same_to_excel(cli, tmp_path, consultations):
    (model := tmp_path / "model").write_bytes(yielding_model().to_bytes())
    table = cli("forecast", model, consultations, "--out", tmp_path / "forecast.xlsx").table
    young, older, beyond = table.to_dict("records")
    assert float(young["oocytes_low"]) < float(young["oocytes"]) < float(young["oocytes_high"])
    assert float(young["blastocysts"]) > float(older["blastocysts"])
    assert float(young["p_nothing"]) < float(older["p_nothing"])
    assert 0 < float(young["chance"]) < float(young["chance_2"]) < float(young["chance_3"]) < 1
    assert [name for name, value in beyond.items() if value] == ["cycle_id", "note"] and "is 52" in beyond["note"]
    sheet = openpyxl.load_workbook(tmp_path / "forecast.xlsx")["Forecast"]
    first = sheet[sheet[sheet.freeze_panes].row]
    assert (first[0].value, first[0].data_type) == ("=A", "s")
    assert first[1].value == pytest.approx(float(young["oocytes"]))


def test_a_published_method_gives_the_counts_and_says_why_it_gives_no_chance(cli, tmp_path, consultations):
    (model := tmp_path / "model").write_bytes(replace(trained("em-forest"), yields=yielding_model().yields).to_bytes())
    young = cli("forecast", model, consultations).table.iloc[0]
    assert float(young["oocytes"]) > 0 and not young["chance"] and "transfers as unrelated" in young["note"]


def test_a_model_without_stages_is_refused(cli, tmp_path, consultations):
    (model := tmp_path / "model").write_bytes(trained().to_bytes())
    run = cli("forecast", model, consultations)
    assert run.code == 2 and "Train it again" in run.err and not run.out
