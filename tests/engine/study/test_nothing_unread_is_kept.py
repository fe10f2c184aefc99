"""No cell's text reaches a model file or a remembered layout, but for the headers and codes of columns read."""

import json
import sqlite3
from contextlib import closing

import openpyxl
import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.sheets.plan import IGNORE, Plan, words_key
from reprodesk.engine.sheets.problems import refuse_if_blocked
from reprodesk.engine.studies import NAMES, open_store, study_named
from reprodesk.engine.study import pending_import
from reprodesk.engine.study.store import Checking
from reprodesk.engine.workspace import places
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.private_copy import PrivateCopy
from tests.clinics import clinic
from tests.engine.embryo.lab import lab_in
from tests.engine.study.test_model_file import former, packed, parts_of
from tests.formats import saved
from tests.searching import found_in, traces_in

PRIVATE = ["Quimby", "Zelda", "600123456", "Okonkwo", "Xanthe", "Vasquez", "Ingrid", "1987-02"]
CALLS = [["Zelda Quimby", "600123456", "ring back"], ["Ana Ruiz", "600000002", "no answer"]]
NOTE = "ask Ingrid Vasquez"


def workbook(path, calls=CALLS):
    """Names are in its title, a sheet's name, an unread header, a cell that needs a meaning, and an unused sheet."""
    rows = clinic(60).flat.astype(object).assign(**{"Seen by Xanthe": "yes"})
    rows.loc[rows["cycle_id"] == "SIM-0002", "age"] = NOTE
    book = openpyxl.Workbook()
    book.active.title = "Okonkwo"
    for row in (["Kept by Dr Okonkwo"], [], list(rows), *rows.where(rows.notna(), None).values.tolist()):
        book.active.append(row)
    unused = book.create_sheet("To call")
    for row in calls:
        unused.append(row)
    book.save(path)
    return path


def test_the_command_line_keeps_none_of_it_and_reads_the_file_again(cli, tmp_path):
    file = workbook(tmp_path / "Quimby.xlsx")
    model = tmp_path / "model.rdmodel"
    choices = ["--value", f"age:{NOTE}=34", "--column", "Seen by Xanthe=ignore", "--column", "Zelda Quimby=ignore"]
    run = cli("train", "embryo", file, "--out", model, *choices)
    assert run.code == 0, run.err
    assert found_in(model.read_bytes(), [*PRIVATE, "cycleid"]) == {"cycleid"}
    again = cli("rank", model, file)
    assert again.code == 0 and f"{NOTE} → 34" in again.err


def imported(store, file, plan=None):
    source = pending_import.open_source(store, [file], Job())
    staged = pending_import.stage(store, source, plan or source.remembered, Job())
    refuse_if_blocked(staged.reading.problems)
    pending_import.commit(store, source, staged, False, Job())
    return staged


def test_a_workspace_keeps_none_of_it_and_knows_the_layout_next_month(tmp_path):
    (folder := tmp_path / "kept").mkdir()
    plan = Plan(
        words={words_key("age", "age"): {NOTE.lower(): "34"}, words_key("600123456", "amh"): {"zelda": "1"}},
        answers={"column-seenbyxanthe": IGNORE},
        own_kinds={"zeldaquimby": ("Zelda Quimby", "category")},
        sheet_columns={(0, "seenbyxanthe"): IGNORE, (0, "bmi"): IGNORE, (1, "zeldaquimby"): IGNORE},
    )
    with lab_in(folder) as lab:
        imported(lab.store, workbook(tmp_path / "Quimby.xlsx"), plan)
        lab.store.train("anchored", 0, Job(), Checking.NEVER)
        for month in ("june", "july"):
            staged = imported(lab.store, workbook(tmp_path / f"{month}.xlsx", [[month, "600123456"], *CALLS]))
            assert staged.data.cycle("SIM-0002").retrievals["age"].item() == 34
            assert "bmi" not in staged.data.flat and not staged.has_new_outcome_words
            assert staged.reading.plan.answer("column-seenbyxanthe") == IGNORE
    assert traces_in(folder, PRIVATE) == {}


