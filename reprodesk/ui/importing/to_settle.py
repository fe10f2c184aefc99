"""The few things to settle before an import, each on a card with the controls that settle it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.sheets import preview
from reprodesk.engine.sheets.problems import Problem, Proposal
from reprodesk.ui.importing.draft import Draft
from reprodesk.ui.importing.remedies import Remedies
from reprodesk.ui.pieces import Badge, BadgeLabel, Card, as_link
from reprodesk.ui.tokens import Tone
from reprodesk.ui.widgets import STRETCH, Part, across, button, down, label, panel

_MOST_CARDS = 8
_MOST_NOTES = 6


class ToSettle(QWidget):
    """What blocks the import, then proposals, then warnings. It is made afresh for each reading."""

    cell_wanted = Signal(object)  # a Place
    meanings_wanted = Signal(object)  # a Place
    columns_wanted = Signal(int)  # of a sheet

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        reading = draft.staged.reading
        problems = preview.each_question_once(reading.problems)
        blocking = [each for each in problems if each.blocking]
        warnings = [each for each in problems if each.warning]
        parts = self._cards(blocking, Badge(tr("To settle"), "problem"), "problem")
        if reading.proposals:
            parts.insert(0, self._proposals_card(reading.proposals))  # accepting them often settles the rest
        parts += self._cards(warnings, Badge(tr("Check##a warning"), "warning"), "warning")
        self.is_empty = not parts
        self.setLayout(down(*parts))

    def _cards(self, problems: Sequence[Problem], badge: Badge, edge: Tone) -> list[Part]:
        cards: list[Part] = []
        for problem in problems[:_MOST_CARDS]:
            card = Card(across(BadgeLabel(badge), (label(problem.message), 1)), *self.remedies_for(problem))
            card.setAccessibleName(badge.text)
            card.set_edge(edge)
            cards.append(card)
        if len(problems) > _MOST_CARDS:
            cards.append(self.link_to_more(len(problems) - _MOST_CARDS))
        return cards

    def link_to_more(self, count: int) -> Part:
        more = tr("{count:,} more, listed under Columns", count=count)
        return across(as_link(button(more, lambda: self.columns_wanted.emit(0))), STRETCH)

    def remedies_for(self, problem: Problem) -> list[QWidget]:
        if not (problem.blocking or problem.question):
            return []
        remedies = Remedies(self._draft, problem, "")
        remedies.cell_wanted.connect(self.cell_wanted)
        remedies.meanings_wanted.connect(self.meanings_wanted)
        return [panel(across(remedies, STRETCH))]

    def _proposals_card(self, proposals: Sequence[Proposal]) -> Card:
        lines = [
            f"{preview.header_shown(self._draft.tables[each.sheet], each.column)}  →  {each.field.label}"
            for each in proposals
        ]
        accept = button(
            tr("Read {columns} as proposed", columns=counted(len(proposals), "column")),
            lambda: self._draft.accept(proposals),
        )
        singly = as_link(button(tr("Choose one by one"), lambda: self.columns_wanted.emit(proposals[0].sheet)))
        card = Card(
            label(tr("These are not read unless you accept them. A proposal can be wrong, so check each."), "faint"),
            label("\n".join(lines)),
            across(accept, singly, STRETCH),
            title=tr("Columns that were not recognised"),
        )
        card.set_edge("info")
        return card


def notes_card(draft: Draft, to_settle: ToSettle) -> Card | None:
    """What was done without asking, and the answers that can still be changed."""
    notes = [
        each
        for each in preview.each_question_once(draft.staged.reading.problems)
        if not (each.blocking or each.warning or each.proposals)
    ]
    if not notes:
        return None
    notes.sort(key=lambda note: note.question is None)
    parts: list[Part] = []
    for note in notes[:_MOST_NOTES]:
        parts += [label(note.message, "" if note.question else "faint"), *to_settle.remedies_for(note)]
    if len(notes) > _MOST_NOTES:
        parts.append(to_settle.link_to_more(len(notes) - _MOST_NOTES))
    return Card(*parts, title=tr("Notes"))
