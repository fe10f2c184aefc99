"""Results that hold words, to and from a form for JSON that is the same in every language.

A Phrase is stored as its wording and arguments: `tr("Day {day:.0f}", day=5)` is
`{"$message": ["Day {day:.0f}", {"day": 5}]}`. Plain text is the user's own, and is stored as it is.
"""

import math
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

from reprodesk.engine.core import language, text
from reprodesk.engine.core.phrase import Phrase, joined

# These names are in users' files: add to them, but never change or remove one.
_WORDINGS: dict[str, Callable[..., Any]] = {
    "$message": language.message,
    "$number": language.number,
    "$date": language.date_text,
    "$joined": joined,
    "$lower": lambda words: words.lower(),
    "$capitalize": lambda words: words.capitalize(),
    "$strip": lambda words, characters: words.strip(characters),
    "$replace": lambda words, old, new, count: words.replace(old, new, count),
    "$percent": text.percent,
    "$percent_range": text.rounded_range,
    "$shortened": text.shortened,
    "$float": float,  # JSON has no NaN and no infinity
}


def to_stored(result: Any) -> Any:
    """Takes text, numbers and None, in any lists, tuples and dictionaries."""
    if isinstance(result, Phrase):
        return {f"${result.wording}": to_stored(result.arguments)}
    if result is None or isinstance(result, str | bool):
        return result
    if isinstance(result, float) and math.isfinite(result):
        return float(result)
    if isinstance(result, list | tuple):
        return [to_stored(each) for each in result]
    if isinstance(result, Mapping):
        if any(isinstance(key, Phrase) for key in result):
            raise ValueError("a stored key must not depend on the language")
        return {key: to_stored(each) for key, each in result.items()}
    if isinstance(result, Integral):
        return int(result)
    if isinstance(result, Real):
        return float(result) if math.isfinite(result) else {"$float": [str(result)]}
    return str(result)  # such as a path among the values of a message


def from_stored(saved: Any) -> Any:
    """What `to_stored` was given, worded in today's language. Tuples come back as lists."""
    if isinstance(saved, list):
        return [from_stored(each) for each in saved]
    if not isinstance(saved, dict):
        return saved
    restored = {key: from_stored(each) for key, each in saved.items()}
    if len(restored) == 1:
        [(key, arguments)] = restored.items()
        if key in _WORDINGS and isinstance(arguments, list):
            return _WORDINGS[key](*arguments)
    return restored


def reworded(words: str, other: language.Language) -> str:
    """In another language than today's, which stays as it is."""
    with language.for_now(other):
        return from_stored(to_stored(words))
