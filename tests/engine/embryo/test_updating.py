"""A later file, a replacement and an Undo: no record is doubled, and nothing passes to another patient."""

from dataclasses import replace

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.records.erasing import without_patient
from reprodesk.engine.embryo.records.typed_index import record_name
from reprodesk.engine.embryo.records.updating import updated
from reprodesk.engine.embryo.study import STUDY
from reprodesk.engine.study.history import history_of
from reprodesk.engine.study.store import Checking
from reprodesk.engine.workspace.edit_log import EditLog
from tests.clinics import clinic

OLD = """cycle_id,patient_id,age,bmi,n_implanted,embryo_id,asebir,transferred
01,P1,30,22,0,1,A,yes
01,P1,30,22,0,2,B,yes
02,P2,35,25,pending,1,C,yes
"""
FROZEN = "cycle_id,patient_id,embryo_id,asebir,pgt,status\nC1,P1,4,A,aneuploid,frozen\n"
FROZEN += "C1,P1,5,B,,discarded\nC1,P1,6,C,,frozen\n"


def test_a_newer_export_wins_on_its_own_columns_and_leaves_the_rest(lab):
    lab.load(OLD)
    cycles, embryos, _ = lab.load(
        "cycle_id,age,pregnant,embryo_id,asebir\n01,,yes,1,A\n01,,yes,2,A\n03,41,,1,B",
        answers={"transferred": "unknown", "blank-outcome": "pending"},
    ).changes
    assert lab.rows("retrievals", "cycle_id", "age", "bmi") == [["01", "", 22], ["02", 35, 25], ["03", 41, ""]]
    assert lab.rows("transfers", "embryo_ids", "pregnant", "n_implanted") == [["1, 2", "yes", ""], ["1", "", ""]]
    assert (
        cycles.sentence
        == "Cycles: 1 added, 1 changed, 0 the same, 1 not in the file and kept. 1 value will become blank."
    )
    assert embryos.cells.values.tolist() == [["01 #2", "ASEBIR grade", "B", "A"]]


def test_the_same_export_again_changes_nothing():
    merged, changes = updated(clinic(), EditLog(), clinic())
    assert merged.fingerprint == clinic().fingerprint
    assert [(each.added, each.changed) for each in changes] == [(0, 0)] * 3


@pytest.mark.parametrize(
    "text, said",
    [
        ("cycle_id,embryo_id,asebir\n1,1,A", "leading zeros"),
        ("cycle_id,n_transferred,embryo_id,transferred\n01,1,1,yes", "fewer embryos transferred"),
    ],
)
def test_an_update_that_would_duplicate_or_contradict_is_refused(lab, text, said):
    lab.load(OLD)
    before = lab.data.fingerprint
    with pytest.raises(Refusal, match=said):
        lab.load(text)
    assert lab.data.fingerprint == before


def test_erasing_takes_all_of_a_patients_cycles_and_no_others():
    patient = clinic().retrievals["patient_id"].mode()[0]
    remaining, _ = without_patient(clinic(), EditLog(), patient)
    assert remaining.flat.equals(clinic().flat.query("patient_id != @patient").reset_index(drop=True))
    with pytest.raises(Refusal, match='a cycle of patient "SIM-P0001"'):
        without_patient(clinic(), EditLog(), "SIM-0001")


@pytest.mark.parametrize(
    "told_by, first, second", [("embryo_ids", "4", "6"), ("transfer_date", "2025-01-10", "2025-04-02")]
)
def test_a_workbook_with_other_transfer_ids_counts_each_transfer_once(lab, told_by, first, second):
    text = f"cycle_id,transfer_id,{told_by},n_transferred,n_implanted\nC1,T1,{first},1,0\nC1,T2,{second},1,1\n"
    lab.load(text)
    lab.load(text.replace("T1", "T2 bis").replace(",T2,", ",T1,"))
    assert sorted(lab.rows("transfers", "transfer_id", "n_implanted")) == [["T1", 1], ["T2 bis", 0]]


