"""Another process that works on a workspace, and may be killed in the middle, on any system."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

ON_WINDOWS = sys.platform == "win32"
KILLED = 9 if ON_WINDOWS else -9  # the exit code after `die`
_START = """
import os, signal, sys
from pathlib import Path
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.workspace import places
from reprodesk.engine.workspace.database import Database
path = Path(sys.argv[1])
die = lambda *_: os.kill(os.getpid(), 9)  # SIGKILL, or TerminateProcess on Windows: neither lets it tidy up
def refusal(action):
    try:
        action()
    except Refusal as error:
        print(error)
"""


def in_another_process(workspace, *code, **variables):
    script = _START + "\n".join(map(textwrap.dedent, code))
    return subprocess.run(
        [sys.executable, "-c", script, workspace],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"PYTHONIOENCODING": "utf-8", **variables},
        capture_output=True,
        encoding="utf-8",
    )
