"""The one place that decides whether a scan gets a figure, or the reason for none."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.core.text import listed
from reprodesk.engine.scan.data import criteria
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.criteria import heartbeat
from reprodesk.engine.scan.data.fields import ENDED, FIELDS, IN_UTERUS, NO, UNLOCATED, YES, column, shown
from reprodesk.engine.scan.data.growth import LATEST_DAY, days_behind
from reprodesk.engine.scan.data.plausibility import maybe_centimetres
from reprodesk.engine.scan.data.signs import SIGNS
from reprodesk.engine.scan.data.timeline import in_whole_weeks
from reprodesk.engine.scan.model.description import in_brief
from reprodesk.engine.scan.model.fit import AVERAGE
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.scan.model.variables import BEYOND_THE_PAPER, recorded
from reprodesk.engine.stats.intervals import wilson

LEAST_WOMEN_ALIKE = 10
_MARGIN = 0.1  # of the range seen in training
_LEAST_SURE_SAC = 4  # mm: anything smaller and empty may be fluid beside an ectopic pregnancy
_LEAST_SAC_WITH_EMBRYO = 4
_MOST_EMBRYO_PAST_SAC = 15
_PLAIN_LAG = (-10, 6)  # days
_ROOM_FOR_HISTORY = 0.2  # how far her age and history may lift a chance above that of scans like hers
_FAR_APART = 0.25
_WIDEST_INTERVAL = 0.6
_FINDINGS = ("msd", "crl", "fetal_heart")


class Reason(StrEnum):
    """Why a scan gets no figure. The first that applies is the one given."""

    ECTOPIC = "ectopic"
    MULTIPLE = "multiple"
    NOT_IN_UTERUS = "not_in_uterus"
    CONTRADICTION = "contradiction"
    CRITERION = "criterion"
    ENDED = "ended"
    BLANK = "blank"
    UNIT = "unit"
    NO_MODEL = "no_model"
    OUT_OF_SCOPE = "out_of_scope"
    NOT_LEARNED = "not_learned"
    TOO_FEW = "too_few"
    UNRELIABLE = "unreliable"


# Beside any other reason, such as an ectopic pregnancy, what became of scans that look alike would mislead.
FOR_WANT_OF_EVIDENCE = (Reason.NOT_LEARNED, Reason.TOO_FEW, Reason.UNRELIABLE)
HEADLINES = {
    Reason.ECTOPIC: tr("Ectopic pregnancy recorded: needs urgent review"),
    Reason.MULTIPLE: tr("Twins or more: no figure"),
    Reason.NOT_IN_UTERUS: tr("Not shown to be in the uterus"),
    Reason.CONTRADICTION: tr("The findings contradict each other"),
    Reason.CRITERION: tr("Meets a criterion for miscarriage"),
    Reason.ENDED: tr("This pregnancy has ended"),
    Reason.BLANK: tr("A finding that could decide is blank"),
    Reason.UNIT: tr("Check the unit"),
    Reason.NO_MODEL: tr("No model can give a figure"),
    Reason.OUT_OF_SCOPE: tr("Outside what the model was trained on"),
    Reason.NOT_LEARNED: tr("A warning sign, so no figure"),
    Reason.TOO_FEW: tr("Too few scans like this one"),
    Reason.UNRELIABLE: tr("No reliable figure"),
}


class Rule(NamedTuple):
    """A reason for no figure, the scans that it applies to, and its words."""

    reason: Reason
    applies: pd.Series | Flags | bool
    why: str | pd.Series  # whole sentences, with what would mend it


def first_that_applies(rules: Iterator[Rule], index: pd.Index) -> pd.DataFrame:
    """Each scan's `reason` and `why`, both empty if no rule applies."""
    found = pd.DataFrame({"reason": "", "why": ""}, index, dtype="str")
    for rule in rules:
        rows = (found["reason"] == "") & rule.applies
        if rows.any():
            found["reason"] = found["reason"].mask(rows, rule.reason.value)
            found["why"] = found["why"].mask(rows, rule.why)
    return found


