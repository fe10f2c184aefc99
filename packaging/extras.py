"""Write the bundle's icon and licence list. It runs in the build's environment: extras.py REQUIREMENTS FOLDER"""

import re
import sys
from importlib import metadata
from pathlib import Path

from packaging.utils import canonicalize_name as canonical
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from reprodesk.engine.core import resources

QT_NOTICE = """ReproDesk includes Python (PSF licence) and the libraries below.

Qt and PySide6 are used under the LGPL, version 3. They are separate, unmodified files in this folder, which you may
replace with your own builds. Their source is published by The Qt Company.

"""
ARTWORK = {"The Inter typeface": "fonts/LICENSE.txt", "The Lucide icons": "icons/LICENSE.txt"}


def licence_of(library: metadata.Distribution) -> str:
    facts = library.metadata
    classified = [each.rpartition(" :: ")[2] for each in facts.get_all("Classifier", []) if each.startswith("License")]
    kind = facts.get("License-Expression") or ", ".join(classified) or facts.get("License", "")
    files = [each for each in library.files or () if re.match(r"licen[cs]e|copying|notice", each.name, re.IGNORECASE)]
    texts = [each.locate().read_text("utf-8", "replace") for each in files if each.suffix not in (".py", ".pyc")]
    return "\n\n".join([f"{'=' * 79}\n{library.name} {library.version}: {kind}", *texts, ""])


def main(requirements: Path, folder: Path) -> None:
    icon = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    icon.fill(0)
    with QPainter(icon) as painter:
        QSvgRenderer(resources.read_bytes("icon.svg")).render(painter)
    icon.save(str(folder / "icon.png"))

    pinned = {canonical(line.split("==")[0]) for line in requirements.read_text(encoding="utf-8").splitlines()}
    shipped = sorted(
        (each for each in metadata.distributions() if canonical(each.name) in pinned),
        key=lambda each: each.name.lower(),
    )
    artwork = (f"{'=' * 79}\n{name}\n\n{resources.read_bytes(file).decode()}\n" for name, file in ARTWORK.items())
    notices = [QT_NOTICE, *artwork, *map(licence_of, shipped)]
    (folder / "THIRD-PARTY-LICENCES.txt").write_text("".join(notices), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
