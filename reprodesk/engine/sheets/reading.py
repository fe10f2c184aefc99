"""The part of an import that all studies share: from grids and a plan to typed tables."""

import copy
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from reprodesk.engine.core.fields import Field, Schema
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed, shortened
from reprodesk.engine.sheets.grids import Grid, column_letter
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.mapping import Assignment, assign_columns
from reprodesk.engine.sheets.plan import SKIP, Plan, sheet_key, signature_of
from reprodesk.engine.sheets.problems import Place, Problem, Proposal, Question, notice
from reprodesk.engine.sheets.proposals import propose_fields
from reprodesk.engine.sheets.table_checks import check_table
from reprodesk.engine.sheets.table_search import find_table
from reprodesk.engine.sheets.typed import TypedTable, type_table

_MOST_STEADY_COLUMNS = 120  # a wider table has a column a taxon, and other taxa in every export


@dataclass
class Reading:
    """Some files as a plan reads them: their typed tables, and their problems."""

    schema: Schema
    plan: Plan  # as given, with what the files themselves settled
    tables: list[TypedTable]
    problems: list[Problem]

    @property
    def used(self) -> list[TypedTable]:
        return [typed for typed in self.tables if typed.used]

    @property
    def blocked(self) -> bool:
        return any(problem.blocking for problem in self.problems)

    @property
    def own_fields(self) -> tuple[Field, ...]:
        own = {f.name: f for typed in self.used for f in typed.fields if f.name not in self.schema.fields}
        return tuple(own[name] for name in sorted(own))

    @property
    def fields(self) -> dict[str, Field]:
        """The study's, and the user's own."""
        return {**self.schema.fields, **{field.name: field for field in self.own_fields}}

    @property
    def proposals(self) -> list[Proposal]:
        """There are none until `note_what_was_not_used`."""
        return [proposal for problem in self.problems for proposal in problem.proposals]

    def ask(self, message: str, question: Question, place: Place | None = None) -> str | None:
        """The user's answer. Until there is one, the question blocks the import."""
        answer = self.plan.answer(question.key) or question.default
        if answer in question.choices:
            chosen = tr("Chosen: {choice}.", choice=question.choices[answer])
            self.problems.append(notice(f"{message} {chosen}", place, question))
            return answer
        self.problems.append(Problem(message, place, question))
        return None

    def set_aside(self, typed: TypedTable, why: str) -> None:
        """Stop using a sheet, and drop what was said about its cells."""
        typed.used = False
        sheet = typed.table.sheet
        if self.plan.layout:  # which is stored, and the first row of a sheet that is not a table may name a patient
            self.plan.layout = layout_of(each.table for each in self.used)
        self.problems[:] = [each for each in self.problems if not each.place or each.place.sheet != sheet]
        self.problems.append(notice(tr("{name} was not used: {why}.", name=typed.table.grid.name, why=why)))

    def doubt_sheet(self, typed: TypedTable, why: str, usable: bool = False) -> None:
        """Until the user has decided, the sheet is not used and its cells raise nothing else."""
        choices = {SKIP: tr("leave the sheet out")} | ({"use": tr("read it like the others")} if usable else {})
        question = Question(sheet_key(typed.table.sheet), choices)
        if self.plan.answers.get(question.key) not in choices:
            self.set_aside(typed, why)
            self.problems[-1] = Problem(f"{typed.table.grid.name} {why}.", typed.place("", []), question)

    def note_what_was_not_used(self) -> None:
        """The last step of reading, whether or not the import is blocked."""
        self._note_proposals()
        for typed in self.used:
            table = typed.table
            pairs = zip(table.headers, typed.assignments, strict=True)
            if unused := [f'"{shortened(header)}"' for header, each in pairs if not each.field]:
                what = tr("{columns} neither used nor stored", columns=counted(len(unused), "column"))
                self.problems.append(notice(f"{table.grid.name}: {what}: {listed(unused, most=60)}."))
            self._note_banners(typed)
            if table.key_columns:
                letters = listed(map(column_letter, table.key_columns))
                message = tr(
                    "{name}: the key beside the table, in {columns}, was not read.",
                    name=table.grid.name,
                    columns=letters,
                )
                self.problems.append(notice(message))
            for reason, rows in table.skipped.items():
                where = {"rows": listed(rows + 1), "reason": reason}
                one = tr("row {rows} not read as data ({reason}).", **where)
                several = tr("rows {rows} not read as data ({reason}).", **where)
                self.problems.append(notice(f"{table.grid.name}: {several if len(rows) > 1 else one}"))

    def _note_banners(self, typed: TypedTable) -> None:
        table = typed.table
        unread = (table.heading(column) for column, each in enumerate(typed.assignments) if each == Assignment())
        names: dict[str, list[str]] = defaultdict(list)
        for heading in unread:
            if heading.doubted_banner:
                names[heading.doubted_banner].append(f'"{shortened(heading.name)}"')
        for banner, under in names.items():
            message = tr(
                '{name}: the banner "{banner}" may change the meaning of {headers}, so nothing is read there '
                "unless you choose it.",
                name=table.grid.name,
                banner=shortened(banner),
                headers=listed(under),
            )
            self.problems.append(notice(message))

    def _note_proposals(self) -> None:
        """First among the notes. A sheet that was set aside has them too, unless it was the user who left it out."""
        wanted = [typed for typed in self.tables if not self.plan.skips(typed.table.sheet)]
        proposals = propose_fields(self.tables, wanted, self.schema)
        notes = []
        for typed in wanted:
            table = typed.table
            if own := tuple(each for each in proposals if each.sheet == table.sheet):
                pairs = (f'"{shortened(table.headers[each.column])}" → {each.field.label}' for each in own)
                message = tr("{name}: not read, but proposed: {pairs}.", name=table.grid.name, pairs="; ".join(pairs))
                place = Place(table.sheet, own[0].column, (), has_column=False)
                notes.append(Problem(message, place, blocking=False, proposals=own))
        self.problems[:0] = notes


