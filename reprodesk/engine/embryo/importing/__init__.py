"""Typed tables to a record, with every contradiction named."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import partial

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold
from reprodesk.engine.embryo.data.embryo_sex import hidden, without_sex
from reprodesk.engine.embryo.data.fields import SCHEMA
from reprodesk.engine.embryo.data.pgt import WORDS_OF
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.importing.ages import settle_ages
from reprodesk.engine.embryo.importing.bookings import book_by_name, settle_bookings
from reprodesk.engine.embryo.importing.derived_names import refuse_derived_names
from reprodesk.engine.embryo.importing.embryo_ids import match_embryo_ids
from reprodesk.engine.embryo.importing.giveaways import ask_about_giveaways
from reprodesk.engine.embryo.importing.grades import settle_grades
from reprodesk.engine.embryo.importing.hormones import settle_bare_hormones
from reprodesk.engine.embryo.importing.identities import settle_identities
from reprodesk.engine.embryo.importing.inseminations import settle_inseminations
from reprodesk.engine.embryo.importing.joining import Joined, join_tables
from reprodesk.engine.embryo.importing.levels import settle_levels
from reprodesk.engine.embryo.importing.outcomes import settle_outcomes
from reprodesk.engine.embryo.importing.pgt_results import settle_pgt_results
from reprodesk.engine.embryo.importing.places import join_places
from reprodesk.engine.embryo.importing.row_checks import check_orphans, name_copies
from reprodesk.engine.embryo.importing.row_order import ask_about_row_order
from reprodesk.engine.embryo.importing.stray_results import ask_about_stray_results
from reprodesk.engine.embryo.importing.transfers import settle_transfers, settle_unstated_sizes
from reprodesk.engine.embryo.importing.unread_results import doubt_unread_results
from reprodesk.engine.embryo.importing.words import settle_words
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.plan import Plan, words_key
from reprodesk.engine.sheets.reading import Reading, read_tables
from reprodesk.engine.study.interface import Imported


class Need(IntEnum):
    """How much of a file the task depends on. Doubts about the rest do not hold it up."""

    GRADES = 1
    TRANSFERS = 2
    OUTCOMES = 3


def understand(
    grids: Sequence[Grid],
    plan: Plan,
    job: Job,
    need: Need = Need.OUTCOMES,
    held: Record | None = None,
    today: dt.date | None = None,
) -> Imported[Record]:
    """`held` is what the workspace has, whose IDs the files' are matched to. `today` tells plans from the past."""
    recogniser = Recogniser(SCHEMA)
    grids = [without_sex(grid, recogniser, plan.header_rows.get(sheet)) for sheet, grid in enumerate(grids)]
    reading = read_tables(grids, SCHEMA, _meanings_without_sex(plan), job)
    record = _assemble(reading, job, need, held, today or dt.date.today())
    reading.note_what_was_not_used()
    reading.problems.sort(key=lambda problem: not problem.blocking)
    return Imported(reading, record)


def _meanings_without_sex(plan: Plan) -> Plan:
    """A meaning may be given to a result as the file has it, which is not how it is read."""
    words = {
        key: {fold(hidden(text)): meaning for text, meaning in meanings.items()}
        for key, meanings in plan.words.items()
        if key.endswith(tuple(words_key("", name) for name in WORDS_OF))
    }
    return replace(plan, words=plan.words | words)


def _assemble(reading: Reading, job: Job, need: Need, held: Record | None, today: dt.date) -> Record | None:
    """Each step runs only on what the last left sound, so that one mistake gives one message."""
    job.report(tr("Matching embryos to cycles"))
    numbered_by_row = settle_identities(reading, held)
    if reading.blocked:
        return None
    refuse_derived_names(reading)
    settle_bare_hormones(reading)
    settle_levels(reading, held)
    settle_words(reading)
    settle_inseminations(reading)
    match_embryo_ids(reading, held)
    settle_pgt_results(reading)
    doubt_unread_results(reading)
    check_orphans(reading)
    if not reading.blocked:
        ask_about_stray_results(reading, held)
    joined = None if reading.blocked else join_tables(reading, job, held, today)
    if joined is None or reading.blocked:
        return None
    job.report(tr("Checking grades and outcomes"))
    settle_ages(joined)
    steps: list[tuple[Callable[[Joined], None], Need]] = [
        (partial(book_by_name, today=today), Need.TRANSFERS),
        (settle_transfers, Need.TRANSFERS),
        (partial(settle_bookings, today=today), Need.TRANSFERS),
        (settle_outcomes, Need.OUTCOMES),
        (settle_unstated_sizes, Need.TRANSFERS),
        (settle_grades, Need.GRADES),
        (join_places, Need.GRADES),
    ]
    for step, needed in steps:
        job.check()
        said = len(reading.problems)
        step(joined)
        if need < needed:
            del reading.problems[said:]
        if reading.blocked:
            return None
    job.report(tr("Sorting"))
    record = replace(joined.to_record(), numbered_by_row=numbered_by_row)
    if need is Need.OUTCOMES:
        name_copies(record, reading)
        ask_about_giveaways(record, reading)
    ask_about_row_order(record, reading, held)
    return None if reading.blocked else record
