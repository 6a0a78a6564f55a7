"""Who may send OSC, and the senders that have been refused."""

from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from catch21_control.protocol.booth import BoothView
from catch21_control.protocol.hardware import ListedSender, UnlistedSender
from catch21_control.rules.commands import Command
from catch21_ui.connection.engine_link import CommandReply, EngineLink
from catch21_ui.hardware.controls import StatusTable
from catch21_ui.setup.controls import HOLD_FIRST, Choice, is_live, tab_button
from catch21_ui.widgets.layouts import row
from catch21_ui.widgets.style import Button, ConfirmStrip, Label, Panel

ROLES = {
    "buzzers": "Every buzzer",
    "seat1": "Seat 1’s buzzer",
    "seat2": "Seat 2’s buzzer",
    "seat3": "Seat 3’s buzzer",
    "spare": "The spare buzzer",
    "shoe": "The card shoe",
    "booth": "A control panel",
}


class SendersTab(QWidget):
    def __init__(self, link: EngineLink) -> None:
        super().__init__()
        self._link = link
        self._unlisted: list[UnlistedSender] = []
        self._listed: list[ListedSender] = []
        self.refused = StatusTable("Senders with no role", ("Address", "Asks to be", "Why"), 2)
        self.listed = StatusTable("Listed senders", ("Address", "Role", "Name"), stretch=2)
        self.allow = Button("Allow", self._allow, key="Ctrl+Y", tone="go")
        self.address = QLineEdit(placeholderText="An IP address", maxLength=45)
        self.address.setAccessibleName("A sender’s address")
        self.address.returnPressed.connect(self._add)
        self.role = Choice("Its role", ROLES)
        self.role.setMinimumWidth(160)
        self.add, self.remove = tab_button("Add", self._add), tab_button("Remove", self._remove)
        self.note, self.confirmation = Label(role="dim"), ConfirmStrip()
        self._lay_out()

    def show_view(self, view: BoothView) -> None:
        hardware, live = view["parts"]["hardware"], is_live(view)
        known = {each["address"] for each in hardware["unlisted"] if each["role"]}
        telling = [s for s in hardware["unlisted"] if s["role"] or s["address"] not in known]
        # In a fixed order, or a busy sender would move under the operator's click.
        unlisted = sorted(telling, key=_key)
        was = _chosen(self.refused, self._unlisted)
        self._unlisted, self._listed = unlisted, hardware["senders"]
        self.refused.fill([(s["address"], ROLES.get(s["role"], "?"), s["why"]) for s in unlisted])
        self.listed.fill([(_source(s), ROLES[s["role"]], s["name"]) for s in self._listed])
        if keys := [_key(each) for each in unlisted]:
            self.refused.choose(keys.index(_key(was)) if was and _key(was) in keys else 0)
        self.allow.setEnabled(bool(unlisted) and not live)
        self.add.setEnabled(not live)
        self.remove.setEnabled(bool(self._listed) and not live)
        links = view["parts"].get("links")
        address = links["address"] if links and links["network"] else hardware["osc"]["listen"]
        where = f"Devices send to {address}, port {hardware['osc']['port']}. Phones need no role."
        self.note.say(*((HOLD_FIRST, "warning") if live else (where, "dim")))

    def _lay_out(self) -> None:
        left, right = Panel("Asking for a role"), Panel("Listed")
        left.body.addWidget(self.refused)
        hint = Label("Press a button on the device, and it appears here.", "dim")
        left.body.addLayout(row(hint, self.allow, stretch=(1,)))
        right.body.addWidget(self.listed)
        right.body.addLayout(row(self.address, self.role, self.add, self.remove, stretch=(1,)))
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 8, 0, 0)
        page.addLayout(row(left, right, stretch=(1, 1)), 1)
        page.addWidget(self.note)
        page.addWidget(self.confirmation)
        self.setFocusProxy(self.refused)

    def _allow(self) -> None:
        sender = _chosen(self.refused, self._unlisted)
        if sender and sender["role"]:
            self._link.send(f"allow {sender['address']} {sender['role']}")
        elif sender:  # its packet did not say, so the operator must say what it is
            self.address.setText(sender["address"])
            self.role.setFocus()

    def _add(self) -> None:
        def answered(reply: CommandReply) -> None:
            if reply.ok:
                self.address.clear()

        if address := self.address.text().strip():
            self._link.send(str(Command("allow", (address, self.role.value))), answered)
        else:
            self.address.setFocus()

    def _remove(self) -> None:
        if (index := self.listed.chosen) is None:
            self.listed.setFocus()
            return
        address = self._listed[index]["address"]
        question = f"{address} loses every role that it has."
        self.confirmation.ask(question, lambda: self._link.send(f"disallow {address}"), "Remove")


def _key(sender: UnlistedSender) -> tuple[str, str]:
    return sender["address"], sender["role"]


def _chosen(table: StatusTable, senders: list[UnlistedSender]) -> UnlistedSender | None:
    return None if table.chosen is None else senders[table.chosen]


def _source(sender: ListedSender) -> str:
    return (
        f"{sender['address']} from port {sender['port']}" if sender["port"] else sender["address"]
    )
