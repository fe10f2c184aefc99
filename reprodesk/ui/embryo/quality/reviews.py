"""The latest review of each workspace, which Today and Lab quality share. It is kept in memory only."""

import datetime as dt
from typing import Any
from weakref import WeakKeyDictionary

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.quality.review import Review
from reprodesk.engine.study.store import Store

_LATEST: WeakKeyDictionary[Store[Any, Any], Review] = WeakKeyDictionary()


def is_ready(store: Store[Any, Any], record: Record, today: dt.date) -> bool:
    review = _LATEST.get(store)
    return review is not None and review.is_of(record, today)


def review_of(store: Store[Any, Any], record: Record, today: dt.date, job: Job) -> Review:
    if is_ready(store, record, today):
        return _LATEST[store]
    review = Review(record, today, job)
    review.watch(job)
    _LATEST[store] = review
    return review
