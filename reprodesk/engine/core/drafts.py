"""Files that are still being written. A crash leaves them behind with patients in them, so each is noted first."""

import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from reprodesk.engine.core.data_folder import data_folder

_START = ".reprodesk-"
_in_hand: set[str] = set()  # the names of this program's own


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """Yields a free path for a hidden file or folder, which is removed afterwards."""
    draft = folder.absolute() / f"{_START}{os.urandom(8).hex()}.part"
    note = data_folder() / f"{draft.stem}.note"
    _in_hand.add(draft.stem)
    with suppress(OSError):  # where only the command line is used there is no data folder, and no Erase
        note.write_bytes(os.fsencode(draft))
    try:
        yield draft
    finally:
        _in_hand.remove(draft.stem)
        with suppress(OSError):  # another program holds it, so the note stays
            _remove(draft)
            note.unlink()


def remove_abandoned(folders: Iterable[Path], older_than: float = 0) -> list[Path]:
    """Those in these folders and wherever the notes point, untouched for so many seconds. Returns any that stay."""
    noted = {note: _noted_in(note) for note in data_folder().glob(f"{_START}*.note")}
    places = {data_folder(), *folders, *(draft.parent for draft in noted.values() if draft)}
    staying = [draft for place in places for draft in _remove_from(place, older_than)]
    for note, draft in noted.items():
        with suppress(OSError):
            # A draft on a drive that is not connected is looked for again next time.
            is_gone = draft is None or (draft.parent.is_dir() and not draft.exists())
            if is_gone and _is_abandoned(note, older_than):
                note.unlink()
    return staying


def _noted_in(note: Path) -> Path | None:
    with suppress(OSError):
        if written := note.read_bytes():
            return Path(os.fsdecode(written))
    return None


def _remove_from(folder: Path, older_than: float) -> Iterator[Path]:
    """Yields those that stay. The pattern also finds a draft's journal and its safety copy."""
    try:
        drafts = list(folder.glob(f"{_START}*.part*"))
    except OSError:
        return
    for draft in drafts:
        try:
            if _is_abandoned(draft, older_than):
                _remove(draft)
        except FileNotFoundError:
            continue
        except OSError:
            yield draft


def _is_abandoned(path: Path, older_than: float) -> bool:
    if path.name.startswith(tuple(_in_hand.copy())):
        return False
    return not older_than or time.time() - path.stat().st_mtime > older_than


def _remove(draft: Path) -> None:
    if draft.is_dir():
        shutil.rmtree(draft)
    else:
        draft.unlink(missing_ok=True)
