"""Where workspaces live. It imports nothing heavy, as the window asks before it shows."""

from pathlib import Path

import platformdirs

SUFFIX = ".reprodesk"


def data_folder() -> Path:
    return platformdirs.user_data_path("ReproDesk", appauthor=False)


def safety_copy(workspace: Path, occasion: str) -> Path:
    return workspace.with_name(f"{workspace.name}.before-{occasion}{SUFFIX}")


def safety_copies(workspace: Path) -> list[Path]:
    """The copies made automatically, before a migration or a restore."""
    start = f"{workspace.name}.before-"
    return [each for each in workspace.parent.iterdir() if each.name.startswith(start) and each.suffix == SUFFIX]
