"""Where workspaces live. It imports nothing heavy, as the window asks before it shows."""

import datetime as dt
from pathlib import Path

from reprodesk.engine.core.data_folder import data_folder, kept_in

__all__ = ["data_folder", "kept_in"]  # as written

SUFFIX = ".reprodesk"


def safety_copy(workspace: Path, occasion: str) -> Path:
    return workspace.with_name(f"{workspace.name}.before-{occasion}{SUFFIX}")


def dated_safety_copy(workspace: Path, occasion: str) -> Path:
    return safety_copy(workspace, f"{occasion}-{dt.datetime.now():%Y%m%d-%H%M%S}")


def safety_copies(workspace: Path) -> list[Path]:
    """The copies made automatically, before a migration or a restore, or when the file was swapped."""
    start = f"{workspace.name}.before-"
    return [each for each in workspace.parent.iterdir() if each.name.startswith(start) and each.suffix == SUFFIX]


def neighbours_in_data_folder(workspace: Path) -> list[Path]:
    """The workspaces and backups there, other than this one and its safety copies."""
    own = {each.resolve() for each in (workspace, *safety_copies(workspace))}
    found = (each for each in data_folder().rglob(f"*{SUFFIX}") if not each.name.startswith(".reprodesk-"))
    return sorted(each for each in found if each.resolve() not in own)
