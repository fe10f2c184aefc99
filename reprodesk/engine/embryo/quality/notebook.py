"""What the lab keeps in its workspace about its quality: its own limits, and the findings that it has looked into."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.mentions import without_mention
from reprodesk.engine.embryo.quality.findings import Finding
from reprodesk.engine.embryo.quality.indicators import INDICATORS, Indicator, Limits
from reprodesk.engine.study.store import Store
from reprodesk.engine.workspace.edit_log import now
from reprodesk.engine.workspace.stored import StoredStudy

_KIND, _KEY = "lab", "quality"
_OWN = tr("Set by this lab")
Pair = tuple[float | None, float | None]  # competency and benchmark


@dataclass(frozen=True)
class Note:
    stage: str
    by: str
    group: str
    since: str
    until: str
    words: str
    who: str
    when: str

    def is_of(self, finding: Finding) -> bool:
        """A finding's dates, and the indicator that shows it most, shift as results come in."""
        overlaps = self.since <= str(finding.until or "") and str(finding.since or "") <= self.until
        is_of_its_group = self.by == finding.by and self.group == finding.group
        return overlaps and is_of_its_group and self.stage == finding.indicator.stage.name


@dataclass(frozen=True)
class Notebook:
    """The lab's own limits, and its notes on findings."""

    own_limits: Mapping[str, Pair] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()

    @classmethod
    def of(cls, store: Store[Any, Any]) -> "Notebook":
        saved = store.stored.record(_KIND, _KEY) or {}
        limits = {name: (pair[0], pair[1]) for name, pair in saved.get("own_limits", {}).items()}
        return cls(limits, tuple(Note(**each) for each in saved.get("notes", [])))

    def keep_in(self, store: Store[Any, Any]) -> None:
        with store.changing(Job()):
            store.stored.put_record(_KIND, _KEY, asdict(self))

    def limits(self, indicator: Indicator) -> Limits:
        if indicator.name in self.own_limits:
            return Limits(*self.own_limits[indicator.name], _OWN)
        return indicator.limits

    def with_limits(self, limits: Mapping[str, Pair]) -> "Notebook":
        """Of every indicator. Those that are as published are not kept."""
        for name, (competency, benchmark) in limits.items():
            indicator = INDICATORS[name]
            if competency is None or benchmark is None:
                continue
            if benchmark > competency if indicator.lower_is_better else benchmark < competency:
                raise Refusal(tr("{name}: the benchmark must be at least as good as competency.", name=indicator.label))
        return replace(
            self, own_limits={name: pair for name, pair in limits.items() if pair != INDICATORS[name].limits[:2]}
        )

    def notes_on(self, finding: Finding) -> list[Note]:
        return [each for each in self.notes if each.is_of(finding)]

    def is_open(self, finding: Finding) -> bool:
        return finding.recent and not self.notes_on(finding)

    def any_open(self, findings: list[Finding], indicator: Indicator) -> bool:
        """That outweighs its standing, which a fault in one group or one month may leave untouched."""
        return any(self.is_open(each) and each.shows_in(indicator.name) for each in findings)

    def in_order(self, findings: list[Finding]) -> list[Finding]:
        """The open ones first."""
        return sorted(findings, key=lambda each: not self.is_open(each))

    def with_note(self, finding: Finding, words: str, who: str) -> "Notebook":
        if not (words.strip() and who.strip()):
            raise Refusal(tr("Say who looked into it, and what was found or done."))
        since, until = (str(each or "") for each in (finding.since, finding.until))
        note = Note(
            finding.indicator.stage.name, finding.by, finding.group, since, until, words.strip(), who.strip(), now()
        )
        return replace(self, notes=(*self.notes, note))

    def without_notes_on(self, finding: Finding) -> "Notebook":
        return replace(self, notes=tuple(each for each in self.notes if not each.is_of(finding)))


def erase_mentions(stored: StoredStudy, patient: str) -> None:
    if saved := stored.record(_KIND, _KEY):
        notes = [note | {"words": without_mention(note["words"], patient)} for note in saved["notes"]]
        stored.put_record(_KIND, _KEY, saved | {"notes": notes})
