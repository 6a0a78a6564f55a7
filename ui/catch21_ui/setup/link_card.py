"""One link: its code, who has it open, and its buttons."""

from collections.abc import Callable
from urllib.parse import urlsplit

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QSizePolicy

from catch21_control.protocol.links import LinkRole, LinkView
from catch21_control.rules.narration import counted
from catch21_ui.setup.controls import tab_button
from catch21_ui.setup.qr_code import QrCode
from catch21_ui.widgets.layouts import row
from catch21_ui.widgets.style import Label, LampWidget, Panel

LINKS: dict[LinkRole, tuple[str, str]] = {
    "seat1": ("Seat 1", "The buzzer for the first name."),
    "seat2": ("Seat 2", "The buzzer for the second name."),
    "seat3": ("Seat 3", "The buzzer for the third name."),
    "remote": ("Remote", "Runs the game. It shows the answers."),
    "host": ("Host", "Questions and answers, to read only."),
    "judge": ("Judge", "Rules on answers, and can hold."),
    "programme": ("Programme", "The whole picture, with its sound."),
    "overlay": ("Overlay", "Transparent, to go over cameras."),
    "podium1": ("Podium 1", "The screen on seat 1’s podium."),
    "podium2": ("Podium 2", "The screen on seat 2’s podium."),
    "podium3": ("Podium 3", "The screen on seat 3’s podium."),
}
"""Each link's title and purpose."""


class LinkCard(Panel):
    def __init__(
        self, role: LinkRole, revoke: Callable[[LinkRole], object], say: Callable[[str], object]
    ) -> None:
        super().__init__()
        self.url, self._url_here, self._say = "", "", say
        self._name, purpose = LINKS[role]
        self.setAccessibleName(self._name)
        self.title, self.code, self.lamp = Label(self._name, "title"), QrCode(), LampWidget("")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.code.setAccessibleName(f"The code for {self._name}")
        self.copy = tab_button("Copy", lambda: self._copy(self.url))
        self.copy_here = tab_button("Copy for this computer", lambda: self._copy(self._url_here))
        self.open = tab_button("Open", lambda: QDesktopServices.openUrl(QUrl(self.url)))
        self.revoke = tab_button("Revoke", lambda: revoke(role))
        self.body.addWidget(self.title)
        self.body.addWidget(Label(purpose, "dim", wrap=True))
        self.body.addWidget(self.code, 1)
        self.body.addWidget(self.lamp, alignment=Qt.AlignmentFlag.AlignHCenter)
        self.body.addWidget(self.copy_here)
        self.copy_here.hide()
        self.body.addLayout(row(self.copy, self.open, self.revoke))
        for button in (self.copy, self.open, self.revoke):
            button.setAccessibleName(f"{button.text()} the link for {self._name}")

    def show_link(self, link: LinkView, url: str, player: str, *, reachable: bool) -> None:
        """A code that no phone could open is not shown."""
        self.url = url
        self.title.setText(f"{self._name}: {player}" if player else self._name)
        why_not = "Let devices in, and the code appears here." if url else "Waiting for the engine."
        self.code.show_code(url if reachable else "", why_not)
        for button in (self.copy, self.open):
            button.setEnabled(bool(url))
        if link["waiting"]:
            self.lamp.set("warning", "A second phone is waiting")
        elif count := link["connected"]:
            self.lamp.set("ok", "Connected" if count == 1 else f"{counted(count, 'page')} open")
        else:
            self.lamp.set("off", "Not connected")

    def offer_address_here(self, netloc: str) -> None:
        """A mixer keeps its link for months, and the network's address may change any day."""
        self._url_here = urlsplit(self.url)._replace(netloc=netloc).geturl() if self.url else ""
        self.copy_here.setVisible(self._url_here != self.url)

    def _copy(self, url: str) -> None:
        QGuiApplication.clipboard().setText(url)
        self._say(f"The link for {self._name} is copied.")
