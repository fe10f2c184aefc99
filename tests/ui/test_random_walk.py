"""A seeded random walk through the real window, by a user who does not wait for jobs.

REPRODESK_WALKS=5-30 walks those seeds in place of the usual one. A failure prints the steps that led to it.
"""

import os

import pytest

from tests.engine.scan.shared import quick_search
from tests.ui.walk.lab import Lab, make_studies_quick
from tests.ui.walk.walker import Walker

__all__ = ["quick_search"]

LEAST_STEPS = 200
MOST_STEPS = 1500


def seeds():
    first, _, last = os.environ.get("REPRODESK_WALKS", "0").partition("-")
    return range(int(first), int(last or first) + 1)


@pytest.fixture
def walker_for(hasty, tmp_path_factory, monkeypatch, quick_search):
    make_studies_quick(monkeypatch)

    def start(seed):
        lab = Lab(tmp_path_factory.mktemp("lab"))
        hasty.quit()
        hasty.start(lab.workspace)
        return Walker(hasty, lab, seed, monkeypatch)

    return start


@pytest.mark.parametrize("seed", seeds())
def test_no_walk_meets_a_fault(walker_for, seed):
    walker = walker_for(seed)
    try:
        for count in range(MOST_STEPS):
            if count >= LEAST_STEPS and not walker.still_to_see:
                break
            walker.step()
        walker.finish()
    finally:
        print(*walker.steps, sep="\n")
    assert not walker.still_to_see
