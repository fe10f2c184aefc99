"""Small tools for the record's tables, in which a column is there only if the lab records it.

A patient's tables have a dozen rows, where a step in pandas costs fifty times one in numpy. So what runs for every
ranking reads plain arrays, with `numbers_of` and `words_of`, and writes a table once.
"""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain, compress
from typing import Any

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.fields import Field, Kind, band_of
from reprodesk.engine.embryo.data.fields import FIELDS

# Columns that are no field. No header can have these names, as headers are stripped.
KEY = " key"  # a row's lasting number within its table
IN_TRANSFER = " transfer"  # of an embryo: the key of its transfer
EMBRYO_ID = ["cycle_id", "embryo_id"]

Row = dict[str, Any]
_MOST_WORDS_COMPARED = 4  # one by one; more are quicker to look up in a set
_NUMBER = np.dtype(float)
_TEXT = pd.api.types.pandas_dtype("str")


def column(frame: pd.DataFrame, name: str) -> pd.Series:
    """A field's column, or blanks if the lab does not record it."""
    if name in frame:
        return frame[name]
    numeric = name not in FIELDS or FIELDS[name].kind is Kind.NUMBER
    return pd.Series(np.nan, frame.index, _NUMBER if numeric else _TEXT)


def _stored(frame: pd.DataFrame, name: str) -> Any:
    """As `frame[name].values`, which makes a Series on the way. pandas has no public way to leave that out."""
    return frame._get_column_array(frame.columns.get_loc(name))


def _cells(frame: pd.DataFrame, name: str) -> np.ndarray:
    cells = np.asarray(_stored(frame, name)).view()
    cells.flags.writeable = False  # they are the table's own
    return cells


def numbers_of(frame: pd.DataFrame, name: str) -> Floats:
    """A column to read from, with NaN for each blank and for a field that the lab does not record."""
    return np.asarray(_cells(frame, name), float) if name in frame else np.full(len(frame), np.nan)


def words_of(frame: pd.DataFrame, name: str) -> np.ndarray:
    """As `numbers_of`, for text."""
    return np.asarray(_cells(frame, name), object) if name in frame else np.full(len(frame), np.nan, object)


def cell_of(frame: pd.DataFrame, row: int, name: str) -> Any:
    return _cells(frame, name)[row] if name in frame else np.nan


def first_recorded(frame: pd.DataFrame, name: str, otherwise: str) -> np.ndarray:
    """The words of one column, with those of another in its blanks."""
    words = words_of(frame, name)
    return np.where(pd.isna(words), words_of(frame, otherwise), words)


def as_text(words: np.ndarray | list[Any]) -> Any:
    """Words, with NaN for blanks, as a column for a table."""
    return pd.array(words, _TEXT)


def any_recorded(rows: pd.DataFrame, names: Iterable[str]) -> Flags:
    found = np.zeros(len(rows), bool)
    for name in names:
        if name in rows:
            found |= pd.notna(_cells(rows, name))
    return found


def holds(rows: pd.DataFrame, name: str, *words: str) -> Flags:
    if len(words) > _MOST_WORDS_COMPARED:
        return np.array(column(rows, name).isin(words))
    found = np.zeros(len(rows), bool)
    if name in rows:
        recorded = words_of(rows, name)
        for word in words:
            found |= recorded == word
    return found


def rows_of(frame: pd.DataFrame, only: Iterable[str] | None = None) -> list[Row]:
    """Without their blanks, and with all their columns or `only` some."""
    if only is None:
        names = frame.columns.tolist()
        cells = frame.to_numpy(object)
    else:
        names = [name for name in only if name in frame]
        cells = np.array([words_of(frame, name) for name in names], object).reshape(len(names), len(frame)).T
    rows = zip(cells.tolist(), pd.notna(cells).tolist(), strict=True)
    return [dict(compress(zip(names, row, strict=True), filled)) for row, filled in rows]


def taken(frame: pd.DataFrame, rows: Ints) -> pd.DataFrame:
    """Those rows, in that order and numbered afresh. Row -1 gives blanks."""
    first = max(rows[0], 0) if len(rows) else 0
    if np.array_equal(rows, np.arange(first, first + len(rows))):
        part = frame.iloc[first : first + len(rows)]  # which copies no cell
    else:
        part = frame.take(rows) if (rows >= 0).all() else frame.reindex(rows)
    part.index = pd.RangeIndex(len(rows))
    return part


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
    filled = {name for name in frame.columns.tolist() if any_recorded(frame, [name]).any()}
    wanted = {name: _NUMBER for name in (KEY, IN_TRANSFER) if name in always}
    for name in fields:
        if name in always or name in filled:
            wanted[name] = _type_of(name, fields)
            if band_of(name) in filled:
                wanted[band_of(name)] = _TEXT
    return pd.DataFrame({name: _typed(frame, name, dtype) for name, dtype in wanted.items()}, frame.index)


def _typed(frame: pd.DataFrame, name: str, dtype: Any) -> Any:
    return _stored(frame, name) if _is_of_type(frame, name, dtype) else column(frame, name).astype(dtype).values


def _is_of_type(frame: pd.DataFrame, name: str, dtype: Any) -> bool:
    return name in frame and _stored(frame, name).dtype == dtype


def with_typed(frame: pd.DataFrame, fields: Mapping[str, Field], names: Iterable[str]) -> pd.DataFrame:
    """With those columns present and of their types, and the others as they are."""
    wanted = {name: _type_of(name, fields) for name in names}
    wrong = [name for name, dtype in wanted.items() if not _is_of_type(frame, name, dtype)]
    return frame.assign(**{name: column(frame, name).astype(wanted[name]) for name in wrong}) if wrong else frame


def with_rows(frame: pd.DataFrame, kept: Flags, rows: list[Row], fields: Mapping[str, Field]) -> pd.DataFrame:
    """Some of a table's rows, and then others, which may bring columns of their own."""
    columns = {}
    for name in dict.fromkeys(chain(frame.columns.tolist(), *rows)):
        added = [row.get(name) for row in rows]
        if _type_of(name, fields) is _NUMBER:
            columns[name] = np.append(numbers_of(frame, name)[kept], np.array(added, float))
        else:
            columns[name] = as_text(np.append(words_of(frame, name)[kept], np.array(added, object)))
    return pd.DataFrame(columns, copy=False)


def _type_of(name: str, fields: Mapping[str, Field]) -> Any:
    is_number = fields[name].kind is Kind.NUMBER if name in fields else name in (KEY, IN_TRANSFER)
    return _NUMBER if is_number else _TEXT


def side_by_side(*tables: pd.DataFrame) -> pd.DataFrame:
    """Of columns with one name, the first is kept."""
    rows = pd.concat(tables, axis=1)
    return rows.iloc[:, np.flatnonzero(~rows.columns.duplicated())]
