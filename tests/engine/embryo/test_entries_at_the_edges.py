"""Entries by hand where the data is unusual: shared transfers, own columns, corrected patients, no files at all."""

from types import SimpleNamespace

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Kind, own_field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS
from reprodesk.engine.embryo.records.follow_up import alarm_lines
from reprodesk.engine.embryo.records.handling import lose_at_warming
from reprodesk.engine.embryo.records.pasting import pasted_rows
from reprodesk.engine.embryo.records.removing import remove_cycle
from reprodesk.engine.embryo.records.replacing import replaced
from tests.clinics import clinic

TWO_CYCLES = "cycle_id,patient_id,embryo_id,asebir\nC1,P1,1,A\nC1,P1,2,B\nC2,P1,3,B\nC2,P1,4,C\n"
SHARED = 'cycle_id,embryo_ids\nC1,"1, C2-3"\n'
TWO_TRANSFERS = "cycle_id,transfer_id,embryo_ids,n_implanted\nC1,T1,1,0\nC1,T2,2,1\n"
BOTH_SENT = "cycle_id,embryo_id,transferred\nC1,1,yes\nC1,2,yes\n"
SCORE = own_field("score", Kind.NUMBER, EMBRYO)


def offered(lab, cycle_id):
    return lab.ranking(cycle_id).table.dropna(subset="rank")["embryo_id"].tolist()


def type_a_score(lab, cycle_id, field=SCORE, text="7"):
    lab.edit(cycle_id, lambda editor: editor.embryo_cells([("1", {field: text})]))


def test_a_shared_transfer_is_the_same_from_each_of_its_cycles(lab):
    lab.load(TWO_CYCLES)
    lab.decide("C1", "1", "2")
    lab.load(SHARED)
    assert [lab.store.cycle(each).transfers["n_transferred"].max() for each in ("C1", "C2")] == [3, 3]


@pytest.mark.parametrize("from_a_file", [True, False])
def test_a_file_that_does_not_tell_two_transfers_apart_cannot_merge_them(lab, from_a_file):
    lab.load(TWO_CYCLES)
    if from_a_file:
        lab.load(TWO_TRANSFERS)
    else:
        for embryo_id, sacs in (("1", "0"), ("2", "1")):
            lab.decide("C1", embryo_id)
            lab.outcome("C1", n_implanted=sacs)
    with pytest.raises(Refusal, match="one transfer of cycle C1 where the workspace has several"):
        lab.load(BOTH_SENT)


def test_two_decisions_that_a_file_shows_were_one_transfer_become_one(lab):
    lab.load(TWO_CYCLES)
    lab.decide("C1", "1")
    lab.decide("C1", "2")
    lab.load(BOTH_SENT)
    assert lab.rows("transfers", "embryo_ids", "n_transferred") == [["1, 2", 2]]


def test_a_yes_or_no_against_the_count_of_sacs_is_refused(lab):
    lab.load(TWO_CYCLES, TWO_TRANSFERS)
    transfer = f"transfer {lab.data.transfers[' key'][1]:.0f}"
    with pytest.raises(Refusal, match="contradict"):
        lab.store.editor("C1").type_in(transfer, {lab.data.fields["pregnant"]: "no"})


def test_a_models_own_column_can_be_typed_where_no_file_has_it(lab):
    lab.new_cycle("T1")
    type_a_score(lab, "T1")
    assert lab.store.cycle("T1").embryos["score"].tolist() == [7]
    assert lab.data.own_fields == (SCORE,)


def test_an_own_column_that_was_typed_in_outlasts_its_file_and_keeps_its_kind(lab):
    lab.load(TWO_CYCLES)
    plain = lab.data

    def with_scores(field, value):
        return plain.of(plain.retrievals, plain.embryos.assign(score=value), plain.transfers, [field])

    words = own_field("score", Kind.CATEGORY, EMBRYO)
    lab.store.put_data(with_scores(SCORE, 1.0), Job())
    type_a_score(lab, "C1")
    with pytest.raises(Refusal, match="not the same kind"):
        type_a_score(lab, "C1", words, "good")
    with pytest.raises(Refusal, match="not the same kind"):
        replaced(lab.data, lab.store.log, with_scores(words, "good"))
    lab.load(TWO_CYCLES, replacing=True)
    assert lab.rows("embryos", "score") == [[7], [""], [""], [""]]


