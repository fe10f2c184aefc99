"""One table of abundances, with the lineage of each column."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.microbiome.data import taxa
from reprodesk.engine.microbiome.data.taxa import Lineage
from reprodesk.engine.sheets.typed import TypedTable


@dataclass(frozen=True, eq=False)
class Abundances:
    """One table of abundances, with a row a sample and a column a taxon."""

    typed: TypedTable
    names: list[str]
    amounts: Floats
    taxonomy: Mapping[str, Lineage]  # by feature

    @cached_property
    def lineages(self) -> list[Lineage | None]:
        """Empty for reads that were not placed, and None for a name with no lineage."""

        def lineage(name: str) -> Lineage | None:
            if name in self.taxonomy:
                return self.taxonomy[name]
            if taxa.is_lineage(name):
                return taxa.lineage_of(name)
            return () if taxa.is_unplaced(name) else None

        return list(map(lineage, self.names))

    def is_host(self, column: int) -> bool:
        return taxa.is_host(self.names[column]) or taxa.is_host(taxa.spelled(self.lineages[column] or ()))

    @cached_property
    def stacked(self) -> bool:
        """Whether each read is counted again at every rank, as by MetaPhlAn.

        In other tables a family beside its genera holds only the reads that no genus took.
        """
        own = {each: at for at, each in enumerate(self.lineages) if each and self.names[at] not in self.taxonomy}
        children: dict[int, list[int]] = {}
        for lineage, column in own.items():
            above = (own[lineage[:depth]] for depth in range(len(lineage) - 1, 0, -1) if lineage[:depth] in own)
            if (parent := next(above, None)) is not None:
                children.setdefault(parent, []).append(column)
        if children and any("|" in name for name in self.names):
            return True
        totals = self.amounts.sum(axis=0)
        add_up = sum(
            len(each) for at, each in children.items() if abs(totals[each].sum() - totals[at]) <= totals[at] / 100
        )
        return 2 * add_up >= len(own) > 0

    @property
    def at_top_rank(self) -> slice | list[int]:
        """The columns that count each read once."""
        if not self.stacked:
            return slice(None)
        return [column for column, name in enumerate(self.names) if not re.search(r"[;|]", name)] or slice(None)
