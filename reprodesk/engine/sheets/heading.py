"""What was made of the cells that head one column."""

from dataclasses import dataclass

from reprodesk.engine.core.fields import Field


@dataclass(frozen=True)
class Heading:
    """What was made of the cells that head one column."""

    header: str  # the column's name, after any banners that change its meaning
    name: str  # the column's name alone
    units: tuple[str, ...] = ()  # written above or below it
    unit_before: str = ""  # written over an earlier column, and perhaps meant for this one too
    doubted_banner: str = ""  # which keeps the name from being read unasked
    proposed: tuple[Field, ...] = ()  # what the name may mean under that banner
