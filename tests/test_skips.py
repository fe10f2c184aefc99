from tests import skips

TESTS = f"""
import pytest

@pytest.mark.skipif(True, reason="needs POSIX signals")
def test_for_another_system(): ...

def test_of_public_data(): pytest.skip("{skips.NO_PUBLIC_DATA}")

def test_of_a_missing_file(): pytest.skip("no such file")

@pytest.mark.skip
def test_put_aside(): ...

@pytest.mark.parametrize("file", [])
def test_of_a_pattern_that_matches_nothing(file): ...
"""


def test_an_unexpected_skip_fails_the_run(pytester):
    pytester.makepyfile(test_some=TESTS, test_module="import pytest; pytest.importorskip('no_such_library')")
    run = pytester.runpytest("-p", "no:pytest-qt", "--continue-on-collection-errors", plugins=[skips])
    run.assert_outcomes(skipped=2, failed=1, errors=3)
    assert run.ret == 1
