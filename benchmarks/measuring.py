"""Timing, weighing and reporting."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def shared(name: str) -> Path:
    path = ROOT.parent / "shared" / name
    if not path.exists():
        print(f"Skipped: ../shared/{name} is not on this machine.")
        sys.exit(0)
    return path


def best_of(call: Callable[[], object], repeats: int = 3) -> float:
    """Seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def peak_megabytes(module_code: str) -> float:
    """The most memory that the code held, in a process of its own. Linux only."""
    weigh = "\nprint(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    done = subprocess.run([sys.executable, "-c", module_code + weigh], cwd=ROOT, check=True, stdout=subprocess.PIPE)
    return int(done.stdout.split()[-1]) / 1024


def report(name: str, figure: str, target: str = "", met: bool = True) -> None:
    print(f"{name}: {figure}" + (f" ({'met' if met else 'MISSED'}: {target})" if target else ""), flush=True)
