import re

import pytest
from PySide6.QtGui import QImage

from reprodesk.engine.core import resources
from reprodesk.engine.studies import NAMES, study_named
from reprodesk.ui import theme
from reprodesk.ui.pages.method_meanings import meaning_of
from reprodesk.ui.tokens import DARK, LIGHT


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


@pytest.mark.parametrize("study", NAMES)
def test_every_method_is_explained(study):
    assert [method for method in study_named(study).methods if not meaning_of(study, method)] == []
