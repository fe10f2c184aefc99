"""Who may be proposed, with a model or without, and that nothing lifts an exclusion unasked."""

from dataclasses import replace
from itertools import pairwise

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Kind
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.ranking.as_of import AsOf
from reprodesk.engine.embryo.ranking.options import next_in_line
from reprodesk.engine.embryo.ranking.order import rank
from reprodesk.engine.embryo.ranking.prediction import predict
from reprodesk.engine.embryo.records.overriding import GRADES, lifting
from reprodesk.engine.embryo.records.sheet import sheet_html
from tests.clinics import trained
from tests.records import record_of

NO, HOLD, YES = "excluded", "on hold", "ranked"


def standing(table):
    return [NO if row.excluded else HOLD if row.on_hold else YES for row in table.sort_index().itertuples()]


@pytest.mark.parametrize("model", [None, "anchored"])
@pytest.mark.parametrize(
    "header, rows",
    [
        ("pgt", {"aneuploid": NO, "pending": HOLD, "mosaic": YES, "no result": YES, "euploid": YES, "": YES}),
        ("biopsied,pgt", {"yes,": HOLD, "yes,untested": HOLD, "yes,euploid": YES, "no,": YES}),
        ("biopsy_date", {"2026-01-05": HOLD, "": YES}),
        ("pgt_m", {"affected": NO, "carrier": HOLD, "untested": HOLD, "no result": HOLD, "": HOLD}),
        ("pgt_m", {"unaffected": YES, "unaffected carrier": YES, "pending": HOLD, "": HOLD}),
        ("pgt_m", {"untested": YES, "": YES}),
        ("pgt", {"affected": NO, "euploid": HOLD}),
        ("indication", {"pgt-m (cf)": HOLD}),
        ("pgt_m_planned", {"yes": HOLD}),
        ("pgt_planned", {"yes": HOLD}),
        ("pgt_planned,biopsied", {"yes,yes": HOLD, "yes,": YES}),
        ("biopsied,pgt_m", {"yes,unaffected": YES}),
        ("biopsied,pgt,pgt_m", {"yes,,unaffected": HOLD, "yes,euploid,unaffected": YES}),
        ("pronuclei", {"3": NO, "4": NO, "1": HOLD, "0": HOLD, "2": YES}),
        ("fertilisation", {"not fertilised": NO, "degenerated": NO}),
        ("maturity,pronuclei", {"GV,": NO, "MI,2": YES}),
        ("status", {"arrested": NO, "discarded": NO, "lost at warming": NO, "transferred": NO, "frozen": YES}),
        ("icm,te", {"D,A": HOLD, "A,D": HOLD, "C,C": YES}),
    ],
)
def test_the_rule(model, header, rows):
    text = f"embryo_id,asebir,{header}\n" + "\n".join(f"{number},A,{cells}" for number, cells in enumerate(rows))
    table = rank(model and trained(model), record_of(text), Job()).table
    assert standing(table) == list(rows.values())
    others = table[table["excluded"] | table["on_hold"]]
    assert others[["rank", "chance", "chance_low", "viability", "p_best"]].isna().all(axis=None)
    assert others["note"].str.match("On hold: |Not ranked: ").all()
    assert table["rank"].count() == len(table) - len(others)


def test_with_nothing_observed_an_embryo_is_on_hold_and_an_oocyte_is_excluded():
    table = rank(trained(), record_of("embryo_id,day,pronuclei,cells_d3\n1,3,2,\n2,3,0,\n3,3,2,8"), Job()).table
    assert standing(table) == [HOLD, NO, YES] and table["note"][0] == "On hold: not graded."


def test_the_result_comes_before_any_chance():
    results = ["mosaic,high", "mosaic,", "mosaic,low", ",", "euploid,"]
    rows = (f"{number},{letter},{each}" for number, (letter, each) in enumerate(zip("AABCD", results, strict=True)))
    record = record_of("embryo_id,asebir,pgt,mosaic_level\n" + "\n".join(rows))
    assert rank(trained(), record, Job()).table["embryo_id"].tolist() == list("43210")
    assert standing(rank(trained(), record, Job(), AsOf(rank_mosaics=False)).table) == [NO, NO, NO, YES, YES]


