"""The user's own folder for ReproDesk, which holds the first workspace, the settings and the error log."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

_elsewhere: list[Path] = []


def data_folder() -> Path:
    if _elsewhere:
        return _elsewhere[-1]
    return platformdirs.user_data_path("ReproDesk", appauthor=False)


@contextmanager
def kept_in(folder: Path) -> Iterator[None]:
    """For a run that must not touch the user's own data and settings."""
    _elsewhere.append(folder)
    try:
        yield
    finally:
        _elsewhere.pop()
