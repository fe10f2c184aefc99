"""What a study gives the shared parts: the importer, the workspace, the window and the command line."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from types import MappingProxyType
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, runtime_checkable

import pandas as pd

from reprodesk.engine.core.arrays import Arrays
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, Schema
from reprodesk.engine.core.fingerprints import first_part
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.reports.evidence import Evidence, Section, Verdict
from reprodesk.engine.sheets import remembering
from reprodesk.engine.sheets.grids import Grid, read_grids
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.study import model_file
from reprodesk.engine.study.inventory import Completeness, Gap, Inventory, counts_of, gaps_in
from reprodesk.engine.study.resumable import ResumableRun
from reprodesk.engine.workspace.edit_log import Change, Edit, EditLog
from reprodesk.engine.workspace.merging import Changes
from reprodesk.engine.workspace.stored import StoredStudy, Tables


class Data(Protocol):
    """A study's checked data, as the shared parts use it."""

    @property
    def simulated(self) -> bool: ...

    @property
    def fingerprint(self) -> str: ...

    @property
    def fields(self) -> Mapping[str, Field]: ...

    @property
    def flat(self) -> pd.DataFrame:
        """The table as understood, with field names as headers."""

    @property
    def summary(self) -> str:
        """Its size in words, such as "604 cycles and 3,125 embryos"."""

    def tally(self) -> pd.DataFrame:
        """Counts by outcome."""

    def recorded(self, name: str) -> pd.Series:
        """A field's values, once for each thing that it describes."""


@runtime_checkable
class HasTables(Protocol):
    """Data that is several linked tables, each of which can be had alone."""

    def table(self, name: str) -> pd.DataFrame: ...


@dataclass(frozen=True)
class ModelCard:
    """Where a model came from. Nothing here identifies a patient."""

    method: str
    seed: int
    trained_on: str
    data_fingerprint: str  # see Study.learned_from
    simulated: bool


class Trained(ABC):
    """A study's model, which is a frozen dataclass with at least these fields."""

    card: ModelCard
    mapping: dict[str, Any]  # how the training files were read
    verdict: Verdict | None

    study: ClassVar[str]
    schema: ClassVar[Schema]
    methods: ClassVar[Mapping[str, object]]
    of_another_study: ClassVar[str]  # the refusal of another study's file, with a place for its {name}

    @abstractmethod
    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        """The study's own entries of the file's manifest, and its arrays."""

    @classmethod
    @abstractmethod
    def from_parts(cls, manifest: dict[str, Any], arrays: Arrays) -> Self:
        """Without its verdict. Raises ValueError unless it gives the answers that were saved with it."""

    def with_verdict(self, verdict: Verdict) -> Self:
        return replace(self, verdict=verdict)  # type: ignore[type-var]

    def to_bytes(self) -> bytes:
        own, arrays = self.to_parts()
        verdict = self.verdict and asdict(self.verdict)
        common = {"study": self.study, "card": asdict(self.card), "mapping": self.mapping, "verdict": verdict}
        return model_file.pack(common | own, arrays)

    @classmethod
    def from_bytes(cls, content: bytes, name: str) -> Self:
        with model_file.unpacking(content, name) as (manifest, arrays):
            if manifest["study"] != cls.study:
                raise Refusal(cls.of_another_study.format(name=name))
            if model_file.is_former(manifest):
                manifest["mapping"] = remembering.cleaned(manifest["mapping"], cls.schema)
            model = cls.from_parts(manifest, arrays)
            if model.card.method not in cls.methods:
                raise ValueError("not a model that this version could have saved")
            return model.with_verdict(Verdict(**manifest["verdict"])) if manifest["verdict"] else model


@dataclass(frozen=True)
class Description:
    """A model in words, the same on screen, on the command line and in reports."""

    method: str
    data_size: str
    trained_on: str
    verdict: str
    warnings: list[str]
    facts: list[tuple[str, str | int]]
    in_brief: str = ""  # the verdict with no statistics, for a study whose headline has some

    @property
    def plain_verdict(self) -> str:
        headline, stop, _ = self.verdict.partition(". ")
        return self.in_brief or headline + stop.strip()

    @property
    def plain(self) -> str:
        """For working pages and printed sheets."""
        return joined(" ", [tr("Learned from {size}.", size=self.data_size), self.plain_verdict])

    @property
    def plain_with_warnings(self) -> str:
        return joined(" ", [self.plain, *self.warnings])

    @property
    def line(self) -> str:
        date = date_text(self.trained_on)
        return tr("Model of {date} ({method}), from {size}.", date=date, method=self.method, size=self.data_size)

    @property
    def paragraph(self) -> str:
        return joined(" ", [self.line, self.verdict, *self.warnings])


D = TypeVar("D", bound=Data)
M = TypeVar("M", bound=Trained)


@dataclass(frozen=True)
class Imported(Generic[D]):
    """What a study made of some files."""

    reading: Reading
    data: D | None  # None while a problem blocks the import


