"""The pregnancies whose outcome is due: choose one, and press what happened."""

import datetime as dt
from functools import partial
from typing import Any

import pandas as pd
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import weeks_and_days
from reprodesk.engine.scan.assessing.search import pregnancy_name
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import ECTOPIC, NO, YES
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.scan.records import entering, follow_up
from reprodesk.engine.study.store import Store
from reprodesk.engine.workspace.edit_log import Change
from reprodesk.ui.pages.page import Page
from reprodesk.ui.pieces import Card
from reprodesk.ui.scan import SECTION
from reprodesk.ui.tables.badges import BadgeDelegate, badge_cell
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.widgets import STRETCH, Signpost, across, button, down, label

_OUTCOMES = {
    YES: tr("V&iable at 11 to 14 weeks"),
    NO: tr("&Miscarried"),
    ECTOPIC: tr("&Ectopic"),
    "terminated": tr("&Terminated"),
    "lost to follow-up": tr("&Lost to follow-up"),  # as written
}
_HEADINGS = [tr("Patient"), tr("Last scan"), tr("Weeks today"), tr("Why it is due")]
_LAST_DAY_SHOWN = 42 * 7


class OutcomesPage(Page[Cohort, Model]):
    """The page on which each pregnancy's outcome is entered."""

    def build(self) -> QLayout:
        self._awaited = pd.DataFrame(columns=["ids", "date", "gestation", "why", "due"]).astype({"due": bool})
        self._undoing: list[Change] = []
        self.headline = label(role="title", wrap=False)
        self.aside = label(role="faint", wrap=False)
        self.everyone = QCheckBox(tr("Also show those that are &not due yet"))
        self.everyone.toggled.connect(self._show_rows)
        self.table = FrameTable(tr("Outcomes"))
        self.table.setProperty("bare", True)
        self.table.setItemDelegate(BadgeDelegate(self.table))
        self.table.row_chosen.connect(self._offer_buttons)
        self.table.activated.connect(self._open)
        self.answers = [button(text, partial(self._enter, outcome)) for outcome, text in _OUTCOMES.items()]
        self.entered = label()
        self.undo = button(tr("&Undo"), self._undo)
        hint = label(tr("Choose a pregnancy, and press what happened. Double-click one to see her scans."), "faint")
        self._listing = Card(hint, (self.table, 1), across(*self.answers, STRETCH))
        self._nothing = Signpost(
            tr("Nothing to enter"),
            tr(
                "A pregnancy is listed here once it is past 11 weeks, is ectopic, or meets a criterion for miscarriage."
            ),
            button(tr("&Go to {page}", page=SECTION.answer_page), self._go_to_assess),
        )
        self._nothing.hide()
        return down(
            across(self.headline, self.aside, STRETCH, self.everyone),
            (self._listing, 1),
            (self._nothing, 1),
            across((self.entered, 1), self.undo),
        )

    def _go_to_assess(self) -> None:
        self.act.go_to.emit(self.study, SECTION.answer_page)

    def refresh(self) -> QWidget:
        cohort = self.snapshot.data
        self._forget_rows()
        if cohort is None:
            return self.start
        today = dt.date.today().isoformat()
        self.workspace.worker.run(lambda _: follow_up.awaited(cohort, today), self._show, quick=True, topic=self)
        return self.content

    def _forget_rows(self) -> None:
        """With none chosen, a second click cannot give one woman's outcome to the next."""
        self.workspace.worker.drop(self)
        self._awaited = self._awaited.iloc[:0]
        self.table.clear()
        self._offer_buttons()

    def _show(self, awaited: pd.DataFrame) -> None:
        self._awaited = awaited
        due = int(awaited["due"].sum())
        later = len(awaited) - due
        self.headline.setText(_headline(due))
        self.aside.setText(tr("{count:,} not due yet", count=later) if later else "")
        self.everyone.setVisible(later > 0)
        self._show_rows()

    def _show_rows(self) -> None:
        rows = self._awaited[self._awaited["due"] | self.everyone.isChecked()]
        self._listing.setVisible(not rows.empty)
        self._nothing.setVisible(rows.empty)
        names = [pregnancy_name(ids.patient, ids.pregnancy) for ids in rows["ids"]]
        frame = rows[["date", "gestation", "why"]].assign(name=names)[["name", "date", "gestation", "why"]]
        writers = (str, date_text, _weeks_today, str)

        def cell(row: int, column: int) -> Cell:
            value = frame.iat[row, column]
            if frame.columns[column] == "why" and value in follow_up.GRAVE:
                return badge_cell(value, "problem")
            return Cell("" if is_missing(value) else writers[column](value), tone="" if column else "strong")

        self.table.show_frame(frame, [Heading(each) for each in _HEADINGS], cell)
        self._offer_buttons()

    def _offer_buttons(self) -> None:
        for each in self.answers:
            each.setEnabled(self.table.chosen is not None)
        self.undo.setVisible(bool(self._undoing))

    def _open(self) -> None:
        self.act.show_record.emit(self.study, self.table.frame.at[self.table.chosen, "name"])

    def _enter(self, outcome: str) -> None:
        ids = self._awaited.at[self.table.chosen, "ids"]

        def write(store: Store[Any, Any], job: Job) -> list[Change]:
            with store.at_rest(job) as snapshot:
                changes = entering.enter_outcome(snapshot, ids, outcome).changes
                store.write(changes)
            store.settle(Job())
            return snapshot.log.undoing(changes)

        def done(undoing: list[Change]) -> None:
            words = {"name": pregnancy_name(ids.patient, ids.pregnancy), "outcome": _OUTCOMES[outcome].replace("&", "")}
            self._say(tr("Saved for patient {name}: {outcome}.", **words), undoing)

        self.table.selectionModel().clear()
        self._offer_buttons()
        self.workspace.change(self.study, write, done, quick=True)

    def _undo(self) -> None:
        undoing = self._undoing

        def write(store: Store[Any, Any], job: Job) -> None:
            with store.at_rest(job):
                if all(each.record in store.log.standing for each in undoing):  # she may have been erased since
                    store.write(undoing)
            store.settle(Job())

        self._say("", [])
        self.workspace.change(self.study, write, quick=True)

    def _say(self, message: str, undoing: list[Change]) -> None:
        self._undoing = undoing
        self.entered.setText(message)
        self._offer_buttons()

    def hideEvent(self, _: object) -> None:
        self._say("", [])


def _headline(due: int) -> str:
    if due > 1:
        return tr("{count:,} outcomes are due", count=due)
    return tr("One outcome is due") if due else tr("No outcome is due")


def _weeks_today(days: float) -> str:
    return tr("past term") if days > _LAST_DAY_SHOWN else weeks_and_days(days)
