"""What is said beside a figure, or beside the reason for none. Nothing here casts doubt on a figure."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import counted, listed, shortened
from reprodesk.engine.scan.assessing.withholding import (
    FOR_WANT_OF_EVIDENCE,
    HEADLINES,
    LEAST_WOMEN_ALIKE,
    Reason,
    ectopic_not_excluded,
    empty_sac_with_no_site,
)
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.criteria import SUSPICIOUS_SAC, days_until_decisive, heartbeat, suspicious_findings
from reprodesk.engine.scan.data.fields import FIELDS, YES, column
from reprodesk.engine.scan.data.growth import days_behind
from reprodesk.engine.scan.data.signs import SIGNS
from reprodesk.engine.scan.model import likeness
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.scan.model.variables import recorded

_DAYS_TO_SEE_GROWTH = 7
_NOT_AMONG_DOUBILETS = ("slow", "very_slow", "stalled", "shrunk", "stalled_and_still")  # of SIGNS
_BEHIND = "behind"  # in the kind of any scan that is
# With these, nothing is left to be found out, or the findings cannot be taken as they stand.
_BEYOND_ADVICE = [Reason.ECTOPIC, Reason.MULTIPLE, Reason.CONTRADICTION, Reason.CRITERION, Reason.ENDED]


def sentences(*parts: pd.Series) -> pd.Series:
    return pd.Series([" ".join(filter(None, each)) for each in zip(*parts, strict=True)], parts[0].index, "str")


def _listing(flags: Mapping[str, pd.Series], sentence: str) -> pd.Series:
    """For each scan, the sentence with the words that it has a flag for, or nothing."""
    marks = pd.DataFrame(flags)
    words = marks.columns.to_numpy()
    texts = [sentence.format(what=listed(words[row])) if row.any() else "" for row in marks.to_numpy()]
    return pd.Series(texts, marks.index, "str")


def _as_headline(finding: str) -> str:
    return tr("Warning sign: {finding}", finding=finding)


def headlines(cohort: Cohort, reasons: pd.Series) -> pd.Series:
    """Of the scans with no figure. A worrying finding matters more than what the model lacks, so it leads."""
    gravest = {SIGNS[key].words: cohort.signs[key] for key in _NOT_AMONG_DOUBILETS}
    others = {sign.words: cohort.signs[key] for key, sign in SIGNS.items()}
    findings = [*gravest.items(), *suspicious_findings(cohort.timeline).items(), *others.items()]
    findings.append((tr("two weeks or more behind the dates"), days_behind(cohort.scans) >= likeness.FAR_BEHIND))
    said = [_as_headline(words) for words, _ in findings]
    leading = pd.Series(np.select([found for _, found in findings], said, ""), reasons.index, "str")
    large_empty_sac = empty_sac_with_no_site(cohort) & (column(cohort.scans, "msd") >= SUSPICIOUS_SAC)
    may_lead = reasons.isin(FOR_WANT_OF_EVIDENCE) | ((reasons == Reason.NOT_IN_UTERUS) & large_empty_sac)
    return leading.where(may_lead & (leading != ""), reasons.map(lambda reason: reason and HEADLINES[reason]))


def warnings(cohort: Cohort, reasons: pd.Series, said_above: pd.Series) -> pd.Series:
    """What the findings themselves mean, whatever any model says. `said_above` has the headlines."""
    scans = cohort.scans
    is_open = ~reasons.isin(_BEYOND_ADVICE)
    has_findings = column(scans, "msd").notna() | column(scans, "crl").notna() | (reasons == Reason.NOT_IN_UTERUS)
    unproven = ectopic_not_excluded(cohort) & has_findings & ~reasons.isin([Reason.ECTOPIC, Reason.ENDED])
    ectopic = tr("No yolk sac or embryo is recorded in the uterus, so an ectopic pregnancy is not excluded.")
    conditional = tr("The figure is for a pregnancy that is in the uterus.")
    suspicious = {words: found & is_open for words, found in suspicious_findings(cohort.timeline).items()}
    is_unsaid = is_open & (reasons != Reason.NOT_LEARNED)
    shown = {SIGNS[key].words: cohort.signs[key] & is_unsaid for key in _NOT_AMONG_DOUBILETS}
    signs = {words: found & (said_above != _as_headline(words)) for words, found in shown.items()}
    return sentences(
        unproven.map({True: ectopic, False: ""}),
        (unproven & (reasons == "")).map({True: conditional, False: ""}),
        _listing(suspicious, tr("Suspicious for a miscarriage, but not diagnostic: {what}.")),
        _listing(signs, tr("A warning sign: {what}.")),
    )


def repeat_scans(cohort: Cohort, reasons: pd.Series, kinds: pd.Series) -> pd.DataFrame:
    """The `repeat_days` to wait, the `repeat_date` if the scan has a date, and that `advice` in words."""
    scans = cohort.scans
    to_decide = days_until_decisive(cohort.timeline)
    is_doubtful = cohort.signs.any(axis=1) | kinds.str.contains(_BEHIND) | reasons.isin(FOR_WANT_OF_EVIDENCE)
    days = to_decide.mask(is_doubtful & (heartbeat(scans) == YES), _DAYS_TO_SEE_GROWTH)
    is_unlocated = (reasons == Reason.NOT_IN_UTERUS) & ~empty_sac_with_no_site(cohort)
    days = days.mask(reasons.isin(_BEYOND_ADVICE) | is_unlocated | (scans["viable"] == YES))
    dates = (pd.to_datetime(column(scans, "scan_date")) + pd.to_timedelta(days, "D")).dt.strftime("%Y-%m-%d")
    advice = [_advice(*each) for each in zip(days, dates, to_decide.notna(), strict=True)]
    found = pd.DataFrame({"repeat_days": days, "repeat_date": dates.astype("str"), "advice": advice})
    unlocated = tr("Do not wait for a routine repeat scan: follow your protocol for a pregnancy of unknown location.")
    return found.assign(advice=found["advice"].mask(is_unlocated & scans["viable"].isna(), unlocated))


def _advice(days: float, date: object, can_decide: bool) -> str:
    if np.isnan(days):
        return ""
    wait = counted(int(days), "day")
    when = date_text(date) if isinstance(date, str) else tr("{days} after this one", days=wait)
    if can_decide:
        return tr("The earliest that a repeat scan can decide, if there is still no heartbeat, is {when}.", when=when)
    return tr("To see how it grows, scan again no sooner than {when}.", when=when)


def scans_alike(kinds: pd.Series, table: pd.DataFrame) -> pd.Series:
    """What became of the training scans like each one, where that bears on the answer."""

    def sentence(kind: str, viable: float, scans: float) -> str:
        findings = likeness.in_words(kind)
        if not scans:
            return tr("Training had no scan like this ({findings}).", findings=findings)
        counts = {"viable": int(viable), "scans": int(scans), "findings": findings}
        said = tr("{viable:,} of {scans:,} scans like this were viable ({findings}).", **counts)
        could_reassure = viable and scans < LEAST_WOMEN_ALIKE
        return said + " " + tr("So few are no ground for reassurance.") if could_reassure else said

    rows = table["like_scans"].notna() & (kinds != "unrecorded")
    keys = list(zip(kinds[rows], table["like_viable"][rows], table["like_scans"][rows], strict=True))
    said = {key: sentence(*key) for key in set(keys)}
    counts = pd.Series([said[key] for key in keys], table.index[rows], "str").reindex(table.index, fill_value="")
    broad = tr("That count ignores age, history, symptoms and exact sizes, so the figure can differ.")
    return sentences(counts, (rows & (table["reason"] == "")).map({True: broad, False: ""}))


def gaps(model: Model, scans: pd.DataFrame) -> pd.Series:
    """What was imputed."""
    blank = {}
    unlearned = []
    for variable in model.fit.layout.variables:
        values = recorded(scans, variable.name)
        label = FIELDS["heart_rate"].label if variable.name == "slow_heart" else model.fields[variable.name].label
        blank[label] = values.isna()
        if variable.words:
            sentence = tr('{label}: the model did not learn "{word}", so it was taken as not recorded.')
            odd = values.dropna()[lambda words, known=variable.words: ~words.isin(known)]
            said = {word: sentence.format(label=label, word=shortened(word, 30)) for word in set(odd)}
            unlearned.append(odd.map(said).astype("str").reindex(scans.index, fill_value=""))
    return sentences(_listing(blank, tr("Not recorded, which the interval allows for: {what}.")), *unlearned)
