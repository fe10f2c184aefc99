"""Small tools for the record's tables, in which a column is there only if the lab records it."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.fields import Field, Kind, band_of, is_missing
from reprodesk.engine.embryo.data.fields import FIELDS

# Columns that are no field. No header can have these names, as headers are stripped.
KEY = " key"  # a row's lasting number within its table
IN_TRANSFER = " transfer"  # of an embryo: the key of its transfer
EMBRYO_ID = ["cycle_id", "embryo_id"]

Row = dict[str, Any]
_NUMBER = np.dtype(float)
_TEXT = pd.api.types.pandas_dtype("str")


def column(frame: pd.DataFrame, name: str) -> pd.Series:
    """A field's column, or blanks if the lab does not record it."""
    if name in frame:
        return frame[name]
    numeric = name not in FIELDS or FIELDS[name].kind is Kind.NUMBER
    return pd.Series(np.nan, frame.index, _NUMBER if numeric else _TEXT)


def any_recorded(rows: pd.DataFrame, names: Iterable[str]) -> Flags:
    found = np.zeros(len(rows), bool)
    for name in names:
        if name in rows:
            found |= pd.notna(rows[name].array)
    return found


def holds(rows: pd.DataFrame, name: str, *words: str) -> Flags:
    return rows[name].isin(words).to_numpy() if name in rows else np.zeros(len(rows), bool)


def rows_of(frame: pd.DataFrame) -> list[Row]:
    """Without their blanks."""
    names, rows = list(frame), frame.to_numpy(object).tolist()
    return [{name: value for name, value in zip(names, row, strict=True) if not is_missing(value)} for row in rows]


def taken(frame: pd.DataFrame, rows: Ints) -> pd.DataFrame:
    """Those rows, in that order and numbered afresh. Row -1 gives blanks."""
    if len(rows) == len(frame) and np.array_equal(rows, np.arange(len(frame))):
        return frame.reset_index(drop=True)  # which copies no cell
    return (frame.take(rows) if (rows >= 0).all() else frame.reindex(rows)).reset_index(drop=True)


def picked(values: pd.Series, rows: Ints, index: pd.Index | None = None) -> pd.Series:
    """The values in those rows, with a blank for row -1."""
    return pd.Series(values.array.take(rows, allow_fill=True), index)


def places(wanted: pd.DataFrame, among: pd.DataFrame) -> Ints:
    """For each wanted row, the first row of `among` with the same values, or -1. A blank matches nothing."""
    size = len(among) + len(wanted)
    groups = np.zeros(size, np.int64)
    has_blank = np.zeros(size, bool)
    for (_, theirs), (_, ours) in zip(among.items(), wanted.items(), strict=True):
        codes, distinct = pd.factorize(np.concatenate([np.asarray(theirs), np.asarray(ours)]))
        has_blank |= codes < 0
        groups = pd.factorize(groups * (len(distinct) + 1) + codes + 1)[0]
    first = np.unique(groups, return_index=True)[1][groups]
    return np.where((first < len(among)) & ~has_blank, first, -1)[len(among) :]


def in_order(frame: pd.DataFrame, fields: Mapping[str, Field], always: Collection[str]) -> pd.DataFrame:
    """The fields that hold anything, each with its type and its bands, in the order of their declarations."""
    filled = set(frame.columns[frame.notna().to_numpy().any(axis=0)])
    columns = {name: _typed(frame, name, _NUMBER) for name in (KEY, IN_TRANSFER) if name in always}
    for name, field in fields.items():
        if name in always or name in filled:
            columns[name] = _typed(frame, name, _NUMBER if field.kind is Kind.NUMBER else _TEXT)
            if band_of(name) in filled:
                columns[band_of(name)] = _typed(frame, band_of(name), _TEXT)
    return pd.DataFrame(columns, frame.index)


def _typed(frame: pd.DataFrame, name: str, dtype: Any) -> Any:
    values = column(frame, name)
    return (values if values.dtype == dtype else values.astype(dtype)).values
