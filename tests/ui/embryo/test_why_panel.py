"""The reasons for an embryo's place, in whatever room the page's notices leave them."""

import pytest

from tests.ui.embryo.test_morning import morning

__all__ = ["morning"]


@pytest.mark.parametrize("height", [190, 215, 300])
def test_the_waterfall_ends_inside_its_card(morning, height):
    morning.press("Close the grades")
    why = morning.page.why
    why.resize(why.width(), height)
    why.parts.activate()
    assert why.waterfall.bars[-1].kind == "level"
    assert why.rect().contains(why.waterfall.geometry())
