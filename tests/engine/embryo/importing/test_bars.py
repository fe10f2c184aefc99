"""A result that bars an embryo reaches that embryo, or stops the import."""

import pytest

GRADES = "Cycle ID,Embryo,Gardner\n017,1,4AA\n017,2,3BB\n"


@pytest.mark.parametrize(
    "results, said",
    [
        ("Sample ID,PGT-A result\n017-1,Aneuploid\n017-2,Euploid\n", "holds PGT results"),
        ("Cycle ID,Tube,Interpretation\n017,1,Aneuploid\n017,2,Euploid\n", "holds PGT results"),
        (
            "Cycle ID,Embryo,PGT-A\n017,01,Aneuploid\n017,2,Euploid\n",
            'cell B2: cycle 017 has embryos already, but none called "01"',
        ),
        ("Cycle ID,Embryo,PGT-A\n17,1,Aneuploid\n", "no other sheet has an embryo 1 in cycle 17"),
    ],
)
def test_results_that_cannot_be_matched(refused, results, said):
    refused(GRADES, results, saying=[said])


def test_results_that_can_be_and_a_list_of_words(read):
    run = read(GRADES, "Cycle ID,Embryo,PGT-A\n017,1,Aneuploid\n", "Results,Colours\nEuploid,red\nAneuploid,blue\n")
    assert run.table["pgt"].tolist() == ["aneuploid", ""]


@pytest.mark.parametrize("header, cell", [("NGS call", "Abnormal"), ("Euploid", "no"), ("Report", "Trisomy 21")])
def test_an_unread_column_of_results_must_be_settled(read, refused, header, cell):
    text = f"Cycle ID,Embryo,Gardner,{header}\n1,1,4AA,{cell}\n"
    refused(text, saying=["would bar an embryo"])
    assert read(text, f"--column={header}=ignore").code == 0


def test_a_fate_is_a_status(read):
    run = read("Cycle ID,Embryo,Gardner,Fate\n1,1,4AA,Transfer\n1,2,4AA,Freeze\n1,3,4CC,Avoid\n")
    assert run.table["status"].tolist() == ["transferred", "frozen", "discarded"]


def test_a_bar_in_a_cycle_that_no_other_sheet_has_is_named(read):
    assert "no other sheet has embryos of cycle 071" in read(GRADES, "Cycle ID,Embryo,PGT-A\n071,1,Aneuploid\n").err
