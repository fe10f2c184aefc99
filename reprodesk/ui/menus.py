"""The menu bar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox

from reprodesk import __version__
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import disclaimer
from reprodesk.ui import erasing, language, theme
from reprodesk.ui.actions import Actions
from reprodesk.ui.dialogs import message_box
from reprodesk.ui.open_workspace import OpenWorkspace, recent_workspaces
from reprodesk.ui.operator_name import operator
from reprodesk.ui.sections import PageEntry, SidebarSection, sections
from reprodesk.ui.sidebar import Sidebar
from reprodesk.ui.widgets import literal


def _add(menu: QMenu, text: str, act: Callable[[], object], shortcut: str = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(shortcut)
    action.triggered.connect(lambda: act())
    return action


def build_menus(window: QMainWindow, workspace: OpenWorkspace, actions: Actions, sidebar: Sidebar) -> None:
    def study() -> str:
        return sidebar.entry[0].study

    file = window.menuBar().addMenu(tr("&File"))
    _add(file, tr("&Import a spreadsheet…"), lambda: actions.import_files(study()), "Ctrl+I")
    _add(file, tr("Save a blank &template…"), lambda: actions.save_template(study()))
    export = _add(file, tr("E&xport all data…"), actions.export_all)
    _add(file, tr("Try with &demo data"), lambda: actions.try_demo(study()))
    file.addSeparator()
    _add(file, tr("&New workspace…"), actions.new_workspace)
    _add(file, tr("&Open a workspace…"), actions.open_workspace, "Ctrl+O")
    recent = file.addMenu(tr("R&ecent workspaces"))
    back_up = _add(file, tr("&Back up the workspace…"), actions.back_up)
    _add(file, tr("&Restore a backup…"), actions.restore)
    erase = _add(file, tr("Er&ase a patient…"), lambda: erasing.ask_and_erase(workspace, study(), window))
    file.addSeparator()
    _add(file, tr("&Quit"), window.close, "Ctrl+Q")

    def follow_workspace() -> None:
        for action in (back_up, export, erase):
            action.setEnabled(workspace.database is not None)
        for old in recent.actions():
            recent.removeAction(old)
            old.deleteLater()
        for path in recent_workspaces():
            _add(recent, literal(str(path)), partial(workspace.open, path))

    workspace.opened.connect(follow_workspace)

    view = window.menuBar().addMenu(tr("&View"))
    for index in range(max(len(section.pages) for section in sections())):
        shortcut = QAction(window, shortcut=QKeySequence(f"Ctrl+{index + 1}"))
        shortcut.triggered.connect(partial(_go_to_nth, actions, study, index))
        window.addAction(shortcut)
    themes = QActionGroup(view)
    for choice, text in theme.CHOICES.items():
        action = themes.addAction(_add(view, text, partial(theme.apply, choice)))
        action.setCheckable(True)
        action.setChecked(choice == theme.chosen())

    view.addSeparator()
    _offer_languages(view.addMenu(tr("Lan&guage")), workspace)

    _offer_operator(window.menuBar().addMenu(""), workspace, actions)

    help_menu = window.menuBar().addMenu(tr("&Help"))
    _add(help_menu, tr("&Manual"), lambda: _show_manual(window, *sidebar.entry), "F1")
    _add(help_menu, tr("&About ReproDesk"), lambda: _about(window, workspace))


def _show_manual(window: QMainWindow, section: SidebarSection, page: PageEntry) -> None:
    from reprodesk.ui.manual import Manual

    Manual(window, section.manual_page(page))


def _offer_operator(menu: QMenu, workspace: OpenWorkspace, actions: Actions) -> None:
    """The name is the menu's title, so that nobody types under a colleague's without seeing it."""

    def show_name() -> None:
        menu.setTitle(tr("Typing as: {name}", name=literal(operator())))

    _add(menu, tr("&Change the name…"), actions.name_operator)
    workspace.told.connect(show_name)
    show_name()


def _offer_languages(menu: QMenu, workspace: OpenWorkspace) -> None:
    def choose(code: str) -> None:
        language.choose(code)
        workspace.told.emit(tr("The language will change when you next start ReproDesk."))

    group = QActionGroup(menu)
    for code, name in {"": tr("Follow the &system"), **language.NAMES}.items():
        action = group.addAction(_add(menu, name, partial(choose, code)))
        action.setCheckable(True)
        action.setChecked(code == language.chosen())
    menu.addAction(tr("Spanish is model-translated")).setEnabled(False)


def _go_to_nth(actions: Actions, study: Callable[[], str], index: int, _: bool = False) -> None:
    for section in sections():
        if section.study == study() and index < len(section.pages):
            actions.go_to.emit(section.study, section.in_order[index].title)


def _about(window: QMainWindow, workspace: OpenWorkspace) -> None:
    privacy = tr("It never uses the network. Your data is in {path}.", path=workspace.path)
    text = f"ReproDesk {__version__}\n\n{disclaimer()}\n\n{privacy}"  # as written
    box = message_box(window, tr("About ReproDesk"), text, QMessageBox.Icon.NoIcon)
    box.setIconPixmap(window.windowIcon().pixmap(64))
    box.open()
