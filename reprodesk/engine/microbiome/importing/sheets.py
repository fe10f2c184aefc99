"""Each sheet as a typed table: abundances, metadata or a taxonomy."""

import copy
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed, shortened
from reprodesk.engine.microbiome.data import taxa
from reprodesk.engine.microbiome.data.fields import COVARIATE, SAMPLE, SCHEMA, TAXON, taxon_field
from reprodesk.engine.microbiome.importing import diagnosis, repeats
from reprodesk.engine.microbiome.importing.abundances import Abundances
from reprodesk.engine.microbiome.importing.amounts import read_amounts
from reprodesk.engine.microbiome.importing.arranged import Arranged, arranged, lineage_columns, lineage_from, recogniser
from reprodesk.engine.microbiome.importing.columns import guess_batches, guess_fields, texts_of
from reprodesk.engine.microbiome.importing.purpose import Purpose
from reprodesk.engine.microbiome.importing.taxon_columns import find_taxa
from reprodesk.engine.microbiome.importing.turning import turn
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.mapping import Assignment, assign_columns
from reprodesk.engine.sheets.plan import SKIP, Plan, sheet_key
from reprodesk.engine.sheets.problems import Problem, Question, notice
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.table_checks import check_table
from reprodesk.engine.sheets.table_search import find_table
from reprodesk.engine.sheets.typed import TypedTable, type_table

_FEATURE, _LINEAGE = (Field(name, name, Kind.ID, TAXON) for name in (tr("Feature ID"), tr("Lineage")))
_FIELDS_ONLY = replace(SCHEMA, own_levels={COVARIATE: SAMPLE})
_NEEDED_TO_SCORE = ("sample_id", "patient_id", "sample_type")
_WAY_ROUND = Question("taxa-in", {"rows": tr("each row is a taxon"), "columns": tr("each column is a taxon")})


def read_sheets(
    grids: Sequence[Grid], plan: Plan, purpose: Purpose, job: Job
) -> tuple[Reading, list[Abundances], list[TypedTable]]:
    """The reading, its tables of abundances, and its tables of metadata."""
    reading = Reading(SCHEMA, copy.deepcopy(plan), [], [])
    unwanted = {at for at in range(len(grids)) if at in plan.skipped_sheets or plan.answers.get(sheet_key(at)) == SKIP}
    tables = [_table(sheet, grid, reading, sheet not in unwanted, job) for sheet, grid in enumerate(grids)]
    assignments = _assign_all(tables, unwanted, reading, purpose.reads_diagnoses)
    for table, assigned in zip(tables, assignments, strict=True):
        said = len(reading.problems)
        typed = type_table(table, assigned, reading.plan, reading.problems, job)
        reading.tables.append(typed)
        _choose_cut_off(typed, reading)
        reading.problems[said:said] = check_table(table, typed.kept, recogniser(), plan)
        if table.sheet in unwanted:
            reading.set_aside(typed, tr("you left it out"))
    diagnosis.ask_for_cases(reading.problems)
    abundances, metadata = _abundances_and_metadata(reading, purpose, job)
    return reading, abundances, metadata


def _assign_all(tables: list[Table], unwanted: set[int], reading: Reading, diagnosed: bool) -> list[list[Assignment]]:
    """Each sheet's fields by their headers, and then what only the sheets together show."""
    assignments = [_assign(table, reading, diagnosed) for table in tables]
    of_samples = [table for table in tables if table.sheet not in unwanted and not arranged(table).is_taxonomy]
    guess_fields(of_samples, [assignments[table.sheet] for table in of_samples])
    if diagnosed:
        guess_batches(of_samples, [assignments[table.sheet] for table in of_samples])
        columns = [
            (table, column)
            for table in of_samples
            for column, each in enumerate(assignments[table.sheet])
            if each.target == "diagnosis"
        ]
        diagnosis.give_meanings(columns, reading)
    return assignments


def _abundances_and_metadata(reading: Reading, purpose: Purpose, job: Job) -> tuple[list[Abundances], list[TypedTable]]:
    taxonomies = [typed for typed in reading.used if arranged(typed.table).is_taxonomy]
    taxonomy: dict[str, taxa.Lineage] = {}
    for typed in taxonomies:
        taxonomy |= _read_taxonomy(typed, reading)
    candidates = [typed for typed in reading.used if not arranged(typed.table).is_taxonomy]
    columns = find_taxa(candidates, set(taxonomy), purpose.known_taxa, purpose.is_for_a_model, reading, job)
    abundances = [_abundances(reading.tables[sheet], each, taxonomy, reading, job) for sheet, each in columns.items()]
    if taxonomy and abundances and all(taxonomy.keys().isdisjoint(each.names) for each in abundances):
        sheet = taxonomies[0].table.grid.name
        message = tr("No feature of {sheet} is in the abundances. Is it from another run?", sheet=sheet)
        reading.problems.append(Problem(message))
    return abundances, [typed for typed in candidates if typed.table.sheet not in columns]


