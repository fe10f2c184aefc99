"""Files that ship with the program: vocabularies, rules, translations, the icon and the manual."""

from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[2]
# A wheel or a bundle carries them inside the package, and a checkout keeps them at its top.
_IS_INSTALLED = (_PACKAGE / "resources" / "manual").is_dir()


def path_of(name: str) -> Path:
    return (_PACKAGE if _IS_INSTALLED else _PACKAGE.parent) / "resources" / name


def read_bytes(name: str) -> bytes:
    return path_of(name).read_bytes()


@cache
def read_toml(name: str) -> dict[str, Any]:
    import tomllib  # the first window needs none

    return tomllib.loads(read_bytes(name).decode())


def manual_folder() -> Path:
    return path_of("manual") if _IS_INSTALLED else _PACKAGE.parent / "docs"
