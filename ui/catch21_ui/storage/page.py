"""The Storage page: the health of the log, and controls to move, mirror and back it up."""

import shlex
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QFileDialog,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from catch21_control.protocol import storage
from catch21_control.protocol.booth import BoothView
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.widgets.style import Button, ConfirmStrip, Label, LampState, LampWidget, Panel, Role

_LAMPS: dict[str, LampState] = {"ok": "ok", "off": "off", "warning": "warning", "alarm": "fault"}
_ROLES: dict[str, Role] = {"ok": "good", "off": "dim", "warning": "warning", "alarm": "error"}
_BACKUP_HEADLINES = {
    "off": "None yet",
    "warning": "Under way",
    "ok": "Backed up",
    "alarm": "Failed",
}
_ALARMS = ("salvage", "takeover", "damage", "move", "backup", "disk", "mirror", "bank")
_KINDS = ("restart", "recovered", "takeover", "moved", "backup", "mirror")


class StoragePanel(Panel):
    """The log, the mirror or backups: its status, some advice, a folder field and buttons."""

    def __init__(self, title: str, advice: str, field: str, hint: str) -> None:
        super().__init__(title)
        self.lamp, self.headline = LampWidget(""), Label(role="title")
        self.lamp.setAccessibleName(f"{title} lamp")
        self.status, self.place = Label(wrap=True), Label(role="dim", wrap=True)
        self.folder = QLineEdit(placeholderText=hint, maxLength=900)
        self.folder.setAccessibleName(field)
        self.buttons = QHBoxLayout()
        top, chooser = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.lamp)
        top.addWidget(self.headline, 1)
        chooser.addWidget(self.folder, 1)
        browse = Button("Browse…", self._browse)
        browse.setAccessibleName(f"Browse: {field}")
        chooser.addWidget(browse)
        self.body.addLayout(top)
        for label in (self.status, self.place):
            label.setMinimumWidth(200)  # or a long path would widen the page
            self.body.addWidget(label)
        self.body.addStretch()
        self.body.addWidget(Label(advice, "dim", wrap=True))
        self.body.addSpacing(6)
        self.body.addWidget(Label(field))
        self.body.addLayout(chooser)
        self.body.addLayout(self.buttons)

    def offer(self, text: str, key: str, pressed: Callable[[], object]) -> Button:
        """Add a button. Enter in the folder field presses the first one."""
        button = Button(text, pressed, key=key)
        if not self.buttons.count():
            self.folder.returnPressed.connect(button.click)
        self.buttons.addWidget(button)
        return button

    def tell(self, lamp: storage.StorageLamp, headline: str, place: str = "") -> None:
        self.lamp.set(_LAMPS[lamp["state"]])
        self.headline.setText(headline)
        self.status.say(lamp["text"], _ROLES[lamp["state"]])
        self.place.setText(place)

    def _browse(self) -> None:
        dialog = QFileDialog(self, self.folder.accessibleName(), self.folder.text())
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(self.folder.setText)
        dialog.show()


