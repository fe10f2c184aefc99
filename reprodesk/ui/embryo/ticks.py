"""Which embryos are ticked. Until the user ticks one, that is the first choice, and never one that is on hold."""

from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.ranking.order import Ranking


class Ticks:
    def __init__(self) -> None:
        self._chosen: set[str] | None = None  # the embryos' names, once the user has had a say
        self._held: set[str] = set()

    def follow(self, ranking: Ranking) -> None:
        """A tick was for the embryo as it then was, so a hold or an exclusion that came later takes it away."""
        table = ranking.table
        held = set(table["embryo_id"][table["on_hold"]])
        if self._chosen is not None:
            self._chosen -= (held - self._held) | set(table["embryo_id"][table["excluded"]])
        self._held = held

    def rows(self, ranking: Ranking, tick_the_first: bool) -> list[int]:
        table = ranking.table[~ranking.table["excluded"]]
        if self._chosen is not None:
            return list(table.index[table["embryo_id"].isin(self._chosen)])
        if ranking.view.look_back:
            return list(table.index[table["transferred"] == YES])
        return list(table.index[table["rank"] == 1][:1]) if tick_the_first else []

    def choose(self, ranking: Ranking, rows: set[int]) -> None:
        self._chosen = set(ranking.table.loc[list(rows), "embryo_id"])
