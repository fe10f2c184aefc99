"""Keeping format-1 models and experiments current.

They name a fingerprint of the whole data, where later ones name a fingerprint of only what is learned from.
"""

from typing import Any

from reprodesk.engine.study.interface import Snapshot
from reprodesk.engine.workspace.stored import StoredStudy

_NOTE = ("upgrade", "format-1 fingerprint")  # as written, by the step to format 2
_FORMER = "former fingerprint"  # as written
_SHORT = 16  # how much of a fingerprint some experiments have in their keys


def note_fingerprint(stored: StoredStudy, fingerprint: str) -> None:
    """For an upgrade that changes the data's fingerprint: what that was in format 1."""
    stored.put_record(*_NOTE, fingerprint)


def carry_over(stored: StoredStudy, snapshot: Snapshot[Any, Any], results_kind: str) -> None:
    """Does something only the first time that a format-1 workspace is opened."""
    noted = stored.record(*_NOTE)
    if noted is None:
        return
    stored.remove_records(*_NOTE)
    if snapshot.data is None:
        return
    former = noted or snapshot.fingerprint
    current = snapshot.learned_from
    stored.put_record(_FORMER, former, current)
    for key, result in stored.records(results_kind).items():
        stored.remove_records(results_kind, key)
        renamed = key.replace(former, current).replace(former[:_SHORT], current[:_SHORT])
        stored.put_record(results_kind, renamed, result)


def fingerprints(stored: StoredStudy) -> dict[str, str]:
    return stored.records(_FORMER)
