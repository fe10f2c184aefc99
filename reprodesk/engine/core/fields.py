"""How a study declares its fields, once, for the importer, the models, the labels and the docs."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from reprodesk.engine.core.language import date_text, number, tr, translated
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.resources import read_toml

_ONE = {"days": tr("day##one"), "years": tr("year##one")}


class Kind(StrEnum):
    """What sort of value a field holds."""

    ID = "ID"
    NUMBER = "number"
    CHOICE = "choice"  # one of the words of a vocabulary
    CATEGORY = "category"  # the lab's own words
    DATE = "date"


class Role(StrEnum):
    """What a field is for, which decides whether a model may see it."""

    IDENTITY = "identity"
    FEATURE = "feature"  # known before the decision: the only role that a model may use
    USE = "use"
    RECORD = "record"  # kept and shown, and no more
    OUTCOME = "outcome"


class Unreadable(ValueError):
    """A cell cannot be understood. The message completes the sentence 'The value ...'."""


@dataclass(frozen=True)
class Field:
    """One thing that a study records, such as the age: how it is named, read, checked and shown."""

    name: str
    label: str
    kind: Kind
    level: str
    role: Role = Role.FEATURE
    unit: str = ""
    low: float = -math.inf
    high: float = math.inf
    whole: bool = False
    # Other ways to write the unit, each with the factor that converts it to `unit`.
    units: Mapping[str, float] = field(default_factory=dict, compare=False)
    vocabulary: str = ""
    # For text with a grammar of its own: returns the one spelling, or raises Unreadable.
    spell: Callable[[str], str] | None = None
    note: str = ""
    shared: bool = False  # may be given once for all the embryos of a retrieval or a transfer
    at_transfer: str = ""  # the field that the same header means where it describes a transfer
    zero_means: str = ""  # where no measurement can be 0: what exports mean by it, which is read as a blank
    stored: bool = True  # False for one that the import turns into other fields
    in_weeks: bool = False  # a number of days that an axis gives as weeks and days

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(read_toml("words.toml")[self.vocabulary]) if self.vocabulary else ()

    @property
    def heading(self) -> str:
        return joined("", [self.label, " (", translated(self.unit), ")"]) if self.unit else self.label

    @property
    def axis_label(self) -> str:
        return tr("{label} (weeks+days)", label=self.label) if self.in_weeks else self.heading

    @property
    def accepted(self) -> str:
        """What a cell may hold, in words."""
        if self.kind is Kind.NUMBER and math.isfinite(self.high):
            return tr("{low:.15g} to {high:.15g}", low=self.low, high=self.high)
        kinds = {Kind.NUMBER: tr("a number"), Kind.DATE: tr("a date")}
        return ", ".join(map(translated, self.choices)) or kinds.get(self.kind, tr("text"))

    def cell_text(self, value: object) -> str:
        """A value as a table shows it, with no unit."""
        if is_missing(value):
            return ""
        if isinstance(value, float):
            was_typed = round(value, 6) == value  # and not worked out, as by a change of unit
            return number(value if was_typed else float(f"{value:.6g}"))
        if self.kind is Kind.DATE:
            return date_text(str(value))
        return translated(str(value)) if self.vocabulary else str(value)

    def show(self, value: object, band: object = None) -> str:
        """A value with its unit, for people. One that was recorded as a band is shown as that band."""
        if is_missing(value):
            return tr("not recorded")
        if not isinstance(value, float):
            return self.cell_text(value)
        space = "" if self.unit in ("", "%") else " "
        if isinstance(band, str):
            return joined(space, [band_text(band), translated(self.unit)])
        unit = _ONE.get(self.unit) if abs(value) == 1 else None
        digits = 4 if abs(value) < 100 else 6  # a converted unit gives many
        return joined(space, [number(float(f"{value:.{digits}g}")), unit or translated(self.unit)])


def band_of(name: str) -> str:
    """The column beside a number's, which holds the band that it stands for, such as 10–25 for 17.5."""
    return f"{name}~band"


def band_text(band: str) -> str:
    parts = re.split(r"(\d+\.\d+)", band)
    parts[1::2] = [number(float(decimal)) for decimal in parts[1::2]]
    return joined("", parts)


def is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def own_field(name: str, kind: str, level: str) -> Field:
    """A column that the user chose to add as a feature."""
    return Field(name, name, Kind(kind), level, vocabulary="yes_no" if kind == Kind.CHOICE else "")


@dataclass(frozen=True)
class Schema:
    """All the fields of one study, and the headers by which a file may name them."""

    study: str
    fields: Mapping[str, Field]
    # What the user may call any other column, such as "cycle_feature", and the level it then has.
    own_levels: Mapping[str, str]

    @property
    def synonyms(self) -> Mapping[str, list[str]]:
        return read_toml(f"{self.study}-headers.toml")["fields"]

    @property
    def if_cells_fit(self) -> Mapping[str, list[str]]:
        """Headers so general, such as "Type", that they mean a field only where it can read their cells."""
        return read_toml(f"{self.study}-headers.toml").get("if_cells_fit", {})

    @property
    def only_beside(self) -> Mapping[str, list[str]]:
        return read_toml(f"{self.study}-headers.toml").get("only_beside", {})

    @property
    def hindsight(self) -> list[str]:
        """Headers of things learned only after the decision, which may never be features."""
        return read_toml(f"{self.study}-headers.toml")["hindsight"]
