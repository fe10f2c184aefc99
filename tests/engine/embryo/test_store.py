"""Entries by hand, decisions and outcomes, beside the files that come before and after them."""

import sqlite3
from dataclasses import replace

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.ranking.order import rank
from reprodesk.engine.embryo.records.decisions import Signing, decide
from reprodesk.engine.embryo.records.follow_up import track_record, worth_retraining
from reprodesk.engine.embryo.records.lab_settings import LabSettings
from reprodesk.engine.embryo.records.removing import remove_cycle, remove_embryos
from reprodesk.engine.embryo.records.renaming import rename_embryo
from reprodesk.engine.embryo.records.typed_cells import CycleEditor
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.study.store import Checking
from tests.clinics import clinic, trained
from tests.records import record_of

TODAY = "cycle_id,patient_id,age,embryo_id,asebir\nC1,P1,33,1,A\nC1,P1,33,2,B\nC1,P1,33,3,C\nC2,P2,39,1,B\n"
SENT = "cycle_id,transfer_id,embryo_id,transferred,n_implanted\n"


@pytest.fixture
def today(lab):
    lab.load(TODAY)
    return lab


def test_a_decision_and_its_outcome_teach_the_next_model_and_make_the_track_record(today):
    today.type("C1", "1", cells_d3="8", fragmentation_d3="0", symmetric_d3="yes", multinucleation_d3="no", t2="25")
    today.type("C1", "3", cells_d3="6", fragmentation_d3="25", symmetric_d3="no", multinucleation_d3="no", t2="29")
    decision = today.decide("C1", "3")
    today.outcome("C1", n_implanted="1")
    assert today.followed_up("C1").outcome == "1 sac" and len(today.data.with_outcome) == 1
    total = track_record(today.data, today.store.decisions()).listings[0].to_records()[-1]
    shown = [total[name] for name in ("Followed", "Predicted", "Pregnant")]
    assert shown == pytest.approx([0, decision.order[2]["chance"], 1])
    today.store.clear_outcome(today.followed_up("C1"))
    assert today.followed_up("C1").outcome == ""


def test_an_outcome_is_entered_rung_by_rung_and_never_against_itself(today):
    today.decide("C1", "1")
    with pytest.raises(Refusal, match="positive in some labs"):
        today.outcome("C1", hcg="12")
    for cells, stage in (
        ({"hcg": "246"}, "positive"),
        ({"n_implanted": "2"}, "clinical"),
        ({"live_births": "0"}, "miscarried"),
    ):
        today.outcome("C1", **cells)
        assert today.followed_up("C1").stage == stage
    with pytest.raises(Refusal, match="contradict"):
        today.outcome("C1", hcg="<5")


def test_the_export_that_later_holds_the_same_transfer_does_not_double_it(today):
    today.type_of_cycle("C1", endometrium="9.5")
    today.decide("C1", "1")
    today.load(SENT + "C1,X9,1,yes,1\n")
    assert today.rows("transfers", "transfer_id", "endometrium", "embryo_ids", "n_implanted") == [["X9", 9.5, "1", 1]]


def test_an_export_that_marks_another_embryo_is_shown_as_a_conflict(today):
    today.decide("C1", "1")
    assert today.load(SENT + "C1,X9,2,yes,1\n").changes[-1].cells["Was"].tolist() == ["#2 in the file"]
    assert today.ranking("C1").table.dropna(subset="rank")["embryo_id"].tolist() == ["3"]
    today.store.withdraw(today.store.decisions()[0], "CD", "It was the other")
    assert today.rows("transfers", "embryo_ids") == [["2"]]


def test_a_grade_that_was_typed_stays_whole_through_a_later_file(today):
    today.load("cycle_id,embryo_id,gardner\nC1,1,4AA\n")
    today.type("C1", "1", gardner="d6 BE ab")
    today.load("cycle_id,embryo_id,gardner\nC1,1,5BA\n")
    assert today.rows("embryos", "day", "gardner", "expansion", "icm", "te")[0] == [6, "4AB", 4, "A", "B"]
    today.edit("C1", CycleEditor.use_the_files_values)
    assert today.rows("embryos", "gardner", "expansion", "icm", "te")[0] == ["5BA", 5, "B", "A"]


def test_a_typed_band_stays_a_band(today):
    today.type("C1", "1", fragmentation_d3="10-25%")
    assert today.rows("embryos", "fragmentation_d3")[0] == [17.5]
    assert today.ranking("C1").table["morphology"][0] == "Day 3: 10–25% frag."


def test_the_log_cannot_be_rewritten_but_goes_with_its_patient(today, tmp_path):
    today.load("cycle_id,patient_id,embryo_id,asebir\nC-77,P-77,1,A\n")
    today.decide("C-77", "1", reason="A telling reason")
    today.new_cycle("C-78", "P-77")
    today.type("C-78", None, stored_at="Tank 19")
    today.edit("C-78", remove_cycle)
    with pytest.raises(sqlite3.IntegrityError), today.store.database.transaction() as connection:
        connection.execute("UPDATE edits SET content = '{}'")
    today.store.erase("P-77", Job())
    assert today.store.decisions() == [] and list(today.data.cycle_ids) == ["C1", "C2"]
    content = (tmp_path / "lab.reprodesk").read_bytes()
    assert not any(text.encode() in content for text in ("P-77", "C-77", "C-78", "A telling reason", "Tank 19"))


