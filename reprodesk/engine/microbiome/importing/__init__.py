"""From what sequencing pipelines hand over to a cohort."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.microbiome.data.cohort import LISTING, READS, Cohort, listing_key
from reprodesk.engine.microbiome.data.depth import counted_reads
from reprodesk.engine.microbiome.data.fields import spell_site
from reprodesk.engine.microbiome.data.sites import with_site_sets
from reprodesk.engine.microbiome.importing import arranging, diagnosis, files, ranks, repeats
from reprodesk.engine.microbiome.importing.abundances import Abundances
from reprodesk.engine.microbiome.importing.arranged import arranged
from reprodesk.engine.microbiome.importing.joining import Samples
from reprodesk.engine.microbiome.importing.long_table import widened
from reprodesk.engine.microbiome.importing.purpose import Purpose
from reprodesk.engine.microbiome.importing.sheets import read_sheets
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.problems import Problem, notice, warning
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable
from reprodesk.engine.study.interface import Imported

_TO_LEARN_FROM = Purpose()
_COUNTED = {
    "sample_type": tr("Sample types: {types}."),
    "batch": tr("Batches: {types}."),
    "centre": tr("Centres: {types}."),
}
_NO_DIAGNOSIS = tr("no column is read as the diagnosis, so these samples can be scored but not learned from.")
_NO_TAXA = tr(
    "No table of abundances was found. Add a file with a column or a row for each taxon, or say which columns are taxa."
)


def read(paths: Sequence[Path], job: Job) -> list[Grid]:
    return arranging.arrange([each for grid in files.read_files(paths, job) for each in widened(grid)], job)


def understand(grids: Sequence[Grid], plan: Plan, job: Job, purpose: Purpose = _TO_LEARN_FROM) -> Imported[Cohort]:
    reading, abundances, metadata = read_sheets(grids, plan, purpose, job)
    if not abundances:
        reading.problems.append(Problem(_NO_TAXA, option='--column "HEADER=taxon"'))
        return Imported(reading, None)
    samples = _joined(abundances, metadata, reading)
    read_fields = set(samples.frame)
    job.report(tr("Naming the taxa"))
    rank = ranks.choose_rank(abundances, reading, purpose.model_rank)
    taxa, amounts, taxa_of_tables = ranks.combine(abundances, rank, reading)
    reads = _reads(abundances, amounts)
    if not reading.blocked:
        samples.leave_out_unusable(amounts)
        samples.note_shallow(reads)
    frame, numbered = samples.finished()
    for typed in reading.used:
        reading.problems += repeats.questions(typed, samples.patients_in(typed), read_fields)
    _finish_notes(frame[samples.kept], reading, purpose)
    if reading.blocked:
        return Imported(reading, None)
    job.report(tr("Putting the samples in order"))
    listing_of_row, listings = _listings(abundances, taxa_of_tables)
    frame = frame.assign(**{READS: reads, LISTING: listing_of_row})
    kept = slice(None) if samples.kept.all() else np.flatnonzero(samples.kept)
    facts = {"condition": diagnosis.condition_of(reading.used), "rank": rank, "numbered_by_row": numbered}
    cohort = Cohort.of(frame.iloc[kept], taxa, amounts[kept], listings=listings, **facts)
    return Imported(reading, cohort if purpose.is_for_a_model else _with_chosen_sites(cohort, reading))


def _joined(abundances: Sequence[Abundances], metadata: Sequence[TypedTable], reading: Reading) -> Samples:
    samples = Samples([each.typed for each in abundances], reading)
    for typed in sorted(metadata, key=lambda each: "sample_id" not in each.frame):
        if typed.fields:
            samples.join(typed)
        else:
            reading.set_aside(typed, tr("it has neither taxa nor a column that is read"))
    samples.take_sites_from_sheets()
    return samples


def _reads(abundances: Sequence[Abundances], amounts: Floats) -> Floats:
    """Of the taxa that were kept. Whether a table holds counts shows in its own totals, with the unassigned reads."""
    counted = [counted_reads(each.amounts[:, each.at_top_rank]) for each in abundances]
    return np.where(np.isnan(np.concatenate(counted)), np.nan, amounts.sum(axis=1))


def _listings(
    abundances: Sequence[Abundances], taxa_of_tables: Sequence[list[str]]
) -> tuple[list[str | None], dict[str, list[str]]]:
    """Each row's key, and the taxa of each key. A profile needs none: what it does not name was not found."""
    keys: list[str | None] = []
    listings = {}
    for table, taxa in zip(abundances, taxa_of_tables, strict=True):
        key = None if arranged(table.typed.table).is_profile else listing_key(taxa)
        keys += [key] * len(table.amounts)
        if key:
            listings[key] = taxa
    return keys, listings


def _finish_notes(frame: pd.DataFrame, reading: Reading, purpose: Purpose) -> None:
    for name, sentence in _COUNTED.items():
        if name in frame and len(counts := frame[name].value_counts()):
            each = listed((f"{value} ({number(count, ',')})" for value, count in counts.items()), 30)
            reading.problems.append(notice(sentence.format(types=each)))
    if purpose.reads_diagnoses and "diagnosis" not in frame:
        reading.problems.append(warning(_NO_DIAGNOSIS, option='--column "HEADER=diagnosis"'))
    reading.note_what_was_not_used()
    reading.problems.sort(key=lambda problem: (not problem.blocking, not problem.warning))


def _with_chosen_sites(cohort: Cohort, reading: Reading) -> Cohort | None:
    pairs = (each.rpartition("=") for each in diagnosis.answered_list(reading, "merge"))
    merges = {name: [spell_site(site) for site in sites.split("+")] for name, _, sites in pairs}
    try:
        return with_site_sets(cohort, merges, list(map(spell_site, diagnosis.answered_list(reading, "site"))))
    except Refusal as refusal:
        reading.problems.append(Problem(str(refusal)))
        return None
