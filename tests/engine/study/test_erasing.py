"""After Erase, no byte of the data folder holds the patient, whatever was done before."""

import datetime as dt
import random
import shutil
from contextlib import closing, suppress
from pathlib import Path

import pytest

from reprodesk.engine.core.errors import NoSuchPatient, Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.mentions import without_mention
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.quality.notebook import Note, Notebook
from reprodesk.engine.embryo.records.decisions import Signing, decide
from reprodesk.engine.embryo.records.removing import is_removable, remove_cycle
from reprodesk.engine.studies import NAMES, open_store
from reprodesk.engine.study.erasing import traces_of
from reprodesk.engine.study.export import export_all
from reprodesk.engine.study.store import Checking
from reprodesk.engine.workspace import places
from reprodesk.engine.workspace.automatic_backups import make_if_due
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.diverging import Watch
from reprodesk.engine.workspace.restoring import restore
from scripts.write_format_fixture import decisions_as_shown
from tests.engine.embryo.lab import Lab as EmbryoLab
from tests.formats import saved
from tests.labs import Lab
from tests.processes import KILLED, in_another_process
from tests.searching import found_in, traces_in

PATIENTS = ["Quimby-71", "Zúñiga-72", "Xanthe-73", "Okonkwo-74"]
HEADERS = {
    "embryo": "patient_id,cycle_id,embryo_id,age,asebir,transferred,n_implanted",
    "scan": "patient_id,scan_id,scan_date,LMP,age,msd,crl,fetal_heart,viable",
    "microbiome": "patient_id,sample_id,diagnosis,g__Lactobacillus,g__Gardnerella,g__Prevotella",
}
QUICK_METHODS = {"embryo": "anchored", "scan": "logistic", "microbiome": "ridge"}
TYPED = {"embryo": ("age", ["31", "39"]), "scan": ("age", ["31", "39"]), "microbiome": ("diagnosis", ["yes", "no"])}


def rows_of(study, patient, number, finished):
    """Only her ID, and that of a sample or a scan, has her name in it."""
    good = number % 3 > 0
    age = 28 + number % 13
    if study == "embryo":
        sent = f"yes,{int(good)}" if finished else "no,"
        return [f"{patient},C{number},1,{age},{'ABC'[number % 3 - 1]},{sent}", f"{patient},C{number},2,{age},C,no,"]
    if study == "scan":
        measures = f"{18 + 6 * good + number % 7},{6 + 5 * good + number % 8},yes"
        return [f"{patient},s{patient},2024-03-0{1 + number % 5},2024-01-10,{age},{measures},{'yes' if good else 'no'}"]
    return [f"{patient},s{patient},{'yes' if good else 'no'},{900 + 50 * number},{2000 * good + 9},{300 + number}"]


class Work:
    """A lab's steps, in a workspace in the data folder. Its spreadsheets are elsewhere."""

    def __init__(self, study, folder, elsewhere, others=0):
        folder.mkdir(exist_ok=True)
        self.study = study
        self.lab = Lab(folder, study)
        self.path = self.lab.path
        self.lab.folder = self.elsewhere = elsewhere
        self.others = others
        self.backups = []

    @property
    def store(self):
        return self.lab.store

    @property
    def morning(self):
        return EmbryoLab(self.store, self.elsewhere)

    def load(self, patients, replacing=False):
        rows = [row for each in patients for row in rows_of(self.study, each, PATIENTS.index(each), False)]
        rows += [row for n in range(10, 10 + self.others) for row in rows_of(self.study, f"P{n}", n, True)]
        self.lab.load("\n".join([HEADERS[self.study], *rows]), replacing)

    def open(self):
        self.lab.store = open_store(self.study, Database(self.path), Job())

    def close(self):
        self.lab.close()

    def back_up(self, folder):
        self.backups.append(folder / f"backup {len(self.backups)}.reprodesk")
        self.store.database.back_up(self.backups[-1])

    def restore(self, backup):
        self.close()
        restore(backup, self.path, lambda trial: open_store(self.study, trial, Job()), Job())
        self.open()

    def set_missing_work_aside(self):
        watch = Watch(self.store.database)
        while missing := watch.look():
            watch.set_aside(missing)

    def patients(self):
        self.store.settle(Job())
        data = self.store.snapshot.data
        return set(data.flat["patient_id"].dropna()) if data else set()


