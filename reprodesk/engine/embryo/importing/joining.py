"""Joining the rows of every sheet into one table of retrievals, one of embryos and one of transfers."""

import datetime as dt
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Role
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.fields import EMBRYO, ENDED, FIELDS, NO, RETRIEVAL, TRANSFER, YES
from reprodesk.engine.embryo.data.pgt import NO_RESULT_YET, WORDS_OF
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import EMBRYO_ID, IN_TRANSFER, KEY, any_recorded, column, picked, places
from reprodesk.engine.embryo.importing import row_checks
from reprodesk.engine.embryo.importing.gathering import (
    ROW,
    SHEET,
    ask,
    collapse,
    cycle_tables,
    gathered,
    lists_embryos,
    name_cycles,
    say,
)
from reprodesk.engine.embryo.importing.levels import NAMING_A_TRANSFER
from reprodesk.engine.embryo.importing.linking import FILED, NAME, ONLY, TRANSFER_NAME, Linker, marked_as_transferred
from reprodesk.engine.sheets.problems import Problem, Question
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import LEFT_OUT, TypedTable

BESIDE = " beside"  # of an embryo or a mention: the row of its own transfer, or else of its cycle's last
NOT_BLANK = " filled"  # an outcome's cell holds something, if only "pending"
OUTCOMES = [name for name, each in FIELDS.items() if each.role is Role.OUTCOME and each.level == TRANSFER]
_LASTING = ("pgt", "mosaic_level", "pgt_m", "fertilisation", "pronuclei")
_ENDS = {"status": ENDED, "arrested": (YES,)}


@dataclass
class Joined:
    """The tables of an import, once its sheets are joined and before they become a record.

    Every retrieval has a transfer here, if only a blank one, which the record will not have.
    """

    reading: Reading
    held: Record | None
    retrievals: pd.DataFrame
    embryos: pd.DataFrame
    transfers: pd.DataFrame
    retrieval_rows: pd.DataFrame  # every row that said something about a retrieval
    mentions: pd.DataFrame  # and about a transfer
    left_out: pd.Series  # by transfer: embryos left out of the import, but still part of it
    # Transfers with no sign that they took place, whose embryos were all transferred if a blank outcome means failed.
    presumed: list[int] = field(default_factory=list)
    gives_no_sizes: bool = False  # the files have outcomes, but never say how many embryos were transferred

    def per_transfer(self, flags: pd.Series) -> pd.Series:
        """How many of the embryos beside each transfer are flagged."""
        return pd.Series(np.bincount(self.embryos.loc[flags, BESIDE], minlength=len(self.transfers)))

    def per_embryo(self, values: pd.Series) -> pd.Series:
        """The value of the transfer beside each."""
        return values.iloc[self.embryos[BESIDE]].set_axis(self.embryos.index)

    def say_of_transfers(self, name: str, which: pd.Series, message: str, blocking: bool = True) -> None:
        say(self.reading, name, self.mentions[which.to_numpy()[self.mentions[BESIDE]]], message, blocking)

    def ask_of_transfers(self, name: str, which: pd.Series, message: str, question: Question) -> str | None:
        return ask(self.reading, name, self.mentions[which.to_numpy()[self.mentions[BESIDE]]], message, question)

    def say_of_embryos(self, name: str, which: pd.Series, message: str, blocking: bool = True) -> None:
        say(self.reading, name, self.embryos[which], message, blocking)

    def to_record(self) -> Record:
        fields = self.reading.fields
        sent = column(self.embryos, "transferred") == YES
        embryos = self.embryos.assign(**{IN_TRANSFER: self.embryos[BESIDE].where(sent)})
        transfers = self.transfers.assign(**{KEY: self.transfers.index})
        transfers = transfers[any_recorded(transfers, set(fields) - {"cycle_id"})]
        tables = (self.retrievals, embryos.drop(columns=["transfer_id", "transfer_date"], errors="ignore"), transfers)
        converted = [name for name, each in fields.items() if not each.stored]
        retrievals, embryos, transfers = (table.drop(columns=converted, errors="ignore") for table in tables)
        return Record.of(retrievals, embryos, transfers, self.reading.own_fields)


