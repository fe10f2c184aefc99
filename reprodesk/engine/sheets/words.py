"""Reading words. They are matched whole, never by substring."""

from functools import cache

from reprodesk.engine.core.fields import Field, Unreadable
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.core.resources import read_toml
from reprodesk.engine.core.text import fold, listed


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(map(fold, read_toml("words.toml")[name]))


@cache
def meanings(vocabulary: str) -> dict[str, str]:
    entries = read_toml("words.toml")[vocabulary]
    return {fold(word): meaning for meaning, words in entries.items() for word in (meaning, *words)}


def says_nothing(cell: object) -> bool:
    return isinstance(cell, str) and (not cell or cell in word_set("blank") or cell.lower() in word_set("unknown"))


def read_choice(text: str, field: Field) -> str:
    word = fold(text)
    if word in ("0.0", "1.0", "0,0", "1,0"):
        word = word[0]
    try:
        return meanings(field.vocabulary)[word]
    except KeyError:
        choices = listed(map(translated, field.choices))
        raise Unreadable(tr("is not understood; the words accepted are {choices}", choices=choices)) from None
