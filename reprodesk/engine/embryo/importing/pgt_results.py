"""Each embryo's PGT-A and PGT-M results, kept apart, and the same whatever order the files come in."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.data.pgt import (
    CARRIER,
    HARMLESS_CARRIER,
    IN_ORDER_OF_WEIGHT,
    RESULTS,
    WORDS_OF,
    own_words,
    parts_of_result,
)
from reprodesk.engine.embryo.data.tables import EMBRYO_ID, column, picked, places
from reprodesk.engine.embryo.importing.gathering import SHEET, cycle_tables, gathered, lists_embryos, say
from reprodesk.engine.sheets.grids import cell_text
from reprodesk.engine.sheets.plan import sheet_key
from reprodesk.engine.sheets.problems import Question
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

_TOLD_TOGETHER = {"pgt": ["pgt", "mosaic_level", "pgt_words"], "pgt_m": ["pgt_m", "pgt_m_words"]}
_CARRIERS = {
    "hold": tr("keep them on hold, to be settled cycle by cycle"),
    "recessive": tr("each of these conditions is recessive, so its carriers are unaffected"),
}


def settle_pgt_results(reading: Reading) -> None:
    tables = list(filter(lists_embryos, cycle_tables(reading)))
    for typed in tables:
        for name in WORDS_OF.keys() & set(typed.frame):
            _keep_own_words(typed, name)
        if "pgt" in typed.frame:
            _split_results(typed, reading)
        if "pgt_m" in typed.frame:
            _ask_about_carriers(typed, reading)
    for name in WORDS_OF:
        if len(telling := [typed for typed in tables if name in typed.frame]) > 1:
            _let_the_weightier_count(telling, name, reading)


def _keep_own_words(typed: TypedTable, name: str) -> None:
    cells, cell_of_row = typed.table.distinct(typed.column_of(name))
    first_rows = np.unique(cell_of_row, return_index=True)[1]
    results = typed.frame[name].iloc[first_rows].to_numpy(object, na_value=None)
    words = [own_words(name, cell_text(cell), result) for cell, result in zip(cells, results, strict=True)]
    if any(words):
        in_result = pd.Series(pd.array(words, "str").take(cell_of_row))
        typed.frame[WORDS_OF[name]] = column(typed.frame, WORDS_OF[name]).fillna(in_result)


def _split_results(typed: TypedTable, reading: Reading) -> None:
    """A cell may give a mosaic's level, or say that the embryo is affected."""
    frame = typed.frame
    codes, results = pd.factorize(frame["pgt"])
    parts = pd.DataFrame(map(parts_of_result, results), columns=["pgt", "mosaic_level", "pgt_m"], dtype="str")
    frame["pgt"] = picked(parts["pgt"], codes)
    if parts["pgt_m"].notna().any():
        frame["pgt_m"] = picked(parts["pgt_m"], codes).fillna(column(frame, "pgt_m"))
    level = picked(parts["mosaic_level"], codes)
    recorded = column(frame, "mosaic_level")
    is_mosaic = frame["pgt"] == "mosaic"
    contradicted = recorded.notna() & (level.notna() & (level != recorded) | (frame["pgt"] == "euploid"))
    if len(rows := np.flatnonzero(contradicted & typed.kept)):
        labels = {"label": FIELDS["pgt"].label, "other": FIELDS["mosaic_level"].label}
        message = tr("{label} disagrees with the column {other}.", **labels)
        reading.problems.append(typed.problem_at("pgt", rows, message))
    if is_mosaic.any():
        frame["mosaic_level"] = recorded.fillna(level)


def _ask_about_carriers(typed: TypedTable, reading: Reading) -> None:
    """The answer is not remembered, since the next family's condition may be dominant."""
    carriers = (typed.frame["pgt_m"] == CARRIER) & typed.kept
    if not len(rows := np.flatnonzero(carriers)):
        return
    message = tr(
        '{where}: "{cell}" is harmless only if the condition is recessive. Cycles with a carrier: {cycles}.',
        where=typed.address("pgt_m", rows[0]),
        cell=typed.table.text(rows[0], typed.column_of("pgt_m")),
        cycles=listed(typed.frame["cycle_id"][carriers].dropna().unique()),
    )
    question = Question(sheet_key(typed.table.sheet, CARRIER), _CARRIERS)
    if reading.ask(message, question, typed.place("pgt_m", rows)) == "recessive":
        typed.frame["pgt_m"] = typed.frame["pgt_m"].mask(carriers, HARMLESS_CARRIER)


def _let_the_weightier_count(tables: list[TypedTable], name: str, reading: Reading) -> None:
    """Where sheets differ, the rows of the others fall silent. Rows of one sheet that differ are refused later."""
    together = _TOLD_TOGETHER[name]
    rows = pd.concat([gathered(typed, [*EMBRYO_ID, *together]) for typed in tables], ignore_index=True)
    rows = rows.dropna(subset=[*EMBRYO_ID, name])
    result = (column(rows, "mosaic_level") + " " + rows[name]).where(rows[name] == "mosaic").fillna(rows[name])
    rows["weight"] = result.map({word: place for place, word in enumerate(IN_ORDER_OF_WEIGHT[name])})
    rows["words"] = column(rows, WORDS_OF[name])
    winners = rows.sort_values(["weight", "words"], ascending=False, kind="stable").drop_duplicates(EMBRYO_ID)
    winner = winners.iloc[places(rows[EMBRYO_ID], winners[EMBRYO_ID])].set_axis(rows.index)
    outweighed = rows[rows[SHEET] != winner[SHEET]]
    overruled = outweighed[name].isin(RESULTS) & (outweighed[name] != winner.loc[outweighed.index, name])
    message = tr("another sheet has a worse result for this embryo, and the worse counts.")
    say(reading, name, outweighed[overruled], message, blocking=False)
    for typed in tables:
        silent = places(typed.frame[EMBRYO_ID], outweighed.loc[outweighed[SHEET] == typed.table.sheet, EMBRYO_ID]) >= 0
        for each in set(together) & set(typed.frame):
            typed.frame[each] = typed.frame[each].mask(silent)
