"""Choosing how each field enters a model, from the training rows alone."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.embryo.data.tables import first_recorded, words_of
from reprodesk.engine.embryo.model.grade_order import SCALES, WORDS
from reprodesk.engine.embryo.model.priors import Curve
from reprodesk.engine.learners.encoding import Term, rounded

_KNOT_QUANTILES = (0.005, 0.1, 0.35, 0.65, 0.9, 0.995)
_MOST_STEPS = 8
_MOST_LEVELS = 30
_LEAST_A_LEVEL = 8
_LEAST_PATIENTS_A_WORD = 3


def shared_values(field: Field, rows: pd.DataFrame) -> pd.Series:
    """A field's column, less the lab's own words that few patients have: those may be names or IDs."""
    values = rows[field.name]
    if field.kind is not Kind.CATEGORY or field.spell:
        return values
    patients = first_recorded(rows, "patient_id", "cycle_id")
    counts = Counter(word for word, _ in set(zip(words_of(rows, field.name), patients, strict=True)))
    rare = [word for word, count in counts.items() if count < _LEAST_PATIENTS_A_WORD]
    return values.mask(values.isin(rare)) if rare else values


def flexible_term(field: Field, values: pd.Series, curve: Curve | None) -> Term | None:
    """For the anchored model. With a known curve, a field counts even if only one value was transferred."""
    if curve is not None:
        if field.kind is Kind.NUMBER:
            return Term(field.name, knots=tuple(map(float, curve))).having_seen(values)
        if field.name == "stage" and values.nunique() < 2:
            return None
        return Term(field.name, levels=tuple(map(str, curve)))
    if field.kind is not Kind.NUMBER:
        return _words_term(field, values)
    recorded = values.dropna().to_numpy()
    knots = np.unique(recorded)
    if len(knots) > _MOST_STEPS:
        knots = np.quantile(recorded, _KNOT_QUANTILES)
    return _number_term(field, values, knots)


def plain_term(field: Field, values: pd.Series) -> Term | None:
    """As published: a straight line for a number, and an indicator for each word."""
    if field.kind is not Kind.NUMBER:
        return _words_term(field, values)
    return _number_term(field, values, np.array([values.min(), values.max()]))


def ordered_term(field: Field, values: pd.Series) -> Term | None:
    """As published, but with a grade as steps, and a line that bends at the best value, so each can keep its order."""
    term = plain_term(field, values)
    if term and field.name in WORDS:
        return Term(field.name, levels=WORDS[field.name])
    if term and (scale := SCALES.get(field.name)) and term.knots[0] < scale.best < term.knots[-1]:
        return replace(term, knots=(term.knots[0], float(scale.best), term.knots[-1]))
    return term


def _number_term(field: Field, values: pd.Series, knots: np.ndarray) -> Term | None:
    # Rounded as distances from the median, so that close values stay apart.
    middle = rounded(np.array([values.median()]))[0]
    distinct = sorted({middle + distance for distance in rounded(knots - middle)})
    return Term(field.name, knots=tuple(distinct)).having_seen(values) if len(distinct) > 1 else None


def _words_term(field: Field, values: pd.Series) -> Term | None:
    counts = Counter(word for word in np.asarray(values, object) if isinstance(word, str))
    if field.choices:
        levels = [choice for choice in field.choices if choice in counts]
    else:
        commonest = sorted(counts, key=lambda word: (-counts[word], word))[:_MOST_LEVELS]
        levels = sorted(word for word in commonest if counts[word] >= _LEAST_A_LEVEL)
    return Term(field.name, levels=tuple(levels), ordered=len(levels) == 2) if len(levels) > 1 else None
