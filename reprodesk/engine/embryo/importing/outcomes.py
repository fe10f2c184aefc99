"""Reducing the ways of writing an outcome to the rungs of the ladder, and asking what a blank means."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.data.fields import FIELDS, NO, YES
from reprodesk.engine.embryo.data.outcomes import HCG, LADDER, NEAREST_TO_IMPLANTING, SAC, Outcomes, Rung
from reprodesk.engine.embryo.data.tables import column
from reprodesk.engine.embryo.importing.gathering import cycle_tables, name_cycles
from reprodesk.engine.embryo.importing.joining import BESIDE, NOT_BLANK, OUTCOMES, Joined
from reprodesk.engine.sheets.problems import Question

_MOST_BLANK = 1 / 5
_MOST_TWINNING = 1 / 10  # of pregnancies; about 1 in 50 is usual


def settle_outcomes(joined: Joined) -> None:
    transfers = joined.transfers
    source = next((name for name in OUTCOMES if name in joined.mentions), "cycle_id")
    main_rung = _main_rung(joined)
    _count_sacs(joined)
    for rung in LADDER:
        _settle_word_against_count(joined, rung)
    sent = transfers["n_transferred"]
    outcomes = Outcomes.of(transfers)
    passed = pd.Series((outcomes.reached == 1).any(axis=1))
    failed = pd.Series(outcomes.begun) & ~passed
    _ask_about_twinning(joined, passed)
    for which, message in (
        (
            pd.Series(outcomes.contradictory),
            tr(
                "the outcomes contradict each other in {cycles}, as a sac after a negative hCG does. "
                "Those do not teach the model."
            ),
        ),
        (
            passed & ~(sent > 0),
            tr("a pregnancy with no recorded transfer in {cycles}; it does not teach the model."),
        ),
        (
            failed & sent.isna(),
            tr("a failure with no recorded transfer in {cycles}; it does not teach the model."),
        ),
    ):
        _note(joined, which, source, message)
    _fail_the_blanks(joined, outcomes, main_rung)
    nothing_to_fail = ~(transfers["n_transferred"] > 0) & ~passed
    for name in [name for name in OUTCOMES if name in transfers]:
        transfers[name] = transfers[name].mask(nothing_to_fail)


def _note(joined: Joined, which: pd.Series, name: str, message: str) -> None:
    if which.any():
        named = name_cycles(joined.transfers.loc[which, "cycle_id"])
        joined.say_of_transfers(name, which, message.format(cycles=named), blocking=False)


def _main_rung(joined: Joined) -> int:
    """The one that a blank is taken to be about."""
    filled = {name for name in OUTCOMES if column(joined.transfers, name).notna().any()}
    if filled & {"success_rate", "pregnancy_outcome"}:
        return SAC
    return next((place for place in NEAREST_TO_IMPLANTING if filled & _columns_of(LADDER[place])), SAC)


def _columns_of(rung: Rung) -> set[str]:
    return {rung.reached, rung.counted}


def _count_sacs(joined: Joined) -> None:
    transfers = joined.transfers
    sent = transfers["n_transferred"]
    count = column(transfers, "n_implanted")
    for name, other in (("success_rate", _count_from_rate(joined)), ("embryo_outcome", _count_from_fates(joined))):
        if (differing := (count.clip(upper=sent) - other.clip(upper=sent)).abs() > 0).any():
            label = FIELDS[name].label
            named = name_cycles(transfers.loc[differing, "cycle_id"])
            message = tr("{label} disagrees with the other outcome column in {cycles}.", label=label, cycles=named)
            joined.say_of_transfers("n_implanted" if "n_implanted" in transfers else "success_rate", differing, message)
        count = count.fillna(other)
    some_known = joined.per_transfer(column(joined.embryos, "embryo_outcome") == YES) > 0
    pregnant = column(transfers, "pregnant")
    transfers["pregnant"] = pregnant.mask(some_known & pregnant.isna() & count.isna(), YES)
    transfers["n_implanted"] = count


def _ask_about_twinning(joined: Joined, passed: pd.Series) -> None:
    """A few embryos split. Where many seem to, a column holds codes, or counts something else."""
    transfers = joined.transfers
    split = (transfers["n_implanted"] > transfers["n_transferred"]) & (transfers["n_transferred"] > 0)
    if split.sum() <= max(2, _MOST_TWINNING * passed.sum()):
        message = tr("more sacs than embryos transferred in {cycles}: taken as identical twinning.")
        _note(joined, split, "n_implanted", message)
    elif not joined.gives_no_sizes:
        message = tr(
            "more sacs than embryos transferred in {cycles}, far more often than embryos split. Check what the two "
            "columns count, or give their codes a meaning.",
            cycles=name_cycles(transfers.loc[split, "cycle_id"]),
        )
        question = Question("more-sacs", {"twins": tr("they are identical twins")})
        joined.ask_of_transfers("n_implanted", split, message, question)


def _settle_word_against_count(joined: Joined, rung: Rung) -> None:
    transfers = joined.transfers
    if rung.counted not in transfers or rung.reached not in transfers:
        return
    count, said = transfers[rung.counted], transfers[rung.reached]
    differing = count.notna() & said.notna() & ((count > 0) != (said == YES))
    if not differing.any():
        return
    message = tr(
        "{label} disagrees with {count} in {cycles}.",
        label=FIELDS[rung.reached].label,
        count=FIELDS[rung.counted].label,
        cycles=name_cycles(transfers.loc[differing, "cycle_id"]),
    )
    choices = {"count": tr("the number is right"), "word": tr("the yes or no is right")}
    answer = joined.ask_of_transfers(rung.reached, differing, message, Question(f"{rung.name}-from", choices))
    overruled = rung.counted if answer == "word" else rung.reached
    transfers[overruled] = transfers[overruled].mask(differing)


def _count_from_rate(joined: Joined) -> pd.Series:
    transfers = joined.transfers
    rate = column(transfers, "success_rate")
    sent = transfers["n_transferred"]
    exact = (rate * sent).where(sent > 0)
    # A third may be written 0.3, but a rate that is not zero cannot mean none.
    uneven = ((exact - exact.round()).abs() > 0.051 * sent) | ((exact > 0) & (exact.round() == 0))
    if uneven.any():
        first = uneven.idxmax()
        message = tr(
            "a success rate of {rate:g} is no whole number of the {sent:.0f} transferred, in {cycles}.",
            rate=rate[first],
            sent=sent[first],
            cycles=name_cycles(transfers.loc[uneven, "cycle_id"]),
        )
        joined.say_of_transfers("success_rate", uneven, message)
    return exact.round()


def _count_from_fates(joined: Joined) -> pd.Series:
    fate = column(joined.embryos, "embryo_outcome")
    transferred = joined.embryos["transferred"] == YES
    joined.say_of_embryos(
        "embryo_outcome", (fate == YES) & ~transferred, tr("this embryo implanted but is not marked as transferred.")
    )
    sent = joined.transfers["n_transferred"]
    all_known = (joined.per_transfer(fate.notna() & transferred) == sent) & (sent > 0)
    return joined.per_transfer(fate == YES).where(all_known)


def _fail_the_blanks(joined: Joined, outcomes: Outcomes, rung: int) -> None:
    """Some registers write only the successes. Guessing wrong would double or halve every chance."""
    transfers = joined.transfers
    taken_place = ((transfers["n_transferred"] > 0) | transfers.index.isin(joined.presumed)) & _has_a_cell(joined)
    awaited = joined.mentions.loc[joined.mentions[NOT_BLANK], BESIDE]
    # A later rung that is filled in, as 0 births, does not make the main one any less blank.
    silent = ~transfers.index.isin(awaited) | outcomes.begun
    blank = taken_place & silent & np.isnan(outcomes.reached[:, [HCG, rung]]).all(axis=1)
    if not blank.any():
        return
    message = tr(
        "The outcome is blank for {blank:,} of {transfers}.",
        blank=blank.sum(),
        transfers=counted(taken_place.sum(), "transfer"),
    )
    question = Question("blank-outcome", {"pending": tr("not known yet"), "failed": tr("no pregnancy")})
    if blank.sum() <= _MOST_BLANK * taken_place.sum() or not outcomes.begun.any():
        answer = joined.reading.ask(message, replace(question, default="pending"))
    else:
        answer = joined.reading.ask(f"{message} {tr('Does blank mean failed or pending?')}", question)
    if answer == "failed":
        sent = transfers["n_transferred"]
        presumed = joined.per_embryo(blank & sent.isna())
        joined.embryos["transferred"] = joined.embryos["transferred"].mask(presumed, YES)
        transfers["n_transferred"] = sent.mask(blank & sent.isna(), joined.per_transfer(presumed))
        name = LADDER[rung].reached
        transfers[name] = column(transfers, name).mask(blank, NO)


def _has_a_cell(joined: Joined) -> np.ndarray:
    """The transfers whose cycle is on a sheet with an outcome column."""
    found = np.zeros(len(joined.transfers), bool)
    for typed in cycle_tables(joined.reading):
        if {*OUTCOMES, "embryo_outcome"} & set(typed.frame):
            # A sheet of nothing but outcomes may leave the failures off altogether.
            only_outcomes = all(each.role in (Role.IDENTITY, Role.OUTCOME) for each in typed.fields)
            found |= only_outcomes | joined.transfers["cycle_id"].isin(typed.frame["cycle_id"]).to_numpy()
    return found
