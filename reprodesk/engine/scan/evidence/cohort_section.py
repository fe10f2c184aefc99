"""Who was left out and who remained: the paper's flow chart and its table of the cohort."""

import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd
import scipy
from scipy.special import ndtr

from reprodesk.engine.core.arrays import Ints
from reprodesk.engine.core.fields import Field, Kind, Role
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import shortened, signed
from reprodesk.engine.reports.evidence import P_VALUE, Listing, Measure, Section, Value, with_count
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series
from reprodesk.engine.scan.data.cohort import Cohort, size
from reprodesk.engine.scan.data.fields import NO, SCAN, YES
from reprodesk.engine.scan.evidence.scores import p_text
from reprodesk.engine.stats.intervals import group_sums

_MOST_WORDS = 8
_LEAST_A_WORD = 5
_LEAST_EXPECTED = 5
_ONLY_FOR_MODELS = ("rescanned", "date_certainty", "slow_heart")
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
    tables = [cohort_table(cohort), scans_table(cohort)]
    return Section(tr("Cohort"), sentence, [_flow_chart(cohort, steps, tested)], [*listings, *tables])


def _steps(cohort: Cohort) -> Iterator[tuple[str, int, int]]:
    left = np.ones(len(cohort.scans), bool)
    for reason, rows in cohort.exclusions.items():
        if rows.any():
            before = len(np.unique(cohort.patients[left]))
            left = left & ~rows
            yield reason, before - len(np.unique(cohort.patients[left])), int(rows.sum())


def _flow_chart(cohort: Cohort, steps: list[tuple[str, int, int]], tested: Ints | None) -> Plot:
    names = [tr("Imported##scans"), *(reason for reason, _, _ in steps), tr("Analysed")]
    last = len(steps) + 1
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


def _described(cohort: Cohort, scans: pd.DataFrame) -> list[Field]:
    fields = (cohort.fields[name] for name in scans if name not in _ONLY_FOR_MODELS)
    return [field for field in fields if field.role is Role.FEATURE]


def _groups(viable: pd.Series) -> list[Measure]:
    return [Measure(with_count(tr("Viable"), viable.sum())), Measure(with_count(tr("Miscarried"), (~viable).sum()))]


def _rows(field: Field, values: pd.Series, viable: pd.Series, patients: Ints | None = None) -> list[list[Value]]:
    """With `patients`, the tests allow for each one's repeated rows."""
    with warnings.catch_warnings(action="ignore"):  # of a column that hardly varies, which gets no test
        return (_numbers if field.kind is Kind.NUMBER else _words)(field, values, viable, patients)


def scans_table(cohort: Cohort) -> Listing:
    training_set = cohort.training_set
    scans = training_set.flat
    viable = scans["viable"] == YES
    fields = [field for field in _described(cohort, scans) if field.level == SCAN]
    rows = [row for field in fields for row in _rows(field, scans[field.name], viable, training_set.patients)]
    measures = [Measure(tr("Variable")), *_groups(viable), Measure(tr("Missing"), ",")]
    note = tr(
        "Mean (SD), or number (share), of every scan. A length is 0 where it was not seen. The p values are from "
        "Wald's test with errors clustered by woman, and are not adjusted for the number of tests."
    )
    return Listing(tr("The scans"), [*measures, Measure(tr("Test")), Measure("p", P_VALUE)], rows, note)


def _clustered_test(values: pd.Series, viable: pd.Series, patients: Ints) -> list[Value]:
    """Of the difference between the two outcomes' means, over the rows that have a value."""
    known = values.notna().to_numpy()
    side = viable[known]
    if side.nunique() < 2:
        return ["", ""]
    by_side = values[known].groupby(side)
    influence = (values[known] - by_side.transform("mean")) / by_side.transform("size") * np.where(side, 1, -1)
    error = np.linalg.norm(group_sums(influence.to_numpy(), patients[known]))
    means = by_side.mean()
    return [tr("Wald"), p_text(2 * ndtr(-abs(means[True] - means[False]) / error))] if error else ["", ""]


def cohort_table(cohort: Cohort) -> Listing:
    training_set = cohort.training_set
    first = training_set.flat[~training_set.scans["patient_id"].duplicated()]
    viable = first["viable"] == YES
    fields = [field for field in _described(cohort, first) if field.name != "growth_lag"]
    rows = [row for field in fields for row in _rows(field, first[field.name], viable)]
    groups = _groups(viable)
    measures = [
        Measure(tr("Variable")),
        *groups,
        Measure(tr("Missing"), ","),
        Measure(tr("Test")),
        Measure("p", P_VALUE),
    ]
    note = tr(
        "Mean (SD), or number (share). Each woman counts once, as the tests require. * marks a test with "
        "an expected count under {least}, which is unreliable. The p values are not adjusted "
        "for the number of tests.",
        least=_LEAST_EXPECTED,
    )
    return Listing(tr("The women, at their first scan"), measures, rows, note)


def _numbers(field: Field, values: pd.Series, viable: pd.Series, patients: Ints | None) -> list[list[Value]]:
    sides = [values[side].dropna() for side in (viable, ~viable)]
    texts = [_pair(signed(side.mean(), ".1f"), number(side.std(), ".1f")) if len(side) > 1 else "" for side in sides]
    p = float(scipy.stats.ttest_ind(*sides, equal_var=False).pvalue) if all(texts) else np.nan
    test = [tr("Welch's t"), p_text(p)] if patients is None else _clustered_test(values, viable, patients)
    return [[field.heading, *texts, int(values.isna().sum()), *test]]


def _words(field: Field, values: pd.Series, viable: pd.Series, patients: Ints | None) -> list[list[Value]]:
    common = values.value_counts().head(_MOST_WORDS).loc[lambda counts: counts >= _LEAST_A_WORD].index
    words = values.where(values.isin([*common, YES, NO]) | values.isna(), _RARER)
    counts = pd.crosstab(words, viable).reindex(columns=[True, False], fill_value=0)
    counts = counts.loc[sorted(counts.index, key=lambda word: word == _RARER)]
    test: list[Value] = [int(values.isna().sum()), "", ""]
    if patients is None and len(counts) > 1 and counts.sum().all():
        found = scipy.stats.chi2_contingency(counts, correction=False)
        mark = "*" if found.expected_freq.min() < _LEAST_EXPECTED else ""
        test[1:] = [tr("Chi-square") + mark, p_text(found.pvalue)]
    rows: list[list[Value]] = []
    shown_words = [YES] if set(counts.index) == {YES, NO} else counts.index
    for word in shown_words:
        pairs = zip(counts.loc[word], counts.sum(), strict=True)
        texts = [_pair(number(n, ","), number(n / total, ".0%")) if total else "" for n, total in pairs]
        name = tr("rarer words") if word == _RARER else shortened(field.show(word), 24)
        last = ["", "", ""] if rows else test
        if patients is not None:  # each word against the rest
            last = [last[0], *_clustered_test((words == word).astype(float).where(words.notna()), viable, patients)]
        rows.append([field.label + ": " + name, *texts, *last])
    return rows


def _pair(first: str, second: str) -> str:
    return first + " (" + second + ")"