def join_tables(reading: Reading, job: Job, held: Record | None, today: dt.date) -> Joined | None:
    tables = cycle_tables(reading)
    retrieval_rows = pd.concat([_retrieval_rows(typed, reading) for typed in tables], ignore_index=True)
    nobody = pd.DataFrame({name: pd.Series(dtype="str") for name in EMBRYO_ID}).assign(**{SHEET: 0, ROW: 0})
    of_embryos = [_embryo_rows(typed, reading) for typed in tables if lists_embryos(typed)]
    embryo_rows = pd.concat(of_embryos or [nobody], ignore_index=True)
    mentions = pd.concat([_mentions(typed, reading) for typed in tables], ignore_index=True)
    if not len(retrieval_rows):
        reading.problems.append(Problem(tr("Every row has been left out.")))
    row_checks.check_crowding(embryo_rows, reading)
    if reading.blocked:
        return None
    retrievals = collapse(retrieval_rows, ["cycle_id"], _Wording(reading).of_retrieval, reading, job)
    patients = column(retrievals, "patient_id").set_axis(retrievals["cycle_id"])
    linker = Linker(reading, mentions, embryo_rows, patients, held)
    linker.link(today)
    if reading.blocked:
        return None
    mentions, embryo_rows = linker.mentions, linker.embryos
    _join_shared_transfers(mentions, embryo_rows, patients)
    _settle_split_outcomes(mentions, reading)
    embryos = _each_embryo_once(embryo_rows, reading, job)
    retrievals = pd.concat([retrievals, embryos[["cycle_id"]]]).drop_duplicates("cycle_id").reset_index(drop=True)
    transfers = _each_transfer_once(mentions, embryos, retrievals, reading, job)
    for rows in (embryos, mentions):
        rows[BESIDE] = places(rows[TRANSFER_NAME], transfers[TRANSFER_NAME])
    for typed in tables:
        row_checks.drop_repeats(typed, reading)
    row_checks.check_lookalike_ids(retrievals["cycle_id"], embryos, reading)
    left_out = _left_out(tables, embryos, transfers)
    return Joined(reading, held, retrievals, embryos, transfers, retrieval_rows, mentions, left_out)


def _names_at(level: str, typed: TypedTable, reading: Reading) -> list[str]:
    fields = reading.fields
    return [name for name in typed.frame if fields[name].level == level]


def _shared_columns(typed: TypedTable, rows: pd.DataFrame) -> dict[str, pd.Series]:
    """What is given once for all the embryos of a cycle or a transfer: on a row that is no embryo's."""
    names = [name for name in typed.frame if name in FIELDS and FIELDS[name].shared]
    if not lists_embryos(typed):
        names += [each.name for each in typed.fields if each.level == EMBRYO and each.name not in FIELDS]
    return {name: typed.frame[name].mask(column(typed.frame, "embryo_id").notna())[rows.index] for name in names}


def _describes_transfers(typed: TypedTable) -> bool:
    return bool(set(NAMING_A_TRANSFER) & set(typed.frame)) and "oocytes" not in typed.frame


def _retrieval_rows(typed: TypedTable, reading: Reading) -> pd.DataFrame:
    rows = gathered(typed, _names_at(RETRIEVAL, typed, reading))
    return rows if _describes_transfers(typed) else rows.assign(**_shared_columns(typed, rows))


def _embryo_rows(typed: TypedTable, reading: Reading) -> pd.DataFrame:
    rows = gathered(typed, ["cycle_id", "transfer_id", "transfer_date", *_names_at(EMBRYO, typed, reading)])
    return rows.dropna(subset="embryo_id")


def _mentions(typed: TypedTable, reading: Reading) -> pd.DataFrame:
    names = _names_at(TRANSFER, typed, reading)
    rows = gathered(typed, ["cycle_id", "embryo_id", *names])
    shared = _shared_columns(typed, rows) if _describes_transfers(typed) else {}
    filled = [
        ~typed.blank[name] for name in (*OUTCOMES, "embryo_outcome") if name in typed.blank and name in typed.frame
    ]
    not_blank = np.logical_or.reduce(filled)[rows.index] if filled else np.zeros(len(rows), bool)
    rows = rows.assign(**shared, **{NOT_BLANK: not_blank})
    return rows[any_recorded(rows, [*names, *shared]) | not_blank]


def _join_shared_transfers(mentions: pd.DataFrame, embryos: pd.DataFrame, patients: pd.Series) -> None:
    """Embryos of two retrievals that went into one patient on one day were one transfer."""
    if "transfer_date" not in mentions or patients.isna().all():
        return
    sent = embryos.loc[marked_as_transferred(embryos)]
    dated = mentions.dropna(subset="transfer_date").drop_duplicates(TRANSFER_NAME)
    dated = dated[places(dated[TRANSFER_NAME], sent[TRANSFER_NAME]) >= 0].assign(
        patient=lambda rows: rows[FILED].map(patients)
    )
    by_day = dated.dropna(subset="patient").groupby(["patient", "transfer_date"])
    shared = by_day[FILED].transform("nunique") > 1
    if not shared.any():
        return
    parts = dated.loc[shared.index[shared], TRANSFER_NAME]
    whole = by_day[TRANSFER_NAME].transform("first")[shared]
    counts = sent.groupby(TRANSFER_NAME).size().reindex(pd.MultiIndex.from_frame(parts)).to_numpy()
    for rows in (mentions, embryos):
        found = places(rows[TRANSFER_NAME], parts)
        moved = found >= 0
        if rows is mentions:  # each cycle's row may count its own embryos, and number the transfer its own way
            own_count = column(rows, "n_transferred") == np.append(counts, np.nan)[found]
            rows["n_transferred"] = column(rows, "n_transferred").mask(own_count)
            rows["transfer_id"] = column(rows, "transfer_id").mask(
                moved & (rows[FILED] != picked(whole[FILED], found, rows.index))
            )
        rows.loc[moved, TRANSFER_NAME] = whole.to_numpy()[found[moved]]


