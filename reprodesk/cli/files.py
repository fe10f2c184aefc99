"""Reading the files of a command as its options say, and talking to the terminal."""

import json
import re
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Schema
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.text import fold, listed
from reprodesk.engine.sheets.grids import Grid, read_grids
from reprodesk.engine.sheets.headers import Recogniser, header_key
from reprodesk.engine.sheets.mapping import assign_columns
from reprodesk.engine.sheets.plan import IGNORE, Plan, words_key
from reprodesk.engine.sheets.problems import Problem, Question, refuse_if_blocked
from reprodesk.engine.sheets.reading import find_tables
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
    grids, plan = read(arguments.files, job), Plan.remembered(mapping)
    _apply_options(plan, arguments, grids, schema, job)
    imported = understand(grids, plan, job)
    for problem in imported.reading.problems:
        if not problem.blocking:
            say(problem.message)
    refuse_if_blocked(imported.reading.problems)
    assert imported.data is not None
    return imported.data, imported.reading.plan.to_remember()


def _apply_options(plan: Plan, arguments: Namespace, grids: Sequence[Grid], schema: Schema, job: Job) -> None:
    tables = []
    recogniser, answers = Recogniser(schema), dict(arguments.answer)
    if arguments.column or arguments.value or plan.layout:
        tables = find_tables(grids, recogniser, plan, job)
    headers = {key: header for table in tables for key, header in zip(table.keys, table.headers, strict=True)}

    def key_of(header: str) -> str:
        name, mark, repeat = header.rpartition("#")  # "Age#2" is the second column called Age
        repeated = header_key(name) + mark + repeat
        return repeated if mark and repeated in headers else header_key(header)

    targets = [*schema.fields, *schema.own_levels, IGNORE]
    for header, target in arguments.column:
        if target not in targets:
            raise Refusal(f'--column: "{target}" is not a field. The fields are {listed(targets, len(targets))}.')
        if key_of(header) not in headers:
            raise Refusal(f'--column: there is no column "{header}". The headers are {listed(headers.values(), 60)}.')
        plan.columns[key_of(header)] = target
    read = {
        words_key(key, each.field.name): key
        for table in tables
        for key, each in zip(table.keys, assign_columns(table, schema, recogniser, plan, []), strict=True)
        if each.field
    }
    if plan.layout and not (set(headers) <= set(plan.layout) or set(headers) >= set(plan.layout)):
        _forget_other_layout(plan, {name: headers[key] for name, key in read.items()}, answers.get("codes"))
    for cell, meaning in arguments.value:
        splits = [(key_of(cell[:at]), cell[at + 1 :]) for at, letter in enumerate(cell) if letter == ":"]
        found = [(name, text) for name, key in read.items() for header, text in splits if header == key]
        if not found:
            header = cell.partition(":")[0]
            raise Refusal(f'--value: no column "{header}" is being read. Use HEADER:TEXT=MEANING, after --column.')
        for name, text in found:
            plan.words.setdefault(name, {})[fold(text)] = meaning
    plan.answers |= answers | ({"blank-outcome": arguments.blank_outcome} if arguments.blank_outcome else {})
    plan.answers |= _microbiome_answers(arguments, schema)


def _microbiome_answers(arguments: Namespace, schema: Schema) -> dict[str, str]:
    given = {name: value for name in ("case", "rank", "merge", "site") if (value := getattr(arguments, name))}
    if given and schema.study != "microbiome":
        raise Refusal(f"--{next(iter(given))} is only for the microbiome study.")
    return {name: value if isinstance(value, str) else json.dumps(value) for name, value in given.items()}


def _forget_other_layout(plan: Plan, read: dict[str, str], answer: str | None) -> None:
    """What was said of a model's training files need not hold for files with other columns."""
    plan.answers.clear()
    coded = [
        f'"{header}"' for name, header in read.items() if any(re.fullmatch(r"\d", w) for w in plan.words.get(name, ()))
    ]
    if answer == "plain":
        plan.words.clear()
    elif coded and answer != "same":
        message = f"The model's training files had other columns, and used codes under {listed(coded)}."
        question = Question("codes", {"same": "these files use the same codes", "plain": "they use none"})
        refuse_if_blocked([Problem(message, question=question)])


def _refuse_to_overwrite_input(arguments: Namespace) -> None:
    out: Path | None = getattr(arguments, "out", None)
    inputs = [*arguments.files, *([arguments.model] if "model" in arguments else [])]
    if out and out.exists() and any(each.exists() and out.samefile(each) for each in inputs):
        raise Refusal(f"--out would replace {out.name}, which is being read. Choose another name.")