def test_a_corrected_date_is_not_remembered(tmp_path):
    (file := tmp_path / "lab.csv").write_text("cycle_id,retrieval_date,birth_date\nC1,2024-03-20,30 of February 87\n")
    (folder := tmp_path / "kept").mkdir()
    with lab_in(folder) as lab:
        imported(
            lab.store, file, Plan(words={words_key("birthdate", "birth_date"): {"30 of february 87": "1987-02-28"}})
        )
    assert traces_in(folder, PRIVATE) == {}


@pytest.mark.parametrize("method", ["anchored", "em-logistic"])
def test_an_own_column_of_names_gives_a_model_only_the_words_that_patients_share(method, cli, tmp_path):
    rows = clinic(80).flat.copy()
    first_cycles = rows["cycle_id"] <= "SIM-0012"
    rows.loc[first_cycles, "patient_id"] = "P-many-tries"
    rows["Label"] = rows["cycle_id"].map(lambda each: "north" if int(each[-1]) % 2 else "south")
    rows.loc[first_cycles, "Label"] = "Zelda Quimby"
    rows.to_csv(tmp_path / "lab.csv", index=False)
    model = tmp_path / "model.rdmodel"
    options = ["--column", "Label=cycle_feature", "--method", method, "--out", model]
    assert cli("train", "embryo", tmp_path / "lab.csv", *options).code == 0
    assert found_in(model.read_bytes(), [*PRIVATE, "north", "south"]) == {"north", "south"}


LEAKY_PLAN = {
    "columns": {"zeldaquimby": IGNORE, "howold": "age"},
    "words": {"howold as age": {NOTE.lower(): "34", "x": "?"}},
    "answers": {"column-xanthe": IGNORE, "date-order": "day-first"},
    "own_kinds": {},
    "confirmed": {},
    "layout": ["600123456", "howold", "patientid", "xanthe", "zeldaquimby"],
}


def leaky(content):
    manifest, arrays = parts_of(content)
    return packed(manifest | {"mapping": LEAKY_PLAN}, arrays)


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize("study", NAMES)
def test_an_older_model_is_clean_once_it_is_saved_again(study, number):
    content = leaky(former(study, number))
    assert found_in(content, PRIVATE)
    model = study_named(study).load_model(content, "a")
    assert found_in(model.to_bytes(), PRIVATE) == set()
    plan = Plan.remembered(model.mapping)
    assert plan.targets(0, ["howold", "zeldaquimby", "patientid"]) == ["age", IGNORE, ""]
    assert not plan.has_other_layout(LEAKY_PLAN["layout"]) and plan.has_other_layout(["patientid", "other"])


def leaky_workspace(number, folder):
    path = saved.copy_of(saved.FORMATS / str(number) / "lab.reprodesk", folder)
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("PRAGMA secure_delete = OFF")
        for study in NAMES:
            for kind, key in (("mapping", "a signature"), ("setting", "last mapping")):
                file.execute("REPLACE INTO records VALUES (?, ?, ?, ?)", (study, kind, key, json.dumps(LEAKY_PLAN)))
        for row, content in file.execute("SELECT rowid, content FROM models").fetchall():
            file.execute("UPDATE models SET content = ? WHERE rowid = ?", (leaky(content), row))
        file.execute("INSERT INTO records VALUES ('scan', 'old', 'in free pages', ?)", ("Okonkwo " * 9000,))
        file.execute("DELETE FROM records WHERE kind = 'old'")
    return path


def opened_whole(database):
    with closing(database):
        return [len(open_store(name, database, Job()).snapshot.models) for name in NAMES]


@pytest.mark.parametrize("number", [1, 2])
def test_an_upgrade_cleans_the_workspace_and_the_copies_beside_it(number, tmp_path):
    path = leaky_workspace(number, tmp_path)
    places.safety_copy(path, "restore-20250101-090000").write_bytes(path.read_bytes())
    before = traces_in(tmp_path, PRIVATE)
    assert {"Okonkwo", "Quimby"} <= before[path.name]
    models = opened_whole(PrivateCopy(path))
    assert traces_in(tmp_path, PRIVATE) == before, "a private copy changes no file"

    assert opened_whole(Database(path)) == models
    assert traces_in(tmp_path, PRIVATE) == {}
    copies = places.safety_copies(path)
    assert len(copies) == 2
    for copy in copies:
        with closing(sqlite3.connect(copy)) as file:
            assert file.execute("PRAGMA user_version").fetchone() == (number,)
        assert opened_whole(PrivateCopy(copy)) == models
