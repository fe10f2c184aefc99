"""Retrievals, embryos and transfers, however a lab links them."""

import subprocess
import sys

import pandas as pd
import pytest

CYCLES = "cycle_id,patient_id,retrieval_date,age\nA,P1,2025-01-05,35\nB,P1,2025-03-01,35\nC,P2,2025-02-01,40\n"
GRADED = "cycle_id,embryo_id,gardner,{}\nA,1,4AA,{}\nA,2,4BB,{}\nA,7,3BB,{}\nA,9,3CC,\nB,1,5AA,\nC,1,4AB,{}\n"
OUTCOMES = "cycle_id,transfer_date,sacs,{}\nA,2025-01-10,0,{}\nA,2025-04-02,2,{}\nC,2025-02-06,1,{}\n"
LINKED = [["A", "2025-01-10", "2", "1", "0"], ["A", "2025-04-02", "1, 7", "2", "2"], ["C", "2025-02-06", "1", "1", "1"]]
BY_DATE = GRADED.format("transfer_date", "2025-04-02", "2025-01-10", "2025-04-02", "2025-02-06")
UNLINKED, PLAIN = GRADED.format("note", *[""] * 4), OUTCOMES.format("note", *[""] * 3)


def transfers(run, *names):
    return run.table[
        list(names or ("cycle_id", "transfer_date", "embryo_ids", "n_transferred", "n_implanted"))
    ].values.tolist()


@pytest.mark.parametrize(
    "embryos, outcomes",
    [
        (GRADED.format("transfer_id", "T2", "T1", "T2", "T3"), OUTCOMES.format("transfer_id", "T1", "T2", "T3")),
        (BY_DATE, PLAIN),
        (BY_DATE, OUTCOMES.format("transfer_id", 1, 2, 1)),
        (BY_DATE, OUTCOMES.format("Embryos transferred", 2, '"1, 7"', 1)),
        (BY_DATE, PLAIN.replace("cycle_id", "patient_id").replace("A,", "P1,").replace("C,", "P2,")),
        *(
            (UNLINKED, OUTCOMES.format("Embriones transferidos", 2, cell, 1))
            for cell in ('"1, 7"', "7 y 1", "#1 #7", "1.7", '"01,7"')
        ),
    ],
)
def test_transfers_link_to_embryos_by_id_by_date_or_by_a_list(read, embryos, outcomes):
    assert transfers(read(CYCLES, embryos, outcomes, "--table=transfers")) == LINKED


def test_each_table_and_the_flat_one_read_back_as_themselves(read):
    files = (CYCLES, BY_DATE, PLAIN)
    flat = read(*files).out
    assert read(flat).out == flat
    assert read(*(read(*files, f"--table={name}").out for name in ("retrievals", "embryos", "transfers"))).out == flat


def test_a_list_of_single_embryos_is_not_a_count(read):
    outcomes = (
        "cycle_id,transfer_date,Embriones transferidos,Nº embriones,sacs\nA,2025-01-10,2,1,0\nA,2025-04-02,7,1,1\n"
    )
    assert transfers(read(CYCLES, UNLINKED, outcomes, "--table=transfers"), "embryo_ids", "n_transferred") == [
        ["2", "1"],
        ["7", "1"],
    ]


def test_a_fresh_embryo_with_no_date_is_in_the_transfer_that_has_no_other(read):
    embryos = "cycle_id,embryo_id,status,transfer_date\nA,1,transferred,2025-04-02\nA,2,transferred,\nA,3,frozen,\n"
    outcomes = "cycle_id,transfer_date,sacs\nA,2025-01-10,0\nA,2025-04-02,1\n"
    assert transfers(read(CYCLES, embryos, outcomes, "--table=transfers"), "embryo_ids", "n_implanted") == [
        ["2", "0"],
        ["1", "1"],
    ]


@pytest.mark.parametrize(
    "files",
    [
        (UNLINKED, 'cycle_id,transfer_date,embryo_ids,sacs\nA,2025-04-02,"1, B-1",1\n'),
        (
            GRADED.format("transfer_date", "2025-04-02", "", "", "").replace("5AA,", "5AA,2025-04-02"),
            "cycle_id,transfer_date,sacs\nA,2025-04-02,1\n",
        ),
        (
            "cycle_id,embryo_id,transferred,transfer_date,n_transferred,sacs\nA,1,yes,2025-04-02,1,1\nB,1,yes,2025-04-02,1,1\n",
        ),
    ],
)
def test_a_transfer_may_hold_embryos_of_two_retrievals(read, files):
    assert transfers(read(CYCLES, *files, "--table=transfers"))[0] == ["A", "2025-04-02", "1, B-1", "2", "1"]
    assert read(read(CYCLES, *files).out, "--table=transfers").table["embryo_ids"].tolist().count("1, B-1") == 1


@pytest.mark.parametrize(
    "embryos, outcomes, said",
    [
        (UNLINKED, OUTCOMES.format("embryo_ids", 2, '"2, 7"', 1), "embryo 2 of cycle A is in two transfers"),
        (BY_DATE, OUTCOMES.format("embryo_ids", 1, '"2, 7"', 1), "is in two transfers"),
        (UNLINKED, OUTCOMES.format("embryo_ids", 2, 8, 1), "cell D3: cycle A has no embryo 8"),
        (UNLINKED, OUTCOMES.format("embryo_ids", 2, "C-1", 1), "cycle A has no embryo C-1"),
        (BY_DATE.replace("2025-01-10", "2025-01-11"), PLAIN, "cell D3: cycle A has no such Transfer date"),
        (
            GRADED.format("status", "", "discarded", "", ""),
            OUTCOMES.format("embryo_ids", 2, 1, 1),
            "was not transferred",
        ),
        (UNLINKED, OUTCOMES.format("embryo_ids", 2, 1, 1).replace("C,", "D,"), "transfers of cycle D, missing from"),
    ],
)
def test_a_link_that_does_not_hold_is_refused(refused, embryos, outcomes, said):
    refused(CYCLES, embryos, outcomes, saying=[said])