def test_simulated_cycles_that_were_typed_on_never_pass_for_real_ones(lab):
    lab.store.put_data(clinic(20), Job())
    lab.type_of_cycle("SIM-0001", age="45")
    with pytest.raises(Refusal, match="simulated"):
        lab.load(TWO_CYCLES, replacing=True)


def test_erasing_a_patient_spares_a_cycle_that_was_corrected_to_another(lab):
    lab.load(TWO_CYCLES, SHARED)
    lab.type_of_cycle("C2", patient_id="P2")
    lab.store.erase("P1", Job())
    assert lab.rows("retrievals", "cycle_id", "patient_id") == [["C2", "P2"]]
    assert offered(lab, "C2") == ["4"]


@pytest.mark.parametrize(
    "text",
    [
        "age,n_transferred,pregnant\n30,1,no\n",
        "cycle_id,age\nC1,30\n",
        "cycle_id,n_transferred,pregnant\nC1,1,no\n",
        TWO_CYCLES,
    ],
)
def test_a_cycle_that_was_only_typed_outlasts_any_replacement_and_its_undoing(lab, text):
    lab.new_cycle("T1", "PX")
    lab.type("T1", None, asebir="A")
    lab.type("T1", None, asebir="B")
    lab.decide("T1", "1")
    before = lab.data.fingerprint
    for _ in range(2):
        lab.load(text, replacing=True)
        assert offered(lab, "T1") == ["2"]
    lab.undo()
    assert lab.data.fingerprint == before
    lab.store.erase("PX", Job())
    assert lab.data is None


def test_a_workspace_whose_only_cycle_was_removed_takes_a_file(lab):
    lab.new_cycle("C1", "PX")
    lab.edit("C1", remove_cycle)
    lab.load(TWO_CYCLES)
    assert offered(lab, "C1") == ["1", "2"]
    lab.undo()
    assert lab.data is None


@pytest.mark.parametrize("way", ["update", "replace", "undo"])
def test_an_older_export_does_not_cancel_a_transfer_whose_outcome_was_entered(lab, way):
    older = "cycle_id,embryo_id,asebir,transferred\nC1,1,A,no\nC1,2,B,no\n"
    lab.load(older)
    lab.load(older.replace("A,no", "A,yes"))
    lab.outcome("C1", n_implanted="1")
    if way == "undo":
        lab.undo()
    else:
        lab.load(older, replacing=way == "replace")
    assert lab.rows("transfers", "embryo_ids", "n_implanted") == [["1", 1]]
    assert offered(lab, "C1") == ["2"]


def test_undo_takes_back_what_a_file_said_of_records_that_were_typed_in_before_it(lab):
    lab.load(TWO_CYCLES)
    lab.decide("C1", "1")
    lab.new_cycle("T1", "PX")
    lab.type("T1", None, asebir="A")
    before = lab.data.fingerprint
    lab.load(
        "cycle_id,age,embryo_id,transferred,n_implanted\nC1,30,1,yes,1\nT1,44,1,yes,0\nT1,44,2,no,0\n",
        answers={"sheet-1-embryo-ids": "new"},
    )
    assert len(lab.data.with_outcome) == 2
    lab.undo()
    assert lab.data.fingerprint == before


def test_a_file_that_lags_behind_a_decision_adds_no_transfer(lab):
    older = "cycle_id,embryo_id,asebir,transferred\nC1,1,A,no\nC1,2,B,no\n"
    lab.load(older)
    lab.decide("C1", "1")
    lab.outcome("C1", n_implanted="1")
    lab.load(older, replacing=True)
    assert lab.data.transfers["n_transferred"].tolist() == [1]


