import random
from contextlib import closing
from dataclasses import replace

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fingerprints import first_part
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.study.store import Checking
from tests.labs import Lab

HEAD = "patient_id,scan_id,scan_date,LMP,crl,viable\n"
A1, A2, B1 = "A,1,2024-03-12,2024-01-10,14,\n", "A,2,2024-03-19,2024-01-10,20,\n", "B,1,2024-03-12,2024-01-20,11,no\n"
HELD = HEAD + A1 + A2 + B1


@pytest.fixture
def empty(tmp_path):
    with closing(Lab(tmp_path, "scan")) as lab:
        yield lab


@pytest.fixture
def lab(empty):
    empty.load(HELD)
    return empty


def test_an_outcome_holds_for_the_pregnancy_and_a_length_for_its_scan(lab):
    lab.type("viable", "ongoing", patient_id="A", scan_id="2")
    lab.type("crl", "1.5 cm", patient_id="A", scan_id="1")
    lab.reopen()
    assert lab.rows("crl", "viable") == [(15, "yes"), (20, "yes"), (11, "no")]
    assert lab.store.snapshot.imported.scans["crl"].tolist() == [14, 20, 11]
    assert [(each.value, each.in_file, each.who) for each in lab.store.log.lines] == [
        ("yes", None, "AB"),
        (15, 14, "AB"),
    ]


def test_a_typed_last_period_redates_every_scan_until_it_is_taken_back(lab):
    lab.type("lmp_date", "2024-01-17", patient_id="A")
    assert lab.rows("ga_lmp") == [(55,), (62,), (52,)]
    lab.take_back("lmp_date", patient_id="A")
    assert lab.rows("ga_lmp") == [(62,), (69,), (52,)] and len(lab.store.log.lines) == 2


def test_ids_and_what_is_worked_out_cannot_be_typed(lab):
    assert [lab.record(name, patient_id="A") for name in ("patient_id", "scan_id", "ga_crl")] == [None] * 3


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("crl", "900", "Crown"),
        ("viable", "perhaps", "perhaps"),
        ("scan_date", "04/03/2024", "day or the month"),
        ("scan_date", "2024-01-11", "under 3 weeks"),
        ("ga_lmp", "7+3", "worked out from her dates"),
        ("transfer_date", "2024-02-01", "embryo's day"),
        ("embryo_seen", "no", "disagrees"),
    ],
)
def test_what_the_importer_would_refuse_cannot_be_typed(lab, name, text, cause):
    with pytest.raises(Refusal, match=cause):
        lab.type(name, text, patient_id="A", scan_id="1")
    assert not lab.store.log.lines


def test_a_column_that_typing_has_emptied_can_be_reached_again(empty):
    empty.load("patient_id,scan_id,GA,crl,age\nA,1,50,9,31")
    empty.type("age", "", patient_id="A")
    assert "age" in empty.store.data.flat and empty.rows("age") == [(None,)]


def test_an_import_that_changes_only_a_typed_cell_is_stored_listed_and_undone_alone(lab):
    lab.type("crl", "15", patient_id="A", scan_id="1")
    entries, _ = lab.load(HELD.replace(",14,", ",16,"))
    assert entries.cells.to_numpy().tolist() == [
        ["Patient A, scan 1", "Crown–rump length", "15 mm", "stays as typed; the file has 16 mm"]
    ]
    lab.reopen()
    assert lab.rows("crl")[0] == (15,) and lab.store.snapshot.imported.scans["crl"][0] == 16
    lab.undo()
    assert lab.store.snapshot.imported.scans["crl"].tolist() == [14, 20, 11]


def test_the_same_file_again_leaves_the_one_undo(lab):
    lab.type("crl", "15", patient_id="A", scan_id="1")
    lab.load(HEAD + "C,1,2024-03-12,2024-01-20,11,yes")
    lab.load(HELD)
    lab.undo()
    assert lab.rows("patient_id") == [("A",), ("A",), ("B",)]


