import sqlite3
from contextlib import closing

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.studies import open_store
from reprodesk.engine.study import pending_import
from reprodesk.engine.study.history import history_of
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.edit_log import Change, EditLog, signed
from reprodesk.engine.workspace.stored import Tables
from tests.labs import Lab, format_1_copy

SCANS = "patient_id,scan_id,GA,crl\nA,1,50,9\nB,1,52,11"


@pytest.fixture
def lab(tmp_path):
    with closing(Lab(tmp_path, "scan")) as lab:
        lab.load(SCANS)
        yield lab


def test_a_line_is_on_the_disk_at_once_and_the_data_catches_up_when_settled(lab):
    store = lab.store
    before = store.snapshot
    store.write([Change(lab.record("crl", patient_id="A"), "crl", 10.0, 9.0)], who="CD")
    assert [(each.value, each.who) for each in store.stored.edits()] == [(10, "CD")]
    assert store.snapshot is not before and store.snapshot.data is before.data and not store.settled
    store.settle(Job())
    assert store.settled and lab.rows("crl") == [(10,), (11,)]


def test_the_log_cannot_be_rewritten(lab):
    lab.type("crl", "10", patient_id="A")
    with pytest.raises(sqlite3.IntegrityError, match="append only"), lab.store.database.transaction() as connection:
        connection.execute("UPDATE edits SET content = '{}'")


def test_an_import_is_refused_if_something_was_typed_since_it_was_checked(lab):
    (lab.folder / "b.csv").write_text(SCANS.replace("A,1,50,9\n", ""))
    source = pending_import.open_source(lab.store, [lab.folder / "b.csv"], Job())
    staged = pending_import.stage(lab.store, source, Plan(), Job())
    lab.store.write([Change(lab.record("crl", patient_id="A"), "crl", 10.0, 9.0)])
    with pytest.raises(Refusal, match="changed while"):
        pending_import.commit(lab.store, source, staged, True, Job())


def test_an_upgrade_can_rewrite_the_data_and_that_kept_for_undo(lab):
    lab.load(SCANS.replace(",11", ",12"))
    stored = lab.store.stored
    stored.rewrite_tables(lambda old: Tables({"lengths": old.frames["scans"][["crl"]] * 2}, {"new": 1}), Job())
    found = [stored.tables(Job()), stored.previous_tables(Job())]
    assert [each.frames["lengths"]["crl"].tolist() for each in found] == [[18, 24], [18, 22]]
    assert [(list(each.frames), each.facts) for each in found] == [(["lengths"], {"new": 1})] * 2


def test_a_history_shows_a_band_as_a_band():
    field = Field("mess", "Mess", Kind.NUMBER, "embryo", unit="%")
    changes = [Change("r", "mess", "10–25", 5.0), Change("r", "mess", 30.0, 5.0)]
    log = EditLog().extended(signed(changes, "AB", "2025-03-04 10:30:15+01:00"))
    assert history_of(log, "r", field).to_numpy().tolist() == [
        ["2025-03-04 10:30", "AB", "30%", "5%"],
        ["2025-03-04 10:30", "AB", "10–25%", "5%"],
    ]


@pytest.mark.parametrize(
    ("name", "study", "stale"),
    [("lab", "scan", False), ("lab", "microbiome", False), ("lab", "embryo", True), ("just-trained", "embryo", False)],
)
def test_a_format_1_model_is_as_current_as_it_was_at_every_opening(tmp_path, name, study, stale):
    path = format_1_copy(tmp_path, name)
    for _ in range(2):
        with closing(Database(path)) as database:
            snapshot = open_store(study, database, Job()).snapshot
        assert snapshot.is_stale(snapshot.model) == stale


def test_a_format_1_model_goes_stale_when_an_outcome_changes(tmp_path):
    format_1_copy(tmp_path)
    with closing(Lab(tmp_path, "microbiome")) as lab:
        lab.type("diagnosis", "no", diagnosis="yes")
        lab.reopen()
        assert lab.store.snapshot.is_stale(lab.store.snapshot.model)


def test_format_1_experiments_are_not_run_again(tmp_path):
    path = format_1_copy(tmp_path)
    with closing(Lab(tmp_path, "scan")) as lab:
        whole = lab.store.snapshot.model.card.data_fingerprint
    with closing(sqlite3.connect(format_1_copy(tmp_path))) as file, file:
        file.execute("INSERT INTO records VALUES ('scan', 'result', ?, '{}')", [f"{whole} quick 0"])
    with closing(Database(path)) as database:
        store = open_store("scan", database, Job())
        experiments = store.study.experiments(store.data, "quick")
        assert len(experiments.remaining(store.results())) == len(experiments.remaining({})) - 1
