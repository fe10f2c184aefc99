"""A workspace's embryo study, driven as the window drives it."""

from contextlib import closing, contextmanager
from itertools import count

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.ranking.as_of import AsOf
from reprodesk.engine.embryo.ranking.order import rank
from reprodesk.engine.embryo.records import typed_cells
from reprodesk.engine.embryo.records.decisions import Signing, decide
from reprodesk.engine.embryo.records.follow_up import transfer_at
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.problems import refuse_if_blocked
from reprodesk.engine.studies import open_store
from reprodesk.engine.study import pending_import
from reprodesk.engine.workspace.database import Database
from tests.clinics import trained


@contextmanager
def lab_in(folder):
    with closing(Database(folder / "lab.reprodesk", create=True)) as database:
        yield Lab(open_store("embryo", database, Job()), folder)


class Lab:
    def __init__(self, store, folder):
        self.store, self._folder, self._files = store, folder, count()
        store.operator = "AB"

    @property
    def data(self):
        self.store.settle(Job())
        return self.store.snapshot.data

    def load(self, *texts, replacing=False, answers=None, lift=False):
        """Imports files with these contents. Returns the effect that the wizard showed."""
        paths = [self._folder / f"{next(self._files)}.csv" for _ in texts]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, "utf-8")
        source = pending_import.open_source(self.store, paths, Job())
        staged = pending_import.stage(self.store, source, Plan(answers=answers or {}), Job())
        refuse_if_blocked(staged.reading.problems)
        pending_import.commit(self.store, source, staged, replacing, Job(), lift)
        return staged.effect(replacing)

    def undo(self, lift=False):
        self.store.undo_import(Job(), lift)

    def new_cycle(self, cycle_id, patient_id=""):
        self.store.write(typed_cells.new_cycle(cycle_id, patient_id, None, self.store.log)[1])

    def edit(self, cycle_id, change):
        self.store.write(change(self.store.editor(cycle_id)))

    def type(self, cycle_id, embryo_id, /, **cells):
        """With None for the embryo, it adds one."""
        self.edit(cycle_id, lambda editor: editor.embryo_cells([(embryo_id, _by_field(cells))]))

    def type_of_cycle(self, cycle_id, **cells):
        self.edit(cycle_id, lambda editor: editor.cycle_cells(_by_field(cells)))

    def ranking(self, cycle_id):
        return rank(trained(), self.store.cycle(cycle_id), Job(), AsOf(look_back=False))

    def decide(self, cycle_id, *embryo_ids, reason="Her wish"):
        table = (ranking := self.ranking(cycle_id)).table
        decision = decide(
            ranking, list(table.index[table["embryo_id"].isin(embryo_ids)]), Signing("AB", "CD", reason), self.store.lab
        )
        self.store.record(decision)
        return decision

    def followed_up(self, cycle_id):
        """Its latest transfer."""
        return [each for each in self.transfers() if each.cycle_id == cycle_id][-1]

    def transfers(self):
        return [transfer_at(self.data, row) for row in self.data.done.nonzero()[0]]

    def outcome(self, cycle_id, **cells):
        self.store.put_outcome(self.followed_up(cycle_id), _by_field(cells))

    def rows(self, table, *names):
        return self.data.table(table).reindex(columns=names).astype(object).fillna("").values.tolist()


def _by_field(cells):
    return {FIELDS[name]: text for name, text in cells.items()}
