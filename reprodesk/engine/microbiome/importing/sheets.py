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
from reprodesk.engine.microbiome.data.fields import SCHEMA, TAXON, taxon_field
from reprodesk.engine.microbiome.importing import diagnosis
from reprodesk.engine.microbiome.importing.amounts import read_amounts
from reprodesk.engine.microbiome.importing.arranging import Arranged, lineage_columns, lineage_from, recogniser, turn
from reprodesk.engine.microbiome.importing.columns import guess_fields, taxon_columns, texts_of
from reprodesk.engine.microbiome.importing.ranks import Abundances
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.layout import Table, find_table
from reprodesk.engine.sheets.mapping import Assignment, assign_columns
from reprodesk.engine.sheets.plan import SKIP, Plan, sheet_key
from reprodesk.engine.sheets.problems import Problem, Question, notice, warning
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.table_checks import check_table
from reprodesk.engine.sheets.typed import TypedTable, type_table

_FEATURE, _LINEAGE = (Field(name, name, Kind.ID, TAXON) for name in (tr("Feature ID"), tr("Lineage")))
_FIELDS_ONLY = replace(SCHEMA, own_levels={})
_WAY_ROUND = Question("taxa-in", {"rows": tr("each row is a taxon"), "columns": tr("each column is a taxon")})


def read_sheets(
    grids: Sequence[Grid], plan: Plan, diagnosed: bool, job: Job
) -> tuple[Reading, list[Abundances], list[TypedTable]]:
    """The reading, its tables of abundances, and its tables of metadata."""
    reading = Reading(SCHEMA, copy.deepcopy(plan), [], [])
    unwanted = {at for at in range(len(grids)) if at in plan.skipped_sheets or plan.answers.get(sheet_key(at)) == SKIP}
    tables = [_table(sheet, grid, reading, sheet not in unwanted, job) for sheet, grid in enumerate(grids)]
    assignments = [_assign(table, reading, diagnosed) for table in tables]
    wanted = [table for table in tables if table.sheet not in unwanted]
    of_samples = [table for table in wanted if not _grid(table).is_taxonomy]
    guess_fields(of_samples, [assignments[table.sheet] for table in of_samples])
    if diagnosed:
        found = [(t, at) for t in wanted for at, each in enumerate(assignments[t.sheet]) if each.target == "diagnosis"]
        diagnosis.give_meanings(found, reading)
    for table in tables:
        said = len(reading.problems)
        reading.tables.append(typed := type_table(table, assignments[table.sheet], reading.plan, reading.problems, job))
        _choose_cut_off(typed, reading)
        reading.problems[said:said] = check_table(table, typed.kept, recogniser(), plan)
        if table.sheet in unwanted:
            reading.set_aside(typed, tr("you left it out"))
    diagnosis.ask_for_cases(reading.problems)

    taxonomies = [typed for typed in reading.used if _grid(typed.table).is_taxonomy]
    taxonomy = {name: lineage for typed in taxonomies for name, lineage in _read_taxonomy(typed, reading).items()}
    candidates = [typed for typed in reading.used if not _grid(typed.table).is_taxonomy]
    columns = _find_taxa(candidates, set(taxonomy), job)
    abundances = [_abundances(reading.tables[sheet], each, taxonomy, reading, job) for sheet, each in columns.items()]
    if taxonomy and abundances and not any(name in taxonomy for each in abundances for name in each.names):
        sheet = taxonomies[0].table.grid.name
        message = tr("No feature of {sheet} is in the abundances. Is it from another run?", sheet=sheet)
        reading.problems.append(Problem(message))
    return reading, abundances, [typed for typed in candidates if typed.table.sheet not in columns]


def _grid(table: Table) -> Arranged:
    assert isinstance(table.grid, Arranged)
    return table.grid