@pytest.mark.parametrize(
    "ticked, said", [([], "at least one"), ([1, 2, 3], "at most 2"), ([0], "not eligible"), ([3], "reason")]
)
def test_a_decision_that_breaks_a_rule_is_refused(ticked, said):
    ranking = rank(trained(), record_of("embryo_id,asebir,pgt\n1,A,aneuploid\n2,A,\n3,B,\n4,C,pending"), Job())
    with pytest.raises(Refusal, match=said):
        decide(ranking, ticked, Signing("AB", "CD", ""), LabSettings())


def test_a_model_found_worse_than_the_grade_is_not_put_in_use(lab, tmp_path):
    (path := tmp_path / "model").write_bytes(
        trained().with_verdict(Verdict("worse", "Worse.", "", unfit=True)).to_bytes()
    )
    lab.store.load_model(path, Job())
    assert len(lab.store.snapshot.models) == 1 and lab.store.snapshot.model is None


def test_a_model_goes_stale_and_retraining_is_offered_when_enough_is_new(lab):
    store = lab.store
    store.put_data(replace(clinic(80), simulated=False), Job())
    store.train("anchored", 0, Job(), Checking.NEVER)
    model = store.snapshot.model
    assert not store.snapshot.is_stale(model) and not worth_retraining(clinic(85), model)
    store.put_data(clinic(120), Job())
    assert store.snapshot.is_stale(model) and "40 more outcomes" in worth_retraining(store.data, model)


def result(lab):
    return lab.store.cycle("C1").embryos["pgt"][0]


@pytest.mark.parametrize("typed", ["pending", "", "euploid"])
def test_an_exclusion_that_arrives_later_beats_an_entry_and_outlasts_a_blank_but_can_be_typed_over(today, typed):
    today.type("C1", "1", pgt=typed)
    for results in ("aneuploid", ""):
        today.load(f"cycle_id,embryo_id,pgt\nC1,1,{results}\nC1,2,euploid")
        assert result(today) == "aneuploid"
    today.type("C1", "1", pgt="mosaic")
    assert result(today) == "mosaic"
    today.edit("C1", CycleEditor.use_the_files_values)
    assert result(today) == "aneuploid"


def test_a_decision_on_grades_that_have_since_changed_is_refused(today):
    ranking = today.ranking("C1")
    today.type("C1", "1", pgt="47,XY,+21")
    with pytest.raises(Refusal, match="has changed"):
        today.store.record(decide(ranking, [0], Signing("AB", "CD", ""), LabSettings()))


def test_two_decisions_on_a_cycle_imported_as_untransferred_are_two_transfers_that_share_nothing(today):
    today.load("cycle_id,n_transferred,endometrium,embryo_id,transferred\nC1,0,7,1,no")
    today.decide("C1", "1")
    today.outcome("C1", n_implanted="0")
    today.decide("C1", "2")
    names = ("embryo_ids", "endometrium", "pregnant", "frozen_transfer")
    assert today.rows("transfers", *names) == [["1", 7, "no", ""], ["2", "", "", "yes"]]


def test_only_an_embryo_that_was_typed_in_can_be_removed(today):
    today.type("C1", None, asebir="C")
    with pytest.raises(Refusal, match="is in an imported file"):
        today.edit("C1", lambda editor: remove_embryos(editor, ["1"]))
    today.edit("C1", lambda editor: remove_embryos(editor, ["4"]))
    assert today.store.cycle("C1").embryos["embryo_id"].tolist() == ["1", "2", "3"]


@pytest.mark.parametrize(
    "typed, later, kept",
    [
        ("euploid", "mosaic", "mosaic"),
        ("pending", "euploid", "euploid"),
        ("aneuploid", "mosaic", "aneuploid"),
        ("mosaic", "euploid", "mosaic"),
    ],
)
def test_a_later_result_beats_an_entry_if_it_is_worse_or_was_awaited(today, typed, later, kept):
    today.type("C1", "1", pgt=typed)
    today.load(f"cycle_id,embryo_id,pgt\nC1,1,{later}")
    assert result(today) == kept


def test_a_blank_does_not_hide_a_mosaic_result_or_its_level(today):
    for said in ("high mosaic", ""):
        today.load(f"cycle_id,embryo_id,pgt\nC1,1,{said}\nC1,2,euploid")
    assert today.rows("embryos", "pgt", "mosaic_level")[0] == ["mosaic", "high"]


def test_an_exclusion_that_was_typed_over_stays_in_the_note(today):
    today.load("cycle_id,embryo_id,pgt\nC1,2,aneuploid")
    today.type("C1", "2", pgt="")
    notes = today.ranking("C1").table.set_index("embryo_id")["note"]
    assert notes.index[notes.str.contains("file says: aneuploid on PGT")].tolist() == ["2"]


def test_a_typed_embryo_is_joined_to_the_files_by_renaming_it(lab):
    lab.new_cycle("T1", "PX")
    lab.type("T1", None, asebir="A")
    lab.decide("T1", "1")
    lab.outcome("T1", hcg="300")
    export = "cycle_id,patient_id,n_implanted,embryo_id,transferred\nT1,PX,1,K,yes"
    lab.load(export, answers={"sheet-1-embryo-ids": "new"})
    lab.edit("T1", lambda editor: rename_embryo(editor, "1", "K"))
    assert lab.rows("embryos", "embryo_id", "asebir") == [["K", "A"]]
    assert lab.rows("transfers", "embryo_ids", "hcg", "n_implanted") == [["K", "300", 1]]
    assert lab.store.decisions()[0].embryos == ["K"]


def test_a_patient_whose_import_was_undone_can_still_be_erased(today):
    today.decide("C1", "1")
    today.undo()
    today.store.erase("P1", Job())
    assert today.store.snapshot.data is None and today.store.decisions() == []
