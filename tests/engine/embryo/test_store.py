import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.ranking.as_of import AsOf
from reprodesk.engine.embryo.ranking.order import rank
from reprodesk.engine.embryo.records import typed_cells
from reprodesk.engine.embryo.records.decisions import decide
from reprodesk.engine.embryo.records.follow_up import to_follow_up, track_record, worth_retraining
from reprodesk.engine.embryo.study import STUDY
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.studies import open_store
from reprodesk.engine.study.store import Checking
from reprodesk.engine.workspace.database import Database
from tests.clinics import clinic, cohort_of, trained

TODAY = "SIM-0080"


@pytest.fixture
def store(tmp_path):
    with closing(Database(tmp_path / "lab.reprodesk", create=True)) as database:
        store = open_store("embryo", database, Job())
        store.put_data(replace(clinic(80), simulated=False), Job())
        yield store


def transfer(store, place=0, reason=""):
    ranking = rank(trained(), store.cycle(TODAY), Job(), AsOf(look_back=False))
    store.record(decision := decide(ranking, [ranking.table.index[place]], "AB", reason, 2, True))
    store.settle(Job())
    return decision


def followed_up(store):
    store.settle(Job())
    return next(each for each in to_follow_up(store.data, store.entries) if each.cycle_id == TODAY)


def test_a_decision_and_its_outcome_teach_the_next_model_and_make_the_track_record(store):
    known, decision = len(store.data.taught), transfer(store, place=3, reason="Patient's wish")
    store.put_outcome(followed_up(store), True, 1)
    assert followed_up(store).outcome == "1 implanted" and len(store.data.taught) == known + 1
    total = track_record(store.data, store.decisions()).listings[0].to_records()[-1]
    assert [total[name] for name in ("Followed", "Predicted", "Pregnant")] == pytest.approx(
        [0, decision.order[3]["chance"], 1]
    )
    store.put_outcome(followed_up(store), None)
    assert followed_up(store).outcome == ""


def test_the_export_that_later_holds_the_same_transfer_does_not_double_it(store):
    (embryo,) = transfer(store).chosen
    export = cohort_of(
        f"cycle_id,transfer_id,n_transferred,pregnant,n_implanted,embryo_id,transferred\n{TODAY},X9,1,yes,1,{embryo},yes"
    )
    merged, changes = STUDY.update(store.data, export)
    store.put_data(merged, Job())
    assert store.cycle(TODAY).cycles[["transfer_id", "n_transferred", "n_implanted"]].values.tolist() == [["X9", 1, 1]]
    assert changes[-1].cells["Field"].tolist() == ["Date"]


def test_an_export_that_marks_another_embryo_is_shown_as_a_conflict(store):
    other = "1" if transfer(store).chosen != ["1"] else "2"
    export = cohort_of(f"cycle_id,n_transferred,embryo_id,transferred\n{TODAY},1,{other},yes")
    assert "another embryo in the file" in STUDY.update(store.data, export)[1][-1].cells["Was"].tolist()


def test_entries_outlive_replacing_the_data_and_undoing_that(store):
    entry = typed_cells.with_embryo_cells(
        store.entry(TODAY), store.cycle(TODAY), [("1", {FIELDS["gardner"]: "d6 4ab"})]
    )
    store.put_entry(TODAY, entry)
    for change in (lambda: store.put_data(clinic(30), Job()), lambda: store.undo_import(Job())):
        change()
        assert store.data.cycle(TODAY).embryos.loc[0, ["day", "expansion", "icm", "te"]].tolist() == [6, 4, "A", "B"]


def test_the_record_cannot_be_rewritten_but_goes_with_its_patient(store, tmp_path):
    patient = transfer(store, place=2, reason="A telling reason").patient_id
    with pytest.raises(sqlite3.IntegrityError), store.database.transaction() as connection:
        connection.execute("UPDATE journal SET content = '{}'")
    store.erase(patient, Job())
    assert store.decisions() == [] and TODAY not in store.data.last_rows.index
    content = (tmp_path / "lab.reprodesk").read_bytes()
    assert not any(text.encode() in content for text in (patient, TODAY, "A telling reason"))


@pytest.mark.parametrize(
    "ticked, said", [([], "at least one"), ([1, 2, 3], "at most 2"), ([0], "not eligible"), ([3], "reason")]
)
def test_a_decision_that_breaks_a_rule_is_refused(ticked, said):
    ranking = rank(trained(), cohort_of("embryo_id,asebir,pgt\n1,A,aneuploid\n2,A,\n3,B,\n4,C,"), Job())
    with pytest.raises(Refusal, match=said):
        decide(ranking, ticked, "AB", "", 2, True)


def test_a_model_found_worse_than_the_grade_is_not_put_in_use(store, tmp_path):
    (path := tmp_path / "model").write_bytes(
        trained().with_verdict(Verdict("worse", "Worse.", "", unfit=True)).to_bytes()
    )
    store.load_model(path, Job())
    assert len(store.snapshot.models) == 1 and store.snapshot.model is None


def test_a_model_goes_stale_and_retraining_is_offered_when_enough_is_new(store):
    store.train("anchored", 0, Job(), Checking.NEVER)
    model = store.snapshot.model
    assert not store.snapshot.is_stale(model) and not worth_retraining(clinic(85), model)
    store.put_data(clinic(120), Job())
    assert store.snapshot.is_stale(model) and "40 more outcomes" in worth_retraining(store.data, model)


