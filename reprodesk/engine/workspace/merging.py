"""Updating a table from a newer export, by ID, with an account of every difference."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Field, band_of
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.core.text import counted

MOST_LISTED = 5000
_PLURALS = {  # listed so that they are translated
    "cycle": tr("Cycles"),
    "embryo": tr("Embryos"),
    "transfer": tr("Transfers"),
    "scan": tr("Scans"),
    "sample": tr("Samples"),
}


@dataclass(frozen=True, eq=False)
class Changes:
    """What an import would do to one table: the counts of its rows, and the cells that differ."""

    noun: str  # for one row, in English
    added: int
    changed: int
    same: int
    absent: int  # in the workspace and not in the file; they are kept
    emptied: int  # values that the file leaves blank
    cells: pd.DataFrame  # the first so many of each column: Record, Field, Was, Becomes
    remark: str = ""  # on what the counts include

    @property
    def sentence(self) -> str:
        counts = {"added": self.added, "changed": self.changed, "same": self.same}
        parts = [tr("{added:,} added, {changed:,} changed, {same:,} the same", **counts)]
        if self.absent:
            parts.append(tr("{absent:,} not in the file and kept", absent=self.absent))
        rows = _PLURALS.get(self.noun) or translated(f"{self.noun.capitalize()}s")
        lost = tr("{values} will become blank.", values=counted(self.emptied, "value")) if self.emptied else ""
        return " ".join(filter(None, [f"{rows}: {', '.join(parts)}.", self.remark, lost]))


def update(
    old: pd.DataFrame,
    new: pd.DataFrame,
    key: Sequence[str],
    noun: str,
    fields: Mapping[str, Field],
    together: Iterable[Sequence[str]] = (),
    names: pd.Series | None = None,
) -> tuple[pd.DataFrame, Changes]:
    """The file has the last word on each column that it fills, and on those that go `together` with one.

    `names` calls each old row as people do, where its key does not.
    """
    given = {name for name in new if new[name].notna().any()}
    given.update(*(group for group in together if given.intersection(group)))
    given.update([band_of(name) for name in given])
    match = pd.MultiIndex.from_frame(old[list(key)]).get_indexer(pd.MultiIndex.from_frame(new[list(key)]))
    both = pd.concat([old, new], ignore_index=True)
    targets = match[match >= 0]  # the old rows that the file has too
    sources = len(old) + np.flatnonzero(match >= 0)  # the file's rows for them, in `both`
    touched = np.zeros(len(targets), bool)
    emptied = 0
    cells: list[tuple[str, str, str, str]] = []
    before = both.copy(deep=False)
    for name in [name for name in both if name in given and name not in key]:
        was, becomes = (both[name].iloc[rows].reset_index(drop=True) for rows in (targets, sources))
        differs = ((was != becomes) & (was.notna() | becomes.notna())).to_numpy()
        touched |= differs
        both.loc[targets[differs], name] = becomes[differs].to_numpy()
        if name in fields:
            emptied += int((differs & becomes.isna()).sum())
            shown = np.flatnonzero(differs)[:MOST_LISTED]
            rows = targets[shown]
            records = map(" #".join, old[list(key)].iloc[rows].to_numpy()) if names is None else names.iloc[rows]
            olds, news = (_shown(fields[name], before.iloc[each[shown]]) for each in (targets, sources))
            cells += zip(records, [fields[name].label] * len(rows), olds, news, strict=True)
    changed = int(touched.sum())
    changes = Changes(
        noun,
        added=len(new) - len(targets),
        changed=changed,
        same=len(targets) - changed,
        absent=len(old) - len(targets),
        emptied=emptied,
        cells=listing(cells),
    )
    return both.drop(index=sources), changes


def listing(cells: Sequence[tuple[str, str, str, str]]) -> pd.DataFrame:
    return pd.DataFrame(cells, columns=[tr("Record"), tr("Field"), tr("Was"), tr("Becomes")])


def _shown(field: Field, rows: pd.DataFrame) -> list[str]:
    bands = rows.get(band_of(field.name), [None] * len(rows))
    return [field.show(value, band) for value, band in zip(rows[field.name], bands, strict=True)]
