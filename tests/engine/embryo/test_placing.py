"""The order: by grade without a model, beside poorly recorded embryos, and as it stood on a past day."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.model.training import train
from reprodesk.engine.embryo.ranking import asebir
from reprodesk.engine.embryo.ranking.as_of import LOOKING_BACK, AsOf
from reprodesk.engine.embryo.ranking.order import rank
from reprodesk.engine.embryo.records.decisions import reason_needed
from reprodesk.engine.reports.evidence import Verdict
from tests.clinics import trained, two_stage_lab
from tests.records import record_of

DAY_3 = "embryo_id,asebir,cells_d3,fragmentation_d3,symmetric_d3,multinucleation_d3,t2\n"


def order(record, model=None, view=AsOf()):  # noqa: B008
    return rank(model, record, Job(), view).table.dropna(subset="rank")["embryo_id"].tolist()


@pytest.mark.parametrize(
    "header, best_first",
    [
        ("asebir", ["A", "B", "C", "D"]),
        ("lab_grade", ["excellent", "good", "fair", "poor"]),
        ("day,gardner", ["5,4AA", "5,4BA", "5,4BB", "6,4BB", "5,3BC", "5,1", "5,morula"]),
        ("cells_d3,fragmentation_d3", ["8,5", "7,15", "6,30", "4,50"]),
        ("asebir,cells_d3,fragmentation_d3", ["B,8,15", "B,7,20", "C,8,0"]),
        ("day,asebir,gardner", ["5,B,4BB", "3,A,", "5,C,3BC"]),
    ],
)
def test_without_a_model_the_order_is_the_grades(lab, header, best_first):
    rows = "".join(f"C,{len(best_first) - place},{cells}\n" for place, cells in enumerate(best_first))
    lab.load(f"cycle_id,embryo_id,{header}\n{rows}")
    table = rank(None, lab.data, Job()).table
    assert table["embryo_id"].astype(int).tolist() == list(range(len(best_first), 0, -1))
    assert table["rank"].is_unique and table[["chance", "viability", "p_best"]].isna().all(axis=None)


def test_a_model_that_is_worse_than_the_grade_gives_neither_order_nor_chance():
    record = record_of(DAY_3 + "1,B,8,0,yes,no,24\n2,A,6,25,no,yes,31")
    worse = trained().with_verdict(Verdict("worse", "", "", True))
    assert order(record, trained()) == ["1", "2"] and order(record, worse) == ["2", "1"]


def test_the_command_line_says_so_beside_each_embryo(cli, tmp_path):
    (tmp_path / "model").write_bytes(trained().with_verdict(Verdict("worse", "", "", True)).to_bytes())
    (tmp_path / "today.csv").write_text("cycle_id,age,embryo_id,asebir\nC,35,1,B\nC,35,2,A\n")
    table = cli("rank", tmp_path / "model", tmp_path / "today.csv", "--out", tmp_path / "order.xlsx").table
    assert table[["embryo_id", "rank", "chance"]].values.tolist() == [["2", "1", ""], ["1", "2", ""]]
    assert table["note"].str.contains("worse than your own grading").all()


@settings(max_examples=25)
@given(
    st.sampled_from(["A,8,10,yes,no,28", "B,9,25,yes,no,29", "B,8,15,no,no,31"]), st.sets(st.integers(0, 5), min_size=1)
)
def test_a_gap_never_lifts_an_embryo_above_its_fully_graded_good_twin(good, blanks):
    gappy = ",".join("" if index in blanks else value for index, value in enumerate(good.split(",")))
    table = rank(trained(), record_of(f"{DAY_3}1,{gappy}\n2,{good}"), Job()).table
    assert table["embryo_id"][table["rank"] == 1].tolist() == ["2"]


def test_a_poorly_recorded_embryo_keeps_its_chance_but_not_its_place():
    alone, beside_good, beside_poor = (
        rank(trained(), record_of(DAY_3 + "1,,8,,,,\n" + sibling, age=35), Job()).table
        for sibling in ("", "2,B,7,25,no,no,30", "2,D,4,50,no,yes,31")
    )
    assert alone["chance"][0] == beside_good["chance"][0] == beside_poor["chance"][0] > beside_good["chance"][1]
    assert beside_good["rank"][0] == 2 and "Placed after #2" in beside_good["note"][0]
    assert beside_poor["rank"][0] == 1


def test_a_better_letter_is_not_held_back_for_a_missing_timing():
    assert order(record_of(DAY_3 + "1,B,7,20,yes,no,26\n2,A,8,0,yes,no,"), trained()) == ["2", "1"]


def test_embryos_unlike_the_training_take_their_place_among_the_others(lab):
    lab.load("cycle_id,embryo_id,day,gardner\nC,1,5,morula\nC,2,5,1\nC,3,5,4CC\nC,4,5,4AB\nC,5,5,4DD\n")
    assert order(lab.data, train(two_stage_lab(600), Job())) == ["4", "3", "2", "1"]
    mixed = record_of("embryo_id,day,asebir,expansion,icm,te\n1,3,A,,,\n2,5,B,4,B,B\n3,5,D,1,,\n4,3,B,,,")
    assert order(mixed, trained()) == ["2", "1", "4", "3"]


def test_a_letter_that_its_morphology_contradicts_is_pointed_at_and_wins_nothing(lab):
    lab.load("cycle_id,embryo_id,day,asebir,gardner\nC,1,5,A,5BC\nC,2,5,B,4BB\nC,3,5,A,4BA\nC,4,5,D,4AA\nC,5,5,A,4DA\n")
    ranking = rank(None, lab.data, Job())
    assert order(lab.data) == ["3", "2", "1", "4"] and ranking.table["asebir"][0] == "A"
    assert [alert.partition(" The letter ")[0] for alert in ranking.alerts] == ["#1:", "#4:"]
    assert asebir.cross_check(lab.data.embryos)[4].startswith("D")


def test_a_lead_under_a_point_is_not_shown_as_sure_and_needs_no_reason_to_pass_over():
    ranking = rank(
        trained(), record_of(DAY_3 + "1,A,8,5,yes,no,25\n2,A,8,6,yes,no,25\n3,C,6,25,no,no,29", age=35), Job()
    )
    assert 0 < ranking.table["chance"][0] - ranking.table["chance"][1] < 0.01
    assert ranking.table["p_best"].tolist() == pytest.approx([0.5, 0.5, 0], abs=0.1)
    assert [bool(reason_needed(ranking, [row])) for row in range(3)] == [False, False, True]


FINISHED = """cycle_id,embryo_id,fertilisation,cells_d3,fragmentation_d3,day,gardner,status,warming_date
C,1,2PN,8,5,5,4AB,transferred,
C,2,2PN,8,10,5,4BB,transferred,2025-03-10
C,3,2PN,7,15,5,3CC,discarded,
C,4,2PN,8,0,,,discarded,
C,5,NF,,,,,discarded,
C,6,2PN,8,0,6,4AA,frozen,
C,7,2PN,8,20,5,3BB,lost at warming,2025-05-10
C,8,2PN,8,0,,,,
"""
TRANSFERS = """cycle_id,transfer_id,transfer_date,frozen_transfer,embryo_ids,n_implanted
C,fresh,2025-01-10,no,1,0
C,frozen,2025-03-10,yes,2,0
"""


@pytest.mark.parametrize("transfer, candidates", [("fresh", ["1", "2", "7", "3"]), ("frozen", ["6", "2", "7"])])
def test_looking_back_shows_the_candidates_of_that_day(lab, transfer, candidates):
    lab.load(FINISHED, TRANSFERS)
    assert order(lab.data, view=AsOf(True, transfer)) == candidates


def test_looking_back_at_day_3_knows_nothing_of_day_5(lab):
    lab.load(
        "cycle_id,embryo_id,cells_d3,fragmentation_d3,day,gardner,transferred,frozen_transfer\n"
        "C,1,8,0,3,,yes,no\nC,2,6,20,5,4AA,no,no\n"
    )
    table = rank(None, lab.data, Job(), LOOKING_BACK).table
    assert table["morphology"].tolist() == ["Day 3: 8 cells, 0% frag.", "Day 3: 6 cells, 20% frag."]