@dataclass(frozen=True, eq=False)
class Lifting(Generic[D]):
    """The exclusions that some newer data would lift. They stay unless the user says otherwise."""

    reasons: Mapping[str, str]  # by the name of each record
    labels: set[str]  # of the fields that say so
    kept: D  # the newer data, with the exclusions still in it

    @property
    def lines(self) -> list[str]:
        return [f"{name}: {reason}" for name, reason in self.reasons.items()]

    def without_what_is_kept(self, changes: pd.DataFrame) -> pd.DataFrame:
        """Of a listing of changed cells, which starts with each one's record and field."""
        return changes[~(changes.iloc[:, 0].isin(self.reasons) & changes.iloc[:, 1].isin(self.labels))]


@dataclass(frozen=True, eq=False)
class Snapshot(Generic[D, M]):
    """What a workspace holds of one study at one moment. It never changes, so any thread may read it."""

    imported: D | None = None  # as the files gave it
    log: EditLog = field(default_factory=EditLog)
    data: D | None = None  # `imported` with `log` applied
    shortfalls: Sequence[str] = ()  # see Study.shortfalls
    learned_from: str = ""  # the fingerprint of what a model would learn from `data`
    can_undo: bool = False
    models: dict[str, M] = field(default_factory=dict)  # the newest first
    in_use: str | None = None
    # A format-1 model names the whole data that it came from. This gives the `learned_from` of that data.
    former_fingerprints: Mapping[str, str] = field(default_factory=dict)

    @property
    def fingerprint(self) -> str:
        return self.data.fingerprint if self.data else ""

    @property
    def held(self) -> D:
        """The imported data, for work that cannot be done without any."""
        if self.imported is None:
            raise Refusal(tr("There is no data yet. Import a spreadsheet first."))
        return self.imported

    @property
    def model(self) -> M | None:
        return self.models.get(self.in_use or "")

    def is_stale(self, model: M) -> bool:
        named = model.card.data_fingerprint
        current = self.learned_from, first_part(self.learned_from)
        return self.data is not None and self.former_fingerprints.get(named, named) not in current


