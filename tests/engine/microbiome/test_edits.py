from contextlib import closing

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.study.store import Checking
from tests.engine.microbiome.cohorts import sheet
from tests.labs import Lab

TAXA = "g__Lactobacillus,g__Gardnerella,g__Prevotella"
HEAD = f"sample_id,patient_id,sample_type,diagnosis,{TAXA}\n"
S1, S2, S3 = "S1,A,Vaginal,,900,100,0\n", "S2,A,Fecal,,0,250,750\n", "S3,B,Vaginal,no,500,500,0\n"


@pytest.fixture
def empty(tmp_path):
    with closing(Lab(tmp_path, "microbiome")) as lab:
        yield lab


@pytest.fixture
def lab(empty):
    empty.load(HEAD + S1 + S2 + S3)
    return empty


def test_a_diagnosis_holds_for_the_patient_and_a_type_for_its_sample(lab):
    lab.type("diagnosis", "Yes", sample_id="S2")
    lab.type("sample_type", "stool", sample_id="S3")
    lab.reopen()
    assert lab.rows("sample_type", "diagnosis") == [("Vaginal", "yes"), ("Fecal", "yes"), ("Fecal", "no")]
    assert [lab.record(name, sample_id="S1") for name in ("sample_id", "patient_id", "Prevotella")] == [None] * 3


@pytest.mark.parametrize(("name", "text"), [("diagnosis", "perhaps"), ("sample_type", "")])
def test_what_the_importer_would_refuse_cannot_be_typed(lab, name, text):
    with pytest.raises(Refusal):
        lab.type(name, text, sample_id="S1")


def test_an_import_that_changes_only_a_typed_cell_is_stored_listed_and_undone_alone(lab):
    lab.type("diagnosis", "yes", patient_id="A")
    entries, _ = lab.load(HEAD + (S1 + S2).replace(",,", ",no,"))
    assert entries.cells.to_numpy().tolist() == [["Patient A", "Diagnosis", "yes", "stays as typed; the file has no"]]
    assert lab.store.snapshot.imported.samples["diagnosis"].tolist() == ["no"] * 3
    lab.undo()
    assert lab.rows("sample_id", "diagnosis") == [("S1", "yes"), ("S2", "yes"), ("S3", "no")]


@pytest.mark.parametrize("undoing", [True, False])
def test_a_typed_patient_outlives_undo_and_replace_with_her_abundances(lab, undoing):
    lab.type("diagnosis", "yes", patient_id="A")
    if undoing:
        lab.undo()
    else:
        lab.load(HEAD + S3, replacing=True)
    lab.reopen()
    expected = [("S1", "yes", 0.1, 0), ("S2", "yes", 0.25, 0.75), ("S3", "no", 0.5, 0)]
    assert lab.rows("sample_id", "diagnosis", "g__Gardnerella", "g__Prevotella") == expected[: 2 if undoing else 3]


@pytest.mark.parametrize("replacing", [True, False])
@pytest.mark.parametrize(("name", "text"), [("diagnosis", "yes"), ("sample_type", "Oral")])
def test_nothing_typed_goes_with_a_sample_to_another_patient(lab, replacing, name, text):
    lab.type(name, text, sample_id="S3")
    with pytest.raises(Refusal, match=r'typed for patient B.*"S3" would become one of patient "C"'):
        lab.load(HEAD + S1 + S2 + S3.replace(",B,", ",C,"), replacing)


def test_a_typed_diagnosis_is_not_inherited_by_new_samples_with_old_ids(empty):
    empty.load(f"sample_id,{TAXA}\nS1,900,100,0\nS2,0,250,750")
    empty.type("diagnosis", "yes", sample_id="S1")
    with pytest.raises(Refusal, match="IDs of their own"):
        empty.load(f"sample_id,{TAXA}\nS1,100,100,800")


def test_with_no_ids_a_diagnosis_does_not_move_when_the_sheet_is_sorted_another_way(empty):
    empty.load(f"{TAXA}\n900,100,0\n0,250,750")
    empty.type("diagnosis", "yes", g__Lactobacillus=0.9)
    empty.load(f"{TAXA}\n900,100,0\n0,250,750\n500,500,0", replacing=True)
    with pytest.raises(Refusal, match="not clear which"):
        empty.load(f"{TAXA}\n0,250,750\n900,100,0", replacing=True)
    assert empty.rows("g__Lactobacillus", "diagnosis") == [(0.9, "yes"), (0, None), (0.5, None)]


def test_erasing_removes_her_lines_and_no_others(lab):
    lab.type("diagnosis", "yes", patient_id="A")
    lab.type("sample_type", "Oral", sample_id="S2")
    lab.type("diagnosis", "", patient_id="B")
    lab.store.erase("A", Job())
    lab.reopen()
    assert lab.rows("sample_id", "diagnosis") == [("S3", None)] and len(lab.store.log.lines) == 1


def test_a_model_is_stale_only_when_what_it_learns_from_has_changed(empty):
    empty.load(sheet(12).to_csv(index=False))
    store = empty.store
    key = store.train(list(store.study.methods)[1], 0, Job(), Checking.NEVER)
    model = store.snapshot.models[key]
    unknown = sheet(1, taxa=13).assign(sample_id="N1", patient_id="New", diagnosis=None)
    empty.load(unknown.to_csv(index=False))
    assert "Taxon 12" in store.data.taxa and not store.snapshot.is_stale(model)
    empty.type("diagnosis", "no", patient_id="New")
    assert store.snapshot.is_stale(model)
