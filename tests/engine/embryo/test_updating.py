import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.embryo.records.updating import updated, without_patient
from tests.clinics import clinic, cohort_of

OLD = cohort_of("""
cycle_id, age, bmi, n_transferred, pregnant, n_implanted, embryo_id, asebir, transferred
01, 30, 22, 2, no, 0, 1, A, yes
01, 30, 22, 2, no, 0, 2, B, yes
02, 35, 25, 1,   ,  , 1, C, yes
""")


def test_a_newer_export_wins_on_its_own_columns_and_leaves_the_rest():
    new = cohort_of("cycle_id, age, pregnant, embryo_id, asebir\n01,,yes,2,A\n03,41,,1,B")
    merged, (cycles, embryos) = updated(OLD, new)
    assert merged.cycles.astype(object).fillna("").values.tolist() == [
        ["01", "", 22, 2, "yes", ""],
        ["02", 35, 25, 1, "", ""],
        ["03", 41, "", "", "", ""],
    ]
    assert merged.embryos["asebir"].tolist() == ["A", "A", "C", "B"]
    assert (
        cycles.sentence
        == "Cycles: 1 added, 1 changed, 0 the same, 1 not in the file and kept. 2 values will become blank."
    )
    assert embryos.cells.values.tolist() == [["01 #2", "ASEBIR grade", "B", "A"]]


def test_the_same_export_again_changes_nothing():
    merged, changes = updated(clinic(), clinic())
    assert merged.fingerprint == clinic().fingerprint
    assert [(each.added, each.changed) for each in changes] == [(0, 0), (0, 0)]


@pytest.mark.parametrize(
    "text, said",
    [
        ("cycle_id, embryo_id, asebir\n1,1,A", "leading zeros"),
        ("cycle_id, n_transferred, embryo_id, transferred\n01,1,1,yes", "fewer embryos transferred"),
    ],
)
def test_an_update_that_would_duplicate_or_contradict_is_refused(text, said):
    with pytest.raises(Refusal, match=said):
        updated(OLD, cohort_of(text))


def test_erasing_takes_all_of_a_patients_cycles_and_no_others():
    patient = clinic().cycles["patient_id"].mode()[0]
    remaining, _ = without_patient(clinic(), patient)
    assert remaining.flat.equals(clinic().flat.query("patient_id != @patient").reset_index(drop=True))
    with pytest.raises(Refusal, match='a cycle of patient "SIM-P0001"'):
        without_patient(clinic(), "SIM-0001")
