"""Findings in words. A group only ever goes with a change: the record cannot show what caused one."""

import math
from typing import NamedTuple

from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import date_text, number, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.quality.case_mix import CaseMix
from reprodesk.engine.embryo.quality.findings import FEWEST_TO_WATCH, Finding
from reprodesk.engine.embryo.quality.indicators import Indicator, Limits
from reprodesk.engine.embryo.quality.notebook import Note, Notebook
from reprodesk.engine.embryo.quality.rate import Rate, Standing, Withheld
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.engine.embryo.quality.tally import Tally

_YEARS_WORTH_SAYING = 0.5


class Statement(NamedTuple):
    headline: str
    detail: str

    @property
    def text(self) -> str:
        return joined(" ", [self.headline, self.detail])


def rate_text(rate: float) -> str:
    return "" if math.isnan(rate) else number(rate, ".1%")


def count_text(rate: Rate) -> str:
    return tr("{part:,} of {whole:,}##a rate", part=rate.numerator, whole=rate.denominator)


def interval_text(rate: Rate) -> str:
    return "" if rate.withheld else rate_text(rate.estimate.low)[:-1] + "–" + rate_text(rate.estimate.high)


def limit_texts(indicator: Indicator, limits: Limits) -> tuple[str, str]:
    """Competency and the benchmark, each empty if there is none."""
    sign = "≤" if indicator.lower_is_better else "≥"
    competency, benchmark, most = (
        "" if each is None else number(100 * each, ".4g") for each in (*limits[:2], limits.most)
    )
    if most:
        return f"{competency}–{most}%", ""
    return f"{sign} {competency}%" if competency else "", f"{sign} {benchmark}%" if benchmark else ""


def of_finding(finding: Finding) -> Statement:
    headline = tr(
        "{name}: {observed} {cases}, where {expected} was expected for these patients.",
        name=finding.indicator.label,
        observed=rate_text(finding.observed),
        cases=_cases(finding),
        expected=rate_text(finding.expected),
    )
    parts = [_goes_with(finding)]
    if finding.rivals:
        others = listed(_group_text(field, group) for field, group in finding.rivals)
        parts.append(tr("The record cannot tell that from {others}, which has much the same cycles.", others=others))
    cycles = counted(finding.cycles, "cycle")
    parts.append(
        tr(
            "Counting everyone, whatever the filters, that is {part:,} of {whole:,}, in {cycles}.",
            part=finding.events,
            whole=finding.cases,
            cycles=cycles,
        )
    )
    if finding.also:
        parts.append(tr("It also shows in: {names}.", names=joined("; ", [each.label for each in finding.also])))
    return Statement(headline, joined(" ", parts))


def in_short(finding: Finding) -> Statement:
    return Statement(of_finding(finding).headline, joined(" ", [_goes_with(finding), tr("It counts everyone.")]))


def _cases(finding: Finding) -> str:
    parts = []
    if finding.field:
        parts.append(tr("with {group}", group=_group_text(finding.field, finding.group)))
    since, until = (date_text(str(each or "")) for each in (finding.since, finding.until))
    if since and finding.ongoing:
        parts.append(tr("since {date}", date=since))
    elif since:
        parts.append(tr("from {since} to {until}", since=since, until=until))
    return joined(" ", parts)


def _group_text(field: Field, group: str) -> str:
    if field.name == "transferred_by":
        return tr("transfers by {name}", name=group)
    return tr("{column} {group}##as in Media lot L17", column=field.label, group=group)


def _goes_with(finding: Finding) -> str:
    change = tr("The rise") if finding.indicator.lower_is_better else tr("The fall")
    if finding.field is None:
        return tr("{change} goes with no one person, incubator or lot that is recorded.", change=change)
    group = _group_text(finding.field, finding.group)
    return tr("{change} goes with {group}; the record cannot show why.", change=change, group=group)


