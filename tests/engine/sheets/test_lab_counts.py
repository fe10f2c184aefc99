"""Sheets of counts on a retrieval."""

import pytest

from tests.engine.sheets.test_proposals import proposed

RETRIEVALS = "cycle_id,retrieval_date,oocytes,{}\n" + "".join(f"C{n},2024-01-10,9,{{}}\n" for n in range(12))
TRANSFERS = "cycle_id,transfer_date,sacs,# ET\nC1,2024-01-15,0,1\nC1,2024-04-15,1,1\n"


@pytest.mark.parametrize(
    ("cells", "totals"),
    [(["6,", ",7", "4,3"], ["6", "7", "7"]), (["6,6", "0,7", "4,7"], ["6", "7", "7"])],
    ids=["apart", "included"],
)
def test_injected_and_inseminated_give_the_total_and_the_technique(read, cells, totals):
    retrievals = read("cycle_id,Injected,Inseminated\nA,{}\nB,{}\nC,{}\n".format(*cells)).table
    assert retrievals["inseminated"].tolist() == totals
    assert retrievals["technique"].tolist() == ["ICSI", "IVF", "mixed"]


def test_injected_alone_is_the_inseminated(read):
    assert read("cycle_id,Injected\nA,6\n").table["inseminated"].tolist() == ["6"]


def test_a_list_of_retrievals_needs_no_cycle_id(read, refused):
    assert len(read("age,oocytes,2PN\n31,9,6\n35,7,4\n").table) == 2
    dated = read("patient_id,retrieval_date,oocytes\nP1,2024-01-10,9\nP1,2024-05-10,7\n")
    assert dated.table["cycle_id"].tolist() == ["P1 2024-01-10", "P1 2024-05-10"]
    refused("age,oocytes,Score\n31,9,x\n31,9,y\n35,7,x\n", saying=["say what a cycle is"])


@pytest.mark.parametrize(("header", "cells"), [("Emb.", ["AMR", "JT", "LK"]), ("ET", ["0", "1", "1"])])
def test_nothing_of_one_embryo_is_proposed_on_a_list_of_retrievals(tmp_path, header, cells):
    (tmp_path / "lab.csv").write_text(RETRIEVALS.format(header, *cells * 4))
    assert proposed(tmp_path / "lab.csv").get(header) in (None, "n_transferred")


def test_an_error_names_the_column_that_was_read_as_the_wrong_field(refused):
    sizes = RETRIEVALS.format("ET", *["1"] * 12)
    refused(TRANSFERS, "--column=# ET=transfer_id", saying=['"# ET" is read as the Transfer ID'])
    for field, label in (("n_transferred", "Embryos transferred"), ("transferred", "Transferred")):
        refused(sizes, TRANSFERS, f"--column=ET={field}", saying=[f'"ET" is read as {label}'])
