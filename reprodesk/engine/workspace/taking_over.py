"""Going on with a workspace that another computer left open when it crashed or lost its connection."""

from contextlib import suppress
from pathlib import Path

from reprodesk.engine.core import files
from reprodesk.engine.workspace.database import Damaged, Database
from reprodesk.engine.workspace.holders import Notes


class _DespiteNotes(Database):
    def _refuse_if_open_elsewhere(self) -> None:
        """Only the lock on the file can refuse."""


def take_over(workspace: Path) -> None:
    """Refuses if a lock proves that it is still open. Where locks do not travel, the other window stops saving."""
    if files.is_file(workspace):
        with suppress(Damaged):
            _DespiteNotes(workspace).close()
    Notes(workspace).remove_others()
