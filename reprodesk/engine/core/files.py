"""Writing a file whole or not at all, and asking about files on drives that may not answer."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from reprodesk.engine.core.drafts import draft_in
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr

_PAUSES_IN_SECONDS = (0.02, 0.08, 0.2, 0.4, 0.6, 0.7)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a private draft beside `path`, which takes its place only once it is complete."""
    try:
        with draft_in(path.parent) as draft:
            draft.touch(0o600, exist_ok=False)
            yield draft
            patiently(lambda: _flush(draft))
            patiently(lambda: draft.replace(path))
    except OSError as error:
        message = tr("Cannot write {path}: {reason}.", path=path, reason=error.strerror or error)
        if isinstance(error, PermissionError):
            message += " " + tr("If it is open in another program, close it.")
        raise Refusal(message) from error


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def _flush(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())
        if sys.platform == "darwin":  # where fsync stops at the drive's cache
            import fcntl

            with suppress(OSError):  # a share has no such call
                fcntl.fcntl(written, fcntl.F_FULLFSYNC)


def patiently(action: Callable[[], object]) -> None:
    """On Windows, a virus scanner or a sync client holds a file for a moment after each change to it."""
    for pause in _PAUSES_IN_SECONDS:
        with suppress(PermissionError):
            action()
            return
        time.sleep(pause)
    action()


def remove(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))


def is_file(path: Path) -> bool:
    """False where a share denies access, at which `Path.is_file` raises."""
    return os.path.isfile(path)  # noqa: PTH113


def is_same_file(one: Path, other: Path) -> bool:
    """Some shares, such as WebDAV, give every file the number 0, so that `Path.samefile` is true of any two."""
    try:
        if one.stat().st_ino and other.stat().st_ino:
            return one.samefile(other)
        return one.resolve() == other.resolve()
    except OSError:
        return False


def files_in(folder: Path) -> list[Path]:
    """In order of name, and none if there is no such folder."""
    try:
        return [] if is_file(folder) else sorted(folder.iterdir())
    except FileNotFoundError:
        return []
    except OSError as error:
        raise Refusal(tr("Cannot open {path}: {reason}.", path=folder, reason=error.strerror)) from error
