"""A file that lists a transfer ahead of time has booked its embryo, which is still in the tank."""

import datetime as dt

import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.records.situation import situation_of
from tests.engine.embryo.lab import lab_in
from tests.ui.embryo.test_choosing_safely import ticked

EMBRYOS = """patient_id,cycle_id,embryo_id,day,gardner,status,Location
P,C,1,5,4BB,transferred,
P,C,2,5,3BC,{status},T1-S2
P,C,3,5,4AA,frozen,T2-S3
"""
TRANSFERS = "cycle_id,{named},transfer_date,n_implanted\nC,1,2025-01-10,0\nC,{booked},{date},{sacs}\n"
PENDING = {"blank-outcome": "pending"}


def in_days(days):
    return str(dt.date.today() + dt.timedelta(days))


def files(days=1, status="frozen", booked=2, sacs="", named="embryo_ids"):
    return EMBRYOS.format(status=status), TRANSFERS.format(named=named, booked=booked, date=in_days(days), sacs=sacs)


def booked(lab):
    booking = situation_of(lab.store, "C", None, Job(), True).booking
    return [each["embryo_id"] for each in booking.embryos] if booking else []


@pytest.fixture
def lab(tmp_path):
    with lab_in(tmp_path) as opened:
        yield opened


@pytest.mark.parametrize("named", ["embryo_ids", "embryo_id"])
@pytest.mark.parametrize(
    ("case", "is_plan"),
    [
        ({"days": 2}, True),
        ({"days": 2, "status": ""}, True),
        ({"days": 0}, True),
        ({"days": 0, "status": ""}, False),
        ({"days": -1}, False),
        ({"days": 2, "sacs": 1}, False),
        ({"days": 2, "status": "transferred"}, False),
    ],
)
def test_which_transfers_are_still_to_come(lab, case, is_plan, named):
    lab.load(*files(**case, named=named), answers=PENDING)
    assert lab.data.embryos_of_transfers() == [["1"], [] if is_plan else ["2"]]
    assert lab.data.done.tolist() == [True, not is_plan]
    assert booked(lab) == (["2"] if is_plan else [])


def test_a_booking_follows_later_files(lab):
    lab.load(*files())
    lab.load(EMBRYOS.format(status="frozen").replace("P,C,1,5,4BB,transferred,\n", "P,D,1,5,4BB,transferred,\n"))
    assert booked(lab) == ["2"]
    lab.load(*files(booked=3))
    assert booked(lab) == ["3"]
    lab.load(*files(days=0, status="transferred"), answers=PENDING)
    assert booked(lab) == [] and lab.store.cycle("C").embryos_of_transfers() == [["1"], ["2"]]


def test_a_decision_ends_the_booking_and_outlasts_the_same_file(lab):
    lab.load(*files())
    lab.decide("C", "3")
    lab.load(*files())
    assert booked(lab) == [] and lab.data.embryos_of_transfers() == [["1"], ["3"]]


def imported(user, lab, **case):
    lab.load(*files(**case), answers=PENDING)
    record = lab.data
    user.window.workspace.change("embryo", lambda store, job: store.put_data(record, job))
    user.wait()


def test_today_and_rank_name_the_booked_embryo_and_not_the_best(user, lab):
    imported(user, lab)
    assert user.column(user.go_to("Today").transfers.table, "Choice") == ["#2 · 3BC"]
    page = user.find("P")
    assert page.answer.embryo.name.text() == f"Booked for {in_days(1)}"
    assert page.answer.embryo.value.text() == "Embryo #2" and ticked(user) == ["#2"]
    assert "#2 is stored at T1-S2." in page.answer.sentence.text() and "#3 comes first" in page.answer.aside.text()
    assert user.column(page.transfer.past, "Outcome") == ["not pregnant"]

    user.press("Record the decision")
    user.sign("Booked")
    user.press("Record")
    assert "#2 is stored at T1-S2." in user.front.preview.toPlainText()
    user.press("Close")
    user.press("#2 did not survive")
    assert page.answer.embryo.value.text() == "Embryo #3" and not ticked(user)
    assert "books #2 of cycle C" in user.reads()
    assert user.column(user.go_to("Today").transfers.table, "State") == ["Booked, not available"]


def test_an_embryo_called_transferred_ahead_of_time_is_named_with_its_place(user, lab):
    imported(user, lab, status="transferred")
    user.find("P")
    assert f"books #2 of cycle C for {in_days(1)}" in user.reads() and "#2 is stored at T1-S2." in user.reads()
    assert not ticked(user)
