"""Less of the costly work, for a test that is about something else. The self-test does all of it in full."""

import io
from functools import partial

import pytest


def draw_no_pictures(monkeypatch):
    """A report's charts are still put together, but each is saved as one pixel."""
    from matplotlib.image import imsave

    blank = io.BytesIO()
    imsave(blank, [[0]], format="png")
    monkeypatch.setattr("reprodesk.engine.reports.pictures._png", lambda *_: blank.getvalue())


def impute_less(monkeypatch):
    monkeypatch.setattr("reprodesk.engine.scan.model.training.DRAWS", 3)


@pytest.fixture
def blank_pictures(monkeypatch):
    draw_no_pictures(monkeypatch)


@pytest.fixture
def few_imputations(monkeypatch):
    impute_less(monkeypatch)


@pytest.fixture
def one_repeat(monkeypatch):
    """Of the cross-validation that checks an embryo model."""
    from reprodesk.engine.embryo.study import STUDY

    monkeypatch.setattr(STUDY, "check", partial(STUDY.check, repeats=1))