def test_an_embryo_on_hold_is_chosen_only_with_a_reason_which_the_sheet_prints(lab):
    lab.load("cycle_id,embryo_id,asebir,fertilisation\nC,1,A,1PN\n")
    with pytest.raises(Refusal, match="only with a reason"):
        lab.decide("C", "1", reason="")
    decision = lab.decide("C", "1", reason="Diploid on genotyping")
    assert decision.predicted is None
    assert "#1 – On hold: 1PN." in (sheet := sheet_html(decision, None)) and "Diploid on genotyping" in sheet


PGT_M = "cycle_id,embryo_id,asebir,PGT-M\nC,1,A,affected\nC,2,B,unaffected\n"
PGT_A = "cycle_id,embryo_id,PGT-A\nC,1,euploid\nC,2,euploid\n"
IN_ONE_COLUMN = "cycle_id,embryo_id,asebir,PGT\nC,1,A,affected\nC,2,B,\n"


@pytest.mark.parametrize("files", [(PGT_M, PGT_A), (PGT_A, PGT_M), (IN_ONE_COLUMN, PGT_A)])
def test_one_test_never_overwrites_the_other(lab, files):
    assert [lab.load(each).lifting for each in files] == [None, None]
    assert lab.rows("embryos", "pgt", "pgt_m")[0] == ["euploid", "affected"]


HEADER = "cycle_id,patient_id,embryo_id,asebir,pgt,pgt_m,status,fertilisation,transferred\n"
LAST_MONTH = HEADER + "".join(f"C,P,{number},A,pending,,frozen,2PN,no\n" for number in range(1, 6)) + "D,Q,1,A,,,,,\n"
TODAY = HEADER + (
    "C,P,1,A,aneuploid,,frozen,2PN,no\nC,P,2,A,euploid,,discarded,2PN,no\nC,P,3,A,euploid,,frozen,3PN,no\n"
    "C,P,4,A,euploid,,transferred,2PN,yes\nC,P,5,A,High mosaic,,frozen,2PN,no\nD,Q,1,A,,pending,,,\n"
)


def import_last_month(lab, lift):
    return lab.load(LAST_MONTH, lift=lift).lifting.lines


def replace_with_last_month(lab, lift):
    return lab.load(LAST_MONTH, replacing=True, lift=lift).lifting.lines


def undo(lab, lift):
    lines = lab.store.lifted_by_undo(Job())
    lab.undo(lift)
    return lines


@pytest.mark.parametrize("go_back", [import_last_month, replace_with_last_month, undo])
@pytest.mark.parametrize("lift", [False, True])
def test_going_back_names_each_embryo_and_lifts_nothing_unless_told_to(lab, go_back, lift):
    lab.load(LAST_MONTH)
    assert lab.load(TODAY).lifting is None
    named = go_back(lab, lift)
    assert {"C #1: aneuploid on PGT", "C #2: discarded", "C #3: 3PN or more", "C #5: high mosaic"} <= set(named)
    after = standing(lab.ranking("C").table)
    assert after[:3] + after[4:] == ([HOLD] * 4 if lift else [NO, NO, NO, YES])
    if not lift:
        assert after[3] == NO and standing(lab.ranking("D").table) == [HOLD]


def test_a_blank_lifts_nothing_and_asks_nothing(lab):
    lab.load(TODAY)
    before = standing(lab.ranking("C").table)
    blanks = "".join(f"C,{number},,,\n" for number in (1, 2, 3, 5))
    assert lab.load(f"cycle_id,embryo_id,pgt,status,fertilisation\n{blanks}D,1,euploid,frozen,2PN\n").lifting is None
    assert standing(lab.ranking("C").table) == before


def test_another_patients_embryo_of_the_same_name_inherits_nothing(lab):
    lab.load(TODAY)
    assert lab.load(LAST_MONTH.replace(",P,", ",X,").replace(",Q,", ",Y,"), replacing=True).lifting is None


