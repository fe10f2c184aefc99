"""Typed tables to a cohort, with every contradiction named."""

from collections.abc import Sequence
from enum import IntEnum

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.cohort import Cohort
from reprodesk.engine.embryo.data.fields import SCHEMA
from reprodesk.engine.embryo.data.pgt import without_sex
from reprodesk.engine.embryo.importing.exclusions import settle_exclusions
from reprodesk.engine.embryo.importing.grades import settle_grades
from reprodesk.engine.embryo.importing.identities import settle_identities
from reprodesk.engine.embryo.importing.joining import check_links, join_tables
from reprodesk.engine.embryo.importing.outcomes import settle_outcomes, warn_of_giveaways
from reprodesk.engine.embryo.importing.several_transfers import rejoin_transfers, split_transfers
from reprodesk.engine.embryo.importing.transfers import settle_transfers
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.reading import Reading, read_tables
from reprodesk.engine.study.interface import Imported


class Need(IntEnum):
    """How much of a file the task depends on. Doubts about the rest do not hold it up."""

    GRADES = 1
    TRANSFERS = 2
    OUTCOMES = 3


def understand(grids: Sequence[Grid], plan: Plan, job: Job, need: Need = Need.OUTCOMES) -> Imported[Cohort]:
    reading = read_tables(list(map(without_sex, grids)), SCHEMA, plan, job)
    cohort = _assemble(reading, job, need)
    reading.note_what_was_not_used()
    reading.problems.sort(key=lambda problem: not problem.blocking)
    return Imported(reading, cohort)


def _assemble(reading: Reading, job: Job, need: Need) -> Cohort | None:
    """Each step runs only on what the last left sound, so that one mistake gives one message."""
    job.report(tr("Matching embryos to cycles"))
    numbered_by_row = settle_identities(reading)
    if reading.blocked:
        return None
    settle_exclusions(reading)
    check_links(reading)
    split_transfers(reading)
    joined = None if reading.blocked else join_tables(reading, job)
    if joined is None or reading.blocked:
        return None
    job.report(tr("Checking grades and outcomes"))
    settle_grades(joined)
    for step, needed in ((settle_transfers, Need.TRANSFERS), (settle_outcomes, Need.OUTCOMES)):
        job.check()
        said = len(reading.problems)
        step(joined)
        if need < needed:
            del reading.problems[said:]
        if reading.blocked:
            return None
    job.report(tr("Sorting"))
    cycles, embryos = rejoin_transfers(joined)
    if reading.blocked:
        return None
    cohort = Cohort.of(cycles, embryos, reading.own_fields, False, numbered_by_row)
    if need is Need.OUTCOMES:
        reading.problems += warn_of_giveaways(cohort)
    return cohort
