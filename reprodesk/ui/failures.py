"""Errors that nobody expected: a dialog, and a log entry that holds no patient data."""

import datetime as dt
import traceback
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from reprodesk import __version__
from reprodesk.engine.core.language import tr
from reprodesk.engine.workspace.places import data_folder
from reprodesk.ui.dialogs import message_box


def log_path() -> Path:
    return data_folder() / "errors.log"


def report(error: BaseException, parent: QWidget) -> None:
    # An exception's message may quote a cell, so only its type and where it arose are kept.
    frames = traceback.extract_tb(error.__traceback__)
    trail = "".join(f"  {'/'.join(Path(each.filename).parts[-2:])}:{each.lineno} {each.name}\n" for each in frames)
    with suppress(OSError), log_path().open("a", encoding="utf-8") as log:
        log.write(f"{dt.datetime.now():%Y-%m-%d %H:%M:%S} ReproDesk {__version__} ")  # as written
        log.write(f"{type(error).__name__}\n{trail}")
    cause = (
        tr("There is not enough memory for that.") if isinstance(error, MemoryError) else tr("ReproDesk has a fault.")
    )
    outcome = tr("The last step was not completed, and your saved data is as it was.")
    advice = tr("The log holds no patient data, and can be sent to whoever supports you:")
    text = f"{cause} {outcome}\n\n{advice}\n{log_path()}"
    if not parent.findChild(QMessageBox, "failure"):  # a fault in painting would raise one after another
        box = message_box(parent, tr("Unexpected error"), text, QMessageBox.Icon.Critical)
        box.setObjectName("failure")
        box.open()