@pytest.mark.parametrize(
    "field, typed, later, expected",
    [
        ("pgt", "euploid", "aneuploid", NO),
        ("pgt", "aneuploid", "euploid", NO),
        ("pgt", "aneuploid", "mosaic", NO),
        ("pgt", "pending", "euploid", YES),
        ("pgt", "euploid", "pending", YES),
        ("pgt_m", "non-carrier", "affected", NO),
        ("fertilisation", "2PN", "3PN", NO),
        ("fertilisation", "2PN", "1PN", HOLD),
        ("status", "discarded", "frozen", NO),
    ],
)
def test_of_an_entry_and_a_later_file_the_worse_counts(lab, field, typed, later, expected):
    lab.load("cycle_id,embryo_id,asebir\nC,1,A\n")
    lab.type("C", "1", **{field: typed})
    lab.load(f"cycle_id,embryo_id,{field}\nC,1,{later}\n")
    table = lab.ranking("C").table
    assert standing(table) == [expected] and "non-carrier" not in table["pgt"][0]


def test_pgt_m_is_needed_in_all_of_a_patients_cycles(lab):
    lab.load("patient_id,cycle_id,embryo_id,asebir,pgt_m\nP,C,1,A,affected\nP,D,1,A,\nQ,E,1,A,\n")
    assert [standing(lab.store.ranking(each, Job()).table)[-1] for each in "DE"] == [HOLD, YES]


def test_a_transfer_of_an_abnormal_embryo_gets_no_prediction():
    rows = "".join(f"{count},1,35,A,{count},yes\n" for count in (1, 2, 3))
    table = predict(trained(), record_of("cycle_id,embryo_id,age,asebir,pronuclei,transferred\n" + rows), Job())
    assert table["p_none"].notna().tolist() == [False, True, False] and "3PN" in table["note"][2]


def test_a_mosaic_is_not_named_as_next_without_saying_so():
    ranking = rank(None, record_of("embryo_id,asebir,pgt,mosaic_level\n1,A,mosaic,high\n2,B,euploid,"), Job())
    assert next_in_line(ranking, [1]).endswith("#1 (high mosaic).")


def test_an_exclusion_follows_an_embryo_that_the_replacing_data_numbers_another_way(lab):
    lab.load("cycle_id,embryo_id,asebir,pgt\nC,4,A,aneuploid\nC,5,B,\n")
    renamed = "cycle_id,embryo_id,asebir\nC,AA04,A\nC,AA05,B\n"
    assert lab.load(renamed, replacing=True, answers={"sheet-1-embryo-ids": "new"}).lifting.lines == [
        "C #4: aneuploid on PGT"
    ]
    assert standing(lab.ranking("C").table) == [NO, YES]


@pytest.mark.parametrize("name", GRADES)
def test_no_grade_lifts_anything_so_typing_one_need_not_be_checked(name):
    causes = (",,,2PN", "aneuploid,,,", "pending,,,", "mosaic,,,", ",carrier,,", ",affected,,", ",,discarded,")
    causes += tuple(f",,,{each}" for each in ("0PN", "1PN", "3PN", "not fertilised"))
    lines = (f"C{number},1,{cause}" for number, cause in enumerate(causes))
    ungraded = record_of("cycle_id,embryo_id,pgt,pgt_m,status,fertilisation\n" + "\n".join(lines))
    field = FIELDS[name]
    values = [1.0, 4.0] if field.kind is Kind.NUMBER else field.choices or ["4AA", "morula"]
    graded = (ungraded.embryos.assign(**{name: value}) for value in values)
    records = [ungraded, *(ungraded.with_tables(ungraded.retrievals, each, ungraded.transfers) for each in graded)]
    assert [lifting(before, after) for before, after in pairwise([*records, ungraded])] == [None] * len(records)
    assert lifting(ungraded, replace(ungraded, embryos=ungraded.embryos.drop(columns="pgt")))
