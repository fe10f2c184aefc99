"""An ID that matches nothing is a question, between the files of one import and against the workspace."""

import pytest

from reprodesk.engine.core.errors import Refusal

GRADES = "Cycle ID,Embryo ID,Gardner\n2417,1,4AA\n2417,2,3BB\n"
FURTHER = {"sheet-1-embryo-ids": "new"}


@pytest.mark.parametrize(
    "other",
    [
        "Cycle ID,Embryo ID,t2\n2417,left,25\n",
        "Cycle ID,Embryo ID,t2\n2417,1,25\n2417,2,26\n2417,9,27\n",
        "Cycle ID,Embryo ID,Day,PGT-A\n2417,T88,5,aneuploid\n",
        "Cycle ID,Embryo ID,Gardner\n2417,11,4AA\n2417,12,3BB\n",
    ],
)
def test_embryos_that_a_cycle_does_not_have_are_added_only_on_request(read, refused, lab, other):
    refused(GRADES, other, saying=["cycle 2417 has embryos already", "--answer sheet-2-embryo-ids=new"])
    together = read(GRADES, other, "--answer=sheet-2-embryo-ids=new").table["embryo_id"].tolist()
    assert other.splitlines()[-1].split(",")[1] in together
    lab.load(GRADES)
    with pytest.raises(Refusal, match="cycle 2417 has embryos already"):
        lab.load(other)
    lab.load(other, answers=FURTHER)
    assert lab.data.embryos["embryo_id"].tolist() == together


def test_matching_some_by_number_does_not_make_new_embryos_of_the_rest(read, refused):
    results = "Cycle ID,Embryo ID,PGT-A\n2417,E1,euploid\n2417,E22,aneuploid\n"
    refused(GRADES, results, "--answer=sheet-2-embryo-ids=number", saying=['none called "E22"'])
    table = read(GRADES, results, "--answer=sheet-2-embryo-ids=number", "--value=Embryo ID:E22=E2").table
    assert table[["embryo_id", "pgt"]].values.tolist() == [["1", "euploid"], ["2", "aneuploid"]]


MISTYPED = [
    "Cycle ID,Embryo ID,PGT-A\n2471,1,aneuploid\n",
    "Cycle ID,Embryo ID,Age,Day,PGT-A\n2471,1,38,5,aneuploid\n",
    "Cycle ID,Embryo ID,Gardner,PGT-A\n2471,1,4AA,aneuploid\n",
]


@pytest.mark.parametrize("results", MISTYPED)
def test_a_result_under_a_mistyped_cycle_stops_the_import_until_it_is_corrected(read, refused, lab, results):
    for files in ((GRADES, results), (results, GRADES)):
        refused(*files, saying=["embryos of cycle 2471", "Cycle 2417 has an embryo", "cycle-ids=new"])
        table = read(*files, "--value=Cycle ID:2471=2417").table
        assert table.loc[0, ["cycle_id", "embryo_id", "pgt"]].tolist() == ["2417", "1", "aneuploid"]
    lab.load(GRADES)
    with pytest.raises(Refusal, match="embryos of cycle 2471"):
        lab.load(results)
    lab.load(results, answers={"sheet-1-cycle-ids": "new"})
    assert list(lab.data.cycle_ids) == ["2417", "2471"]


@pytest.mark.parametrize("header, cell", [("PGT-M", "affected"), ("Status", "discarded")])
def test_any_finding_for_an_unknown_cycle_is_asked_about(refused, header, cell):
    refused(GRADES, f"Cycle ID,Embryo ID,{header}\nNGS-77,1,{cell}\n", saying=["embryos of cycle NGS-77"])


def test_a_mistyped_result_that_came_before_its_cycle_is_noticed_when_that_comes(lab):
    lab.load(MISTYPED[0])
    with pytest.raises(Refusal, match="PGT results and no grades under 2471"):
        lab.load(GRADES)


def test_the_labs_own_export_brings_new_cycles_with_their_results_unasked(lab):
    lab.load(GRADES)
    lab.load("Cycle ID,Embryo ID,Gardner,PGT-A\n2418,1,4AA,euploid\n2418,2,4CC,\n")
    assert list(lab.data.cycle_ids) == ["2417", "2418"]


def test_embryos_with_no_ids_in_another_order_do_not_swap_their_grades_unasked(lab):
    unnumbered = "Cycle ID,Gardner\n7,4AA\n7,3CC\n"
    lab.load(unnumbered)
    lab.load(unnumbered + "8,4BB\n8,4BC\n")
    with pytest.raises(Refusal, match="sheet-1-row-order=same"):
        lab.load("Cycle ID,Gardner\n7,3CC\n7,4AA\n")
    lab.load("Cycle ID,Gardner\n7,5AA\n7,3CC\n", answers={"sheet-1-row-order": "same"})
    assert lab.data.embryos["gardner"].tolist() == ["5AA", "3CC", "4BB", "4BC"]


