"""The command line: it parses, calls the engine and prints."""

import atexit
import errno
import gc
import glob
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from reprodesk.cli import window
from reprodesk.cli.arguments import parser
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.files import is_file

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_CLOSED_PIPE = {errno.EPIPE, errno.EINVAL} if sys.platform == "win32" else {errno.EPIPE}


def program() -> int:
    """`main` as a process of its own, most of whose objects are the libraries' and last as long as it does."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # to walk them all once more at the end would take a tenth of a short command
    return main()


def main(argv: Sequence[str] | None = None) -> int:
    # The matrices are small: threads would only slow them, and make sums differ between machines.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2
    except OSError as error:
        if error.filename or error.errno not in _CLOSED_PIPE:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # the reader, such as `head`, has seen enough
        return 0
    except KeyboardInterrupt:
        return 130


def _run(argv: Sequence[str]) -> int:
    if window.are_dropped(argv):
        return window.open_dropped([Path(each) for each in argv])
    arguments = parser().parse_args(argv)
    if arguments.command in (None, "open"):
        return window.open_window(getattr(arguments, "workspace", None))
    if arguments.command == "self-test":
        return window.self_test()
    from reprodesk.cli import commands

    if "files" in arguments:
        arguments.files = [path for pattern in arguments.files for path in _matching(pattern)]
    getattr(commands, arguments.command)(arguments)
    sys.stdout.flush()
    return 0


def _matching(pattern: Path) -> list[Path]:
    """Windows' shells leave * and ? to the program. What matches nothing stays, to be refused by its name."""
    if is_file(pattern):
        return [pattern]
    found = glob.glob(str(pattern).replace("[", "[[]"))  # noqa: PTH207
    return [Path(each) for each in sorted(found)] or [pattern]
