"""Keeping one of matplotlib's libraries from freezing the window on Windows.

Python lets go of the interpreter while Windows loads a library, and `ft2font` asks for it back as it starts, with
Windows' loader locked. If the window's thread has the interpreter and needs the loader just then, both wait for ever.
"""

import ctypes
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_SEARCH_AS_PYTHON_DOES = 0x1100  # the library's own folder, and the usual ones


@cache
def load_font_library() -> list[str]:
    """Without letting go of the interpreter, and before anything imports it. Returns the files that it loaded."""
    loaded: list[str] = []
    if sys.platform == "win32":
        load = ctypes.PyDLL("kernel32").LoadLibraryExW
        load.restype = ctypes.c_void_p
        package = find_spec("matplotlib")
        assert package and package.origin
        for library in Path(package.origin).parent.glob("ft2font*.pyd"):
            if load(str(library), None, _SEARCH_AS_PYTHON_DOES):
                loaded.append(library.name)
    return loaded
