"""Which embryos are ticked. Until the user ticks one, that is the one booked or the first choice, never one on hold."""

from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.embryo.records.booking import Booking


class Ticks:
    """The embryos that are ticked for transfer. They are kept by name, so that a new order cannot move a tick."""

    def __init__(self) -> None:
        self._chosen: set[str] | None = None  # the embryos' names, once the user has had a say
        self._held: set[str] = set()

    def follow(self, ranking: Ranking) -> None:
        """A tick was for the embryo as it then was, so a hold or an exclusion that came later takes it away."""
        embryos = ranking.embryos.values()
        held = {each["embryo_id"] for each in embryos if each["on_hold"]}
        if self._chosen is not None:
            self._chosen -= (held - self._held) | {each["embryo_id"] for each in embryos if each["excluded"]}
        self._held = held

    def rows(self, ranking: Ranking, tick_the_first: bool, booking: Booking | None = None) -> list[int]:
        offered = {row: embryo for row, embryo in ranking.embryos.items() if not embryo["excluded"]}
        if self._chosen is not None:
            return [row for row, embryo in offered.items() if embryo["embryo_id"] in self._chosen]
        if ranking.view.look_back:
            return [row for row, embryo in offered.items() if embryo.get("transferred") == YES]
        if booking:
            return booking.rows
        return [row for row, embryo in offered.items() if embryo.get("rank") == 1][:1] if tick_the_first else []

    def choose(self, ranking: Ranking, rows: set[int]) -> None:
        self._chosen = set(ranking.table.loc[list(rows), "embryo_id"])
