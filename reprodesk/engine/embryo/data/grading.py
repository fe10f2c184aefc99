"""What the lab itself recorded about embryos: the order of their grades, and a line of morphology."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.cohort import column
from reprodesk.engine.embryo.data.fields import CLEAVAGE, FIELDS

_LETTERS = {"A": 0, "B": 1, "C": 2, "D": 3}
_GARDNER_TIERS = ["AA", "AB, BA, BB", tr("C or early"), tr("D or morula")]
_FAULTS = {
    "symmetric": {"no": tr("uneven")},
    "multinucleation": {"yes": tr("multinucleated")},
    "vacuoles": {"few": tr("few vacuoles"), "many": tr("many vacuoles")},
    "zona": {"abnormal": tr("abnormal zona")},
}


def asebir_tier(rows: pd.DataFrame) -> pd.Series:
    return column(rows, "asebir").map(_LETTERS).astype(float)


def gardner_tier(rows: pd.DataFrame) -> pd.Series:
    """0 for 3AA and up, 1 down to 3BB, 2 for an early blastocyst or a C, 3 for a morula or a D."""
    worst = pd.concat([column(rows, name).map(_LETTERS).astype(float) for name in ("icm", "te")], axis=1)
    tier = worst.max(axis=1, skipna=False)
    return tier.mask((column(rows, "expansion") <= 2) & ~(tier > 2), 2).mask(column(rows, "gardner") == "morula", 3)


def grade_tier(rows: pd.DataFrame) -> pd.Series:
    """The recorded grade, with 0 best: ASEBIR's letter or, in a cycle that has none, Gardner's."""
    letter = asebir_tier(rows)
    return letter.where(letter.notna().groupby(rows["cycle_id"]).transform("any"), gardner_tier(rows))


def grade_names(rows: pd.DataFrame) -> pd.Series:
    """The grades as categories, best first: ASEBIR's letters or, in a lab that has fewer of those, Gardner's."""
    letter, gardner = asebir_tier(rows), gardner_tier(rows)
    tier, names = (letter, list(_LETTERS)) if letter.count() >= gardner.count() / 2 else (gardner, _GARDNER_TIERS)
    return pd.Series(pd.Categorical.from_codes(tier.fillna(-1).astype(int), names), rows.index)


def morphologies(rows: pd.DataFrame) -> list[str]:
    """Each embryo's latest assessment, as an embryologist would say it."""
    names = [name for name in ("embryo_id", "day", "gardner", *CLEAVAGE) if name in rows]
    return [_morphology(embryo) for embryo in rows[names].to_dict("records")]


def _morphology(embryo: Mapping[str, Any]) -> str:
    def value(name: str) -> Any:
        return None if is_missing(embryo.get(name)) else embryo[name]

    day = value("day")
    if grade := value("gardner"):
        grade = tr("morula") if grade == "morula" else grade
        return f"{tr('Day {day:.0f}', day=day)}: {grade}" if day and day > 3 else grade
    for each in (3, 2):
        cells, fragments = value(f"cells_d{each}"), value(f"fragmentation_d{each}")
        parts = (
            []
            if cells is None
            else [tr("1 cell##of an embryo") if cells == 1 else tr("{cells:g} cells##of an embryo", cells=cells)]
        )
        parts += [] if fragments is None else [tr("{share} frag.", share=FIELDS["fragmentation"].show(fragments))]
        parts += [words[found] for name, words in _FAULTS.items() if (found := value(f"{name}_d{each}")) in words]
        if parts:
            when = tr("Day {day:.0f}", day=each)
            if day and day > each:
                when = tr("Day {day:.0f}; on day {earlier}", day=day, earlier=each)
            return f"{when}: {', '.join(parts)}"
    return tr("Day {day:.0f}", day=day) if day else ""
