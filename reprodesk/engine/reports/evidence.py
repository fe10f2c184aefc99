"""Evidence described as data: a verdict, then sections of plots and tables, for the screen and for Excel."""

from dataclasses import asdict, dataclass, field
from typing import Any

from reprodesk.engine.core.language import number, tr
from reprodesk.engine.reports.plots import Plot

Value = str | float | int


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


@dataclass(frozen=True)
class Measure:
    """A column of a table."""

    heading: str
    form: str = ""  # for numbers, as Python writes it: ",", ".2f" or ".1%"
    meaning: str = ""  # in a sentence

    def text(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        return "" if value != value else number(value, self.form.replace(",", ",.0f")).replace("-", "−")


@dataclass(frozen=True)
class Listing:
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


@dataclass(frozen=True)
class Section:
    title: str
    sentence: str
    plots: list[Plot] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)


@dataclass(frozen=True)
class Evidence:
    verdict: Verdict
    figures: dict[str, Any]  # what `validate` prints
    sections: list[Section]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Evidence":
        def listing(each: dict[str, Any]) -> Listing:
            measures = [Measure(**measure) for measure in each["measures"]]
            return Listing(each["title"], measures, each["rows"], each["note"], each["opens_records"])

        sections = [
            Section(s["title"], s["sentence"], list(map(Plot.from_json, s["plots"])), list(map(listing, s["listings"])))
            for s in saved["sections"]
        ]
        return cls(Verdict(**saved["verdict"]), saved["figures"], sections)


def with_interval(heading: str, form: str, meaning: str = "") -> list[Measure]:
    """The three columns of an Estimate."""
    return [Measure(heading, form, meaning), Measure(tr("95% from"), form), Measure(tr("to"), form)]
