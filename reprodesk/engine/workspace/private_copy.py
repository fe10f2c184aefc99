"""Reading a workspace without changing a byte of it, even where its format must first be upgraded."""

import sqlite3
from contextlib import closing
from pathlib import Path

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.swapping import address_of


class PrivateCopy(Database):
    """A copy of a workspace in memory. Whatever is done to it is gone when it is closed."""

    def _connect(self) -> sqlite3.Connection:
        address = address_of(self.path)
        with closing(sqlite3.connect(f"{address}?mode=ro", uri=True, timeout=0.2, isolation_level=None)) as source:
            try:
                # A read fails at once if a window holds the file, where a backup would wait for ever.
                source.executescript("BEGIN; SELECT count(*) FROM sqlite_schema;")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
                    raise
                message = tr("{name} was not closed properly. Open it in the window once, which mends that.")
                raise Refusal(message.format(name=self.path.name)) from error
            copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            source.backup(copy)
        return copy

    def _refuse_if_open_elsewhere(self) -> None:
        """Reading harms nobody's work."""

    def _say_that_it_is_open(self) -> None:
        """The file is closed again already."""

    def look_around(self) -> None:
        """What becomes of the file no longer matters."""

    def _keep_safety_copy(self) -> None:
        """The file itself stays as it was."""

    def safety_copies(self) -> list[Path]:
        return []

    def _is_swapped(self) -> bool:
        return False

    def close(self) -> None:
        self._connection.close()
