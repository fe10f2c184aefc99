import gc
import io
import os
from dataclasses import dataclass
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")  # each core already has a worker

import pandas as pd
import pytest
from hypothesis import settings

from reprodesk.cli import main
from reprodesk.engine.workspace import places
from tests import skips

pytest_plugins = ["pytester", "tests.shortcuts"]
QUICK_FILES = ("tests/engine/embryo/importing/", "tests/engine/sheets/", "tests/engine/stats/")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_configure(config):
    config.pluginmanager.register(skips)


def pytest_collection_modifyitems(items):
    """Quick files go last, so that no worker is left alone with a slow one."""
    items.sort(key=lambda item: item.nodeid.startswith(QUICK_FILES))


@pytest.fixture(scope="module", autouse=True)
def _lasting_objects_set_aside():
    """Libraries and cached data stay to the end, and every full collection would walk through them."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip(skips.NO_PUBLIC_DATA)
    return folder


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory):
    """No test touches the real user's workspace, settings or rules."""
    with places.kept_in(tmp_path_factory.mktemp("user") / "ReproDesk"):
        yield places.data_folder()


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def table(self):
        assert self.code == 0, self.err
        return pd.read_csv(io.StringIO(self.out), dtype=str, keep_default_na=False)


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return Run(code, *capsys.readouterr())

    return run
