"""Small pieces of wording shared by messages, screens and reports."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Literal

from reprodesk.engine.core.language import number, tr, translated
from reprodesk.engine.core.phrase import Phrase, joined, phrase

_DIGITS = re.compile(r"\d+")
_MOST_FOUND = 30


def simulated_warning() -> str:
    return tr("SIMULATED DATA: not for clinical use.")


def disclaimer() -> str:
    return tr("ReproDesk is decision support, not a certified medical device.")


def fold(text: str) -> str:
    """Lower case, without accents and with single spaces: the form in which words are compared."""
    if text.isascii():  # nearly every cell, and many times quicker
        return " ".join(text.casefold().split())
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join("".join(letters).casefold().split())


def loosely(identifier: str) -> str:
    """The same for IDs that differ only in capitals or leading zeros, which Excel drops from some cells."""
    return identifier.casefold().lstrip("0")


def natural_key(text: str) -> str:
    """Sorts "2" before "10"."""
    return _DIGITS.sub(lambda digits: digits[0].rjust(24, "0"), text.casefold()) + "\x01" + text


def counted(count: int, noun: str, plural: str = "") -> str:
    """The nouns must be English literals, so that they are listed for translation."""
    return joined(" ", [number(count, ","), translated(noun if count == 1 else plural or noun + "s")])


def listed(items: Iterable[object], most: int = 8, joint: Literal["and", "or"] = "and") -> str:
    words = [item if isinstance(item, str) else str(item) for item in items]
    if len(words) > most:
        words = [*words[:most], tr("{count:,} more", count=len(words) - most)]
    if len(words) < 2:
        return words[0] if words else ""
    parts = {"others": joined(", ", words[:-1]), "last": words[-1]}
    return tr("{others} and {last}", **parts) if joint == "and" else tr("{others} or {last}", **parts)


def ids_holding(typed: str, ids: Sequence[str]) -> dict[str, str]:
    """For a search box: each as its own label, and the exact ID first."""
    wanted = typed.casefold()
    holding = islice((each for each in ids if wanted in each.casefold()), _MOST_FOUND)
    return {each: each for each in chain([typed] if typed in ids else [], holding)}


def ordinal(place: int) -> str:
    forms = {1: tr("{n}st", n=place), 2: tr("{n}nd", n=place), 3: tr("{n}rd", n=place)}
    return forms.get(0 if 10 <= place % 100 <= 20 else place % 10) or tr("{n}th", n=place)


def plain_number(value: float) -> str:
    """As a file would hold it, in any language: 33, not 33.0."""
    return f"{value:.15g}"


def signed(value: float, form: str) -> str:
    """A number with a true minus sign in place of the hyphen."""
    return number(value, form).replace("-", "−")


def percent(chance: float) -> str:
    """A whole percentage that never rounds to certainty."""
    if chance < 0.005:
        text = "<1%"
    elif chance >= 0.995:
        text = ">99%"
    else:
        text = f"{chance:.0%}"
    return phrase(text, "percent", chance)


def percent_range(chance: float, low: float, high: float) -> str:
    """Such as 27% (21–33%), or the chance alone if there is no interval."""
    interval = interval_text(low, high)
    if not interval:
        return percent(chance)
    if percent(low) == percent(high):
        return joined("", [percent(chance), " (", interval, ")"])
    return rounded_range(chance, low, high)


def rounded_range(chance: float, low: float, high: float) -> str:
    """With its ends as they round. A signed sheet that holds one is printed again as it was."""
    return phrase(f"{percent(chance)} ({percent(low)[:-1]}–{percent(high)})", "percent_range", chance, low, high)


def interval_text(low: float, high: float) -> str:
    """Such as 54–69%, or nothing where there is none. Ends that round alike would look certain, so are moved apart."""
    if not low <= high:
        return ""
    if percent(low) != percent(high):
        return f"{percent(low)[:-1]}–{percent(high)}"
    if not percent(low)[0].isdigit():  # <1% and >99% are ranges already
        return ""
    points = int(percent(low)[:-1])
    at_the_ends = {1: tr("under 2%"), 99: tr("over 98%")}
    return at_the_ends.get(points, f"{points - 1}–{points + 1}%")


def duration(seconds: float) -> str:
    """A rough one."""
    if seconds < 60:
        return tr("under a minute")
    rough = counted(round(seconds / 60), "minute") if seconds < 5400 else counted(round(seconds / 3600), "hour")
    return tr("about {time}", time=rough)


def weeks_and_days(days: float) -> str:
    return "{}+{}".format(*divmod(round(days), 7))


def shortened(text: str, most: int = 60) -> str:
    short = text if len(text) <= most else text[: most - 1] + "…"
    return phrase(short, "shortened", text, most) if isinstance(text, Phrase) else short
