"""The part of a study that is the same wherever every record comes from a file, and staff only correct them."""

from abc import abstractmethod

from reprodesk.engine.study.interface import D, M, Snapshot, Study
from reprodesk.engine.workspace.edit_log import EditLog
from reprodesk.engine.workspace.merging import Changes


class ImportedOnlyStudy(Study[D, M]):
    """A study whose records all come from files, and which staff only correct."""

    @abstractmethod
    def updated(self, held: D, as_typed: D, new: D) -> tuple[D, list[Changes]]:
        """The imported data `held`, updated by ID. `as_typed` is the same data with its edits."""

    @abstractmethod
    def keeping_entries(self, held: D, log: EditLog, new: D | None) -> tuple[D, list[Changes]]:
        """`new`, made to hold every record of `held` that the log names. The log is not empty."""

    def joined(self, snapshot: Snapshot[D, M], new: D, replacing: bool) -> tuple[D, list[Changes]]:
        held = snapshot.imported
        if held is None or snapshot.data is None:
            return new, []
        changes: list[Changes] = []
        if not replacing:
            new, changes = self.updated(held, snapshot.data, new)
        if not snapshot.log.lines:
            return new, changes
        whole, entries = self.keeping_entries(held, snapshot.log, new)
        return whole, [*entries, *changes]

    def restored(self, snapshot: Snapshot[D, M], earlier: D | None) -> D | None:
        if not snapshot.log.lines:
            return earlier
        return self.keeping_entries(snapshot.held, snapshot.log, earlier)[0]