def _settle_split_outcomes(rows: pd.DataFrame, reading: Reading) -> None:
    """Beside embryos, a yes and a no in one transfer may be each embryo's own fate, or a slip."""
    if "pregnant" not in rows or "embryo_id" not in rows:
        return
    pregnant = rows["pregnant"]
    transfer = rows.groupby(TRANSFER_NAME, sort=False).ngroup()
    split = transfer.isin(transfer[pregnant == YES]) & transfer.isin(transfer[pregnant == NO]) & pregnant.notna()
    sheets = rows.loc[split, SHEET].unique()
    if len(sheets) != 1 or not lists_embryos(typed := reading.tables[sheets[0]]):
        return
    cells = rows[split & (transfer == transfer[split].iloc[0])].drop_duplicates("pregnant")[ROW]
    message = tr(
        "{where}: {header} is both yes and no in {cycles}. If the column is each embryo's own fate, "
        'read it as "{label}" (embryo_outcome).',
        where=listed(typed.address("pregnant", row) for row in cells),
        header=typed.header("pregnant"),
        cycles=name_cycles(rows.loc[split, "cycle_id"]),
        label=FIELDS["embryo_outcome"].label,
    )
    choices = {"pregnant": tr("a cycle with any yes is pregnant"), "unknown": tr("the outcome of these is not known")}
    answer = reading.ask(message, Question("mixed-outcome", choices), typed.place("pregnant", rows.loc[split, ROW]))
    rows["pregnant"] = pregnant.mask(split, YES if answer == "pregnant" else np.nan)


def _each_embryo_once(rows: pd.DataFrame, reading: Reading, job: Job) -> pd.DataFrame:
    """Some labs list all of a cycle's embryos again at each transfer, and those rows may differ."""
    describe = _Wording(reading).of_embryo
    again = rows.duplicated([*EMBRYO_ID, SHEET], keep=False) & ~rows.duplicated([*EMBRYO_ID, SHEET, NAME], keep=False)
    if again.any():
        rows = pd.concat([rows[~again], _as_at_own_transfer(rows[again], reading)])
    # The row that marks an embryo as transferred is the one that knows its transfer.
    sent = rows[marked_as_transferred(rows)]
    embryos = collapse(
        rows.drop(columns=["transfer_id", "transfer_date"], errors="ignore"), EMBRYO_ID, describe, reading, job
    )
    if len(embryos) < len(rows):
        own = places(embryos[EMBRYO_ID], sent[EMBRYO_ID])
        embryos.loc[own >= 0, TRANSFER_NAME] = sent[TRANSFER_NAME].to_numpy()[own[own >= 0]]
    return embryos


def _as_at_own_transfer(rows: pd.DataFrame, reading: Reading) -> pd.DataFrame:
    sent = column(rows, "transferred") != NO
    by_embryo = [rows[name] for name in (*EMBRYO_ID, SHEET)]
    twice = sent & (sent.groupby(by_embryo).transform("sum") > 1)
    say(
        reading,
        "embryo_id",
        rows[twice],
        tr("this embryo is in two transfers. Its ID must be unique within its cycle."),
    )
    message = tr("embryos listed at several transfers count once, as they were at their own transfer or at the latest.")
    say(reading, "embryo_id", rows, message, blocking=False)
    lateness = pd.DataFrame({"sent": sent, "date": column(rows, "transfer_date"), "name": rows[NAME].str.zfill(40)})
    latest_first = lateness.sort_values(list(lateness), ascending=False, kind="stable").index
    rows = _without_overtaken_results(rows.loc[latest_first])
    _refuse_lost_findings(rows, reading)
    return rows.groupby([*EMBRYO_ID, SHEET], as_index=False).first()


def _without_overtaken_results(rows: pd.DataFrame) -> pd.DataFrame:
    """A result that has come counts, whichever of the embryo's rows still says pending."""
    by_embryo = [rows[name] for name in (*EMBRYO_ID, SHEET)]
    for name in WORDS_OF.keys() & set(rows):
        awaited = rows[name].isin(NO_RESULT_YET)
        overtaken = awaited & (rows[name].notna() & ~awaited).groupby(by_embryo).transform("any")
        rows = rows.assign(**{each: column(rows, each).mask(overtaken) for each in (name, WORDS_OF[name])})
    return rows


