"""Gathering the rows of every sheet into one table of cycles and one of embryos."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Role
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed, loosely
from reprodesk.engine.embryo.data.cohort import EMBRYO_KEY, MOST_EMBRYOS, OF_TRANSFER, column
from reprodesk.engine.embryo.data.fields import CYCLE, FIELDS, NO, SHARED, YES
from reprodesk.engine.sheets.mapping import Assignment
from reprodesk.engine.sheets.problems import Problem, Question, notice
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import LEFT_OUT, TypedTable

# Where each gathered row came from. No header can have these names, as headers are stripped.
SHEET, ROW = " sheet", " row"
_MOST_NAMED = 20


@dataclass
class Joined:
    reading: Reading
    cycles: pd.DataFrame  # indexed by cycle ID
    embryos: pd.DataFrame
    cycle_rows: pd.DataFrame  # every row that said something about a cycle
    left_out_transferred: pd.Series  # by cycle: left out of the import, but still part of the transfer
    # Cycles with no sign of a transfer, whose embryos were all transferred if a blank outcome means failed.
    presumed: list[str] = field(default_factory=list)

    def say_of_cycles(self, name: str, cycle_ids: Iterable[str], message: str, blocking: bool = True) -> None:
        """Report cycles at the cell that gave their field `name`."""
        rows = self.cycle_rows[self.cycle_rows["cycle_id"].isin(list(cycle_ids))]
        self._say(name, rows[column(rows, name).notna()] if name in rows else rows, message, blocking)

    def say_of_embryos(self, name: str, which: pd.Series, message: str, blocking: bool = True) -> None:
        self._say(name, self.embryos[which], message, blocking)

    def _say(self, name: str, rows: pd.DataFrame, message: str, blocking: bool) -> None:
        if len(rows):
            typed = self.reading.tables[rows[SHEET].iloc[0]]
            here = rows.loc[rows[SHEET] == typed.table.sheet, ROW].to_numpy()
            text = f"{typed.address(name, here[0])}: {message}"
            self.reading.problems.append(Problem(text, typed.place(name, here), blocking=blocking))


def name_cycles(cycle_ids: Iterable[str]) -> str:
    ids = list(dict.fromkeys(cycle_ids))
    if len(ids) == 1:
        return tr("cycle {cycle_id}##after in", cycle_id=ids[0])
    return tr("{count:,} cycles ({ids})", count=len(ids), ids=listed(ids, most=5))


def check_links(reading: Reading) -> None:
    embryo_tables = [typed for typed in reading.used if "embryo_id" in typed.frame]
    cycle_tables = [typed for typed in reading.used if "embryo_id" not in typed.frame]
    _drop_misplaced_columns(embryo_tables, cycle_tables)
    _check_orphans(embryo_tables, cycle_tables, reading)


def join_tables(reading: Reading, job: Job) -> Joined | None:
    levels = {name: field.level for name, field in FIELDS.items()} | {f.name: f.level for f in reading.own_fields}

    cycle_parts, embryo_parts, left_out = [], [], []
    for typed in reading.used:
        rows = typed.frame.assign(**{SHEET: typed.table.sheet, ROW: typed.frame.index})
        if "embryo_id" not in rows:
            cycle_parts.append(rows[typed.kept])
            continue
        of_cycle = [name for name in rows if levels.get(name) == CYCLE]
        is_embryo = rows["embryo_id"].notna()
        shared = {name: rows[name].mask(is_embryo) for name in SHARED if name in rows}
        cycle_parts.append(rows[[*of_cycle, SHEET, ROW]].assign(**shared)[typed.kept])
        embryo_parts.append(rows[typed.kept & is_embryo].drop(columns=[n for n in of_cycle if n != "cycle_id"]))
        dropped = rows.iloc[typed.dropped[LEFT_OUT]]
        left_out.append(dropped.loc[column(dropped, "transferred") == YES, EMBRYO_KEY])

    none = pd.DataFrame({name: pd.Series(dtype="str") for name in EMBRYO_KEY})
    cycle_rows = pd.concat(cycle_parts, ignore_index=True)
    embryo_rows = pd.concat(embryo_parts or [none], ignore_index=True)
    if not len(cycle_rows):
        reading.problems.append(Problem(tr("Every row has been left out.")))
    if _has_crowded_cycle(embryo_rows, reading):
        return None
    _settle_split_outcomes(cycle_rows, reading)
    cycles = _collapse(cycle_rows, ["cycle_id"], reading, job).set_index("cycle_id").drop(columns=[SHEET, ROW])
    embryos = _collapse(embryo_rows, EMBRYO_KEY, reading, job)
    for typed in reading.used:
        _drop_repeats(typed, reading)
    _check_lookalike_ids(cycles.index, embryos, any("embryo_id" not in typed.frame for typed in reading.used), reading)

    for name in [name for name in cycles if levels[name] != CYCLE]:
        of_cycle = embryos["cycle_id"].map(cycles[name])
        embryos[name] = embryos[name].fillna(of_cycle) if name in embryos else of_cycle
        cycles[name] = cycles[name].mask(cycles.index.isin(embryos["cycle_id"]))
    absent = pd.concat([embryos[EMBRYO_KEY], *left_out]).drop_duplicates().iloc[len(embryos) :]
    return Joined(reading, cycles, embryos, cycle_rows, absent["cycle_id"].value_counts())


def _drop_misplaced_columns(embryo_tables: list[TypedTable], cycle_tables: list[TypedTable]) -> None:
    """A grade on the cycle sheet belongs to no one embryo, and that sheet has the last word on outcomes."""

    def told_elsewhere(typed: TypedTable, name: str) -> bool:
        ids = typed.frame.dropna(subset=name)["cycle_id"]
        others = (other.frame.dropna(subset=name) for other in cycle_tables if name in other.frame)
        return any(ids.isin(other["cycle_id"]).all() for other in others)

    for typed in (*cycle_tables, *embryo_tables):
        for position, assignment in enumerate(typed.assignments):
            if (read := assignment.field) is None or read.name not in typed.frame:
                continue
            if "embryo_id" not in typed.frame:
                misplaced = read.name in FIELDS and read.level != CYCLE and read.name not in SHARED
            else:
                misplaced = read.role is Role.OUTCOME and not assignment.chosen and told_elsewhere(typed, read.name)
            if misplaced:
                typed.assignments[position] = Assignment()
                del typed.frame[read.name]


def _check_orphans(embryo_tables: list[TypedTable], cycle_tables: list[TypedTable], reading: Reading) -> None:
    if not cycle_tables:
        return
    known = pd.concat([typed.frame.loc[typed.kept, "cycle_id"] for typed in cycle_tables])
    ever = pd.concat([typed.frame["cycle_id"] for typed in cycle_tables])
    sheets = listed(typed.table.grid.name for typed in cycle_tables)
    for typed in embryo_tables:
        if any(each.level == CYCLE and each.role is not Role.IDENTITY for each in typed.fields):
            continue  # a flat table describes its own cycles
        ids = typed.frame["cycle_id"]
        typed.drop(tr("their cycle was left out"), np.flatnonzero(ids.isin(ever) & ~ids.isin(known) & typed.kept))
        if len(rows := np.flatnonzero(~ids.isin(known) & typed.kept)):
            message = tr(
                "there are embryos of {cycles}, missing from {sheets}.", cycles=name_cycles(ids[rows]), sheets=sheets
            )
            reading.problems.append(
                Problem(f"{typed.address('cycle_id', rows[0])}: {message}", typed.place("cycle_id", rows))
            )


def _has_crowded_cycle(embryo_rows: pd.DataFrame, reading: Reading) -> bool:
    if embryo_rows["cycle_id"].value_counts().max() > MOST_EMBRYOS:
        counts = embryo_rows.groupby("cycle_id")["embryo_id"].nunique()
        if counts.max() > MOST_EMBRYOS:
            first = embryo_rows[embryo_rows["cycle_id"] == counts.idxmax()].iloc[0]
            typed = reading.tables[first[SHEET]]
            message = tr(
                "{address}: cycle {cycle_id} has {count:,} embryos, and the limit is {most}. Check "
                "which column is read as the Cycle ID.",
                address=typed.address("cycle_id", first[ROW]),
                cycle_id=first["cycle_id"],
                count=counts.max(),
                most=MOST_EMBRYOS,
            )
            reading.problems.append(Problem(message, typed.place("cycle_id", [])))
            return True
    return False


def _settle_split_outcomes(rows: pd.DataFrame, reading: Reading) -> None:
    """Beside embryos, a yes and a no in one cycle may be each embryo's own fate, or a slip."""
    if "pregnant" not in rows:
        return
    ids, pregnant = rows["cycle_id"], rows["pregnant"]
    split = ids.isin(ids[pregnant == YES]) & ids.isin(ids[pregnant == NO]) & pregnant.notna()
    sheets = rows.loc[split, SHEET].unique()
    if len(sheets) == 1 and "embryo_id" in (typed := reading.tables[sheets[0]]).frame:
        cells = rows[split & (ids == ids[split].iloc[0])].drop_duplicates("pregnant")[ROW]
        where = listed(typed.address("pregnant", row) for row in cells)
        message = tr(
            "{where}: {header} is both yes and no in {cycles}. If the column is each embryo's own fate, "
            'read it as "{label}" (embryo_outcome).',
            where=where,
            header=typed.header("pregnant"),
            cycles=name_cycles(ids[split]),
            label=FIELDS["embryo_outcome"].label,
        )
        choices = {
            "pregnant": tr("a cycle with any yes is pregnant"),
            "unknown": tr("the outcome of these is not known"),
        }
        answer = reading.ask(message, Question("mixed-outcome", choices), typed.place("pregnant", rows.loc[split, ROW]))
        rows["pregnant"] = pregnant.mask(split, YES if answer == "pregnant" else np.nan)


