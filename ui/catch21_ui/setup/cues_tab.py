"""What is sent to lighting and sound desks, and when."""

import json
import re
from typing import Any, get_args

from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QStackedWidget, QVBoxLayout, QWidget

from catch21_control.protocol.booth import BoothView
from catch21_control.rules.commands import Command
from catch21_control.settings.hardware import Trigger
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.hardware.controls import StatusTable
from catch21_ui.setup.controls import HOLD_FIRST, Choice, form, is_live, tab_button
from catch21_ui.widgets.layouts import row
from catch21_ui.widgets.style import Button, ConfirmStrip, Label, Panel

_TRIGGERS = sorted(name for part in get_args(Trigger) for name in get_args(part))
_SEATS = {"": "Any", "1": "Seat 1", "2": "Seat 2", "3": "Seat 3"}
_MIDI_TYPES = {
    "note": "A short note",
    "note_on": "Note on",
    "note_off": "Note off",
    "control_change": "Control change",
    "program_change": "Program change",
}
_HINT = "An OSC address or argument may hold {seat}, {column}, {card} or {value}."


class CuesTab(QWidget):
    def __init__(self, link: EngineLink) -> None:
        super().__init__()
        self._link = link
        self._cues: list[dict[str, Any]] = []
        self.table = StatusTable("Cues", ("On", "Seat", "To", "Message"), stretch=3)
        self.trigger = Choice("On", {name: name for name in _TRIGGERS})
        self.seat = Choice("Seat", _SEATS)
        self.kind = Choice("Send", {"osc": "OSC", "midi": "MIDI"})
        self.host, self.port = (
            _text("To address", "An IP address"),
            _number("Port", 1, 65535, 53000),
        )
        self.address = _text("OSC address", "/cue/1/start")
        self.arguments = _text("Arguments", "Parted by commas: {seat}, 1.0")
        self.device, self.midi_type = Choice("Device"), Choice("Message", _MIDI_TYPES)
        self.channel, self.number = _number("Channel", 1, 16, 1), _number("Number", 0, 127, 60)
        self.value = _number("Value", 0, 127, 127)
        self.what_if = QCheckBox("For the what-if board, not the real one")
        self.add = Button("Add the cue", self._add, key="Ctrl+N", tone="go")
        self.fire = Button("Fire", self._fire, key="Ctrl+T")
        self.remove = tab_button("Remove", self._remove)
        self.note, self.confirmation = Label(role="dim"), ConfirmStrip()
        self._lay_out()

    def show_view(self, view: BoothView) -> None:
        hardware, live = view["parts"]["hardware"], is_live(view)
        self._cues = hardware["cue_routes"]
        self.table.fill([_cells(cue) for cue in self._cues])
        if self._cues and self.table.chosen is None:
            self.table.choose(0)
        outputs = [each["name"] for each in hardware["devices"] if each["kind"] == "MIDI out"]
        names = {name: name for name in (each.removeprefix("midi ") for each in outputs)}
        if not self.device.view().isVisible():
            self.device.offer(names or {"": "None is plugged in"})
        self.add.setEnabled(not live)
        for button in (self.fire, self.remove):
            button.setEnabled(bool(self._cues) and not live)
        warning = HOLD_FIRST if live else hardware["cue_fault"]
        self.note.say(*((warning, "warning") if warning else (_HINT, "dim")))

    def _lay_out(self) -> None:
        left, right, kinds = Panel("Cues out"), Panel("A new cue"), QStackedWidget()
        left.body.addWidget(self.table)
        left.body.addLayout(row(None, self.fire, self.remove, stretch=(1,)))
        for fields in (
            form(self.host, self.port, self.address, self.arguments),
            form(self.device, self.midi_type, self.channel, self.number, self.value),
        ):
            fields.setContentsMargins(0, 0, 0, 0)
            holder = QWidget()
            holder.setLayout(fields)
            kinds.addWidget(holder)
        self.kind.currentIndexChanged.connect(kinds.setCurrentIndex)
        right.body.addLayout(form(self.trigger, self.seat, self.kind))
        right.body.addWidget(kinds, 1)
        right.body.addWidget(self.what_if)
        right.body.addWidget(self.add)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 8, 0, 0)
        page.addLayout(row(left, right, stretch=(2, 1)), 1)
        page.addWidget(self.note)
        page.addWidget(self.confirmation)
        self.setFocusProxy(self.table)

    def _add(self) -> None:
        cue: dict[str, object] = {"on": self.trigger.value, "what_if": self.what_if.isChecked()}
        if self.seat.value:
            cue["seat"] = int(self.seat.value)
        if self.kind.value == "osc":
            given = [each.strip() for each in self.arguments.text().split(",")]
            cue |= {"host": self.host.text().strip(), "port": self.port.value()}
            cue |= {"address": self.address.text().strip()}
            cue |= {"args": [_argument(each) for each in given if each]}
        else:
            cue |= {"device": self.device.value, "type": self.midi_type.value}
            cue |= {"channel": self.channel.value(), "number": self.number.value()}
            cue |= {"value": self.value.value()}
        self._link.send(_command("add-cue", cue))

    def _fire(self) -> None:
        if (index := self.table.chosen) is not None:
            cue = self._cues[index]
            seat = (str(cue["seat"]),) if "seat" in cue else ()
            self._link.send(str(Command("test-cue", (cue["on"], *seat))))

    def _remove(self) -> None:
        if (index := self.table.chosen) is not None:
            cue = self._cues[index]
            question = f"Nothing more is sent to {_cells(cue)[2]} for this “{cue['on']}” cue."
            remove = _command("remove-cue", cue)
            self.confirmation.ask(question, lambda: self._link.send(remove), "Remove")


def _command(word: str, cue: dict[str, Any]) -> str:
    return str(Command(word, (json.dumps(cue, separators=(",", ":")),)))


def _argument(text: str) -> bool | int | float | str:
    if re.fullmatch(r"-?[0-9]+", text):
        return int(text)
    if re.fullmatch(r"-?[0-9]*\.[0-9]+", text):
        return float(text)
    return {"true": True, "false": False}.get(text, text)


def _cells(cue: dict[str, Any]) -> tuple[str, str, str, str]:
    on = f"{cue['on']} (what if)" if cue.get("what_if") else cue["on"]
    seat = str(cue.get("seat", "any"))
    if "host" in cue:
        message = " ".join([cue["address"], *map(str, cue.get("args", ()))])
        return on, seat, f"{cue['host']} port {cue['port']}", message
    message = f"{_MIDI_TYPES[cue['type']]} {cue['number']}, channel {cue.get('channel', 1)}"
    return on, seat, cue["device"], message


def _text(name: str, example: str) -> QLineEdit:
    field = QLineEdit(placeholderText=example, maxLength=120)
    field.setAccessibleName(name)
    return field


def _number(name: str, least: int, most: int, usual: int) -> QSpinBox:
    field = QSpinBox(minimum=least, maximum=most, value=usual)
    field.setAccessibleName(name)
    return field
