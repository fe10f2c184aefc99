"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reprodesk.engine.core.drafts import draft_in
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a private draft beside `path`, which takes its place only once it is complete."""
    try:
        with draft_in(path.parent) as draft:
            draft.touch(0o600, exist_ok=False)
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(path)
    except OSError as error:
        message = tr("Cannot write {path}: {reason}.", path=path, reason=error.strerror or error)
        if isinstance(error, PermissionError):
            message += " " + tr("If it is open in another program, close it.")
        raise Refusal(message) from error


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)
