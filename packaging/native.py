"""Which native libraries a bundle may carry: those of Python, of a Python package, or of licences/native.toml."""

import tomllib
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

LICENCES = Path(__file__).with_name("licences")
LIBRARIES = tomllib.loads((LICENCES / "native.toml").read_text("utf-8"))
FILES = [pattern for library in LIBRARIES.values() for pattern in library["files"]]
_PYTHON = ["python", "python3*.dll", "libpython3*"]


def unlisted(sources: Iterable[Path]) -> list[Path]:
    """The libraries for which the licence list has nothing to say."""
    outside_packages = [each for each in sources if "site-packages" not in each.parts]
    known = FILES + _PYTHON
    return [each for each in outside_packages if not any(fnmatchcase(each.name.lower(), name) for name in known)]
