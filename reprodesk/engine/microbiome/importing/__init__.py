"""From what sequencing pipelines hand over to a cohort."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.data.fields import spell_site
from reprodesk.engine.microbiome.data.sites import with_site_sets
from reprodesk.engine.microbiome.importing import arranging, diagnosis, files, ranks
from reprodesk.engine.microbiome.importing.joining import Samples
from reprodesk.engine.microbiome.importing.sheets import read_sheets
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.problems import Problem, notice, warning
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.study.interface import Imported

_NO_DIAGNOSIS = tr("no column is read as the diagnosis, so these samples can be scored but not learned from.")
_NO_TAXA = tr(
    "No table of abundances was found. Add a file with a column or a row for each taxon, or say "
    'which columns are taxa (on the command line, --column "HEADER=taxon").'
)


def read(paths: Sequence[Path], job: Job) -> list[Grid]:
    return arranging.arrange(files.read_files(paths, job), job)


def understand(grids: Sequence[Grid], plan: Plan, job: Job, model_rank: str | None = None) -> Imported[Cohort]:
    """Given a model's rank, the samples are only to be scored, and any diagnosis is left unread."""
    reading, abundances, metadata = read_sheets(grids, plan, model_rank is None, job)
    if not abundances:
        reading.problems.append(Problem(_NO_TAXA))
        return Imported(reading, None)
    samples = Samples([each.typed for each in abundances], reading)
    for typed in sorted(metadata, key=lambda each: "sample_id" not in each.frame):
        if typed.fields:
            samples.join(typed)
        else:
            reading.set_aside(typed, tr("it has neither taxa nor a column that is read"))
    samples.take_sites_from_sheets()
    job.report(tr("Naming the taxa"))
    rank = ranks.choose_rank(abundances, reading, model_rank)
    taxa, amounts = ranks.combine(abundances, rank, reading)
    if not reading.blocked:
        samples.leave_out_unusable(amounts)
    frame, numbered = samples.finished()
    if "sample_type" in frame:
        sites = frame.loc[samples.kept, "sample_type"].value_counts()
        counts = listed((f"{site} ({number(count, ',')})" for site, count in sites.items()), 30)
        reading.problems.append(notice(tr("Sample types: {types}.", types=counts)))
    if model_rank is None and "diagnosis" not in frame:
        reading.problems.append(warning(_NO_DIAGNOSIS))
    reading.note_what_was_not_used()
    reading.problems.sort(key=lambda problem: (not problem.blocking, not problem.warning))
    if reading.blocked:
        return Imported(reading, None)
    job.report(tr("Putting the samples in order"))
    kept = slice(None) if samples.kept.all() else np.flatnonzero(samples.kept)
    facts = {"condition": diagnosis.condition_of(reading.used), "rank": rank, "numbered_by_row": numbered}
    cohort = Cohort.of(frame.iloc[kept], taxa, amounts[kept], **facts)
    return Imported(reading, cohort if model_rank else _with_chosen_sites(cohort, reading))


def _with_chosen_sites(cohort: Cohort, reading: Reading) -> Cohort | None:
    pairs = (each.rpartition("=") for each in diagnosis.answered_list(reading, "merge"))
    merges = {name: [spell_site(site) for site in sites.split("+")] for name, _, sites in pairs}
    try:
        return with_site_sets(cohort, merges, list(map(spell_site, diagnosis.answered_list(reading, "site"))))
    except Refusal as refusal:
        reading.problems.append(Problem(str(refusal)))
        return None
