"""Files that ship inside the package: vocabularies and icons."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


def read_bytes(name: str) -> bytes:
    return files(__name__).joinpath(name).read_bytes()


@cache
def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads(read_bytes(name).decode())
