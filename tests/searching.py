"""Searching every byte of some files for a text, whatever it is packed in."""

import re
import sqlite3
import zlib
from contextlib import closing, suppress

_ZLIB_START = re.compile(rb"\x78[\x01\x5e\x9c\xda]")
_ZIP_ENTRY = re.compile(rb"PK\x03\x04")


def unpacked(content, depth=3):
    """The bytes, and all that can be inflated from them, even from a zip or a column that has lost its end."""
    yield content
    if not depth:
        return
    starts = [(found.start(), zlib.MAX_WBITS) for found in _ZLIB_START.finditer(content)]
    for found in _ZIP_ENTRY.finditer(content):
        at = found.start()
        lengths = (int.from_bytes(content[at + offset : at + offset + 2], "little") for offset in (26, 28))
        starts.append((at + 30 + sum(lengths), -zlib.MAX_WBITS))
    for start, kind in starts:
        if inflated := _inflated(memoryview(content)[start:], kind):
            yield from unpacked(inflated, depth - 1)


def _inflated(content, kind):
    inflater = zlib.decompressobj(kind)
    parts = []
    with suppress(zlib.error):
        for start in range(0, len(content), 256):
            parts.append(inflater.decompress(content[start : start + 256]))
            if inflater.eof:
                break
    return b"".join(parts)


def _stored_values(content):
    """Those of a workspace, whole. In the file a long one is spread over pages."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(":memory:")) as file:
        file.deserialize(content)
        for (table,) in file.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
            for row in file.execute(f"SELECT * FROM {table}").fetchall():
                yield from (each if isinstance(each, bytes) else str(each).encode() for each in row)


def found_in(content, texts):
    """Those of the texts that are there, in capitals or not, as UTF-8 or UTF-16."""
    values = _stored_values(content) if content.startswith(b"SQLite") else ()
    everything = b"\n".join(part for each in (content, *values) for part in unpacked(each)).lower()
    spellings = {text: [text.lower().encode(each) for each in ("utf-8", "utf-16-le", "utf-16-be")] for text in texts}
    return {text for text in texts if any(each in everything for each in spellings[text])}


def traces_in(folder, texts):
    """By the name of each file that has any."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.name: found for path in files if (found := found_in(path.read_bytes(), texts))}
