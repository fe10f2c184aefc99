"""What the lab itself recorded about embryos: the order of their grades, and a line of morphology."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats, in_any_of_its_group, looked_up, or_else
from reprodesk.engine.core.fields import band_of
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.embryo.data.fields import CLEAVAGE, FIELDS
from reprodesk.engine.embryo.data.tables import holds, numbers_of, rows_of, words_of

_LETTERS = {"A": 0, "B": 1, "C": 2, "D": 3}
_GARDNER_TIERS = ["AA", "AB, BA, BB", tr("C or early"), tr("D or morula")]
_LAB_GRADE = FIELDS["lab_grade"]
_BANDS = [band_of(f"{name}_d{day}") for name in ("cells", "fragmentation") for day in (2, 3)]
_FAULTS = {
    "symmetric": {"no": tr("uneven")},
    "multinucleation": {"yes": tr("multinucleated")},
    "vacuoles": {"few": tr("few vacuoles"), "many": tr("many vacuoles")},
    "zona": {"abnormal": tr("abnormal zona")},
}


def letter_tier(rows: pd.DataFrame, name: str) -> Floats:
    """From 0 for an A to 3 for a D."""
    return looked_up(words_of(rows, name), _LETTERS)


def asebir_tier(rows: pd.DataFrame) -> Floats:
    return letter_tier(rows, "asebir")


def gardner_tier(rows: pd.DataFrame) -> Floats:
    """0 for 3AA and up, 1 down to 3BB, 2 for an early blastocyst or a C, 3 for a morula or a D."""
    tier = np.maximum(letter_tier(rows, "icm"), letter_tier(rows, "te"))
    tier[(numbers_of(rows, "expansion") <= 2) & ~(tier > 2)] = 2
    tier[holds(rows, "gardner", "morula")] = 3
    return tier


def lab_tier(rows: pd.DataFrame) -> Floats:
    return looked_up(words_of(rows, "lab_grade"), {word: tier for tier, word in enumerate(_LAB_GRADE.choices)})


def grade_tier(rows: pd.DataFrame) -> Floats:
    """The recorded grade, with 0 best: the first that a cycle has of ASEBIR's letter, Gardner's and the lab's own."""
    cycle = pd.factorize(words_of(rows, "cycle_id"))[0]
    tier = lab_tier(rows)
    for preferred in (gardner_tier(rows), asebir_tier(rows)):
        tier = np.where(in_any_of_its_group(~np.isnan(preferred), cycle), preferred, tier)
    return tier


def grade_names(rows: pd.DataFrame) -> pd.Series:
    """The grades as categories, best first: the first scale that is recorded at least half as often as any."""
    scales = [
        (asebir_tier(rows), list(_LETTERS)),
        (gardner_tier(rows), _GARDNER_TIERS),
        (lab_tier(rows), list(map(translated, _LAB_GRADE.choices))),
    ]
    counts = [np.isfinite(tier).sum() for tier, _ in scales]
    tier, names = next(scale for scale, count in zip(scales, counts, strict=True) if count >= max(counts) / 2)
    return pd.Series(pd.Categorical.from_codes(or_else(tier, -1).astype(int), names), rows.index)


def morphologies(rows: pd.DataFrame) -> list[str]:
    """Each embryo's latest assessment, as an embryologist would say it."""
    names = ("day", "gardner", "lab_grade", *CLEAVAGE, *_BANDS)
    return list(map(_morphology, rows_of(rows, names)))


def _morphology(embryo: Mapping[str, Any]) -> str:
    looks = _looks(embryo)
    if "lab_grade" not in embryo:
        return looks
    grade = translated(embryo["lab_grade"])
    return joined(", ", [looks, grade]) if looks else grade


def _looks(embryo: Mapping[str, Any]) -> str:
    day = embryo.get("day", 0)
    if grade := embryo.get("gardner"):
        grade = tr("morula") if grade == "morula" else grade
        return tr("Day {day:.0f}", day=day) + ": " + grade if day > 3 else grade
    for assessed in (3, 2):
        if looks := _cleavage_looks(embryo, assessed):
            when = tr("Day {day:.0f}", day=assessed)
            if day > assessed:
                when = tr("Day {day:.0f}; on day {earlier}", day=day, earlier=assessed)
            return when + ": " + joined(", ", looks)
    return tr("Day {day:.0f}", day=day) if day else ""


def _cleavage_looks(embryo: Mapping[str, Any], day: int) -> list[str]:
    def shown(name: str) -> str:
        return FIELDS[name].show(embryo[name], embryo.get(band_of(name)))

    cells = f"cells_d{day}"
    fragments = f"fragmentation_d{day}"
    looks = []
    if embryo.get(cells) == 1:
        looks.append(tr("1 cell##of an embryo"))
    elif cells in embryo:
        looks.append(tr("{cells} cells##of an embryo", cells=shown(cells)))
    if fragments in embryo:
        looks.append(tr("{share} frag.", share=shown(fragments)))
    return looks + [words[found] for name, words in _FAULTS.items() if (found := embryo.get(f"{name}_d{day}")) in words]
