"""Write the bundle's icon and licence list. It runs in the build's environment: extras.py REQUIREMENTS FOLDER"""

import json
import re
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import native
from packaging.utils import canonicalize_name as canonical
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from reprodesk.engine.core import resources

NOTICE = """ReproDesk includes Python and the libraries below.

Qt, PySide6 and Shiboken are used under the LGPL, version 3, and chardet under the LGPL, version 2.1. They are separate,
unmodified files in this folder, which you may replace with your own builds. chardet is there as its source. That of the
others is published by The Qt Company, at https://download.qt.io/official_releases/. Qt has other libraries built
in, such as FreeType, HarfBuzz and PCRE2, whose notices are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.

This software is based in part on the work of the FreeType Team and of the Independent JPEG Group.

"""
ARTWORK = {"The Inter typeface": "fonts/LICENSE.txt", "The Lucide icons": "icons/LICENSE.txt"}
# Qt's wheels carry neither. The first is a set of permissions on top of the second.
GNU = {"The GNU Lesser General Public License": "LGPL-3.txt", "The GNU General Public License": "GPL-3.txt"}
NOT_IN_USE = "LicenseRef-Qt-Commercial.txt"


def section(title: str, *texts: str) -> str:
    return "\n\n".join([f"{'=' * 79}\n{title}", *texts, ""])


def pythons_licence() -> str:
    """It is beside the program on Windows, and with the standard library elsewhere."""
    folder = Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib"))
    first, *others = (each.read_text("utf-8") for each in sorted(folder.glob("LICENSE*.txt")))
    return section(f"Python {sys.version.split()[0]}", first, *others)


def native_licence(name: str, library: dict[str, str]) -> str:
    texts = [library["note"]] if "note" in library else []
    if "text" in library:
        texts.append((native.LICENCES / library["text"]).read_text("utf-8"))
    return section(f"{name}: {library['licence']}", *texts)


def is_licence(file: metadata.PackagePath) -> bool:
    if file.suffix in (".py", ".pyc") or file.name == NOT_IN_USE:
        return False
    return "licenses" in file.parts or bool(re.match(r"licen[cs]e|copying|notice", file.name, re.IGNORECASE))


def rust_crates(library: metadata.Distribution) -> list[str]:
    """A package that is written in Rust names the crates inside it only in its bill of materials."""
    lines = []
    for bill in (each for each in library.files or () if each.match("sboms/*.cyclonedx.json")):
        for crate in json.loads(bill.read_text("utf-8"))["components"]:
            lines.append(f"Built with {crate['name']} {crate['version']}: {crate['licenses'][0]['expression']}")
    return ["\n".join(lines)] if lines else []


def licence_of(library: metadata.Distribution) -> str:
    facts = library.metadata
    classified = [each.rpartition(" :: ")[2] for each in facts.get_all("Classifier", []) if each.startswith("License")]
    stated = facts.get("License-Expression") or facts.get("License", "")
    kind = stated if stated and "\n" not in stated else ", ".join(classified)  # some state the whole text
    texts = [each.locate().read_text("utf-8", "replace") for each in library.files or () if is_licence(each)]
    return section(f"{library.name} {library.version}: {kind}", *texts, *rust_crates(library))


def main(requirements: Path, folder: Path) -> None:
    icon = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    icon.fill(0)
    with QPainter(icon) as painter:
        QSvgRenderer(resources.read_bytes("icon.svg")).render(painter)
    icon.save(str(folder / "icon.png"))

    pinned = {canonical(line.split("==")[0]) for line in requirements.read_text(encoding="utf-8").splitlines()}
    pinned |= {"pyinstaller", "setuptools"}  # PyInstaller puts its own launcher, and setuptools, in the bundle
    shipped = sorted(
        (each for each in metadata.distributions() if canonical(each.name) in pinned),
        key=lambda each: each.name.lower(),
    )
    gnu = (section(name, (native.LICENCES / file).read_text("utf-8")) for name, file in GNU.items())
    artwork = (section(name, resources.read_bytes(file).decode()) for name, file in ARTWORK.items())
    libraries = (native_licence(name, library) for name, library in native.LIBRARIES.items())
    notices = [NOTICE, pythons_licence(), *gnu, *artwork, *libraries, *map(licence_of, shipped)]
    (folder / "THIRD-PARTY-LICENCES.txt").write_text("".join(notices), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
