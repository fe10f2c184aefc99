"""Tables made from public data, each spoiled in one of the ways that studies are."""

import json

import pytest


@pytest.fixture
def inputs(shared):
    return shared / "inputs/microbiome"


@pytest.mark.parametrize("name", ["null", "depth", "cases-filtered", "batch"])
def test_healthy_people_with_arbitrary_labels_give_no_evidence(cli, inputs, name):
    figures = json.loads(cli("validate", "microbiome", inputs / f"{name}.csv").out)
    assert figures["verdict"] == "no_evidence" and figures["auc_low"] < 0.5


@pytest.mark.parametrize(("name", "header"), [("repeat-donor", "Donor"), ("ferritina", "Ferritina")])
def test_a_column_that_could_make_a_signal_is_asked_about(cli, inputs, name, header):
    run = cli("validate", "microbiome", inputs / f"{name}.csv")
    assert run.code == 2 and f'"{header}"' in run.err and "--answer" in run.err


def test_a_real_signal_holds_in_another_centre_and_scores_only_what_it_can(cli, inputs, tmp_path):
    model = tmp_path / "crc.rdmodel"
    assert "It adds to Age and BMI" in cli("train", "microbiome", inputs / "crc-train.csv", "--out", model).err
    outside = json.loads(cli("validate", "microbiome", inputs / "crc-external.csv", "--model", model).out)
    assert outside["verdict"] == "signal" and outside["auc_low"] < 0.77 < outside["auc_high"]
    assert float(cli("predict", model, inputs / "crc-one-full.csv").table["chance"][0]) > 0.9
    for name in ("crc-one-filtered", "crc-new-100reads", "vaginal"):
        rows = [line.split(",") for line in cli("predict", model, inputs / f"{name}.csv").out.splitlines()[1:]]
        assert {row[1] for row in rows} == {""}
