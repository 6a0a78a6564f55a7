"""The lower half of the hardware page: devices, learnt controls, and cues out."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy

from catch21_control.protocol.hardware import HardwareView, OscView
from catch21_control.protocol.links import LinksView
from catch21_control.rules.narration import counted
from catch21_ui.hardware.controls import LAMP_STATES, Send, StatusTable, ago
from catch21_ui.widgets.layouts import row
from catch21_ui.widgets.style import Button, Label, LampWidget, Panel


class DevicesPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Devices")
        self.osc, self.midi = LampWidget("OSC"), LampWidget("MIDI")
        self.controllers, self.box = LampWidget("Controllers"), LampWidget("Buzzer box")
        self.devices = StatusTable("Devices", ("Device", "Kind", "Last signal", "When"), stretch=2)
        self.counts, self.fault = Label(role="dim"), Label(role="warning")
        lamps = self.osc, self.midi, self.controllers, self.box
        self.body.setSpacing(2)
        for part in (*lamps, self.devices, self.counts, self.fault):
            self.body.addWidget(part)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_hardware(self, hardware: HardwareView, links: LinksView | None = None) -> None:
        osc = hardware["osc"]
        self.osc.set("warning" if osc["dropped"] else "ok", _listening(osc, links))
        for widget, lamp in (
            (self.midi, hardware["midi"]),
            (self.controllers, hardware["controllers"]),
            (self.box, hardware["box"]["lamp"]),
        ):
            widget.set(LAMP_STATES[lamp["state"]], lamp["text"])
        self.devices.fill(
            [
                (
                    d["name"],
                    d["kind"],
                    d["signal"] if d["connected"] else "UNPLUGGED",
                    ago(d["last_s"]),
                )
                for d in hardware["devices"]
            ]
        )
        ignored = {
            "malformed": osc["malformed"],
            "wildcard": osc["wildcards"],
            "unknown": osc["unknown"],
            "not allowed": osc["forbidden"],
            "doubled": hardware["doubled"],
            "unread": osc["shed"] + osc["dropped"],
        }
        counts = ", ".join(f"{count:,} {what}" for what, count in ignored.items())
        self.counts.say(f"Ignored: {counts}", "dim")
        self.fault.say(osc["last_fault"], "warning")
        self.fault.setVisible(bool(osc["last_fault"]))


class ControlsPanel(Panel):
    def __init__(self, send: Send) -> None:
        super().__init__("Learnt controls")
        self._send = send
        self.bindings = StatusTable("Learnt controls", ("Command", "Control"), stretch=1)
        self.command = QLineEdit(placeholderText="Any command: correct, pass 2")
        self.command.setAccessibleName("A command to learn or forget")
        self.command.returnPressed.connect(self._learn)
        self.bindings.currentItemChanged.connect(self._pick)
        self.learn = Button("Learn", self._learn, key="Ctrl+L")
        self.forget = Button("Forget", self._forget, key="Ctrl+R")
        self.body.addWidget(self.bindings)
        self.body.addLayout(row(self.command, self.learn, self.forget, stretch=(1,)))

    def show_hardware(self, hardware: HardwareView) -> None:
        self.bindings.fill([(each["command"], each["control"]) for each in hardware["bindings"]])

    def _pick(self) -> None:
        if self.bindings.hasFocus() and (item := self.bindings.currentItem()):
            self.command.setText(item.text(0))

    def _learn(self) -> None:
        self._send(f"learn {self.command.text()}")

    def _forget(self) -> None:
        self._send(f"forget {self.command.text()}")


class CuesPanel(Panel):
    def __init__(self, send: Send) -> None:
        super().__init__("Cues out")
        self.status, self.cue = Label(role="dim", wrap=True), QComboBox()
        self.cue.setAccessibleName("A cue to test")
        self.cue.setMinimumContentsLength(9)
        self.test = Button("Fire", lambda: send(f"test-cue {self.cue.currentText()}"), key="Ctrl+T")
        self.body.addLayout(row(self.status, self.cue, self.test, stretch=(1,)))
        self._cues: list[str] = []

    def show_hardware(self, hardware: HardwareView, *, in_show: bool) -> None:
        if hardware["cues"] != self._cues:
            self._cues = hardware["cues"]
            self.cue.clear()
            self.cue.addItems(self._cues)
        for control in (self.cue, self.test):
            control.setEnabled(bool(self._cues) and not in_show)
        if hardware["cue_fault"]:
            self.status.say(hardware["cue_fault"], "warning")
        elif self._cues or hardware["cues_sent"]:
            sent = f"{counted(hardware['cues_sent'], 'message')} sent"
            self.status.say(f"{sent}. No tests in a show." if in_show else sent, "dim")
        else:
            self.status.say("None yet: add them on the Set-up page.", "dim")


def _listening(osc: OscView, links: LinksView | None) -> str:
    let_in = [links["address"]] if links and links["network"] else []
    addresses = " and ".join(dict.fromkeys([osc["listen"], *let_in]))
    where = f"UDP and TCP on {addresses} port {osc['port']}"
    return f"{where}, stamped by the {osc['clock']}; {counted(osc['connections'], 'connection')}"