def of_case_mix(change: CaseMix) -> str:
    said = tr(
        "{name}, counting everyone: {observed} since {since}, against {before} before. The patients changed, which "
        "accounts for it: {expected} was expected for them.",
        name=change.indicator.label,
        before=rate_text(change.before),
        observed=rate_text(change.observed),
        since=date_text(str(change.since)),
        expected=rate_text(change.expected),
    )
    before, after = change.ages
    if abs(after - before) >= _YEARS_WORTH_SAYING:
        return (
            said + " " + tr("Their eggs' mean age went from {before:.1f} to {after:.1f}.", before=before, after=after)
        )
    return said


def outside_limits(summary: Summary, notebook: Notebook) -> str:
    """A rate that has always been poor has not changed, and so gives no finding. Empty if there is none."""
    short = [rate for rate in summary.rates if rate.standing(notebook.limits(rate.indicator)) is Standing.SHORT]
    names = joined("; ", [rate.indicator.label for rate in short])
    return tr("Outside the limit in this view: {names}.", names=names) if short else ""


def of_no_finding(summary: Summary, notebook: Notebook) -> Statement:
    """It says nothing stands out only of what could be watched, and only if every rate is within its limit."""
    watch = summary.watch
    outside = outside_limits(summary, notebook)
    if not watch.series:
        detail = tr("An indicator is watched once {count} cycles have a result.", count=FEWEST_TO_WATCH)
        return Statement(tr("There are too few results to tell whether anything has changed."), _with(detail, outside))
    if not summary.review.is_dated and not watch.groupings:
        detail = tr("Add the retrieval date, or the embryologist, incubator or media lot.")
        return Statement(tr("With no dates and no groups, there is nothing to compare."), _with(detail, outside))
    looks = [tr("date##compared by")] if summary.review.is_dated else []
    looks += [each.field.label for each in watch.groupings.values()]
    detail = tr(
        "Compared with what these patients should give: {indicators}, by {looks}.",
        indicators=counted(len(watch.series), "indicator"),
        looks=listed(looks),
    )
    headline = _with(tr("Nothing has changed beyond chance."), outside) if outside else tr("Nothing stands out.")
    return Statement(headline, of_case_mix(summary.case_mix[0]) if summary.case_mix else detail)


def opening(summary: Summary, notebook: Notebook) -> Statement:
    if not summary.findings:
        return of_no_finding(summary, notebook)
    headline, detail = of_finding(notebook.in_order(summary.findings)[0])
    return Statement(headline, _with(detail, outside_limits(summary, notebook)))


def _with(*sentences: str) -> str:
    return joined(" ", [each for each in sentences if each])


def of_note(note: Note) -> str:
    return tr("Looked into by {who} on {date}: {words}", who=note.who, date=date_text(note.when[:10]), words=note.words)


def until_text(rate: Rate) -> str:
    """For a figure whose later results are not due."""
    return tr("up to {date}", date=date_text(str(rate.counts_until))) if rate.counts_until else ""


def placing_text(rate: Rate) -> str:
    if not rate.placed_by:
        return ""
    labels = listed(tr('"{name}"##a column', name=FIELDS[name].label) for name in rate.placed_by)
    return tr("Some cannot be placed without {labels}.", labels=labels)


def left_out_text(rate: Rate) -> str:
    if not (rate.not_due or rate.missing):
        return ""
    said = tr("Left out: {not_due:,} not due yet, {missing:,} missing.", not_due=rate.not_due, missing=rate.missing)
    return said if rate.withheld is Withheld.UNPLACED else _with(said, placing_text(rate))


def total_text(cases: Tally) -> str:
    """Under a list of cases."""
    counted = cases.part(cases.counted)
    return tr(
        "Total: {part:,} of {whole:,}. Rows: {counted:,} counted, {not_due:,} not due yet, {missing:,} missing.",
        part=round(counted.events.sum()),
        whole=round(counted.cases.sum()),
        counted=len(counted.day),
        not_due=int(cases.not_due.sum()),
        missing=int(cases.missing.sum()),
    )
