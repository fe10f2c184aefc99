"""Who was left out and who remained: the paper's flow chart and its table of the cohort."""

import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.stats import chi2_contingency, ttest_ind

from reprodesk.engine.core.arrays import Ints
from reprodesk.engine.core.fields import Field, Kind, Role
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import shortened, signed
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value, with_count
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series
from reprodesk.engine.scan.data.cohort import Cohort, size
from reprodesk.engine.scan.data.fields import NO, YES
from reprodesk.engine.scan.evidence.scores import p_text

_MOST_WORDS, _LEAST_A_WORD, _LEAST_EXPECTED = 8, 5, 5
_RARER = ""  # stands for all the rarer words of a column, none of which is empty


def cohort_section(cohort: Cohort, tested: Ints | None = None) -> Section:
    """`tested` counts among the scans that remain."""
    sentence = tr(
        "Of {all}, {usable} can be learned from. A woman leaves only when all of her scans have.",
        all=cohort.summary,
        usable=cohort.size_of(cohort.eligible, in_prose=True),
    )
    steps = list(_steps(cohort))
    measures = [Measure(tr("Reason")), Measure(tr("Women"), ","), Measure(tr("Scans"), ",")]
    listings = [Listing(tr("Left out##scans"), measures, [list(step) for step in steps])] if steps else []
    return Section(tr("Cohort"), sentence, [_flow_chart(cohort, steps, tested)], [*listings, cohort_table(cohort)])


def _steps(cohort: Cohort) -> Iterator[tuple[str, int, int]]:
    left = np.ones(len(cohort.scans), bool)
    for reason, rows in cohort.exclusions.items():
        if rows.any():
            before, left = len(np.unique(cohort.patients[left])), left & ~rows
            yield reason, before - len(np.unique(cohort.patients[left])), int(rows.sum())


def _flow_chart(cohort: Cohort, steps: list[tuple[str, int, int]], tested: Ints | None) -> Plot:
    names, last = [tr("Imported##scans"), *(reason for reason, _, _ in steps), tr("Analysed")], len(steps) + 1
    kept = {(0, 0): cohort.size_of(np.arange(len(cohort.scans))), (0, last): cohort.size_of(cohort.eligible)}
    aside = {(1, row): size(women, scans) for row, (_, women, scans) in enumerate(steps, 1)}
    lines: list[tuple[list[float], list[float]]] = [([0, 0], [0.5, last - 0.5])]
    lines += [([0, 0.52], [row, row]) for _, row in aside]
    if tested is not None:
        rows = np.flatnonzero(cohort.eligible)
        names.append(tr("Training | test"))
        kept |= {(0, last + 1): cohort.size_of(np.delete(rows, tested)), (1, last + 1): cohort.size_of(rows[tested])}
        lines.append(([0.48, 1, 1], [last, last, last + 0.53]))
    drawn = [series("line", x, y, style=REFERENCE) for x, y in lines]
    for boxes, style in ((kept, 0), (aside, 1)):
        if boxes:
            across, down = zip(*boxes, strict=True)
            drawn.append(series("cells", across, down, style=style, labels=list(boxes.values())))
    return Plot(tr("Flow of women and scans"), Axis(names=["", ""]), Axis(names=names), drawn)


def cohort_table(cohort: Cohort) -> Listing:
    training_set = cohort.training_set
    first = training_set.flat[~training_set.scans["patient_id"].duplicated()]
    viable = first["viable"] == YES
    rows = []
    for name in first:
        if (field := cohort.fields[name]).role is Role.FEATURE:
            with warnings.catch_warnings(action="ignore"):  # of a column that hardly varies, which gets no test
                rows += (_numbers if field.kind is Kind.NUMBER else _words)(field, first[name], viable)
    sides = {tr("Viable"): viable, tr("Miscarried"): ~viable}
    groups = [Measure(with_count(name, who.sum())) for name, who in sides.items()]
    measures = [Measure(tr("Variable")), *groups, Measure(tr("Missing"), ","), Measure(tr("Test")), Measure("p", ".3f")]
    note = tr(
        "Mean (SD), or number (share). Each woman counts once, as the tests require. * marks a test with "
        "an expected count under {least}, which is unreliable. The p values are not adjusted "
        "for the number of tests.",
        least=_LEAST_EXPECTED,
    )
    return Listing(tr("The women, at their first scan"), measures, rows, note)


def _numbers(field: Field, values: pd.Series, viable: pd.Series) -> list[list[Value]]:
    sides = [values[side].dropna() for side in (viable, ~viable)]
    texts = [_pair(signed(side.mean(), ".1f"), number(side.std(), ".1f")) if len(side) > 1 else "" for side in sides]
    p = float(ttest_ind(*sides, equal_var=False).pvalue) if all(texts) else np.nan
    return [[field.heading, *texts, int(values.isna().sum()), tr("Welch's t"), p_text(p)]]


def _words(field: Field, values: pd.Series, viable: pd.Series) -> list[list[Value]]:
    common = values.value_counts().head(_MOST_WORDS).loc[lambda counts: counts >= _LEAST_A_WORD].index
    words = values.where(values.isin([*common, YES, NO]) | values.isna(), _RARER)
    counts = pd.crosstab(words, viable).reindex(columns=[True, False], fill_value=0)
    counts = counts.loc[sorted(counts.index, key=lambda word: word == _RARER)]
    test: list[Value] = [int(values.isna().sum()), "", ""]
    if len(counts) > 1 and counts.sum().all():
        found = chi2_contingency(counts, correction=False)
        test[1:] = [tr("Chi-square") + "*" * bool(found.expected_freq.min() < _LEAST_EXPECTED), p_text(found.pvalue)]
    rows: list[list[Value]] = []
    for word in [YES] if set(counts.index) == {YES, NO} else counts.index:
        pairs = zip(counts.loc[word], counts.sum(), strict=True)
        texts = [_pair(number(n, ","), number(n / total, ".0%")) if total else "" for n, total in pairs]
        name = tr("rarer words") if word == _RARER else shortened(field.show(word), 24)
        rows.append([field.label + ": " + name, *texts, *(["", "", ""] if rows else test)])
    return rows


def _pair(first: str, second: str) -> str:
    return first + " (" + second + ")"
