"""A panel for each buzzer, the spare and the shoe."""

import html

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy

from catch21_control.protocol.hardware import BuzzerView, HardwareView, LinkQuality
from catch21_control.protocol.hardware import HardwareLamp as LampView
from catch21_control.rules.commands import quote
from catch21_control.rules.narration import counted
from catch21_ui.hardware.controls import LAMP_STATES, Send, ago
from catch21_ui.widgets.layouts import row
from catch21_ui.widgets.style import GOLD, Button, Label, LampWidget, Panel

_FLASH_MS = 450
_LEAST_ROOM = 230  # in the smallest window; a panel has no width until it is laid out
_LEGENDS = {"ok": "Heartbeat", "unmonitored": "Unmonitored", "warning": "Stuck", "alarm": "Lost"}


class StationPanel(Panel):
    """Lights up at each signal, so that one person can walk the floor and check every cable."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.name, self.lamp = Label(role="title"), LampWidget("")
        self.lamp.setAccessibleName(f"{title}: health")
        self.device, self.signals = Label(role="dim"), Label(role="dim")
        self.body.setSpacing(4)
        for line in (self.name, self.lamp, self.device, self.signals):
            self.body.addWidget(line)
        self.body.addStretch()
        self.count: int | None = None
        self._flash = QTimer(self, singleShot=True, interval=_FLASH_MS)
        self._flash.timeout.connect(self._dim)

    @property
    def is_lit(self) -> bool:
        return self._flash.isActive()

    def show_signals(self, lamp: LampView, count: int, text: str, last_s: float | None) -> None:
        self.lamp.set(LAMP_STATES[lamp["state"]], _LEGENDS[lamp["state"]])
        self.signals.say(f"{text}, {ago(last_s)}" if count else "Nothing heard yet", "dim")
        if self.count is not None and count > self.count:
            self.setStyleSheet(f"StationPanel {{ background: #3d3210; border-color: {GOLD}; }}")
            self._flash.start()
        self.count = count

    def show_buzzer(self, buzzer: BuzzerView, name: str) -> None:
        self.name.say(self._fitted(self.name, name), "title")
        self.device.say(self._fitted(self.device, buzzer["device"] or "No device yet"), "dim")
        presses = f"{buzzer['presses']:,} press{'' if buzzer['presses'] == 1 else 'es'}"
        self.show_signals(buzzer["lamp"], buzzer["presses"], presses, buzzer["last_s"])
        self.lamp.setToolTip(f"<p>{html.escape(buzzer['lamp']['text'])}</p>")
        lamp, link = buzzer["lamp"], buzzer.get("link")
        if link and lamp["state"] in ("ok", "warning") and not lamp["text"].endswith("stuck down."):
            self.lamp.set(LAMP_STATES[lamp["state"]], _link_legend(buzzer, link))

    def _fitted(self, label: Label, text: str) -> str:
        room = max(self.body.contentsRect().width(), _LEAST_ROOM)
        return label.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, room)

    def _dim(self) -> None:
        self.setStyleSheet("")


def _link_legend(buzzer: BuzzerView, link: LinkQuality) -> str:
    if buzzer["lamp"]["state"] == "warning":
        slow = f"{link['round_trip_ms'] or 0:.0f} ms"
        return (
            f"Weak link: {link['late_percent']}% late" if link["late_percent"] else f"Slow: {slow}"
        )
    resolution_ms = link["resolution_ms"]
    if resolution_ms is not None and buzzer["kinds"] == ["box"]:
        return "Timed to 10 µs"  # against the box's other buttons, which share its clock
    return "Measuring" if resolution_ms is None else f"Timed to {resolution_ms:.1f} ms"


class SeatPanel(StationPanel):
    def __init__(self, seat: int, send: Send) -> None:
        super().__init__(f"Seat {seat}")
        self.learn = Button("Learn", lambda: send(f"learn buzz {seat}"), key=f"Ctrl+{seat}")
        self.test = Button("Test lamp", lambda: send(f"test-lamp {seat}"), key=f"Alt+{seat}")
        self.body.addWidget(self.test)
        self.body.addWidget(self.learn)


class SparePanel(StationPanel):
    def __init__(self, send: Send) -> None:
        super().__init__("Spare buzzer")
        self.seat = QComboBox()
        self.seat.setAccessibleName("Who gets the spare buzzer")
        for seat in ("1", "2", "3"):
            self.seat.addItem(f"Seat {seat}", seat)
        self.seat.addItem("Nobody", "off")
        give = Button("Give", lambda: send(f"spare {self.seat.currentData()}"), key="Ctrl+G")
        self.learn = Button("Learn", lambda: send("learn buzz spare"), key="Ctrl+4")
        self.body.addLayout(row(self.seat, give, stretch=(1,)))
        self.body.addWidget(self.learn)


class ShoePanel(StationPanel):
    def __init__(self, send: Send) -> None:
        super().__init__("Card shoe")
        self._send = send
        self.scan = QLineEdit(placeholderText="Scan a barcode here")
        self.scan.setAccessibleName("A tag from a barcode scanner")
        self.scan.returnPressed.connect(self._scanned)
        self.learn = Button("Teach a deck", lambda: send("learn deck"), key="Ctrl+5")
        self.body.addWidget(self.scan)
        self.body.addWidget(self.learn)

    def show_shoe(self, hardware: HardwareView) -> None:
        tags, card, reads = (
            hardware["shoe_tags"],
            hardware["shoe_last_card"],
            hardware["shoe_reads"],
        )
        self.name.say(f"{counted(tags, 'tag')} taught" if tags else "No tags taught", "title")
        self.device.say(f"Last read: {card}" if card else "Faces are hidden in a game", "dim")
        self.show_signals(hardware["shoe"], reads, counted(reads, "read"), hardware["shoe_last_s"])

    def _scanned(self) -> None:
        if tag := self.scan.text().strip():
            self._send(f"tag {quote(tag)}")
        self.scan.clear()
