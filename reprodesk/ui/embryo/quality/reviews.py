"""The latest review and notebook of each workspace, which Today and Lab quality share. In memory only."""

import datetime as dt
from typing import Any
from weakref import WeakKeyDictionary

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.quality.notebook import Notebook
from reprodesk.engine.embryo.quality.review import Review
from reprodesk.engine.study.store import Store

_LATEST: WeakKeyDictionary[Store[Any, Any], Review] = WeakKeyDictionary()
_NOTEBOOKS: WeakKeyDictionary[Store[Any, Any], Notebook] = WeakKeyDictionary()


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


def read_notebook(store: Store[Any, Any]) -> Notebook:
    notebook = _NOTEBOOKS[store] = Notebook.of(store)
    return notebook


def keep_notebook(store: Store[Any, Any], notebook: Notebook) -> None:
    notebook.keep_in(store)
    _NOTEBOOKS[store] = notebook


def last_notebook(store: Store[Any, Any]) -> Notebook | None:
    """As it was last read or kept, without going to the workspace."""
    return _NOTEBOOKS.get(store)
