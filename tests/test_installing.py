import ctypes
import os
import runpy
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from reprodesk import system_libraries
from reprodesk.engine.studies import NAMES
from tests.clinics import clinic_file

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_the_resources_and_runs_away_from_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    for resource in (ROOT / "resources").rglob("*.*"):
        assert (tmp_path / "site" / "reprodesk" / resource.relative_to(ROOT)).exists()
    code = "import sys, reprodesk.cli; print(reprodesk.__file__); sys.exit(reprodesk.cli.main(sys.argv[1:]))"
    command = [sys.executable, "-c", code, "read", "embryo", clinic_file(tmp_path)]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    lines = subprocess.run(
        command, cwd=tmp_path, env=environment, check=True, capture_output=True, text=True
    ).stdout.splitlines()
    assert lines[0].startswith(str(tmp_path)) and "SIM-0120" in lines[-1]


def test_the_bundles_licence_list_has_the_texts_that_its_notice_rests_on(tmp_path):
    command = [sys.executable, "packaging/extras.py", "requirements.txt", tmp_path]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True)
    text = " ".join((tmp_path / "THIRD-PARTY-LICENCES.txt").read_text("utf-8").split())
    for heading in ("GNU LESSER GENERAL PUBLIC LICENSE Version 3", "GNU GENERAL PUBLIC LICENSE Version 3"):
        assert heading in text
    assert "the Python Software Foundation" in text.partition("GNU")[0] and "valid commercial Qt licenses" not in text
    for native in ("Microsoft's Visual C++ runtime", "The HDF Group", "Julian R Seward", "Built with calamine"):
        assert native in text


def test_the_build_names_a_native_library_that_the_licence_list_lacks():
    unlisted = runpy.run_path(str(ROOT / "packaging" / "native.py"))["unlisted"]
    listed = ["Python/VCRUNTIME140.dll", "Python/python313.dll", "lib/libz.so.1", "site-packages/h5py/hdf5.dll"]
    strangers = [Path("lib/libreadline.so.8"), Path("lib/libzstd.so.1"), Path("Python/DLLs/libssl-3.dll")]
    assert unlisted([*map(Path, listed), *strangers]) == strangers


@pytest.mark.parametrize(
    ("folder", "name"), [("Lib/site-packages/PySide6", "{}.dll"), ("lib/python3/site-packages/PySide6/Qt", "lib{}.so")]
)
def test_the_build_drops_the_plugins_of_qt_that_the_window_does_not_use(tmp_path, folder, name):
    plugins = tmp_path / folder / "plugins"
    used = plugins / "imageformats" / name.format("qsvg")
    unused = plugins / "platforms" / name.format("qvnc")
    for plugin in (used, unused):
        plugin.parent.mkdir(parents=True)
        plugin.touch()
    runpy.run_path(str(ROOT / "packaging" / "build.py"))["trim_qt"](tmp_path)
    assert used.exists() and not unused.exists()


def test_the_bundle_lists_no_font_of_the_system(tmp_path):
    hook = (ROOT / "packaging" / "own_fonts_only.py").read_text("utf-8")
    code = f"""{hook}
import matplotlib.font_manager as fonts
print({{"mpl-data" in each.fname for each in fonts.fontManager.ttflist}})"""
    environment = os.environ | {"MPLCONFIGDIR": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment).strip() == b"{True}"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks them")
def test_a_missing_system_library_is_named_with_its_package(cli, monkeypatch):
    def load(library):
        if library in ("libEGL.so.1", "libgomp.so.1"):
            raise OSError

    monkeypatch.setattr(ctypes, "CDLL", load)
    assert system_libraries.advice(on_screen=False).endswith("apt install libegl1 libgomp1")
    run = cli()
    assert run.code == 2 and "libegl1" in run.err


def test_the_window_shows_before_the_heavy_libraries_load():
    code = "import sys, reprodesk.cli, reprodesk.ui.application; reprodesk.ui.sections.sections(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, check=True, capture_output=True, text=True
    ).stdout.split()
    assert "PySide6.QtWidgets" in loaded and not {"numpy", "pandas", "pyqtgraph"} & set(loaded)


def test_the_first_order_waits_for_no_library_that_only_training_importing_or_reports_need():
    modules = [f"engine.{name}.study" for name in NAMES] + ["ui.embryo.today_page", "ui.embryo.rank_page"]
    code = f"import sys, {', '.join('reprodesk.' + each for each in modules)}; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, check=True, capture_output=True, text=True
    ).stdout.split()
    later = {"shap", "sklearn", "lightgbm", "scipy.stats", "scipy.optimize", "pyqtgraph", "openpyxl", "clevercsv"}
    assert "pandas" in loaded and not later & set(loaded)
