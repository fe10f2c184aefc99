"""A model's files are read as its training files were, but only if they are the same kind of export."""

import re

import pytest

from reprodesk.cli.arguments import parser
from reprodesk.cli.files import import_files
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import SCHEMA
from reprodesk.engine.embryo.importing import understand
from tests.engine.sheets.writing import write

CODES = [f"--value=Expansion:{code}={code + 1}" for code in range(3)]


@pytest.fixture
def load(tmp_path):
    def run(table, *options, mapping=None):
        arguments = parser().parse_args(["read", "embryo", str(write(tmp_path / "lab.csv", table)), *options])
        return import_files(arguments, SCHEMA, understand, mapping or {}, Job())

    return run


@pytest.fixture
def coded(load):
    return load([["Ref", "Expansion", "Room"], [1, 0, "a"], [1, 2, "a"]], "--column=Ref=cycle_id", *CODES)[1]


def test_the_same_export_needs_no_options(load, coded):
    record, _ = load([["Expansion", "REF"], [1, 9]], mapping=coded)
    assert record.embryos[["cycle_id", "expansion"]].to_numpy().tolist() == [["9", 2]]


def test_a_new_code_does_not_join_an_old_one(load, coded):
    with pytest.raises(Refusal, match='the same as the code "2"'):
        load([["Ref", "Expansion"], [9, 3]], mapping=coded)


def test_codes_are_not_assumed_of_another_export(load, coded):
    table = [["Cycle", "Expansion"], [9, 2]]
    with pytest.raises(Refusal, match="--answer codes=same"):
        load(table, mapping=coded)
    assert load(table, "--answer=codes=same", mapping=coded)[0].embryos["expansion"].tolist() == [3]
    assert load(table, "--answer=codes=plain", mapping=coded)[0].embryos["expansion"].tolist() == [2]


def test_answers_are_not_assumed_of_another_export(load):
    _, mapping = load([["Cycle", "Date", "Age"], [1, "25/03/2024", 30]])
    assert load([["Cycle", "Date"], [2, "03/04/2024"]], mapping=mapping)[0].retrievals["date"][0] == "2024-04-03"
    with pytest.raises(Refusal, match="date-order"):
        load([["Ciclo", "Fecha"], [2, "03/04/2024"]], mapping=mapping)


def test_an_order_of_dates_that_one_column_contradicts_is_asked_of_the_other(load):
    table = [["Cycle", "Retrieval date", "Transfer date"], [1, "25/03/2024", "04/03/2024"]]
    with pytest.raises(Refusal, match="--answer column-") as asked:
        load(table, "--answer=date-order=month-first")
    answer = re.search(r"column-[^=]+=month-first", str(asked.value))[0]
    record, _ = load(table, "--answer=date-order=month-first", f"--answer={answer}")
    assert (record.retrievals["retrieval_date"][0], record.transfers["transfer_date"][0]) == (
        "2024-03-25",
        "2024-04-03",
    )


def test_answers_about_one_file_are_not_remembered(load):
    table = [["Cycle", "Age", "BMI"], [1, 30, 22], [2, 31]]
    _, mapping = load(table, "--answer=sheet-1-short-rows=blank")
    with pytest.raises(Refusal, match="cut short"):
        load(table, mapping=mapping)
