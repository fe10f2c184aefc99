"""One problem a column, and the options that settle it."""

import json
import zipfile

import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.importing import understand
from reprodesk.engine.sheets.grids import read_grids
from reprodesk.engine.sheets.plan import Plan
from tests.clinics import clinic_file
from tests.engine.sheets.writing import HEADER, LAB, ROWS, changed, write

NOTED = {
    "Cycles": [["Cycle ID", "Age", "Reading"], ["C1", 33, 21.5], ["C2", 38, 24.5]],
    "More": [["Cycle ID", "AFC", "Reading"], ["C1", 9, 1.5], ["C2", 12, 2.5]],
}


def reading_of(path, plan=None):
    return understand(read_grids([path], Job()), plan or Plan(), Job()).reading


def test_many_unreadable_words_are_one_problem(tmp_path):
    rows = [[f"C{n}", 1, "yes" if n < 3 else f"word {n % 40}"] for n in range(100)]
    reading = reading_of(write(tmp_path / "lab.csv", [["Cycle", "Embryo", "Transferred"], *rows]))
    (problem,) = [each for each in reading.problems if each.blocking]
    assert problem.message == (
        'lab.csv, cell C5 (and 96 more cells): Transferred "word 3" is not understood; the words accepted are yes and '
        'no. The same goes for "word 4", "word 5", "word 6", "word 7", "word 8" and 34 more.'
    )
    assert set(problem.words) == {f"word {n}" for n in range(40)}
    assert list(problem.place.rows) == list(range(3, 100))


def test_each_cause_in_a_column_is_named(read):
    run = read(changed(LAB, F2=99, F3="four", F5=98))
    assert run.err == (
        'lab1.csv, cell F2 (and 2 more cells): Cells D2 "99" is outside the possible range, 1 to 32. '
        'The same goes for "98". In row 3, "four" is not a number.\n'
        'To give a text a meaning, add --value "HEADER:TEXT=MEANING".\n'
    )


@pytest.mark.parametrize("shown", ["5.2817E+47", "5,28E+47"])
def test_an_id_that_excel_made_a_number_is_quoted_and_settled_as_excel_shows_it(read, refused, shown):
    table = [["Cycle ID", "Age"], ["7ab3c901", 34], [5.2817e47, 39]]
    refused(table, suffix=".xlsx", saying=['cell A3: Cycle ID "5.2817E+47"'])
    ages = read(table, "--value", f"Cycle ID:{shown}=52817e43", suffix=".xlsx").table.set_index("cycle_id")["age"]
    assert ages.to_dict() == {"7ab3c901": "34", "52817e43": "39"}


def test_two_ids_that_excel_shows_alike_are_not_made_one(refused):
    table = [["Cycle ID", "Age"], [5.2817e47, 34], [5.2818e47, 34]]
    refused(table, "--value", "Cycle ID:5.28E+47=A", suffix=".xlsx", saying=["5.2817E+47 or 5.2818E+47"])


def test_a_corrected_id_is_not_saved_with_the_model(cli, tmp_path):
    path = clinic_file(tmp_path, change=lambda rows: rows.replace("SIM-0007", "5.2817E+47"))
    model = tmp_path / "model"
    run = cli("train", "embryo", path, "--value", "cycle_id:5.2817E+47=52817e43", "--out", model)
    assert run.code == 0, run.err
    with zipfile.ZipFile(model) as archive:
        assert not [part for part in archive.namelist() if b"52817e43" in archive.read(part)]


@pytest.mark.parametrize("sheet", ["More", "more", "#2"])
def test_a_column_is_named_on_one_sheet(read, sheet):
    table = read(NOTED, "--column", f"[{sheet}]Reading=amh", "--column", "Reading=bmi", suffix=".xlsx").table
    assert table[["bmi", "amh"]].to_numpy().tolist() == [["21.5", "1.5"], ["24.5", "2.5"]]


def test_a_sheet_that_is_not_there_is_refused(refused):
    refused(NOTED, "--column", "[Nowhere]Reading=amh", suffix=".xlsx", saying=['no column "[Nowhere]Reading"'])


@pytest.mark.parametrize(("first", "expected"), [({(0, "reading"): "bmi"}, "bmi"), ({}, "ignore")])
def test_choices_are_remembered_by_the_layout_of_their_sheet(tmp_path, first, expected):
    plan = Plan(sheet_columns={**first, (1, "reading"): "amh"})
    saved = json.dumps(reading_of(write(tmp_path / "may.xlsx", NOTED), plan).plan.to_remember())
    june = write(tmp_path / "june.xlsx", dict(reversed(NOTED.items())))
    tables = reading_of(june, Plan.remembered(json.loads(saved))).tables
    assert [typed.assignments[2].target for typed in tables] == ["amh", expected]


def test_a_chosen_column_is_converted_from_the_unit_in_its_header(read):
    table = read([["Cycle", "Reserve marker (pmol/L)"], [1, 14.28]], "--column", "Reserve marker (pmol/L)=amh").table
    assert table["amh"].tolist() == ["2"]


def test_nothing_of_an_unused_sheet_is_remembered(tmp_path):
    sheets = {"Lab": [HEADER, *ROWS], "To call": [["Zzyzx Quux", "555 0101"], ["Xylo Wumpus", "555 0102"]]}
    remembered = json.dumps(reading_of(write(tmp_path / "lab.xlsx", sheets)).plan.to_remember())
    assert "cycleid" in remembered and "zzyzx" not in remembered.lower()
