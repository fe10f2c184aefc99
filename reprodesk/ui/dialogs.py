"""Asking for files and for confirmation."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget


def _ask(dialog: QFileDialog, kind: str, suffixes: Sequence[str]) -> list[Path]:
    dialog.setNameFilter(f"{kind} ({' '.join('*' + suffix for suffix in suffixes)})")
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    if paths:
        QSettings().setValue("folder", str(paths[0].parent))
    dialog.deleteLater()
    return paths


def _dialog(parent: QWidget, title: str) -> QFileDialog:
    return QFileDialog(parent, title, str(QSettings().value("folder", str(Path.home()))))


def files_to_open(parent: QWidget, title: str, kind: str, suffixes: Sequence[str], several: bool = False) -> list[Path]:
    dialog = _dialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile)
    return _ask(dialog, kind, suffixes)


def file_to_save(parent: QWidget, title: str, kind: str, name: str) -> Path | None:
    """`name` is the suggestion, and gives the suffix."""
    dialog = _dialog(parent, title)
    suffix = name[name.rindex(".") :]
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(re.sub(r"[^\w .#()-]", "_", name))
    return next(iter(_ask(dialog, kind, [suffix])), None)


def message_box(parent: QWidget, title: str, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.finished.connect(box.deleteLater)
    return box


def confirmed(parent: QWidget, question: str, action: str) -> bool:
    box = message_box(parent, action, question, QMessageBox.Icon.Warning)
    agree = box.addButton(action, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    pressed = []
    agree.clicked.connect(lambda: pressed.append(True))
    box.exec()
    return bool(pressed)


def complain(parent: QWidget, message: str) -> None:
    message_box(parent, "ReproDesk", message, QMessageBox.Icon.Warning).open()
