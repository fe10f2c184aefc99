"""Applying an embryo model from the command line. What writes Excel is slow to load, and is imported late."""

import sys
from argparse import Namespace
from functools import partial

from reprodesk.cli.files import import_files, print_json
from reprodesk.cli.options import refuse_unused
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.courses import of_patient, women_of
from reprodesk.engine.embryo.data.fields import SCHEMA
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import rows_of
from reprodesk.engine.embryo.importing import Need, understand
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking import explanation, order, prediction
from reprodesk.engine.embryo.ranking.as_of import AsOf
from reprodesk.engine.embryo.ranking.eligibility import cycle_alone
from reprodesk.engine.embryo.records.booking import bookings_in, noting_bookings
from reprodesk.engine.reports.delimited import write_csv


def rank(model: Model, arguments: Namespace, job: Job) -> None:
    ranked = _ranking(model, arguments, job)
    if arguments.out:
        from reprodesk.engine.embryo.ranking.report import write_ranking_report

        write_ranking_report(ranked, arguments.out, job)
    table = ranked.table[[*order.COLUMNS, "against_grade", "chance_birth", "chance_euploid"]]
    notes = [f"{note} {ranked.why_no_model}".strip() for note in table["note"]]
    write_csv(table.assign(note=table["note"].where(table["rank"].isna(), notes)), sys.stdout)


def predict(model: Model, arguments: Namespace, job: Job) -> None:
    refuse_unused(arguments, "id")
    table = prediction.predict(model, _record(model, arguments, Need.TRANSFERS, job), job)
    if arguments.out:
        from reprodesk.engine.embryo.ranking.report import write_prediction_report

        write_prediction_report(model, table, arguments.out, job)
    write_csv(table, sys.stdout)


def outlook(model: Model, arguments: Namespace, job: Job) -> None:
    from reprodesk.cli import couples
    from reprodesk.engine.embryo.outlook.prospects import prospects
    from reprodesk.engine.embryo.outlook.prospects_report import prospects_table, write_prospects_report

    as_pdf = couples.wants_pdf(arguments)
    record = _record(model, arguments, Need.GRADES, job)
    if arguments.patient is not None:
        record = of_patient(record, arguments.patient)
    if as_pdf:
        couples.refuse_too_many(len(set(women_of(record))), "patients", "--patient")
    found = prospects(model, record, job)
    table = prospects_table(found)
    if as_pdf:
        couples.write_pages([couples.with_embryos(each) for each in found], model, record, arguments, job)
    elif arguments.out:
        write_prospects_report(model, record, table, arguments.out, job)
    write_csv(table, sys.stdout)


def forecast(model: Model, arguments: Namespace, job: Job) -> None:
    from reprodesk.cli import couples
    from reprodesk.engine.embryo.outlook.forecast import forecast_record
    from reprodesk.engine.embryo.outlook.forecast_report import forecast_table, write_forecast_report

    as_pdf = couples.wants_pdf(arguments)
    record = _record(model, arguments, Need.TRANSFERS, job)
    rows = [row for row, cycle_id in enumerate(record.cycle_ids) if arguments.cycle in (None, cycle_id)]
    if arguments.cycle is not None and not rows:
        raise Refusal(f'There is no cycle "{arguments.cycle}" in the data. IDs must match exactly, zeros included.')
    if as_pdf:
        couples.refuse_too_many(len(rows), "retrievals", "--cycle")
    found = forecast_record(model, record, job)  # of them all, since her earlier ones count
    table = forecast_table(record, found).iloc[rows]
    if as_pdf:
        retrievals = rows_of(record.retrievals)
        pages = [couples.before_retrieval(retrievals[row], found[row]) for row in rows]
        couples.write_pages(pages, model, record, arguments, job)
    elif arguments.out:
        write_forecast_report(model, record, table, arguments.out, job)
    write_csv(table, sys.stdout)


def explain(model: Model, arguments: Namespace, job: Job) -> None:
    if arguments.cycle is None or arguments.embryo is None:
        raise Refusal("Say which embryo to explain, with --cycle ID and --embryo ID.")
    refuse_unused(arguments, "id")
    ranked = _ranking(model, arguments, job)
    if ranked.why_no_model:
        raise Refusal(ranked.why_no_model)
    against = None if arguments.against is None else explanation.row_of(ranked, arguments.against)
    print_json(explanation.explain(ranked, explanation.row_of(ranked, arguments.embryo), against).to_json())


def _record(model: Model, arguments: Namespace, need: Need, job: Job) -> Record:
    return import_files(arguments, SCHEMA, partial(understand, need=need), model.mapping, job)[0]


def _ranking(model: Model, arguments: Namespace, job: Job) -> order.Ranking:
    lab = _record(model, arguments, Need.GRADES, job)
    record = lab if arguments.cycle is None else cycle_alone(lab, arguments.cycle)
    if record.embryos.empty:
        raise Refusal("There are no embryos to rank: the data has cycles, but no row describes an embryo.")
    look_back = arguments.look_back or arguments.transfer is not None
    view = AsOf(look_back or None, arguments.transfer, arguments.mosaic == "last")
    ranked = order.rank(model, record, job, view, whole=lab)
    return noting_bookings(ranked, bookings_in(lab, ranked))
