"""Cards that say what was understood of the files: the words for outcomes, the counts, and each sheet."""

from collections.abc import Callable
from functools import partial

import pandas as pd
from PySide6.QtWidgets import QGridLayout, QHBoxLayout

from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import counted, shortened
from reprodesk.engine.sheets import preview
from reprodesk.engine.sheets.problems import Place
from reprodesk.engine.sheets.typed import TypedTable
from reprodesk.ui.importing.draft import Draft
from reprodesk.ui.pieces import Badge, BadgeLabel, Card, as_link
from reprodesk.ui.tokens import GAP, SMALL_GAP
from reprodesk.ui.widgets import STRETCH, Part, across, button, label, named

_NOT_UNDERSTOOD = tr("not understood")


def outcome_words_card(draft: Draft, change: Callable[[Place], object]) -> Card | None:
    """Every word, since to import is to accept them."""
    parts: list[Part] = []
    for typed, column in preview.outcome_columns(draft.staged.reading):
        header = typed.table.headers[column]
        field = typed.assignments[column].field
        title = header if field is None or field.label == header else f"{header}  →  {field.label}"
        link = as_link(button(tr("Change"), partial(change, Place(typed.table.sheet, column, ()))))
        named(link, tr("Change the meanings of {header}", header=header))
        parts += [across((label(title, "faint"), 1), link), _words_by_meaning(draft, typed, column)]
    if not parts:
        return None
    is_news = draft.source.remembered is not None and draft.staged.has_new_outcome_words
    news = (BadgeLabel(Badge(tr("New words"), "warning")),) if is_news else ()
    return Card(*parts, title=tr("What your outcome words mean"), beside=news)


def _words_by_meaning(draft: Draft, typed: TypedTable, column: int) -> QGridLayout:
    unread = {
        word
        for problem in draft.staged.reading.problems
        if problem.blocking and (place := problem.place) and (place.sheet, place.column) == (typed.table.sheet, column)
        for word in problem.words
    }
    groups: dict[str, list[preview.Meaning]] = {}
    for each in preview.words(typed, column):
        groups.setdefault(_NOT_UNDERSTOOD if each.text in unread else each.understood, []).append(each)
    grid = _grid()
    for row, (meaning, words) in enumerate(groups.items()):
        texts = ", ".join(tr('"{word}"', word=shortened(each.text, 40)) for each in words)
        badge = Badge(shortened(meaning, 28), "problem" if meaning == _NOT_UNDERSTOOD else "info")
        grid.addWidget(label(texts), row, 0)
        grid.addWidget(BadgeLabel(badge), row, 1)
        grid.addLayout(_count(sum(each.rows for each in words)), row, 2)
    return grid


def tally_card(tally: pd.DataFrame) -> Card | None:
    """A study's tally, by its first column."""
    counts = tally.iloc[:, 0]
    grid = _grid()
    for row, (outcome, count) in enumerate(counts[counts > 0].items()):
        grid.addWidget(label(str(outcome)), row, 0)
        grid.addLayout(_count(count), row, 1)
    return Card(grid, title=tr("{things} by outcome", things=tally.columns[0])) if counts.any() else None


def sheets_card(draft: Draft) -> Card:
    parts: list[Part] = []
    for typed, fates in zip(draft.tables, draft.staged.fates, strict=True):
        read = sum(each.field is not None for each in typed.assignments)
        columns = tr("Columns read: {read:,} of {total:,}.", read=read, total=len(typed.assignments))
        parts += [label(typed.table.grid.name), label(f"{_fate(fates)} {columns}", "faint")]
    return Card(*parts, title=tr("What was read"))


def _grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(GAP)
    grid.setVerticalSpacing(SMALL_GAP)
    grid.setColumnStretch(0, 1)
    return grid


def _count(count: int) -> QHBoxLayout:
    return across(STRETCH, label(number(count, ","), "faint", wrap=False))


def _fate(fates: dict[str, int]) -> str:
    others = [
        tr("{count:,} not used ({reason})", count=count, reason=reason)
        for reason, count in fates.items()
        if reason != "used"
    ]
    parts = [tr("{count:,} used", count=fates["used"]), *others]
    return tr("{rows} read: {parts}.", rows=counted(sum(fates.values()), "row"), parts=", ".join(parts))