def _collapse(rows: pd.DataFrame, key: list[str], reading: Reading, job: Job) -> pd.DataFrame:
    """One row for each key. Rows may complete each other, but not disagree."""
    if not rows.duplicated(key).any():
        return rows
    group = rows.groupby(key, sort=False).ngroup().to_numpy()
    first = {}
    for name in rows:
        job.check()
        filled = np.flatnonzero(rows[name].notna())[::-1]
        source = np.full(group.max() + 1, -1)
        source[group[filled]] = filled  # the earliest row is written last
        first[name] = pd.Series(rows[name].array.take(source, allow_fill=True))
        if name in (*key, SHEET, ROW):
            continue
        values = rows[name].to_numpy()
        differing = filled[values[filled] != values[source[group[filled]]]][::-1]
        _, one_each = np.unique(group[differing], return_index=True)
        for row in differing[np.sort(one_each)][:_MOST_NAMED]:
            reading.problems.append(_conflict(reading, name, key, rows.iloc[source[group[row]]], rows.iloc[row]))
    return pd.DataFrame(first)


def _conflict(reading: Reading, name: str, key: list[str], first: pd.Series, second: pd.Series) -> Problem:
    def side(row: pd.Series) -> str:
        typed = reading.tables[row[SHEET]]
        return f'"{typed.table.text(row[ROW], typed.column_of(name))}" ({typed.address(name, row[ROW])})'

    typed = reading.tables[second[SHEET]]
    values = tr(
        "two values of {header}: {values}", header=typed.header(name), values=listed([side(first), side(second)])
    )
    message = tr("Cycle {cycle_id} has {two_values}.", cycle_id=first["cycle_id"], two_values=values)
    if "embryo_id" in key:
        message = tr(
            "Cycle {cycle_id}, embryo {embryo_id} is listed twice, in rows {rows}, with {two_values}.",
            cycle_id=first["cycle_id"],
            embryo_id=first["embryo_id"],
            rows=listed(reading.tables[row[SHEET]].table.rows[row[ROW]] + 1 for row in (first, second)),
            two_values=values,
        )
    if name in OF_TRANSFER and len(key) == 1 and "transfer_id" not in typed.frame:
        message += " " + tr("If these are two transfers of one cycle, add a Transfer ID column.")
    if name in FIELDS and FIELDS[name].role is Role.OUTCOME and "embryo_id" in typed.frame and len(key) == 1:
        label = FIELDS["embryo_outcome"].label
        message += " " + tr(
            'If the column is each embryo\'s own fate, read it as "{label}" (embryo_outcome).', label=label
        )
    return Problem(message, typed.place(name, [second[ROW]]))


