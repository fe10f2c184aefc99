"""What one study keeps in a workspace: its tables, its edits, its models, and small records such as mappings."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.workspace import columns
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.edit_log import Edit
from reprodesk.engine.workspace.swapping import peek


@dataclass(frozen=True)
class Tables:
    """A study's imported data, in the form that a workspace stores."""

    frames: dict[str, pd.DataFrame]  # of floats and of text
    facts: dict[str, Any]


class StoredStudy:
    """One study's part of a workspace file: its tables, models and results."""

    def __init__(self, database: Database, study: str) -> None:
        self._database = database
        self._study = study

    def _run(self, statement: str, *values: object) -> list[Any]:
        """The statement's first parameter is the study."""
        with self._database.transaction() as connection:
            return connection.execute(statement, (self._study, *values)).fetchall()

    def _select(self, query: str, *values: object) -> list[Any]:
        """The query's first parameter is the study."""
        with self._database.reading() as connection:
            return connection.execute(query, (self._study, *values)).fetchall()

    def _datasets(self) -> list[int]:
        """The study's data, and then the data that is kept for Undo."""
        return [each for (each,) in self._select("SELECT id FROM datasets WHERE study = ? ORDER BY id DESC")]

    def tables(self, job: Job) -> Tables | None:
        with self._database.reading():
            datasets = self._datasets()
            return self._read(datasets[0], job) if datasets else None

    def previous_tables(self, job: Job) -> Tables | None:
        """What Undo would go back to."""
        with self._database.reading():
            return self._read(self._datasets()[1], job) if self.can_undo else None

    def _read(self, dataset: int, job: Job) -> Tables | None:
        with self._database.reading() as connection:
            frames: dict[str, dict[str, pd.Series]] = defaultdict(dict)
            query = "SELECT frame, name, words, content FROM columns WHERE dataset = ? ORDER BY frame, position"
            for frame, name, words, content in connection.execute(query, (dataset,)).fetchall():
                job.check()
                frames[frame][name] = columns.decode(words, content)
            if not frames:
                return None
            [(facts,)] = self._select("SELECT facts FROM datasets WHERE study = ? AND id = ?", dataset)
            return Tables({name: pd.DataFrame(each) for name, each in frames.items()}, json.loads(facts))

    def put_tables(self, tables: Tables | None, job: Job, undoable: bool) -> None:
        with self._database.transaction():
            if undoable and not self._datasets():
                self._add_empty_dataset()  # Undo goes back to no data
            count_kept = 1 if undoable else 0
            for dataset in self._datasets()[count_kept:]:
                self._run("DELETE FROM datasets WHERE study = ? AND id = ?", dataset)
            if tables is not None:
                self._fill(self._add_empty_dataset(), tables, job)

    def rewrite_tables(self, rewrite: Callable[[Tables], Tables], job: Job) -> None:
        """For an upgrade: the study's data first, and then the data that is kept for Undo."""
        with self._database.transaction():
            for dataset in self._datasets():
                if tables := self._read(dataset, job):
                    self._fill(dataset, rewrite(tables), job)

    def _add_empty_dataset(self) -> int:
        self._run("INSERT INTO datasets (study, facts) VALUES (?, '{}')")
        return self._datasets()[0]

    def _fill(self, dataset: int, tables: Tables, job: Job) -> None:
        with self._database.transaction() as connection:
            self._run("UPDATE datasets SET facts = ?3 WHERE study = ?1 AND id = ?2", dataset, json.dumps(tables.facts))
            connection.execute("DELETE FROM columns WHERE dataset = ?", (dataset,))
            for frame, table in tables.frames.items():
                for position, (name, values) in enumerate(table.items()):
                    job.report(tr("Saving"), position / table.shape[1])
                    row = (dataset, frame, position, name, *columns.encode(values))
                    connection.execute("INSERT INTO columns VALUES (?, ?, ?, ?, ?, ?)", row)

    @property
    def can_undo(self) -> bool:
        return len(self._datasets()) > 1

    def undo(self) -> None:
        if self.can_undo:
            self._run("DELETE FROM datasets WHERE study = ? AND id = ?", self._datasets()[0])

    def edits(self) -> list[Edit]:
        """The oldest first."""
        with self._database.reading() as connection:
            return _edits_of(connection, self._study)

    def append_edits(self, edits: Iterable[Edit]) -> None:
        lines = [(self._study, edit.record, edit.field, _content(edit)) for edit in edits]
        with self._database.transaction() as connection:
            connection.executemany("INSERT INTO edits VALUES (NULL, ?, ?, ?, ?)", lines)

    def replace_edits(self, edits: Iterable[Edit]) -> None:
        """Only for erasing a patient."""
        with self._database.transaction():
            self._run("DELETE FROM edits WHERE study = ?")
            self.append_edits(edits)

    def models(self) -> dict[str, bytes]:
        """The newest first."""
        return dict(self._select("SELECT key, content FROM models WHERE study = ? ORDER BY rowid DESC"))

    def put_model(self, key: str, content: bytes) -> None:
        self._run("INSERT INTO models VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET content = ?3", key, content)

    def remove_model(self, key: str) -> None:
        self._run("DELETE FROM models WHERE study = ? AND key = ?", key)

    def record(self, kind: str, key: str) -> Any:
        with self._database.reading():
            found = self._select("SELECT content FROM records WHERE study = ? AND kind = ? AND key = ?", kind, key)
            return json.loads(found[0][0]) if found else None

    def records(self, kind: str) -> dict[str, Any]:
        with self._database.reading():
            found = self._select("SELECT key, content FROM records WHERE study = ? AND kind = ? ORDER BY rowid", kind)
            return {key: json.loads(content) for key, content in found}

    def put_record(self, kind: str, key: str, content: Any) -> None:
        self._run("REPLACE INTO records VALUES (?, ?, ?, ?)", kind, key, json.dumps(content, ensure_ascii=False))

    def remove_records(self, kind: str, key: str | None = None) -> None:
        self._run("DELETE FROM records WHERE study = ?1 AND kind = ?2 AND (?3 IS NULL OR key = ?3)", kind, key)

    def journal(self) -> list[Any]:
        """Format 1's decisions, the oldest first."""
        with self._database.reading():
            lines = self._select("SELECT content FROM journal WHERE study = ? ORDER BY id")
            return [json.loads(content) for (content,) in lines]

    def empty_journal(self) -> None:
        self._run("DELETE FROM journal WHERE study = ?")


def edits_in_file(path: Path, study: str) -> list[Edit]:
    """Of a workspace that is not open here. There are none if it cannot be read."""
    with suppress(sqlite3.Error, ValueError), closing(peek(path)) as file:
        return _edits_of(file, study)
    return []


def _edits_of(connection: sqlite3.Connection, study: str) -> list[Edit]:
    lines = connection.execute("SELECT record, field, content FROM edits WHERE study = ? ORDER BY id", (study,))
    return [Edit(record, field, **json.loads(content)) for record, field, content in lines]


def _content(edit: Edit) -> str:
    rest = {name: value for name, value in vars(edit).items() if name not in ("record", "field")}
    return json.dumps(rest, ensure_ascii=False)
