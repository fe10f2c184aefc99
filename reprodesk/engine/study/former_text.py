"""Taking out of a workspace of format 1 or 2 the text that its plans and models should not hold.

They kept the first row of sheets that were not used, which may name a patient. The copies beside the workspace are
cleaned too, and stay in their own format.
"""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from reprodesk.engine.core.fields import Schema
from reprodesk.engine.sheets.remembering import Saved, cleaned
from reprodesk.engine.study import model_file
from reprodesk.engine.workspace.database import LEAVING_NO_TRACE, Database, remove_empty_journal
from reprodesk.engine.workspace.stored import StoredStudy

_NOTE = ("upgrade", "unread text")  # as written, by the step to format 3
_FIRST_CLEAN_FORMAT = 3


def clean_if_due(database: Database, schema: Schema) -> None:
    """Part of the transaction that opens the study."""
    stored = StoredStudy(database, schema.study)
    if stored.record(*_NOTE) is None:
        return
    clean = partial(cleaned, schema=schema)
    with database.transaction() as connection:
        if _rewrite(connection, schema.study, clean):
            database.compact_afterwards()
    for copy in database.safety_copies():
        with suppress(sqlite3.Error, ValueError):  # a damaged one is left as it is, until Erase deletes it
            _clean_copy(copy, schema.study, clean)
    stored.remove_records(*_NOTE)


def _clean_copy(path: Path, study: str, clean: Callable[[Saved], Saved]) -> None:
    with closing(sqlite3.connect(path, timeout=0.2)) as copy:
        if copy.execute("PRAGMA user_version").fetchone()[0] >= _FIRST_CLEAN_FORMAT:
            return
        copy.executescript(LEAVING_NO_TRACE)
        if _rewrite(copy, study, clean):
            copy.commit()
            copy.execute("VACUUM")
    remove_empty_journal(path)


def _rewrite(connection: sqlite3.Connection, study: str, clean: Callable[[Saved], Saved]) -> bool:
    """Whether the study has any plan or model."""
    plans = connection.execute(
        "SELECT rowid, content FROM records WHERE study = ? AND (kind = 'mapping' OR key = 'last mapping')", (study,)
    ).fetchall()
    for row, content in plans:
        plan = json.dumps(clean(json.loads(content)), ensure_ascii=False)
        connection.execute("UPDATE records SET content = ? WHERE rowid = ?", (plan, row))
    models = connection.execute("SELECT rowid, content FROM models WHERE study = ?", (study,)).fetchall()
    for row, content in models:
        connection.execute("UPDATE models SET content = ? WHERE rowid = ?", (model_file.remapped(content, clean), row))
    return bool(plans or models)
