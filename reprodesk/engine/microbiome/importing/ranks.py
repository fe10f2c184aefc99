"""From a table's columns to taxa: one name each, at one rank, without the reads that were never placed."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.language import tr
from reprodesk.engine.microbiome.data import taxa
from reprodesk.engine.microbiome.data.cohort import AS_GIVEN
from reprodesk.engine.microbiome.data.taxa import RANKS
from reprodesk.engine.microbiome.importing.abundances import Abundances
from reprodesk.engine.microbiome.importing.accounting import account_for
from reprodesk.engine.sheets.problems import Problem, Question, notice
from reprodesk.engine.sheets.reading import Reading

_CHOICES = RANKS[1:7]


def choose_rank(tables: Sequence[Abundances], reading: Reading, wanted: str | None) -> str:
    """`wanted` is a model's rank, which new samples are brought to if they can be."""
    depths = {len(lineage) for table in tables for lineage in table.lineages if lineage}
    stacked = any(table.stacked for table in tables)
    choices = _ranks_on_offer(depths, stacked)
    given = wanted or reading.plan.answers.get("rank", "").lower()
    rank = given if given in choices else next(iter(choices))
    if wanted:
        return rank
    question = Question("rank", choices)
    if given and given not in choices:
        why = tr("are not given to that rank") if depths else tr("have no lineage, so they cannot be summed")
        message = tr('The rank cannot be "{given}": these taxa {why}.', given=given, why=why)
        reading.problems.append(Problem(message, question=question))
    elif depths:
        reading.plan.answers["rank"] = rank
        once = [tr("The table counts each read again at every rank, so only one rank is read.")] if stacked else []
        message = " ".join([*once, tr("Rank of the taxa: {rank}.", rank=choices[rank])])
        reading.problems.append(notice(message, question=question))
    return rank


def _ranks_on_offer(depths: set[int], stacked: bool) -> dict[str, str]:
    """With their labels, the default first. Finer taxa can be summed, unless they are counted at every rank."""
    deepest = max(depths, default=0)
    offered = [rank for depth, rank in enumerate(_CHOICES, 2) if depth in depths or (not stacked and depth < deepest)]
    choices = {} if stacked and offered else {AS_GIVEN: tr("as in the files")}
    return choices | {rank: taxa.rank_label(rank) for rank in reversed(offered)}


def _name_at(rank: str, table: Abundances, column: int) -> str:
    """Empty for a column that is not a taxon at that rank."""
    if table.is_host(column):
        return ""
    name = table.names[column]
    lineage = table.lineages[column]
    if lineage is None:
        return name if rank == AS_GIVEN or not taxa.is_feature_code(name) else ""
    if rank != AS_GIVEN:
        depth = RANKS.index(rank) + 1
        return "" if table.stacked and len(lineage) != depth else taxa.spelled(taxa.trimmed(lineage[:depth]))
    if not lineage or name not in table.taxonomy or taxa.is_lineage(name):
        return taxa.spelled(lineage)
    is_code = taxa.is_feature_code(name) or any(map(str.isdigit, name))
    return taxa.feature_name(name, lineage) if is_code else name


def combine(tables: Sequence[Abundances], rank: str, reading: Reading) -> tuple[list[str], Floats, list[list[str]]]:
    """All the taxa; the tables' rows, one under another, with 0 where one lacks a taxon; and each table's taxa."""
    named = [[_name_at(rank, table, column) for column in range(len(table.names))] for table in tables]
    places = {name: place for place, name in enumerate(dict.fromkeys(name for each in named for name in each if name))}
    blocks = []
    for table, names in zip(tables, named, strict=True):
        kept = [column for column, name in enumerate(names) if name]
        summing = csr_array((np.ones(len(kept)), (kept, [places[names[c]] for c in kept])), (len(names), len(places)))
        blocks.append(table.amounts @ summing)
        reading.problems += account_for(table, names, rank)
    listings = [sorted(set(names) - {""}) for names in named]
    return list(places), blocks[0] if len(blocks) == 1 else np.vstack(blocks), listings
