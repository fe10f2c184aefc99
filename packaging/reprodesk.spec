# PyInstaller's recipe. Run it through build.py, which prepares the icon and the licence list in the current folder.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules

import reprodesk

sys.path.append(SPECPATH)
import native

# OpenSSL, since nothing uses a network and Python has its own SHA-256.
NETWORK = ["ssl", "_ssl", "_hashlib", "PySide6.QtNetwork"]
# These can bring GNU Readline and GNU dbm, which are under the GPL.
GPL = ["readline", "dbm"]
UNUSED = ["tkinter", "curses", "_curses", "_uuid", "pytest", "PySide6.QtQml", "PySide6.QtQuick", "PySide6.QtTest"]
# The Universal C Runtime is part of Windows 10, which ignores any other copy.
PART_OF_WINDOWS = ("ucrtbase.dll", "api-ms-win-")

icon = str(Path("icon.png").resolve())
analysis = Analysis(
    [str(Path(reprodesk.__file__).with_name("__main__.py"))],
    # Studies and pages are imported by name, when they are first needed.
    hiddenimports=[
        *collect_submodules("reprodesk"),
        # SciPy imports these on first use, where no analysis can see it.
        *(f"scipy.{name}" for name in ("cluster.vq", "interpolate", "linalg", "optimize", "spatial", "stats")),
    ],
    datas=[*collect_data_files("reprodesk"), *collect_data_files("lightgbm")],
    binaries=collect_dynamic_libs("lightgbm"),
    excludes=[*NETWORK, *GPL, *UNUSED],
    hooksconfig={"matplotlib": {"backends": "Agg"}},
    runtime_hooks=[str(Path(SPECPATH, "own_fonts_only.py"))],
    module_collection_mode={"chardet": "py"},  # as files that can be replaced, which the LGPL asks for
)

if sys.platform == "linux":
    # The desktop's own libraries (GLib, D-Bus, fonts, printing) must match the desktop, so they are not carried.
    analysis.exclude_system_libraries(list_of_exceptions=native.FILES)
analysis.binaries = [each for each in analysis.binaries if not Path(each[0]).name.lower().startswith(PART_OF_WINDOWS)]
if unlisted := native.unlisted(Path(source) for _, source, kind in analysis.binaries if kind == "BINARY"):
    sys.exit("Leave these out, or add them to packaging/licences/native.toml:\n" + "\n".join(map(str, unlisted)))

version = None
if sys.platform == "win32":
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, reprodesk.__version__.split(".")), 0)
    texts = {"ProductName": "ReproDesk", "FileDescription": "ReproDesk", "ProductVersion": reprodesk.__version__}
    table = info.StringTable("040904B0", [info.StringStruct(*each) for each in texts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 1200])])
    version = info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language])

# Only Windows tells programs with a console from those with a window.
consoles = {"reprodesk": sys.platform != "darwin"} | ({"reprodesk-window": False} if sys.platform == "win32" else {})
modules = PYZ(analysis.pure)
programs = [
    EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else icon,
        version=version,
    )
    for name, console in consoles.items()
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="ReproDesk")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="ReproDesk.app",
        icon=icon,
        version=reprodesk.__version__,
        bundle_identifier="org.reprodesk.ReproDesk",
        info_plist={"NSHighResolutionCapable": True, "LSApplicationCategoryType": "public.app-category.medical"},
    )
