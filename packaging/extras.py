"""Write the bundle's icon and licence list. It runs in the build's environment: extras.py REQUIREMENTS FOLDER"""

import subprocess
import sys
from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from reprodesk import resources

QT_NOTICE = """ReproDesk includes Python (PSF licence) and the libraries below.

Qt and PySide6 are used under the LGPL, version 3. They are separate, unmodified files in this folder, which you may
replace with your own builds. Their source is published by The Qt Company.

"""


def main(requirements: Path, folder: Path) -> None:
    icon = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    icon.fill(0)
    with QPainter(icon) as painter:
        QSvgRenderer(resources.read_bytes("icon.svg")).render(painter)
    icon.save(str(folder / "icon.png"))

    names = [line.split("==")[0] for line in requirements.read_text(encoding="utf-8").splitlines()]
    listing = folder / "THIRD-PARTY-LICENCES.txt"
    options = ["--format=plain-vertical", "--with-license-file", "--no-license-path", f"--output-file={listing}"]
    subprocess.run([sys.executable, "-m", "piplicenses", *options, "--packages", *names], check=True)
    listing.write_text(QT_NOTICE + listing.read_text(encoding="utf-8"), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
