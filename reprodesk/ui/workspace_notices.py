"""What stays at the top of the window for as long as work could be lost, and the line about backups at its foot."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.workspace import places
from reprodesk.ui import dialogs
from reprodesk.ui.actions import Actions
from reprodesk.ui.open_workspace import HeldElsewhere, OpenWorkspace, open_at_next_start
from reprodesk.ui.safekeeping import Safekeeping, Safety
from reprodesk.ui.widgets import Notice, button, label

if TYPE_CHECKING:
    from reprodesk.engine.workspace.diverging import Divergence


class WorkspaceNotices(QObject):
    """The notices about the workspace file itself, with what their buttons do."""

    def __init__(self, workspace: OpenWorkspace, safekeeping: Safekeeping, actions: Actions, window: QWidget) -> None:
        super().__init__(window)
        self._workspace = workspace
        self._safekeeping = safekeeping
        self._window = window
        self._wanted = Path()  # the workspace that is in use elsewhere
        self._swap = Notice("problem", button(tr("Open it again"), actions.open_again, main=True))
        self._taking_over = button(tr("Take it over…"), self._take_over)
        self._in_use = Notice(
            "problem",
            button(tr("Try again"), lambda: workspace.open(self._wanted), main=True),
            self._taking_over,
            button(tr("Dismiss"), lambda: self._in_use.say()),
        )
        self._open_copy = button(tr("Open the copy"), self._open_the_copy)
        self._bring_back = button(tr("Bring the work back"), self._restore_the_copy, main=True)
        set_aside = button(tr("Set it aside…"), self._set_aside)
        self._diverged = Notice("problem", self._bring_back, self._open_copy, set_aside)
        self._only_a_copy = Notice("warning", button(tr("Back to the workspace"), self._open_the_original))
        self._no_backup = Notice("warning", button(tr("Back up…"), actions.back_up))
        self._can_be_restored = Notice("warning", button(tr("Restore that copy"), self._restore_latest, main=True))
        self.all = (self._swap, self._can_be_restored, self._in_use, self._diverged, self._only_a_copy, self._no_backup)
        self.last_backup = label(role="faint", wrap=False)
        workspace.swapped.connect(self._refresh)
        workspace.in_use.connect(self._show_in_use)
        safekeeping.looked.connect(self._refresh)

    def is_saying(self, message: str) -> bool:
        return any(each.text() == message for each in self.all)

    def _show_in_use(self, held: HeldElsewhere | None) -> None:
        self._in_use.say(held.message if held else "")
        if held:
            self._wanted = held.path
            self._taking_over.setVisible(held.can_be_taken_over)

    def _refresh(self) -> None:
        database = self._workspace.database
        self._swap.say(database.swapped if database else "")
        latest = None if database else self._workspace.latest_copy
        self._can_be_restored.say(
            tr("The latest copy of this workspace is {name}.", name=latest.name) if latest else ""
        )
        original = self._original
        if database and original:
            open_at_next_start(original)
        message = tr("This is an automatic copy of {name}. What you save here does not reach that workspace.")
        if database and not places.original_of(database.path):
            message = tr("This is only a copy of {name}. Read here what is missing, and enter it in the workspace.")
        self._only_a_copy.say(message.format(name=original.name) if original else "")
        divergence = self._divergence
        safety = self._safekeeping.safety
        self._diverged.say(f"{divergence.message} {safety.missing_decisions}".strip() if divergence and safety else "")
        self._open_copy.setVisible(bool(divergence and divergence.copy))
        self._bring_back.setVisible(bool(divergence and divergence.copy_has_all))
        problem = safety.backup_problem if safety else ""
        self._no_backup.say(tr("The automatic backup failed. {cause}", cause=problem) if problem else "")
        self.last_backup.setText(_backup_line(safety) if safety else "")

    @property
    def _original(self) -> Path | None:
        """The workspace, if what is open is only a copy of it."""
        if safety := self._safekeeping.safety:
            return safety.original
        return places.original_of(self._workspace.path) if self._workspace.path else None

    @property
    def _divergence(self) -> "Divergence | None":
        safety = self._safekeeping.safety
        return safety.divergence if safety else None

    def _take_over(self) -> None:
        question = tr(
            "Take over {name} only if you are sure that ReproDesk is no longer running on that computer, as after a "
            "crash or a power cut. If it is, that window stops saving, and the two may end up with different copies. "
            "In a synced folder, first wait until the sync has finished.",
            name=self._wanted.name,
        )
        if dialogs.confirmed(self._window, question, tr("Take it over")):
            self._workspace.take_over(self._wanted)

    def _open_the_copy(self) -> None:
        if self._divergence and self._divergence.copy:
            self._workspace.open(self._divergence.copy)

    def _restore_the_copy(self) -> None:
        if self._divergence and self._divergence.copy:
            self._workspace.restore(self._divergence.copy, losing_nothing=True)

    def _restore_latest(self) -> None:
        if copy := self._workspace.latest_copy:
            self._workspace.restore(copy)

    def _open_the_original(self) -> None:
        if original := self._original:
            self._workspace.open(original)

    def _set_aside(self) -> None:
        divergence = self._divergence
        question = tr(
            "Have you entered the missing work again, or made sure that it is not needed? "
            "Nobody will be told of it again, on any computer."
        )
        if divergence and dialogs.confirmed(self._window, question, tr("Set it aside")):
            self._safekeeping.set_aside(divergence)


def _backup_line(safety: Safety) -> str:
    if safety.last_backup is None:
        return tr("No automatic backup yet")
    return tr("Last automatic backup: {time}", time=date_text(safety.last_backup.isoformat(" ", "minutes")))
