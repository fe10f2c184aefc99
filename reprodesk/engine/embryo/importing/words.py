"""Cells that say more than one field can hold, or whose meaning only their whole column settles."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold
from reprodesk.engine.embryo.data import gardner
from reprodesk.engine.embryo.data.fields import ENDED, FIELDS, GARDNER_BY_DAY, NO, YES
from reprodesk.engine.embryo.data.notations import HCG_CUT_OFFS, NEGATIVE, POSITIVE, hcg_is_positive
from reprodesk.engine.embryo.data.oocytes import PRONUCLEI
from reprodesk.engine.embryo.data.tables import column
from reprodesk.engine.embryo.importing.gathering import cycle_tables
from reprodesk.engine.sheets.grids import cell_text
from reprodesk.engine.sheets.problems import Question, notice
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable
from reprodesk.engine.sheets.words import meanings

_CODES = {"0", "1", "2"}


def settle_words(reading: Reading) -> None:
    for typed in cycle_tables(reading):
        frame = typed.frame
        _settle_stage_or_letters(typed, reading)
        if "hcg" in frame:
            _settle_hcg(typed, reading)
        if "fertilisation" in frame:
            _complete(typed, "pronuclei", _pronuclei_of(typed), "fertilisation", reading)
        if "transferred" in typed.blank and "embryo_id" in frame:
            _status_from_marks(typed)


def _status_from_marks(typed: TypedTable) -> None:
    """Under Transferred, "discarded" says more than no."""
    cells, cell_of_row = typed.table.distinct(typed.column_of("transferred"))
    statuses = [meanings("status").get(fold(cell_text(cell))) for cell in cells]
    ended = pd.array([status if status in ENDED else None for status in statuses], "str")
    if not ended.isna().all():
        typed.frame["status"] = column(typed.frame, "status").fillna(pd.Series(ended.take(cell_of_row)))


def _each(values: pd.Series, read: Callable[[str], str | None]) -> pd.Series:
    return values.map({value: read(value) for value in values.dropna().unique()}).astype("str")


def _pronuclei_of(typed: TypedTable) -> pd.Series:
    """3PN stands for three or more, so it cannot disagree with a count of 4."""
    return typed.frame["fertilisation"].map(PRONUCLEI).astype(float).mask(column(typed.frame, "pronuclei") > 3)


def _complete(typed: TypedTable, name: str, values: pd.Series, source: str, reading: Reading) -> None:
    recorded = column(typed.frame, name)
    if len(rows := np.flatnonzero(recorded.notna() & values.notna() & (recorded != values) & typed.kept)):
        message = tr("{label} disagrees with the column {other}.", label=FIELDS[source].label, other=FIELDS[name].label)
        reading.problems.append(typed.problem_at(source, rows, message))
    if values.notna().any():
        typed.frame[name] = recorded.fillna(values)


def _settle_stage_or_letters(typed: TypedTable, reading: Reading) -> None:
    """BC is a cavitated blastocyst among ASEBIR's stages, and two letters among other pairs of letters."""
    names = [name for name in ("gardner", *GARDNER_BY_DAY.values()) if name in typed.frame]
    cells = [cell_text(cell) for name in names for cell in typed.table.distinct(typed.column_of(name))[0]]
    spelled = {grade for name in names for grade in typed.frame[name].dropna().unique()}
    pairs = {grade for grade in spelled if gardner.has_only_letters(grade)}
    doubtful = {grade for grade in pairs if grade.endswith(gardner.STAGE_OR_LETTERS)}
    among_stages = any(map(gardner.names_a_stage, cells))
    among_pairs = pairs > doubtful
    if not doubtful or (among_pairs and not among_stages):
        return
    name = next(name for name in names if typed.frame[name].isin(doubtful).any())
    rows = np.flatnonzero(typed.frame[name].isin(doubtful))
    choices = {"stage": tr("a cavitated blastocyst, Gardner's 2"), "letters": tr("ICM B and trophectoderm C")}
    question = Question("grade-bc", choices, "stage" if among_stages and not among_pairs else "")
    message = f"{typed.address(name, rows[0])}: " + tr('"BC" alone can be a stage or two letters.')
    if reading.ask(message, question, typed.place(name, rows)) == "stage":
        as_stage = {grade: grade.replace(gardner.STAGE_OR_LETTERS, gardner.CAVITATED) for grade in doubtful}
        for name in names:
            typed.frame[name] = typed.understood[typed.column_of(name)] = typed.frame[name].replace(as_stage)


def _settle_hcg(typed: TypedTable, reading: Reading) -> None:
    """Words go to `hcg_positive`, and so does what each value means at the lab's cut-off."""
    frame = typed.frame
    by_word = frame["hcg"].map({POSITIVE: YES, NEGATIVE: NO}).astype("str")
    frame["hcg"] = frame["hcg"].mask(by_word.notna())
    told = column(frame, "hcg_positive").fillna(by_word)
    _ask_about_hcg_codes(typed, told.isna(), reading)
    borderline = [
        value for value in frame["hcg"].dropna().unique() if value[0].isdigit() and hcg_is_positive(value) is None
    ]
    cut_off = None
    if len(rows := np.flatnonzero(frame["hcg"].isin(borderline) & told.isna() & typed.kept)):
        cut_off = _ask_cut_off(typed, rows, reading)
    words = {True: YES, False: NO, None: None}
    frame["hcg_positive"] = told.fillna(_each(frame["hcg"], lambda value: words[hcg_is_positive(value, cut_off)]))
    if len(rows := np.flatnonzero(frame["hcg"].notna() & frame["hcg_positive"].isna())):
        message = tr("this hCG could be positive or negative, so it counts as not known.")
        reading.problems.append(notice(f"{typed.address('hcg', rows[0])}: {message}", typed.place("hcg", rows)))


def _ask_about_hcg_codes(typed: TypedTable, undecided: pd.Series, reading: Reading) -> None:
    """Taken as levels, a 1 for yes and a 0 for no would make every transfer a failure."""
    levels = typed.frame["hcg"][typed.kept].dropna()
    rows = np.flatnonzero(typed.frame["hcg"].isin(_CODES - {"0"}) & undecided & typed.kept)
    if not len(rows) or not levels.isin(_CODES).all():
        return
    message = tr(
        '{where}: "{header}" has no number above 2, so it may hold codes. If it does, read it as "{label}" '
        "(hcg_positive).",
        where=typed.address("hcg", rows[0]),
        header=typed.header("hcg"),
        label=FIELDS["hcg_positive"].label,
    )
    question = Question("hcg-levels", {"levels": tr("they are levels in IU/L, and so all negative")})
    reading.ask(message, question, typed.place("hcg", rows))


def _ask_cut_off(typed: TypedTable, rows: np.ndarray, reading: Reading) -> float:
    message = tr(
        "{where}: an hCG of {value} is positive in some labs and negative in others. What is your cut-off?",
        where=typed.address("hcg", rows[0]),
        value=typed.frame["hcg"][rows[0]],
    )
    choices = {str(value): tr("positive from {value} IU/L", value=value) for value in HCG_CUT_OFFS}
    # A lab that writes its negative tests as "<5" has said where they end.
    bounds = {value[1:] for value in typed.frame["hcg"].dropna() if value.startswith("<")}
    default = bounds.pop() if len(bounds) == 1 and bounds <= set(choices) else ""
    return float(
        reading.ask(message, Question("hcg-cut-off", choices, default), typed.place("hcg", rows)) or HCG_CUT_OFFS[0]
    )
