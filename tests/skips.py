"""A skip fails the run, unless the test is for another system or the public data is absent."""

import re

import pytest

NO_PUBLIC_DATA = "the public data in ../shared is not on this machine"
_SYSTEMS = re.compile("Linux|macOS|POSIX|Windows|Wine")


def _failed_if_unexpected(report):
    if report.skipped and not hasattr(report, "wasxfail"):
        _, _, reason = report.longrepr
        if NO_PUBLIC_DATA not in reason and not _SYSTEMS.search(reason):
            report.outcome = "failed"
            report.longrepr = f"{reason}\nOnly a test for another system may skip, and its reason must name the system."
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _failed_if_unexpected((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_unexpected((yield))
