import datetime as dt
import shutil
import tempfile
from contextlib import closing

import openpyxl
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from reprodesk.engine.core.fields import band_of
from reprodesk.engine.core.jobs import Cancelled, Job
from reprodesk.engine.reports import plain_tables
from reprodesk.engine.reports.plain_tables import PlainTable, write_tables
from reprodesk.engine.study.bands import with_bands_in_place
from reprodesk.engine.study.export import export_all
from tests.labs import Lab, format_1_copy

SCANS = "patient_id,scan_id,scan_date,LMP,crl,viable\n007,1,2024-03-12,2024-01-10,14,yes\nB,1,2024-03-12,2024-01-20,11,"


def sheets(path):
    book = openpyxl.load_workbook(path)
    assert all(cell.data_type != "f" for sheet in book for row in sheet.iter_rows() for cell in row)
    return {sheet.title: list(sheet.values) for sheet in book}


def values(path):
    """By a second reader, which is quicker."""
    book = CalamineWorkbook.from_path(path)
    return {name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names}


def files_in(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


@pytest.fixture
def scratch(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def workspace(tmp_path):
    with closing(Lab(tmp_path, "scan")) as lab:
        lab.load(SCANS)
        lab.store.operator = "=1+1"
        lab.type("crl", "15", patient_id="007")
        lab.type("viable", "no", patient_id="B")
        lab.type("crl", "12", patient_id="B")
        lab.take_back("crl", patient_id="B")
    return lab.path


def test_the_export_has_the_data_as_typed_and_every_edit_and_reads_back(cli, workspace):
    out = workspace.with_name("all.xlsx")
    assert cli("export", workspace, "--out", out).code == 0
    book = sheets(out)
    assert book["Scans"][1][:4] == ("007", "1", "yes", dt.datetime(2024, 3, 12))
    assert [row[1:7] for row in book["Edits"][1:]] == [
        ("Patient 007, scan 1", "crl", 15, 14, "typed", "=1+1"),
        ("Patient B", "viable", "no", None, "typed", "=1+1"),
        ("Patient B, scan 1", "crl", 12, 11, "typed", "=1+1"),
        ("Patient B, scan 1", "crl", None, 11, "went back to the file's value", "=1+1"),
    ]
    assert all(dt.datetime.fromisoformat(row[7]).tzinfo for row in book["Edits"][1:])
    assert "SIMULATED" not in repr(book)
    back = cli("read", "scan", out).table
    assert back[["patient_id", "crl", "viable"]].to_numpy().tolist() == [["007", "15", "yes"], ["B", "11", "no"]]


def test_a_format_1_workspace_exports_whole_and_is_not_touched(cli, tmp_path, tmp_path_factory, scratch):
    workspace = format_1_copy(tmp_path)
    before = files_in(tmp_path)
    out = tmp_path_factory.mktemp("out") / "all.xlsx"
    assert cli("export", workspace, "--out", out).code == 0
    assert files_in(tmp_path) == before and not files_in(scratch)
    rows = values(out)
    assert (len(rows["Scans (SIMULATED)"]), len(rows["Samples (SIMULATED)"])) == (3015, 89)
    assert "TYPED-1" in repr(rows) and "SIMULATED" in rows["About"][1][0]


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "no workspace"), (b"", "damaged"), (b"not a database" * 99, "damaged")]
)
def test_a_missing_or_damaged_workspace_is_refused(cli, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "a #1.reprodesk").write_bytes(content)
    before = files_in(tmp_path)
    run = cli("export", tmp_path / "a #1.reprodesk", "--out", tmp_path / "all.xlsx")
    assert run.code == 2 and cause in run.err and files_in(tmp_path) == before


def test_a_workspace_that_is_open_is_refused(cli, workspace):
    with closing(Lab(workspace.parent, "scan")):
        run = cli("export", workspace, "--out", workspace.with_name("all.xlsx"))
    assert run.code == 2 and "already open" in run.err


def test_a_workspace_that_was_left_halfway_through_a_change_is_refused(cli, workspace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("crashed")
    with closing(Lab(workspace.parent, "scan")) as lab, lab.store.database.transaction() as connection:
        connection.execute("PRAGMA cache_size = 1")
        connection.execute("INSERT INTO models VALUES ('none', 'big', zeroblob(1000000))")
        shutil.copytree(workspace.parent, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    before = files_in(folder)
    run = cli("export", folder / workspace.name, "--out", folder / "all.xlsx")
    assert run.code == 2 and "not closed properly" in run.err and files_in(folder) == before


@pytest.mark.parametrize("name", ["lab.reprodesk", "lab.xlsx"])
def test_the_export_never_replaces_the_workspace(cli, workspace, name):
    workspace = workspace.rename(workspace.with_name(name))
    before = files_in(workspace.parent)
    run = cli("export", workspace, "--out", workspace)
    assert run.code == 2 and "workspace" in run.err and files_in(workspace.parent) == before


def test_a_cancelled_export_leaves_nothing(workspace, scratch):
    job = Job(lambda message, _: "Edits" in message and job.cancel())
    before = files_in(workspace.parent)
    with closing(Lab(workspace.parent, "scan")) as lab, pytest.raises(Cancelled):
        export_all([lab.store], workspace.with_name("all.xlsx"), job)
    assert files_in(workspace.parent).keys() == before.keys() and not files_in(scratch)


def test_a_table_too_large_for_a_sheet_is_split_and_keeps_its_ids(tmp_path, monkeypatch):
    monkeypatch.setattr(plain_tables, "MOST_ROWS", 2)
    taxa = pd.DataFrame([range(row, row + 17_000) for row in range(3)], columns=[f"t{n}" for n in range(17_000)])
    frame = pd.concat([pd.DataFrame({"id": ["a", "b", "c"]}), taxa], axis=1)
    write_tables(tmp_path / "wide.xlsx", [PlainTable("Samples", frame, ids=["id"])], Job())
    parts = values(tmp_path / "wide.xlsx").values()
    cells = {(row[0], name): row[at] for head, *rows in parts for row in rows for at, name in enumerate(head) if at}
    assert len(parts) == 4
    assert cells == {(each, f"t{n}"): row + n for row, each in enumerate("abc") for n in range(17_000)}


def test_text_stays_text_and_whole(tmp_path):
    texts = ["=SUM(A1)", "007", "#N/A", "http://example.invalid", "<r>a&b</r>", "a\x01b", " x ", "y" * 40_000]
    write_tables(tmp_path / "text.xlsx", [PlainTable("Text", pd.DataFrame({"=note": [*texts, "\uffff"]}))], Job())
    head, *rows = values(tmp_path / "text.xlsx")["Text"]
    assert head == ["=note", "=note (2)"] and ["".join(row) for row in rows[:-1]] == texts
    assert len(sheets(tmp_path / "text.xlsx")["Text"]) == 10


def test_a_band_is_written_as_a_band():
    frame = pd.DataFrame({"mess": [17.5, 30.0], band_of("mess"): ["10–25", None], "cells": [4.0, 8.0]})
    assert with_bands_in_place(frame).to_dict("list") == {"mess": ["10–25", 30.0], "cells": [4.0, 8.0]}


def test_only_the_embryo_study_has_tables_to_choose(cli, workspace):
    run = cli("read", "scan", workspace.with_name("export.csv"), "--table", "embryos", "--blank-outcome", "pending")
    assert run.code == 2 and "leave out --table" in run.err
