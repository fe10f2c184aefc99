"""No cell is changed, dropped or taken for something else without a word."""

import pytest

from reprodesk.engine.core.fields import Unreadable
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.data.gardner import spell_gardner
from reprodesk.engine.embryo.data.notations import spell_embryo_list
from reprodesk.engine.sheets import dates
from reprodesk.engine.sheets.columns import parse_cells
from reprodesk.engine.sheets.plan import Plan


@pytest.mark.parametrize(("header", "options"), [("Indication", []), ("Why", ["--column=Why=indication"])])
def test_an_indication_of_pgt_does_not_take_the_sex_out_of_those_below_it(read, header, options):
    table = f"Cycle ID,Age,{header}\n1,30,PGT-M\n2,31,Male factor\n3,32,Female factor\n"
    assert read(table, *options).table["indication"].tolist() == ["pgt-m", "male factor", "female factor"]


def test_a_title_about_pgt_leaves_the_ids_alone_while_the_results_lose_their_sex(read):
    run = read("PGT cycles\nCycle ID,Embryo ID,PGT result\nXX-1,1,Aneuploid female +21\nXY-1,1,Euploid male\n")
    assert run.table["cycle_id"].tolist() == ["XX-1", "XY-1"]
    assert run.table["pgt"].tolist() == ["aneuploid", "euploid"]
    assert "male" not in run.out + run.err


def test_a_compound_id_and_an_embryo_id_fill_each_others_blanks_and_must_agree(read, refused):
    table = "cycle_embryo_id,Cycle ID,Embryo ID,Gardner\n7_1,7,E01,4AA\n,7,2,4AB\n7_3,7,,4BB\n"
    rows = read(table).table
    assert dict(zip(rows["embryo_id"], rows["gardner"], strict=True)) == {"1": "4AA", "2": "4AB", "3": "4BB"}
    refused(table + "7_9,7,4,3BB\n", saying=["cell A5", "disagrees with the column Embryo ID"])


def test_ones_and_zeros_under_hcg_are_not_all_taken_for_failures(read, refused):
    table = "Cycle ID,Embryos transferred,hCG\n1,1,0\n2,1,1\n"
    refused(table, saying=["may hold codes", "hcg_positive"])
    assert read(table, "--column=hCG=hcg_positive").table["hcg_positive"].tolist() == ["no", "yes"]
    assert read(table, "--answer=hcg-levels=levels").table["hcg_positive"].tolist() == ["no", "no"]
    assert read(table + "3,1,250\n").table["hcg_positive"].tolist() == ["no", "no", "yes"]


def test_a_patient_with_the_initials_sd_is_no_row_of_totals(read):
    rows = read("Patient ID,Cycle ID,Age,AMH\nAB,1,30,2\nSD,2,31,3\nMax,3,33,1\nMax,,33,3\n").table
    assert rows["patient_id"].tolist() == ["AB", "SD", "Max"]


def test_an_own_column_is_not_replaced_by_a_derived_one_of_its_name(read, refused):
    table = "Cycle ID,Embryo ID,Gardner,{}\n1,1,4AA,11\n"
    refused(table.format("stage"), "--column=stage=embryo_feature", saying=['"stage" is the name of something'])
    assert read(table.format("cc2"), "--column=cc2=embryo_feature").table["cc2"].tolist() == ["11"]


@pytest.mark.parametrize(("spell", "text"), [(spell_gardner, "Blast BC"), (spell_embryo_list, "3.1")])
def test_a_notation_with_two_meanings_is_not_guessed(spell, text):
    with pytest.raises(Unreadable):
        spell(text)


def test_a_cell_that_is_too_long_is_never_tried_as_a_date(monkeypatch):
    tried = []
    monkeypatch.setattr(dates, "read_date", lambda cell, *_: tried.append(cell))
    parsed = parse_cells(["25/03/2024", "t" * 201], FIELDS["date"], "date", Plan())
    assert set(tried) == {"25/03/2024"}
    assert parsed.errors == {1: "is longer than 200 characters"}
