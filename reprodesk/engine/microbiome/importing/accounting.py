"""Telling the user what became of a table's reads when its columns were made into taxa."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed, shortened
from reprodesk.engine.microbiome.data import taxa
from reprodesk.engine.microbiome.data.cohort import AS_GIVEN
from reprodesk.engine.microbiome.data.fields import WORDS
from reprodesk.engine.microbiome.importing.abundances import Abundances
from reprodesk.engine.sheets.problems import Problem, notice, warning


def account_for(table: Abundances, names: list[str], rank: str) -> Iterator[Problem]:
    """`names` has each column's taxon at `rank`, and is empty for a column that was left out."""
    totals = table.amounts.sum(axis=0)
    used = totals[[bool(name) for name in names]].sum()
    of_host = [at for at, name in enumerate(names) if not name and table.is_host(at)]
    yield from _unassigned_reads(table, names, totals, used, of_host)
    if of_host:
        text = tr("human reads are not a microbe, and were left out ({some})", some=_some(table, of_host))
        yield _notice(table, text)
    if table.stacked:
        yield from _not_identified(table, rank, totals, used)
    if table.taxonomy:
        yield from _not_in_taxonomy(table, names)
    if not table.stacked:
        yield from _uneven_sums(table)
    if rank == AS_GIVEN:
        yield from _added_together(table, names)
    yield from _ranks_without_lineages(table, totals)


def _notice(table: Abundances, text: str) -> Problem:
    return notice(f"{table.typed.table.grid.name}: {text}.")


def _some(table: Abundances, columns: Sequence[int]) -> str:
    return listed((f'"{shortened(table.names[column], 40)}"' for column in columns), most=3)


def _unassigned_reads(
    table: Abundances, names: list[str], totals: Floats, used: float, of_host: list[int]
) -> Iterator[Problem]:
    unnamed = (column for column, lineage in enumerate(table.lineages) if not lineage and not names[column])
    if columns := [column for column in unnamed if column not in of_host]:
        unassigned = totals[columns].sum()
        text = tr(
            "unassigned reads are not a taxon, and were left out ({some}; {share:.1%} of all)",
            some=_some(table, columns),
            share=unassigned / (unassigned + used or 1),
        )
        yield _notice(table, text)


def _not_identified(table: Abundances, rank: str, totals: Floats, used: float) -> Iterator[Problem]:
    top = min(len(lineage) for lineage in table.lineages if lineage)
    largest: dict[taxa.Lineage, float] = {}  # a domain's row holds those of its kingdoms, which have its lineage
    for lineage, total in zip(table.lineages, totals, strict=True):
        if lineage and len(lineage) == top:
            largest[lineage] = max(total, largest.get(lineage, 0))
    at_top_rank = sum(largest.values())
    lost = 1 - used / (at_top_rank or 1)
    if lost > 0.0005:
        label = taxa.rank_label(rank)
        text = tr("{lost:.1%} of the abundance is not identified to a {rank}, and was left out", lost=lost, rank=label)
        yield _notice(table, text)


def _not_in_taxonomy(table: Abundances, names: list[str]) -> Iterator[Problem]:
    if columns := [column for column, lineage in enumerate(table.lineages) if lineage is None and names[column]]:
        text = tr(
            "the taxonomy lacks {features}, kept under the name given: {some}",
            features=counted(len(columns), "feature##a taxon", "features##taxa"),
            some=_some(table, columns),
        )
        yield _notice(table, text)


def _uneven_sums(table: Abundances) -> Iterator[Problem]:
    sums = table.amounts.sum(axis=1)
    usual = np.median(sums) if len(sums) else 0
    for whole in (1, 100):
        apart = (np.abs(sums / whole - 1) > 0.05) & (sums > 0)
        if abs(usual / whole - 1) < 0.003 and apart.any():
            row = int(apart.argmax())
            message = tr(
                "{cell} (of {samples}): the sample adds up to {sum:.3g} where most add up to {whole}, "
                "and was scaled to match.",
                cell=table.typed.table.address(row, 0),
                samples=counted(int(apart.sum()), "such sample"),
                sum=sums[row],
                whole=whole,
            )
            yield warning(message)


def _added_together(table: Abundances, names: list[str]) -> Iterator[Problem]:
    uses = Counter(filter(None, names))
    if columns := [column for column, name in enumerate(names) if uses[name] > 1]:
        text = tr(
            "{entries} with the name of another were added to it: {some}",
            entries=counted(len(columns), "entry", "entries"),
            some=_some(table, columns),
        )
        yield _notice(table, text)


def _ranks_without_lineages(table: Abundances, totals: Floats) -> Iterator[Problem]:
    """As in mothur's tax.summary, where nothing in a name says which rank it is."""
    for name, total in zip(table.names, totals, strict=True):
        if name.lower() in WORDS["whole_sample"] and total > 0.9 * totals.max():
            message = tr(
                '{name}: "{taxon}" holds the reads of the other taxa, so the table counts them again at every rank. '
                "Export one rank, or whole lineages.",
                name=table.typed.table.grid.name,
                taxon=name,
            )
            yield Problem(message)
            return
