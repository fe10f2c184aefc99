"""Scans that are typed in, and what becomes of them at imports, Undo and erasure."""

import datetime as dt
from contextlib import closing

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.scan.assessing import entry
from reprodesk.engine.scan.data.fields import FIELDS
from reprodesk.engine.scan.records import entering, follow_up, keys
from reprodesk.engine.scan.study import STUDY
from reprodesk.engine.studies import open_store
from reprodesk.engine.workspace.database import Database


def day(offset):
    return (dt.date.today() + dt.timedelta(offset)).isoformat()


def form(**texts):
    return {field: texts.get(field.name, "") for field in entry.form_fields(None, None)}


@pytest.fixture
def store(tmp_path):
    with closing(Database(tmp_path / "unit.reprodesk", create=True)) as database:
        yield open_store("scan", database, Job())


def write(store, action, *arguments):
    made = action(store.snapshot, *arguments)
    store.write(made.changes)
    store.settle(Job())
    return made.ids


def bring_in(store, imported, replacing=False):
    store.put_data(STUDY.joined(store.snapshot, imported.data, replacing)[0], Job())


def shown(store, *names):
    return store.data.scans[list(names)].astype(object).fillna("").to_numpy().tolist()


@pytest.mark.parametrize("replacing", [False, True])
def test_a_typed_scan_becomes_the_files_own_and_is_never_there_twice(store, read, replacing):
    header = "patient_id,scan_id,scan_date,lmp_date,crl,msd\n"
    first = f"{header}A,S1,{day(-10)},{day(-55)},4,15\n"
    bring_in(store, read(first))
    pregnancy = keys.ids_of(store.data.scans)[0]
    write(store, entering.add_scan, pregnancy, form(**entry.carried_over(store.data), crl="13"))
    write(store, entering.register, "B", form(ga_lmp="7+0", crl="8"))
    typed = [["A", "S1", 45, 4], ["A", "typed-001", 55, 13], ["B", "typed-001", 49, 8]]
    assert shown(store, "patient_id", "scan_id", "ga_lmp", "crl") == typed

    bring_in(store, read(f"{first}A,S2,{day(0)},{day(-55)},12,27"), replacing)
    assert shown(store, "scan_id", "crl", "msd") == [["S1", 4, 15], ["S2", 13, 27], ["typed-001", 8, ""]]
    assert store.snapshot.imported.scans["scan_id"].tolist() == ["S1", "S2"]
    reopened = open_store("scan", store.database, Job())
    assert reopened.data.scans.equals(store.data.scans)

    store.undo_import(Job())
    assert shown(store, "patient_id", "ga_lmp", "crl") == [["A", 45, 4], ["A", 55, 13], ["B", 49, 8]]


def test_typing_comes_before_any_import_and_an_erased_patient_leaves_no_line(store, read):
    write(store, entering.register, "A", form(ga_lmp="7+0", crl="8"))
    write(store, entering.remove, write(store, entering.register, "B", form(ga_lmp="8+0", crl="15")))
    bring_in(store, read("patient_id,scan_id,GA,crl\nC,1,50,9"))
    assert shown(store, "patient_id") == [["A"], ["C"]]
    store.undo_import(Job())
    assert store.snapshot.imported is None
    for patient in "BA":
        store.erase(patient, Job())
    assert (store.snapshot.data, store.log.lines) == (None, ())


def test_a_typed_scan_follows_visits_with_no_dates_so_that_the_serial_criteria_apply(store, read):
    bring_in(store, read("patient_id,Visit,GA,msd,crl,FH\nA,V1,45,15,4,yes"))
    pregnancy = keys.ids_of(store.data.scans)[0]
    with pytest.raises(Refusal, match="before the pregnancy's last scan"):
        entering.add_scan(store.snapshot, pregnancy, form(ga_lmp="6+0"))
    write(store, entering.add_scan, pregnancy, form(ga_lmp="7+1", crl="5", heart_rate="0"))
    assert "earlier scan showed one" in store.data.criteria[1]


def test_a_corrected_last_period_redates_every_scan(store):
    ids = write(store, entering.register, "A", form(scan_date=day(-7), lmp_date=day(-52), ga_lmp="6+3", crl="4"))
    write(store, entering.add_scan, ids, form(**entry.carried_over(store.data), crl="10"))
    assert entering.correct(store.snapshot, ids, form(**entry.texts_of(store.data, 0))).changes == []
    write(store, entering.correct, ids, form(**entry.texts_of(store.data, 0) | {"lmp_date": day(-55)}))
    assert shown(store, "ga_lmp") == [[48], [55]]


