"""One study in an open workspace. Each change is one transaction, and gives a new, unchanging snapshot."""

import hashlib
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from typing import Any, Generic

from reprodesk.engine.core.errors import NoSuchPatient, Refusal, TooFewToCheck
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.stored_text import from_stored, to_stored
from reprodesk.engine.reports.evidence import Evidence, Section
from reprodesk.engine.sheets.remembering import Saved
from reprodesk.engine.study import erasing, former_models, former_text, model_file
from reprodesk.engine.study.interface import D, Lifting, M, Snapshot, Study
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.edit_log import Change, EditLog, now, signed
from reprodesk.engine.workspace.stored import StoredStudy

__all__ = ["Checking", "Snapshot", "Store"]  # as written

# The kinds of record that a store keeps, and then the keys of its settings. All are in users' files.
_MAPPING = "mapping"
_SETTING = "setting"
_EVIDENCE = "findings"
_IN_USE = "in use"  # as written
_LAST_MAPPING = "last mapping"  # as written


class Checking(Enum):
    """Whether a model is checked on held-out patients when it is trained."""

    NEVER = auto()
    IF_POSSIBLE = auto()
    REQUIRED = auto()


class Store(Generic[D, M]):
    """One study in an open workspace, through which its data, its log and its models are changed."""

    operator = ""  # who is typing

    def __init__(self, database: Database, study: Study[D, M], job: Job) -> None:
        self.study = study
        self.database = database
        self.stored = StoredStudy(database, study.name)
        self._lock = threading.RLock()
        with database.transaction():
            former_text.clean_if_due(database, study.schema)
            study.upgrade(self.stored, job)
            self.log = EditLog().extended(self.stored.edits())  # always current, while the snapshot's may lag
            name = tr("A model in {name}", name=database.path.name)
            snapshot: Snapshot[D, M] = Snapshot(
                models={key: study.load_model(content, name) for key, content in self.stored.models().items()},
                in_use=self.stored.record(_SETTING, _IN_USE),
                can_undo=self.stored.can_undo,
                **self._applied(self._saved_data(job), self.log),
            )
            former_models.carry_over(self.stored, snapshot)
            self.snapshot = replace(snapshot, former_fingerprints=former_models.fingerprints(self.stored))
        with suppress(Refusal):  # on a full disk, the next opening tries again
            database.compact_if_due()

    def _saved_data(self, job: Job) -> D | None:
        tables = self.stored.tables(job)
        return self.study.from_tables(tables) if tables else None

    def _applied(self, imported: D | None, log: EditLog) -> dict[str, Any]:
        """The parts of a snapshot that follow from an import and a log."""
        data = self.study.with_edits(imported, log)
        learned_from = self.study.learned_from(data) if data else ""
        shortfalls = self.study.shortfalls(data) if data else ()
        return {"imported": imported, "log": log, "data": data, "learned_from": learned_from, "shortfalls": shortfalls}

    @contextmanager
    def changing(self, job: Job) -> Iterator[dict[str, Any]]:
        """Yields what the snapshot's parts are to become, which they do only once the change is on the disk."""
        with self._lock:
            becomes: dict[str, Any] = {}
            with self.database.transaction():
                yield becomes
                job.commit()
            self.snapshot = replace(self.snapshot, **becomes)

    def write(self, changes: Sequence[Change], who: str | None = None) -> None:
        """Add lines to the log, on the disk at once. The snapshot's data takes them in at `settle`."""
        edits = signed(changes, self.operator if who is None else who, now())
        with self._lock:
            with self.changing(Job()):
                self.stored.append_edits(edits)
            self.log = self.log.extended(edits)

    @property
    def settled(self) -> bool:
        """False while the log has lines that the snapshot's data lacks."""
        return self.snapshot.log is self.log

    def settle(self, job: Job) -> None:
        """Bring the snapshot's data up to the log. Typing need not wait for it."""
        while not self.settled:
            job.report(tr("Bringing in what was entered by hand"))
            before = self.snapshot
            applied = self._applied(before.imported, self.log)
            with self._lock:
                if self.snapshot.imported is before.imported and self.snapshot.log is before.log:
                    self.snapshot = replace(self.snapshot, **applied)

    @contextmanager
    def at_rest(self, job: Job) -> Iterator[Snapshot[D, M]]:
        """Yields a settled snapshot, and lets nobody else change the store meanwhile."""
        self.settle(job)
        with self._lock:
            self.settle(job)
            yield self.snapshot

    def saved_plan(self, signature: str) -> Saved | None:
        return self.stored.record(_MAPPING, signature)

    def matching(self, text: str) -> dict[str, str]:
        data = self.snapshot.data
        return {} if data is None else self.study.matching(data, text)

    def alarms(self, data: D) -> list[str]:
        """What the imported data, as it would become, says against choices that may not have been carried out yet."""
        return []

    def put_data(self, imported: D, job: Job, plans: Mapping[str, Saved] | None = None) -> None:
        """Store what `Study.joined` gave, and how its files were read, by the signature of their layout."""
        with self.changing(job) as becomes:
            held = self.snapshot.imported
            if held is None or held.fingerprint != imported.fingerprint:  # the same file must not use up the one Undo
                self.stored.put_tables(self.study.to_tables(imported), job, undoable=True)
                becomes |= self._applied(imported, self.log) | {"can_undo": True}
            for signature, plan in (plans or {}).items():
                self.stored.put_record(_MAPPING, signature, plan)
                self.stored.put_record(_SETTING, _LAST_MAPPING, plan)

    def lifted_by_undo(self, job: Job) -> list[str]:
        with self.at_rest(job) as snapshot:
            tables = self.stored.previous_tables(job)
            earlier = self.study.restored(snapshot, self.study.from_tables(tables) if tables else None)
        lifting = self._lifting(earlier)
        return lifting.lines if lifting else []

    def _lifting(self, imported: D | None) -> Lifting[D] | None:
        held = self.snapshot.imported
        return None if held is None or imported is None else self.study.lifting(held, imported)

    def undo_import(self, job: Job, lift: bool = False) -> None:
        """Exclusions stay as they are, unless the user has said to `lift` those of `lifted_by_undo`."""
        with self.at_rest(job) as snapshot, self.changing(job) as becomes:
            self.stored.undo()
            earlier = self._saved_data(job)
            imported = self.study.restored(snapshot, earlier)
            if not lift and (lifting := self._lifting(imported)):
                imported = lifting.kept
            if imported is not earlier:
                self._put_for_good(imported, job)
            becomes |= self._applied(imported, self.log) | {"can_undo": False}

    def _put_for_good(self, imported: D | None, job: Job) -> None:
        self.stored.put_tables(self.study.to_tables(imported) if imported else None, job, undoable=False)

    def held_of(self, patient: str, job: Job) -> str:
        """What this file has of a patient, in words. Refuses if that is nothing."""
        self.settle(job)
        try:
            return self._without(self.snapshot, patient)[1]
        except NoSuchPatient:
            if tables := self.stored.previous_tables(job):
                earlier = self.study.from_tables(tables)
                with suppress(NoSuchPatient):
                    what = self._without(Snapshot(imported=earlier, data=earlier), patient)[1]
                    return tr("{what} in the data kept for Undo", what=what)
            raise

    def _without(self, snapshot: Snapshot[D, M], patient: str) -> tuple[D | None, str]:
        if snapshot.imported is None and not snapshot.log.lines:
            message = tr('There is no patient "{name}". IDs must match exactly, zeros included.', name=patient)
            raise NoSuchPatient(message)
        return self.study.without(snapshot, patient)

    def holds(self, patient: str, job: Job) -> bool:
        with suppress(NoSuchPatient):
            return bool(self.held_of(patient, job))
        return False

    def erase(self, patient: str, job: Job) -> str:
        """From the workspace and from the copies of it. Returns what was erased, in words."""
        return erasing.erase(self, patient, job)

    def erase_from_this_file(self, patient: str, mark: str, job: Job) -> None:
        """Also drops what else may hold her: the data kept for Undo, the evidence and the results of trials."""
        with self.at_rest(job) as snapshot:
            imported = snapshot.imported
            log = snapshot.log
            with suppress(NoSuchPatient):  # she may be only in what is dropped
                imported, _ = self._without(snapshot, patient)
                log = self.study.log_without(snapshot, patient)
            with self.changing(job) as becomes:
                self._put_for_good(imported, job)
                self.stored.replace_edits(log.lines)
                self.study.erase_from_notes(self.stored, patient)
                self.stored.remove_records(_EVIDENCE)
                self.stored.remove_records(former_models.RESULT)
                self.database.mark_erasure(mark)
                self.database.compact_afterwards()
                becomes |= self._applied(imported, log) | {"can_undo": False}
            self.log = log

    @property
    def data(self) -> D:
        if self.snapshot.data is None:
            raise Refusal(tr("There is no data yet. Import a spreadsheet first."))
        return self.snapshot.data

    def train(self, method: str, seed: int, job: Job, checking: Checking = Checking.IF_POSSIBLE) -> str:
        """The model's key. What was trained or checked before, on the same data and settings, is not done again."""
        with self.at_rest(job) as snapshot:
            data = self.data
        recipe = (snapshot.learned_from, method, seed, self.study.method_version)
        key = hashlib.sha256(repr(recipe).encode()).hexdigest()
        mapping = self.stored.record(_SETTING, _LAST_MAPPING) or {}
        model = self.snapshot.models.get(key) or self.study.train(data, job, method, seed, mapping)
        evidence = None
        if checking is not Checking.NEVER and self.evidence(key) is None:
            with suppress(TooFewToCheck) if checking is Checking.IF_POSSIBLE else nullcontext():
                evidence = self.study.check(data, model, job)
                model = model.with_verdict(evidence.verdict)
        self._keep(key, model, job, evidence)
        return key

    def evidence(self, key: str) -> Evidence | None:
        saved = self.stored.record(_EVIDENCE, key)
        return Evidence.from_json(saved, self.study.name) if saved else None

    def results(self) -> dict[str, Any]:
        return from_stored(self.stored.records(former_models.RESULT))

    def run_experiments(self, setting: str, job: Job) -> None:
        self.settle(job)
        experiments = self.study.experiments(self.data, setting)
        experiments.run(
            self.results(),
            lambda key, outcome: self.stored.put_record(former_models.RESULT, key, to_stored(outcome)),
            job,
        )

    def experiments_done(self) -> list[Section]:
        """The most thorough setting that has any result."""
        done = self.results()
        if not done:
            return []
        for setting in reversed(list(self.study.experiment_settings)):
            experiments = self.study.experiments(self.data, setting)
            if len(experiments.remaining(done)) < len(experiments.remaining({})):
                return [experiments.section(done)]
        return []

    def load_model(self, path: Path, job: Job) -> str:
        content = model_file.read_file(path)
        model = self.study.load_model(content, path.name)
        same = (key for key, each in self.snapshot.models.items() if each.to_bytes() == model.to_bytes())
        key = next(same, hashlib.sha256(content).hexdigest())
        self._keep(key, model, job)
        return key

    def _keep(self, key: str, model: M, job: Job, evidence: Evidence | None = None) -> None:
        with self.changing(job) as becomes:
            models = self.snapshot.models
            in_use = self.snapshot.in_use
            if model.verdict and model.verdict.unfit:
                in_use = None if in_use == key else in_use
            elif self.snapshot.model is None or not self.study.reviews_replacement:
                in_use = key
            self.stored.put_model(key, model.to_bytes())
            if evidence:
                self.stored.put_record(_EVIDENCE, key, evidence.to_json())
            self.stored.put_record(_SETTING, _IN_USE, in_use)
            if key in models:
                becomes["models"] = models | {key: model}
            else:  # the newest comes first
                becomes["models"] = {key: model} | models
            becomes["in_use"] = in_use

    def use_model(self, key: str) -> None:
        with self.changing(Job()) as becomes:
            self.stored.put_record(_SETTING, _IN_USE, key)
            becomes["in_use"] = key

    def remove_model(self, key: str, job: Job) -> None:
        with self.changing(job) as becomes:
            self.stored.remove_model(key)
            self.stored.remove_records(_EVIDENCE, key)
            becomes["models"] = {other: model for other, model in self.snapshot.models.items() if other != key}
