"""Bringing the words that format 1 saved to today's language.

Format 1 saved finished sentences, in English or Spanish and with the local marks in their numbers. They are matched
against the messages of that release, and become phrases again. Whatever is not surely understood stays as it was saved.
"""

from collections.abc import Callable, Collection
from typing import Any

from reprodesk.engine.core.former_words.reader import Reader
from reprodesk.engine.core.former_words.templates import LANGUAGES, templates_of
from reprodesk.engine.core.stored_text import to_stored


def reworded(saved: Any, subject: str, dates: Collection[str] = (), kept: Collection[str] = ()) -> Any:
    """`saved` is text, or lists and dictionaries with text in them, all written at one time. Its shape is kept.

    `subject` is "decision" for a decision's sheet, or a study's name for its verdict or evidence.
    `dates`, as year-month-day, are those that it may mention: without them, 3/4/2025 could be in March or in April.
    What is under one of the `kept` keys is not words for people, and is left alone.
    """
    texts: set[str] = set()
    _with_texts(saved, texts.add, kept)
    # Neither the language nor the decimal mark was saved with everything, so those that explain the most are taken.
    readers = [Reader(templates_of(subject, code), mark, dates) for code in LANGUAGES for mark in ".,"]
    unknown = {reader: sum(len(reader.read(text).unknown) for text in texts) for reader in readers}
    best = [reader for reader in readers if unknown[reader] == min(unknown.values())]

    def agreed(text: str) -> str:
        first, *others = (reader.read(text).text for reader in best)
        return first if all(to_stored(other) == to_stored(first) for other in others) else text

    return _with_texts(saved, agreed, kept)


def _with_texts(saved: Any, change: Callable[[str], object], kept: Collection[str]) -> Any:
    if isinstance(saved, str):
        return change(saved)
    if isinstance(saved, list):
        return [_with_texts(each, change, kept) for each in saved]
    if isinstance(saved, dict):
        return {key: each if key in kept else _with_texts(each, change, kept) for key, each in saved.items()}
    return saved
