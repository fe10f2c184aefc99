"""Text that remembers how it was worded, so that it can be stored, and worded again in another language.

`tr`, `translated`, `number`, `date_text` and the helpers in `text` all give a Phrase. Use it as any other string.
To keep a result that holds some, in lists and dictionaries of any depth:

    saved = stored_text.to_stored(result)  # for JSON: message keys, numbers and users' own text
    result = stored_text.from_stored(saved)  # the same result, in today's language

A Phrase keeps its memory through `+`, `joined`, `lower`, `capitalize`, `strip`, `replace`, and as a value of `tr`. An
f-string, `str.join`, `str()`, a slice, numpy and Qt give back plain text, and pandas may. Plain text is taken for the
user's own, and is stored as it stands. So build what will be stored with the first kind only.
"""

from collections.abc import Iterable
from typing import Any, SupportsIndex


class Phrase(str):
    """Text in today's language, with the name of the wording that made it and the arguments that this was given."""

    __slots__ = ("arguments", "wording")
    wording: str
    arguments: tuple[Any, ...]

    def __add__(self, other: str) -> str:
        return joined("", (self, other)) if isinstance(other, str) else NotImplemented

    def __radd__(self, other: str) -> str:
        return joined("", (other, self)) if isinstance(other, str) else NotImplemented

    def lower(self) -> str:
        return phrase(super().lower(), "lower", self)

    def capitalize(self) -> str:
        return phrase(super().capitalize(), "capitalize", self)

    def strip(self, characters: str | None = None, /) -> str:
        return phrase(super().strip(characters), "strip", self, characters)

    def replace(self, old: str, new: str, count: SupportsIndex = -1, /) -> str:
        return phrase(super().replace(old, new, count), "replace", self, old, new, count)


def phrase(text: str, wording: str, *arguments: object) -> str:
    """`stored_text` must list the wording, with the function that makes `text` from the arguments."""
    made = Phrase(text)
    made.wording = wording
    made.arguments = arguments
    return made


def joined(separator: str, parts: Iterable[str]) -> str:
    """As `separator.join(parts)`, but phrases stay phrases."""
    parts = tuple(parts)
    return phrase(separator.join(parts), "joined", separator, parts)


def messages_in(words: object) -> set[str]:
    """The English sources of the messages that `words` was made from, whatever today's language."""
    if isinstance(words, Phrase):
        return {words.arguments[0]} if words.wording == "message" else messages_in(words.arguments)
    if isinstance(words, list | tuple):
        return {source for part in words for source in messages_in(part)}
    return set()
