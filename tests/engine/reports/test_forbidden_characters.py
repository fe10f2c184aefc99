"""Text with characters that XML forbids still gives a workbook that opens."""

import zipfile
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.reports.plain_tables import PlainTable, write_tables
from reprodesk.engine.reports.workbook import Column, Sheet, workbook_at

# All that the XML 1.0 rule for Char leaves out, with the first and the last surrogate for the rest.
FORBIDDEN = [chr(code) for code in (*range(9), 11, 12, *range(14, 32), 0xD800, 0xDFFF, 0xFFFE, 0xFFFF)]
TEXTS = [f"a{each}😀z" for each in FORBIDDEN]


def as_report(path):
    with workbook_at(path, Job()) as book:
        sheet = Sheet(book, "Texts", [Column(TEXTS[-1], 20)])
        sheet.header()
        for text in TEXTS:
            sheet.values([text])


def as_table(path):
    write_tables(path, [PlainTable("Texts", pd.DataFrame({TEXTS[-1]: TEXTS}, dtype=object))], Job())


@pytest.mark.parametrize("write", [as_report, as_table])
def test_every_part_is_well_formed_and_the_rest_of_the_text_is_there(write, tmp_path):
    write(path := tmp_path / "texts.xlsx")
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            ElementTree.fromstring(archive.read(name))
    cells = [text for (text,) in openpyxl.load_workbook(path).active.values]
    assert [(text[0], text[-2:]) for text in cells] == [("a", "😀z")] * (1 + len(TEXTS))


def test_a_report_passes_through_no_temporary_file(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "no such folder"))
    as_report(tmp_path / "texts.xlsx")
    assert openpyxl.load_workbook(tmp_path / "texts.xlsx").active.max_row == 1 + len(TEXTS)
