"""Keeping format-1 models and experiments current.

Each names a fingerprint of the whole data, where later ones name a fingerprint of only what is learned from. So the
first opening notes which of today's fingerprints stands for each former one.
"""

from typing import Any

from reprodesk.engine.study.interface import Snapshot
from reprodesk.engine.workspace.stored import StoredStudy

_NOTE = ("upgrade", "format-1 fingerprint")  # as written, by the step to format 2
_FORMER = "former fingerprint"  # as written
RESULT = "result"  # of a trial, kept so that a long run can resume
_SHORT = 16  # how much of a fingerprint some experiments have in their keys


def is_first_opening(stored: StoredStudy) -> bool:
    """Of a format-1 workspace, until `carry_over`."""
    return stored.record(*_NOTE) is not None


def note_fingerprint(stored: StoredStudy, former: str, current: str) -> None:
    """A model that names `former` counts as naming `current`, and the results of trials are filed under `current`."""
    stored.put_record(_FORMER, former, current)
    for key, result in stored.records(RESULT).items():
        if former[:_SHORT] in key:
            stored.remove_records(RESULT, key)
            stored.put_record(RESULT, key.replace(former, current).replace(former[:_SHORT], current[:_SHORT]), result)


def carry_over(stored: StoredStudy, snapshot: Snapshot[Any, Any]) -> None:
    """Ends the first opening. For a study whose tables did not change, the former fingerprint is still the data's."""
    if is_first_opening(stored):
        stored.remove_records(*_NOTE)
        if snapshot.data is not None:
            note_fingerprint(stored, snapshot.fingerprint, snapshot.learned_from)


def fingerprints(stored: StoredStudy) -> dict[str, str]:
    """Today's, by the former one."""
    return stored.records(_FORMER)
