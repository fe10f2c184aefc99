import pytest

from tests.engine.sheets.test_layouts import CYCLES, EMBRYOS
from tests.engine.sheets.writing import HEADER, LAB, ROWS, changed

UNNUMBERED = [[*row[:4], *row[5:]] for row in LAB]


def test_a_repeated_row_counts_once(same):
    assert "1 embryo listed again" in same([*LAB, ROWS[0]]).err
    assert "1 cycle listed again" in same([*CYCLES, CYCLES[1]], EMBRYOS).err


def test_the_same_file_twice_counts_once(same):
    transfers = [["Age", "Embryos transferred", "Pregnant"], [30, 1, "yes"], [30, 1, "yes"], [40, 1, "no"]]
    assert "it repeats" in same(transfers, transfers, clean=transfers).err


def test_contradictions_name_both_cells(refused):
    refused(changed([*LAB, ROWS[1]], F9=8), saying=["Cycle 007, embryo 2", "rows 3 and 9", "Cells D2"])
    refused(changed(LAB, B3=49), saying=["Cycle 007", "Age", '"33"', '"49"', "cell B2", "cell B3"])


def test_embryos_without_their_cycle(refused):
    refused(CYCLES[:-1], EMBRYOS, saying=["cell A7", "cycle 130", "missing from"])


@pytest.mark.parametrize("nothing", ["", "-", "N/A"])
def test_a_missing_id(refused, nothing):
    refused(changed(LAB, A5=nothing), saying=["cell A5", "Cycle ID is blank"])
    refused(changed(LAB, E3=nothing), saying=["cell E3", "Embryo ID is blank"])


def test_zeros_lost_from_some_rows_do_not_cut_a_cycle_in_two(read, refused):
    refused(changed(LAB, A4=7), saying=["007 and 7", "leading zeros"])
    assert set(read(changed(LAB, A5=7, A6=7)).table["cycle_id"]) == {"007", "7", "130"}


def test_embryos_without_numbers_are_numbered_in_order(same):
    same(UNNUMBERED)
    same(LAB[:4], [UNNUMBERED[0], *UNNUMBERED[4:]])


def test_two_sheets_of_embryos_are_not_matched_by_position(refused):
    refused(UNNUMBERED, [["Cycle", "Cells D3"], ["007", 8], ["007", 6]], saying=["no Embryo ID column"])


def test_a_grade_on_the_cycle_sheet_belongs_to_no_embryo(same):
    cycles = [[*row, grade] for row, grade in zip(CYCLES, ["ASEBIR", "A", "B", "C"], strict=True)]
    same(cycles, EMBRYOS)
    same(cycles, [[row[0], *row[2:]] for row in EMBRYOS])


def test_a_flat_file_keeps_its_outcomes_beside_other_cycles(same):
    same(LAB[:4], [CYCLES[0], *CYCLES[2:]], [EMBRYOS[0], *EMBRYOS[4:]])


def test_a_day_written_once_is_every_embryos(read):
    table = [["Cycle", "Day", "Embryo", "Gardner"], [1, 5, 1, "4AA"], ["", "", 2, "3BB"], [2, 6, 1, "4AB"]]
    assert read(table).table["day"].tolist() == ["5", "5", "6"]


def test_a_sheet_that_cannot_be_linked_can_be_left_out(same, refused):
    stock = [["Embryo", "Status"], [1, "frozen"]]
    refused(LAB, stock, saying=["no Cycle ID column", "--answer sheet-2=skip"])
    same(LAB, stock, "--answer", "sheet-2=skip")


def test_compound_ids(same, refused):
    table = [["Image", *HEADER[1:4], *HEADER[5:]], *([f"{r[0]}_{r[4]}.png", *r[1:4], *r[5:]] for r in ROWS)]
    same(table, "--column", "Image=cycle_embryo_id")
    refused(changed(table, A3="0072"), "--column", "Image=cycle_embryo_id", saying=["cell A3", "does not split"])


def test_a_cycle_has_at_most_two_hundred_embryos(read, refused):
    table = [["Cycle", "Embryo", "ASEBIR"], *([2024, number, "A"] for number in range(201))]
    assert len(read(table[:-1]).table) == 200
    refused(table, saying=["cycle 2024 has 201 embryos", "Cycle ID"])


def test_bare_numbers_under_grade_are_not_taken_for_gardner(read, refused):
    table = [["Cycle", "Embryo", "Grade"], [1, 1, 1], [1, 2, 3]]
    refused(table, saying=['"Grade" holds only numbers'])
    assert read(table, "--column", "Grade=gardner").table["expansion"].tolist() == ["1", "3"]


def test_morphology_with_no_day(same, refused):
    table = changed(LAB, F1="Cells", G1="Fragmentation")
    refused(table, saying=["--answer morphology-day=2"])
    same(table, "--answer", "morphology-day=2")


def test_a_gardner_grade_that_disagrees_with_its_parts(refused):
    refused([["Cycle", "Embryo", "Gardner", "ICM"], [1, 1, "4AB", "C"]], saying=["cell C2", "Inner cell mass"])


def test_a_ditto_mark_is_not_an_id(refused):
    refused(changed(LAB, A3="ídem"), saying=["cell A3", "ditto mark"])


def test_an_outcome_beside_a_later_embryo_does_not_part_it_from_its_cycle(same):
    header = "Cycle,Age,Embryo,Gardner,Transferred,Sacs\n"
    same(header + "1,35,1,4AA,no,\n,,2,3BB,yes,1\n", clean=header + "1,35,1,4AA,no,1\n1,35,2,3BB,yes,1\n")


def test_a_grade_a_day_gives_the_latest_with_its_day(same):
    clean = "Cycle,Embryo,Day,Gardner\n1,1,5,4AA\n1,2,6,4BB\n1,3,,\n"
    same("Cycle,Embryo,D5 grade,Day 6 grade\n1,1,4AA,\n1,2,,4BB\n1,3,,\n", clean=clean)


def test_neither_a_column_after_the_last_block_nor_a_ready_no_makes_an_embryo(same):
    blocks = ",Embryo 1,,Embryo 2,,\nCycle,Gardner,Transferred,Gardner,Transferred,Endometrium\n1,4AA,yes,,no,9\n"
    same(blocks, clean="Cycle,Embryo,Gardner,Transferred,Endometrium\n1,1,4AA,yes,9\n")


@pytest.mark.parametrize("label", ["January 2024 total", "Suma enero", "Overall"])
def test_a_subtotal_is_not_a_transfer(same, label):
    clean = "Cycle,Embryos transferred,Sacs\n1,1,1\n2,2,1\n"
    same(f"{clean}{label},3,2\n", clean=clean)
