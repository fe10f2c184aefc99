#!/usr/bin/env python3
"""Run ReproDesk from a checkout, in an environment of its own that is made on first use.

python3 run.py               open the window
python3 run.py test [...]    run the tests; further arguments go to pytest
python3 run.py COMMAND ...   the command line: see --help
"""

import os
import subprocess
import sys
from pathlib import Path

from reprodesk import system_libraries

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(requirements: str) -> None:
    """Install the pinned versions, unless they are the ones last installed."""
    pins = (ROOT / requirements).read_text(encoding="utf-8")
    installed = ENVIRONMENT / f"installed-{requirements}"
    if PYTHON.exists() and installed.exists() and installed.read_text(encoding="utf-8") == pins:
        return
    print(f"Installing {requirements} into {ENVIRONMENT}. This happens once.", file=sys.stderr)
    finished_before = PYTHON.exists() and any(ENVIRONMENT.glob("installed-*"))
    if not finished_before and _fails(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
        sys.exit("Cannot make a Python environment. On Debian or Ubuntu: sudo apt install python3-venv")
    if _fails(PYTHON, "-m", "pip", "install", "--quiet", "--requirement", ROOT / requirements):
        sys.exit("Cannot install the libraries. This one step needs a network connection.")
    installed.write_text(pins, encoding="utf-8")


def _fails(*command: "str | Path") -> bool:
    return subprocess.call(command, stdout=sys.stderr) != 0


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"ReproDesk needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        if advice := system_libraries.advice(on_screen=False):
            sys.exit(advice)
        prepare("requirements.txt")
        prepare("requirements-dev.txt")
        on_all_cores = ["--numprocesses=auto", "--dist=loadfile", "--no-loadscope-reorder"]
        return subprocess.call([PYTHON, "-m", "pytest", *on_all_cores, *arguments[1:]], cwd=ROOT)
    prepare("requirements.txt")
    return subprocess.call([PYTHON, "-P", "-m", "reprodesk", *arguments], env={**os.environ, "PYTHONPATH": str(ROOT)})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
