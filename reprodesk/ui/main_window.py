"""The window's frame: the sidebar, the page in view, messages and progress."""

from importlib import import_module
from pathlib import Path
from typing import Any, cast

from PySide6.QtCore import QByteArray, QMargins, QMimeData, QRect, QSettings, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from reprodesk.engine.core.files import is_file
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.workspace.places import SUFFIX
from reprodesk.ui import failures
from reprodesk.ui.actions import Actions
from reprodesk.ui.counts import Counts
from reprodesk.ui.menus import build_menus
from reprodesk.ui.open_workspace import OpenWorkspace
from reprodesk.ui.pages.start import StartPage
from reprodesk.ui.progress import Progress
from reprodesk.ui.safekeeping import Safekeeping
from reprodesk.ui.sections import PageEntry, SidebarSection, section_of
from reprodesk.ui.sidebar import Sidebar
from reprodesk.ui.tokens import CARD_MARGIN, GAP
from reprodesk.ui.widgets import Notice, Signpost, across, button, down, panel
from reprodesk.ui.workspace_notices import WorkspaceNotices

_USUAL_SIZE = QSize(1340, 720)
_FRAME = QMargins(1, 32, 1, 1)  # Windows' title bar and border, which Qt cannot measure before the window shows


class MainWindow(QMainWindow):
    """The one window: the sidebar, the pages of the study in view, and the progress of long work."""

    def __init__(self, path: Path, create: bool = False) -> None:
        super().__init__()
        self.workspace = OpenWorkspace(self)
        self.act = Actions(self.workspace, self)
        self._counts = Counts(self.workspace, self.act)
        self._is_new = not is_file(path)
        self._pages: dict[object, QWidget] = {}
        self._stack = QStackedWidget()
        self.sidebar = Sidebar()
        self.refusal: Notice = Notice("problem", button(tr("Dismiss"), lambda: self.refusal.say()))
        self.demo_notice = Notice("warning", button(tr("Leave the demo"), self.act.leave_demo))
        self.safekeeping = Safekeeping(self.workspace)
        self.notices = WorkspaceNotices(self.workspace, self.safekeeping, self.act, self)
        self.progress = Progress(self.workspace.worker)
        foot = across((self.progress, 1), self.notices.last_backup)
        content = down(self.demo_notice, *self.notices.all, self.refusal, (self._stack, 1), foot)
        content.setContentsMargins(GAP, CARD_MARGIN, 2 * GAP, 0)
        self.setCentralWidget(panel(across(self.sidebar, (content, 1))))
        build_menus(self, self.workspace, self.act, self.sidebar)

        self.workspace.opened.connect(self._workspace_opened)
        self.workspace.told.connect(self._tell)
        self.workspace.worker.refused.connect(self._refused)
        self.workspace.worker.failed.connect(self._failed)
        self.act.go_to.connect(self.go_to)
        self.act.counted.connect(self.sidebar.show_count)
        self.act.show_record.connect(self._show_record)
        self.sidebar.finder.matching = self._matching
        self.sidebar.finder.found.connect(self._found)
        self.sidebar.finder.missed.connect(self._missed)
        self.sidebar.chosen.connect(self._page_chosen)

        self.setWindowTitle("ReproDesk")
        self.setAcceptDrops(True)
        self.setGeometry(first_place(self.screen().availableGeometry()))
        if isinstance(geometry := QSettings().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        self.workspace.worker.hold_until_painted()
        self.workspace.open(path, create)
        self.go_to(str(QSettings().value("study", "")), "")

    @property
    def _entry(self) -> tuple[SidebarSection, PageEntry]:
        return self.sidebar.entry

    @property
    def page(self) -> QWidget | None:
        return self._stack.currentWidget()

    def go_to(self, study: str, title: str) -> None:
        self.sidebar.go_to(study, title)

    def _show_record(self, study: str, record: str) -> None:
        self.refusal.say()
        self.go_to(study, section_of(study).answer_page)
        cast(Any, self.page).show_record(record)

    def _matching(self, text: str) -> dict[str, str]:
        store = self.workspace.stores.get(self._entry[0].study)
        return store.matching(text) if store and text else {}

    def _found(self, record: str) -> None:
        self.sidebar.finder.clear()
        section, entry = self._entry
        if entry.opens_records:
            self.refusal.say()
            cast(Any, self.page).show_record(record)
        else:
            self._show_record(section.study, record)

    def _missed(self, text: str) -> None:
        if text:
            self._refused(tr('Nothing matches "{text}".', text=shortened(text)))

    def _page_chosen(self) -> None:
        self.refusal.say()
        self._show_page()

    def _show_page(self) -> None:
        section, entry = self._entry
        opening = self.workspace.worker.running("workspace")
        key = (section, entry) if self.workspace.database else (section, opening)
        if key not in self._pages:
            self._pages[key] = self._make_page(section, entry, opening)
            self._stack.addWidget(self._pages[key])
        self._stack.setCurrentWidget(self._pages[key])

    def _make_page(self, section: SidebarSection, entry: PageEntry, opening: bool) -> QWidget:
        if self.workspace.database:
            return getattr(import_module(entry.module), entry.widget)(self.workspace, self.act, section.study)
        if opening:
            return StartPage(section, self.act) if self._is_new else Signpost(tr("Opening your workspace…"), "")
        return Signpost(
            tr("No workspace is open"),
            tr("A workspace is the one file that holds your data and models."),
            button(tr("Open a workspace…"), self.act.open_workspace, main=True),
            button(tr("Restore a backup…"), self.act.restore),
            button(tr("New workspace…"), self.act.new_workspace),
        )

    def _workspace_opened(self) -> None:
        self._stack.hide()  # or each old page would come to the front in turn, and start its jobs
        for page in self._pages.values():
            self._stack.removeWidget(page)
            page.deleteLater()
        self._pages.clear()
        self._stack.show()
        self.sidebar.clear_counts()
        self._is_new = False
        workspace = self.workspace
        database = workspace.database
        self.setWindowTitle(f"{database.path.stem} – ReproDesk" if database else "ReproDesk")
        self.demo_notice.say(
            tr("Demo: all the data here is simulated, and not for clinical use.") if workspace.is_demo else ""
        )
        self._show_page()
        self._return_to_record()

    def _return_to_record(self) -> None:
        """If the same workspace is opened again, the page comes back with the patient whom it showed."""
        section, entry = self._entry
        record = self.act.last_opened.get(section.study)
        if record and self.workspace.database and entry.title == section.answer_page:
            cast(Any, self.page).show_record(record)

    def _refused(self, message: str) -> None:
        self.refusal.say("" if self.notices.is_saying(message) else message)

    def _tell(self, message: str) -> None:
        self.refusal.say()
        self.progress.say(message)

    def _failed(self, error: BaseException) -> None:
        failures.report(error, self)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(_dropped(event.mimeData(), self._entry[0])))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = _dropped(event.mimeData(), self._entry[0])
        if paths and paths[0].suffix.lower() == SUFFIX:
            self.workspace.open(paths[0])
        elif paths:
            self.act.import_files(self._entry[0].study, paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.workspace.must_save_typing_first(then=self.close):
            event.ignore()
            return
        QSettings().setValue("geometry", self.saveGeometry())
        QSettings().setValue("study", self._entry[0].study)
        self.hide()
        self.workspace.close()
        event.accept()


def first_place(desktop: QRect) -> QRect:
    """In the middle, and with its title bar and its foot clear of the taskbar."""
    room = desktop.marginsRemoved(_FRAME)
    place = QRect(room.topLeft(), _USUAL_SIZE.boundedTo(room.size()))
    place.moveCenter(room.center())
    return place


def _dropped(content: QMimeData, section: SidebarSection) -> list[Path]:
    paths = [Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile()]
    return [path for path in paths if path.suffix.lower() in (*section.suffixes, SUFFIX)]