def test_a_flat_file_may_have_both_dates_and_its_date_marks_no_embryo(read):
    text = "cycle_id,Retrieval date,Transfer date,embryo_id,transferred\n"
    table = read(text + "A,2025-01-05,2025-01-10,1,yes\nA,2025-01-05,2025-01-10,2,no\n").table
    assert table[["retrieval_date", "transfer_date", "transferred"]].values.tolist()[1] == [
        "2025-01-05",
        "2025-01-10",
        "no",
    ]


@pytest.mark.parametrize(
    "born, age", [("1986-09-16", "38"), ("09/01/1987", "38"), ("10/01/87", "37"), ("25/12/75", "49")]
)
def test_age_comes_from_a_date_of_birth_that_is_not_kept(read, born, age):
    on_the_cycle = read(f"cycle_id,DOB,retrieval_date\nA,{born},2025-01-09\n", "--answer=date-order=day-first")
    of_the_patient = read(
        "cycle_id,patient_id,retrieval_date\nA,P1,2025-01-09\n",
        f"NHC,Name,F. Nacimiento\nP1,Eva,{born}\n",
        "--answer=date-order=day-first",
    )
    for run in (on_the_cycle, of_the_patient):
        assert run.table["age"].tolist() == [age] and "birth_date" not in run.table


def test_a_date_of_birth_that_cannot_be_hers_or_gives_no_age_is_said(read, refused):
    refused("cycle_id,DOB,retrieval_date\nA,2025-10-01,2025-01-09\n", saying=["cell B2", "age of -1"])
    assert "no age without a retrieval date" in read("cycle_id,DOB,bmi\nA,1986-09-16,22\n").err


def test_a_hormone_is_the_triggers_beside_a_retrieval_and_the_transfers_beside_a_transfer(read):
    run = read("cycle_id,oocytes,P4\nA,9,0.8\n", "cycle_id,transfer_id,n_transferred,P4\nA,1,1,14\nA,2,1,\n")
    assert transfers(run, "progesterone", "progesterone_transfer") == [["0.8", "14"], ["0.8", ""]]
    run = read("cycle_id,n_transferred,frozen_transfer,P4\nA,1,no,0.8\nB,1,yes,14\n")
    assert transfers(run, "progesterone", "progesterone_transfer") == [["0.8", ""], ["", "14"]]


@pytest.mark.parametrize("level", ["transfer_feature", "cycle_feature"])
def test_a_column_of_one_transfer_is_not_copied_to_the_next(read, level):
    text = "cycle_id,transfer_id,embryo_id,transferred,Difficult,sacs\nA,1,1,yes,yes,0\nA,2,2,yes,,1\n"
    assert read(text, f"--column=Difficult={level}").table["Difficult"].tolist() == ["yes", ""]


def test_cycles_that_each_patient_numbers_from_one_are_kept_apart(read):
    table = read("Patient ID,Cycle #,Age\nP1,1,34\nP1,2,35\nP2,1,39\n").table
    assert table["cycle_id"].tolist() == ["P1-1", "P1-2", "P2-1"]


def test_two_embryos_with_one_number_are_a_question_even_if_only_an_unread_column_differs(refused):
    refused("cycle_id,embryo_id,day,Tube\nA,1,5,x17\nA,1,5,x18\n", saying=["cell B3", '"Tube"'])


def test_the_three_files_of_the_simulated_lab_read_with_no_option(read, shared, tmp_path):
    subprocess.run([sys.executable, shared / "tools/clinic.py", tmp_path, "--retrievals=300"], check=True)
    paths = {name: tmp_path / f"{name}.csv" for name in ("retrievals", "embryos", "transfers")}
    for name, path in paths.items():
        given = pd.read_csv(path, dtype=str, keep_default_na=False).replace("did not survive", "lost at warming")
        run = read(*paths.values(), f"--table={name}")
        assert "neither used" not in run.err
        table = run.table[list(given)]
        if name == "transfers":  # what a blank implies is filled in
            table = table.mask(given == "", "")
        pd.testing.assert_frame_equal(table, given)


def test_a_list_under_the_header_of_an_embryos_id_is_refused_with_its_field(refused):
    outcomes = OUTCOMES.format("Embryo #", 2, "1 & 7", 1)
    refused(CYCLES, UNLINKED, outcomes, saying=["cell D3", '"1 & 7" names several embryos', "embryo_ids"])


def test_a_patient_and_a_retrieval_date_may_name_a_cycle(read):
    text = "patient_id,retrieval_date,embryo_id,gardner\nP1,2025-01-05,1,4AA\n,,2,4BB\nP1,2025-03-01,1,3BB\n"
    table = read(text, "--answer=cycle=date").table
    assert table["cycle_id"].tolist() == ["P1 2025-01-05", "P1 2025-01-05", "P1 2025-03-01"]


def test_the_latest_days_grade_counts_and_an_earlier_one_is_kept(read):
    run = read("cycle_id,embryo_id,D5 grade,D6 grade\nA,1,4AA,\nA,2,morula,4BB\nA,3,2,arrested\n")
    assert run.table[["gardner", "day", "gardner_d5"]].values.tolist() == [
        ["4AA", "5", ""],
        ["4BB", "6", "morula"],
        ["", "", "2"],
    ]
    assert read(run.out).out == run.out
