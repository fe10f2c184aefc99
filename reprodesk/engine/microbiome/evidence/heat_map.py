"""A figure for each site and model."""

from collections.abc import Mapping, Sequence

from reprodesk.engine.core.text import shortened
from reprodesk.engine.reports.plots import Axis, Plot, series


def heat_map(
    title: str,
    sites: Sequence[str],
    models: Sequence[str],
    cells: Mapping[tuple[str, str], tuple[float, str]],
    note: str,
) -> Plot:
    """`cells` holds a shade and a text, by site and model. Any other cell is grey."""
    places = [(x, y) for y in range(len(sites)) for x in range(len(models))]
    shades, texts = zip(*(cells.get((sites[y], models[x]), (float("nan"), "–")) for x, y in places), strict=True)
    drawn = series("cells", [x for x, _ in places], [y for _, y in places], shade=shades, labels=list(texts))
    return Plot(title, Axis(names=list(models)), Axis(names=[shortened(site, 20) for site in sites]), [drawn], note)
