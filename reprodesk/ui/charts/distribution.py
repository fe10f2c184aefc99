"""How one field's values are spread."""

import numpy as np
import pyqtgraph as pg

from reprodesk.engine.browsing import Profile
from reprodesk.engine.reports.waterfall import RAISES
from reprodesk.engine.text import shortened
from reprodesk.ui.charts.chart import Chart


class Distribution(Chart):
    def __init__(self) -> None:
        super().__init__("Distribution")
        self.profile: Profile | None = None

    def show_profile(self, profile: Profile | None) -> None:
        self.profile = profile
        self.redraw()

    def draw(self) -> None:
        if (profile := self.profile) is None or not profile.recorded:
            return
        look = {"brush": RAISES, "pen": self.colours.base}
        self.plot_item.invertY(profile.edges is None)
        if profile.edges is None:
            rows = np.arange(len(profile.counts))
            self.plot_item.addItem(pg.BarGraphItem(x0=0, x1=profile.counts, y=rows, height=0.7, **look))
            names = [(row, shortened(word, 24)) for row, word in enumerate(profile.words)]
            self.plot_item.getAxis("left").setTicks([names])
            for row, count in enumerate(profile.counts):
                self.write(f"{count:,}", count, row, (0, 0.5))
            self.plot_item.setRange(
                xRange=(0, profile.counts.max() * 1.15), yRange=(-0.7, max(len(rows), 4)), padding=0
            )
        else:
            edges = profile.edges
            self.plot_item.addItem(pg.BarGraphItem(x0=edges[:-1], x1=edges[1:], height=profile.counts, **look))
            self.plot_item.setRange(xRange=(edges[0], edges[-1]), yRange=(0, profile.counts.max() * 1.05), padding=0.01)
        self.name_axis("left" if profile.edges is None else "bottom", profile.field.heading)
        self.name_axis("bottom" if profile.edges is None else "left", "Count")

    def tip_at(self, x: float, y: float) -> str:
        if (profile := self.profile) is None or profile.edges is None:
            return ""
        bar = int(np.searchsorted(profile.edges, x)) - 1
        if not 0 <= bar < len(profile.counts):
            return ""
        return f"{profile.edges[bar]:.4g} to {profile.edges[bar + 1]:.4g}: {profile.counts[bar]:,}"
