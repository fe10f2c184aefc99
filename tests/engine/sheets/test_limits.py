import re

import pytest

from reprodesk.engine.sheets import limits
from tests.engine.sheets.test_files import SAVED, SHEET
from tests.engine.sheets.writing import HEADER, LAB, ROWS, ods_cell, rewrite_part, write_ods, write_xlsx


def test_twenty_thousand_columns_are_read(same):
    more = range(20_000)
    same([[*HEADER, *(f"Taxon x{n}" for n in more)], *([*row, *more] for row in ROWS)])


def test_too_many_columns(refused):
    refused([["a"] * (limits.MAX_COLUMNS + 1)] * 2, saying=["25,000 columns"])


def test_too_many_rows(refused):
    refused("Age\n" + "30\n" * limits.MAX_ROWS, saying=["1,048,576 rows"])


def test_one_wide_line_after_many_rows(refused):
    refused("Age\n" + "30\n" * 10_000 + "," * 20_000 + "\n", saying=["120,000,000 cells"])


def test_an_endless_line(refused):
    refused("Age\n" * 9000 + "a" * limits.MAX_LINE, saying=["a line of more than 20 MB"])


def test_too_many_bytes(refused, tmp_path):
    with (tmp_path / "lab.csv").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 2**20)
    refused(tmp_path / "lab.csv", saying=["the limit is 250 MB"])


def test_a_workbook_that_unpacks_out_of_proportion(refused, tmp_path):
    path = write_xlsx(tmp_path / "lab.xlsx", LAB)
    refused(rewrite_part(path, SHEET, lambda xml: xml + b" " * 20_000_000), saying=["unpacks to 19 MB"])


@pytest.mark.parametrize("cells_have_addresses", [True, False])
def test_a_stray_cell_in_xlsx(refused, tmp_path, cells_have_addresses):
    path = write_xlsx(tmp_path / "lab.xlsx", [*LAB, [1] * 40], lambda sheet: sheet.cell(1_000_000, 1, "x"))
    if not cells_have_addresses:
        rewrite_part(path, SHEET, lambda xml: re.sub(rb' r="[A-Z]+\d+"', b"", xml))
    refused(path, saying=["row 1,000,000 and column 40", "stray cells"])


def test_a_stray_cell_in_xls(refused):
    refused(SAVED / "stray.xls", saying=["row 65,536 and column 256"])


def test_a_cell_repeated_without_end_in_ods(refused, tmp_path):
    cell = ods_cell(1, 'table:number-columns-repeated="1024"')
    row = f'<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>'
    refused(write_ods(tmp_path / "lab.ods", LAB, row), saying=["out of all proportion"])


def test_a_vast_range_with_nothing_in_it_is_harmless(same, tmp_path):
    cell = ods_cell("", 'table:number-columns-repeated="16384"')
    row = f'<table:table-row table:number-rows-repeated="1048000">{cell}</table:table-row>'
    same(write_ods(tmp_path / "lab.ods", LAB, row))
    same(write_xlsx(tmp_path / "lab.xlsx", LAB, lambda sheet: setattr(sheet["XFD1048576"], "number_format", "0%")))
