import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900

from tests.engine.sheets.writing import write_ods, write_text, write_xlsx

HEADER = ["Cycle", "Embryo", "tPNf", "t2", "t4", "tB"]
HOURS = [22.5, 25.9, 48, 106.2]
CLEAN = [HEADER, ["C1", 1, *HOURS]]


@pytest.mark.parametrize(
    "cells",
    [
        ["22:30", "25:54", "48:00", "106:12"],
        ["22:30:00", "25:54:00", "48:00:00", "106:12:00"],
        ["22.5h", "25,9 h", "48 hpi", "106:12 h"],
        ["22h30", "25h 54m", "48h", "106 h 12 min"],
    ],
)
def test_hours_and_minutes_as_text(same, cells):
    same([HEADER, ["C1", 1, *cells]], clean=CLEAN)


@pytest.mark.parametrize("calendar", [CALENDAR_WINDOWS_1900, CALENDAR_MAC_1904])
@pytest.mark.parametrize("shown", ["[h]:mm", "[h]:mm:ss", "h:mm", "hh:mm:ss"])
def test_hours_that_excel_keeps_as_parts_of_a_day(same, tmp_path, shown, calendar):
    def formats(sheet):
        sheet.parent.epoch = calendar
        for cell in sheet[2][2:]:
            cell.number_format = shown

    table = [HEADER, ["C1", 1, *(hours / 24 for hours in HOURS)]]
    same(write_xlsx(tmp_path / "lab.xlsx", table, formats), clean=CLEAN)


def test_hours_in_an_open_document(same, tmp_path):
    cell = '<table:table-cell office:value-type="time" office:time-value="PT{}M00S"><text:p/></table:table-cell>'
    ids = '<table:table-cell office:value-type="float" office:value="1"/>' * 2
    times = "".join(map(cell.format, ["22H30", "25H54", "48H00", "106H12"]))
    path = write_ods(tmp_path / "lab.ods", [HEADER], f"<table:table-row>{ids}{times}</table:table-row>")
    same(path, clean=[HEADER, [1, 1, *HOURS]])


@pytest.mark.parametrize(("header", "cell"), [("t2", "25:74"), ("t2", "01:54"), ("t2", "25:5"), ("Age", "35:06")])
def test_what_is_no_possible_time(refused, header, cell):
    refused([["Cycle", "Embryo", header], [1, 1, cell]], saying=[f'"{cell}"'])


@pytest.mark.parametrize("time", [" 10:22:31,0", "T10:22:31.250Z", " 10:22:31+01", " 10:22 UTC"])
def test_the_time_after_a_date_is_dropped(cli, tmp_path, time):
    rows = [["Patient ID", "Scan date", "LMP", "CRL"], ["P1", f"2024-03-14{time}", "2024-01-20T00:00:00Z", 12]]
    assert cli("read", "scan", write_text(tmp_path / "scans.csv", rows)).table["ga_lmp"].tolist() == ["54"]
