"""Small widgets and layouts. All of them show text as plain text, since it may be the user's."""

import html
from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSplitter,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from reprodesk.engine.core.language import number

STRETCH = None
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
Widget = TypeVar("Widget", bound=QWidget)
Box = TypeVar("Box", bound=QBoxLayout)


def label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def named(widget: Widget, name: str) -> Widget:
    """For screen readers."""
    widget.setAccessibleName(name)
    return widget


def caption(text: str, buddy: QWidget) -> QLabel:
    """A label whose underlined letter focuses `buddy`, and which names it for screen readers."""
    made = label(text, wrap=False)
    made.setBuddy(buddy)
    buddy.setAccessibleName(text.replace("&", ""))
    return made


def button(text: str, action: Callable[[], object], main: bool = False) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("role", "main" if main else "")
    made.clicked.connect(lambda: action())
    return made


def literal(text: str) -> str:
    """For buttons, tabs and menus, where & would underline a letter."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """Tooltips are always rich text."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def _filled(layout: Box, parts: tuple[Part, ...], margin: int) -> Box:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(8)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def across(*parts: Part, margin: int = 0) -> QHBoxLayout:
    """A part is a widget, a layout, either with its stretch, or STRETCH."""
    return _filled(QHBoxLayout(), parts, margin)


def down(*parts: Part, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin)


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def split(orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    """Each part comes with its share of the room."""
    made = QSplitter(orientation, childrenCollapsible=False, handleWidth=8)
    for index, (part, share) in enumerate(parts):
        made.addWidget(part)
        made.setStretchFactor(index, share)
    made.setSizes([1000 * share for _, share in parts])
    return made


class Notice(QFrame):
    """A message in place, hidden while it has nothing to say."""

    def __init__(self, tone: Literal["warning", "problem"], *buttons: QPushButton) -> None:
        super().__init__()
        self.setProperty("tone", tone)
        self._message = label()
        self._message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(layout := across((self._message, 1), *buttons))
        layout.setContentsMargins(10, 4, 6, 4)
        self.hide()

    def text(self) -> str:
        return self._message.text()

    def say(self, message: str = "") -> None:
        self._message.setText(message)
        self.setVisible(bool(message))


class Signpost(QWidget):
    """What an empty page shows: why it is empty, and what to do next."""

    def __init__(self, title: str, explanation: str, *buttons: QPushButton, footnote: str = "") -> None:
        super().__init__()
        self.title = label(title, "title")
        self.explanation = label(explanation)
        texts = (self.title, self.explanation, label(footnote, "faint"))
        for each in texts:
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for pressable in buttons:
            pressable.setMinimumHeight(38)
        middle = down(STRETCH, *texts[:2], across(STRETCH, *buttons, STRETCH), texts[2], STRETCH, STRETCH)
        middle.setSpacing(18)
        self.setLayout(across(STRETCH, (middle, 4), STRETCH))


class Facts(QTextBrowser):
    """A paragraph, then names beside values that may run to several lines."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.document().setDocumentMargin(10)

    def show_facts(self, facts: Iterable[tuple[str, object]], paragraph: str = "") -> None:
        rows = "".join(
            f"<tr><td style='white-space: nowrap; padding-right: 18px'><b>{html.escape(name)}</b></td>"
            f"<td>{html.escape(number(value, ',') if isinstance(value, int) else str(value))}</td></tr>"
            for name, value in facts
        )
        self.setHtml(f"{f'<p>{html.escape(paragraph)}</p>' if paragraph else ''}<table cellpadding=2>{rows}</table>")
