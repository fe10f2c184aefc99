"""Break each statistic on purpose, and check that its tests notice: python -m scripts.break_statistics [WORD ...].

The breakages of `breakages.toml` are made one at a time, in a temporary copy that has no ../shared beside it.
With words, only the files whose path has one of them are broken. It needs Linux or macOS.
"""

import compileall
import multiprocessing
import os
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path
from py_compile import PycInvalidationMode

import pytest

ROOT = Path(__file__).parents[1]
# Loaded once, and not again for each run of the tests.
_LIBRARIES = ["hypothesis", "lightgbm", "optuna", "pandas", "pytest", "sklearn.linear_model", "statsmodels.api"]


def copy_project(copy: Path) -> None:
    for folder in ("reprodesk", "resources", "tests"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", copy)
    # By hash, since a breakage may change neither a file's size nor the second at which it was written.
    compileall.compile_dir(copy / "reprodesk", quiet=1, invalidation_mode=PycInvalidationMode.CHECKED_HASH)


def _run_pytest(copy: Path, tests: str) -> None:
    os.chdir(copy)
    sys.dont_write_bytecode = True
    options = ["--exitfirst", "--assert=plain", "--tb=no", "--disable-plugin-autoload", f"--basetemp={copy / 'temp'}"]
    with Path(os.devnull).open("w") as sys.stdout:
        os._exit(pytest.main([*options, tests]))


def exit_code_of(copy: Path, tests: str) -> int | None:
    process = multiprocessing.Process(target=_run_pytest, args=(copy, tests))
    process.start()
    process.join()
    return process.exitcode


def survivors(copy: Path, file: str, tests: str, breakages: list[list[str]]) -> list[str]:
    path = copy / "reprodesk/engine" / file
    source = path.read_text(encoding="utf-8")
    found = []
    for right, wrong in breakages:
        if source.count(right) != 1:
            sys.exit(f"{file} must have this exactly once: {right}")
        broken = source.replace(right, wrong)
        compile(broken, file, "exec")
        path.write_text(broken, encoding="utf-8")
        if exit_code_of(copy, tests) != pytest.ExitCode.TESTS_FAILED:
            found.append(f"{right}  ->  {wrong}")
    path.write_text(source, encoding="utf-8")
    return found


def main(words: list[str]) -> int:
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    multiprocessing.set_start_method("forkserver")
    multiprocessing.set_forkserver_preload(_LIBRARIES)
    table = tomllib.loads(Path(__file__).with_name("breakages.toml").read_text(encoding="utf-8"))["statistics"]
    chosen = [each for each in table if not words or any(word in each["file"] for word in words)]
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "project"
        copy_project(copy)
        for tests in dict.fromkeys(each["tests"] for each in chosen):
            if exit_code_of(copy, tests) != pytest.ExitCode.OK:
                sys.exit(f"{tests} fails with nothing broken.")
        for each in chosen:
            found = survivors(copy, **each)
            missed += len(found)
            print(f"{each['file']}: {len(found)} of {len(each['breakages'])} survived", *found, sep="\n  ", flush=True)
    print(f"{missed} of {sum(len(each['breakages']) for each in chosen)} breakages survived.")
    return int(missed > 0 or not chosen)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
