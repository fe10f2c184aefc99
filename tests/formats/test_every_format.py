"""What any released format saved opens whole. Each numbered folder has a README of what it holds."""

import io
import json
import re
import sqlite3
import zipfile
from contextlib import closing

import openpyxl
import pandas as pd
import pytest

from reprodesk.engine.microbiome.model.trained import Model as MicrobiomeModel
from reprodesk.engine.studies import NAMES
from reprodesk.engine.study import model_file
from scripts.update_translations import catalogue
from scripts.write_format_fixture import COMMANDS, FORMAT, FORMATS, decisions_as_shown
from tests.engine.embryo.lab import Lab
from tests.formats import saved

every_format = pytest.mark.parametrize("folder", saved.FOLDERS, ids=lambda folder: folder.name)
ANSWERS = sorted(FORMATS.glob("*/*-answers.csv"))
TABLES = [path for name in NAMES for path in sorted(FORMATS.glob(f"*/{name}-table.csv"))]


def named(path):
    return f"{path.parent.name}-{path.stem}"


def test_every_format_up_to_todays_has_its_folder(tmp_path):
    numbers = sorted(int(folder.name) for folder in saved.FOLDERS)
    assert numbers == list(range(1, FORMAT + 1)), "run python -m scripts.write_format_fixture"
    newest = FORMATS / str(FORMAT)
    with closing(sqlite3.connect(saved.copy_of(newest / "lab.reprodesk", tmp_path))) as file:
        assert file.execute("PRAGMA user_version").fetchone() == (FORMAT,)
    for name in NAMES:
        with zipfile.ZipFile(newest / f"{name}.rdmodel") as model:
            assert json.loads(model.read("manifest.json"))["format"] == model_file.FORMAT_VERSION


@pytest.mark.parametrize("table", TABLES, ids=named)
def test_the_data_is_the_same_value_for_value_at_every_opening(table, tmp_path):
    path = saved.copy_of(table.with_name("lab.reprodesk"), tmp_path)
    shown = saved.in_format_1_columns if table.parent == saved.FORMAT_1 else saved.printed
    for _ in range(2):
        with saved.opened(path, table.stem.removesuffix("-table")) as store:
            saved.assert_same_table(shown(store.data), pd.read_csv(table))


@every_format
def test_decisions_sheets_and_lab_settings_are_intact(folder, tmp_path):
    with saved.opened(saved.copy_of(folder / "lab.reprodesk", tmp_path)) as store:
        assert decisions_as_shown(store) == json.loads((folder / "decisions.json").read_text("utf-8"))
        assert (store.lab.most_transferred, store.lab.rank_mosaics) == (3, False)
        assert store.typed_cycles == {"TYPED-1": "TP-1", "TYPED-2": "TP-2"}


@every_format
@pytest.mark.parametrize("study", NAMES)
def test_every_model_has_its_evidence(folder, study, tmp_path):
    with saved.opened(saved.copy_of(folder / "lab.reprodesk", tmp_path), study) as store:
        assert store.snapshot.model
        for key, model in store.snapshot.models.items():
            evidence = store.evidence(key)
            assert evidence.sections and evidence.verdict == model.verdict


def test_every_message_that_a_format_stored_still_has_its_spanish():
    texts = []
    for folder in saved.FOLDERS:
        for path in folder.glob("*.rdmodel"):
            with zipfile.ZipFile(path) as model:
                texts += [model.read(name).decode() for name in model.namelist() if name.endswith(".json")]
        with closing(sqlite3.connect(f"{(folder / 'lab.reprodesk').as_uri()}?immutable=1", uri=True)) as file:
            rows = file.execute("SELECT content FROM records UNION ALL SELECT content FROM journal")
            texts += [content for (content,) in rows]
    stored = {json.loads(each) for each in re.findall(r'"\$message": ?\[("(?:[^"\\]|\\.)*")', "".join(texts))}
    worded = {source for source in stored if source != source.upper()}  # a grade such as A is in no language
    assert len(worded) > 100 and worded - set(catalogue()) == set()


@pytest.mark.parametrize("answers", ANSWERS, ids=named)
def test_a_model_file_gives_the_answers_that_it_gave(answers, cli, monkeypatch):
    # The first microbiome models have no evidence. They give no figure for that, which would leave nothing to compare.
    monkeypatch.setattr(MicrobiomeModel, "has_evidence", True)
    name = answers.stem.removesuffix("-answers")
    study = name.partition("-")[0]
    run = cli(COMMANDS[study], answers.with_name(f"{name}.rdmodel"), answers.with_name(f"{study}-new.csv"))
    assert run.code == 0, run.err
    saved.assert_same_figures(pd.read_csv(io.StringIO(run.out)), pd.read_csv(answers))


@every_format
def test_work_goes_on(folder, tmp_path, cli):
    path = saved.copy_of(folder / "lab.reprodesk", tmp_path)
    with saved.opened(path) as store:
        lab = Lab(store, tmp_path)
        earlier = decisions_as_shown(store)
        lab.type("TYPED-2", None, asebir="B", cells_d3="7")
        lab.decide("TYPED-2", "4")
        lab.outcome("TYPED-2", n_implanted="1")
    with saved.opened(path) as store:
        *before, last = decisions_as_shown(store)
        assert before == earlier and last["embryos"] == ["4"]
        transfers = store.cycle("TYPED-2").table("transfers")
        assert transfers[["embryo_ids", "endometrium", "n_implanted"]].values.tolist() == [["4", 9.5, 1]]
    assert cli("export", path, "--out", tmp_path / "all.xlsx").code == 0
    with closing(openpyxl.load_workbook(tmp_path / "all.xlsx", read_only=True)) as book:
        decisions = repr(list(next(sheet for sheet in book if sheet.title.startswith("Decisions")).values))
    assert all(words in decisions for words in ("the couple's wish", "put off for fever", "Her wish"))


@every_format
def test_it_opens_in_the_window(folder, tmp_path, user):
    user.quit()
    user.start(saved.copy_of(folder / "lab.reprodesk", tmp_path))
    user.find("TYPED-2")
    assert sorted(user.column(user.page.table, "Embryo")) == ["#1", "#2", "#3"]
    page = user.go_to("Outcomes")
    page.tabs.setCurrentIndex(1)
    user.click_cell(page.decisions.table, 0)
    user.press("Open its sheet")
    assert "by CD: Transfer put off for fever" in user.front.preview.toPlainText()
    user.press("Close")


@pytest.mark.parametrize("study", ["embryo", "scan"])
def test_trials_that_format_3_had_run_are_not_run_again(study, tmp_path):
    path = saved.copy_of(FORMATS / "3" / "lab.reprodesk", tmp_path)
    with saved.opened(path, study) as store:
        setting = next(iter(store.study.experiment_settings))
        key = next(iter(store.study.experiments(store.data, setting).trials))
        as_format_3_wrote_it = re.sub(r"\+\w+", "", key, count=1)
        assert as_format_3_wrote_it != key
        store.stored.put_record("result", as_format_3_wrote_it, [0.5])
        run = store.study.experiments(store.data, setting)
        assert run.remaining(store.results()) == list(run.trials)[1:]
        assert [outcome for _, outcome in run.outcomes(store.results())] == [[0.5]]
