"""Files that ship inside the package: vocabularies, rules, translations, the icon and the manual."""

import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any


def read_bytes(name: str) -> bytes:
    return files(__name__).joinpath(name).read_bytes()


@cache
def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads(read_bytes(name).decode())


def path_of(name: str) -> Path:
    """For libraries that must be given a file."""
    return Path(__file__).with_name(name)


def manual_folder() -> Path:
    """The docs, which a wheel or a bundle carries here and a checkout keeps at its top."""
    here = Path(__file__).parent
    return here / "manual" if (here / "manual").is_dir() else here.parents[1] / "docs"
