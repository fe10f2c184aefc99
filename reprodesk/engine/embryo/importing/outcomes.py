"""Reducing the ways of writing an outcome to `pregnant` and, where it is known, `n_implanted`."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.stats import chi2_contingency

from reprodesk.engine.core.fields import Kind, Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.data.cohort import Cohort, column
from reprodesk.engine.embryo.data.fields import FIELDS, NO, YES
from reprodesk.engine.embryo.importing.joining import Joined, name_cycles
from reprodesk.engine.embryo.importing.transfers import OUTCOME_FIELDS, per_cycle
from reprodesk.engine.sheets.problems import Problem, Question, warning

_MOST_BLANK = 1 / 5
# No feature known before a transfer comes near this (Cramér's V with the outcome; age reaches about 0.25).
_GIVEAWAY_STRENGTH = 0.5


def settle_outcomes(joined: Joined) -> None:
    cycles = joined.cycles
    sent, pregnant = cycles["n_transferred"], column(cycles, "pregnant")
    count = column(cycles, "n_implanted")
    for name, other in (("success_rate", _count_from_rate(joined)), ("embryo_outcome", _count_from_fates(joined))):
        differing = cycles.index[(count.clip(upper=sent) - other.clip(upper=sent)).abs() > 0]
        if len(differing):
            label, named = FIELDS[name].label, name_cycles(differing)
            message = tr("{label} disagrees with the other outcome column in {cycles}.", label=label, cycles=named)
            joined.say_of_cycles("n_implanted" if "n_implanted" in cycles else "success_rate", differing, message)
        count = count.fillna(other)
    some_known = per_cycle(joined, column(joined.embryos, "embryo_outcome") == YES) > 0
    pregnant = pregnant.mask(some_known & pregnant.isna(), YES)
    source = next((name for name in OUTCOME_FIELDS if name in cycles), "cycle_id")

    def note(which: pd.Series, message: str, name: str = source) -> None:
        if which.any():
            ids = cycles.index[which]
            joined.say_of_cycles(name, ids, message.format(cycles=name_cycles(ids)), False)

    by_count = pd.Series(np.where(count > 0, YES, NO), cycles.index, "str").where(count.notna())
    note(
        by_count.notna() & pregnant.notna() & (by_count != pregnant),
        tr("Pregnant disagrees with the number implanted in {cycles}. The number was used."),
        "pregnant",
    )
    pregnant = by_count.fillna(pregnant)
    note(
        (count > sent) & (sent > 0),
        tr(
            "more sacs than embryos transferred in {cycles}: taken as identical twinning, and capped at the number "
            "transferred."
        ),
    )
    note(
        (pregnant == YES) & ~(sent > 0),
        tr("a pregnancy with no recorded transfer in {cycles}; it does not teach the model."),
    )
    note(
        (pregnant == NO) & sent.isna(),
        tr("a failure with no recorded transfer in {cycles}; it does not teach the model."),
    )
    failed = _failures_left_blank(joined, pregnant)
    presumed = joined.embryos["cycle_id"].isin(cycles.index[failed & sent.isna()])
    joined.embryos["transferred"] = joined.embryos["transferred"].mask(presumed, YES)
    sent = cycles["n_transferred"] = sent.mask(failed & sent.isna(), per_cycle(joined, presumed))
    pregnant = pregnant.mask(failed, NO)
    cycles["pregnant"] = pregnant.mask(~(sent > 0) & (pregnant == NO))  # nothing transferred, nothing failed
    cycles["n_implanted"] = count.clip(upper=sent).mask(pregnant == NO, 0).where(sent > 0)
    joined.cycles = cycles.drop(columns="success_rate", errors="ignore")
    joined.embryos = joined.embryos.drop(columns="embryo_outcome", errors="ignore")


def _count_from_rate(joined: Joined) -> pd.Series:
    cycles = joined.cycles
    rate, sent = column(cycles, "success_rate"), cycles["n_transferred"]
    exact = (rate * sent).where(sent > 0)
    # A third may be written 0.3, but a rate that is not zero cannot mean none.
    uneven = ((exact - exact.round()).abs() > 0.051 * sent) | ((exact > 0) & (exact.round() == 0))
    if uneven.any():
        first = uneven.idxmax()
        message = tr(
            "a success rate of {rate:g} is no whole number of the {sent:.0f} transferred, in {cycles}.",
            rate=rate[first],
            sent=sent[first],
            cycles=name_cycles(cycles.index[uneven]),
        )
        joined.say_of_cycles("success_rate", cycles.index[uneven], message)
    return exact.round()


def _count_from_fates(joined: Joined) -> pd.Series:
    fate, transferred = column(joined.embryos, "embryo_outcome"), joined.embryos["transferred"] == YES
    joined.say_of_embryos(
        "embryo_outcome", (fate == YES) & ~transferred, tr("this embryo implanted but is not marked as transferred.")
    )
    sent = joined.cycles["n_transferred"]
    all_known = (per_cycle(joined, fate.notna() & transferred) == sent) & (sent > 0)
    return per_cycle(joined, fate == YES).where(all_known)


def _failures_left_blank(joined: Joined, pregnant: pd.Series) -> pd.Series:
    """Some registers write only the successes. Guessing wrong would double or halve every chance."""
    ids = joined.cycles.index
    transfers = (joined.cycles["n_transferred"] > 0) | ids.isin(joined.presumed)
    blank, has_a_cell = transfers & pregnant.isna(), np.zeros(len(ids), bool)
    if not blank.any():
        return blank
    for typed in joined.reading.used:
        # A sheet of nothing but outcomes may leave the failures off altogether.
        only_outcomes = all(each.role in (Role.IDENTITY, Role.OUTCOME) for each in typed.fields)
        for name in {*OUTCOME_FIELDS, "embryo_outcome"} & set(typed.frame):
            has_a_cell |= only_outcomes or ids.isin(typed.frame["cycle_id"])
            blank &= ~ids.isin(typed.frame.loc[~typed.blank[name] & typed.kept, "cycle_id"])
    blank &= has_a_cell
    if not blank.any():
        return blank
    transfers &= has_a_cell
    message = tr(
        "The outcome is blank for {blank:,} of {transfers}.",
        blank=blank.sum(),
        transfers=counted(transfers.sum(), "transfer"),
    )
    question = Question("blank-outcome", {"pending": tr("not known yet"), "failed": tr("no pregnancy")})
    if blank.sum() <= _MOST_BLANK * transfers.sum() or pregnant.isna().all():
        answer = joined.reading.ask(message, replace(question, default="pending"))
    else:
        answer = joined.reading.ask(f"{message} {tr('Does blank mean failed or pending?')}", question)
    return blank & (answer == "failed")


def warn_of_giveaways(cohort: Cohort) -> list[Problem]:
    """Notices for added columns whose values, or whose being filled in at all, all but state the outcome."""
    if not cohort.own_fields:
        return []
    rows = cohort.flat
    rows = rows[rows["pregnant"].notna() & (rows["transferred"] != NO)].drop_duplicates("cycle_id")
    notices = []
    for field in cohort.own_fields:
        values = rows[field.name]
        if field.kind is Kind.NUMBER and values.nunique() > 10:
            values = np.ceil(values.rank(pct=True) * 10)
        groups = pd.Series(pd.factorize(values)[0], rows.index)
        groups = groups.where(groups.map(groups.value_counts()) >= 5, -2)
        counts = pd.crosstab(groups, rows["pregnant"])
        if min(counts.shape) > 1:
            test = chi2_contingency(counts, correction=False)
            if (test.statistic - test.dof) / len(rows) > _GIVEAWAY_STRENGTH**2 and test.pvalue < 0.001:
                message = tr(
                    '"{name}" all but gives the outcome away. If it is known only after the transfer, '
                    "ignore it, or the model will look far better than it is.",
                    name=field.name,
                )
                notices.append(warning(message))
    return notices