def test_embryos_are_not_numbered_by_row_beside_a_column_that_may_number_them(read, refused):
    table = "Cycle ID,Sample #,Gardner\nC1,3,4AB\nC1,7,3BB\n"
    refused(table, saying=['"Sample #" may hold', '--column "Sample #=embryo_id"'])
    assert read(table, "--column=Sample #=embryo_id").table["embryo_id"].tolist() == ["3", "7"]
    assert read(table, "--answer=embryo-numbers=rows").table["embryo_id"].tolist() == ["1", "2"]


@pytest.mark.parametrize(
    "table",
    [
        "Cycle ID,Embryo ID,Age,Remark\nC1,1,38,top\nC1,1,38,bottom\n",
        "Cycle ID,Embryos transferred,Pregnant,When\nC1,1,no,spring\nC1,1,no,autumn\n",
    ],
)
def test_rows_that_differ_only_in_a_column_that_is_not_read_are_not_merged_unasked(read, refused, table):
    refused(table, saying=["cycle C1 has two rows", "--answer sheet-1-repeats=same"])
    assert len(read(table, "--answer=sheet-1-repeats=same").table) == 1


def test_a_transfer_under_a_cycle_id_that_lost_its_zeros_does_not_leave_its_embryo_on_offer(refused):
    transfers = "Cycle ID,Transfer date,IDs of the embryos\n7,2025-03-20,1\n"
    refused("Cycle ID,Embryo ID,Gardner\n007,1,4AA\n", transfers, saying=["leading zeros"])


def listed_twice(header, first, second):
    """Embryo 3 is passed over at both transfers."""
    rows = f"C1,1,1,yes,\nC1,1,3,no,{first}\nC1,2,2,yes,\nC1,2,3,no,{second}\n"
    return f"Cycle ID,Transfer ID,Embryo ID,Transferred,{header}\n{rows}"


@pytest.mark.parametrize(
    "header, first, second",
    [
        ("PGT-A", "aneuploid", "euploid"),
        ("PGT-M", "affected", "unaffected"),
        ("Fert check", "3PN", "2PN"),
        ("Status", "discarded", "frozen"),
    ],
)
def test_a_later_row_of_an_embryo_does_not_lift_what_bars_it(refused, header, first, second):
    refused(listed_twice(header, first, second), saying=["cell E3", "another row of this embryo"])


@pytest.mark.parametrize(
    "name, first, second, counts",
    [("pgt_m", "affected", "pending", "affected"), ("status", "frozen", "discarded", "discarded")],
)
def test_a_finding_in_one_of_an_embryos_rows_counts(read, name, first, second, counts):
    assert read(listed_twice(name, first, second)).table.set_index("embryo_id")[name]["3"] == counts


OWN_NUMBERS = "Patient ID,Cycle #,Embryo #,Age,Grade\nP1,1,1,34,4AA\nP1,2,1,35,4AB\nP2,1,1,39,3BB\nP3,1,1,29,5AA\n"


def test_each_patient_may_number_her_own_cycles(read, refused):
    assert read(OWN_NUMBERS).table[["cycle_id", "age"]].values.tolist() == [
        ["P1-1", "34"],
        ["P1-2", "35"],
        ["P2-1", "39"],
        ["P3-1", "29"],
    ]
    no_firsts = "Patient ID,Cycle #,Age\nP1,2,34\nP2,2,34\n"
    refused(no_firsts, saying=["--answer cycle-numbers=patient"])
    assert read(no_firsts, "--answer=cycle-numbers=patient").table["cycle_id"].tolist() == ["P1-2", "P2-2"]


def test_a_later_file_of_one_patient_follows_her_own_numbering(lab):
    lab.load(OWN_NUMBERS)
    lab.load("Patient ID,Cycle,Embryo,PGT-A\nP1,2,1,aneuploid\n")
    assert lab.rows("embryos", "cycle_id", "pgt") == [["P1-1", ""], ["P1-2", "aneuploid"], ["P2-1", ""], ["P3-1", ""]]


@pytest.mark.parametrize("level", ["cycle_feature", "transfer_feature"])
@pytest.mark.parametrize("told_by, first, second", [("transfer_id", "1", "2"), ("embryo_ids", "4", "6")])
def test_an_own_column_stays_blank_for_a_transfer_that_lacks_it(read, level, told_by, first, second):
    table = f"cycle_id,{told_by},n_transferred,Difficult,n_implanted\nC1,{first},1,yes,0\nC1,{second},1,,1\n"
    assert read(table, f"--column=Difficult={level}").table["Difficult"].tolist() == ["yes", ""]