def before_the_figure(model: Model | None, cohort: Cohort, alike: pd.DataFrame) -> Iterator[Rule]:
    """`alike` has the tally of training scans like each one."""
    yield from _of_the_pregnancy(cohort)
    yield from _contradictions(cohort)
    by_rule = tr("The scan shows {finding}. The model gives no figure: the diagnosis is for a clinician to confirm.")
    yield Rule(Reason.CRITERION, cohort.criteria != "", cohort.criteria.map(lambda met: by_rule.format(finding=met)))
    outcomes = cohort.scans["viable"].groupby(cohort.pregnancies).transform("first")
    for outcome in ENDED:
        words = tr("a miscarriage") if outcome == NO else translated(outcome)
        yield Rule(Reason.ENDED, outcomes == outcome, tr("The outcome is recorded: {outcome}.", outcome=words))
    yield from _blanks(cohort, model is None or any(name in model.fields for name in _FINDINGS))
    yield from _units(cohort.scans)
    why = tr("An empty sac gets no figure until it is shown to be in the uterus. If it surely is, record the site.")
    yield Rule(Reason.NOT_IN_UTERUS, empty_sac_with_no_site(cohort), why)
    if model is None:
        yield Rule(Reason.NO_MODEL, True, tr("None is in use. The criteria for miscarriage were still checked."))
    else:
        yield from _of_the_model(model, cohort)
        yield from _beyond_training(model, cohort.scans)
        yield from _without_tallies(cohort) if model.tallies is None else _too_few(alike)


def of_the_figure(model: Model, cohort: Cohort, table: pd.DataFrame) -> Iterator[Rule]:
    """`table` has the chances and the tallies. With a warning sign, nothing may lift a chance above its kind's."""
    highest = np.array([wilson(*each).high for each in zip(table["like_viable"], table["like_scans"], strict=True)])
    room = np.where(cohort.signs.any(axis=1), 0, _ROOM_FOR_HISTORY)
    why = tr("The model's chance is higher than scans like this one bear out.")
    yield Rule(Reason.UNRELIABLE, (table["chance"] > highest + room) & (model.tallies is not None), why)
    apart = ((table["regression"] - table["trees"]).abs() >= _FAR_APART) & (model.fit.choice == AVERAGE)
    yield Rule(Reason.UNRELIABLE, apart, tr("The regression and the trees are far apart here."))
    vague = table["chance_high"] - table["chance_low"] > _WIDEST_INTERVAL
    yield Rule(Reason.UNRELIABLE, vague, tr("The chance could be almost anything. Record what is blank, if you can."))


def ectopic_not_excluded(cohort: Cohort) -> pd.Series:
    """Only a yolk sac or an embryo in the uterus proves that the pregnancy is there."""
    scans = cohort.scans
    embryo = (column(scans, "crl") > 0) | (column(scans, "embryo_seen") == YES) | (heartbeat(scans) == YES)
    located = column(scans, "pregnancy_site") != UNLOCATED
    return ~cohort.timeline.so_far((criteria.shows_yolk_sac(scans) | embryo) & located)


def empty_sac_with_no_site(cohort: Cohort) -> pd.Series:
    """Large enough to be a sac, but with nothing to say where it is."""
    has_site = column(cohort.scans, "pregnancy_site").isin([IN_UTERUS, UNLOCATED])
    return ectopic_not_excluded(cohort) & ~has_site & (column(cohort.scans, "msd") >= _LEAST_SURE_SAC)


