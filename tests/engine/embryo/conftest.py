import pytest

from tests.engine.embryo.lab import lab_in


@pytest.fixture
def lab(tmp_path):
    with lab_in(tmp_path) as opened:
        yield opened
