"""Grades in a lab's own notation, zeros that are no measurement, and the headers that exports usually have."""

import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.grading import grade_names, grade_tier, morphologies
from reprodesk.engine.embryo.ranking.order import rank


def graded(header, *cells):
    return f"Cycle ID,Embryo ID,{header}\n" + "".join(f"C1,{n},{cell}\n" for n, cell in enumerate(cells, 1))


def test_two_letters_are_the_inner_cell_mass_and_the_trophectoderm(read):
    table = read(graded("Grade", "AB", "BB", "BC")).table
    assert table[["icm", "te"]].values.tolist() == [["A", "B"], ["B", "B"], ["B", "C"]]


@pytest.mark.parametrize(
    "header, cells",
    [
        ("Embryo grade", ["Poor", "Excellent", "Fair", "GOOD"]),
        ("Embryo quality", ["bad", "Top", "Average", "good"]),
        ("Calidad", ["Mala", "Óptima", "Regular", "Buena"]),
    ],
)
def test_a_grade_in_words_is_the_labs_grade(lab, header, cells):
    lab.load(graded(header, *cells))
    embryos = lab.data.embryos
    assert grade_tier(embryos).tolist() == [3, 0, 2, 1]
    assert rank(None, lab.data, Job()).table["embryo_id"].tolist() == ["2", "4", "3", "1"]
    assert morphologies(embryos) == ["poor", "excellent", "fair", "good"]
    assert list(grade_names(embryos).cat.categories) == ["excellent", "good", "fair", "poor"]


def test_a_model_is_judged_against_a_grade_in_words(cli, tmp_path):
    words = ["good", "fair", "poor"]
    rows = "".join(f"C{n},1,{words[n % 3]},yes,{'yes' if n % 5 > n % 3 + 1 else 'no'}\n" for n in range(60))
    (path := tmp_path / "lab.csv").write_text("Cycle ID,Embryo ID,Grade,Transferred,Pregnant\n" + rows, "utf-8")
    run = cli("validate", "embryo", path)
    assert "No different from the local grade" in run.out + run.err


def test_a_word_between_two_steps_is_not_guessed(refused):
    refused(graded("Grade", "Excellent", "Very good", "Good"), saying=['"Very good"', "excellent, good, fair and poor"])


def test_a_numbered_scale_becomes_the_labs_grade_by_its_meanings(read):
    options = ["--column=Grade=lab_grade", "--value=Grade:1=good", "--value=Grade:2=poor"]
    assert read(graded("Grade", 2, 1), *options).table["lab_grade"].tolist() == ["poor", "good"]


def test_a_timing_of_zero_was_not_reached(read):
    run = read(graded("tB (hpi)", "106.2h", "0", "0.0h"))
    assert run.table["tb"].tolist() == ["106.2", "", ""]
    assert "not reached" in run.err


@pytest.mark.parametrize("sizes", [",Embryos transferred", ""])
def test_a_transfer_day_of_zero_is_no_transfer_and_so_no_failure(read, sizes):
    rows = [("33,5,yes", ",1"), ("39,0,no", ",0"), ("36,3,no", ",1")]
    text = f"Age,Transfer day,Pregnant{sizes}\n" + "".join(f"{row}{size * bool(sizes)}\n" for row, size in rows)
    table = read(text, "--answer=transfer-size=single").table
    assert table[["day", "n_transferred", "pregnant"]].values.tolist() == [
        ["5", "1", "yes"],
        ["", "0", ""],
        ["3", "1", "no"],
    ]


def test_an_embryo_with_a_transfer_day_of_zero_is_not_taken_as_transferred(read):
    table = read("Cycle ID,Grade,Transfer day,Pregnant\nC1,4AA,5,yes\nC2,3CC,0,no\n").table
    assert table[["transferred", "pregnant"]].values.tolist() == [["yes", "yes"], ["no", ""]]


def test_a_freezing_day_of_zero_says_nothing_of_the_transfer(read):
    table = read("Cycle ID,Grade,Day frozen,Pregnant\nC1,4AA,5,yes\nC2,3CC,0,no\n").table
    assert table[["transferred", "pregnant"]].values.tolist() == [["yes", "yes"], ["yes", "no"]]


def test_a_labs_counts_are_all_read_and_a_birth_may_be_the_only_outcome(lab):
    header = "Cycle ID,COC,MII,No of 2PN,Fertilized,Blastocysts,Embryos frozen,Embryos transferred,Live birth\n"
    lab.load(header + "C1,11,9,7,8,4,3,1,1\nC2,4,3,2,2,1,0,1,0\n")
    names = ["oocytes", "mature_oocytes", "fertilised", "fertilised_any", "blastocysts", "embryos_frozen"]
    assert lab.rows("retrievals", *names)[0] == [11, 9, 7, 8, 4, 3]
    assert lab.data.results["success"][lab.data.with_outcome].tolist() == [True, False]


def test_every_column_of_a_time_lapse_export_is_read(read):
    header = "Patient ID,Treatment ID,Slide ID,Well,Embryo ID,tPB2,t9+,tEB,ICM,TE,KIDScore D5,iDAScore,Decision\n"
    run = read(header + "P7,T1,S001,2,AA2,3.4,68.3,109.1,B,A,6.1,7.9,Freeze\n")
    assert "neither used" not in run.err
    names = ["slide", "well", "embryo_id", "tpb2", "t9", "teb", "te", "kidscore", "idascore", "status"]
    assert run.table.loc[0, names].tolist() == ["S001", "2", "AA2", "3.4", "68.3", "109.1", "A", "6.1", "7.9", "frozen"]