def _refuse_lost_findings(rows: pd.DataFrame, reading: Reading) -> None:
    """Each embryo's first row is the one that counts. A grade may change, but not what bars an embryo."""
    by_embryo = [rows[name] for name in (*EMBRYO_ID, SHEET)]
    for name in [name for name in (*_LASTING, *_ENDS) if name in rows]:
        values = rows[name]
        lasting = values.isin(_ENDS[name]) if name in _ENDS else values.notna() & ~values.isin(NO_RESULT_YET)
        lost = lasting & (values != values.groupby(by_embryo).transform("first"))
        message = tr("another row of this embryo has another {label}.", label=FIELDS[name].label)
        say(reading, name, rows[lost], message)


def _each_transfer_once(
    mentions: pd.DataFrame, embryos: pd.DataFrame, retrievals: pd.DataFrame, reading: Reading, job: Job
) -> pd.DataFrame:
    rows = mentions.drop(columns=["embryo_id", "embryo_ids", NOT_BLANK], errors="ignore").assign(
        cycle_id=mentions[FILED]
    )
    told = collapse(rows, TRANSFER_NAME, _Wording(reading).of_transfer, reading, job)
    untold = retrievals.loc[~retrievals["cycle_id"].isin(told[FILED]), "cycle_id"]
    blank = pd.concat([embryos[TRANSFER_NAME], pd.DataFrame({FILED: untold, NAME: ONLY})])
    transfers = pd.concat([told, blank]).drop_duplicates(TRANSFER_NAME).reset_index(drop=True)
    return transfers.assign(cycle_id=transfers[FILED])


def _left_out(tables: list[TypedTable], embryos: pd.DataFrame, transfers: pd.DataFrame) -> pd.Series:
    """Counted only where the cycle has one transfer, since another's would be a guess."""
    counts = pd.Series(0, transfers.index)
    for typed in filter(lists_embryos, tables):
        rows = typed.frame.iloc[typed.dropped[LEFT_OUT]]
        sent = rows.loc[column(rows, "transferred") == YES, EMBRYO_ID].drop_duplicates()
        absent = sent.loc[places(sent, embryos[EMBRYO_ID]) < 0, "cycle_id"].value_counts(sort=False)
        counts += (
            transfers["cycle_id"].drop_duplicates(keep=False).map(absent).reindex(counts.index).fillna(0).astype(int)
        )
    return counts


@dataclass(frozen=True)
class _Wording:
    """What to say when two rows disagree."""

    reading: Reading

    def of_retrieval(self, name: str, first: pd.Series, second: pd.Series, two_values: str) -> str:
        message = tr("Cycle {cycle_id} has {two_values}.", cycle_id=first["cycle_id"], two_values=two_values)
        typed = self.reading.tables[int(second[SHEET])]
        if _describes_transfers(typed) and name in FIELDS and FIELDS[name].role is Role.FEATURE and "age" not in name:
            message += " " + tr(
                "It is the same for all of a cycle's transfers. If the column describes each transfer, read it as "
                '"Another transfer feature" (transfer_feature).'
            )
        return message

    def of_transfer(self, name: str, first: pd.Series, second: pd.Series, two_values: str) -> str:
        message = tr("Cycle {cycle_id} has {two_values}.", cycle_id=first["cycle_id"], two_values=two_values)
        if first[NAME] == ONLY:
            message += " " + tr("If these are two transfers of one cycle, add a Transfer date or a Transfer ID column.")
        typed = self.reading.tables[int(second[SHEET])]
        if first[NAME] != ONLY and any(each.name == "transfer_id" for each in typed.fields):
            message += " " + tr(
                'The rows are taken as one transfer because "{header}" is read as the Transfer ID.',
                header=typed.header("transfer_id"),
            )
        if name in OUTCOMES and lists_embryos(typed):
            label = FIELDS["embryo_outcome"].label
            message += " " + tr(
                'If the column is each embryo\'s own fate, read it as "{label}" (embryo_outcome).', label=label
            )
        return message

    def of_embryo(self, _: str, first: pd.Series, second: pd.Series, two_values: str) -> str:
        rows = (self.reading.tables[int(row[SHEET])].table.rows[int(row[ROW])] + 1 for row in (first, second))
        message = tr(
            "Cycle {cycle_id}, embryo {embryo_id} is listed twice, in rows {rows}, with {two_values}.",
            cycle_id=first["cycle_id"],
            embryo_id=first["embryo_id"],
            rows=listed(rows),
            two_values=two_values,
        )
        renumbering = " " + tr("If they are two embryos, give one of them another number.")
        return message + renumbering if first[SHEET] == second[SHEET] else message