def test_transfers_that_were_called_off_do_not_keep_a_file_out(lab):
    lab.load(TWO_CYCLES)
    for embryo_id, lining in (("1", "7"), ("2", "9")):
        lab.type_of_cycle("C1", endometrium=lining)
        lab.decide("C1", embryo_id)
    for recorded in lab.store.decisions():
        lab.store.withdraw(recorded, "CD", "Called off")
    shown = lab.store.cycle("C1").transfers["endometrium"].iloc[-1]
    lab.load("cycle_id,embryo_ids\nC1,1\n")
    assert lab.rows("transfers", "embryo_ids", "endometrium")[0] == ["1", shown]


def test_an_export_that_lags_behind_a_file_of_outcomes_does_not_blank_them(lab):
    export = "cycle_id,embryo_id,transferred,n_implanted\nC1,1,no,\nC1,2,no,\nC2,1,yes,0\n"
    lab.load(export)
    lab.decide("C1", "1")
    lab.load("cycle_id,n_implanted\nC1,1\n")
    lab.load(export)
    assert lab.rows("transfers", "cycle_id", "n_implanted") == [["C1", 1], ["C2", 0]]


def test_undo_returns_a_decided_transfer_to_its_own_cycle(lab):
    lab.load(TWO_CYCLES)
    lab.load("cycle_id,embryo_id,transferred\nC1,1,no\nC1,2,no\n")
    lab.decide("C2", "3")
    before = lab.data.fingerprint
    lab.load(TWO_CYCLES, SHARED, replacing=True)
    lab.undo(lift=True)
    assert lab.data.fingerprint == before


def pasted(text, start):
    grid = [FIELDS[name] for name in ("embryo_id", "symmetric")]
    return [(name, row[grid[1]]) for name, row in pasted_rows(text, grid, start, ["1", "2", "3"], 0)]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("1\tsymmetric\n2\tno\n", 0),
        ("1\tsymmetric\r2\tno\r", 0),
        ("Embryo ID\tSymmetric\r\n1\tsymmetric\r\n2\tno\r\n", 1),
    ],
)
def test_a_pasted_value_that_is_also_a_header_stays_with_its_embryo(text, start):
    assert pasted(text, start) == [("1", "symmetric"), ("2", "no")]


@pytest.mark.parametrize(
    ("text", "why"),
    [("symmetric\nno\nyes\n", "a header or a value"), ("x" * 200_000, "no cells")],
    ids=["either", "prose"],
)
def test_a_paste_that_cannot_be_placed_for_certain_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        pasted(text, 1)


def test_a_decision_stands_if_its_embryo_cannot_be_marked_as_lost(lab):
    lab.load(TWO_CYCLES)
    lab.decide("C1", "1")
    lab.load("cycle_id,embryo_id,transferred\nC1,1,yes\n")
    with pytest.raises(Refusal, match="transferred"):
        lose_at_warming(lab.store, "C1", "1", "2027-03-02", lab.store.decisions()[0])
    assert lab.store.decisions()[0].withdrawal is None


def test_a_loss_at_warming_and_its_withdrawal_are_saved_together_or_not_at_all(lab, monkeypatch):
    lab.load(TWO_CYCLES)
    lab.decide("C1", "1")
    append = lab.store.stored.append_edits

    def fail_at_the_loss(edits):
        append(edits)
        if any(each.field == "status" for each in edits):
            raise Refusal("The disk is full.")

    monkeypatch.setattr(lab.store.stored, "append_edits", fail_at_the_loss)
    with pytest.raises(Refusal, match="full"):
        lose_at_warming(lab.store, "C1", "1", "2027-03-02", lab.store.decisions()[0])
    assert lab.store.decisions()[0].withdrawal is None
    assert lab.store.stored.edits() == list(lab.store.log.lines)


def test_warnings_that_do_not_fit_are_counted():
    recorded = [SimpleNamespace(number=number, cycle_id=f"C{number}") for number in range(7)]
    lines = alarm_lines(dict.fromkeys(range(7), "aneuploid"), recorded)
    assert lines[4:] == ["C4: aneuploid", "2 more"]
