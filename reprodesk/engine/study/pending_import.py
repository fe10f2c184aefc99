"""An import that has not happened yet: what it would read, and what it would change."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Generic

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.sheets import preview, remembering
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.reading import Reading, layout_signature, layout_signatures, reconcile
from reprodesk.engine.study.interface import D, Lifting, M
from reprodesk.engine.study.store import Store
from reprodesk.engine.workspace.edit_log import EditLog
from reprodesk.engine.workspace.merging import Changes


@dataclass(frozen=True, eq=False)
class Source:
    """The files of an import, as they were read from disk."""

    paths: Sequence[Path]
    grids: list[Grid]
    signature: str
    remembered: Plan | None  # how files with these columns were last read
    to_test: Any = None  # a model, if the files are only to test it, and will not enter the workspace


@dataclass(frozen=True, eq=False)
class ImportEffect(Generic[D]):
    """What one way of importing would do, or why it cannot be done."""

    imported: D | None = None
    changes: Sequence[Changes] = ()
    obstacle: str = ""
    lifting: Lifting[D] | None = None


@dataclass(frozen=True, eq=False)
class Staged(Generic[D]):
    """An import that is worked out and not yet saved: the new data, and what it would change."""

    reading: Reading
    fates: list[dict[str, int]]  # of each sheet's rows
    outcome_words: dict[str, list[str]]
    data: D | None
    held: D | None  # what the workspace had when this was staged
    log: EditLog  # and what had been typed
    update: ImportEffect[D] = field(default_factory=ImportEffect)
    replacement: ImportEffect[D] = field(default_factory=ImportEffect)
    alarms: Sequence[str] = ()
    only_replaces: bool = False  # its IDs were matched only to the records that a replacement keeps

    def effect(self, replacing: bool) -> ImportEffect[D]:
        return self.replacement if replacing or self.held is None else self.update

    @property
    def has_new_outcome_words(self) -> bool:
        confirmed = self.reading.plan.confirmed
        return any(set(words) - set(confirmed.get(key, ())) for key, words in self.outcome_words.items())


def open_source(store: Store[D, M], paths: Sequence[Path], job: Job) -> Source:
    grids = store.study.read(paths, job)
    signatures = layout_signatures(grids, store.study.schema, job)
    saved = next(filter(None, map(store.saved_plan, signatures)), None)
    return Source(paths, grids, signatures[0], remembering.recalled(saved, grids) if saved else None)


def stage(store: Store[D, M], source: Source, plan: Plan, job: Job, to_replace: bool = False) -> Staged[D]:
    """Files that are `to_replace` the data are not held up by questions about records that will go."""
    store.settle(job)
    snapshot = store.snapshot
    if source.to_test:
        understood = store.study.understand_for(source.to_test, source.grids, plan, job)
    else:
        understood = store.study.understand_beside(snapshot.data, source.grids, plan, job)
    only_replaces = False
    if to_replace and understood.data is None:
        kept = store.study.with_edits(store.study.restored(snapshot, None), snapshot.log)
        understood = store.study.understand_beside(kept, source.grids, plan, job)
        only_replaces = understood.data is not None
    reading = understood.reading
    new = understood.data
    fates = list(map(reconcile, reading.tables))
    staged = Staged(reading, fates, preview.outcome_words(reading), new, snapshot.data, snapshot.log)
    if new is None:
        return staged
    if source.to_test:
        return replace(staged, held=None, replacement=ImportEffect(new))

    def effect(replacing: bool) -> ImportEffect[D]:
        job.report(tr("Comparing with the workspace"))
        try:
            imported, changes = store.study.joined(snapshot, new, replacing)
        except Refusal as refusal:
            return ImportEffect(obstacle=str(refusal))
        held = snapshot.imported
        return ImportEffect(imported, changes, lifting=None if held is None else store.study.lifting(held, imported))

    if snapshot.data is None:
        return replace(staged, replacement=effect(True))
    update: ImportEffect[D] = ImportEffect() if only_replaces else effect(False)
    replacement = effect(True)
    staged = replace(staged, only_replaces=only_replaces)
    joined = update.imported or replacement.imported
    return replace(staged, update=update, replacement=replacement, alarms=store.alarms(joined) if joined else ())


def commit(
    store: Store[D, M], source: Source, staged: Staged[D], replacing: bool, job: Job, lift: bool = False
) -> None:
    """Exclusions stay as they are, unless the user has said to `lift` those that the effect names."""
    effect = staged.effect(replacing)
    if effect.imported is None:
        raise Refusal(effect.obstacle or tr("These files have problems that must be settled first."))
    with store.at_rest(job) as snapshot:
        if snapshot.data is not staged.held or snapshot.log is not staged.log:
            raise Refusal(tr("The workspace changed while the import was being checked. Start the import again."))
        imported = effect.lifting.kept if effect.lifting and not lift else effect.imported
        store.put_data(imported, job, _plans_to_keep(source, staged))


def _plans_to_keep(source: Source, staged: Staged[D]) -> dict[str, remembering.Saved]:
    """The plan, by the signature of all the sheets and by that of the sheets that were used."""
    reading = staged.reading
    plan = reading.plan
    confirmed = {key: sorted({*words, *plan.confirmed.get(key, ())}) for key, words in staged.outcome_words.items()}
    saved = remembering.to_keep(replace(reading, plan=replace(plan, confirmed=confirmed)))
    of_those_used = layout_signature((typed.table for typed in reading.used), Recogniser(reading.schema))
    return {source.signature: saved, of_those_used: saved}