class Study(ABC, Generic[D, M]):
    """One kind of question that ReproDesk answers: how its files are read, and its models trained and checked.

    It holds no data. A `Store` pairs it with a workspace.
    """

    schema: Schema
    methods: Mapping[str, str]  # name -> label, the default first
    # Raised with any change that makes the same data give another model, so that cached ones are not reused.
    method_version: int
    reviews_replacement = False  # whether a new model waits for the user before it replaces the one in use
    always_checks = False  # whether a model gives no answers until it is checked, so that `train` must check it
    checks_saved_models = False  # whether it has `check_saved`
    experiment_settings: Mapping[str, str] = MappingProxyType({})  # name -> label, the quickest first

    @property
    def name(self) -> str:
        return self.schema.study

    def read(self, paths: Sequence[Path], job: Job) -> list[Grid]:
        return read_grids(paths, job)

    @abstractmethod
    def understand(self, grids: Sequence[Grid], plan: Plan, job: Job) -> Imported[D]: ...

    def understand_beside(self, held: D | None, grids: Sequence[Grid], plan: Plan, job: Job) -> Imported[D]:
        """For an import into a workspace, whose whole data is `held`."""
        return self.understand(grids, plan, job)

    def understand_for(self, model: M, grids: Sequence[Grid], plan: Plan, job: Job) -> Imported[D]:
        """Files, with their outcomes, on which `model` is to be tested."""
        return self.understand(grids, plan, job)

    def upgrade(self, stored: StoredStudy, job: Job) -> None:
        """Bring what an earlier format stored up to date. It is called at every opening, before anything is read.

        One that changes the data's `fingerprint` gives the old one to `former_models.note_fingerprint`.
        """
        return

    @abstractmethod
    def to_tables(self, data: D) -> Tables: ...

    @abstractmethod
    def from_tables(self, tables: Tables) -> D: ...

    @abstractmethod
    def with_edits(self, imported: D | None, log: EditLog) -> D | None:
        """The data as staff see it: what the files gave, with what was typed on top."""

    @abstractmethod
    def joined(self, snapshot: Snapshot[D, M], new: D, replacing: bool) -> tuple[D, list[Changes]]:
        """What the imported data becomes when `new` updates or replaces it, and an account of that.

        A record with anything typed on it is kept whole, and nothing typed moves to another patient.
        Refuses, with the cause, where records cannot be matched safely.
        """

    @abstractmethod
    def restored(self, snapshot: Snapshot[D, M], earlier: D | None) -> D | None:
        """What the imported data becomes when Undo goes back to `earlier`, by the rules of `joined`."""

    def matching(self, data: D, typed: str) -> dict[str, str]:
        """For the search box: a label for each record that the text may mean, by ID, the likeliest first."""
        return {}

    def lifting(self, held: D, new: D) -> Lifting[D] | None:
        """What would be lifted if the imported data went from `held` to `new`, as `joined` or `restored` gave it."""
        return None

    @abstractmethod
    def without(self, snapshot: Snapshot[D, M], patient: str) -> tuple[D | None, str]:
        """The imported data with one patient erased, and what was erased, in words. May raise NoSuchPatient."""

    @abstractmethod
    def records_of(self, snapshot: Snapshot[D, M], patient: str) -> set[str]:
        """The keys of a patient's records. Erasing her removes every line of the log that has one of them."""

    def log_without(self, snapshot: Snapshot[D, M], patient: str) -> EditLog:
        """The log once a patient is erased."""
        return snapshot.log.without(self.records_of(snapshot, patient))

    def erase_from_notes(self, stored: StoredStudy, patient: str) -> None:
        """For a study that keeps what staff typed outside the log."""
        return

    @abstractmethod
    def learned_from(self, data: D) -> str:
        """A fingerprint of only what a model learns from. A model is stale when this has changed."""

    def rows_on_screen(self, data: D) -> pd.DataFrame:
        """`data.flat`, less any cells that would mislead on the Data page."""
        return data.flat

    def cell_at(self, data: D, row: int, name: str) -> str | None:
        """The key of the record behind a cell of `data.flat`, or None if nothing can be typed there."""
        return None

    def changes_for(self, snapshot: Snapshot[D, M], record: str, name: str, text: str) -> list[Change]:
        """What typing `text` in a cell changes. Refuses what the importer would not take."""
        raise Refusal(tr("That cannot be corrected here."))

    def value_in_file(self, snapshot: Snapshot[D, M], record: str, name: str) -> Any:
        """Of a cell that is typed over. By default, the value that the file had when it was."""
        return snapshot.log.standing[record][name].in_file

    def taking_back(self, snapshot: Snapshot[D, M], record: str, name: str) -> list[Change]:
        """The changes that make the file's value count again in a cell."""
        if name not in snapshot.log.standing.get(record, {}):
            return []
        return [Change(record, name, in_file=self.value_in_file(snapshot, record, name), takes_back=True)]

    def doubt_about(self, snapshot: Snapshot[D, M], changes: Sequence[Change]) -> str:
        """What the user must confirm before these changes are written, if anything."""
        return ""

    def name_of(self, data: D, record: str) -> str:
        """A record as people know it."""
        return record

    def for_export(self, line: Edit) -> tuple[str, Any]:
        """A line's field and value, as the sheet of edits gives them."""
        return line.field, line.value

    def tables_for_export(self, snapshot: Snapshot[D, M]) -> dict[str, pd.DataFrame]:
        """All that the study holds besides its log, by the title of its sheet.

        A column that is named for one of `data.fields` is written as that field, and any other as it is.
        """
        return {tr("Data"): snapshot.data.flat} if snapshot.data else {}

    @abstractmethod
    def train(self, data: D, job: Job, method: str, seed: int, mapping: dict[str, Any]) -> M: ...

    @abstractmethod
    def check(self, data: D, model: M, job: Job, repeats: int | None = None) -> Evidence:
        """Judge the way that `model` was trained from `data`, on held-out patients. May raise TooFewToCheck."""

    def check_saved(self, data: D, model: M, job: Job) -> Evidence:
        """Judge `model` as it stands on other data, with no training. May raise TooFewToCheck."""
        raise Refusal(tr("A saved model of the {name} study cannot be tested on other data.", name=self.name))

    def check_saved_beside(self, held: D | None, data: D, model: M, job: Job) -> Evidence:
        """As `check_saved`, where the workspace's data, `held`, may show who was trained on."""
        return self.check_saved(data, model, job)

    def shortfalls(self, data: D) -> list[str]:
        """What the data lacks that would matter to a model, to be said before training."""
        return []

    def inventory(self, data: D, columns: Sequence[Completeness]) -> Inventory:
        """What the Data page opens on."""
        shortfalls = [Gap(tr("Before you train"), each) for each in self.shortfalls(data)]
        return Inventory(counts_of(data.tally()), [*gaps_in(columns, self.schema.fields), *shortfalls])

    def current_sections(self, data: D, model: M, job: Job) -> list[Section]:
        """More evidence, which is quick to work out, and so follows the data and is never stored."""
        return []

    def compare(self, data: D, old: M, new: M, job: Job) -> Section:
        """How two models differ, for a study that `reviews_replacement`."""
        raise NotImplementedError

    def experiments(self, data: D, setting: str) -> ResumableRun[Any]:
        """The paper's own, where they are too long to be part of `check`."""
        raise Refusal(
            tr(
                "The {name} study has no separate experiments: its evidence includes the paper's tables.",
                name=self.name,
            )
        )

    @abstractmethod
    def load_model(self, content: bytes, name: str) -> M: ...

    @abstractmethod
    def describe(self, model: M) -> Description: ...

    @abstractmethod
    def demo(self) -> D:
        """Simulated data."""

    @abstractmethod
    def write_template(self, path: Path, job: Job) -> None: ...
