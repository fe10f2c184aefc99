import subprocess
import sys
from pathlib import Path

import pytest

from tests.processes import ON_WINDOWS

# One thread keeps asking for Windows' loader without letting go of the interpreter, as Qt's calls may.
RACE = """
import ctypes, importlib, sys, threading
import numpy
from reprodesk.ui.windows_loader import load_font_library
assert load_font_library()
sys.setswitchinterval(0.0005)  # as in the window
load = ctypes.PyDLL("kernel32").LoadLibraryW
exporting = threading.Thread(target=importlib.import_module, args=["matplotlib.ft2font"])
exporting.start()
while exporting.is_alive():
    load("kernel32")
"""


@pytest.mark.skipif(not ON_WINDOWS, reason="only Windows lets go of the interpreter to load a library")
def test_the_first_export_cannot_freeze_the_window():
    done = subprocess.run([sys.executable, "-c", RACE], cwd=Path(__file__).parents[2], capture_output=True, timeout=300)
    assert done.returncode == 0, done.stderr
