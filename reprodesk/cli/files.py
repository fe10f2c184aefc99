"""Reading the files of a command as its options say, and talking to the terminal."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from reprodesk.cli.column_names import column_option
from reprodesk.cli.options import apply_options
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Schema
from reprodesk.engine.core.files import is_same_file
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.sheets import remembering
from reprodesk.engine.sheets.grids import Grid, read_grids
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.problems import refuse_if_blocked
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.study.interface import D, Imported

_SECONDS_BETWEEN_REPORTS = 2


def say(message: str) -> None:
    print(message, file=sys.stderr)


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, indent=2, ensure_ascii=False, allow_nan=False))


def reporting_job() -> Job:
    """Quick work stays quiet."""
    last = time.monotonic()

    def report(message: str, _: float | None) -> None:
        nonlocal last
        if time.monotonic() - last > _SECONDS_BETWEEN_REPORTS:
            last = time.monotonic()
            say(f"{message}…")

    return Job(report)


def import_files(
    arguments: Namespace,
    schema: Schema,
    understand: Callable[[Sequence[Grid], Plan, Job], Imported[D]],
    mapping: dict[str, Any],
    job: Job,
    read: Callable[[Sequence[Path], Job], list[Grid]] = read_grids,
) -> tuple[D, dict[str, Any]]:
    """The data, and `mapping` with what the options and the files added to it."""
    _refuse_to_overwrite_input(arguments)
    grids = read(arguments.files, job)
    plan = remembering.recalled(mapping, grids)
    apply_options(plan, arguments, grids, schema, job)
    imported = understand(grids, plan, job)
    _say_notes(imported.reading)
    refuse_if_blocked(imported.reading.problems)
    assert imported.data is not None
    return imported.data, remembering.to_keep(imported.reading)


def _say_notes(reading: Reading) -> None:
    """Proposals come last, where they are beside any refusal that they may settle."""
    tables = [typed.table for typed in reading.tables]
    notes = [problem for problem in reading.problems if not problem.blocking]
    for note in sorted(notes, key=lambda note: bool(note.proposals)):
        options = [column_option(tables, each.sheet, each.column, each.field.name) for each in note.proposals]
        say(f"{note.message} To read them so, add: {' '.join(options)}" if options else note.for_the_terminal)


def check_out_suffix(arguments: Namespace, *allowed: str) -> str:
    """Refuses any other. Returns it in lower case, or nothing if no report is wanted."""
    if arguments.out is None:
        return ""
    suffix = arguments.out.suffix.lower()
    if suffix not in allowed:
        raise Refusal(f"--out must end in {' or '.join(allowed)}, so that it cannot replace a workspace or a model.")
    return suffix


def _refuse_to_overwrite_input(arguments: Namespace) -> None:
    out: Path | None = getattr(arguments, "out", None)
    inputs = [*arguments.files, *([arguments.model] if getattr(arguments, "model", None) else [])]
    if out and any(is_same_file(out, each) for each in inputs):
        raise Refusal(f"--out would replace {out.name}, which is being read. Choose another name.")