def _of_the_pregnancy(cohort: Cohort) -> Iterator[Rule]:
    scans = cohort.scans
    why = tr("Unless it has been treated, tell a doctor now and follow your protocol. The model does not apply.")
    yield Rule(Reason.ECTOPIC, cohort.ectopic, why)
    # With twins, one row may describe either embryo, so the criteria are not applied either.
    yield Rule(Reason.MULTIPLE, cohort.multiple, tr("The model and the criteria here are for a single embryo."))
    sac = column(scans, "msd")
    site = column(scans, "pregnancy_site")
    no_embryo = ~(column(scans, "crl") > 0) & (heartbeat(scans) != YES) & (cohort.criteria == "")
    no_sac = ((sac == 0) | ((column(scans, "sacs") == 0) & sac.isna())) & no_embryo
    yield Rule(Reason.NOT_IN_UTERUS, site == UNLOCATED, tr("The pregnancy is recorded as of unknown location."))
    yield Rule(Reason.NOT_IN_UTERUS, no_sac, tr("No sac was seen in the uterus."))
    unproven = ectopic_not_excluded(cohort) & (site != IN_UTERUS) & no_embryo
    unmeasured = sac.isna() & (column(scans, "crl") == 0) & ~(column(scans, "sacs") > 0)
    why = tr("No sac, yolk sac or embryo is recorded. If a sac was seen, give its diameter.")
    yield Rule(Reason.NOT_IN_UTERUS, unproven & unmeasured, why)
    why = tr("An empty sac under 4 mm may be only fluid. If it is surely a sac in the uterus, record the site.")
    yield Rule(Reason.NOT_IN_UTERUS, unproven & (sac < _LEAST_SURE_SAC), why)


def _contradictions(cohort: Cohort) -> Iterator[Rule]:
    scans = cohort.scans
    sac = column(scans, "msd")
    embryo = column(scans, "crl")
    heart = heartbeat(scans)
    overfull = (sac < _LEAST_SAC_WITH_EMBRYO) | (embryo > np.minimum(2 * sac, sac + _MOST_EMBRYO_PAST_SAC))
    uncounted = (column(scans, "sacs") == 0) & criteria.has_a_length(scans)
    unordered = cohort.timeline.so_far(heart == YES) & ~cohort.timeline.follows(heart == YES)
    for applies, why in (
        (criteria.rate_contradicts_heartbeat(scans), tr("The heart rate and the heartbeat disagree. Correct one.")),
        ((embryo == 0) & (heart == YES), tr("A heartbeat is recorded with no embryo; check both.")),
        ((sac == 0) & (heart == YES), tr("A heartbeat is recorded with no sac. Check both, and the site.")),
        (uncounted, tr("The number of sacs is 0, but one is measured.")),
        ((embryo > 0) & overfull, tr("The sac is too small for its embryo. Check that both are in mm.")),
        ((sac > 0) & (column(scans, "mysd") > sac), tr("The yolk sac is larger than the sac. Check both.")),
        ((heart == NO) & unordered, tr("Another scan, which may be of the same day, shows a heartbeat. Date both.")),
    ):
        yield Rule(Reason.CONTRADICTION, applies, why)


def _blanks(cohort: Cohort, findings_are_expected: bool) -> Iterator[Rule]:
    """Nothing is imputed that could hide a criterion."""
    scans = cohort.scans
    sac = column(scans, "msd")
    embryo = column(scans, "crl")
    heart = heartbeat(scans)
    is_asked = cohort.timeline.so_far(sac.notna() | embryo.notna() | heart.notna()) | findings_are_expected
    why = tr("Record the heartbeat: with none, the scan may meet a criterion for miscarriage, or come close to one.")
    yield Rule(Reason.BLANK, heart.isna() & is_asked, why)
    why = tr("With no heartbeat, the crown–rump length decides. Record it, as 0 if no embryo was seen.")
    yield Rule(Reason.BLANK, (heart == NO) & embryo.isna(), why)
    yield Rule(Reason.BLANK, (embryo == 0) & sac.isna(), tr("With no embryo, the sac's diameter decides. Record it."))


