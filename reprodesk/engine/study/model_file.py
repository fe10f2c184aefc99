"""The model file: a zip of a JSON manifest and numpy arrays. Loading one runs no code."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from reprodesk.engine.core.arrays import Arrays
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.former_words import reworded
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.stored_text import from_stored, to_stored
from reprodesk.engine.study import former_arrays

FORMAT_VERSION = 4  # in 1, the verdict was sentences in one language; 1 and 2 have no checksum
_LAST_FORMER_FORMAT = 2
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
    numbers = io.BytesIO()
    np.savez(numbers, allow_pickle=False, **arrays)
    stored = {"format": FORMAT_VERSION, **manifest, "verdict": to_stored(manifest["verdict"])}
    return _zipped(stored | {"checksum": _checksum(stored, arrays)}, numbers.getvalue())


def _zipped(manifest: Mapping[str, Any], numbers: bytes) -> bytes:
    packed = io.BytesIO()
    text = json.dumps(manifest, indent=1, allow_nan=False)
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in (("manifest.json", text.encode()), ("arrays.npz", numbers)):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _checksum(manifest: Mapping[str, Any], arrays: Arrays) -> str:
    """Of all that the file says, its format included. It shows an edit or damage, and is no signature."""
    digest = hashlib.sha256(json.dumps({key: each for key, each in manifest.items() if key != "checksum"}).encode())
    for name in sorted(arrays):
        values = np.asarray(arrays[name])
        digest.update(json.dumps([name, values.dtype.str, values.shape]).encode())
        digest.update(values.tobytes())
    return digest.hexdigest()


def is_former(manifest: Mapping[str, Any]) -> bool:
    """Whether it is of format 1 or 2, and not a later file that was only given such a number."""
    return manifest["format"] <= _LAST_FORMER_FORMAT and "checksum" not in manifest


def remapped(content: bytes, change: Callable[[dict[str, Any]], dict[str, Any]]) -> bytes:
    """A file of format 1 or 2 with another mapping, and all else as it was. Any other content comes back as it is."""
    with suppress(*_SIGNS_OF_DAMAGE), _opened(content) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        if is_former(manifest):
            return _zipped(manifest | {"mapping": change(manifest["mapping"])}, archive.read("arrays.npz"))
    return content


def _refuse_if_changed(manifest: Mapping[str, Any], arrays: Arrays, name: str) -> None:
    if is_former(manifest):
        former_arrays.check(manifest, arrays)
    elif manifest["checksum"] != _checksum(manifest, arrays):
        raise Refusal(tr("{name} is damaged, or was edited after it was saved. Use the original file.", name=name))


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
        _refuse_if_changed(manifest, arrays, name)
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
