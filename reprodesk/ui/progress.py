"""What is running, and the button that stops it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from reprodesk.engine.core.language import tr
from reprodesk.ui.widgets import across, button, label, named
from reprodesk.ui.worker import Worker

_PATIENCE_MS = 150  # work that ends sooner would only make the bar flicker
_CANCELLED = tr("Cancelled. Nothing was changed.")


class Progress(QWidget):
    """Shows the job that is running, with a button to stop it."""

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self._idle_text = ""
        self.message = label(wrap=False)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._bar = named(QProgressBar(textVisible=False), tr("Progress"))
        self._bar.setFixedSize(180, 12)
        self.cancel = button(tr("Cancel"), worker.cancel_shown)
        self.setLayout(across((self.message, 1), self._bar, self.cancel))
        self.setFixedHeight(self.cancel.sizeHint().height())
        self._delay = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._delay.timeout.connect(self._show)
        worker.progressed.connect(self._follow)
        worker.cancelled.connect(self._say_cancelled)
        self._show()

    def say(self, text: str) -> None:
        """Shown while nothing is running."""
        self._idle_text = text
        self._follow()

    def _say_cancelled(self) -> None:
        self.say(_CANCELLED)

    def _follow(self) -> None:
        if self._worker.shown and self._idle_text == _CANCELLED:
            self._idle_text = ""
        if not self._worker.shown or not self._bar.isHidden():
            self._show()
        elif not self._delay.isActive():
            self._delay.start()

    def _show(self) -> None:
        task = next(iter(self._worker.shown), None)
        self._bar.setVisible(bool(task))
        self.cancel.setVisible(bool(task))
        self.message.setText(f"{task.message}…" if task else self._idle_text)
        for waiting in self._worker.shown[1:2]:
            queue = tr("Next, once this ends or is cancelled: {title}.", title=waiting.title)
            self.message.setText(f"{self.message.text()}  {queue}")
        if task:
            self._bar.setRange(0, 0 if task.fraction is None else 1000)
            self._bar.setValue(round(1000 * (task.fraction or 0)))