def _drop_repeats(typed: TypedTable, reading: Reading) -> None:
    of_embryos = "embryo_id" in typed.frame
    name = "embryo_id" if of_embryos else "cycle_id"
    rows = typed.frame[typed.kept & typed.frame[name].notna()]
    rows = rows[rows.duplicated(["cycle_id", name], keep=False)]
    if reading.blocked or not len(rows):
        return
    typed.drop(tr("the same embryo again") if of_embryos else tr("the same cycle again"), rows.index[rows.duplicated()])
    again = rows.index[rows.duplicated(["cycle_id", name])]
    repeats = counted(len(again), "embryo") if of_embryos else counted(len(again), "cycle")
    message = tr("{repeats} listed again with nothing that disagrees, and counted once.", repeats=repeats)
    reading.problems.append(notice(f"{typed.address(name, again[0])}: {message}", typed.place(name, again)))


def _check_lookalike_ids(ids: pd.Index, embryos: pd.DataFrame, cycles_are_listed: bool, reading: Reading) -> None:
    """Excel drops the zeros of 007 in some rows and not in others, which would cut a cycle in two."""
    plain = pd.Series(ids.map(loosely, na_action="ignore"), ids)
    if not len(alike := plain[plain.duplicated(keep=False)].sort_values(kind="stable")):
        return
    message = tr("The cycle IDs {ids} differ only in capitals or leading zeros.", ids=listed(alike.index))
    theirs = embryos[embryos["cycle_id"].isin(alike.index)]
    theirs = theirs.assign(cycle_id=theirs["cycle_id"].map(alike))
    halves = theirs[~theirs["cycle_id"].isin(theirs.loc[theirs.duplicated(EMBRYO_KEY), "cycle_id"])]
    if cycles_are_listed or halves.empty:
        reading.problems.append(notice(f"{message} {tr('They were kept as different cycles.')}"))
    else:
        where = reading.tables[halves[SHEET].iloc[0]].address("cycle_id", halves[ROW].iloc[0])
        question = Question("similar-ids", {"different": tr("they are different cycles")})
        reading.ask(f"{where}: {message} {tr('If they are one cycle, write them alike.')}", question)
