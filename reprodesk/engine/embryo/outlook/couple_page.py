"""The page for the couple as rich text, in a language that need not be the window's."""

import datetime as dt
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from reprodesk.engine.core.language import Language, date_text, tr
from reprodesk.engine.core.stored_text import reworded
from reprodesk.engine.core.text import disclaimer, simulated_warning
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.outlook import hundred
from reprodesk.engine.embryo.outlook.couple_words import CoupleTable, CoupleWords

_BRACKETS = tr("The true number is probably in the range in brackets.")
_WOMAN_PIXELS = 27  # her width on the page
_TITLE = f"font-size: 26px; font-weight: bold; color: {hundred.INK}"  # as written
_HEADLINE = "font-size: 25px; font-weight: bold"  # as written
_STRONG = "font-size: 16px; font-weight: bold"  # as written
_ALARM = "font-size: 16px; font-weight: bold; color: #b3261e"  # as written
_CAUTION = "font-size: 20px; font-weight: bold; background: #fff4d6; border: 2px solid #1b2733"  # as written
_TEXT = "font-size: 14px"  # as written
_FAINT = "font-size: 12px; color: #44525f"  # as written
_HEADING_CELL = "font-size: 14px; font-weight: bold; background: #dcebfa"  # as written
_CELL = "font-size: 14px; border-bottom: 1px solid #c3ccd6"  # as written


@dataclass(frozen=True)
class Letterhead:
    """Whose page it is, and where its figures come from."""

    clinic: str
    whose: str  # empty for a woman who is not in the record
    facts: str  # that the figures went by
    day: dt.date
    model: Model
    of_simulated_data: bool


def couple_html(words: CoupleWords, head: Letterhead, language: Language) -> str:
    return _Page(words, head, language).html()


@dataclass(frozen=True)
class _Page:
    words: CoupleWords
    head: Letterhead
    language: Language

    def html(self) -> str:
        words = self.words
        head = self.head
        card = self.head.model.card
        source = tr(
            "The figures come from the results of {count:,} embryo transfers, as they were known on {date}.",
            count=card.transfers,
            date=date_text(card.trained_on),
        )
        advice = tr("Nobody can say what will happen to you. Talk these figures over with your doctor.")
        points = "".join(f"<li style='{_TEXT}'>{self._said(each)}</li>" for each in words.assumptions)
        parts = [
            self._top(),
            self._paragraph(simulated_warning() if card.simulated or head.of_simulated_data else "", _ALARM),
            self._caution(),
            self._paragraph(words.title, _TITLE),
            self._paragraph(" · ".join(self._worded(each) for each in (head.whose, head.facts) if each), _TEXT),
            self._answer(),
            *map(self._table, words.tables),
            self._paragraph(_BRACKETS if words.tables else "", _FAINT),
            self._paragraph(tr("What these figures assume") if points else "", _STRONG, above=16),
            f"<ul style='margin: 0; -qt-list-indent: 1'>{points}</ul>",
            self._paragraph(advice, _STRONG, above=14),
            self._paragraph(source + " " + disclaimer(), _FAINT),
        ]
        return "".join(parts)

    def _worded(self, text: str) -> str:
        return reworded(text, self.language)

    def _said(self, text: str) -> str:
        return escape(self._worded(text))

    def _paragraph(self, text: str, style: str, above: int = 5) -> str:
        return f"<p style='margin: {above}px 0 4px 0; {style}'>{self._said(text)}</p>" if text else ""

    def _top(self) -> str:
        clinic = f"<td style='{_STRONG}'>{escape(self.head.clinic)}</td>"
        day = f"<td align=right style='{_TEXT}'>{self._said(date_text(str(self.head.day)))}</td>"
        return f"<table width=100% cellspacing=0><tr>{clinic}{day}</tr></table><hr>"

    def _caution(self) -> str:
        if not self.words.caution:
            return ""
        cell = f"<td style='{_CAUTION}'>{self._said(self.words.caution)}</td>"
        return f"<table width=100% cellpadding=10 style='border-collapse: collapse'><tr>{cell}</tr></table>"

    def _answer(self) -> str:
        words = self.words
        key = {True: tr("Would have {goal}", goal=words.goal), False: tr("Would not")}
        key_rows = "".join(
            f"<tr><td>{_picture(hundred.woman_png(is_filled), 1)}</td>"
            f"<td valign=middle style='{_TEXT}'>{self._said(meaning)}</td></tr>"
            for is_filled, meaning in key.items()
        )
        beside = [
            self._paragraph(words.headline, _HEADLINE),
            self._paragraph(words.condition, _TEXT, above=10),
            self._paragraph(words.left_out, _TEXT, above=10),
            self._paragraph(words.doubt, _TEXT, above=10),
            f"<table cellspacing=4 style='margin-top: 12px'>{key_rows}</table>",
        ]
        picture = f"<td width={11 * _WOMAN_PIXELS}>{_picture(hundred.hundred_png(words.filled), 10)}</td>"
        cells = f"{picture}<td valign=middle>{''.join(beside)}</td>"
        return f"<table width=100% cellspacing=0 style='margin-top: 10px'><tr>{cells}</tr></table>"

    def _table(self, table: CoupleTable) -> str:
        def row(texts: Sequence[str], style: str) -> str:
            first, *figures = map(self._said, texts)
            cells = "".join(f"<td width={54 // len(figures)}% style='{style}'>{each}</td>" for each in figures)
            return f"<tr><td style='{style}'>{first}</td>{cells}</tr>"

        body = row(table.headings, _HEADING_CELL) + "".join(row(each, _CELL) for each in table.rows)
        grid = f"<table width=100% cellpadding=4 style='margin-top: 12px; border-collapse: collapse'>{body}</table>"
        return grid + self._paragraph(table.note, _TEXT)


def _picture(png: bytes, women_across: int) -> str:
    width = women_across * _WOMAN_PIXELS
    height = width * hundred.HEIGHT // hundred.WIDTH
    return f"<img width={width} height={height} src='data:image/png;base64,{b64encode(png).decode()}'>"
