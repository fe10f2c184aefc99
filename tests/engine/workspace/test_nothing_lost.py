"""Real kills, full disks and damaged files. Each time, the last good state must open whole."""

import sqlite3
import stat
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.files import write_whole
from reprodesk.engine.core.jobs import Cancelled, Job
from reprodesk.engine.embryo.study import STUDY
from reprodesk.engine.studies import open_store
from reprodesk.engine.study.store import Checking, Store
from reprodesk.engine.workspace import places, schema
from reprodesk.engine.workspace.database import Database, journal_of
from reprodesk.engine.workspace.restoring import restore
from tests.clinics import clinic
from tests.processes import KILLED, ON_WINDOWS, in_another_process

posix = pytest.mark.skipif(ON_WINDOWS, reason="Windows has no limit on a file's size, and no modes")


@contextmanager
def opened(path):
    with closing(Database(path, create=True)) as database:
        yield Store(database, STUDY, Job())


def state(path):
    with opened(path) as store:
        return store.snapshot.fingerprint, {key: model.to_bytes() for key, model in store.snapshot.models.items()}


@pytest.fixture
def workspace(tmp_path):
    with opened(tmp_path / "lab.reprodesk") as store:
        store.put_data(clinic(80), Job())
        store.train("anchored", 0, Job(), Checking.NEVER)
    return tmp_path / "lab.reprodesk"


WITH_A_STORE = """
    from reprodesk.engine.embryo.ranking import as_of, order, report
    from reprodesk.engine.embryo.study import STUDY
    from reprodesk.engine.study.store import Checking, Store
    from tests.clinics import clinic
    class Doomed(Job):
        commit = die  # all is written, and nothing is yet final
    def export(job):
        ranked = order.rank(store.snapshot.model, store.data.cycle("SIM-0003"), job)
        report.write_ranking_report(ranked, path.with_name("report.xlsx"), job)
"""


@pytest.mark.parametrize(
    "work",
    [
        "store.put_data(clinic(40_000), Doomed())",
        "store.train('anchored', 1, Doomed(), Checking.NEVER)",
        "export(Doomed())",
    ],
)
def test_a_kill_leaves_the_last_good_state(workspace, work):
    before, report = state(workspace), workspace.with_name("report.xlsx")
    report.write_bytes(b"last week's")
    # With a small cache the file is half written before the commit, as it is by a kill in the middle of one.
    opening = "store = Store(Database(path), STUDY, Job()); store.database._connection.execute('PRAGMA cache_size = 9')"
    done = in_another_process(workspace, WITH_A_STORE, opening, work)
    assert done.returncode == KILLED, done.stderr
    if "put_data" in work:
        assert workspace.stat().st_size > 200_000, "the kill must come after the file has been written to"
    assert state(workspace) == before
    assert report.read_bytes() == b"last week's"


@posix
def test_a_full_disk_is_refused_and_loses_nothing(workspace):
    before, report = state(workspace), workspace.with_name("report.xlsx")
    report.write_bytes(b"last week's")
    code = """
        import resource
        store = Store(Database(path), STUDY, Job())
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 4096, -1))
        refusal(lambda: store.put_data(clinic(5000), Job()))
        print(len(store.data.retrievals))
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, -1))
        refusal(lambda: export(Job()))
    """
    done = in_another_process(workspace, WITH_A_STORE, code)
    first, cycles, second = done.stdout.splitlines()
    assert "was not changed, because the disk is full" in first and cycles == "80" and "Cannot write" in second
    assert state(workspace) == before and report.read_bytes() == b"last week's"
    assert not list(workspace.parent.glob("*.part"))


def test_a_workspace_that_can_grow_no_more_is_refused_and_loses_nothing(workspace):
    before = state(workspace)
    with opened(workspace) as store:
        with store.database.reading() as connection:
            connection.execute("PRAGMA max_page_count = 1")  # which SQLite raises to the present size
        with pytest.raises(Refusal, match="was not changed, because the disk is full"):
            store.put_data(clinic(1000), Job())
        assert len(store.data.retrievals) == 80
    assert state(workspace) == before


def can_write_to_a_read_only_file(folder):
    (marked := folder / "marked").touch()
    marked.chmod(0o444)
    with suppress(PermissionError):
        marked.write_bytes(b"written")
    return marked.read_bytes() == b"written"


def test_a_read_only_workspace_or_folder_is_refused_and_loses_nothing(workspace, tmp_path):
    if ON_WINDOWS and can_write_to_a_read_only_file(tmp_path):
        pytest.skip("Wine lets root write to a read-only file")
    code = """
        from reprodesk.engine.core.files import write_whole
        import encodings.cp437, shutil, tempfile
        folder = Path(tempfile.mkdtemp())
        copy = Path(shutil.copy(path, folder))
        copy.chmod(0o444); folder.chmod(0o555)
        if os.name == "posix" and os.getuid() == 0:
            os.seteuid(65534)  # permissions do not bind root
        refusal(lambda: Store(Database(copy), STUDY, Job()).undo_import(Job()))
        if os.name == "posix":  # Windows ignores the mark on a folder
            refusal(lambda: Database(folder / "new.reprodesk", create=True))
            refusal(lambda: write_whole(folder / "report.xlsx", b"new"))
            os.seteuid(os.getuid())
        folder.chmod(0o700); copy.chmod(0o600)
        print(copy.read_bytes() == path.read_bytes(), os.listdir(folder))
        shutil.rmtree(folder, ignore_errors=True)
    """
    done = in_another_process(workspace, WITH_A_STORE, code)
    *refusals, left = done.stdout.splitlines()
    causes = ["read-only"] if ON_WINDOWS else ["read-only", "Permission denied", "Cannot write"]
    assert all(cause in said for cause, said in zip(causes, refusals, strict=True)), done.stderr
    assert left == "True ['lab.reprodesk']"


