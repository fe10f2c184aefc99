"""Fields proposed for columns in other words."""

import shlex
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.sheets import preview
from reprodesk.engine.sheets.grids import Grid, read_grids
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.reading import read_tables
from reprodesk.engine.studies import study_named
from tests.engine.sheets.writing import HEADER, LAB, ROWS, write

OTHER_WORDS = Path(__file__).with_name("other_words.txt")


def cases(path=OTHER_WORDS):
    for line in path.read_text(encoding="utf-8").splitlines()[1:]:
        if line.startswith("["):
            study = line.strip("[]")
        else:
            header, cells, right = line.split(" | ")
            yield study, header, cells.split(";"), right.split()


def field_for(study, header, cells):
    """What a column alone is proposed as, or - for nothing; and whether it needed a proposal."""
    values = ["", header, *dict.fromkeys(cells)]
    codes = np.array([[1], *([values.index(cell, 2)] for cell in islice(cycle(cells), 12))], np.int32)
    reading = read_tables([Grid("lab", codes, values, header_row=0)], study_named(study).schema, Plan(), Job())
    reading.note_what_was_not_used()
    if read := reading.tables[0].fields:
        return read[0].name, False
    return (reading.proposals[0].field.name if reading.proposals else "-"), True


def test_no_proposal_is_wrong_and_few_are_missed():
    wrong, missed, wanted = {}, [], 0
    for study, header, cells, right in cases():
        name, was_unread = field_for(study, header, cells)
        wanted += was_unread and "-" not in right
        if name not in right:
            if name == "-":
                missed.append(header)
            else:
                wrong[header] = name
    assert wrong == {}
    assert wanted > 60 and len(missed) <= 0.05 * wanted, missed


@pytest.mark.parametrize("header", ["bhCG d10", "hCG day 12", "Beta hCG 14dpt", "β-hCG día +11", "Beta D14"])
def test_an_hcg_with_its_day_is_proposed_and_can_be_no_feature(header):
    assert field_for("embryo", header, ["<5", "212", "48", "1030"])[0] == "hcg"
    assert Recogniser(study_named("embryo").schema).barred_as_feature(header)


def test_cells_corrected_alike_are_previewed_as_one_value(tmp_path):
    path = write(tmp_path / "lab.csv", "cycle_id,outcome\n1,lost?\n2,gone?\n3,negative\n4,not sure\n")
    plan = Plan(edits={0: {(1, 1): "?", (2, 1): "?", (4, 1): "negative"}})
    typed = read_tables(read_grids([path], Job()), study_named("embryo").schema, plan, Job()).tables[0]
    assert [(each.text, each.rows) for each in preview.words(typed, 1)] == [("?", 2), ("negative", 2)]


def proposed(path, plan=None):
    reading = study_named("embryo").understand(read_grids([path], Job()), plan or Plan(), Job()).reading
    return {reading.tables[each.sheet].table.headers[each.column]: each.field.name for each in reading.proposals}


def pasted(run):
    lines = [line for line in run.err.splitlines() if "add: " in line]
    return [word for line in lines for word in shlex.split(line.partition("add: ")[2])]


def test_a_proposal_is_not_applied_until_its_option_is_pasted(read, same):
    headers = ["Treatment ref", '"Mother" age!', "Serum $AMH", "Nº sacos eco", "-Emb #", *HEADER[5:]]
    run = read([headers, *ROWS])
    assert run.code == 2 and "No column was recognised as the Cycle ID" in run.err
    options = run.err.partition("add: ")[2].splitlines()[0]
    assert not set("$!`\\") & set(options)
    assert "proposed" not in same([headers, *ROWS], *pasted(run)).err


def test_a_sheet_that_is_set_aside_is_linked_by_the_ids_in_its_cells(read, same):
    cycles = [["Cycle ID", "Age"], ["IVF-1", 33], ["IVF-2", 41]]
    more = [["Folder", "Female BMI"], ["IVF-2", 30], ["IVF-1", 21]]
    run = read(cycles, more)
    assert "was not used" in run.err
    same(cycles, more, *pasted(run), clean=[["Cycle ID", "Age", "BMI"], ["IVF-1", 33, 21], ["IVF-2", 41, 30]])


def test_an_option_names_the_sheet_and_the_repeat_where_the_header_does_not_tell(read):
    sheets = {
        "Grades": [["Cycle", "Embryo", "Day", "Seen", "Seen"], [1, 1, 5, 7, "4AB"], [1, 2, 5, 9, "3BB"]],
        "Lab's tests": [["Cycle", "Embryo", "Day", "Seen", "Seen"], [1, 1, 5, "ICSI", 3], [1, 2, 5, "ICSI", 4]],
    }
    options = pasted(read(sheets, suffix=".xlsx"))
    assert options[1::2] == ["[Grades]Seen#2=gardner", "[Lab's tests]Seen=technique"]
    table = read(sheets, *options, suffix=".xlsx").table
    assert table[["gardner", "technique"]].to_numpy().tolist() == [["4AB", "ICSI"], ["3BB", "ICSI"]]


def test_a_field_goes_to_one_column_and_not_if_it_is_read(tmp_path):
    table = [["Cycle", "Age", "Mother's age", "Lining at final scan", "Endom. thickness"], [1, 30, 30, 9, 8]]
    assert proposed(write(tmp_path / "lab.csv", table)) == {"Endom. thickness": "endometrium"}


@pytest.mark.parametrize(("header", "field"), [("Egg no.", "embryo_id"), ("Nº óvulos", "oocytes")])
def test_which_is_told_from_how_many(tmp_path, header, field):
    assert proposed(write(tmp_path / "lab.csv", [["Cycle", "Age", header], [1, 30, 2], [2, 31, 3]])) == {header: field}


@pytest.mark.parametrize("plan", [Plan(columns={"femalebmi": "ignore"}), Plan(skipped_sheets={0})])
def test_nothing_is_proposed_for_what_the_user_left_out(tmp_path, plan):
    path = write(tmp_path / "lab.csv", [[*HEADER, "Female BMI"], *([*row, 22] for row in ROWS)])
    assert proposed(path) == {"Female BMI": "bmi"}
    assert proposed(path, plan) == {}


def test_a_table_of_thousands_of_unread_columns_is_not_searched(tmp_path):
    table = [[*LAB[0], "Female BMI", *(f"Gene {n}x" for n in range(2000))], [*LAB[1], 22, *[1] * 2000]]
    assert proposed(write(tmp_path / "lab.csv", table)) == {}
