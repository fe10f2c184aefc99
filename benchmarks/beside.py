"""Running this version beside a checkout of an earlier one."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from benchmarks.measuring import ROOT, report


def at_home(home: str) -> dict[str, str]:
    """An environment with settings of its own, in which modules are compiled only once, as they are when installed."""
    environment = os.environ | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), home)
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return environment


def probe(checkout: Path, home: Path, *arguments: str) -> Any:
    environment = at_home(str(home)) | {"OPENBLAS_NUM_THREADS": "1", "LAUNCHED_AT": str(time.time())}
    environment.setdefault("QT_QPA_PLATFORM", "offscreen")
    command = [sys.executable, str(ROOT / "benchmarks" / "window_probe.py"), *arguments]
    return json.loads(subprocess.run(command, cwd=checkout, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def compare(name: str, before: list[dict[str, float]], now: list[dict[str, float]], times: float) -> None:
    """The best round of each, by the clock and in processor time, which other work on the machine disturbs less."""
    for kind in ("clock", "processor"):
        old, new = (min(each[kind] for each in rounds) for rounds in (before, now))
        figure = f"{1000 * new:.0f} ms against {1000 * old:.0f} ms, {old / new:.1f}×"
        report(f"{name} ({kind})", figure, f"{times}× sooner", old >= times * new)
