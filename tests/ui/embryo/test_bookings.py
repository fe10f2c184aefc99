"""A file that lists a transfer ahead of time has booked its embryo, which is still in the tank."""

import datetime as dt

import openpyxl
import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.records.decisions import reason_needed
from reprodesk.engine.embryo.records.situation import situation_of
from tests.clinics import trained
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
        ({"days": 0, "status": ""}, True),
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


def with_marks(mark, days, named, size=""):
    """The embryos' sheet has a Transferred column, and `named` says where the coming transfer's embryo is named."""
    header = "patient_id,cycle_id,embryo_id,gardner,Transferred"
    rows = ["P,C,1,4BB,yes", f"P,C,2,3BC,{mark}", "P,C,3,4AA,no"]
    if named == "beside":
        cells = ["2025-01-10,1,0", f"{in_days(days)},{size},", ",,"]
        lines = map(",".join, zip(rows, cells, strict=True))
        return ["\n".join([f"{header},transfer_date,n_transferred,n_implanted", *lines])]
    return ["\n".join([header, *rows]), TRANSFERS.format(named=named, booked=2, date=in_days(days), sacs="")]


@pytest.mark.parametrize(("named", "size"), [("embryo_ids", ""), ("embryo_id", ""), ("beside", ""), ("beside", 1)])
@pytest.mark.parametrize(("mark", "days"), [("", 2), ("no", 2), ("yes", 2), ("", 0), ("no", 0)])
def test_an_embryo_is_booked_whatever_transferred_says_ahead_of_time(lab, mark, days, named, size):
    lab.load(*with_marks(mark, days, named, size), answers=PENDING)
    assert lab.data.embryos_of_transfers() == [["1"], []] and booked(lab) == ["2"]


def test_a_yes_is_believed_on_the_day_and_a_no_after_it_contradicts_the_list(lab):
    with pytest.raises(Refusal, match="here it was not transferred"):
        lab.load(*with_marks("no", -1, "embryo_ids"), answers=PENDING)
    lab.load(*with_marks("yes", 0, "beside"), answers=PENDING)
    assert lab.data.embryos_of_transfers() == [["1"], ["2"]] and booked(lab) == []


@pytest.mark.parametrize(
    ("dated", "size", "wanted"), [("123", "", []), ("123", 1, []), ("1", "", []), ("23", 2, ["2", "3"])]
)
def test_a_cycles_own_date_books_no_embryo(lab, dated, size, wanted):
    rows = [f"C,{each},4BB,no," + (f"{in_days(2)},{size}" if each in dated else ",") for each in "123"]
    lab.load("\n".join(["cycle_id,embryo_id,gardner,Transferred,transfer_date,n_transferred", *rows]))
    assert booked(lab) == wanted and not lab.data.done.any()


def test_only_the_booked_embryo_is_spared_a_reason(lab):
    embryos, transfers = files()
    lab.load(embryos + "P,C,4,5,3CC,frozen,T2-S4\n", transfers)
    situation = situation_of(lab.store, "C", None, Job(), True)
    rows = {embryo["embryo_id"]: row for row, embryo in situation.ranking.ranked.items()}
    needed = {
        names: bool(reason_needed(situation.ranking, [rows[name] for name in names], situation.booking))
        for names in ("2", "3", "4", "24")
    }
    assert needed == {"2": False, "3": False, "4": True, "24": True}


def booked_in_report(path):
    rows = openpyxl.load_workbook(path).worksheets[0].iter_rows(values_only=True)
    return [str(row[2]).lstrip("#") for row in rows if f"Booked for transfer on {in_days(1)}." in str(row)]


@pytest.mark.parametrize("options", [[], ["--cycle", "C"]])
def test_the_command_line_and_its_report_say_which_is_booked(cli, tmp_path, options):
    paths = [tmp_path / "embryos.csv", tmp_path / "transfers.csv"]
    for path, text in zip(paths, files(), strict=True):
        path.write_text(text)
    (tmp_path / "model").write_bytes(trained().to_bytes())
    table = cli("rank", tmp_path / "model", *paths, *options, "--out", tmp_path / "ranking.xlsx").table
    assert table.loc[table["note"].str.startswith(f"Booked for transfer on {in_days(1)}."), "embryo_id"].tolist() == [
        "2"
    ]
    assert booked_in_report(tmp_path / "ranking.xlsx") == ["2"]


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


def test_today_and_rank_name_the_booked_embryo_and_not_the_best(user, lab, tmp_path):
    imported(user, lab)
    assert user.column(user.go_to("Today").transfers.table, "Choice") == ["#2 · 3BC"]
    page = user.find("P")
    assert page.answer.embryo.name.text() == f"Booked for {in_days(1)}"
    assert page.answer.embryo.value.text() == "Embryo #2" and ticked(user) == ["#2"]
    assert "#2 is stored at T1-S2." in page.answer.sentence.text() and "#3 comes first" in page.answer.aside.text()
    assert user.column(page.transfer.past, "Outcome") == ["not pregnant"]
    user.press("Export", tmp_path / "ranking.xlsx")
    assert booked_in_report(tmp_path / "ranking.xlsx") == ["2"]

    user.press("Record the decision")
    user.sign()
    user.press("Record")
    sheet = user.front.preview.toPlainText()
    assert "#2 is stored at T1-S2." in sheet and f"Booked for transfer on {in_days(1)}." in sheet
    assert f"Planned for {in_days(1)}" in sheet
    user.press("Close")
    user.press("#2 did not survive")
    assert page.answer.embryo.value.text() == "Embryo #3" and not ticked(user)
    assert "books #2 of cycle C" in user.reads()
    assert user.column(user.go_to("Today").transfers.table, "State") == ["Booked, not available"]


def test_a_booked_embryo_is_ticked_even_beside_a_pregnancy_with_no_end(user, lab):
    embryos, transfers = files()
    lab.load(embryos, transfers.replace("2025-01-10,0", f"{in_days(-100)},1"), answers=PENDING)
    user.window.workspace.change("embryo", lambda store, job: store.put_data(lab.data, job))
    user.wait()
    user.find("P")
    assert "She may be pregnant now" in user.reads() and ticked(user) == ["#2"]


def test_an_embryo_called_transferred_ahead_of_time_is_named_with_its_place(user, lab):
    imported(user, lab, status="transferred")
    user.find("P")
    assert f"books #2 of cycle C for {in_days(1)}" in user.reads() and "#2 is stored at T1-S2." in user.reads()
    assert not ticked(user)