class RandomWork(Work):
    def steps(self):
        shared = [self.update, self.replace, self.replace, self.edit, self.undo, self.train, self.interrupted_save]
        shared += [self.back_up_somewhere, self.back_up_automatically, self.restore_any]
        of_embryos = [self.correct_patient, self.correct_patient, self.decide, self.decide, self.type_a_cycle]
        return shared + (of_embryos if self.study == "embryo" else [])

    def update(self, rng):
        self.load(rng.sample(PATIENTS, 3))

    def replace(self, rng):
        self.load(rng.sample(PATIENTS, 2), replacing=True)

    def undo(self, _):
        self.lab.undo()

    def train(self, _):
        self.store.train(QUICK_METHODS[self.study], 0, Job(), Checking.NEVER)

    def edit(self, rng):
        name, texts = TYPED[self.study]
        for patient in self.one_of(self.patients() & set(PATIENTS), rng):
            self.lab.type(name, rng.choice(texts), patient_id=patient)

    def back_up_somewhere(self, rng):
        self.back_up(rng.choice([self.path.parent, self.elsewhere]))

    def back_up_automatically(self, rng):
        make_if_due(self.store.database, dt.datetime(2026, 3, rng.randint(1, 9)))

    def restore_any(self, rng):
        for backup in self.one_of(self.backups, rng):
            self.restore(backup)

    def interrupted_save(self, rng):
        """What a kill leaves. The tests below kill for real."""
        shutil.copyfile(self.path, self.path.with_name(f".reprodesk-{rng.getrandbits(32):x}.part"))

    def correct_patient(self, rng):
        for cycle in self.one_of(self.open_cycles(), rng):
            self.morning.type_of_cycle(cycle, patient_id=rng.choice(PATIENTS))

    def decide(self, rng):
        for cycle in self.one_of(self.open_cycles(), rng):
            if "2" in self.store.editor(cycle).embryos and not self.store.has_decision(self.store.cycle(cycle)):
                self.morning.decide(cycle, "2")
                if rng.random() < 0.5:
                    self.store.withdraw(self.store.decisions()[-1], "AB", "Put off")

    def type_a_cycle(self, rng):
        cycle = f"C{rng.randrange(100, 10**6)}T"
        self.morning.new_cycle(cycle, rng.choice(PATIENTS))
        self.morning.edit(cycle, lambda editor: editor.embryo_cells([(None, {FIELDS["asebir"]: "B"})] * 2))
        if rng.random() < 0.5 and is_removable(self.store.editor(cycle)):
            self.morning.edit(cycle, remove_cycle)

    def open_cycles(self):
        data = self.morning.data
        return data.retrievals.loc[data.retrievals["patient_id"].isin(PATIENTS), "cycle_id"] if data else []

    @staticmethod
    def one_of(things, rng):
        """As a list, which is empty if there is none."""
        return rng.sample(sorted(things), min(1, len(things)))


@pytest.mark.parametrize(("study", "seed"), [(study, seed) for study in NAMES for seed in range(3)])
def test_after_any_work_an_erased_patient_is_in_no_byte_of_the_data_folder(study, seed, data_folder, tmp_path):
    rng = random.Random(seed)
    with closing(RandomWork(study, data_folder, tmp_path, others=45)) as work:
        work.load(PATIENTS)
        assert traces_in(data_folder, PATIENTS)[work.path.name] == set(PATIENTS)
        for step in rng.choices(work.steps(), k=14):
            with suppress(Refusal):
                step(rng)
        work.set_missing_work_aside()
        for patient in rng.sample(PATIENTS, len(PATIENTS)):
            before = work.patients()
            with suppress(NoSuchPatient):  # then she must be in no file already
                work.store.erase(patient, Job())
                work.lab.undo()
            assert traces_in(data_folder, [patient, ascii(patient)[1:-1].replace("\\x", "\\u00")]) == {}
            work.close()
            work.open()
            assert work.patients() == before - {patient}


