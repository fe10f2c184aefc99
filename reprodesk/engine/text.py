"""Small pieces of wording shared by messages, screens and reports."""

import re
import unicodedata
from collections.abc import Iterable


def fold(text: str) -> str:
    """Lower case, without accents and with single spaces: the form in which words are compared."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join("".join(letters).casefold().split())


def natural_key(text: str) -> str:
    """Sorts "2" before "10"."""
    return re.sub(r"\d+", lambda digits: digits[0].rjust(24, "0"), text.casefold()) + "\x01" + text


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], most: int = 8, joint: str = "and") -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def ordinal(number: int) -> str:
    suffix = "th" if 10 <= number % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def plain_number(number: float) -> str:
    """As Excel shows it: 33, not 33.0."""
    return f"{number:.15g}"


def percent(chance: float) -> str:
    """A whole percentage that never rounds to certainty."""
    return "<1%" if chance < 0.005 else ">99%" if chance >= 0.995 else f"{chance:.0%}"


def percent_range(chance: float, low: float, high: float) -> str:
    """Such as 27% (21–33%), or the chance alone if there is no interval."""
    return f"{percent(chance)} ({percent(low)[:-1]}–{percent(high)})" if low <= high else percent(chance)


def duration(seconds: float) -> str:
    """A rough one."""
    if seconds < 60:
        return "under a minute"
    return (
        f"about {counted(round(seconds / 60), 'minute') if seconds < 5400 else counted(round(seconds / 3600), 'hour')}"
    )


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
