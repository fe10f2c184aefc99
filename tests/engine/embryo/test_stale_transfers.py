"""An export that still has a transfer to come, imported again after that transfer was decided."""

import pytest

EMBRYOS = "cycle_id,embryo_id,asebir\nC1,1,A\nC1,2,B\nC1,3,C\n"
EXPORTS = {
    "unnamed": [EMBRYOS, "cycle_id,n_transferred,endometrium\nC1,0,7\n"],
    "dated": [EMBRYOS, "cycle_id,transfer_date,n_transferred,endometrium\nC1,2025-03-20,0,7\n"],
    "flat": ["cycle_id,embryo_id,asebir,transferred,endometrium\nC1,1,A,no,7\nC1,2,B,no,7\nC1,3,C,no,7\n"],
}


def first_transfer_fails(lab, export, confirmed):
    lab.load(*export)
    lab.decide("C1", "1")
    if confirmed:
        lab.load("cycle_id,embryo_ids\nC1,1\n")
    lab.outcome("C1", n_implanted="0")


@pytest.mark.parametrize("confirmed", [False, True])
@pytest.mark.parametrize("export", EXPORTS)
def test_the_old_lining_stays_with_its_own_transfer(lab, export, confirmed):
    first_transfer_fails(lab, EXPORTS[export], confirmed)
    lab.decide("C1", "2")
    for replacing in (False, True):
        lab.load(*EXPORTS[export], replacing=replacing)
        assert lab.data.transfers["endometrium"].fillna(0).tolist() == [7, 0]
        assert lab.data.embryos_of_transfers() == [["1"], ["2"]]


def test_another_lining_is_that_of_the_next_transfer(lab):
    first_transfer_fails(lab, EXPORTS["unnamed"], confirmed=True)
    lab.load("cycle_id,n_transferred,endometrium\nC1,0,9\n")
    assert lab.data.transfers[["n_transferred", "endometrium"]].values.tolist() == [[1, 7], [0, 9]]