def read_tables(grids: Sequence[Grid], schema: Schema, plan: Plan, job: Job) -> Reading:
    reading = Reading(schema, copy.deepcopy(plan), [], [])
    recogniser = Recogniser(schema)
    for table in find_tables(grids, recogniser, plan, job):
        said = len(reading.problems)
        assignments = assign_columns(table, schema, recogniser, reading.plan, reading.problems)
        for key, each in zip(table.keys, assignments, strict=True):
            if each.field and each.target in schema.own_levels:
                reading.plan.own_kinds[key] = (each.field.name, each.field.kind.value)
        typed = type_table(table, assignments, reading.plan, reading.problems, job)
        reading.tables.append(typed)
        reading.problems[said:said] = check_table(table, typed.kept, recogniser, plan)
        if plan.skips(table.sheet):
            reading.set_aside(typed, tr("you left it out"))
    reading.plan.sheet_keys = {typed.table.sheet: typed.table.keys for typed in reading.tables}
    reading.plan.layout = layout_of(typed.table for typed in reading.used)
    return reading


def layout_of(tables: Iterable[Table]) -> list[str]:
    return sorted({key for table in tables for key in table.keys})


def layout_signatures(grids: Sequence[Grid], schema: Schema, job: Job) -> list[str]:
    """Of all the sheets, and then of those with a known header: a list of names has another first row each month."""
    recogniser = Recogniser(schema)
    tables = find_tables(grids, recogniser, Plan(), job)
    with_known_header = [table for table in tables if any(map(recogniser.candidates, table.headers))]
    return [layout_signature(tables, recogniser), layout_signature(with_known_header, recogniser)]


def layout_signature(tables: Iterable[Table], recogniser: Recogniser) -> str:
    """The same for next month's export of the same columns."""
    keys = {
        key
        for table in tables
        for key, header in zip(table.keys, table.headers, strict=True)
        if len(table.keys) <= _MOST_STEADY_COLUMNS or recogniser.candidates(header)
    }
    return signature_of(keys)


def find_tables(grids: Sequence[Grid], recogniser: Recogniser, plan: Plan, job: Job) -> list[Table]:
    tables = []
    for sheet, grid in enumerate(grids):
        job.report(tr("Finding the table in {name}", name=grid.name))
        tables.append(
            find_table(sheet, grid.edited(plan.edits.get(sheet, {})), recogniser, plan.header_rows.get(sheet))
        )
    return tables


def reconcile(typed: TypedTable) -> dict[str, int]:
    """What became of each filled row of a sheet, the header apart: "used", or the reason why not."""
    table = typed.table
    fates = Counter({"used": 0}) + Counter({reason: len(rows) for reason, rows in table.skipped.items()})
    accounted = np.unique(table.rows[typed.kept])
    fates["used"] = len(accounted)
    for reason, rows in (typed.dropped if typed.used else {tr("sheet not used"): slice(None)}).items():
        fresh = np.setdiff1d(table.rows[rows], accounted)
        accounted = np.union1d(accounted, fresh)
        if len(fresh):
            fates[reason] += len(fresh)
    return dict(fates)
