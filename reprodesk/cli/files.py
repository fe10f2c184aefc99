"""Reading the files of a command as its options say, and talking to the terminal."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from reprodesk.engine.errors import Refusal
from reprodesk.engine.fields import Schema
from reprodesk.engine.jobs import Job
from reprodesk.engine.sheets.grids import Grid, read_grids
from reprodesk.engine.sheets.headers import header_key
from reprodesk.engine.sheets.plan import IGNORE, Plan, words_key
from reprodesk.engine.sheets.problems import refuse_if_blocked
from reprodesk.engine.sheets.reading import read_tables
from reprodesk.engine.study import D, Imported
from reprodesk.engine.text import fold, listed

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
) -> tuple[D, dict[str, Any]]:
    """The data, and `mapping` with what the options and the files added to it."""
    _refuse_to_overwrite_input(arguments)
    grids, plan = read_grids(arguments.files, job), Plan.remembered(mapping)
    _apply_options(plan, arguments, grids, schema, job)
    imported = understand(grids, plan, job)
    for problem in imported.reading.problems:
        if not problem.blocking:
            say(problem.message)
    refuse_if_blocked(imported.reading.problems)
    assert imported.data is not None
    return imported.data, imported.reading.plan.to_remember()


def _apply_options(plan: Plan, arguments: Namespace, grids: Sequence[Grid], schema: Schema, job: Job) -> None:
    plan.answers |= dict(arguments.answer)
    if arguments.blank_outcome:
        plan.answers["blank-outcome"] = arguments.blank_outcome
    targets = [*schema.fields, *schema.own_levels, IGNORE]
    for header, target in arguments.column:
        if target not in targets:
            raise Refusal(f'--column: "{target}" is not a field. The fields are {listed(targets, len(targets))}.')
        plan.columns[header_key(header)] = target
    if not arguments.column and not arguments.value:
        return
    tables = read_tables(grids, schema, plan, job).tables
    keys = {key: header for typed in tables for key, header in zip(typed.table.keys, typed.table.headers, strict=True)}
    for header, _ in arguments.column:
        if header_key(header) not in keys:
            raise Refusal(f'--column: there is no column "{header}". The headers are {listed(keys.values(), 60)}.')
    for cell, meaning in arguments.value:
        header, _, text = cell.partition(":")
        found = [
            words_key(key, each.field.name)
            for typed in tables
            for key, each in zip(typed.table.keys, typed.assignments, strict=True)
            if each.field and key == header_key(header)
        ]
        if not found:
            raise Refusal(f'--value: no column "{header}" is being read. Name its field with --column.')
        for key in found:
            plan.words.setdefault(key, {})[fold(text)] = meaning


def _refuse_to_overwrite_input(arguments: Namespace) -> None:
    out: Path | None = getattr(arguments, "out", None)
    inputs = [*arguments.files, *([arguments.model] if "model" in arguments else [])]
    if out and out.exists() and any(each.exists() and out.samefile(each) for each in inputs):
        raise Refusal(f"--out would replace {out.name}, which is being read. Choose another name.")
