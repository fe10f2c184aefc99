import json

import openpyxl
import pytest
from sklearn.metrics import roc_auc_score

from reprodesk.engine.scan.data.demo import simulated_unit
from tests.engine.scan.shared import model, quick_search, unit

__all__ = ["model", "quick_search", "unit"]


@pytest.fixture
def files(tmp_path, model, unit):
    (tmp_path / "model").write_bytes(model.to_bytes())
    unit.scans.head(30).replace({"patient_id": {"SIM-0002": "=1+1"}}).to_csv(tmp_path / "scans.csv", index=False)
    return tmp_path / "model", tmp_path / "scans.csv"


def test_what_read_prints_is_read_the_same_again(cli, files, tmp_path):
    printed = cli("read", "scan", files[1], "--blank-outcome", "pending").out
    (tmp_path / "again.csv").write_text(printed)
    assert cli("read", "scan", tmp_path / "again.csv", "--blank-outcome", "pending").out == printed
    assert printed.count("\n") == 31


def test_predict_explain_and_the_report_agree(cli, files, tmp_path):
    table = cli("predict", *files, "--out", tmp_path / "a.xlsx").table
    given, withheld = table[table["chance"] != ""], table[table["chance"] == ""]
    why = json.loads(cli("explain", *files, "--id", given["scan_id"].iloc[0]).out)
    total = why["base"] + sum(each["shap"] for each in why["contributions"])
    assert [why["prediction"], total] == pytest.approx([float(given["chance"].iloc[0])] * 2, abs=1e-9)
    refused = cli("explain", *files, "--id", withheld["scan_id"].iloc[0])
    assert (refused.code, refused.out) == (2, "")
    assert withheld["note"].iloc[0] in refused.err
    assert "--against does not apply" in cli("explain", *files, "--id", "1", "--against", "2").err

    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    rows = list(book["Scans"].rows)[-30:]
    assert [row[7].value for row in rows] == [pytest.approx(float(each)) if each else None for each in table["chance"]]
    assert (rows[0][0].value, rows[0][0].data_type) == ("=1+1", "s")
    assert "SIMULATED" in book["Scans"]["A2"].value
    totals = [row[5] for row in book["Contributions"].values if row[2] == "Total"]
    assert totals == pytest.approx(given["chance"].astype(float).tolist())


def test_an_unreadable_outcome_does_not_hold_up_a_prediction(cli, files):
    files[1].write_text("patient_id,GA,CRL,MSD,FH,Outcome\nA,7+3,10,24,yes,see notes\n")
    assert 0.8 < float(cli("predict", *files).table["chance"][0]) < 1


@pytest.mark.parametrize("more", [("", ""), (",Room", ",4")])  # the training file's columns, and others
def test_a_models_centimetres_are_asked_again_or_given_but_never_dropped(cli, unit, tmp_path, more):
    model, scans = tmp_path / "model", tmp_path / "a.csv"
    unit.scans.assign(msd=(unit.scans["msd"] / 10).round(2)).to_csv(scans, index=False)
    cli("train", "scan", scans, "--answer=msd-unit=cm", "--method=logistic", "--out", model)
    scans.write_text("patient_id,ga_lmp,msd,crl,fetal_heart{}\nA,38,2.8,0,no{}\n".format(*more))
    asked = cli("predict", model, scans)
    assert (asked.code, "could be in mm" in asked.err) == (2, True)
    assert "25 mm or more" in cli("predict", model, scans, "--answer=msd-unit=cm").table["note"][0]
    assert "under 4 mm" in cli("predict", model, scans, "--answer=msd-unit=mm").table["note"][0]


@pytest.mark.usefixtures("few_imputations")
def test_validate_gives_every_figure_with_its_interval(cli, unit, tmp_path):
    unit.scans.to_csv(tmp_path / "a.csv", index=False)
    figures = json.loads(cli("validate", "scan", tmp_path / "a.csv", "--method", "logistic", "--repeats", "2").out)
    assert (figures["verdict"], figures["patients"]) == ("signal", 500)
    assert "repeated 2 times" in figures["design"]
    for name in ("auc", "brier", "calibration_slope", "calibration_in_the_large"):
        assert figures[f"{name}_low"] < figures[name] < figures[f"{name}_high"]


def test_real_repeated_visits_train_through_the_users_own_columns(cli, shared, tmp_path):
    visits, own = shared / "data/pregnancy/opt-visits.csv", ("BMI", "Clinic", "Hypertension", "Use.Tob", "PD.avg")
    options = [f"--column={name}=feature" for name in own] + ["--column=Preg.ended...37.wk=miscarried"]
    trained = cli("train", "scan", visits, *options, "--out", tmp_path / "model")
    assert "without the sac, the embryo or the heartbeat" in trained.err
    table = cli("predict", tmp_path / "model", visits).table
    assert (len(table), table["patient_id"].nunique()) == (2166, 823)
    assert (table["reason"] == "ended").mean() == pytest.approx(0.12, abs=0.03)
    assert table["chance"][table["reason"] == ""].astype(float).mean() == pytest.approx(0.88, abs=0.03)
    assert "Say whose" in cli("explain", tmp_path / "model", visits, "--id", "V3").err
    why = json.loads(cli("explain", tmp_path / "model", visits, "--id", "100034/V3").out)
    assert {each["feature"] for each in why["contributions"]} >= {"age", *own}


def test_a_saved_model_is_tested_on_another_units_scans_and_is_not_changed(cli, files, unit, tmp_path):
    other = simulated_unit(300, seed=9)
    other.scans.to_csv(files[1], index=False)
    saved = files[0].read_bytes()
    figures = json.loads(cli("validate", "scan", files[1], "--model", files[0], "--out", tmp_path / "a.xlsx").out)
    assert (figures["verdict"], figures["patients"], files[0].read_bytes()) == ("signal", 300, saved)
    assert {"intercept", "crl_descent"} <= set(figures["equation"]) and "num_leaves" in figures["settings"]

    rows = [row for row in openpyxl.load_workbook(tmp_path / "a.xlsx")["Predictions"].values if row[2] == 1]
    viable, chance = ([row[column] for row in rows] for column in (4, 5))
    assert len(rows) == figures["scans"] == other.eligible.sum()
    assert roc_auc_score(viable, chance) == pytest.approx(figures["auc"])
    assert sum(not row[8] for row in rows) == figures["scans_with_figure"]

    assert "trains nothing" in cli("validate", "scan", files[1], "--model", files[0], "--method", "auto").err
    assert "model of the scan study" in cli("validate", "embryo", files[1], "--model", files[0]).err