def test_transfers_with_other_ids_and_nothing_else_to_go_by_are_refused(lab):
    text = "cycle_id,transfer_id,n_transferred,n_implanted\nC1,T1,1,0\nC1,T2,1,1\n"
    lab.load(text)
    with pytest.raises(Refusal, match="which transfer of cycle C1"):
        lab.load(text.replace(",T", ",ET-"))


@pytest.mark.parametrize("prefix", ["AA", "0"])
def test_embryos_under_other_ids_are_a_question_whose_answer_is_kept(lab, prefix):
    lab.load(FROZEN)
    timings = f"cycle_id,embryo_id,t2\nC1,{prefix}4,25\nC1,{prefix}5,26\n"
    with pytest.raises(Refusal, match=f"{prefix}4 is #4"):
        lab.load(timings)
    lab.load(timings, answers={"sheet-1-embryo-ids": "number"})
    lab.load(timings.replace(",25", ",24"))
    assert lab.rows("embryos", "embryo_id", "t2", "pgt") == [["4", 24, "aneuploid"], ["5", 26, ""], ["6", "", ""]]


@pytest.mark.parametrize("patients", [("P1", "P2", "P3"), ("", "", "")])
def test_an_outcome_stays_with_its_patient_when_rows_without_ids_are_sorted_another_way(lab, patients):
    header = "patient_id,age,n_transferred,pregnant\n"
    rows = [
        f"{patient},{rest}\n"
        for patient, rest in zip(patients, ["30,1,pending", "35,1,no", "40,1,pending"], strict=True)
    ]
    lab.load(header + "".join(rows))
    lab.outcome("row 2", pregnant="yes")
    lab.load(header + "".join(reversed(rows)), replacing=True)
    assert lab.data.flat[["age", "pregnant"]].fillna("").values.tolist() == [[40, ""], [35, "no"], [30, "yes"]]


@pytest.mark.parametrize("replacing", [False, True])
def test_a_cycle_id_that_passes_to_another_patient_takes_nothing_with_it(lab, replacing):
    lab.load(FROZEN)
    lab.type("C1", "6", pgt="euploid")
    with pytest.raises(Refusal, match='patient "P9" in the file, but of patient "P1"'):
        lab.load("cycle_id,patient_id,embryo_id,asebir\nC1,P9,6,A\n", replacing=replacing)
    lab.load("cycle_id,embryo_id,asebir\nC1,6,A\n", replacing=True)  # nor by way of a file with no patients
    assert lab.rows("retrievals", "patient_id") == [["P1"]]


def test_a_file_that_changes_only_edited_cells_is_stored_and_is_what_undo_takes_back(lab):
    lab.load(FROZEN)
    lab.type("C1", "6", asebir="A")
    lab.load("cycle_id,embryo_id,asebir\nC1,6,D\n")
    assert lab.store.imported.embryos["asebir"].tolist() == ["A", "B", "D"]
    lab.undo()
    assert lab.store.imported.embryos["asebir"].tolist() == ["A", "B", "C"]
    assert lab.rows("embryos", "asebir")[2] == ["A"]


def test_an_edited_embryo_outlives_the_undoing_of_its_import_with_its_patient_and_its_result(lab):
    lab.load(OLD)
    lab.load(FROZEN)
    lab.type("C1", "4", cells_d3="8")
    lab.undo()
    assert lab.rows("retrievals", "cycle_id", "patient_id")[-1] == ["C1", "P1"]
    assert lab.ranking("C1").table.dropna(subset="rank")["embryo_id"].tolist() == ["6"]


def test_a_file_that_shows_two_embryos_went_back_is_heard_and_the_decision_can_be_withdrawn(lab):
    lab.load("cycle_id,embryo_id,asebir\nC1,1,A\nC1,2,B\nC1,3,C\n")
    lab.decide("C1", "1")
    lab.load("cycle_id,embryo_id,transferred\nC1,1,yes\nC1,2,yes\nC1,3,no\n")
    assert lab.ranking("C1").table.dropna(subset="rank")["embryo_id"].tolist() == ["3"]
    lab.store.withdraw(lab.store.decisions()[0], "CD", "Two were transferred")
    assert lab.store.decisions()[0].withdrawal.made_by == "CD"
    assert lab.rows("transfers", "embryo_ids", "n_transferred") == [["1, 2", 2]]


