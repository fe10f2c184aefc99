"""The model file: a zip of a JSON manifest and numpy arrays. Loading one runs no code."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from reprodesk.engine.core.arrays import Arrays
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.former_words import reworded
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.stored_text import from_stored, to_stored

FORMAT_VERSION = 2  # in 1, the verdict was sentences in one language
SUFFIX = ".rdmodel"
_MAX_BYTES = 200 * 2**20
_SIGNS_OF_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    TypeError,
    ValueError,
    RuntimeError,
    AttributeError,
    OverflowError,
)


def pack(manifest: Mapping[str, Any], arrays: Arrays) -> bytes:
    numbers, packed = io.BytesIO(), io.BytesIO()
    np.savez(numbers, allow_pickle=False, **arrays)
    verdict = to_stored(manifest["verdict"])
    text = json.dumps({"format": FORMAT_VERSION, **manifest, "verdict": verdict}, indent=1, allow_nan=False)
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in (("manifest.json", text.encode()), ("arrays.npz", numbers.getvalue())):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


@contextmanager
def unpacking(content: bytes, name: str) -> Iterator[tuple[dict[str, Any], Arrays]]:
    """Yield the manifest and arrays. Whatever is missing or misshapen in them becomes a refusal."""
    try:
        with _opened(content) as archive:
            manifest = json.loads(archive.read("manifest.json"))
            if manifest["format"] > FORMAT_VERSION:
                raise Refusal(tr("{name} was saved by a newer ReproDesk. Update ReproDesk to use it.", name=name))
            with _opened(archive.read("arrays.npz")) as numbers:
                arrays = {
                    part.removesuffix(".npy"): np.load(io.BytesIO(numbers.read(part)), allow_pickle=False)
                    for part in numbers.namelist()
                }
        yield manifest | {"verdict": _verdict(manifest)}, arrays
    except _SIGNS_OF_DAMAGE as error:
        raise Refusal(tr("{name} is damaged, or is not a ReproDesk model.", name=name)) from error


def _verdict(manifest: Mapping[str, Any]) -> Any:
    """In today's language."""
    if manifest["format"] == 1:
        return reworded(manifest["verdict"], manifest["study"], kept=["finding"])
    return from_stored(manifest["verdict"])


def _opened(content: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(part.file_size for part in archive.infolist()) > _MAX_BYTES:
        raise ValueError("larger than any model")
    return archive


def study_of(content: bytes, name: str) -> str:
    with unpacking(content, name) as (manifest, _):
        return str(manifest["study"])


def read_file(path: Path) -> bytes:
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise Refusal(tr("{name} is too large to be a ReproDesk model.", name=path.name))
        return path.read_bytes()
    except OSError as error:
        raise Refusal(tr("Cannot open {path}: {reason}.", path=path, reason=error.strerror)) from error