@pytest.mark.parametrize("undoing", [True, False])
def test_a_typed_record_outlives_undo_and_replace_with_its_file_values(lab, undoing):
    lab.type("viable", "yes", patient_id="A")
    if undoing:
        lab.undo()
    else:
        (entries,) = lab.load(HEAD + B1, replacing=True)
        assert "kept for the entries by hand: 2 rows" in entries.sentence
    lab.reopen()
    expected = [("A", 14, 62, "yes"), ("A", 20, 69, "yes"), ("B", 11, 52, "no")]
    assert lab.rows("patient_id", "crl", "ga_lmp", "viable") == expected[: 2 if undoing else 3]


@pytest.mark.parametrize(
    ("held", "later"),
    [
        (HELD, "patient_id,scan_id,scan_date,LMP,crl\nB,1,2025-02-12,2024-12-20,12"),
        ("patient_id,scan_id,GA,crl,viable\nB,1,52,11,no\nC,1,50,9,yes", "patient_id,scan_id,GA,crl\nB,1,60,19"),
    ],
)
def test_a_later_pregnancy_that_reuses_a_scan_id_does_not_overwrite_the_first(empty, held, later):
    empty.load(held)
    before = empty.store.snapshot.fingerprint
    with pytest.raises(Refusal, match="its own Pregnancy ID"):
        empty.load(later)
    assert empty.store.snapshot.fingerprint == before


def test_a_typed_outcome_never_goes_to_her_later_pregnancy(lab):
    lab.type("viable", "miscarriage", patient_id="A")
    with pytest.raises(Refusal, match="typed for patient A"):
        lab.load(HEAD + "A,1,2025-02-12,2024-12-20,12,", replacing=True)
    both = """patient_id,pregnancy_id,scan_id,scan_date,LMP,crl
        A,2,1,2025-02-12,2024-12-20,12
        A,1,1,2024-03-12,2024-01-10,14"""
    lab.load(both, replacing=True)
    lab.reopen()
    assert lab.rows("pregnancy_id", "viable") == [("1", "no"), ("2", None)]
    assert len(lab.store.log.history(lab.record("viable", pregnancy_id="1"), "viable")) == 1
    lab.undo()
    assert lab.rows("patient_id", "viable") == [("A", "no"), ("A", "no"), ("B", "no")]


def test_a_scan_named_by_its_date_is_not_doubled_when_the_file_takes_up_the_correction(empty):
    text = "patient_id,scan_date,LMP,crl\nA,2024-03-12,2024-01-10,14"
    empty.load(text)
    empty.type("scan_date", "2024-03-13", patient_id="A")
    empty.type("crl", "15", patient_id="A")
    with pytest.raises(Refusal, match="another Scan ID"):
        empty.load(text.replace("03-12", "03-13"))
    empty.load(text.replace("03-12", "03-13"), replacing=True)
    assert empty.rows("scan_id", "crl") == [("A-2024-03-13", 15)]


@pytest.mark.parametrize("rows", ["60,19\n50,9", "60,19", "55,12\n50,9\n60,19"])
def test_with_no_ids_an_outcome_does_not_move_to_whoever_has_her_row(empty, rows):
    empty.load("GA,crl\n50,9\n60,19")
    empty.type("viable", "miscarriage", crl=19)
    empty.load("GA,crl\n50,9\n60,19\n55,12", replacing=True)
    with pytest.raises(Refusal, match="not clear which"):
        empty.load("GA,crl\n" + rows, replacing=True)
    assert empty.rows("crl", "viable") == [(9, None), (19, "no"), (12, None)]


def test_a_replacement_that_lost_her_zeros_is_refused(empty):
    empty.load(HEAD + A1.replace("A", "007") + B1)
    empty.type("viable", "yes", patient_id="007")
    with pytest.raises(Refusal, match="leading zeros"):
        empty.load(HEAD + A1.replace("A", "7") + B1, replacing=True)


def test_what_was_typed_in_an_own_column_outlives_the_column(empty):
    empty.load("patient_id,scan_id,GA,crl,Mood\nA,1,50,9,3\nB,1,50,9,4", columns={"mood": "feature"})
    empty.type("Mood", "5", patient_id="A")
    empty.load("patient_id,scan_id,GA,crl\nA,1,50,9\nB,1,50,9", replacing=True)
    empty.reopen()
    assert empty.rows("Mood") == [(5,), (None,)]