@pytest.fixture(params=NAMES)
def work(request, data_folder, tmp_path):
    with closing(Work(request.param, data_folder, tmp_path)) as work:
        work.load(PATIENTS)
        yield work


HER, *THE_REST = PATIENTS
only_embryos = pytest.mark.parametrize("work", ["embryo"], indirect=True)


def test_she_is_found_in_the_data_kept_for_undo(work, data_folder):
    work.load(THE_REST, replacing=True)
    assert "kept for Undo" in work.store.erase(HER, Job())
    work.lab.undo()
    assert work.patients() == set(THE_REST) and traces_in(data_folder, [HER]) == {}


def test_she_is_found_in_the_copy_that_a_restore_kept(work, data_folder, tmp_path):
    work.lab.undo()
    work.back_up(tmp_path)
    work.load(PATIENTS)
    work.restore(work.backups[0])
    with pytest.raises(Refusal, match="one holds work that the workspace lacks"):
        work.store.erase(HER, Job())
    work.set_missing_work_aside()
    assert "earlier copy" in work.store.erase(HER, Job())
    assert traces_in(data_folder, [HER]) == {}


def test_an_unknown_id_erases_nothing(work, data_folder, tmp_path):
    work.back_up(tmp_path)
    work.restore(work.backups[0])
    before = {path: path.read_bytes() for path in data_folder.iterdir()}
    with pytest.raises(Refusal, match="must match exactly"):
        work.store.erase("Quimby-7", Job())
    assert {path: path.read_bytes() for path in data_folder.iterdir()} == before


@only_embryos
def test_a_backup_in_the_data_folder_loses_only_her_and_other_files_are_left_alone(work, data_folder, tmp_path):
    work.back_up(data_folder)
    work.back_up(tmp_path)
    another = Path(shutil.copyfile(work.path, data_folder / "Research.reprodesk"))
    untouched = {path: path.read_bytes() for path in (another, work.backups[1])}
    traces = traces_of(work.store, HER, Job())
    assert (traces.backups, traces.others) == (work.backups[:1], [another])
    work.store.erase(HER, Job())
    assert {path: path.read_bytes() for path in untouched} == untouched
    work.restore(work.backups[0])
    assert work.patients() == set(THE_REST)


@only_embryos
def test_a_cycle_that_was_corrected_to_another_patient_keeps_all_but_her_id(work, data_folder):
    work.morning.decide("C0", "2")
    work.morning.type_of_cycle("C0", patient_id="Right-1")
    [before] = decisions_as_shown(work.store)
    assert "history of a cycle" in work.store.erase(HER, Job())
    assert traces_in(data_folder, [HER]) == {} and work.patients() == {"Right-1", *THE_REST}
    [after] = decisions_as_shown(work.store)
    assert after == before | {"sheet": [text.replace(HER, "***") for text in before["sheet"]]}
    work.lab.take_back("patient_id", cycle_id="C0")
    assert work.patients() == {"Right-1", *THE_REST}


@only_embryos
def test_her_id_leaves_what_was_typed_about_others(work, data_folder):
    words = f"Donated by {HER.lower()}, not {HER}0"
    ranking = work.store.ranking("C1", Job())
    work.store.record(decide(ranking, [0], Signing("AB", "CD", words), work.store.lab))
    work.store.withdraw(work.store.decisions()[0], "AB", words)
    Notebook(notes=(Note("", "time", "", "", "", words, "AB", ""),)).keep_in(work.store)
    work.store.erase(HER, Job())
    [recorded] = work.store.decisions()
    [note] = Notebook.of(work.store).notes
    assert {recorded.decision.reason, recorded.withdrawal.reason, note.words} == {f"Donated by ***, not {HER}0"}
    assert "Reason: Donated by ***" in repr(recorded.decision.sheet) and traces_in(data_folder, [f"by {HER}"]) == {}
    assert without_mention("Embryo 12, as in 2024", "12") == "Embryo 12, as in 2024"


