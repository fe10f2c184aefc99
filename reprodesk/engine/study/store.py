"""One study in an open workspace. Each change is one transaction, and gives a new, unchanging snapshot."""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any, Generic

from reprodesk.engine.core import language
from reprodesk.engine.core.errors import Refusal, TooFewToCheck
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.evidence import Evidence, Section
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.study import model_file
from reprodesk.engine.study.interface import D, M, Study
from reprodesk.engine.workspace import places
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.stored import StoredStudy

_MAPPING, _SETTING, _EVIDENCE = "mapping", "setting", "findings"
_IN_USE, _LAST_MAPPING = "in use", "last mapping"  # as written
_RESULT = "result"  # of a trial, kept so that a long run can resume


class Checking(Enum):
    NEVER = auto()
    IF_POSSIBLE = auto()
    REQUIRED = auto()


@dataclass(frozen=True, eq=False)
class Snapshot(Generic[D, M]):
    models: dict[str, M]  # the newest first
    in_use: str | None
    data: D | None
    fingerprint: str
    can_undo: bool

    @property
    def model(self) -> M | None:
        return self.models.get(self.in_use or "")

    def is_stale(self, model: M) -> bool:
        return self.data is not None and model.card.data_fingerprint != self.fingerprint


class Store(Generic[D, M]):
    def __init__(self, database: Database, study: Study[D, M], job: Job) -> None:
        self.study, self.database, self.stored = study, database, StoredStudy(database, study.name)
        self._lock = threading.RLock()
        name = tr("A model in {name}", name=database.path.name)
        models = {key: study.load_model(content, name) for key, content in self.stored.models().items()}
        in_use = self.stored.record(_SETTING, _IN_USE)
        self.snapshot: Snapshot[D, M] = Snapshot(models, in_use, **self._about(self._saved_data(job)))

    def _saved_data(self, job: Job) -> D | None:
        tables = self.stored.tables(job)
        return self.study.from_tables(tables) if tables else None

    def _about(self, data: D | None) -> dict[str, Any]:
        return {"data": data, "fingerprint": data.fingerprint if data else "", "can_undo": self.stored.can_undo}

    @contextmanager
    def changing(self, job: Job) -> Iterator[dict[str, Any]]:
        """Yields what the holdings are to become, which they do only once the change is on the disk."""
        with self._lock:
            becomes: dict[str, Any] = {}
            with self.database.transaction():
                yield becomes
                job.commit()
            self.snapshot = replace(self.snapshot, **becomes)

    @property
    def settled(self) -> bool:
        """False while small changes are saved, but are not yet part of the holdings' data."""
        return True

    def settle(self, job: Job) -> None:
        """Make them part of it."""

    def remembered_plan(self, signature: str) -> Plan | None:
        saved = self.stored.record(_MAPPING, signature)
        return None if saved is None else Plan.remembered(saved)

    def alarms(self, data: D) -> list[str]:
        """What newly read data says against choices that may not have been carried out yet."""
        return []

    def put_data(self, data: D, job: Job, plan: Plan | None = None, signature: str = "") -> None:
        with self.changing(job) as becomes:
            if data.fingerprint != self.snapshot.fingerprint:  # the same file again must not use up the one Undo
                self.stored.put_tables(self.study.to_tables(data), job, undoable=True)
                becomes |= self._about(data)
            if plan:
                self.stored.put_record(_MAPPING, signature, plan.to_remember())
                self.stored.put_record(_SETTING, _LAST_MAPPING, plan.to_remember())

    def undo_import(self, job: Job) -> None:
        with self.changing(job) as becomes:
            self.stored.undo()
            becomes |= self._about(self._saved_data(job))

    def erase(self, patient: str, job: Job) -> str:
        """Also drops what else holds the patient: the copy kept for Undo, plots, and automatic safety copies."""
        self.settle(job)
        with self.changing(job) as becomes:
            data, erased = self.study.without(self.data, patient)
            self.stored.put_tables(self.study.to_tables(data) if data else None, job, undoable=False)
            self.stored.remove_records(_EVIDENCE)
            self._forget(patient)
            becomes |= self._about(data)
        try:
            for copy in places.safety_copies(self.database.path):
                copy.unlink()
        except OSError as error:
            message = tr(
                "Erased {erased}, but {file} may hold them too. Delete it.", erased=erased, file=error.filename
            )
            raise Refusal(message) from error
        return erased

    def _forget(self, patient: str) -> None:
        """Erase whatever else a study keeps of a patient."""

    @property
    def data(self) -> D:
        if self.snapshot.data is None:
            raise Refusal(tr("There is no data yet. Import a spreadsheet first."))
        return self.snapshot.data

    def train(self, method: str, seed: int, job: Job, checking: Checking = Checking.IF_POSSIBLE) -> str:
        """The model's key. What was trained or checked before, on the same data and settings, is not done again."""
        self.settle(job)
        data = self.data
        key = hashlib.sha256(repr((data.fingerprint, method, seed, self.study.method_version)).encode()).hexdigest()
        mapping = self.stored.record(_SETTING, _LAST_MAPPING) or {}
        model, evidence = self.snapshot.models.get(key) or self.study.train(data, job, method, seed, mapping), None
        if checking is not Checking.NEVER and self.evidence(key) is None:
            with suppress(TooFewToCheck) if checking is Checking.IF_POSSIBLE else nullcontext():
                evidence = self.study.check(data, model, job)
                model = model.with_verdict(evidence.verdict)
        self._keep(key, model, job, evidence)
        return key

    def evidence(self, key: str) -> Evidence | None:
        """Their words are stored with them, so those in another language count as none."""
        saved = self.stored.record(_EVIDENCE, key)
        return Evidence.from_json(saved) if saved and saved["language"] == language.code() else None

    def results(self) -> dict[str, Any]:
        return self.stored.records(_RESULT)

    def run_experiments(self, setting: str, job: Job) -> None:
        experiments = self.study.experiments(self.data, setting)
        experiments.run(self.results(), lambda key, outcome: self.stored.put_record(_RESULT, key, outcome), job)

    def experiments_done(self) -> list[Section]:
        """The most thorough setting that has any result."""
        done = self.results()
        for setting in reversed([*self.study.experiment_settings] if done else []):
            experiments = self.study.experiments(self.data, setting)
            if len(experiments.remaining(done)) < len(experiments.remaining({})):
                return [experiments.section(done)]
        return []

    def load_model(self, path: Path, job: Job) -> str:
        content = model_file.read_file(path)
        model = self.study.load_model(content, path.name)
        same = (key for key, each in self.snapshot.models.items() if each.to_bytes() == content)
        key = next(same, hashlib.sha256(content).hexdigest())
        self._keep(key, model, job)
        return key

    def _keep(self, key: str, model: M, job: Job, evidence: Evidence | None = None) -> None:
        with self.changing(job) as becomes:
            models, in_use = self.snapshot.models, self.snapshot.in_use
            if model.verdict and model.verdict.unfit:
                in_use = None if in_use == key else in_use
            elif self.snapshot.model is None or not self.study.reviews_replacement:
                in_use = key
            self.stored.put_model(key, model.to_bytes())
            if evidence:
                self.stored.put_record(_EVIDENCE, key, evidence.to_json() | {"language": language.code()})
            self.stored.put_record(_SETTING, _IN_USE, in_use)
            becomes |= {"models": models | {key: model} if key in models else {key: model} | models, "in_use": in_use}

    def use_model(self, key: str) -> None:
        with self.changing(Job()) as becomes:
            self.stored.put_record(_SETTING, _IN_USE, key)
            becomes["in_use"] = key

    def remove_model(self, key: str, job: Job) -> None:
        with self.changing(job) as becomes:
            self.stored.remove_model(key)
            self.stored.remove_records(_EVIDENCE, key)
            becomes["models"] = {other: model for other, model in self.snapshot.models.items() if other != key}
