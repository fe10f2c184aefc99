"""Finding a table's rows by their lasting keys."""

from collections.abc import Iterable

import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.embryo.data.tables import KEY, column, picked, places


def has_key(table: pd.DataFrame, keys: Iterable[float]) -> Flags:
    """The rows whose key is one of those."""
    return table[KEY].isin(keys).to_numpy()


def looked_up(rows: pd.DataFrame, other: pd.DataFrame, name: str) -> pd.Series:
    """For each row, what the `other` table has in that column under the same key, or a blank."""
    return picked(column(other, name), places(rows[[KEY]], other[[KEY]]), rows.index)
