"""Typed tables to a cohort of scans, with every contradiction named."""

from collections.abc import Mapping, Sequence

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.importing import identities, outcomes
from reprodesk.engine.scan.importing.dating import settle_dating, settle_weeks
from reprodesk.engine.scan.importing.lengths import settle_centimetres, settle_unseen
from reprodesk.engine.scan.importing.rows import stack
from reprodesk.engine.scan.importing.shorthand import read_with_shorthand
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.study.interface import Imported


def understand(
    grids: Sequence[Grid], plan: Plan, job: Job, with_outcomes: bool = True, recalled: Mapping[str, str] | None = None
) -> Imported[Cohort]:
    """Without outcomes, for predicting, no doubt about them holds the file up.

    `recalled` holds the answers that were given for other files. By default, all those of a remembered plan were.
    """
    if recalled is None:
        recalled = plan.answers if plan.layout else {}
    reading = read_with_shorthand(grids, plan, job)
    if not with_outcomes:
        outcomes.forget(reading)
    cohort = _assemble(reading, recalled, job)
    reading.note_what_was_not_used()
    reading.problems.sort(key=lambda problem: not problem.blocking)
    return Imported(reading, cohort)


def _assemble(reading: Reading, recalled: Mapping[str, str], job: Job) -> Cohort | None:
    rows = stack(reading, recalled)
    if rows is None:
        return None
    # Each group runs only on what the last left sound, so that one mistake gives one message.
    for steps in (
        (identities.settle_patients, outcomes.settle_direction, settle_weeks),
        (identities.join_pregnancies,),
        (settle_dating,),
        (settle_centimetres, settle_unseen, outcomes.settle_blanks),
        (identities.settle_scans,),
    ):
        job.report(tr("Checking the scans"))
        if reading.blocked:
            return None
        for step in steps:
            step(rows)
    if reading.blocked:
        return None
    cohort = Cohort.of(rows.frame, reading.own_fields, by_row=rows.numbered)
    reading.problems += outcomes.warnings(cohort)
    return cohort
