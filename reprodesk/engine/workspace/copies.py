"""Which files in a folder were once the same workspace, and which of them is the one to work in."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from reprodesk.engine.core import files
from reprodesk.engine.workspace import facts, places, versions
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.swapping import peek
from reprodesk.engine.workspace.versions import Version


def copies_beside(database: Database) -> list[Path]:
    """The files in its folder that were once the same workspace, other than backups and safety copies."""
    workspace = database.path
    origin = _origin_of(database)
    others = _workspaces_beside(workspace)
    return [each for each in others if is_called_a_conflict(each, workspace) or _is_copy(each, workspace, origin)]


def backups_beside(database: Database) -> list[Path]:
    """Those that a user saved in its folder."""
    origin = _origin_of(database)
    related = [each for each in _workspaces_beside(database.path) if _has_origin(each, origin)]
    return [each for each in related if not _is_copy(each, database.path, origin)]


def original_beside(database: Database) -> Path | None:
    """The workspace in its folder of which this file is only a copy or a backup."""
    with database.reading() as connection:
        name = facts.value_of(connection, facts.NAME)
    for other in _workspaces_beside(database.path):
        gave_its_name = other.name == name and _is_copy(other, database.path, _origin_of(database))
        if gave_its_name or is_called_a_conflict(database.path, other):
            return other
    return None


def backups_of_copies(database: Database) -> list[Path]:
    """What was saved automatically of its copies, beside it or in the data folder, even if such a copy has gone."""
    workspace = database.path
    origin = _origin_of(database)
    pattern = f"{places.backup_folder(Path('*' + places.SUFFIX)).name}/*{places.SUFFIX}"
    of_all = {*workspace.parent.glob(pattern), *places.data_folder().glob(pattern)}
    of_others = (each for each in of_all if each.parent.resolve() != places.backup_folder(workspace).resolve())
    backups = [each for each in of_others if _has_origin(each, origin)]
    safety_copies = [each for each in files.files_in(workspace.parent) if _is_safety_copy_of_another(each, workspace)]
    related = [each for each in safety_copies if _has_origin(each, origin) or is_called_a_conflict(each, workspace)]
    return sorted([*backups, *related])


def _is_safety_copy_of_another(path: Path, workspace: Path) -> bool:
    return path.suffix == places.SUFFIX and places.original_of(path) not in (None, workspace)


def is_called_a_conflict(path: Path, workspace: Path) -> bool:
    """It is named as a sync program's conflict copy of that workspace, and does not say that it is another's."""
    if not path.name.startswith(workspace.stem) or "conflict" not in path.name.removeprefix(workspace.stem).lower():
        return False
    with suppress(sqlite3.Error), closing(peek(path)) as file:
        return facts.value_of(file, facts.NAME) in (None, workspace.name)
    return True


def _origin_of(database: Database) -> Version:
    with database.reading() as connection:
        return versions.first(connection)


def _workspaces_beside(workspace: Path) -> list[Path]:
    named_so = [each for each in files.files_in(workspace.parent) if _may_be_a_workspace(each)]
    return [each for each in named_so if not files.is_same_file(each, workspace)]


def _may_be_a_workspace(path: Path) -> bool:
    return path.suffix == places.SUFFIX and not path.name.startswith(".") and not places.original_of(path)


def _has_origin(path: Path, origin: Version) -> bool:
    with suppress(sqlite3.Error), closing(peek(path)) as other:
        return versions.first(other) == origin
    return False


def _is_copy(path: Path, workspace: Path, origin: Version) -> bool:
    with suppress(sqlite3.Error), closing(peek(path)) as other:
        return versions.first(other) == origin and not facts.backs_up(other, workspace)
    return False
