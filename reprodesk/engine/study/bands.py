"""A number that was recorded as a band, such as 10–25, has that band in a companion column."""

import pandas as pd

from reprodesk.engine.core.fields import band_of


def without_companions(table: pd.DataFrame) -> pd.DataFrame:
    companions = [name for name in table if name.endswith(band_of(""))]
    return table.drop(columns=companions) if companions else table


def with_bands_in_place(table: pd.DataFrame) -> pd.DataFrame:
    """Each band, as text, in place of the number that stands for it."""
    banded = {name: table[band_of(name)].astype(object).fillna(table[name]) for name in table if band_of(name) in table}
    return without_companions(table).assign(**banded)
