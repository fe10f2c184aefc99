"""Typed tables to a cohort of scans, with every contradiction named."""

from collections.abc import Mapping, Sequence

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.importing import findings, identities, outcomes
from reprodesk.engine.scan.importing.dating import doubt_dating_by_length, settle_dating, settle_weeks
from reprodesk.engine.scan.importing.lengths import settle_centimetres, settle_unseen
from reprodesk.engine.scan.importing.rows import Rows, stack
from reprodesk.engine.scan.importing.shorthand import read_with_shorthand
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.study.interface import Imported


def understand(
    grids: Sequence[Grid], plan: Plan, job: Job, predicting: bool = False, recalled: Mapping[str, str] | None = None
) -> Imported[Cohort]:
    """When `predicting`, no doubt about the outcomes holds the file up.

    `recalled` holds the answers that were given for other files. By default, all those of a remembered plan were.
    """
    if recalled is None:
        recalled = plan.answers if plan.layout else {}
    reading = read_with_shorthand(grids, plan, job)
    if predicting:
        outcomes.excuse(reading)
    rows = stack(reading, recalled, predicting)
    cohort = _assemble(rows, job) if rows else None
    reading.note_what_was_not_used()
    reading.problems.sort(key=lambda problem: not problem.blocking)
    return Imported(reading, cohort)


def _assemble(rows: Rows, job: Job) -> Cohort | None:
    reading = rows.reading
    # Each group runs only on what the last left sound, so that one mistake gives one message.
    for steps in (
        (identities.settle_patients, findings.refuse_bands, outcomes.settle_direction, settle_weeks),
        (outcomes.keep_only_endings, outcomes.note_written, identities.join_pregnancies),
        (settle_dating, findings.settle_heart, findings.settle_diameters, findings.settle_twins),
        (findings.settle_ages, settle_centimetres, settle_unseen, outcomes.settle_blanks),
        (identities.settle_scans,),
        (doubt_dating_by_length, outcomes.doubt_order),
    ):
        job.report(tr("Checking the scans"))
        if reading.blocked:
            return None
        for step in steps:
            step(rows)
    if reading.blocked:
        return None
    cohort = Cohort.of(rows.frame, reading.own_fields, by_row=rows.numbered)
    if not rows.predicting:
        reading.problems += outcomes.warnings(cohort)
    return cohort
