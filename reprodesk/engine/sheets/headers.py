"""Recognising column headers."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from reprodesk.engine.core.fields import Field, Role, Schema
from reprodesk.engine.core.language import in_english
from reprodesk.engine.core.text import fold

_NUMBER_WORDS = {"no", "num", "nr", "numero", "nro"}
_FILLERS = {"of", "de", "del", "the", "la", "el", "on", "en", "in"}
_LATE_DAY = r"(?<!\d)(?:9|1\d|2[01])"
_DAY_OF_A_TEST = re.compile(
    rf"(?:(?<![a-z])(?:day|d[ií]a|d)[\s_]*\+?|\+)\s*{_LATE_DAY}(?!\d)|{_LATE_DAY}\s*(?:dp\w*|days?|d[ií]as?|d)\b",
    re.IGNORECASE,
)


def header_key(header: str) -> str:
    """The same for all ways of typing one header."""
    return "".join(header_words(header)) or fold(header)


@lru_cache(maxsize=50_000)
def header_words(header: str) -> tuple[str, ...]:
    text = fold(header[:200].replace("#", " number ").replace("°", "º").replace("%", " pct "))
    text = re.sub(r"(?:(?<![a-z])(?:day|dia|d)[\s_]*\+?|\+)\s*(\d)(?!\d)", r" d\1 ", text)
    words = re.findall(r"[^\W_]+", text)
    return tuple("number" if word in _NUMBER_WORDS else word for word in words if word not in _FILLERS)


def is_his(header: str) -> bool:
    """In "Edad él" the last word is not the article, which is ignored, but the man."""
    return bool(re.search(r"\b[eé]l\W*$", header[-10:], re.IGNORECASE))


def unit_named(words: Sequence[str], field: Field) -> tuple[range, float]:
    """Where among a header's words one of the field's units stands, and its factor. The longest unit counts."""
    units = {header_words(unit): factor for unit, factor in {field.unit: 1.0, **field.units}.items()}
    for unit in sorted(filter(None, units), key=len, reverse=True):
        for start in range(len(words)):
            if tuple(words[start : start + len(unit)]) == unit:
                return range(start, start + len(unit)), units[unit]
    return range(0), 1.0


@lru_cache(maxsize=50_000)
def _keys(header: str) -> tuple[str, str]:
    return header_key(header), " ".join(sorted(header_words(header)))


@cache
def _fields_by_key(spellings: tuple[tuple[Field, tuple[str, ...]], ...]) -> Mapping[str, Mapping[Field, float]]:
    """Every header of every field, in each of its units. Kept, since one import asks for it many times."""
    found: dict[str, dict[Field, float]] = defaultdict(dict)
    for field, headers in spellings:
        hints = ["y/n", "yes/no", "si/no", "s/n", "0/1"] if "yes" in field.choices else []
        units = {"": 1.0, field.unit: 1.0, **dict.fromkeys(hints, 1.0), **field.units}
        for header in headers:
            for unit, factor in units.items():
                for key in _keys(f"{header} {unit}"):
                    found[key].setdefault(field, factor)
    return dict(found)


class Recogniser:
    """Finds the field that a header names. Matches whole headers only: "Partner age" is not "Age"."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        fields = schema.fields.values()
        names = [(field, (field.name,)) for field in fields]
        synonyms = [(field, (in_english(field.label), *schema.synonyms.get(field.name, ()))) for field in fields]
        self._fields = _fields_by_key((*names, *synonyms))  # a field's own name comes before any other's synonym
        self._general: dict[str, list[Field]] = defaultdict(list)
        for name, headers in schema.if_cells_fit.items():
            for key in {key for header in headers for key in _keys(header)}:
                self._general[key].append(schema.fields[name])
        self._hindsight = {header_key(header) for header in schema.hindsight}

    def candidates(self, header: str) -> Mapping[Field, float]:
        """The fields that a header may mean, each with the factor for a unit that the header names."""
        if is_his(header):
            return {}
        exact, reordered = _keys(header)
        return self._fields.get(exact) or self._fields.get(reordered) or {}

    def if_cells_fit(self, header: str) -> list[Field]:
        """The fields that a general header, such as "Type", means where they can read its cells."""
        exact, reordered = _keys(header)
        return self._general.get(exact) or self._general.get(reordered) or []

    def fields_it_may_be(self, header: str) -> list[Field]:
        return [*self.candidates(header), *self.if_cells_fit(header)]

    def outcomes_with_a_day(self, header: str) -> list[Field]:
        """Such as "hCG d10" or "Beta 14dpt". No embryo is graded so late, so the day is that of a test."""
        undated, days = _DAY_OF_A_TEST.subn(" ", header[:200])
        fields = self.fields_it_may_be(undated) if days else []
        return [field for field in fields if field.role is Role.OUTCOME]

    def factor(self, header: str, field: Field) -> float:
        """For the unit that a header names, also where the rest of it is not recognised, as in "Serum AMH pmol/L"."""
        return self.candidates(header).get(field) or unit_named(header_words(header), field)[1]

    def barred_as_feature(self, header: str) -> bool:
        roles = {field.role for field in (*self.candidates(header), *self.outcomes_with_a_day(header))}
        return header_key(header) in self._hindsight or bool(roles - {Role.FEATURE, Role.RECORD})
