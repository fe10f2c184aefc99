"""Settling whether a column describes the retrieval or a transfer, where its header could mean either."""

from dataclasses import replace

import pandas as pd

from reprodesk.engine.core.fields import Field, Kind, Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import plain_number
from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS, RETRIEVAL, TRANSFER, YES
from reprodesk.engine.embryo.data.format_1 import MAY_DIFFER, NEVER_DIFFERED, at_each_transfer
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import column, holds
from reprodesk.engine.embryo.importing.gathering import cycle_tables, lists_embryos
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.mapping import Assignment
from reprodesk.engine.sheets.problems import notice
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

NAMING_A_TRANSFER = ("transfer_id", "transfer_date", "embryo_ids")


def settle_levels(reading: Reading, held: Record | None) -> None:
    tables = cycle_tables(reading)
    recogniser = Recogniser(reading.schema)
    for typed in tables:
        _drop_misplaced_columns(typed, tables)
        if lists_embryos(typed):
            _list_all_hands(typed)
        of_transfers = _is_of_transfers(typed, tables)
        if of_transfers:
            _tell_list_from_count(typed, recogniser)
        for field in [each for each in typed.fields if each.at_transfer and each.name in typed.frame]:
            _settle_counterpart(typed, field, of_transfers, recogniser)
        if MAY_DIFFER in reading.plan.answers:
            _keep_each_transfers_value(typed)
    for field in [each for each in reading.own_fields if each.level == RETRIEVAL]:
        _settle_own_column(field, reading, held)


def reassign(typed: TypedTable, name: str, field: Field) -> None:
    """Read a column as another field that takes the same values."""
    position = typed.column_of(name)
    target = typed.assignments[position].target if field.name == name else field.name
    typed.assignments[position] = replace(typed.assignments[position], target=target, field=field)
    typed.frame = typed.frame.rename(columns={name: field.name})
    for by_name in (typed.blank, typed.bands):
        if name in by_name:
            by_name[field.name] = by_name.pop(name)


def ignore(typed: TypedTable, name: str, chosen: bool = False) -> None:
    """A column that the user has `chosen` to ignore is not proposed again."""
    typed.assignments[typed.column_of(name)] = Assignment(chosen=chosen)
    del typed.frame[name]


def _drop_misplaced_columns(typed: TypedTable, tables: list[TypedTable]) -> None:
    """A grade on the cycle sheet belongs to no one embryo, and that sheet has the last word on outcomes."""

    def told_elsewhere(name: str) -> bool:
        ids = typed.frame.dropna(subset=name)["cycle_id"]
        others = (each.frame.dropna(subset=name) for each in tables if name in each.frame and not lists_embryos(each))
        return any(ids.isin(other["cycle_id"]).all() for other in others)

    for assignment in list(typed.assignments):
        if (field := assignment.field) is None or field.name not in typed.frame:
            continue
        if lists_embryos(typed):
            misplaced = field.role is Role.OUTCOME and not assignment.chosen and told_elsewhere(field.name)
        else:
            misplaced = field.name in FIELDS and field.level == EMBRYO and not field.shared
        if misplaced:
            ignore(typed, field.name)


def _list_all_hands(typed: TypedTable) -> None:
    """Several embryologists, incubators or lots may serve one cycle's embryos. The cycle then has them all."""
    frame = typed.frame
    transfer = column(frame, "transfer_id").fillna(column(frame, "transfer_date"))
    for field in typed.fields:
        if field.role is not Role.RECORD or field.kind is not Kind.ID or field.level != RETRIEVAL:
            continue
        values = column(frame, field.name).where(typed.kept)
        cycle = frame["cycle_id"]
        several = values.groupby(cycle).transform("nunique") > 1
        if field.at_transfer:  # unless each is plainly one transfer's
            unclear = values.notna() & (transfer.isna() | (values.groupby([cycle, transfer]).transform("nunique") > 1))
            several &= cycle.isin(cycle[unclear])
        if several.any():
            lists = values[several].groupby(cycle).agg(lambda each: " / ".join(sorted(set(each.dropna()))))
            frame[field.name] = frame[field.name].mask(several, cycle.map(lists))


def _is_of_transfers(typed: TypedTable, tables: list[TypedTable]) -> bool:
    """Whether each row is a transfer, as opposed to a retrieval with its transfer's columns beside it."""
    frame = typed.frame
    if lists_embryos(typed) or {"retrieval_date", "oocytes"} & set(frame) or not _speaks_of_transfers(typed):
        return False
    retrievals_elsewhere = any(not lists_embryos(each) and not _speaks_of_transfers(each) for each in tables)
    named = bool({"transfer_id", "embryo_ids"} & set(frame)) or ("transfer_date" in frame and retrievals_elsewhere)
    return named or bool(frame.loc[typed.kept].drop_duplicates()["cycle_id"].duplicated().any())


