"""Looking at a table: sorting it, searching it, and what each column holds."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats, Ints
from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import number, tr, translated
from reprodesk.engine.core.text import fold, natural_key, shortened
from reprodesk.engine.reports.plots import Axis, Plot, series

_MOST_BARS = 16
_BOUND = re.compile(r"([<>]) ?(\d+(?:[.,]\d+)?)")


def natural_rank(texts: pd.Series) -> Ints:
    """Each text's place among the distinct ones, with "2" before "10"; -1 for a blank."""
    codes, distinct = pd.factorize(texts)
    keys = [natural_key(each) for each in distinct.tolist()]
    order = sorted(range(len(keys)), key=keys.__getitem__)
    return np.append(np.argsort(order, kind="stable"), -1).astype(np.intp)[codes]


def arrange(
    table: pd.DataFrame,
    words: str,
    within: int | None,
    by: int | None,
    descending: bool,
    job: Job,
    fields: Sequence[Field] = (),
) -> Ints:
    """The rows that hold `words`, in any column or `within` one, in order. Blanks sort last either way.

    Given the columns' `fields`, words and dates are searched as they are shown.
    """
    kept = np.full(len(table), not words)
    wanted = words.casefold()
    as_number = pd.to_numeric(words.replace(",", "."), errors="coerce")
    searched = [index for index in range(table.shape[1]) if words and within in (None, index)]
    for index in searched:
        job.check()
        if (values := table.iloc[:, index]).dtype.kind == "f":  # 3 should not find every 13 and 0.35
            kept |= np.isclose(values.to_numpy(), as_number, rtol=1e-12, atol=0)
            continue
        codes, distinct = pd.factorize(values)
        if fields and (fields[index].vocabulary or fields[index].kind is Kind.DATE):
            found = [fold(words) in fold(fields[index].cell_text(each)) for each in distinct.tolist()]
        else:
            found = [wanted in str(each).casefold() for each in distinct.tolist()]
        kept |= np.append(found, False).astype(bool)[codes]
    rows = np.flatnonzero(kept)
    if by is None:
        return rows
    keys = _places(table.iloc[rows, by])
    return rows[np.argsort(-keys if descending else keys, kind="stable")]


def _places(values: pd.Series) -> Floats:
    """A number to sort each cell by, or NaN for a blank."""
    if values.dtype.kind in "fi":
        return values.to_numpy(float)
    codes, distinct = pd.factorize(values)
    cells = distinct.tolist()
    keys = {at: _sort_key(cell) for at, cell in enumerate(cells) if cell != ""}
    places = np.full(len(cells) + 1, np.nan)  # the last is for missing cells, whose code is -1
    places[sorted(keys, key=keys.__getitem__)] = np.arange(len(keys))
    return places[codes]


def _sort_key(cell: object) -> tuple[float, str]:
    """Numbers come before words, and "<0.001" just before 0.001."""
    if isinstance(cell, int | float | np.integer):
        return float(cell), ""
    if bound := _BOUND.fullmatch(str(cell)):
        side = -math.inf if bound[1] == "<" else math.inf
        return math.nextafter(float(bound[2].replace(",", ".")), side), ""
    return math.inf, natural_key(str(cell))


@dataclass(frozen=True, eq=False)
class Profile:
    """What one column holds, in summary."""

    field: Field
    recorded: int
    missing: int
    plot: Plot


def profile(field: Field, values: pd.Series) -> Profile:
    found = values.dropna()
    plot = _histogram(field, found) if field.kind is Kind.NUMBER and len(found) else _bars(field, found)
    return Profile(field, len(found), len(values) - len(found), plot)


def _histogram(field: Field, found: pd.Series) -> Plot:
    low = found.min()
    high = found.max()
    edges = np.linspace(low, high + (high == low), 31)
    if (found % 1 == 0).all() and max(-low, high) < 1e9:  # each bar must span as many whole numbers as the next
        step = (high - low) // 60 + 1
        edges = np.arange(low - 0.5, high + step, step)
    counts, _ = np.histogram(found, edges)
    columns = series("columns", (edges[1:] + edges[:-1]) / 2, counts, width=float(edges[1] - edges[0]))
    return Plot(field.label, Axis(field.axis_label, weeks=field.in_weeks), Axis(tr("Count")), [columns])


def _bars(field: Field, found: pd.Series) -> Plot:
    counts = (found.str[:4] if field.kind is Kind.DATE else found).value_counts()
    shown = sorted(counts.index[:_MOST_BARS], key=field.choices.index if field.choices else natural_key)
    tallies = counts[shown].tolist()
    shown = list(map(translated, shown)) if field.vocabulary else shown
    if len(counts) > _MOST_BARS:
        shown.append(tr("others"))
        tallies.append(counts.iloc[_MOST_BARS:].sum())
    bars = series("bars", tallies, range(len(shown)), labels=[number(count, ",") for count in tallies])
    return Plot(field.label, Axis(tr("Count")), Axis(names=[shortened(word, 24) for word in shown]), [bars])
