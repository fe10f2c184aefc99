"""Where workspaces live. It imports nothing heavy, as the window asks before it shows."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

SUFFIX = ".reprodesk"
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


def safety_copy(workspace: Path, occasion: str) -> Path:
    return workspace.with_name(f"{workspace.name}.before-{occasion}{SUFFIX}")


def dated_safety_copy(workspace: Path, occasion: str) -> Path:
    return safety_copy(workspace, f"{occasion}-{dt.datetime.now():%Y%m%d-%H%M%S}")


def safety_copies(workspace: Path) -> list[Path]:
    """The copies made automatically, before a migration or a restore, or when the file was swapped."""
    start = f"{workspace.name}.before-"
    return [each for each in workspace.parent.iterdir() if each.name.startswith(start) and each.suffix == SUFFIX]
