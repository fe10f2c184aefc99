import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.scan.records.updating import updated

HELD = """patient_id,scan_id,scan_date,LMP,crl
    A,1,2024-03-12,2024-01-10,4
    A,2,2024-03-19,2024-01-10,10
    B,1,2024-03-12,2024-01-20,11"""


@pytest.mark.parametrize(
    "text",
    [
        "patient_id,LMP\nA,2024-01-28",
        "patient_id,scan_id,LMP\nA,1,2024-01-28",
        "patient_id,scan_id,Transfer date,Embryo day\nA,1,2024-02-16,5",
        "patient_id,scan_id,crl,Transfer date,Embryo day\nA,1,4,2024-02-16,5",
    ],
)
def test_corrected_dates_redate_every_scan_and_the_change_is_listed(read, text):
    merged, (changes,) = updated(read(HELD).data, read(text).data)
    assert merged.scans["ga_lmp"].tolist() == [44, 51, 52]
    assert (changes.changed, changes.absent) == (2, 1)
    assert ["A #2", "Gestation by dates", "69 days", "51 days"] in changes.cells.to_numpy().tolist()


def test_a_gestation_goes_with_the_date_that_gave_it(read):
    merged, _ = updated(read(HELD).data, read("patient_id,LMP,age\nA,,30\nB,2024-01-20,31").data)
    assert merged.scans["ga_lmp"].isna().tolist() == [True, True, False]


@pytest.mark.parametrize("held", [HELD, "patient_id,GA,crl\nA,44,4\nA,51,10\nB,52,11"])
def test_a_list_of_outcomes_updates_by_patient(read, held):
    old = read(held).data
    merged, (changes,) = updated(old, read("patient_id,Outcome\nB,viable\nA,miscarriage").data)
    assert merged.scans["viable"].tolist() == ["no", "no", "yes"]
    assert merged.scans.drop(columns="viable").equals(old.scans.drop(columns="viable"))
    assert (changes.added, changes.changed, merged.numbered_by_row) == (0, 3, old.numbered_by_row)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("patient_id,Outcome\nA,viable\nZ,miscarriage", "patient Z"),
        ("patient_id,Transfer date\nA,2024-02-16", "embryo's day"),
        ("patient_id,LMP\nA,2024-03-01", "under 3 weeks"),
        ("patient_id,scan_id,GA\nA,1,44", "not the one that her dates"),
    ],
)
def test_an_update_that_cannot_be_applied_whole_is_refused(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        updated(read(HELD).data, read(text).data)
