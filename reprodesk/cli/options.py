"""What --column, --value and --answer say, as a plan for reading the files."""

import json
import re
from argparse import Namespace
from collections.abc import Sequence

from reprodesk.cli.column_names import columns_named
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, Kind, Schema
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.text import fold, listed
from reprodesk.engine.sheets.grids import Cell, Grid, cell_text
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.mapping import assign_columns, forget_renumbered
from reprodesk.engine.sheets.plan import IGNORE, Plan, words_key
from reprodesk.engine.sheets.problems import Problem, Question, refuse_if_blocked
from reprodesk.engine.sheets.reading import find_tables, layout_of

FieldsRead = dict[tuple[int, int], Field]  # by sheet and column


def apply_options(plan: Plan, arguments: Namespace, grids: Sequence[Grid], schema: Schema, job: Job) -> None:
    answers = dict(arguments.answer)
    if arguments.column or arguments.value or plan.layout:
        recogniser = Recogniser(schema)
        tables = find_tables(grids, recogniser, plan, job)
        forget_renumbered(plan, tables)
        for name, target in arguments.column:
            _choose_column(plan, tables, schema, name, target)
        read = _fields_read(tables, schema, recogniser, plan)
        if plan.has_other_layout(layout_of(tables)):
            _forget_other_layout(plan, tables, read, answers.get("codes"))
        for cell, meaning in arguments.value:
            _give_meaning(plan, tables, read, cell, meaning)
    if arguments.blank_outcome:
        answers["blank-outcome"] = arguments.blank_outcome
    plan.answers |= answers | _microbiome_answers(arguments, schema)


def refuse_unused(arguments: Namespace, *options: str) -> None:
    """For those that only another study's model takes. To ignore one would answer another question than was asked."""
    for option in options:
        if getattr(arguments, option.replace("-", "_")) not in (None, False):
            raise Refusal(f"--{option} does not apply to {arguments.command} with this model, so leave it out.")


def refuse_embryo_options(arguments: Namespace) -> None:
    refuse_unused(arguments, "cycle", "embryo", "against", "look-back", "transfer")


def _choose_column(plan: Plan, tables: list[Table], schema: Schema, name: str, target: str) -> None:
    targets = [*schema.fields, *schema.own_levels, IGNORE]
    if target not in targets:
        raise Refusal(f'--column: "{target}" is not a field. The fields are {listed(targets, len(targets))}.')
    named = columns_named(name, tables)
    if not named:
        headers = dict.fromkeys(header for table in tables for header in table.headers)
        raise Refusal(f'--column: there is no column "{name}". The headers are {listed(headers, 60)}.')
    for sheet, column, sheet_was_named in named:
        key = tables[sheet].keys[column]
        if sheet_was_named:
            plan.sheet_columns[sheet, key] = target
        else:
            plan.choose_everywhere(key, target)


def _fields_read(tables: list[Table], schema: Schema, recogniser: Recogniser, plan: Plan) -> FieldsRead:
    return {
        (table.sheet, column): assignment.field
        for table in tables
        for column, assignment in enumerate(assign_columns(table, schema, recogniser, plan, []))
        if assignment.field
    }


def _give_meaning(plan: Plan, tables: list[Table], read: FieldsRead, cell: str, meaning: str) -> None:
    """`cell` is HEADER:TEXT, and either part may have colons of its own."""
    found = [
        (sheet, column, cell[colon.end() :])
        for colon in re.finditer(":", cell)
        for sheet, column, _ in columns_named(cell[: colon.start()], tables)
        if (sheet, column) in read
    ]
    if not found:
        header = cell.partition(":")[0]
        raise Refusal(f'--value: no column "{header}" is being read. Use HEADER:TEXT=MEANING, after --column.')
    for sheet, column, text in found:
        field = read[sheet, column]
        if field.kind is Kind.ID:
            _correct_id(plan, tables[sheet], column, text, meaning)
        else:
            plan.words.setdefault(words_key(tables[sheet].keys[column], field.name), {})[fold(text)] = meaning


def _correct_id(plan: Plan, table: Table, column: int, text: str, corrected: str) -> None:
    """An ID is corrected, not given a meaning: meanings are saved with the model, and IDs must not be."""
    cells, _ = table.distinct(column)
    exact = [cell for cell in cells if fold(cell_text(cell)) == fold(text)]
    rounded = [cell for cell in cells if _rounds_to(cell, text)]
    if not exact and len(rounded) > 1:
        raise Refusal(f'--value: "{text}" could be {listed(map(cell_text, rounded), joint="or")}. Say which.')
    for cell in exact or rounded:
        origins = table.origins_of(column, cell_text(cell))
        plan.edits.setdefault(table.sheet, {}).update(dict.fromkeys(origins, corrected))


def _rounds_to(cell: Cell, text: str) -> bool:
    """Excel rounds a long number to fit its cell, so that 1.0429E+60 may show as 1.04E+60."""
    if isinstance(cell, float) and (shown := re.fullmatch(r"\d[.,](\d+)E\+\d+", text.upper())):
        return f"{cell:.{len(shown[1])}E}" == text.upper().replace(",", ".")
    return False


def _microbiome_answers(arguments: Namespace, schema: Schema) -> dict[str, str]:
    given = {name: value for name in ("case", "rank", "merge", "site") if (value := getattr(arguments, name))}
    if getattr(arguments, "prevalence", None) and schema.study != "microbiome":
        raise Refusal("--prevalence is only for the microbiome study.")
    if given and schema.study != "microbiome":
        raise Refusal(f"--{next(iter(given))} is only for the microbiome study.")
    return {name: value if isinstance(value, str) else json.dumps(value) for name, value in given.items()}


def _forget_other_layout(plan: Plan, tables: list[Table], read: FieldsRead, answer: str | None) -> None:
    """What was said of a model's training files need not hold for files with other columns."""
    plan.answers.clear()
    coded = []
    for (sheet, column), field in read.items():
        words = plan.words.get(words_key(tables[sheet].keys[column], field.name), ())
        if any(re.fullmatch(r"\d", word) for word in words):
            coded.append(f'"{tables[sheet].headers[column]}"')
    if answer == "plain":
        plan.words.clear()
    elif coded and answer != "same":
        message = f"The model's training files had other columns, and used codes under {listed(dict.fromkeys(coded))}."
        question = Question("codes", {"same": "these files use the same codes", "plain": "they use none"})
        refuse_if_blocked([Problem(message, question=question)])
