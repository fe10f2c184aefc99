import os
import re
import subprocess
import sys

import pytest

from reprodesk.cli import couples
from tests.yielding_lab import yielding_model

EMBRYOS = "patient_id,cycle_id,age,embryo_id,day,gardner,status\n" + "".join(
    f"P{cycle},{cycle},34,{embryo},5,4AA,{'discarded' if cycle == 3 else 'frozen'}\n"
    for cycle in (1, 2, 3)
    for embryo in (1, 2)
)


@pytest.fixture
def model(tmp_path):
    (tmp_path / "model").write_bytes(yielding_model().to_bytes())
    return tmp_path / "model"


@pytest.fixture
def women(tmp_path):
    (tmp_path / "women.csv").write_text("cycle_id,age,amh\nA,31,3.5\nB,41,\nC,52,0.2\n")
    return tmp_path / "women.csv"


@pytest.fixture
def written(monkeypatch, qapp):
    pages, write_pdf = [], couples.write_pdf
    monkeypatch.setattr(couples, "write_pdf", lambda *given: (pages.extend(given[1]), write_pdf(*given)))
    return pages


def pages_in(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def test_a_forecast_is_written_with_no_display(model, women, tmp_path):
    command = [sys.executable, "-m", "reprodesk", "forecast", model, women, "--out", tmp_path / "x.pdf"]
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    done = subprocess.run([*command, "--language", "es"], env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0 and "a page for 2 of 3" in done.stderr and "Based on age" in done.stdout
    assert pages_in(tmp_path / "x.pdf") == 2


def test_each_patient_with_a_chance_has_a_page_with_her_own_figure(cli, model, tmp_path, written):
    (tmp_path / "embryos.csv").write_text(EMBRYOS.replace("P2,2,34", "P2,2,41"))
    options = "--out", tmp_path / "x.pdf", "--language", "es", "--clinic", "Norte"
    table = cli("outlook", model, tmp_path / "embryos.csv", *options).table
    assert pages_in(tmp_path / "x.pdf") == 2 and table["chance"][2] == ""
    for page, patient_id, chance in zip(written, table["patient_id"], table["chance"], strict=False):
        assert f"Paciente {patient_id}" in page and "Norte" in page
        assert f"como usted, alrededor de {round(100 * float(chance))} " in page


def test_one_retrieval_can_be_named(cli, model, women, tmp_path, written):
    table = cli("forecast", model, women, "--cycle", "B", "--out", tmp_path / "x.pdf").table
    assert table["cycle_id"].tolist() == ["B"] and len(written) == 1
    assert "Cycle B · 41 years" in written[0] and f"you, about {round(100 * float(table['chance'][0]))} " in written[0]


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (["--cycle", "C", "--out", "x.pdf"], "is 52"),
        (["--cycle", "D", "--out", "x.pdf"], 'no cycle "D"'),
        (["--out", "x.pdf"], "at most 2 retrievals"),
        (["--out", "x.txt"], "must end in"),
        (["--out", "x.xlsx", "--language", "es"], "Add --out X.pdf"),
    ],
)
def test_a_refusal_writes_nothing(cli, model, women, tmp_path, monkeypatch, options, why):
    monkeypatch.setattr(couples, "MOST_COUPLES", 2)
    monkeypatch.chdir(tmp_path)
    run = cli("forecast", model, women, *options)
    assert run.code == 2 and why in run.err and not run.out and not list(tmp_path.glob("x.*"))