@pytest.mark.parametrize("header, cell, sacs", [("pregnant", "yes", ""), ("sacs", "2", 2)])
def test_a_file_of_outcomes_alone_leaves_a_double_transfer_double(lab, header, cell, sacs):
    lab.load(OLD)
    lab.load(f"cycle_id,{header}\n01,{cell}\n")
    assert lab.rows("transfers", "embryo_ids", "n_transferred", "pregnant", "n_implanted")[0] == [
        "1, 2",
        2,
        "yes",
        sacs,
    ]


def test_every_value_of_a_cell_stays_in_its_history_with_who_typed_it(lab):
    lab.load(FROZEN)
    for lab.store.operator, result in (("AB", "aneuploid"), ("CD", "euploid")):
        lab.type("C1", "6", pgt=result)
    record = record_name("embryo", lab.data.embryos[" key"][2])
    history = history_of(lab.store.log, record, lab.data.fields["pgt"])
    assert history[["Who", "Value"]].values.tolist() == [["CD", "euploid"], ["AB", "aneuploid"]]


def test_a_model_is_stale_only_when_what_it_learns_from_has_changed(lab):
    def is_stale():
        lab.store.settle(Job())
        return lab.store.snapshot.is_stale(lab.store.snapshot.model)

    lab.store.put_data(replace(clinic(80), simulated=False), Job())
    lab.store.train("anchored", 0, Job(), Checking.NEVER)
    lab.new_cycle("T1", "P1")
    lab.type("T1", None, asebir="A")
    lab.decide("T1", "1")
    lab.type("SIM-0001", "1", stored_at="Tank 2")
    lab.load(FROZEN)
    assert not is_stale()
    lab.outcome("T1", n_implanted="1")
    assert is_stale()
    lab.store.clear_outcome(lab.followed_up("T1"))
    assert not is_stale()
    lab.type_of_cycle("SIM-0001", age="45")
    assert is_stale()


def test_other_ids_teach_the_same_but_swapped_outcomes_do_not():
    record = clinic(80)
    renamed = record.with_tables(
        *(
            table.assign(**{name: table[name].str[::-1] + "x" for name in ("cycle_id", "embryo_id") if name in table})
            for table in (record.retrievals, record.embryos, record.transfers)
        )
    )
    outcomes = record.transfers.filter(["pregnant", "n_implanted"])
    singles = record.transfers.index[record.transfers["n_transferred"] == 1]
    outcomes.loc[singles] = outcomes.loc[singles[::-1]].set_axis(singles)
    swapped = replace(record, transfers=record.transfers.assign(**outcomes))
    assert renamed.retrievals["age"].tolist() != record.retrievals["age"].tolist()
    assert STUDY.learned_from(renamed) == STUDY.learned_from(record) != STUDY.learned_from(swapped)


def test_the_account_tells_transfers_that_took_place_from_planned_ones(lab):
    text = "cycle_id,n_transferred,transfer_date,n_implanted\n1,1,2025-01-10,0\n2,1,2025-01-11,1\n3,,2070-01-01,\n"
    lab.load(text, answers={"blank-outcome": "pending"})
    transfers = lab.load(text, answers={"blank-outcome": "pending"}).changes[-1]
    assert lab.data.done.sum() == 2
    assert transfers.sentence.endswith("3 the same. Of those in the file, 2 took place. Planned or not done: 1.")


def test_an_outcome_that_is_awaited_says_only_as_much_as_is_known(lab):
    lab.load(
        "cycle_id,embryo_id,gardner,status,outcome,sacs\n"
        "1,1,4AA,transferred,Awaiting beta,Awaiting beta\n"
        "2,1,4AA,transferred,Awaiting scan,Awaiting scan\n"
        "3,1,4AA,transferred,Biochemical,0\n"
        "3,2,4AA,Did not survive warming,Biochemical,0\n"
    )
    assert lab.data.outcomes.stages.tolist() == ["", "positive", "biochemical"]
    assert lab.rows("embryos", "status")[-1] == ["lost at warming"]
