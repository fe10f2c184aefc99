#!/usr/bin/env python3
"""Build the one-folder bundle in dist/, in a clean environment, and self-test it: python3 packaging/build.py"""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build" / "bundle", ROOT / "dist"
PYTHON = BUILD / "environment" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
COMMAND = DIST / ("ReproDesk.app/Contents/MacOS" if sys.platform == "darwin" else "ReproDesk") / "reprodesk"

# The plugins of Qt that the window uses. The others would bring Qt's network library, a VNC server and parts of GTK.
QT_PLUGINS = (
    "platforms/*qwindows.*",
    "platforms/*qcocoa.*",
    "platforms/*qxcb.*",
    "platforms/*qwayland.*",
    "platforms/*qoffscreen.*",
    "wayland-decoration-client/*",
    "wayland-shell-integration/*xdg-shell.*",
    "platforminputcontexts/*compose*",  # accents, on Linux
    "platforminputcontexts/*ibus*",
    "platformthemes/*xdgdesktopportal.*",
    "printsupport/*",
    "iconengines/*qsvgicon.*",
    "imageformats/*qsvg.*",
    "imageformats/*qjpeg.*",  # pictures in a PDF
)


def trim_qt(environment: Path) -> None:
    """Done before PyInstaller looks, so that it does not collect what the unused parts depend on."""
    qt = next(environment.rglob("site-packages/PySide6"))
    for plugin in list(qt.rglob("plugins/*/*")):
        if not any(plugin.match(pattern) for pattern in QT_PLUGINS):
            plugin.unlink()
    (qt / "opengl32sw.dll").unlink(missing_ok=True)  # Mesa: nothing is drawn with OpenGL


def python(*arguments: str | Path) -> None:
    subprocess.run([PYTHON, *arguments], check=True, cwd=BUILD)


def main() -> None:
    shutil.rmtree(BUILD, ignore_errors=True)
    venv.create(BUILD / "environment", with_pip=True)
    python("-m", "pip", "install", "--quiet", "-r", ROOT / "requirements.txt", "-r", HERE / "requirements.txt")
    python("-m", "pip", "install", "--quiet", "--no-deps", ROOT)
    trim_qt(BUILD / "environment")
    python(HERE / "extras.py", ROOT / "requirements.txt", BUILD)
    python(
        "-m",
        "PyInstaller",
        "--noconfirm",
        "--log-level=WARN",
        "--distpath",
        DIST,
        "--workpath",
        BUILD,
        HERE / "reprodesk.spec",
    )
    for extra in ("THIRD-PARTY-LICENCES.txt", "icon.png"):
        shutil.copy(BUILD / extra, DIST / "ReproDesk")
    if sys.platform == "linux":
        shutil.copy(HERE / "reprodesk.desktop", DIST / "ReproDesk")
    with tempfile.TemporaryDirectory() as elsewhere:
        subprocess.run([COMMAND, "self-test"], check=True, cwd=elsewhere)
    print(f"Built {DIST / 'ReproDesk'}")


if __name__ == "__main__":
    main()
