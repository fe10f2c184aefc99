"""The pages for couples, as one PDF."""

import datetime as dt
from argparse import Namespace
from collections.abc import Sequence
from typing import NamedTuple

from reprodesk.cli.arguments import MOST_COUPLES
from reprodesk.cli.files import check_out_suffix, say
from reprodesk.cli.pdf import start_qt, write_pdf
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.features import has_donated_eggs
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import Row
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.outlook.consultation import went_by
from reprodesk.engine.embryo.outlook.couple_page import Letterhead, couple_html
from reprodesk.engine.embryo.outlook.couple_words import CoupleWords, of_a_retrieval, of_her_embryos
from reprodesk.engine.embryo.outlook.forecast import Forecast
from reprodesk.engine.embryo.outlook.prospects import Prospect
from reprodesk.engine.embryo.ranking.search import whose


class Couple(NamedTuple):
    """What one couple's page is made from."""

    whose: str
    facts: str
    words: CoupleWords | None
    note: str  # says why, if there are no words


def wants_pdf(arguments: Namespace) -> bool:
    suffix = check_out_suffix(arguments, ".xlsx", ".pdf")
    if suffix != ".pdf" and (arguments.language or arguments.clinic):
        raise Refusal("--language and --clinic are for the couple's page. Add --out X.pdf.")
    return suffix == ".pdf"


def refuse_too_many(count: int, things: str, option: str) -> None:
    if count > MOST_COUPLES:
        raise Refusal(
            f"A PDF is for at most {MOST_COUPLES} {things}, and the data has {count:,}. "
            f"Name one with {option}, or write X.xlsx."
        )


def with_embryos(prospect: Prospect) -> Couple:
    return Couple(whose(prospect.patient_id, prospect.cycle_ids[0]), "", of_her_embryos(prospect), prospect.note)


def before_retrieval(retrieval: Row, forecast: Forecast) -> Couple:
    is_donated = has_donated_eggs(retrieval)
    hers = whose("", retrieval["cycle_id"])
    if "patient_id" in retrieval:
        hers = whose(retrieval["patient_id"], "") + " · " + hers
    facts = went_by(retrieval, is_donated)
    return Couple(hers, facts, of_a_retrieval(forecast, is_donated), " ".join(forecast.reasons))


def write_pages(couples: Sequence[Couple], model: Model, record: Record, arguments: Namespace, job: Job) -> None:
    """One for each couple that has a chance."""
    without = [each for each in couples if each.words is None]
    if len(without) == len(couples):
        why = f" {without[0].whose}: {without[0].note}" if without else ""
        raise Refusal(f"No PDF was written, as there is no chance to give.{why}")
    start_qt()
    from reprodesk.ui.language import for_paper

    language = for_paper(arguments.language or "en")
    pages = []
    for done, couple in enumerate(couples):
        job.report("Writing the pages", done / len(couples))
        if couple.words:
            head = Letterhead(
                arguments.clinic or "", couple.whose, couple.facts, dt.date.today(), model, record.simulated
            )
            pages.append(couple_html(couple.words, head, language))
    write_pdf(arguments.out, pages, arguments.out.stem)
    left_out = " The others have no chance to give: see the column note." if without else ""
    say(f"Saved {arguments.out}, with a page for {len(pages):,} of {len(couples):,}.{left_out}")
