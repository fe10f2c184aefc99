"""The Excel reports of a ranking and of predictions."""

from pathlib import Path

import pandas as pd
from openpyxl import Workbook

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import disclaimer, ordinal, percent
from reprodesk.engine.embryo.model import description
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.explanation import explain
from reprodesk.engine.embryo.ranking.headline import headline
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.embryo.ranking.search import cycle_line
from reprodesk.engine.reports.waterfall import Explanation
from reprodesk.engine.reports.workbook import PERCENT, Column, Sheet, about_sheet, workbook_at

MOST_PICTURES = 60
MOST_EXPLAINED = 2000
_RANKING = {
    "cycle_id": Column(tr("Cycle"), 12),
    "rank": Column(tr("Order"), 8, "0"),
    "embryo_id": Column(tr("Embryo"), 10, None, "#"),
    "morphology": Column(tr("Morphology"), 22),
    "asebir": Column("ASEBIR", 9),
    "pgt": Column("PGT", 16),
    "chance": Column(tr("Chance"), 10, PERCENT),
    "chance_low": Column(tr("{interval} from", interval=description.INTERVAL_NAME), 10, PERCENT),
    "chance_high": Column(tr("to"), 9, PERCENT),
    "chance_birth": Column(tr("Birth"), 9, PERCENT),
    "chance_euploid": Column(tr("Euploid, if tested"), 10, PERCENT),
    "p_best": Column(tr("Best in"), 9, "0%"),
    "viability": Column(tr("Viability"), 11, "0.000"),
    "against_grade": Column(tr("Against the grade"), 12),
    "note": Column(tr("Note"), 36),
}
_ONLY_IF_GIVEN = ("chance_birth", "chance_euploid")
_PREDICTIONS = {
    "cycle_id": Column(tr("Cycle"), 16),
    "n_transferred": Column(tr("Embryos transferred"), 14, "0"),
    "p_none": Column(tr("No pregnancy"), 16, PERCENT),
    "p_single": Column(tr("Singleton"), 14, PERCENT),
    "p_multiple": Column(tr("Twins or more"), 19, PERCENT),
    "note": Column(tr("Note"), 60),
}
_CONTRIBUTIONS = [
    *(Column(tr("Cycle"), 13), Column(tr("Embryo"), 10, None, "#"), Column(tr("Group"), 14)),
    *(Column(tr("Factor"), 32), Column(tr("Value"), 28), Column(tr("Contribution to the chance"), 17, "0.00%")),
]


def write_ranking_report(ranking: Ranking, path: Path, job: Job, stale: bool = False) -> None:
    model = ranking.model
    table = ranking.table
    simulated = ranking.simulated
    cycles = table["cycle_id"].unique()
    with workbook_at(path, job) as book:
        names = [name for name in _RANKING if name not in _ONLY_IF_GIVEN or table[name].notna().any()]
        sheet = Sheet(book, tr("Ranking##sheet"), [_RANKING[name] for name in names], simulated)
        sheet.title(
            tr("Embryo ranking: cycle {cycle_id}", cycle_id=cycles[0]) if len(cycles) == 1 else tr("Embryo ranking")
        )
        if len(cycles) == 1 or ranking.view.together:
            sheet.line(cycle_line(ranking.record.cycle(cycles[0]), ranking.record))
            sheet.heading(headline(ranking))
        changed = [tr("The data has changed since it was trained.")] if stale else []
        _introduce(
            sheet,
            " ".join([description.describe(model).plain_with_warnings, *changed]) if model else ranking.why_no_model,
        )
        _fill(sheet, table[names], table["cycle_id"] != table["cycle_id"].shift(), job)
        if model:
            _explanations(book, ranking, simulated, job)
            about_sheet(book, [*description.describe(model).facts, *description.MEANINGS.items()], simulated)


def write_prediction_report(model: Model, table: pd.DataFrame, path: Path, job: Job) -> None:
    with workbook_at(path, job) as book:
        sheet = Sheet(book, tr("Predictions"), list(_PREDICTIONS.values()), model.card.simulated)
        sheet.title(tr("Predicted outcome of each transfer"))
        _introduce(sheet, description.describe(model).plain_with_warnings)
        if "transfer_id" in table:
            table = table.assign(
                cycle_id=table["cycle_id"] + (f", {tr('transfer')} " + table["transfer_id"]).fillna("")
            )
        _fill(sheet, table[list(_PREDICTIONS)], pd.Series(True, table.index), job)
        about_sheet(book, description.describe(model).facts, model.card.simulated)


def _introduce(sheet: Sheet, about_the_model: str) -> None:
    sheet.line(about_the_model)
    sheet.line(disclaimer())
    sheet.gap()
    sheet.header()


def _fill(sheet: Sheet, table: pd.DataFrame, ruled: pd.Series, job: Job) -> None:
    for done, (values, rule) in enumerate(zip(table.itertuples(index=False), ruled, strict=True)):
        if done % 200 == 0:
            job.report(tr("Writing the report"), done / len(table))
        sheet.values(values, ruled=rule)


def _explanations(book: Workbook, ranking: Ranking, simulated: bool, job: Job) -> None:
    from reprodesk.engine.reports.pictures import waterfall_png

    embryos = ranking.table[ranking.table["chance"].notna()]
    if embryos.empty:
        return
    pictures = Sheet(book, tr("Waterfalls"), [Column("", 31)] * 4, simulated, upright=True)
    numbers = Sheet(book, tr("Contributions"), _CONTRIBUTIONS, simulated)
    for sheet, title, most in (
        (pictures, tr("Why each embryo has its chance"), MOST_PICTURES),
        (numbers, tr("SHAP contributions: the baseline and the factors add up to the chance"), MOST_EXPLAINED),
    ):
        sheet.title(title)
        if len(embryos) > most:
            sheet.warning(
                tr(
                    "The first {most:,} of {count:,} embryos. Export a cycle to see any other.",
                    most=most,
                    count=len(embryos),
                )
            )
        sheet.gap()
    numbers.header()
    embryos = embryos.head(MOST_EXPLAINED)
    for done, (row, embryo) in enumerate(embryos.iterrows()):
        job.report(tr("Explaining each embryo"), done / len(embryos))
        explanation = explain(ranking, row)
        _contributions(numbers, embryo, explanation)
        if done < MOST_PICTURES:
            heading = tr(
                "Cycle {cycle_id}, embryo {embryo}: {place}, with a chance of {chance}",
                cycle_id=embryo["cycle_id"],
                embryo=tag(embryo["embryo_id"]),
                place=ordinal(int(embryo["rank"])),
                chance=percent(embryo["chance"]),
            )
            pictures.picture(waterfall_png(explanation), 840, heading=heading)


def _contributions(sheet: Sheet, embryo: pd.Series, explanation: Explanation) -> None:
    ids = embryo["cycle_id"], embryo["embryo_id"]
    sheet.values([*ids, tr("Baseline##of a waterfall"), explanation.base_label, "", explanation.base], ruled=True)
    for each in explanation.contributions:
        sheet.values([*ids, each.group, each.label, each.shown, each.shap])
    sheet.values([*ids, tr("Total"), explanation.prediction_label, "", explanation.prediction], bold=True)
