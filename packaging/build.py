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


def python(*arguments: str | Path) -> None:
    subprocess.run([PYTHON, *arguments], check=True, cwd=BUILD)


def main() -> None:
    shutil.rmtree(BUILD, ignore_errors=True)
    venv.create(BUILD / "environment", with_pip=True)
    python("-m", "pip", "install", "--quiet", "-r", ROOT / "requirements.txt", "-r", HERE / "requirements.txt")
    python("-m", "pip", "install", "--quiet", "--no-deps", ROOT)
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
