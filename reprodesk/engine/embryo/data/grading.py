"""What the lab itself recorded about embryos: the order of their grades, and a line of morphology."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from reprodesk.engine.core.fields import band_of, is_missing
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.embryo.data.fields import CLEAVAGE, FIELDS
from reprodesk.engine.embryo.data.tables import column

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


def asebir_tier(rows: pd.DataFrame) -> pd.Series:
    return column(rows, "asebir").map(_LETTERS).astype(float)


def gardner_tier(rows: pd.DataFrame) -> pd.Series:
    """0 for 3AA and up, 1 down to 3BB, 2 for an early blastocyst or a C, 3 for a morula or a D."""
    worst = pd.concat([column(rows, name).map(_LETTERS).astype(float) for name in ("icm", "te")], axis=1)
    tier = worst.max(axis=1, skipna=False)
    return tier.mask((column(rows, "expansion") <= 2) & ~(tier > 2), 2).mask(column(rows, "gardner") == "morula", 3)


def lab_tier(rows: pd.DataFrame) -> pd.Series:
    return column(rows, "lab_grade").map({word: tier for tier, word in enumerate(_LAB_GRADE.choices)}).astype(float)


def grade_tier(rows: pd.DataFrame) -> pd.Series:
    """The recorded grade, with 0 best: the first that a cycle has of ASEBIR's letter, Gardner's and the lab's own."""
    tier = lab_tier(rows)
    for preferred in (gardner_tier(rows), asebir_tier(rows)):
        tier = preferred.where(preferred.notna().groupby(rows["cycle_id"]).transform("any"), tier)
    return tier


def grade_names(rows: pd.DataFrame) -> pd.Series:
    """The grades as categories, best first: the first scale that is recorded at least half as often as any."""
    scales = [
        (asebir_tier(rows), list(_LETTERS)),
        (gardner_tier(rows), _GARDNER_TIERS),
        (lab_tier(rows), list(map(translated, _LAB_GRADE.choices))),
    ]
    most = max(tier.count() for tier, _ in scales)
    tier, names = next(scale for scale in scales if scale[0].count() >= most / 2)
    return pd.Series(pd.Categorical.from_codes(tier.fillna(-1).astype(int), names), rows.index)


def morphologies(rows: pd.DataFrame) -> list[str]:
    """Each embryo's latest assessment, as an embryologist would say it."""
    names = [name for name in ("embryo_id", "day", "gardner", "lab_grade", *CLEAVAGE, *_BANDS) if name in rows]
    return [_morphology(embryo) for embryo in rows[names].to_dict("records")]


def _morphology(row: Mapping[str, Any]) -> str:
    embryo = {name: value for name, value in row.items() if not is_missing(value)}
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

    cells, fragments, looks = f"cells_d{day}", f"fragmentation_d{day}", []
    if embryo.get(cells) == 1:
        looks.append(tr("1 cell##of an embryo"))
    elif cells in embryo:
        looks.append(tr("{cells} cells##of an embryo", cells=shown(cells)))
    if fragments in embryo:
        looks.append(tr("{share} frag.", share=shown(fragments)))
    return looks + [words[found] for name, words in _FAULTS.items() if (found := embryo.get(f"{name}_d{day}")) in words]
