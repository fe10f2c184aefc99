"""Tables as CSV, in which users' text stays text when a spreadsheet opens it."""

from typing import TextIO

import pandas as pd

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def guarded(text: str) -> str:
    """The importer takes the apostrophe off again."""
    return f"'{text}" if text.startswith(_FORMULA_SIGNS) else text


def write_csv(table: pd.DataFrame, stream: TextIO) -> None:
    def written(values: pd.Series) -> pd.Series:
        codes, distinct = pd.factorize(values)
        texts = [guarded(v) if isinstance(v, str) else repr(v).removesuffix(".0") for v in distinct.tolist()]
        return pd.Series(pd.array([*texts, ""], object).take(codes), dtype=object)

    columns = {guarded(name): written(values) for name, values in table.items()}
    pd.DataFrame(columns).to_csv(stream, index=False, lineterminator="\n")
