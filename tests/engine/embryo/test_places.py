"""A straw's place that is given in several columns."""

import pytest

from reprodesk.engine.embryo.data.tables import column


@pytest.mark.parametrize(
    ("headers", "cells", "place"),
    [
        ("Tank,Canister,Goblet,Straw", "2,4,red,17", "Tank 2, Canister 4, Goblet red, Straw 17"),
        ("Straw no.,Cane,Tank", "017,B,2", "Tank 2, Cane B, Straw no. 017"),
        ("Tanque,Canastilla,Visotubo,Pajuela", "1,3,azul,9", "Tanque 1, Canastilla 3, Visotubo azul, Pajuela 9"),
        ("Tank,Canister,Straw", "Tank 2,,5", "Tank 2, Straw 5"),
        ("Location,Straw", "T1-C2,5", "T1-C2, Straw 5"),
    ],
)
def test_the_parts_are_joined_from_the_outside_in(lab, headers, cells, place):
    blanks = "," * cells.count(",")
    lab.load(f"cycle_id,embryo_id,gardner,{headers}\nC,1,4AA,{cells}\nC,2,4BB,{blanks}\n")
    assert lab.rows("embryos", "stored_at") == [[place], [""]]
    assert not {"tank", "straw"} & set(lab.data.embryos)


def test_the_parts_may_be_on_two_sheets(lab):
    lab.load("cycle_id,embryo_id,gardner,Straw\nC,1,4AA,5\n", "cycle_id,embryo_id,Tank\nC,1,2\n")
    assert lab.rows("embryos", "stored_at") == [["Tank 2, Straw 5"]]


def test_a_tank_on_the_sheet_of_cycles_makes_no_embryo(lab):
    lab.load("cycle_id,age,Tank\nC,35,2\n", "cycle_id,embryo_id,gardner,Straw\nC,1,4AA,5\n")
    assert column(lab.data.embryos, "stored_at").tolist() == ["Straw 5"]
