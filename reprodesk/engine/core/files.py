"""Writing a file whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a private draft beside `path`, which takes its place only once it is complete."""
    draft = None
    try:
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".reprodesk-", suffix=".part")
        os.close(handle)
        draft = Path(name)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    except OSError as error:
        message = tr("Cannot write {path}: {reason}.", path=path, reason=error.strerror or error)
        if isinstance(error, PermissionError):
            message += " " + tr("If it is open in another program, close it.")
        raise Refusal(message) from error
    finally:
        if draft:
            draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)
