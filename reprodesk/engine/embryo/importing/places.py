"""A straw's place, where a file gives its tank, canister and so on in columns of their own."""

import pandas as pd

from reprodesk.engine.core.text import fold
from reprodesk.engine.embryo.data.fields import PLACE_PARTS
from reprodesk.engine.embryo.data.tables import column
from reprodesk.engine.embryo.importing.joining import Joined


def join_places(joined: Joined) -> None:
    """Such as "Tank 2, Canister 4, Straw 17": from the outside in, and in the words of the lab's own headers."""
    embryos = joined.embryos
    for name in PLACE_PARTS:
        if name in embryos:
            header = next(typed.header(name) for typed in joined.reading.used if name in typed.frame)
            part = _named(embryos[name], header)
            so_far = column(embryos, "stored_at")
            embryos["stored_at"] = (so_far + ", " + part).fillna(so_far).fillna(part)


def _named(cells: pd.Series, header: str) -> pd.Series:
    """A bare 2 could be the tank or the straw, so each cell gets its header, unless it starts with that."""
    header = " ".join(header.replace("_", " ").split()).rstrip(" -:")
    named = {
        cell: cell if fold(cell).startswith(fold(header)) else f"{header} {cell}" for cell in cells.dropna().unique()
    }
    return cells.map(named).astype("str")