def test_a_known_patient_gets_a_new_pregnancy_only_once_the_last_is_over(store):
    ids = write(store, entering.register, "A", form(scan_date=day(-5), ga_lmp="7+0", crl="8"))
    with pytest.raises(Refusal, match="no outcome yet"):
        entering.register(store.snapshot, "A", form(ga_lmp="5+0"))
    with pytest.raises(Refusal, match="7\\+5 weeks today"):
        entering.enter_outcome(store.snapshot, ids, "yes")
    write(store, entering.enter_outcome, ids, "no")
    write(store, entering.register, "A", form(ga_lmp="5+0", msd="6"))
    assert sorted(shown(store, "pregnancy_id", "viable")) == [["", "no"], ["2", ""]]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"ga_lmp": "7"}, "7\\+3"),
        ({"ga_lmp": "7 weeks"}, "7\\+3"),
        ({"ga_lmp": "6+0"}, "other scans give 7\\+5"),
        ({"ga_lmp": "7+5", "lmp_date": day(-63)}, "the dates give 9\\+0"),
        ({"scan_date": day(1)}, "in the future"),
        ({"scan_date": day(-5)}, "already"),
        ({"scan_date": day(-200)}, "does not fit"),
        ({"scan_date": "03/04/2024"}, "month first"),
        ({"transfer_date": day(-35)}, "embryo's day"),
        ({"crl": "5-9"}, "not one number"),
        ({"heart_rate": "1"}, "not beats a minute"),
        ({"age": "340"}, "possible range"),
        ({"age": day(-400)}, "possible range"),
    ],
)
def test_a_slip_is_refused_with_its_cause(store, wrong, cause):
    ids = write(store, entering.register, "A", form(scan_date=day(-5), ga_lmp="7+0", crl="8"))
    with pytest.raises(Refusal, match=cause):
        entering.add_scan(store.snapshot, ids, form(**wrong))


def test_a_date_of_birth_is_not_logged(store):
    born = f"{dt.date.today().year - 30}-01-01"
    write(store, entering.register, "A", form(ga_lmp="7+0", age=born))
    assert {line.field: line.value for line in store.log.lines} == {"scan_date": day(0), "ga_lmp": 49, "age": 30}
    assert FIELDS["birth_date"].name not in store.data.scans


def test_outcomes_are_due_from_11_weeks_or_as_soon_as_a_scan_decides(read):
    cohort = read("""patient_id,scan_date,GA,crl,FH,viable
        early,2025-03-01,49,9,yes,
        due,2025-03-01,50,9,yes,
        diagnosed,2025-03-20,50,9,no,
        known,2025-01-01,50,9,yes,yes
        lost,2025-01-01,50,9,yes,no""").data
    table = follow_up.awaited(cohort, "2025-03-28")
    assert [(row.ids.patient, row.gestation, row.due) for row in table.itertuples()] == [
        ("due", 77, True),
        ("diagnosed", 58, True),
        ("early", 76, False),
    ]


def test_the_form_changes_only_what_was_typed_where_her_scans_differ(store, read):
    header = "patient_id,scan_id,scan_date,lmp_date,age,crl\n"
    bring_in(store, read(f"{header}A,S1,{day(-10)},{day(-60)},34,4\nA,S2,{day(-3)},{day(-55)},35,10"))
    second = keys.ids_of(store.data.scans)[1]
    write(store, entering.correct, second, form(**entry.texts_of(store.data, 1) | {"crl": "11"}))
    write(store, entering.add_scan, second, form(**entry.carried_over(store.data), crl="13"))
    assert shown(store, "ga_lmp", "age", "crl") == [[50, 34, 4], [52, 35, 11], [55, 35, 13]]


def test_a_rate_that_is_typed_under_the_heartbeat_is_kept(store, read):
    bring_in(store, read("patient_id,scan_id,ga_lmp,crl,fetal_heart\nA,S1,52,10,no"))
    store.write(STUDY.changes_for(store.snapshot, STUDY.cell_at(store.data, 0, "fetal_heart"), "fetal_heart", "80"))
    store.settle(Job())
    assert shown(store, "fetal_heart", "heart_rate") == [["yes", 80]] and store.data.signs.at[0, "very_slow"]
