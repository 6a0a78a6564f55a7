"""A box for questions from the clipboard, which the Import page previews as they are typed."""

import tempfile
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QPlainTextEdit

_TYPING_PAUSE_MS = 600
_EXAMPLE = (
    "Paste or type questions in any regular layout, or rows from a spreadsheet. For example:\n\n"
    "1. Which planet has broad rings?\na) Mars\n*b) Saturn\nc) Venus"
)


class PasteBox(QPlainTextEdit):
    settled = Signal()  # the typing has paused

    def __init__(self) -> None:
        super().__init__(placeholderText=_EXAMPLE)
        self.setAccessibleName("Pasted questions")
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)  # or a dropped file's name would be typed into it
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self.pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self.pause.timeout.connect(self.settled)
        self.textChanged.connect(lambda: self.pause.start())

    def as_file(self) -> Path:
        """For the worker process, which reads it as it does any file. Raises `OSError`."""
        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="catch21-paste-")
        path = Path(self._folder.name) / "Pasted text"
        path.write_text(self.toPlainText(), encoding="utf-8", errors="replace")
        return path

    def put_away(self) -> None:
        """Unaired questions are not left lying in a temporary folder."""
        self.clear()
        self.pause.stop()
        self.hide()
        if self._folder:
            self._folder.cleanup()
        self._folder = None
