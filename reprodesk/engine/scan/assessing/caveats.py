"""When a scan gets words in place of a number, and what to bear in mind when it gets one."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed, shortened
from reprodesk.engine.scan.assessing.entry import TYPED
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.criteria import heartbeat, suspicious_findings
from reprodesk.engine.scan.data.fields import FIELDS, NO, SAC_BY_HEART, YES, column, shown
from reprodesk.engine.scan.data.growth import LATEST_DAY
from reprodesk.engine.scan.data.plausibility import maybe_centimetres
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.scan.model.variables import recorded

_MARGIN = 0.1  # of the range seen in training
_LEAST_SAC_WITH_EMBRYO = 4
_MOST_EMBRYO_PAST_SAC = 15
_SAC_FOR_7_MM, _DIAGNOSTIC_SAC = 16, 25  # a sac of the first size may hold an embryo of 7 mm
_EVIDENCE = ("msd", "crl", "fetal_heart")


def outside(model: Model, cohort: Cohort) -> pd.Series:
    """The first reason why the model has nothing to say of each scan, or nothing."""
    scans = cohort.scans
    reasons = pd.Series("", cohort.scans.index, "str")
    gestation, sac, embryo = (column(scans, name) for name in ("ga_lmp", "msd", "crl"))
    findings = [name for name in _EVIDENCE if name in model.fields] or [v.name for v in model.fit.layout.variables]
    labels = listed((model.fields[name].label.lower() for name in findings), 4, "or")
    no_sac = (sac == 0) | ((column(scans, "sacs") == 0) & sac.isna() & ~(embryo > 0))
    overfull = (sac < _LEAST_SAC_WITH_EMBRYO) | (embryo > np.minimum(2 * sac, sac + _MOST_EMBRYO_PAST_SAC))
    # An imputed length would make up the very kind of scan that training leaves out.
    roomy = (sac >= _DIAGNOSTIC_SAC) | (~(sac < _SAC_FOR_7_MM) & ("crl" in model.fields))
    # Whoever is typing a scan can still look. A gap in a table is imputed, with a caution.
    typed = (scans["scan_id"] == TYPED) & ("fetal_heart" in model.fields)
    for reason, which in (
        (tr("there is more than one sac"), cohort.multiple),
        (tr("the scan is after {days} days (10+0 weeks) by dates", days=LATEST_DAY), gestation > LATEST_DAY),
        (tr("the scan has no gestation by dates"), gestation.isna() & ("ga_lmp" in model.fields)),
        (tr("no sac was seen in the uterus, so an ectopic pregnancy is not ruled out"), no_sac),
        (tr("the sac is too small for its embryo; check that both are in mm"), (embryo > 0) & overfull),
        (tr("the embryo is under 1 mm, too small to measure; check that it is in mm"), (embryo > 0) & (embryo < 1)),
        (
            tr(
                "with no heartbeat, the crown–rump length decides whether a criterion for miscarriage is met; "
                "record it, as 0 if no embryo was seen"
            ),
            (heartbeat(scans) == NO) & embryo.isna() & roomy,
        ),
        (
            tr("the heartbeat is blank, and if there is none this scan meets a criterion for miscarriage; record it"),
            _heartbeat_decides(cohort) & typed,
        ),
        (
            tr("the embryo and the heartbeat are blank, and an empty sac of this size meets a criterion; record them"),
            (sac >= _DIAGNOSTIC_SAC) & embryo.isna() & heartbeat(scans).isna() & typed,
        ),
        (
            tr("nothing is recorded for {labels}", labels=labels),
            np.logical_and.reduce([recorded(scans, name).isna() for name in findings]),
        ),
    ):
        reasons = reasons.mask((reasons == "") & which, reason)
    for row, reason in _beyond_training(model, scans):
        reasons[row] = reasons[row] or reason
    return reasons


def _heartbeat_decides(cohort: Cohort) -> pd.Series:
    return heartbeat(cohort.scans).isna() & ((column(cohort.scans, "crl") >= 7) | cohort.after_heartbeat)


def _beyond_training(model: Model, scans: pd.DataFrame) -> Iterator[tuple[int, str]]:
    layout, (least, most) = model.fit.layout, model.fit.typical.ranges
    design = layout.design(layout.measured(scans))
    margin = _MARGIN * (most - least)
    judged = ~np.isin(layout.owners, [SAC_BY_HEART, "ga_msd", "ga_crl"])  # each only restates a length
    for row, index in np.argwhere(((design < least - margin) | (design > most + margin)) & judged):
        field = model.fields[layout.owners[index]]
        value, low, high = (shown(field, float(each)) for each in (design[row, index], least[index], most[index]))
        reason = tr("{label} is {value}, and the scans that it learned from ran from {low} to {high}")
        yield int(row), reason.format(label=field.label, value=value, low=low, high=high)


def cautions(model: Model, cohort: Cohort) -> list[list[str]]:
    """Sentences for each scan."""
    scans = cohort.scans
    notes = list[list[str]]([] for _ in cohort.scans.index)
    sac = column(scans, "msd")
    embryo = column(scans, "crl")
    heart = heartbeat(scans)

    def gather(flags: dict[str, pd.Series], sentence: str) -> None:
        words = np.array(list(flags))
        marks = np.column_stack(list(flags.values()))
        for row in np.flatnonzero(marks.any(axis=1)):
            notes[row].append(sentence.format(what=listed(words[marks[row]])))

    gather(
        {
            tr("the heartbeat"): _heartbeat_decides(cohort),
            tr("the embryo"): heart.isna() & embryo.isna() & (sac >= _DIAGNOSTIC_SAC),
        },
        tr(
            "Record {what}: if it was not seen, this scan meets a criterion for miscarriage, "
            "and the figure does not apply."
        ),
    )
    gather(suspicious_findings(scans), tr("Suspicious for a miscarriage, but not diagnostic: {what}."))
    gather({"": (embryo == 0) & (heart == YES)}, tr("A heartbeat is recorded with no embryo; check both."))
    gather(
        {FIELDS[name].label.lower(): maybe_centimetres(scans, name) for name in ("msd", "crl")},
        tr("Very small for the dates, so check that it is in mm: {what}."),
    )
    values = {each: recorded(scans, each.name) for each in model.fit.layout.variables}
    gather(
        {model.fields[each.name].label: found.isna() for each, found in values.items()},
        tr("Not recorded, so this is less sure: {what}."),
    )
    for each, found in values.items():
        label = model.fields[each.name].label
        for row, word in found[found.notna() & ~found.isin(each.words)].items() if each.words else ():
            unknown = tr('{label}: the model did not learn "{word}", so it was taken as not recorded.')
            notes[row].append(unknown.format(label=label, word=shortened(word, 30)))
    return notes