def _units(scans: pd.DataFrame) -> Iterator[Rule]:
    embryo = column(scans, "crl")
    why = tr("The embryo is under 1 mm, too small to measure. Check that it is in mm.")
    yield Rule(Reason.UNIT, (embryo > 0) & (embryo < 1), why)
    for name in ("msd", "crl"):
        why = tr("{label} is very small for the dates. Check that it is in mm.", label=FIELDS[name].label)
        yield Rule(Reason.UNIT, maybe_centimetres(scans, name), why)


def _of_the_model(model: Model, cohort: Cohort) -> Iterator[Rule]:
    scans = cohort.scans
    if model.verdict and model.verdict.unfit:
        yield Rule(Reason.NO_MODEL, True, tr("This one failed its check. {verdict}", verdict=in_brief(model)))
    gestation = column(scans, "ga_lmp")
    uses_dates = "ga_lmp" in model.fields
    why = tr("The scan is after {days} days (10+0 weeks) by dates.", days=LATEST_DAY)
    yield Rule(Reason.OUT_OF_SCOPE, gestation > LATEST_DAY, why)
    yield Rule(Reason.OUT_OF_SCOPE, gestation.isna() & uses_dates, tr("The scan has no gestation by dates."))
    why = tr("Whole weeks can be 6 days short, which would flatter the size. Give the days too, as 7+3, or the dates.")
    yield Rule(Reason.OUT_OF_SCOPE, in_whole_weeks(scans) & (uses_dates and not model.card.whole_weeks), why)
    names = [each.name for each in model.fit.layout.variables]
    why = tr("Nothing is recorded for {labels}.", labels=listed((model.fields[name].label for name in names), 4, "or"))
    yield Rule(Reason.OUT_OF_SCOPE, np.logical_and.reduce([recorded(scans, name).isna() for name in names]), why)
    for key, sign in SIGNS.items():
        if model.tallies is None or sign.needs is None or not set(sign.needs) <= set(model.fields):
            why = tr("The scan shows {sign}, which this model cannot allow for.", sign=sign.words)
            yield Rule(Reason.NOT_LEARNED, cohort.signs[key], why)


def _beyond_training(model: Model, scans: pd.DataFrame) -> Iterator[Rule]:
    layout = model.fit.layout
    design = layout.design(layout.measured(scans))
    sentence = tr("{label} is {value}, and the scans that it learned from ran from {low} to {high}.")
    for index, (least, most) in enumerate(model.fit.typical.ranges.T):
        field = model.fields[layout.owners[index]]
        restates_another = field.name in layout.derived and field.name != "lag_msd"
        if restates_another or field.name in BEYOND_THE_PAPER:  # those are judged as warning signs
            continue
        values = pd.Series(design[:, index], scans.index)
        margin = _MARGIN * (most - least)
        beyond = (values < least - margin) | (values > most + margin)
        facts = {"label": field.label, "low": shown(field, float(least)), "high": shown(field, float(most))}
        why = {row: sentence.format(value=shown(field, value), **facts) for row, value in values[beyond].items()}
        yield Rule(Reason.OUT_OF_SCOPE, beyond, pd.Series(why, dtype="str"))


def _too_few(alike: pd.DataFrame) -> Iterator[Rule]:
    why = tr("A figure needs {least} women with such a scan in training.", least=LEAST_WOMEN_ALIKE)
    yield Rule(Reason.TOO_FEW, alike["like_women"] < LEAST_WOMEN_ALIKE, why)


def _without_tallies(cohort: Cohort) -> Iterator[Rule]:
    """A model of format 1 or 2 has no descent to the criteria, and no count of the scans that it learned from."""
    scans = cohort.scans
    lag = days_behind(scans)
    near_a_criterion = (column(scans, "crl") > 0) | (column(scans, "msd") >= criteria.SUSPICIOUS_SAC)
    unusual = ((heartbeat(scans) == NO) & near_a_criterion) | (lag.notna() & ~lag.between(*_PLAIN_LAG))
    why = tr("It was trained by an earlier ReproDesk, and may be too hopeful of a scan like this. Train it again.")
    yield Rule(Reason.OUT_OF_SCOPE, unusual, why)
