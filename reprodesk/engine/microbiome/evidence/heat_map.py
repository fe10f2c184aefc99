"""A grid of figures, each on its shade."""

from collections.abc import Mapping, Sequence

from reprodesk.engine.core.text import shortened
from reprodesk.engine.reports.plots import Axis, Plot, series


def heat_map(
    title: str,
    rows: Sequence[str],
    columns: Sequence[str],
    cells: Mapping[tuple[str, str], tuple[float, str]],
    scale: Sequence[str],
    note: str,
) -> Plot:
    """`cells` holds a shade and a text, by row and column. Any other cell is grey. `scale` is as in `Plot`."""
    places = [(x, y) for y in range(len(rows)) for x in range(len(columns))]
    shades, texts = zip(*(cells.get((rows[y], columns[x]), (float("nan"), "–")) for x, y in places), strict=True)
    drawn = series("cells", [x for x, _ in places], [y for _, y in places], shade=shades, labels=list(texts))
    down = Axis(names=[shortened(row, 26) for row in rows])
    return Plot(title, Axis(names=list(columns)), down, [drawn], note, list(scale))
