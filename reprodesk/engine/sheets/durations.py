"""Lengths of time, as people type them and as spreadsheets keep them."""

import datetime as dt
import re

_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?")
_IN_WORDS = re.compile(r"(\d{1,3}) ?h ?([0-5]?\d(?= ?[m'])|[0-5]\d) ?(?:min|m|')?(?: ?([0-5]?\d) ?s)?")
_OPEN_DOCUMENT = re.compile(r"pt(\d{1,3})h(\d\d?)m(\d\d?(?:\.\d+)?)s")
# Excel keeps a time past 24 h as a day early in its calendar, which starts in another year on old Macs.
_DAY_ZERO = {1900: dt.datetime(1899, 12, 31), 1904: dt.datetime(1904, 1, 1)}


def hours_in(text: str) -> float | None:
    """25.9 for 25:54, 25:54:00 or 25h 54m."""
    for form in (_CLOCK, _IN_WORDS, _OPEN_DOCUMENT):
        if found := form.fullmatch(text):
            hours, minutes, seconds = (float(part.replace(",", ".")) for part in found.groups("0"))
            return round(hours + minutes / 60 + seconds / 3600, 9)
    return None


def time_kept_as(date: dt.date) -> dt.timedelta | None:
    """The length of time that a date in January of Excel's first year stands for."""
    if date.year not in _DAY_ZERO or date.month > 1:
        return None
    moment = date if isinstance(date, dt.datetime) else dt.datetime.combine(date, dt.time())
    return moment - _DAY_ZERO[date.year]


def clock_text(time: dt.timedelta) -> str:
    """As Excel shows it: 25:54:00."""
    minutes, seconds = divmod(round(abs(time.total_seconds())), 60)
    sign = "-" if time < dt.timedelta() else ""
    return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
