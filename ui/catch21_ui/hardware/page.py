"""The hardware page: what is plugged in, what it last sent, learning and tests."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QStackedLayout, QVBoxLayout, QWidget

from catch21_control.protocol.booth import BoothView
from catch21_control.protocol.hardware import HardwareView
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.hardware.guide import GuidePanel
from catch21_ui.hardware.panels import ControlsPanel, CuesPanel, DevicesPanel
from catch21_ui.hardware.stations import SeatPanel, ShoePanel, SparePanel
from catch21_ui.widgets.layouts import row
from catch21_ui.widgets.style import AMBER, Button, Label, Panel, Role

_HINT = "Press a buzzer or run a card through the shoe: its panel lights up."
_NEWCOMERS_HINT = "No buzzer has been heard yet. Press one, or let Set up buzzers lead you through."


class HardwarePage(QWidget):
    def __init__(self, link: EngineLink, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName("Hardware")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._link, send = link, link.send
        self.banner, self.prompt = Panel(), Label(_HINT, "dim")
        self.banner.setAccessibleName("What to do")
        self.banner.setFixedHeight(50)
        self.banner.body.setContentsMargins(12, 4, 6, 4)
        self.prompt.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.cancel = Button("Stop learning", lambda: send("learn cancel"), key="Esc")
        self.set_up = Button("Set up buzzers", self._toggle_guide, key="Ctrl+B")
        self.set_up.setCheckable(True)
        self.banner.body.addLayout(row(self.prompt, self.cancel, self.set_up, stretch=(1,)))
        self.cancel.hide()
        self.seats = [SeatPanel(seat, send) for seat in (1, 2, 3)]
        self.spare, self.shoe = SparePanel(send), ShoePanel(send)
        self.devices, self.controls, self.cues = (
            DevicesPanel(),
            ControlsPanel(send),
            CuesPanel(send),
        )
        self.guide, self._lower = GuidePanel(send), QStackedLayout()
        self._lay_out()
        link.booth.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        for panel in (*self.seats, self.spare, self.shoe):
            panel.count = None  # do not flash for signals that came while the page was hidden
        if self._link.view:
            self._show(self._link.view)

    def _lay_out(self) -> None:
        right = QVBoxLayout()
        right.addWidget(self.controls, 1)
        right.addWidget(self.cues)
        details = QWidget()
        lower = QHBoxLayout(details)
        lower.setContentsMargins(0, 0, 0, 0)
        lower.addWidget(self.devices, 6)
        lower.addLayout(right, 5)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(8)
        page.addWidget(self.banner)
        page.addLayout(row(*self.seats, self.spare, self.shoe, stretch=(1,) * 5))
        page.addLayout(self._lower, 1)
        self._lower.addWidget(details)
        self._lower.addWidget(self.guide)

    def _toggle_guide(self) -> None:
        is_wanted = self.guide.isHidden()
        self._lower.setCurrentIndex(int(is_wanted))
        self.set_up.setChecked(is_wanted)
        (self.guide.kinds if is_wanted else self).setFocus()

    def _show(self, view: BoothView) -> None:
        if not self.isVisible():
            return
        hardware = view["parts"]["hardware"]
        playing = view["stage"] not in (None, "over", "solitaire")
        in_show, given = playing and view["mode"] == "show", hardware["spare_seat"]
        for index, (panel, buzzer) in enumerate(zip(self.seats, hardware["seats"], strict=True)):
            name = view["players"][index]["name"] if playing else f"Buzzer {index + 1}"
            panel.show_buzzer(buzzer, f"{name} (spare)" if buzzer["seat"] == given else name)
            panel.test.setEnabled(not in_show)
        self.spare.show_buzzer(hardware["spare"], f"With seat {given}" if given else "Not in use")
        self.shoe.show_shoe(hardware)
        self.devices.show_hardware(hardware, view["parts"].get("links"))
        self.controls.show_hardware(hardware)
        self.cues.show_hardware(hardware, in_show=in_show)
        live = in_show and not view["hold"]
        others = (self.spare.learn, self.shoe.learn, self.controls.learn, self.controls.forget)
        for button in (*(seat.learn for seat in self.seats), *others):
            button.setEnabled(not live)
        self.guide.show_hardware(hardware, live=live)
        self._show_prompt(hardware, live=live)

    def _show_prompt(self, hardware: HardwareView, *, live: bool) -> None:
        self.prompt.say(*_prompt(hardware, live=live))
        if self.cancel.isHidden() == bool(learning := hardware["learning"]):
            self.cancel.setVisible(bool(learning))
            lit = f"Panel {{ background: #3a2a08; border-color: {AMBER}; }}"
            self.banner.setStyleSheet(lit if learning else "")
            if learning and learning["what"] == "deck":
                self.shoe.scan.setFocus()
            elif learning:
                self.setFocus()  # a text field would take a button that types


def _prompt(hardware: HardwareView, *, live: bool) -> tuple[str, Role]:
    if hardware["learning"]:
        return hardware["learning"]["prompt"], "title"
    devices = hardware["box"]["lamp"], hardware["midi"], hardware["controllers"]
    for lamp in (hardware["buzzers"], hardware["shoe"], *devices):
        if lamp["state"] in ("alarm", "warning"):
            role: Role = "error" if lamp["state"] == "alarm" else "warning"
            return f"{lamp['text']}  {hardware['learnt']}".strip(), role
    if live:
        return "A show is under way. Hold it to learn a control.", "dim"
    if hardware["learnt"]:
        return hardware["learnt"], "body"
    is_heard = any(seat["device"] for seat in hardware["seats"])
    return _HINT if is_heard else _NEWCOMERS_HINT, "dim"
