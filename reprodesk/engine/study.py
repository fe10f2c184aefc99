"""What a study gives the shared parts: the importer, the workspace, the window and the command line."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

import pandas as pd

from reprodesk.engine.fields import Field, Schema
from reprodesk.engine.jobs import Job
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.workspace.contents import Tables
from reprodesk.engine.workspace.merging import Changes


class Data(Protocol):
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


@dataclass(frozen=True)
class Card:
    """Where a model came from. Nothing here identifies a patient."""

    method: str
    seed: int
    trained_on: str
    data_fingerprint: str
    simulated: bool


@dataclass(frozen=True)
class Verdict:
    """What checking a model on held-out patients found."""

    finding: str
    headline: str
    detail: str
    unfit: bool  # such a model is not put in use unless the user insists

    @property
    def sentence(self) -> str:
        return f"{self.headline} {self.detail}"


class Trained(Protocol):
    @property
    def card(self) -> Card: ...

    @property
    def verdict(self) -> Verdict | None: ...

    @property
    def mapping(self) -> dict[str, Any]: ...

    def to_bytes(self) -> bytes: ...


@dataclass(frozen=True)
class Description:
    """A model in words, the same on screen, on the command line and in reports."""

    method: str
    data_size: str
    trained_on: str
    verdict: str
    warnings: list[str]
    facts: list[tuple[str, str | int]]

    @property
    def line(self) -> str:
        return f"Model of {self.trained_on} ({self.method}), from {self.data_size}."

    @property
    def paragraph(self) -> str:
        return " ".join([self.line, self.verdict, *self.warnings])


D = TypeVar("D", bound=Data)
M = TypeVar("M", bound=Trained)


@dataclass(frozen=True)
class Imported(Generic[D]):
    reading: Reading
    data: D | None  # None while a problem blocks the import


class Study(ABC, Generic[D, M]):
    schema: Schema
    methods: Mapping[str, str]  # name -> label, the default first
    # Raised with any change that makes the same data give another model, so that cached ones are not reused.
    method_version: int

    @property
    def name(self) -> str:
        return self.schema.study

    @abstractmethod
    def understand(self, grids: Sequence[Grid], plan: Plan, job: Job) -> Imported[D]: ...

    @abstractmethod
    def to_tables(self, data: D) -> Tables: ...

    @abstractmethod
    def from_tables(self, tables: Tables) -> D: ...

    @abstractmethod
    def update(self, old: D, new: D) -> tuple[D, list[Changes]]:
        """Refuses where the two cannot be matched by ID."""

    @abstractmethod
    def without(self, data: D, patient: str) -> tuple[D | None, str]:
        """The data with one patient erased, and what was erased, in words."""

    @abstractmethod
    def train(self, data: D, job: Job, method: str, seed: int, mapping: dict[str, Any]) -> M: ...

    @abstractmethod
    def load_model(self, content: bytes, name: str) -> M: ...

    @abstractmethod
    def describe(self, model: M) -> Description: ...

    @abstractmethod
    def demo(self) -> D:
        """Simulated data."""

    @abstractmethod
    def write_template(self, path: Path, job: Job) -> None: ...
