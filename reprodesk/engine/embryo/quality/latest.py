"""A headline indicator's latest results, for Today."""

import datetime as dt
from typing import NamedTuple

import numpy as np

from reprodesk.engine.embryo.quality.days import date_of
from reprodesk.engine.embryo.quality.rate import Rate
from reprodesk.engine.embryo.quality.review import Review
from reprodesk.engine.embryo.quality.selection import Selection
from reprodesk.engine.embryo.quality.tally import Tally

_QUARTER = dt.timedelta(91)
_QUARTERS_SHOWN = 8


class Latest(NamedTuple):
    rate: Rate
    selection: Selection
    history: list[float]  # of as long a time each, up to this one; NaN where there is no figure


def latest(review: Review, name: str) -> Latest:
    """Of the three months up to its last result, or of the whole record if that has no dates."""
    cases = review.cases(name, Selection())
    days = cases.day[cases.counted & ~np.isnan(cases.day)] if isinstance(cases, Tally) else np.empty(0)
    if not len(days):
        return Latest(review.rate(name, Selection()), Selection(), [])
    ends = [date_of(max(days)) - back * _QUARTER for back in reversed(range(_QUARTERS_SHOWN))]
    selections = [Selection(end - _QUARTER + dt.timedelta(1), end) for end in ends]
    rates = [review.rate(name, each) for each in selections]
    return Latest(rates[-1], selections[-1], [each.estimate.value for each in rates])