def test_her_id_leaves_a_sheet_that_format_1_stored_as_sentences(tmp_path):
    with saved.opened(saved.copy_of(saved.FORMAT_1 / "lab.reprodesk", tmp_path)) as store:
        before = decisions_as_shown(store)
        EmbryoLab(store, tmp_path).type_of_cycle("TYPED-1", patient_id="Right-1")
        store.erase("TP-1", Job())
        assert repr(decisions_as_shown(store)) == repr(before).replace("TP-1", "***") != repr(before)
    assert traces_in(tmp_path, ['TP-1"', "TP-1 "]) == {}


@only_embryos
def test_a_copy_that_cannot_be_deleted_is_named_and_a_second_try_finishes(work, data_folder, tmp_path, monkeypatch):
    def held(*_, **__):
        raise PermissionError

    work.back_up(tmp_path)
    work.restore(work.backups[0])
    with monkeypatch.context() as patch, pytest.raises(Refusal, match=r"before-restore.* may hold them too"):
        patch.setattr(Path, "unlink", held)
        work.store.erase(HER, Job())
    work.store.erase(HER, Job())
    assert traces_in(data_folder, [HER]) == {}


def test_the_automatic_backups_on_a_share_go_and_a_conflict_copy_there_is_named(data_folder, tmp_path):
    with closing(Work("scan", tmp_path / "share", tmp_path)) as work:
        work.load(PATIENTS)
        make_if_due(work.store.database, dt.datetime.now())
        conflict = shutil.copyfile(work.path, work.path.with_name("lab-LAB-2.reprodesk"))
        assert len(traces_in(work.path.parent, [HER])) == 3 and traces_of(work.store, HER, Job()).others == [conflict]
        work.store.erase(HER, Job())
        assert list(traces_in(work.path.parent, [HER])) == [conflict.name]


def test_a_conflict_copys_own_safety_copy_loses_her_even_once_that_copy_is_deleted(data_folder, tmp_path):
    with closing(Work("scan", tmp_path / "share", tmp_path)) as work:
        work.load(PATIENTS)
        left_behind = shutil.copyfile(work.path, places.safety_copy(work.path.with_name("lab-LAB-2.reprodesk"), "swap"))
        work.store.erase(HER, Job())
        assert traces_in(work.path.parent, [HER]) == {}
        assert left_behind.name in traces_in(work.path.parent, set(PATIENTS) - {HER})


_BEFORE_SAVING = """
import xlsxwriter
from reprodesk.engine.studies import open_store
from reprodesk.engine.study.export import export_all
from reprodesk.engine.workspace.restoring import restore
stick = Path(os.environ["STICK"])
"""


@only_embryos
@pytest.mark.parametrize(
    "saving",
    [
        "os.fsync = die; Database(path).back_up(stick / 'copy.reprodesk')",
        "restore(stick.parent / 'backup 0.reprodesk', path, die, Job())",
        "xlsxwriter.Workbook.close = lambda book: die([each.row_data_fh.flush() for each in book.worksheets()]); "
        "export_all([open_store('embryo', Database(path), Job())], stick / 'all.xlsx', Job())",
    ],
    ids=["backup", "restore", "export"],
)
def test_what_a_kill_left_half_written_goes_with_her(work, saving, data_folder, tmp_path):
    stick = tmp_path / "stick"
    temporary = tmp_path / "temporary"
    folders = [stick, temporary, data_folder]
    stick.mkdir()
    temporary.mkdir()
    work.back_up(tmp_path)
    work.close()
    code = f"with places.kept_in(path.parent): {saving}"
    killed = in_another_process(work.path, _BEFORE_SAVING, code, STICK=str(stick), TMPDIR=str(temporary))
    assert killed.returncode == KILLED, killed.stderr
    assert {name for folder in folders for name in traces_in(folder, [HER])} > {work.path.name}
    work.open()
    work.store.erase(HER, Job())
    assert [traces_in(folder, [HER]) for folder in folders] == [{}, {}, {}]
    assert not [path for folder in folders for path in folder.glob(".reprodesk-*")]


@only_embryos
def test_the_search_finds_her_in_an_export_and_in_utf_16(work, tmp_path):
    export_all([work.store], tmp_path / "all.xlsx", Job())
    assert found_in((tmp_path / "all.xlsx").read_bytes(), [HER, "Nobody-1"]) == {HER}
    assert found_in(HER.encode("utf-16"), [HER]) == {HER}