def _table(sheet: int, grid: Grid, reading: Reading, wanted: bool, job: Job) -> Table:
    assert isinstance(grid, Arranged)
    job.report(tr("Finding the table in {name}", name=grid.name))
    doubt = tr("{name}: nothing shows whether its rows or its columns are the taxa.", name=grid.name)
    if wanted and grid.undecided and reading.ask(doubt, _WAY_ROUND) == "rows":
        grid = turn(grid)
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
    if _grid(table).is_taxonomy:
        return [Assignment()] * len(table.headers)
    plan = reading.plan
    assigned = assign_columns(table, _FIELDS_ONLY, recogniser(), plan, reading.problems)
    for column, key in enumerate(table.keys):
        if plan.sheet_columns.get((table.sheet, key), plan.columns.get(key)) == TAXON:
            assigned[column] = Assignment(TAXON, chosen=True)
        elif assigned[column].target == "diagnosis" and not diagnosed:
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
    names = int(np.searchsorted(table.columns[0], _grid(table).name_column))
    columns, found = lineage_columns(table.headers, names), dict[str, taxa.Lineage]()
    headers, rows = [table.headers[column] for column in columns], range(len(table.rows))
    ids = [" ".join(table.text(row, names).split()) for row in rows]
    lineages = [lineage_from(headers, [table.text(row, column) for column in columns]) for row in rows]
    for row in np.flatnonzero(typed.kept).tolist():
        if found.setdefault(ids[row], lineages[row]) != lineages[row]:
            message = tr('{cell}: "{id}" has two lineages.', cell=table.address(row, names), id=ids[row])
            reading.problems.append(Problem(message))
    shown = pd.Series([taxa.spelled(lineage) or tr("unassigned") for lineage in lineages])
    for column, field, values in ((names, _FEATURE, pd.Series(ids)), *((each, _LINEAGE, shown) for each in columns)):
        typed.assignments[column], typed.understood[column] = Assignment(field.name, field), values
    return found


def _find_taxa(tables: Sequence[TypedTable], features: set[str], job: Job) -> dict[int, list[int]]:
    """The columns of taxa, by sheet. Numbers in a sheet of metadata are not among them."""
    found, sure = {}, set()
    for typed in tables:
        job.check()
        table = typed.table
        found[table.sheet], is_sure = taxon_columns(table, typed.assignments, features, _grid(table).turned)
        sure |= {table.sheet} if is_sure else set()
    names = {typed.table.sheet: {typed.table.headers[c] for c in found[typed.table.sheet]} for typed in tables}
    diagnosed = {typed.table.sheet for typed in tables if "diagnosis" in typed.frame}

    def claim(sheet: int) -> float:
        """Names like those of taxa speak for a sheet, and a diagnosis speaks for its being the metadata."""
        return len(found[sheet]) * (20 if sheet in sure else 1) / (5 if sheet in diagnosed else 1)

    main = max(found, key=claim, default=None)
    if main is None or len(found[main]) < 2 - (main in sure):
        return {}

    def holds_taxa(typed: TypedTable) -> bool:
        own = names[typed.table.sheet]
        alike = 2 * len(own & names[main]) > len(own)
        named = any(taxa.is_lineage(name) or name in features for name in own)
        return bool(own) and (alike or named or _grid(typed.table).turned)

    return {typed.table.sheet: found[typed.table.sheet] for typed in tables if holds_taxa(typed)}


def _doubt_names(names: Sequence[str], sheet: str, reading: Reading) -> None:
    """Among Latin names, plain words may be measurements that were taken for taxa by where they stand."""
    unlike = [name for name in names if not taxa.looks_like_taxon(name) and not taxa.is_unplaced(name)]
    if 2 * len(unlike) < len(names) and (words := [name for name in unlike if name.replace(" ", "").isalpha()]):
        message = tr(
            "{name}: read as taxa, though not named like the others: {columns}. "
            'Ignore any that is not one (on the command line, --column "HEADER=ignore").',
            name=sheet,
            columns=listed((f'"{shortened(word)}"' for word in words), 20),
        )
        reading.problems.append(warning(message))


def _abundances(
    typed: TypedTable, columns: list[int], taxonomy: dict[str, taxa.Lineage], reading: Reading, job: Job
) -> Abundances:
    table = typed.table
    names, amounts = [table.headers[c] for c in columns], read_amounts(typed, np.array(columns), reading, job)
    _doubt_names([table.headers[c] for c in columns if not typed.assignments[c].chosen], table.grid.name, reading)
    for place, (column, name) in enumerate(zip(columns, names, strict=True)):
        typed.assignments[column] = Assignment(TAXON, taxon_field(name, tr("Abundance")), in_bulk=True)
        typed.understood[column] = pd.Series(amounts[:, place], copy=False)
    span = tr('from "{first}" to "{last}"', first=shortened(names[0], 40), last=shortened(names[-1], 40))
    zeros = int((~amounts.any(axis=0)).sum())
    dropped = tr("; {zeros:,} that no sample has will be dropped", zeros=zeros) * bool(zeros)
    reading.problems.append(notice(f"{table.grid.name}: {counted(len(names), 'taxon', 'taxa')}, {span}{dropped}."))
    return Abundances(typed, names, amounts, {**taxonomy, **_grid(table).lineages})
