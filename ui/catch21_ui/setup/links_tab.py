"""Letting devices in, and every link. One group shows at a time, so nobody scans the judge's."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QStackedWidget, QVBoxLayout, QWidget

from catch21_control.protocol.booth import BoothView
from catch21_control.protocol.links import SEAT_ROLES, LinkRole, LinksView
from catch21_control.rules.commands import Command
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.setup.controls import Choice, tab_button
from catch21_ui.setup.link_card import LINKS, LinkCard
from catch21_ui.widgets.layouts import row
from catch21_ui.widgets.style import AMBER, Button, ConfirmStrip, Label, LampWidget, Panel

_THIS_COMPUTER = ("127.0.0.1", "localhost", "::1")
_FOR_A_MIXER: tuple[LinkRole, ...] = ("programme", "overlay")
_GROUPS: dict[str, tuple[LinkRole, ...]] = {
    "Contestants": ("seat1", "seat2", "seat3"),
    "Host and crew": ("remote", "host", "judge"),
    "OBS and browsers": _FOR_A_MIXER,
    "Podiums": ("podium1", "podium2", "podium3"),
}
_LET_IN = "Join the phones’ Wi-Fi, and let devices in (Ctrl+L)."
_SCAN = "Each contestant points a phone’s camera at their seat’s code."
_ADVICE = (
    f"{_SCAN} There is nothing to install.\n\nThen start a game on the Day page (F3).",
    "Keep these codes from the contestants: each page shows the answers."
    "\n\nIf one has been seen, revoke it.",
    "In OBS, add a Browser source and paste the link as its URL."
    "\n\nMake it 1920 wide and 1080 high, and tick “Control audio via OBS”."
    "\n\nA link for this computer works on any network, or none.",
    "Open each on a tablet that faces the cameras."
    "\n\nFor a monitor on this computer, see Studio screens, under Picture and sound.",
)


class LinksTab(QWidget):
    def __init__(self, link: EngineLink, say: Callable[[str], object]) -> None:
        super().__init__()
        self._link = link
        self._urls: dict[str, str] = {}
        self._edition: str | None = None  # of the URLs that are here, or on their way
        self._waiting_seat = 0
        self.lamp, self.network = LampWidget("Other devices"), Choice("The phones’ network")
        self.network.setMinimumWidth(300)
        self.network.activated.connect(self._move_network)
        self.let_in = Button("Let devices in", self._let_in, key="Ctrl+L", tone="go")
        self.shut_out = tab_button("Shut them out", self._ask_to_shut_out)
        self.second_phone, self.second_phone_text = Panel(), Label(wrap=True)
        self.allow = Button("Allow", partial(self._answer, "allow"), key="Ctrl+Y", tone="go")
        self.refuse = Button("Refuse", partial(self._answer, "refuse"), key="Ctrl+N", tone="danger")
        self.groups, self._stack = QListWidget(), QStackedWidget()
        self.cards = {role: LinkCard(role, self._ask_to_revoke, say) for role in LINKS}
        self.advice, self.help = Label(wrap=True), Label(role="dim", wrap=True)
        self.help_title = Label("NO PHONE YET?", "caption")
        self.confirmation = ConfirmStrip()
        self._lay_out()
        self.groups.currentRowChanged.connect(self._stack.setCurrentIndex)
        self.groups.currentRowChanged.connect(self._refresh)
        self.groups.setCurrentRow(0)
        self.setFocusProxy(self.groups)

    def show_view(self, view: BoothView) -> None:
        links = view["parts"].get("links")
        if not links:
            return
        if links["edition"] != self._edition:
            self._edition, self._urls = links["edition"], {}
            self._link.fetch("/links", partial(self._take_urls, links["edition"]))
        reachable = links["address"] not in _THIS_COMPUTER
        playing = view["stage"] not in (None, "solitaire")
        names = {SEAT_ROLES[each["seat"]]: each["name"] for each in view["players"] if playing}
        for each in links["links"]:
            role = each["role"]
            url, name = self._urls.get(role, ""), names.get(role, "")
            self.cards[role].show_link(each, url, name, reachable=reachable)
        for role in _FOR_A_MIXER:
            self.cards[role].offer_address_here(self._link.address.netloc)
        self._show_network(links, reachable=reachable)
        self._show_second_phone(links)
        self._show_help(links, reachable=reachable)

    def _lay_out(self) -> None:
        top, advice = Panel(), Panel("What to do")
        top.body.addLayout(row(self.lamp, self.network, self.let_in, self.shut_out, stretch=(1,)))
        self.second_phone.setStyleSheet(f"Panel {{ background: #3a2a08; border-color: {AMBER}; }}")
        answers = row(self.second_phone_text, self.allow, self.refuse, stretch=(1,))
        self.second_phone.body.addLayout(answers)
        for strip in (top, self.second_phone):
            strip.body.setContentsMargins(12, 6, 8, 6)
        self.second_phone.hide()
        self.groups.setAccessibleName("Whose links")
        self.groups.setFixedWidth(170)
        self.groups.setStyleSheet("QListView::item { padding: 12px 6px; }")
        self.groups.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for title, roles in _GROUPS.items():
            self.groups.addItem(title)
            group, cards = QWidget(), row(*(self.cards[r] for r in roles), stretch=(1, 1, 1))
            cards.setContentsMargins(0, 0, 0, 0)
            group.setLayout(cards)
            self._stack.addWidget(group)
        advice.setFixedWidth(310)
        self.help.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.help.setMinimumHeight(100)
        advice.body.addWidget(self.advice)
        advice.body.addSpacing(8)
        advice.body.addWidget(self.help_title)
        advice.body.addWidget(self.help, 1)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 8, 0, 0)
        page.addWidget(top)
        page.addWidget(self.second_phone)
        page.addLayout(row(self.groups, self._stack, advice, stretch=(0, 1)), 1)
        page.addWidget(self.confirmation)

    def _refresh(self) -> None:
        if self._link.view:
            self.show_view(self._link.view)

    def _take_urls(self, edition: str, urls: Any) -> None:
        if edition != self._edition:
            return
        if isinstance(urls, dict):
            self._urls = urls
            self._refresh()
        else:
            self._edition = None  # asked for again at the next view

    def _show_network(self, links: LinksView, *, reachable: bool) -> None:
        chosen, networks = links["network"], links["networks"]
        choices = {n["address"]: f"{n['name']}, {n['kind']}, {n['address']}" for n in networks}
        if not self.network.view().isVisible():
            in_use = links["address"] if chosen and reachable else None
            self.network.offer(choices or {"auto": "This computer is on no network"}, in_use)
        self.let_in.setVisible(not (chosen and reachable))
        self.shut_out.setVisible(bool(chosen))
        if reachable:
            self.lamp.set("ok", f"let in at {links['address']}")
        elif chosen:
            self.lamp.set("fault", f"the network {chosen} cannot be used")
        else:
            self.lamp.set("off", "shut out. Choose the network that the phones are on")

    def _show_help(self, links: LinksView, *, reachable: bool) -> None:
        group = self.groups.currentRow()
        stuck = links["help"] if group == 0 and (reachable or links["network"]) else []
        first = [_LET_IN] if group == 0 and not reachable else []
        self.advice.setText("\n\n".join([*first, _ADVICE[group]]) if not stuck else _SCAN)
        self.help.setText("\n\n".join(stuck))
        self.help_title.setVisible(bool(stuck))

    def _show_second_phone(self, links: LinksView) -> None:
        waiting = {each["role"]: each["waiting"] for each in links["links"]}
        seat = self._waiting_seat = next((n for n, r in SEAT_ROLES.items() if waiting[r]), 0)
        self.second_phone.setVisible(bool(seat))
        if seat:
            self.second_phone_text.setText(
                f"A second phone ({waiting[SEAT_ROLES[seat]]}) asks for seat {seat}."
                " If you allow it, the first one stops working."
            )

    def _let_in(self) -> None:
        self._link.send(str(Command("devices", (self.network.value or "auto",))))

    def _move_network(self) -> None:
        if self.let_in.isHidden():
            question = "Every phone will have to scan its code again on the other network."
            move = partial(self._link.send, str(Command("devices", (self.network.value,))))
            self.confirmation.ask(question, move, "Change network")

    def _ask_to_shut_out(self) -> None:
        question = "Every phone, tablet and device on that network will be cut off."
        self.confirmation.ask(question, partial(self._link.send, "devices off"), "Shut them out")

    def _ask_to_revoke(self, role: LinkRole) -> None:
        question = f"Whoever has the link for {LINKS[role][0]} is cut off, and it gets a new code."
        self.confirmation.ask(question, partial(self._link.send, f"revoke {role}"), "Revoke")

    def _answer(self, answer: str) -> None:
        self._link.send(f"phone {self._waiting_seat} {answer}")