def test_erasing_removes_even_the_lines_that_were_taken_back(empty):
    empty.load(HELD.replace("A,", "Zebedee,"))
    empty.type("crl", "15", patient_id="Zebedee")
    empty.take_back("crl", patient_id="Zebedee")
    empty.type("crl", "12", patient_id="B")
    empty.load(HEAD + B1, replacing=True)
    empty.store.erase("Zebedee", Job())
    empty.reopen()
    assert [each.value for each in empty.store.log.lines] == [12]
    assert b"Zebedee" not in empty.path.read_bytes()


def test_a_model_is_stale_only_when_what_it_learns_from_has_changed(empty, unit):
    store = empty.store
    store.put_data(replace(unit, simulated=False), Job())
    key = store.train("logistic", 0, Job(), Checking.NEVER)
    model = store.snapshot.models[key]
    pending = unit.scans.iloc[:1].assign(patient_id="New", viable=None, gravida=2.0)
    store.put_data(store.study.joined(store.snapshot, Cohort.of(pending), False)[0], Job())
    assert len(store.data.scans) == len(unit.scans) + 1 and not store.snapshot.is_stale(model)
    assert store.train("logistic", 0, Job(), Checking.NEVER) == key
    training_set = unit.training_set.scans.iloc[0]
    empty.type("msd", "17.25", patient_id=training_set["patient_id"], scan_id=training_set["scan_id"])
    assert store.snapshot.is_stale(model)
    empty.take_back("msd", patient_id=training_set["patient_id"], scan_id=training_set["scan_id"])
    assert not store.snapshot.is_stale(model)


RESCANNED = (
    "patient_id,scan_id,scan_date,lmp_date,transfer_date,embryo_day,crl,fetal_heart,viable\n"
    "A,1,2024-03-01,2024-01-10,,,8,yes,yes\n"
    "A,2,2024-03-12,2024-01-10,,,17,yes,yes\n"
)


@pytest.mark.parametrize(
    "corrected",
    [
        RESCANNED.replace(",,,", ",2024-01-29,5,"),
        RESCANNED.replace("2024-03-01,2024-01-10", "2024-03-11,2024-01-20"),
    ],
    ids=["the same dates, but by IVF", "the days between her scans"],
)
def test_what_a_model_reads_only_through_a_worked_out_value_changes_its_lesson(empty, corrected):
    empty.load(RESCANNED)
    before = empty.store.data
    empty.load(corrected)
    after = empty.store.data
    assert before.learned_from != after.learned_from
    assert first_part(before.learned_from) == first_part(after.learned_from)  # as format 3 has it


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_imports_edits_undos_and_erasures_agrees_with_a_simple_reference(empty, seed):
    rng = random.Random(seed)
    filed, earlier, typed, touched = {}, None, {}, set()  # lengths by patient and scan
    for _ in range(25):
        step = rng.choice(["update", "replace", "type", "type", "take back", "undo", "erase"]) if filed else "update"
        kept = {ids: filed[ids] for ids in touched}
        patient, scan = ids = rng.choice(sorted(filed or [("", "")]))
        if step in ("update", "replace"):
            new = {(rng.choice("ABCD"), rng.choice("12")): rng.randint(8, 20) for _ in range(3)}
            lines = [f"{who},{n},2024-03-1{n},2024-01-20,{crl},\n" for (who, n), crl in new.items()]
            empty.load(HEAD + "".join(lines), replacing=step == "replace")
            after = (filed if step == "update" else kept) | new
            if after != filed:
                earlier, filed = filed, after
        elif step == "type":
            typed[ids] = rng.randint(21, 30)
            touched.add(ids)
            empty.type("crl", str(typed[ids]), patient_id=patient, scan_id=scan)
        elif step == "take back" and typed.pop(ids, None):
            empty.take_back("crl", patient_id=patient, scan_id=scan)
        elif step == "undo" and earlier is not None:
            empty.undo()
            earlier, filed = None, kept | earlier
        elif step == "erase":
            empty.store.erase(patient, Job())
            earlier, filed = None, {each: crl for each, crl in filed.items() if each[0] != patient}
            typed = {each: crl for each, crl in typed.items() if each in filed}
            touched &= filed.keys()
        empty.reopen()
        rows = empty.rows("patient_id", "scan_id", "crl") if empty.store.snapshot.data else []
        assert {(who, n): crl for who, n, crl in rows} == filed | typed
        assert empty.store.snapshot.can_undo == (earlier is not None)
