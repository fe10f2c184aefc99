"""An import that has not happened yet: what it would read, and what it would change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.sheets import preview
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.reading import Reading, layout_signature, reconcile
from reprodesk.engine.study.interface import D, M
from reprodesk.engine.study.store import Store
from reprodesk.engine.workspace.merging import Changes


@dataclass(frozen=True, eq=False)
class Source:
    paths: Sequence[Path]
    grids: list[Grid]
    signature: str
    remembered: Plan | None  # how files with these columns were last read


@dataclass(frozen=True, eq=False)
class Staged(Generic[D]):
    reading: Reading
    fates: list[dict[str, int]]  # of each sheet's rows
    outcome_words: dict[str, list[str]]
    data: D | None
    held: D | None  # what the workspace had when this was staged
    updated: D | None = None
    changes: Sequence[Changes] = ()
    why_no_update: str = ""
    alarms: Sequence[str] = ()

    @property
    def has_new_outcome_words(self) -> bool:
        confirmed = self.reading.plan.confirmed
        return any(set(words) - set(confirmed.get(key, ())) for key, words in self.outcome_words.items())


def open_source(store: Store[D, M], paths: Sequence[Path], job: Job) -> Source:
    grids = store.study.read(paths, job)
    signature = layout_signature(grids, store.study.schema, job)
    return Source(paths, grids, signature, store.remembered_plan(signature))


def stage(store: Store[D, M], source: Source, plan: Plan, job: Job) -> Staged[D]:
    imported, held = store.study.understand(source.grids, plan, job), store.snapshot.data
    reading = imported.reading
    staged = Staged(reading, list(map(reconcile, reading.tables)), preview.outcome_words(reading), imported.data, held)
    if imported.data is None or held is None:
        return staged
    job.report(tr("Comparing with the workspace"))
    staged = replace(staged, alarms=store.alarms(imported.data))
    try:
        updated, changes = store.study.update(held, imported.data)
    except Refusal as refusal:
        return replace(staged, why_no_update=str(refusal))
    return replace(staged, updated=updated, changes=changes)


def commit(store: Store[D, M], source: Source, staged: Staged[D], replacing: bool, job: Job) -> None:
    data = staged.data if replacing or staged.held is None else staged.updated
    if data is None or staged.held is not store.snapshot.data:
        raise Refusal(tr("The workspace changed while the import was being checked. Start the import again."))
    plan = staged.reading.plan
    confirmed = {key: sorted({*words, *plan.confirmed.get(key, ())}) for key, words in staged.outcome_words.items()}
    store.put_data(data, job, replace(plan, confirmed=confirmed), source.signature)
