"""The Result tab's buttons for the winners' forms, the day's payouts and the edit suite."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QProgressBar, QWidget

from catch21_control.protocol.booth import GameResult
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.day.fields import field_row
from catch21_ui.day.handoff_writer import HandoffWriter
from catch21_ui.day.report_writer import Paper
from catch21_ui.widgets.style import Button


class PaperworkRow(QWidget):
    def __init__(
        self, link: EngineLink, write: Callable[[Paper], None], settings: Path | None
    ) -> None:
        super().__init__()
        self._link = link
        self._shown: GameResult | None = None
        self._busy = False
        self.handoff = HandoffWriter(settings, self)
        self._forms = Button("Winners’ forms", lambda: write("forms"), key="Ctrl+W")
        self._payouts = Button("Day’s payouts", lambda: write("payouts"), key="Ctrl+M")
        self._edit = Button("For the edit", self._hand_off, key="Ctrl+B")
        self.overlay, self.progress = QCheckBox("With the overlay"), QProgressBar()
        self.overlay.setAccessibleName("Send the edit suite the overlay too")
        self.progress.setAccessibleName("Progress of the files for the edit suite")
        parts = (self._forms, self._payouts, self._edit, self.overlay, self.progress, None)
        row = field_row(*parts, stretch=(0, 0, 0, 0, 100))
        row.setContentsMargins(0, 0, 0, 0)
        self.setLayout(row)
        self.handoff.progressed.connect(self._show_progress)
        self.handoff.running_changed.connect(self._show_busy)
        self._show_busy(False)

    def show_result(self, shown: GameResult | None) -> None:
        self._shown = shown if shown and shown["game"] is not None else None
        self._forms.setEnabled(bool(shown and shown["seal"] and shown["payouts"]))
        self._payouts.setEnabled(bool(shown and shown["edition"]))
        self._edit.setEnabled(self._busy or self._shown is not None)

    def _hand_off(self) -> None:
        if self._busy:
            self.handoff.stop()
        elif self._link.view and self._shown:
            self.handoff.write(self._link.view, self._shown, overlay=self.overlay.isChecked())

    def _show_busy(self, busy: bool) -> None:
        self._busy = busy
        self._edit.relabel("Stop" if busy else "For the edit")
        self.progress.setRange(0, 0)
        self.progress.setVisible(busy)
        self.overlay.setVisible(not busy)
        self.show_result(self._shown)

    def _show_progress(self, per_cent: int) -> None:
        self.progress.setRange(0, 100)
        self.progress.setValue(per_cent)
