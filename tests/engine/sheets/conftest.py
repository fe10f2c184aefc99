from itertools import count
from pathlib import Path

import pytest

from tests.engine.sheets.writing import LAB, write

_clean_readings = {}  # most tests compare with one of a few tables


@pytest.fixture
def read(cli, tmp_path):
    """Runs `read` on tables, text (a string with a line break), paths and options."""
    numbers = count(1)

    def argument(given, suffix):
        if isinstance(given, Path) or (isinstance(given, str) and "\n" not in given):
            return given
        return write(tmp_path / f"lab{next(numbers)}{suffix}", given)

    return lambda *given, suffix=".csv": cli("read", "embryo", *(argument(each, suffix) for each in given))


@pytest.fixture
def same(read):
    """Asserts that files read exactly as a clean table does."""

    def check(*given, clean=LAB, **options):
        run = read(*given, **options)
        assert run.code == 0, run.err
        if repr(clean) not in _clean_readings:
            _clean_readings[repr(clean)] = read(clean).out
        assert run.out == _clean_readings[repr(clean)]
        return run

    return check


@pytest.fixture
def refused(read):
    def check(*given, saying, **options):
        run = read(*given, **options)
        assert (run.code, run.out) == (2, "")
        for words in saying:
            assert words in run.err

    return check
