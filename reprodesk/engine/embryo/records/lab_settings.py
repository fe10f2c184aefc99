"""What a lab decides once, for everyone who uses its workspace."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class LabSettings:
    """What a lab decides once, for everyone who uses its workspace."""

    most_transferred: int = 2
    rank_mosaics: bool = True
    clinic: str = ""  # its name, for the sheets
    staff: list[str] = field(default_factory=list)

    def with_staff(self, names: Iterable[str]) -> "LabSettings":
        """Each name once, however it is capitalised or spaced."""
        by_spelling: dict[str, str] = {}
        for name in (" ".join(each.split()) for each in (*self.staff, *names)):
            by_spelling.setdefault(name.casefold(), name)
        return replace(self, staff=[by_spelling[each] for each in sorted(by_spelling) if each])
