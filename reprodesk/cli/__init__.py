"""The command line: it parses, calls the engine and prints."""

import io
import os
import sys
from collections.abc import Sequence

from reprodesk.cli import window
from reprodesk.cli.arguments import parser
from reprodesk.engine.core.errors import Refusal


def main(argv: Sequence[str] | None = None) -> int:
    # The matrices are small: threads would only slow them, and make sums differ between machines.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = parser().parse_args(argv)
    try:
        if arguments.command in (None, "open"):
            return window.open_window(getattr(arguments, "workspace", None))
        if arguments.command == "self-test":
            return window.self_test()
        from reprodesk.cli import commands

        getattr(commands, arguments.command)(arguments)
        sys.stdout.flush()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
