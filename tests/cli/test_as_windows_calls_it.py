"""Files dropped on the icon, wildcards that no shell has expanded, and a reader that stops reading."""

import subprocess
import sys
from pathlib import Path

import pytest

from reprodesk.cli import window
from tests.clinics import clinic_file


@pytest.mark.parametrize(("name", "is_workspace"), [("My lab.REPRODESK", True), ("March.xlsx", False)])
def test_a_file_that_is_dropped_on_the_icon_opens_the_window(cli, tmp_path, monkeypatch, name, is_workspace):
    opened = []
    monkeypatch.setattr(window, "open_window", lambda workspace, to_import=(): opened.append((workspace, to_import)))
    (dropped := tmp_path / name).touch()
    cli(dropped)
    assert opened == [(dropped, ()) if is_workspace else (None, [dropped])]


def test_wildcards_are_expanded_and_brackets_are_part_of_a_name(cli, tmp_path):
    (folder := tmp_path / "exports [new]").mkdir()
    (folder / "part 1.csv").write_text("cycle_id,age\nC1,34\n")
    (folder / "part 2.csv").write_text("cycle_id,embryo_id,asebir\nC1,1,A\nC1,2,B\n")
    for pattern in ("*.csv", "part ?.csv"):
        table = cli("read", "embryo", folder / pattern).table
        assert table[["age", "asebir"]].values.tolist() == [["34", "A"], ["34", "B"]]
    run = cli("read", "embryo", folder / "*.xlsx")
    assert run.code == 2 and "*.xlsx" in run.err


def test_a_closed_pipe_ends_the_command_quietly(tmp_path):
    command = [sys.executable, "-m", "reprodesk", "read", "embryo", clinic_file(tmp_path)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes) as process:
        process.stdout.close()
        said = process.stderr.read()
    assert process.returncode == 0 and b"Error" not in said, said
