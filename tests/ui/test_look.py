import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from reprodesk.engine.core import resources
from reprodesk.engine.studies import NAMES, study_named
from reprodesk.ui import theme
from reprodesk.ui.pages.method_meanings import meaning_of
from reprodesk.ui.tokens import DARK, LIGHT, TYPEFACE
from tests.processes import ON_WINDOWS


@pytest.mark.parametrize(("scheme", "colours"), [("light", LIGHT), ("dark", DARK)])
def test_the_pictures_of_controls_have_the_tokens_colours(scheme, colours):
    for name in ("up", "down", "left", "right", "tick"):
        colour = colours.on_accent if name == "tick" else colours.faint
        assert f'stroke="{colour}"' in resources.read_bytes(f"icons/controls/{name}-{scheme}.svg").decode()


def test_the_style_sheet_finds_every_token_and_picture(user, qapp):
    for scheme in ("dark", "light"):
        theme.apply(scheme)
        style = re.sub(r"(?s)/\*.*?\*/", "", qapp.styleSheet())
        pictures = re.findall(r"url\((.*?)\)", style)
        assert "$" not in style and pictures
        assert [each for each in pictures if QImage(each).isNull()] == []


@pytest.mark.skipif(not ON_WINDOWS, reason="asks Qt for its Windows platform")
def test_menus_tables_and_messages_have_our_typeface_from_the_start():
    code = """
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QMessageBox, QTableView
from reprodesk.ui import theme
application = QApplication(["", "-platform", "windows"])
theme.apply()
print(*{kind().font().family() for kind in (QMenu, QMenuBar, QMessageBox, QTableView)})"""
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2], text=True)
    assert printed.strip() == TYPEFACE


@pytest.mark.parametrize("study", NAMES)
def test_every_method_is_explained(study):
    assert [method for method in study_named(study).methods if not meaning_of(study, method)] == []
