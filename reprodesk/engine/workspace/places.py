"""Where workspaces and their copies live. It imports nothing heavy, as the window asks before it shows."""

import datetime as dt
import hashlib
import os
import re
from pathlib import Path

from reprodesk.engine.core.data_folder import data_folder, kept_in
from reprodesk.engine.core.files import files_in

__all__ = ["data_folder", "kept_in"]  # as written

SUFFIX = ".reprodesk"
_BEFORE = ".before-"
_BACKUPS = ".backups"
_BACKUP_TIME = "%Y-%m-%d %H%M%S"
_BACKUP_NAME = re.compile(r"(\d{4}-\d\d-\d\d \d{6}) [0-9A-F]{6}\.reprodesk$")


def own_workspace() -> Path:
    return data_folder() / f"My lab{SUFFIX}"  # as written


def demo_workspace() -> Path:
    """Apart from the lab's own, so that simulated and real data never mix."""
    return data_folder() / f"Demo{SUFFIX}"  # as written


def key_of(workspace: Path) -> str:
    """Stands for its place, in a name that gives no folder's name away."""
    return hashlib.sha256(os.fsencode(os.path.realpath(workspace))).hexdigest()[:16]


def safety_copy(workspace: Path, occasion: str) -> Path:
    return workspace.with_name(f"{workspace.name}{_BEFORE}{occasion}{SUFFIX}")


def dated_safety_copy(workspace: Path, occasion: str) -> Path:
    return safety_copy(workspace, f"{occasion}-{dt.datetime.now():%Y%m%d-%H%M%S}")


def safety_copies(workspace: Path) -> list[Path]:
    """The copies made automatically, before a migration or a restore, or when the file was swapped."""
    start = workspace.name + _BEFORE
    return [each for each in files_in(workspace.parent) if each.name.startswith(start) and each.suffix == SUFFIX]


def backup_folder(workspace: Path) -> Path:
    """Beside the workspace, where Erase reaches it from any computer."""
    return workspace.with_name(workspace.name + _BACKUPS)


def automatic_backup(workspace: Path, time: dt.datetime, stamp: str) -> Path:
    """The stamp keeps apart those of two computers whose folders are synced."""
    return backup_folder(workspace) / f"{workspace.stem} {time:{_BACKUP_TIME}} {stamp[:6]}{SUFFIX}"


def automatic_backups(workspace: Path) -> dict[Path, dt.datetime]:
    """Each with when it was made."""
    names = {path: _BACKUP_NAME.search(path.name) for path in files_in(backup_folder(workspace))}
    return {path: dt.datetime.strptime(name[1], _BACKUP_TIME) for path, name in names.items() if name}


def original_of(path: Path) -> Path | None:
    """The workspace, if this is one of its safety copies or automatic backups."""
    if path.parent.name.endswith(SUFFIX + _BACKUPS):
        return path.parent.with_suffix("")
    name, is_safety_copy, _ = path.name.partition(SUFFIX + _BEFORE)
    return path.with_name(name + SUFFIX) if is_safety_copy else None


def is_safeguarded(path: Path) -> bool:
    """The demo and the automatic copies are not backed up, nor compared with copies."""
    return path != demo_workspace() and not original_of(path)


def neighbours_in_data_folder(workspace: Path) -> list[Path]:
    """The workspaces and backups there, other than this one and the copies that are made of it automatically."""
    own = {each.resolve() for each in (workspace, *safety_copies(workspace), *automatic_backups(workspace))}
    found = (each for each in data_folder().rglob(f"*{SUFFIX}") if not each.name.startswith(".reprodesk-"))
    return sorted(each for each in found if each.resolve() not in own)
