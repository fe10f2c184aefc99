"""From a table's columns to taxa: one name each, at one rank, without the reads that were never placed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed, shortened
from reprodesk.engine.microbiome.data import taxa
from reprodesk.engine.microbiome.data.cohort import AS_GIVEN
from reprodesk.engine.microbiome.data.fields import WORDS
from reprodesk.engine.microbiome.data.taxa import RANKS, Lineage
from reprodesk.engine.sheets.problems import Problem, Question, notice, warning
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

_CHOICES = RANKS[1:7]


@dataclass(frozen=True, eq=False)
class Abundances:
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
            return taxa.lineage_of(name) if taxa.is_lineage(name) else () if taxa.is_unplaced(name) else None

        return list(map(lineage, self.names))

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


def choose_rank(tables: Sequence[Abundances], reading: Reading, wanted: str | None) -> str:
    """`wanted` is a model's rank, which new samples are brought to if they can be."""
    depths = {len(lineage) for table in tables for lineage in table.lineages if lineage}
    stacked = any(table.stacked for table in tables)
    offered = [
        rank
        for depth, rank in enumerate(_CHOICES, 2)
        if depth in depths or (not stacked and depth < max(depths, default=0))
    ]
    choices = {} if stacked and offered else {AS_GIVEN: tr("as in the files")}
    choices |= {rank: taxa.rank_label(rank) for rank in reversed(offered)}
    given = wanted or reading.plan.answers.get("rank", "").lower()
    rank, question = given if given in choices else next(iter(choices)), Question("rank", choices)
    if given and given not in choices and not wanted:
        why = tr("are not given to that rank") if depths else tr("have no lineage, so they cannot be summed")
        message = tr('The rank cannot be "{given}": these taxa {why}.', given=given, why=why)
        reading.problems.append(Problem(message, question=question))
    elif depths and not wanted:
        reading.plan.answers["rank"] = rank
        once = [tr("The table counts each read again at every rank, so only one rank is read.")] * stacked
        message = " ".join([*once, tr("Rank of the taxa: {rank}.", rank=choices[rank])])
        reading.problems.append(notice(message, question=question))
    return rank


def _name_at(rank: str, name: str, lineage: Lineage | None, table: Abundances) -> str:
    """Empty for a column that is not a taxon at that rank."""
    if lineage is None:
        return name if rank == AS_GIVEN or not taxa.is_feature_code(name) else ""
    if rank != AS_GIVEN:
        depth = RANKS.index(rank) + 1
        return "" if table.stacked and len(lineage) != depth else taxa.spelled(taxa.trimmed(lineage[:depth]))
    if not lineage or name not in table.taxonomy or taxa.is_lineage(name):
        return taxa.spelled(lineage)
    return name if taxa.looks_like_taxon(name) and not taxa.is_feature_code(name) else taxa.feature_name(name, lineage)


def combine(tables: Sequence[Abundances], rank: str, reading: Reading) -> tuple[list[str], Floats]:
    """All the tables' rows, one under another. A taxon that a table lacks is zero there."""
    named = [
        [_name_at(rank, *pair, table) for pair in zip(table.names, table.lineages, strict=True)] for table in tables
    ]
    places = {name: place for place, name in enumerate(dict.fromkeys(name for each in named for name in each if name))}
    blocks = []
    for table, names in zip(tables, named, strict=True):
        kept = [column for column, name in enumerate(names) if name]
        summing = csr_array((np.ones(len(kept)), (kept, [places[names[c]] for c in kept])), (len(names), len(places)))
        blocks.append(table.amounts @ summing)
        _account_for(table, names, rank, reading)
        _refuse_ranks_without_lineages(table, reading)
    return list(places), blocks[0] if len(blocks) == 1 else np.vstack(blocks)


def _refuse_ranks_without_lineages(table: Abundances, reading: Reading) -> None:
    """As in mothur's tax.summary, where nothing in a name says which rank it is."""
    totals = table.amounts.sum(axis=0)
    for name, total in zip(table.names, totals, strict=True):
        if name.lower() in WORDS["whole_sample"] and total > 0.9 * totals.max():
            message = tr(
                '{name}: "{taxon}" holds the reads of the other taxa, so the table counts them again at every rank. '
                "Export one rank, or whole lineages.",
                name=table.typed.table.grid.name,
                taxon=name,
            )
            reading.problems.append(Problem(message))
            return


def _account_for(table: Abundances, names: list[str], rank: str, reading: Reading) -> None:
    def say(text: str) -> None:
        reading.problems.append(notice(f"{table.typed.table.grid.name}: {text}."))

    def some(columns: Sequence[int]) -> str:
        return listed((f'"{shortened(table.names[column], 40)}"' for column in columns), most=3)

    totals, lineages = table.amounts.sum(axis=0), table.lineages
    used = totals[[bool(name) for name in names]].sum()
    if unplaced := [column for column, each in enumerate(lineages) if not each and not names[column]]:
        share = totals[unplaced].sum() / (totals[unplaced].sum() + used or 1)
        parts = {"some": some(unplaced), "share": share}
        say(tr("unassigned reads are not a taxon, and were left out ({some}; {share:.1%} of all)", **parts))
    if table.stacked:
        top = min(len(each) for each in lineages if each)
        lost = 1 - used / (totals[[len(each or ()) == top for each in lineages]].sum() or 1)
        if lost > 0.0005:
            parts = {"lost": lost, "rank": taxa.rank_label(rank)}
            say(tr("{lost:.1%} of the abundance is not identified to a {rank}, and was left out", **parts))
    if table.taxonomy and (bare := [column for column, each in enumerate(lineages) if each is None and names[column]]):
        count = counted(len(bare), "feature##a taxon", "features##taxa")
        say(tr("the taxonomy lacks {features}, kept under the name given: {some}", features=count, some=some(bare)))
    sums = table.amounts.sum(axis=1)
    for whole in (1, 100):
        apart = (np.abs(sums / whole - 1) > 0.05) & (sums > 0)
        if not table.stacked and abs(np.median(sums if len(sums) else 0) / whole - 1) < 0.003 and apart.any():
            row = int(apart.argmax())
            message = tr(
                "{cell} (of {samples}): the sample adds up to {sum:.3g} where most add up to {whole}, "
                "and was scaled to match.",
                cell=table.typed.table.address(row, 0),
                samples=counted(int(apart.sum()), "such sample"),
                sum=sums[row],
                whole=whole,
            )
            reading.problems.append(warning(message))
    uses = Counter(filter(None, names))
    if rank == AS_GIVEN and (alike := [column for column, name in enumerate(names) if uses[name] > 1]):
        count = counted(len(alike), "entry", "entries")
        say(tr("{entries} with the name of another were added to it: {some}", entries=count, some=some(alike)))
