"""Naming the system packages that Qt and LightGBM need. It must run before anything is installed."""

import ctypes
import os
import sys

_QT = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libfontconfig.so.1": "libfontconfig1 fonts-dejavu-core",
    "libdbus-1.so.3": "libdbus-1-3",
}
_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_LIGHTGBM = {"libgomp.so.1": "libgomp1"}
LIGHTGBM_ADVICE = (
    "LightGBM needs the OpenMP library. On Debian or Ubuntu: sudo apt install libgomp1. "
    "On macOS: brew install libomp. On Windows: install the Microsoft Visual C++ Redistributable."
)


def advice(on_screen: bool) -> str:
    """What to install, or nothing if all is there."""
    if sys.platform != "linux":
        return ""
    platform = os.environ.get("QT_QPA_PLATFORM", "wayland" if "WAYLAND_DISPLAY" in os.environ else "xcb")
    needed = _QT | _LIGHTGBM | (_X11 if on_screen and platform == "xcb" else {})
    if missing := [library for library in needed if not _loads(library)]:
        packages = " ".join(needed[library] for library in missing)
        return f"ReproDesk needs {', '.join(missing)}. On Debian or Ubuntu:\n    sudo apt install {packages}"
    if on_screen and platform == "xcb" and not os.environ.get("DISPLAY"):
        return "There is no screen to open the window on. The other commands need none: see --help."
    return ""


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