def test_a_file_that_cannot_be_replaced_is_kept(tmp_path):
    (target := tmp_path / "report.xlsx").mkdir()
    (target / "inside").write_text("kept")
    with pytest.raises(Refusal, match="Cannot write"):
        write_whole(target, b"new")
    assert [each.name for each in tmp_path.rglob("*")] == ["report.xlsx", "inside"]


def test_cancelling_at_the_last_moment_changes_nothing(workspace):
    before, job = state(workspace), Job(lambda _, fraction: fraction > 0.8 and job.cancel())
    with opened(workspace) as store:
        with pytest.raises(Cancelled):
            store.put_data(clinic(90), job)
        assert len(store.data.retrievals) == 80
    assert state(workspace) == before


def flipped_inside_a_column(content):
    at = content.index(b"SIM-0040")
    return content[:at] + b"SIM-0041" + content[at + 8 :]


@pytest.mark.parametrize("damage", [lambda c: c[: len(c) // 2], lambda c: b"a letter" * 999, flipped_inside_a_column])
def test_a_damaged_workspace_is_left_alone_and_a_backup_restores_it(workspace, damage):
    before, backup = state(workspace), workspace.with_name("backup.reprodesk")
    with closing(Database(workspace)) as database:
        database.back_up(backup)
    workspace.write_bytes(damaged := damage(workspace.read_bytes()))
    with pytest.raises(Refusal, match="damaged"):
        state(workspace)
    assert workspace.read_bytes() == damaged

    def read_whole(database):
        Store(database, STUDY, Job())

    with pytest.raises(Refusal, match="is damaged"):
        restore(workspace, backup, read_whole, Job())
    restore(backup, workspace, read_whole, Job())
    assert state(workspace) == before
    assert [each.read_bytes() for each in places.safety_copies(workspace)] == [damaged]


def test_a_newer_workspace_and_another_programs_database_are_left_alone(workspace, tmp_path):
    for path, statement, said in (
        (workspace, "PRAGMA user_version = 99", "newer ReproDesk"),
        (tmp_path / "other.db", "CREATE TABLE accounts (name)", "not a ReproDesk workspace"),
    ):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(statement)
        content = path.read_bytes()
        with pytest.raises(Refusal, match=said):
            Database(path, create=True)
        assert path.read_bytes() == content


def test_a_migration_is_backed_up_first_and_is_all_or_nothing(workspace, monkeypatch):
    before, released = state(workspace), schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, "DELETE FROM models; SELECT * FROM nowhere;"])
    with pytest.raises(Refusal):
        Database(workspace)
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, "CREATE TABLE later (thing);"])
    assert state(workspace) == before
    monkeypatch.setattr(schema, "MIGRATIONS", released)
    assert [state(each) for each in places.safety_copies(workspace)] == [before]


def test_an_erased_patient_is_in_no_file(workspace):
    patient, cycle = clinic(80).retrievals.loc[40, ["patient_id", "cycle_id"]]
    places.safety_copy(workspace, "restore").write_bytes(workspace.read_bytes())
    with opened(workspace) as store:
        store.put_data(replace(clinic(80), retrievals=clinic(80).retrievals.assign(bmi=20.0)), Job())
        store.erase(patient, Job())
        assert not store.snapshot.can_undo
        assert not journal_of(workspace).stat().st_size
    assert list(workspace.parent.iterdir()) == [workspace]
    content = workspace.read_bytes()
    assert b"SIM-0002" in content and patient.encode() not in content and cycle.encode() not in content


def test_a_commit_waits_for_the_disk_itself(workspace):
    with closing(Database(workspace)) as database, database.reading() as connection:
        assert [connection.execute(f"PRAGMA {each}").fetchone()[0] for each in ("synchronous", "fullfsync")] == [2, 1]


@posix
def test_workspaces_and_backups_are_private_to_their_user(workspace):
    with closing(Database(workspace)) as database:
        database.back_up(workspace.with_name("backup.reprodesk"))
    assert {stat.S_IMODE(each.stat().st_mode) for each in workspace.parent.iterdir()} == {0o600}


@pytest.mark.parametrize("decides", [False, True])
def test_an_edit_and_a_decision_are_there_after_a_kill(workspace, decides):
    code = f"""
        from reprodesk.engine.embryo.records.decisions import Signing, decide
        from reprodesk.engine.embryo.records.lab_settings import LabSettings
        from reprodesk.engine.studies import open_store
        store = open_store("embryo", Database(path), Job())
        store.write(store.editor("SIM-0080").embryo_cells([("2", {{store.data.fields["t2"]: "21.5"}})]))
        if {decides}:
            ranked = order.rank(store.snapshot.model, store.cycle("SIM-0080"), Job(), as_of.AsOf(False))
            store.record(decide(ranked, [1], Signing("AB", "CD", "A reason"), LabSettings()))
        die()
    """
    assert in_another_process(workspace, WITH_A_STORE, code).returncode == KILLED
    with closing(Database(workspace)) as database:
        store = open_store("embryo", database, Job())
        assert store.data.cycle("SIM-0080").embryos["t2"][1] == 21.5
        assert [each.decision.chosen for each in store.decisions()] == [["2"]] * decides
