"""The language of all that people read. It is English unless the window chooses another, before it loads the rest.

Text for people goes through `tr`, whole sentences at a time. Keys, stored values and printed columns never do.
What is made here is a `Phrase`: see `phrase` for how to store one, and show it later in another language.
"""

import string
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

from reprodesk.engine.core.phrase import phrase


@dataclass(frozen=True)
class Language:
    """One language's translations, and its way of writing numbers and dates."""

    code: str = "en"
    translate: Callable[[str], str] = str  # gives "" for text that it lacks
    decimal_mark: str = "."
    thousands_mark: str = ","
    write_date: Callable[[str], str] = str  # from year-month-day

    @cached_property
    def marks(self) -> dict[int, str]:
        return {ord("."): self.decimal_mark, ord(","): self.thousands_mark}


class _Formatter(string.Formatter):
    def get_field(self, name: str, _: Sequence[Any], values: Mapping[str, Any]) -> tuple[Any, str]:
        """Names only, and no attributes of them, since a message may come from a file."""
        return values[name], name

    def format_field(self, value: object, form: str) -> str:
        return (
            number(float(value) if form and form != "," else value, form)
            if isinstance(value, Real)
            else format(value, form)
        )


_FORMATTER = _Formatter()
_language = Language()
_for_now: ContextVar[Language] = ContextVar("language")
_english: dict[str, str] = {}


def use(language: Language) -> None:
    global _language
    _language = language


@contextmanager
def for_now(language: Language) -> Iterator[None]:
    """On this thread alone. Import nothing meanwhile, as a module's labels would keep this language."""
    token = _for_now.set(language)
    try:
        yield
    finally:
        _for_now.reset(token)


def code() -> str:
    return _for_now.get(_language).code


def translated(source: str) -> str:
    """For text that is listed for translation elsewhere, such as a vocabulary's word. After ## comes a hint."""
    return message(source, {})


def tr(source: str, /, **values: object) -> str:
    """`source` must be a literal, with {names} for the values. Numbers among them take the local marks."""
    return message(source, values)


def message(source: str, values: Mapping[str, object]) -> str:
    english = source.partition("##")[0]
    language = _for_now.get(_language)
    text = (language.translate(source) or english).partition("##")[0]
    if text != english and language is _language:
        _english.setdefault(text, english)  # labels come first, and a later text must not change them
    if values:
        text = _FORMATTER.vformat(text, (), values)
    return phrase(text, "message", source, values)


def in_english(text: str) -> str:
    """The source of a text that was translated with no values."""
    return _english.get(text, str(text))


def number(value: object, form: str = ".15g") -> str:
    return phrase(format(value, form).translate(_for_now.get(_language).marks), "number", value, form)


def date_text(date: str) -> str:
    """A date given as year-month-day, with anything that follows it, such as a time."""
    return phrase(_for_now.get(_language).write_date(date[:10]) + date[10:], "date", date) if date else ""
