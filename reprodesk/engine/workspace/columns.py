"""Tables as compressed columns, which load far faster than rows and carry their own checksum."""

import json
import zlib

import numpy as np
import pandas as pd


def encode(values: pd.Series) -> tuple[str | None, bytes]:
    """Numbers as they are; text as a list of its distinct words, and each row's place in that list."""
    if values.dtype.kind == "f":
        return None, zlib.compress(values.to_numpy("<f8").tobytes(), 1)
    codes, words = pd.factorize(values)
    listed = json.dumps(words.tolist(), ensure_ascii=False)
    return listed, zlib.compress(codes.astype("<i4").tobytes() + _checksum(listed), 1)


def decode(words: str | None, packed: bytes) -> pd.Series:
    content = zlib.decompress(packed)
    if words is None:
        return pd.Series(np.frombuffer(content, "<f8"), dtype=float)
    if content[-4:] != _checksum(words):
        raise ValueError("the words of a column have changed")
    distinct = pd.array(json.loads(words), dtype="str")
    return pd.Series(distinct.take(np.frombuffer(content[:-4], "<i4"), allow_fill=True))


def _checksum(text: str) -> bytes:
    return zlib.crc32(text.encode()).to_bytes(4, "little")