def type_in(store, embryo, cycle=TODAY, **cells):
    rows = [(embryo, {FIELDS[name]: text for name, text in cells.items()})]
    store.put_entry(cycle, typed_cells.with_embryo_cells(store.entry(cycle), store.cycle(cycle), rows))


def import_over(store, text):
    store.settle(Job())
    store.put_data(STUDY.update(store.data, cohort_of(text))[0], Job())


@pytest.mark.parametrize("typed", ["pending", "", "euploid"])
def test_a_bar_that_arrives_later_beats_an_entry_and_outlasts_a_blank_but_can_be_typed_over(store, typed):
    type_in(store, "1", pgt=typed)
    for results in ("aneuploid", ""):
        import_over(store, f"cycle_id,embryo_id,pgt\n{TODAY},1,{results}\n{TODAY},2,euploid")
        assert store.cycle(TODAY).embryos["pgt"][0] == "aneuploid"
    type_in(store, "1", pgt="mosaic")
    assert store.cycle(TODAY).embryos["pgt"][0] == "mosaic"
    store.put_entry(TODAY, typed_cells.with_the_files_values(store.entry(TODAY), store.cycle(TODAY)))
    assert store.cycle(TODAY).embryos["pgt"][0] == "aneuploid"


def test_a_decision_on_grades_that_have_since_changed_is_refused(store):
    ranking = rank(trained(), store.cycle(TODAY), Job(), AsOf(look_back=False))
    type_in(store, ranking.table["embryo_id"].iloc[0], pgt="47,XY,+21")
    with pytest.raises(Refusal, match="has changed"):
        store.record(decide(ranking, [ranking.table.index[0]], "AB", "", 2, True))


def test_two_decisions_on_a_cycle_imported_as_untransferred_are_two_transfers(store):
    import_over(store, f"cycle_id,n_transferred,embryo_id,transferred\n{TODAY},0,1,no")
    first = transfer(store)
    store.put_outcome(followed_up(store), False, 0)
    second = transfer(store)
    rows = store.cycle(TODAY).flat.query("transferred == 'yes'").fillna({"pregnant": "", "frozen_transfer": ""})
    assert rows[["embryo_id", "pregnant", "frozen_transfer"]].values.tolist() == [
        [*first.chosen, "no", ""],
        [*second.chosen, "", "yes"],
    ]


def test_only_an_embryo_that_was_typed_in_can_be_removed(store):
    type_in(store, None, asebir="C")
    *imported, typed = store.cycle(TODAY).embryos["embryo_id"]
    with pytest.raises(Refusal, match="is in an imported file"):
        typed_cells.without_embryos(store.entry(TODAY), store.cycle(TODAY), imported[:1])
    store.put_entry(TODAY, typed_cells.without_embryos(store.entry(TODAY), store.cycle(TODAY), [typed]))
    assert store.cycle(TODAY).embryos["embryo_id"].tolist() == imported


@pytest.mark.parametrize(
    "typed, later, kept",
    [
        ("euploid", "mosaic", "mosaic"),
        ("pending", "euploid", "euploid"),
        ("aneuploid", "mosaic", "aneuploid"),
        ("mosaic", "euploid", "mosaic"),
    ],
)
def test_a_later_result_beats_an_entry_if_it_is_worse_or_was_awaited(store, typed, later, kept):
    type_in(store, "1", pgt=typed)
    import_over(store, f"cycle_id,embryo_id,pgt\n{TODAY},1,{later}")
    assert store.cycle(TODAY).embryos["pgt"][0] == kept


def test_a_blank_does_not_hide_a_mosaic_result(store):
    for result in ("mosaic", ""):
        import_over(store, f"cycle_id,embryo_id,pgt\n{TODAY},1,{result}\n{TODAY},2,euploid")
    assert store.cycle(TODAY).embryos["pgt"][0] == "mosaic"


def test_a_bar_that_was_typed_over_stays_in_the_note(store):
    import_over(store, f"cycle_id,embryo_id,pgt\n{TODAY},2,aneuploid")
    type_in(store, "2", pgt="")
    notes = rank(trained(), store.cycle(TODAY), Job(), AsOf(look_back=False)).table.set_index("embryo_id")["note"]
    assert notes.index[notes.str.contains("file says: aneuploid on PGT")].tolist() == ["2"]


def test_a_typed_embryo_is_joined_to_the_files_by_renaming_it(store):
    store.put_entry(*typed_cells.new_cycle("T1", "PX", None))
    type_in(store, None, "T1", asebir="A")
    ranking = rank(trained(), store.cycle("T1"), Job(), AsOf(look_back=False))
    store.record(decide(ranking, [0], "AB", "", 2, True))
    export = "cycle_id,patient_id,n_transferred,pregnant,n_implanted,embryo_id,transferred\nT1,PX,1,yes,1,01,yes"
    with pytest.raises(Refusal, match='patient "PZ" in the file'):
        import_over(store, export.replace("PX", "PZ"))
    import_over(store, export)
    store.put_entry("T1", typed_cells.with_embryo_renamed(store.entry("T1"), store.cycle("T1"), "1", "01"))
    assert store.cycle("T1").flat[["embryo_id", "asebir", "n_implanted"]].values.tolist() == [["01", "A", 1]]
    with pytest.raises(Refusal, match="imported data has that transfer"):
        store.withdraw(store.decisions()[0], "AB", "A slip")


def test_a_patient_whose_import_was_undone_can_still_be_erased(store):
    patient = transfer(store).patient_id
    store.undo_import(Job())
    store.erase(patient, Job())
    assert store.snapshot.data is None and store.decisions() == []