class StoragePage(QWidget):
    def __init__(self, link: EngineLink, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._link = link
        self.setAccessibleName("Storage")
        self.disk = StoragePanel(
            "The log",
            "If its disk is full, read-only or gone, move the log to another and carry on."
            " The old file is left as it is, and a restart follows the move.",
            "Move it to",
            "A folder on the engine’s machine",
        )
        self.mirror = StoragePanel(
            "The mirror",
            "Every entry, the bank and the settings, copied to a USB disk or a share."
            " If this machine dies, run “catch21 takeover” on the spare with that folder.",
            "Mirror to",
            "A folder on another disk",
        )
        self.backup = StoragePanel(
            "Backups",
            "A checked copy of the log, the bank and the settings, in a new dated folder."
            " It is safe in the middle of a game.",
            "Back up to",
            "Leave empty for the usual folder",
        )
        self._buttons = [
            self.disk.offer("Move the log", "Ctrl+L", self._move),
            self.backup.offer("Back up now", "Ctrl+B", self._back_up),
            self.mirror.offer("Mirror here", "Ctrl+M", self._start_mirror),
            self.mirror.offer("Switch off", "Ctrl+O", self._stop_mirror),
        ]
        self.confirm, self.message = ConfirmStrip(), Label(wrap=True)
        self.notices = QPlainTextEdit(readOnly=True, placeholderText="Nothing to report.")
        self.notices.setAccessibleName("Storage alarms and events")
        self.notices.setTabChangesFocus(True)
        notices = Panel("Alarms in full, and recent events")
        notices.body.addWidget(self.notices)
        self.message.hide()
        panels, page = QHBoxLayout(), QVBoxLayout(self)
        for panel in (self.disk, self.mirror, self.backup):
            panels.addWidget(panel, 1)
        page.setContentsMargins(0, 0, 0, 0)
        page.addLayout(panels)
        page.addWidget(self.confirm)
        page.addWidget(self.message)
        page.addWidget(notices, 1)
        self.setFocusProxy(self.disk.folder)
        link.booth.connect(self._refresh)
        link.connected.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self, *_: object) -> None:
        if not self.isVisible():
            return
        storage = _storage(self._link.view) if self._link.is_connected else None
        move, back_up, start_mirror, stop_mirror = self._buttons
        for button in (move, back_up):
            button.setEnabled(bool(storage and not storage["busy"]))
        start_mirror.setEnabled(bool(storage))
        stop_mirror.setEnabled(bool(storage and storage["mirror_folder"]))
        if not storage:
            for panel in (self.disk, self.mirror, self.backup):
                panel.tell({"state": "off", "text": "The engine is not answering."}, "Unknown")
            return
        if (notices := _notices(self._link.view)) != self.notices.toPlainText():
            self.notices.setPlainText(notices)
        disk, lag_s = storage["disk"], storage["mirror_lag_s"]
        headline = {"ok": "Saving", "alarm": "NOT SAVING"}.get(disk["state"], "Saving, for now")
        self.disk.tell(disk, headline, storage["log"])
        headline = "Off" if lag_s is None else f"{lag_s:,.1f} s behind"
        self.mirror.tell(storage["mirror"], headline, storage["mirror_folder"])
        self.backup.tell(storage["backup"], _BACKUP_HEADLINES[storage["backup"]["state"]])
        if (moving := storage["move"])["text"]:
            self.disk.place.setText(f"{storage['log']}\n\n{moving['text']}")

    def _move(self) -> None:
        if folder := self._folder(self.disk):
            question = f"Copy the log to {folder}, and write there from now on?"
            self.confirm.ask(question, lambda: self._send("move-log", folder), "Move")

    def _back_up(self) -> None:
        self._send("backup", self.backup.folder.text().strip())

    def _start_mirror(self) -> None:
        if folder := self._folder(self.mirror):
            self._send("mirror", folder)

    def _stop_mirror(self) -> None:
        question = "With no mirror, a spare machine cannot take over. Switch it off?"
        self.confirm.ask(question, lambda: self._send("mirror", "off"), "Switch off")

    def _folder(self, panel: StoragePanel) -> str:
        folder = panel.folder.text().strip()
        self._say("" if folder else "Type a folder first, or browse for one.")
        panel.folder.setFocus()
        return folder

    def _send(self, word: str, folder: str) -> None:
        command = shlex.join(filter(None, (word, folder)))
        self._link.send(command, lambda reply: self._say(reply.error or ""))

    def _say(self, text: str) -> None:
        self.message.say(text, "warning")
        self.message.setVisible(bool(text))


def _notices(view: BoothView | None) -> str:
    """Storage alarms in full, since the header shows only their start, then recent events."""
    if not view:
        return ""
    alarms = [f"ALARM   {alarm['text']}" for alarm in view["alarms"] if alarm["key"] in _ALARMS]
    events = [f"{e['timecode']}   {e['text']}" for e in view["log"] if e["kind"] in _KINDS]
    return "\n\n".join(alarms + events[::-1])


def _storage(view: BoothView | None) -> storage.StorageView | None:
    return view["parts"].get("storage") if view else None
