"""Settling which embryos were transferred, and how many."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.cohort import column
from reprodesk.engine.embryo.data.fields import NO, YES
from reprodesk.engine.embryo.importing.joining import ROW, SHEET, Joined, name_cycles
from reprodesk.engine.sheets.problems import Question, notice

OUTCOME_FIELDS = ("n_implanted", "success_rate", "pregnant")


def per_cycle(joined: Joined, flags: pd.Series) -> pd.Series:
    """How many of each cycle's embryos are flagged."""
    counts = joined.embryos.loc[flags, "cycle_id"].value_counts()
    return counts.reindex(joined.cycles.index, fill_value=0)


def settle_transfers(joined: Joined) -> None:
    cycles, embryos = joined.cycles, joined.embryos
    stated = column(cycles, "n_transferred")
    has_outcome = pd.concat([column(cycles, name) for name in OUTCOME_FIELDS], axis=1).notna().any(axis=1)
    marks = column(embryos, "transferred")
    if marks.isna().all():
        marks = _infer_marks(joined, stated, has_outcome)

    marked = per_cycle(joined, marks == YES) + joined.left_out_transferred.reindex(cycles.index, fill_value=0)
    unmarked = marks.isna() & embryos["cycle_id"].map(marked > 0).astype(bool)
    blank = _left_blank(joined)
    joined.say_of_embryos(
        "transferred",
        unmarked & ~blank & embryos["cycle_id"].map(stated).isna(),
        tr(
            "it is not known whether this embryo was transferred, nor how many of its cycle were. Give one "
            "or the other."
        ),
    )
    if not (marks == NO).any() and (marks == YES).any() and "transferred" in embryos:  # only the yeses are marked
        unmarked |= marks.isna() & embryos["cycle_id"].map(~has_outcome & ~(stated > 0)).astype(bool) & blank
    joined.say_of_embryos("transferred", unmarked, tr("blanks under Transferred were read as no."), False)
    embryos["transferred"] = marks = marks.mask(unmarked, NO)

    passed_over = per_cycle(joined, marks == NO)
    differing = (marked > stated) | ((marked < stated) & (passed_over > 0))
    if differing.any():
        first = differing.idxmax()
        message = tr(
            "cycle {cycle_id} has {stated:.0f} transferred, but {marked} of its embryos marked as transferred.",
            cycle_id=first,
            stated=stated[first],
            marked=marked[first],
        )
        if differing.sum() > 1:
            message += " " + tr("The counts differ in {cycles}.", cycles=name_cycles(cycles.index[differing]))
        joined.say_of_cycles("n_transferred", cycles.index[differing], message)
    short = cycles.index[(marked < stated) & (marked > 0) & ~differing]
    if len(short):
        message = tr(
            "some embryos transferred in {cycles} are not listed, and count as ungraded.", cycles=name_cycles(short)
        )
        joined.say_of_cycles("n_transferred", short, message, blocking=False)

    cycles["n_transferred"] = stated.fillna(marked.where(marked + passed_over > 0))
    if cycles["n_transferred"].isna().all() and has_outcome.any() and not len(embryos):
        cycles["n_transferred"] = 1.0
        message = tr("The number of embryos transferred is not given, so each transfer counts as a single one.")
        joined.reading.problems.append(notice(message))


def _left_blank(joined: Joined) -> pd.Series:
    """Embryos with nothing under Transferred, as opposed to a mark such as "?"."""
    blank = pd.Series(True, joined.embryos.index)
    for typed in joined.reading.used:
        if "transferred" in typed.blank and "embryo_id" in typed.frame:
            here = joined.embryos[SHEET] == typed.table.sheet
            blank[here] = typed.blank["transferred"][joined.embryos.loc[here, ROW]]
    return blank


def _infer_marks(joined: Joined, stated: pd.Series, has_outcome: pd.Series) -> pd.Series:
    """For a file with no Transferred column."""
    embryos = joined.embryos

    def marks(transferred: pd.Series, otherwise: str | None = None) -> pd.Series:
        return pd.Series(np.where(transferred, YES, np.array(otherwise, object)), embryos.index, "str")

    status, fate = column(embryos, "status"), column(embryos, "embryo_outcome")
    if (status == "transferred").any():
        return marks(status == "transferred", NO)
    listed = per_cycle(joined, embryos["embryo_id"].notna())
    past = (has_outcome | (stated > 0) | (per_cycle(joined, fate.notna()) > 0)) & (listed > 0) & (stated != 0)
    of_past_cycle = embryos["cycle_id"].map(past).astype(bool)
    if not past.any():
        return marks(of_past_cycle)
    silent = ~past & (listed > 0) & stated.isna()
    if (listed <= stated.fillna(1))[past].all():
        joined.presumed = listed.index[silent & (listed == 1)].tolist()
        message = tr("No cycle lists more embryos than it transferred, so all are taken as transferred.")
        joined.reading.problems.append(notice(message))
        return marks(of_past_cycle)
    choices = {"all": tr("every row was transferred"), "unknown": tr("it is not known which were")}
    answer = joined.reading.ask(tr("No column says which embryos were transferred."), Question("transferred", choices))
    joined.presumed = listed.index[silent & (answer == "all")].tolist()
    return marks(of_past_cycle & (answer == "all"))
