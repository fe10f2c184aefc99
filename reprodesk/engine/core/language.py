"""The language of all that people read. It is English unless the window chooses another, before it loads the rest.

Text for people goes through `tr`, whole sentences at a time. Keys, stored values and printed columns never do.
"""

import string
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real


@dataclass(frozen=True)
class Language:
    code: str = "en"
    translate: Callable[[str], str] = str  # gives "" for text that it lacks
    decimal_mark: str = "."
    thousands_mark: str = ","
    write_date: Callable[[str], str] = str  # from year-month-day


class _Formatter(string.Formatter):
    def format_field(self, value: object, form: str) -> str:
        return (
            number(float(value) if form and form != "," else value, form)
            if isinstance(value, Real)
            else format(value, form)
        )


_language = Language()
_english: dict[str, str] = {}


def use(language: Language) -> None:
    global _language
    _language = language


def code() -> str:
    return _language.code


def translated(source: str) -> str:
    """For text that is listed for translation elsewhere, such as a vocabulary's word. After ## comes a hint."""
    english = source.partition("##")[0]
    text = (_language.translate(source) or english).partition("##")[0]
    if text != english:
        _english.setdefault(text, english)  # labels come first, and a later text must not change them
    return text


def tr(source: str, /, **values: object) -> str:
    """`source` must be a literal, with {names} for the values. Numbers among them take the local marks."""
    return _Formatter().format(translated(source), **values) if values else translated(source)


def in_english(text: str) -> str:
    """The source of a text that was translated with no values."""
    return _english.get(text, text)


def number(value: object, form: str = ".15g") -> str:
    return format(value, form).translate({ord("."): _language.decimal_mark, ord(","): _language.thousands_mark})


def date_text(date: str) -> str:
    """A date given as year-month-day, with anything that follows it, such as a time."""
    return _language.write_date(date[:10]) + date[10:] if date else ""
