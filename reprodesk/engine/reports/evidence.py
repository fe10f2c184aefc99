"""Evidence described as data: a verdict, then sections of plots and tables, for the screen and for Excel.

Evidence is stored, so its words must stay phrases (see `core.phrase`): no f-strings and no `str.join`.
"""

from dataclasses import asdict, dataclass, field
from typing import Any

from reprodesk.engine.core.former_words import reworded
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.stored_text import from_stored, to_stored
from reprodesk.engine.core.text import signed
from reprodesk.engine.reports.plots import Plot

Value = str | float | int
P_VALUE = "p"  # the form of a p or q value, which must never round to 0
_NOT_WORDS = ("figures", "finding", "form", "kind", "language")


@dataclass(frozen=True)
class Verdict:
    """What checking a model on held-out patients found."""

    finding: str
    headline: str
    detail: str
    unfit: bool  # such a model is not put in use unless the user insists

    @property
    def sentence(self) -> str:
        return self.headline + " " + self.detail


@dataclass(frozen=True)
class Measure:
    """A column of a table."""

    heading: str
    form: str = ""  # for numbers, as Python writes it: ",", ".2f" or ".1%". Or P_VALUE
    meaning: str = ""  # in a sentence

    def text(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        if value != value:
            return ""
        if self.form == P_VALUE:
            return "<" + number(0.001) if value < 0.001 else number(value, ".3f")
        return signed(value, self.form.replace(",", ",.0f"))


@dataclass(frozen=True)
class Listing:
    """A table of evidence."""

    title: str
    measures: list[Measure]
    rows: list[list[Value]]
    note: str = ""
    opens_records: bool = False  # its first column holds IDs that the study's answer page can show

    def to_records(self) -> list[dict[str, Value]]:
        """A heading that repeats, as those of an interval do, takes its column's number."""
        headings = [each.heading for each in self.measures]
        keys = [f"{name} ({at + 1})" if name in headings[:at] else name for at, name in enumerate(headings)]
        return [dict(zip(keys, row, strict=True)) for row in self.rows]

    @classmethod
    def from_dict(cls, parts: dict[str, Any]) -> "Listing":
        measures = [Measure(**each) for each in parts["measures"]]
        return cls(parts["title"], measures, parts["rows"], parts["note"], parts["opens_records"])


@dataclass(frozen=True)
class Section:
    """One topic of the evidence: a sentence, then its plots and tables."""

    title: str
    sentence: str
    plots: list[Plot] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)

    @classmethod
    def from_dict(cls, parts: dict[str, Any]) -> "Section":
        plots = [Plot.from_dict(each) for each in parts["plots"]]
        listings = [Listing.from_dict(each) for each in parts["listings"]]
        return cls(parts["title"], parts["sentence"], plots, listings)


@dataclass(frozen=True)
class Evidence:
    """All that checking a model found: the verdict, its figures, and the sections beneath it."""

    verdict: Verdict
    figures: dict[str, Any]  # what `validate` prints
    sections: list[Section]

    def to_json(self) -> dict[str, Any]:
        """The same in every language."""
        return to_stored(asdict(self))

    @classmethod
    def from_json(cls, saved: dict[str, Any], study: str) -> "Evidence":
        """Worded in today's language."""
        in_format_one = "language" in saved
        parts = reworded(saved, study, kept=_NOT_WORDS) if in_format_one else from_stored(saved)
        sections = [Section.from_dict(each) for each in parts["sections"]]
        return cls(Verdict(**parts["verdict"]), parts["figures"], sections)


def with_count(name: str, count: int) -> str:
    """Such as "Viable (1,204)"."""
    return name + " (" + number(count, ",") + ")"


def with_interval(heading: str, form: str, meaning: str = "") -> list[Measure]:
    """The three columns of an Estimate."""
    return [Measure(heading, form, meaning), Measure(tr("95% from"), form), Measure(tr("to"), form)]
