"""A workspace driven as the window drives it: import text, type in cells, and open it again."""

import shutil
from pathlib import Path

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.studies import open_store
from reprodesk.engine.study import pending_import
from reprodesk.engine.workspace.database import Database


def format_1_copy(folder, name="lab"):
    """Simulated. The embryo models of "lab" were saved stale, and that of "just-trained" current."""
    return Path(shutil.copy(Path(__file__).parent / "formats" / "1" / f"{name}.reprodesk", folder))


class Lab:
    def __init__(self, folder, study):
        self.folder = folder
        self.path = folder / "lab.reprodesk"
        self.store = open_store(study, Database(self.path, create=True), Job())
        self.store.operator = "AB"

    def close(self):
        self.store.database.close()

    def reopen(self):
        self.close()
        self.__init__(self.folder, self.store.study.name)

    def load(self, text, replacing=False, columns=None, **answers):
        """Returns the account that the wizard would show."""
        file = self.folder / "export.csv"
        file.write_text("\n".join(line.strip() for line in text.strip().splitlines()), encoding="utf-8")
        source = pending_import.open_source(self.store, [file], Job())
        plan = Plan(columns or {}, answers={"blank-outcome": "pending", **answers})
        staged = pending_import.stage(self.store, source, plan, Job())
        assert staged.data, [each.message for each in staged.reading.problems]
        pending_import.commit(self.store, source, staged, replacing, Job())
        return staged.effect(replacing).changes

    def record(self, name, **ids):
        flat = self.store.data.flat
        row = flat.index[(flat[list(ids)] == list(ids.values())).all(axis=1)][0]
        return self.store.study.cell_at(self.store.data, row, name)

    def type(self, name, text, **ids):
        self._write(self.store.study.changes_for(self.store.snapshot, self.record(name, **ids), name, text))

    def take_back(self, name, **ids):
        self._write(self.store.study.taking_back(self.store.snapshot, self.record(name, **ids), name))

    def _write(self, changes):
        self.store.write(changes)
        self.store.settle(Job())

    def undo(self):
        self.store.undo_import(Job())

    def rows(self, *names):
        """With None for a blank."""
        table = self.store.data.flat.reindex(columns=list(names)).astype(object)
        return list(table.where(table.notna(), None).itertuples(index=False, name=None))
