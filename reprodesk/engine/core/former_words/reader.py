"""Reading a finished text back into messages, numbers and dates."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from reprodesk.engine.core.former_words.templates import Template
from reprodesk.engine.core.language import date_text, message, number
from reprodesk.engine.core.text import ordinal, shortened

_DATE = r"\d{4}[-/]\d\d[-/]\d\d|\d\d?[-/.]\d\d?[-/.]\d{4}"
_MARKED_NUMBER = r"\d+(?:[.,’\u00a0\u202f]\d+)+"
_ORDINAL = r"\d+(?:st|nd|rd|th|\.º)"
_EMBRYO = r"#\S*[^\s.,:;)]"
_TOKEN = re.compile(rf"{_DATE}|{_MARKED_NUMBER}|{_ORDINAL}|{_EMBRYO}|\w+|.", re.DOTALL)
_SAME_IN_ANY_LANGUAGE = re.compile(rf"\W|\w*\d\w*|{_EMBRYO}|[A-D]{{1,2}}|ASEBIR|Gardner|AUC|PGT|mm|h")
_BETWEEN_LINES = re.compile(r"(\n|  ·  )")
# Text that is not understood is taken whole, from one of these to the next, so that no part of it is reworded.
_BREAK = re.compile(r"[.:;] | × | (?=\()")


@dataclass(frozen=True)
class ReadBack:
    """A stored text, worded again as far as its messages were recognised."""

    text: str  # in today's language
    unknown: str = ""  # the parts that stay as they were saved
    pieces: int = 1

    def __add__(self, other: "ReadBack") -> "ReadBack":
        text = self.text + other.text if self.text and other.text else self.text or other.text
        return ReadBack(text, self.unknown + other.unknown, self.pieces + other.pieces)

    @property
    def doubt(self) -> tuple[int, int]:
        return len(self.unknown), self.pieces


class Reader:
    """Reads text on the guess that it was written in one language, with one decimal mark."""

    def __init__(self, templates: Sequence[Template], decimal_mark: str, dates: Collection[str]) -> None:
        self._labels = {each.literals[0]: each.source for each in templates if not each.forms}
        self._of_lines = [each for each in templates if each.fills_a_line]
        self._with_values = [each for each in templates if each.forms and not each.fills_a_line]
        self._decimal_mark = decimal_mark
        self._dates = {date[:10] for date in dates}
        self._known: dict[str, ReadBack] = {}

    def read(self, text: str) -> ReadBack:
        return sum(map(self._line, _BETWEEN_LINES.split(text)), ReadBack(""))

    def _line(self, text: str) -> ReadBack:
        return next(self._messages(text, self._of_lines), None) or self._run(text)

    def _run(self, text: str) -> ReadBack:
        if text not in self._known:
            whole = (each for each in self._pieces(text, self._with_values) if not each.unknown)
            self._known[text] = next(whole, None) or self._best_division(text)
        return self._known[text]

    def _best_division(self, text: str) -> ReadBack:
        """The division into pieces that leaves the least unknown, and then has the fewest pieces."""
        tokens = _TOKEN.findall(text)
        places = list(accumulate(map(len, tokens), initial=0))
        templates = [each for each in self._with_values if all(literal in text for literal in each.literals)]
        unknown_until = _parts_between_breaks(text)
        best = {0: ReadBack("", pieces=0)}  # of the text up to each place

        def extend(start: int, end: int, piece: ReadBack) -> None:
            longer = best[start] + piece
            if end not in best or longer.doubt < best[end].doubt:
                best[end] = longer

        for index, (start, token) in enumerate(zip(places, tokens, strict=False)):
            if start not in best:
                continue
            starting = [each for each in templates if text.startswith(each.literals[0], start)]
            for end in places[index + 1 :]:
                for piece in self._pieces(text[start:end], starting):
                    extend(start, end, piece)
            if worded := self._token(token):
                extend(start, start + len(token), ReadBack(worded))
            if start in unknown_until:
                part = text[start : unknown_until[start]]
                extend(start, start + len(part), ReadBack(part, part))
        return best.get(len(text), ReadBack(text, text))

    def _pieces(self, text: str, templates: Sequence[Template]) -> Iterator[ReadBack]:
        """The ways to read all of `text` as one message."""
        if text in self._labels:
            yield ReadBack(message(self._labels[text], {}))
        if text.endswith("…"):
            labels = [label for label in self._labels if shortened(label, len(text)) == text]
            if len(labels) == 1:
                yield ReadBack(shortened(message(self._labels[labels[0]], {}), len(text)))
        yield from self._messages(text, templates)

    def _messages(self, text: str, templates: Sequence[Template]) -> Iterator[ReadBack]:
        for template in templates:
            found = text.endswith(template.literals[-1]) and template.pattern.fullmatch(text)
            if found and (reading := self._message(template, found.groupdict())):
                yield reading

    def _message(self, template: Template, written: dict[str, str]) -> ReadBack | None:
        values: dict[str, object] = {}
        unknown = ""
        for name, form in template.forms.items():
            if name in template.own:
                values[name] = written[name]
            elif form:
                values[name] = self._value(written[name], form)
            else:
                reading = self._run(written[name])
                values[name] = reading.text
                unknown += reading.unknown
        # A number or a date with the marks of one language would be misread in a sentence of the other.
        doubtful = not template.is_telling or re.search(rf"{_DATE}|{_MARKED_NUMBER}", unknown)
        if None in values.values() or (unknown and doubtful) or not (template.is_telling or all(written.values())):
            return None
        return ReadBack(message(template.source, values), unknown)

    def _token(self, text: str) -> str | None:
        if re.fullmatch(_DATE, text):
            return self._date(text)
        if re.fullmatch(_ORDINAL, text):
            return ordinal(int(re.sub(r"\D", "", text)))
        if not re.fullmatch(_MARKED_NUMBER, text):
            return text if _SAME_IN_ANY_LANGUAGE.fullmatch(text) else None
        _, _, decimals = text.partition(self._decimal_mark)
        form = f".{len(decimals)}f" if decimals else ","
        value = self._value(text, form)
        return None if value is None else number(value, form)

    def _value(self, text: str, form: str) -> float | None:
        """The number that is written so in this format, if there is one."""
        if form == ",":
            grouped = self._decimal_mark not in text and re.fullmatch(r"\d{1,3}|[1-9]\d{0,2}(\W\d{3})+", text)
            return int(re.sub(r"\D", "", text)) if grouped else None
        digits = text.removesuffix("%")
        if not re.fullmatch(rf"\d+({re.escape(self._decimal_mark)}\d+)?", digits):
            return None
        value = float(digits.replace(",", ".")) / (100 if form.endswith("%") else 1)
        return value if format(value, form) == text.replace(",", ".") else None

    def _date(self, text: str) -> str | None:
        first, second, third = re.split(r"\D", text)
        if len(first) == 4:
            return date_text(f"{first}-{second}-{third}")
        orders = (int(first), int(second)), (int(second), int(first))
        dates = {f"{third}-{month:02}-{day:02}" for day, month in orders if month <= 12}
        dates = dates & self._dates or dates
        return date_text(dates.pop()) if len(dates) == 1 else None


def _parts_between_breaks(text: str) -> dict[int, int]:
    """Where each part starts, and where it ends."""
    breaks = list(_BREAK.finditer(text))
    starts = [0, *(each.end() for each in breaks)]
    return dict(zip(starts, [*(each.start() for each in breaks), len(text)], strict=True))
