"""What studies do alike with what was typed: making a change, and accounting for the entries at an import."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, is_missing
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.workspace.edit_log import EditLog
from reprodesk.engine.workspace.merging import Changes, listing


def key_from(*ids: str) -> str:
    """A record's key, for a study whose records have IDs that staff cannot change."""
    return json.dumps(ids, ensure_ascii=False)


def ids_in(key: str) -> list[str]:
    return json.loads(key)


def as_logged(value: object) -> Any:
    """A table's cell as the log holds it."""
    if is_missing(value):
        return None
    return float(value) if isinstance(value, float) else value


def typed_on(log: EditLog) -> set[str]:
    """The records with any line, even one that was taken back: its history still belongs to that patient."""
    return {line.record for line in log.lines}


@dataclass(frozen=True, eq=False)
class Entries(Changes):
    """What an import means for the entries by hand. `changed` counts those that differ from the file."""

    @property
    def sentence(self) -> str:
        parts = []
        if self.changed:
            parts.append(tr("Entries by hand that differ from the file, and stay: {count:,}.", count=self.changed))
        if self.absent:
            kept = counted(self.absent, "row")
            parts.append(tr("Not in the file, but kept for the entries by hand: {rows}.", rows=kept))
        return " ".join(parts)


def account_of_entries(
    log: EditLog,
    fields: Mapping[str, Field],
    in_file: Callable[[str, str], Any],
    name_of: Callable[[str], str],
    rows_kept: int,
) -> list[Changes]:
    """`in_file` gives the imported value of a record's field. Where that is blank, there is no difference."""
    cells = []
    for record, edits in log.standing.items():
        for name, edit in edits.items():
            theirs = in_file(record, name)
            if theirs is not None and theirs != edit.value:
                field = fields[name]
                stays = tr("stays as typed; the file has {value}", value=field.show(theirs))
                cells.append((name_of(record), field.label, field.show(edit.value), stays))
    if not cells and not rows_kept:
        return []
    table = listing(cells)
    return [Entries("entry", added=0, changed=len(cells), same=0, absent=rows_kept, emptied=0, cells=table)]


@contextmanager
def for_the_entries_of(patients: Sequence[str]) -> Iterator[None]:
    """Says of any refusal inside it that entries by hand are the reason."""
    try:
        yield
    except Refusal as refusal:
        message = tr(
            "What was typed for patient {patients} must be kept, and stay hers. {cause}",
            patients=listed(patients, 5),
            cause=str(refusal),
        )
        raise Refusal(message) from refusal
