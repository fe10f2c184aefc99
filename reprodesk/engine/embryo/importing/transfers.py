"""Settling which embryos were transferred, and how many."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import FIELDS, NO, YES
from reprodesk.engine.embryo.data.record import empty_record
from reprodesk.engine.embryo.data.tables import any_recorded, column
from reprodesk.engine.embryo.importing.day_zero import say_no_transfer
from reprodesk.engine.embryo.importing.gathering import ROW, SHEET, name_cycles
from reprodesk.engine.embryo.importing.joining import BESIDE, OUTCOMES, Joined
from reprodesk.engine.sheets.problems import Question, notice


def settle_transfers(joined: Joined) -> None:
    transfers, embryos = joined.transfers, joined.embryos
    stated = column(transfers, "n_transferred")
    no_size_given = stated.isna().all()
    has_outcome = pd.Series(any_recorded(transfers, OUTCOMES))
    marks = column(embryos, "transferred")
    on_day_zero = say_no_transfer(joined.mentions, joined.reading).groupby(joined.mentions[BESIDE]).all()
    none_sent = on_day_zero.reindex(transfers.index, fill_value=False) & (joined.per_transfer(marks == YES) == 0)
    stated = stated.mask(stated.isna() & none_sent, 0)
    if marks.isna().all():
        marks = _infer_marks(joined, stated, has_outcome).mask(say_no_transfer(embryos, joined.reading), NO)
    marked = joined.per_transfer(marks == YES) + joined.left_out
    embryos["transferred"] = marks = _with_blanks_settled(joined, marks, marked > 0, has_outcome)
    passed_over = joined.per_transfer(marks == NO)
    _check_counts(joined, stated, marked, passed_over)
    transfers["n_transferred"] = stated.fillna(marked.where(marked + passed_over > 0))
    if no_size_given and has_outcome.any() and not len(embryos):
        joined.gives_no_sizes = True
        transfers["n_transferred"] = stated.fillna(1.0)  # until the outcomes are settled; see `settle_unstated_sizes`


def settle_unstated_sizes(joined: Joined) -> None:
    """Double transfers taken for singles would raise every embryo's chance. What the workspace knows comes first."""
    if not joined.gives_no_sizes:
        return
    transfers = joined.transfers
    held = joined.held or empty_record()
    cycle_ids = transfers["cycle_id"]
    sizes = held.transfers["n_transferred"]
    told_apart = cycle_ids.isin(held.embryos["cycle_id"]) | cycle_ids.isin(held.transfers.loc[sizes > 1, "cycle_id"])
    took_place = transfers["n_transferred"] > 0
    answer = None
    if (took_place & ~told_apart & ~cycle_ids.isin(held.transfers.loc[held.done, "cycle_id"])).any():
        choices = {
            "single": tr("each transfer was of one embryo"),
            "unknown": tr("it is not known, so these do not teach the model"),
        }
        message = tr("No column says how many embryos were transferred.")
        answer = joined.reading.ask(message, Question("transfer-size", choices))
    transfers["n_transferred"] = transfers["n_transferred"].mask(took_place & (told_apart | (answer != "single")))


def _with_blanks_settled(joined: Joined, marks: pd.Series, any_marked: pd.Series, has_outcome: pd.Series) -> pd.Series:
    """Beside an embryo that is marked as transferred, a blank means no."""
    stated = column(joined.transfers, "n_transferred")
    blank = _left_blank(joined)
    unmarked = marks.isna() & joined.per_embryo(any_marked)
    joined.say_of_embryos(
        "transferred",
        unmarked & ~blank & joined.per_embryo(stated.isna()),
        tr(
            "it is not known whether this embryo was transferred, nor how many of its cycle were. Give one "
            "or the other."
        ),
    )
    only_yeses = not (marks == NO).any() and (marks == YES).any() and "transferred" in joined.embryos
    if only_yeses:
        unmarked |= marks.isna() & joined.per_embryo(~has_outcome & ~(stated > 0)) & blank
    joined.say_of_embryos("transferred", unmarked, tr("blanks under Transferred were read as no."), False)
    return marks.mask(unmarked, NO)


def _check_counts(joined: Joined, stated: pd.Series, marked: pd.Series, passed_over: pd.Series) -> None:
    cycle_ids = joined.transfers["cycle_id"]
    differing = (marked > stated) | ((marked < stated) & (passed_over > 0))
    if differing.any():
        first = differing.idxmax()
        message = tr(
            "cycle {cycle_id} has {stated:.0f} transferred, but {marked} of its embryos marked as transferred.",
            cycle_id=cycle_ids[first],
            stated=stated[first],
            marked=marked[first],
        )
        if differing.sum() > 1:
            message += " " + tr("The counts differ in {cycles}.", cycles=name_cycles(cycle_ids[differing]))
        joined.say_of_transfers("n_transferred", differing, message + _hint_of_list(stated))
    short = (marked < stated) & (marked > 0) & ~differing
    if short.any():
        message = tr(
            "some embryos transferred in {cycles} are not listed, and count as ungraded.",
            cycles=name_cycles(cycle_ids[short]),
        )
        joined.say_of_transfers("n_transferred", short, message, blocking=False)


def _hint_of_list(stated: pd.Series) -> str:
    """Hardly any lab transfers four embryos, but many transfer embryo 4."""
    hint = tr(
        'If that column holds the embryos\' numbers, read it as "{label}" (embryo_ids).',
        label=FIELDS["embryo_ids"].label,
    )
    return f" {hint}" if (stated > 3).any() else ""


def _left_blank(joined: Joined) -> pd.Series:
    """Embryos with nothing under Transferred, as opposed to a mark such as "?"."""
    blank = pd.Series(True, joined.embryos.index)
    for typed in joined.reading.used:
        if "transferred" in typed.blank and "embryo_id" in typed.frame:
            here = joined.embryos[SHEET] == typed.table.sheet
            blank[here] = typed.blank["transferred"][joined.embryos.loc[here, ROW]]
    return blank


def _infer_marks(joined: Joined, stated: pd.Series, has_outcome: pd.Series) -> pd.Series:
    """For files that say in no other way which embryos were transferred."""
    embryos = joined.embryos

    def marks(transferred: pd.Series, otherwise: str | None = None) -> pd.Series:
        return pd.Series(np.where(transferred, YES, np.array(otherwise, object)), embryos.index, "str")

    status, fate = column(embryos, "status"), column(embryos, "embryo_outcome")
    if (status == "transferred").any():
        return marks(status == "transferred", NO)
    listed = joined.per_transfer(embryos["embryo_id"].notna())
    past = (has_outcome | (stated > 0) | (joined.per_transfer(fate.notna()) > 0)) & (listed > 0) & (stated != 0)
    of_past_transfer = joined.per_embryo(past)
    if not past.any():
        return marks(of_past_transfer)
    silent = ~past & (listed > 0) & stated.isna()
    if (listed <= stated.fillna(1))[past].all():
        joined.presumed = listed.index[silent & (listed == 1)].tolist()
        message = tr("No cycle lists more embryos than it transferred, so all are taken as transferred.")
        joined.reading.problems.append(notice(message))
        return marks(of_past_transfer)
    choices = {"all": tr("every row was transferred"), "unknown": tr("it is not known which were")}
    message = tr("No column says which embryos were transferred.") + _hint_of_list(stated)
    answer = joined.reading.ask(message, Question("transferred", choices))
    joined.presumed = listed.index[silent & (answer == "all")].tolist()
    return marks(of_past_transfer & (answer == "all"))