def _table(sheet: int, grid: Grid, reading: Reading, wanted: bool, job: Job) -> Table:
    assert isinstance(grid, Arranged)
    job.report(tr("Finding the table in {name}", name=grid.name))
    doubt = tr("{name}: nothing shows whether its rows or its columns are the taxa.", name=grid.name)
    if wanted and grid.undecided and reading.ask(doubt, _WAY_ROUND) == "rows":
        grid = replace(turn(grid), says_rows_are_taxa=True)
    reading.problems += [notice(f"{grid.name}: {remark}.") for remark in grid.remarks if wanted]
    if wanted and grid.cut:
        message = tr(
            "{name}: row {row} does not have as many cells as the header. "
            "The file may be cut short, or a separator may be astray.",
            name=grid.name,
            row=listed(row + 1 for row in grid.cut),
        )
        reading.problems.append(Problem(message))
    edited = grid.edited(reading.plan.edits.get(sheet, {}))
    return find_table(sheet, edited, recogniser(), reading.plan.header_rows.get(sheet))


def _assign(table: Table, reading: Reading, diagnosed: bool) -> list[Assignment]:
    """The fields. A column that the user called a taxon gets its field later, as the other taxa do."""
    if arranged(table).is_taxonomy:
        return [Assignment()] * len(table.headers)
    plan = reading.plan
    assigned = assign_columns(table, _FIELDS_ONLY, recogniser(), plan, reading.problems)
    repeats.apply_answers(table, assigned, plan)
    for column, target in enumerate(plan.targets(table.sheet, table.keys)):
        if target == TAXON:
            assigned[column] = Assignment(TAXON, chosen=True)
        elif assigned[column].field and assigned[column].target not in _NEEDED_TO_SCORE and not diagnosed:
            assigned[column] = Assignment(chosen=True)
    return assigned


def _choose_cut_off(typed: TypedTable, reading: Reading) -> None:
    """A mothur file may hold every sample once for each distance at which the OTUs were drawn."""
    table = typed.table
    if table.keys[:1] == ["label"] and "numotus" in table.keys and len(labels := sorted(texts_of(table, 0))) > 1:
        question = Question("label", {label: tr("the OTUs at {label}", label=label) for label in labels})
        doubt = tr("{name} holds the samples at several cut-offs.", name=table.grid.name)
        chosen = reading.ask(doubt, question) or labels[0]
        typed.drop(tr("another cut-off"), [row for row in range(len(table.rows)) if table.text(row, 0) != chosen])


def _read_taxonomy(typed: TypedTable, reading: Reading) -> dict[str, taxa.Lineage]:
    table = typed.table
    names = int(np.searchsorted(table.columns[0], arranged(table).name_column))
    columns = lineage_columns(table.headers, names)
    found: dict[str, taxa.Lineage] = {}
    headers = [table.headers[column] for column in columns]
    rows = range(len(table.rows))
    ids = [" ".join(table.text(row, names).split()) for row in rows]
    lineages = [lineage_from(headers, [table.text(row, column) for column in columns]) for row in rows]
    for row in np.flatnonzero(typed.kept).tolist():
        if found.setdefault(ids[row], lineages[row]) != lineages[row]:
            message = tr('{cell}: "{id}" has two lineages.', cell=table.address(row, names), id=ids[row])
            reading.problems.append(Problem(message))
    shown = pd.Series([taxa.spelled(lineage) or tr("unassigned") for lineage in lineages])
    for column, field, values in ((names, _FEATURE, pd.Series(ids)), *((each, _LINEAGE, shown) for each in columns)):
        typed.assignments[column] = Assignment(field.name, field)
        typed.understood[column] = values
    return found


def _abundances(
    typed: TypedTable, columns: list[int], taxonomy: dict[str, taxa.Lineage], reading: Reading, job: Job
) -> Abundances:
    table = typed.table
    names = [table.headers[c] for c in columns]
    amounts = read_amounts(typed, np.array(columns), reading, job)
    for place, (column, name) in enumerate(zip(columns, names, strict=True)):
        typed.assignments[column] = Assignment(TAXON, taxon_field(name, tr("Abundance")), in_bulk=True)
        typed.understood[column] = pd.Series(amounts[:, place], copy=False)
    span = tr('from "{first}" to "{last}"', first=shortened(names[0], 40), last=shortened(names[-1], 40))
    zeros = int((~amounts.any(axis=0)).sum())
    dropped = tr("; {zeros:,} that no sample has will be dropped", zeros=zeros) if zeros else ""
    reading.problems.append(notice(f"{table.grid.name}: {counted(len(names), 'taxon', 'taxa')}, {span}{dropped}."))
    return Abundances(typed, names, amounts, {**taxonomy, **arranged(table).lineages})
