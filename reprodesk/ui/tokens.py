"""The one set of colours and spacings, for light and dark. Nothing else in the window names a colour or a gap."""

from dataclasses import dataclass
from typing import Literal

TYPEFACE = "Inter"  # as written
TEXT_PIXELS = 13
SMALL_GAP = 4
GAP = 8
CARD_MARGIN = 12
CARD_RADIUS = 10
CONTROL_RADIUS = 6
ICON_PIXELS = 16

# What a badge says. Each tone is a pair of colours below: its background, and `TONE_text`.
Tone = Literal["neutral", "info", "good", "warning", "problem"]


@dataclass(frozen=True)
class Colours:
    """The window's colours in one theme, light or dark."""

    window: str
    base: str
    stripe: str
    line: str
    control_line: str
    text: str
    faint: str
    accent: str
    on_accent: str
    selected: str
    neutral: str
    neutral_text: str
    info: str
    info_text: str
    good: str
    good_text: str
    warning: str
    warning_text: str
    problem: str
    problem_text: str
    sidebar: str
    sidebar_field: str = "#213b53"
    sidebar_text: str = "#dce5ee"
    sidebar_faint: str = "#9db0c3"
    sidebar_chosen: str = "#1f6db3"
    sidebar_chosen_text: str = "#ffffff"
    count: str = "#f5b63f"
    count_text: str = "#14202b"


LIGHT = Colours(
    window="#f3f5f8",
    base="#ffffff",
    stripe="#f9fafc",
    line="#e0e5eb",
    control_line="#c3ccd6",
    text="#1a2632",
    faint="#586879",
    accent="#1f6db3",
    on_accent="#ffffff",
    selected="#e4effb",
    neutral="#e8ecf1",
    neutral_text="#44525f",
    info="#dcebfa",
    info_text="#14528c",
    good="#dcf1e4",
    good_text="#17663a",
    warning="#fdefcf",
    warning_text="#7a4d00",
    problem="#fde0dc",
    problem_text="#a22519",
    sidebar="#12263a",
)
DARK = Colours(
    window="#161c24",
    base="#1f2731",
    stripe="#222b36",
    line="#303b48",
    control_line="#4a5868",
    text="#e4e9ef",
    faint="#a0aebc",
    accent="#6fb4ec",
    on_accent="#0f1820",
    selected="#27445e",
    neutral="#313c49",
    neutral_text="#cdd6df",
    info="#1f3d5a",
    info_text="#a9d3f7",
    good="#1c4430",
    good_text="#9be0b7",
    warning="#4a3d14",
    warning_text="#f7d588",
    problem="#5a2622",
    problem_text="#ffc0b8",
    sidebar="#0c1621",
)