def _speaks_of_transfers(typed: TypedTable) -> bool:
    return any(field.name in NAMING_A_TRANSFER or field.role is Role.OUTCOME for field in typed.fields)


def _tell_list_from_count(typed: TypedTable, recogniser: Recogniser) -> None:
    """Beside a count of its own, "Embryos transferred" names them, even if no cell happens to name two."""
    if {"n_transferred", "embryos_obtained"} <= set(typed.frame) and "embryo_ids" not in typed.frame:
        position = typed.column_of("n_transferred")
        could_be_list = FIELDS["embryo_ids"] in recogniser.candidates(typed.header("n_transferred"))
        other_counts = FIELDS["n_transferred"] in recogniser.candidates(typed.header("embryos_obtained"))
        if could_be_list and other_counts and not typed.assignments[position].chosen:
            reassign(typed, "n_transferred", FIELDS["embryo_ids"])
            ids = typed.frame["embryo_ids"].map(plain_number, na_action="ignore").astype("str")
            typed.frame["embryo_ids"] = typed.understood[position] = ids


def _settle_counterpart(typed: TypedTable, field: Field, of_transfers: bool, recogniser: Recogniser) -> None:
    """A plain "P4" is the trigger's beside a retrieval, and the transfer's beside a transfer."""
    counterpart = FIELDS[field.at_transfer]
    meanings = recogniser.candidates(typed.header(field.name))
    if counterpart.name in typed.frame or (field in meanings and counterpart not in meanings):
        return
    open_to_both = counterpart in meanings and not typed.assignments[typed.column_of(field.name)].chosen
    if of_transfers and (open_to_both or _varies(typed, field).any()):
        reassign(typed, field.name, counterpart)
        return
    frame = typed.frame
    moved = _varies(typed, field)
    if open_to_both and field.kind is Kind.NUMBER and field.unit:  # a frozen transfer has no trigger
        moved |= holds(frame, "frozen_transfer", YES)
    if moved.any():
        typed.taken_from[counterpart.name] = field.name
        frame[counterpart.name], frame[field.name] = frame[field.name].where(moved), frame[field.name].mask(moved)


def _keep_each_transfers_value(typed: TypedTable) -> None:
    """Of a retrieval's feature that differs between its transfers. The retrieval takes the first."""
    for field in typed.features:
        if field is not FIELDS.get(field.name) or field.level != RETRIEVAL or field.name in NEVER_DIFFERED:
            continue
        if field.name in typed.frame and (differs := _varies(typed, field)).any():
            values = typed.frame[field.name]
            counterpart = at_each_transfer(field)
            reassign(typed, field.name, counterpart)
            typed.frame[counterpart.name] = values.where(differs)
            typed.frame[field.name] = values.groupby(typed.frame["cycle_id"]).transform("first")


def _varies(typed: TypedTable, field: Field) -> pd.Series:
    """The rows of the cycles in which it differs from one transfer to another."""
    frame = typed.frame
    if not _speaks_of_transfers(typed):
        return pd.Series(False, frame.index)
    by_cycle = frame[field.name].groupby(frame["cycle_id"])
    differs = frame[field.name].notna() & (frame[field.name] != by_cycle.transform("first"))
    varies = frame["cycle_id"].isin(frame.loc[differs, "cycle_id"].dropna())
    if field.kind is Kind.DATE and varies.any():  # then any date beside a Transfer ID is that transfer's
        varies |= column(frame, "transfer_id").notna()
    return varies


def _settle_own_column(field: Field, reading: Reading, held: Record | None) -> None:
    """One that differs between a cycle's transfers describes those, and must not be copied from one to another."""
    tables = [typed for typed in cycle_tables(reading) if field.name in typed.frame]
    as_held = held is not None and held.fields.get(field.name, field).level == TRANSFER
    if as_held or any(_differs_between_transfers(typed, field.name) for typed in tables):
        for typed in tables:
            reassign(typed, field.name, replace(field, level=TRANSFER))
        reading.problems.append(notice(tr('"{name}" is read as a feature of each transfer.', name=field.name)))


def _differs_between_transfers(typed: TypedTable, name: str) -> bool:
    frame = typed.frame[typed.kept]
    transfer = column(frame, "transfer_id").fillna(column(frame, "transfer_date")).fillna(column(frame, "embryo_ids"))
    values: pd.Series = frame[name].groupby([frame["cycle_id"], transfer]).first()
    return bool(values.groupby(level=0).nunique(dropna=False).max() > 1)
