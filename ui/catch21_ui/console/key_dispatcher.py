"""Turns the operator's keys and clicks into commands, in the order that they were made.

A key pressed before the last one's result is on screen waits for it, so that it is checked, and
confirmed if it is costly, against the state that the last key led to.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from catch21_control.protocol.booth import Action, BoothView
from catch21_control.rules.cards import SUITS
from catch21_control.rules.command_table import StudioCommand
from catch21_control.rules.commands import quote, type_of
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.console.action_keys import is_between_games, result_action
from catch21_ui.console.bindings import (
    BINDINGS,
    CANCEL_KEY,
    CONFIRM_KEY,
    RANK_KEYS,
    SHARED_KEYS,
    Keymap,
    card_key,
    printed,
)
from catch21_ui.console.short_names import shorten_names
from catch21_ui.console.tools import TOOLS

RANK_WAITS_MS = 5000
SWITCHES = ("mute", "bars", "guides", "mute-music")


def is_on(switch: str, view: BoothView) -> bool:
    return bool(view["switches"].get(switch.replace("-", "_")))


@dataclass(frozen=True)
class PendingConfirmation:
    """Something costly, waiting to be confirmed."""

    question: str
    command: str
    revision: int


@dataclass(frozen=True)
class _Input:
    handle: Callable[[BoothView], None]
    revision: int  # of the view on screen when it was made
    repeat: bool


class KeyDispatcher(QObject):
    changed = Signal()  # `rank` or `pending`
    objected = Signal(str)
    tool_wanted = Signal(str)  # one that is not a command; empty to put the tools away

    def __init__(self, link: EngineLink, keymap: Keymap, parent: QObject) -> None:
        super().__init__(parent)
        self.keymap = keymap
        self.rank = ""  # typed, and waiting for its suit
        self.pending: PendingConfirmation | None = None
        self._link = link
        self._queue: deque[_Input] = deque()
        self._unfinished: list[str] = []  # the keys and clicks since everything was last answered
        self._revision = 0  # of the view on screen when the input being handled was made
        self._forget_rank = QTimer(self, singleShot=True, interval=RANK_WAITS_MS)
        self._forget_rank.timeout.connect(self._set_waiting)
        link.settled.connect(self._run_queue)
        link.slow_changed.connect(self._drop_repeats)
        link.booth.connect(self._follow)
        # Keys typed ahead assumed that the command before them would succeed.
        link.refused.connect(self._clear_queue)
        link.connected.connect(self._clear_queue)

    @property
    def idle(self) -> bool:
        return not self._queue and not self._link.busy

    def key(self, key: str) -> None:
        self._enqueue(partial(self._key, key), repeat=self._is_a_repeat(key) and not card_key(key))

    def act(self, action: str) -> None:
        """An action by name, as its key would do it."""
        self._enqueue(partial(self._act, [action]), repeat=self._is_a_repeat(action))

    def scan(self, typed: str) -> None:
        self._enqueue(partial(self._scan, typed))

    def _is_a_repeat(self, name: str) -> bool:
        """Pressed again before the first has shown any effect."""
        if self.idle:
            self._unfinished.clear()
        # A quick operator may type a whole question ahead; nobody does while told to wait.
        earlier = self._unfinished if self._link.slow_command else self._unfinished[-1:]
        repeat = name in earlier
        self._unfinished.append(name)
        return repeat

    def _drop_repeats(self) -> None:
        """While the engine is slow, a key pressed again is impatience and not a second command."""
        if self._link.slow_command:
            self._queue = deque(each for each in self._queue if not each.repeat)

    def _enqueue(self, handle: Callable[[BoothView], None], *, repeat: bool = False) -> None:
        if not self._link.view or not self._link.is_connected:
            self.objected.emit("The engine is not answering, so that did nothing.")
            return
        self._queue.append(_Input(handle, self._link.view["revision"], repeat))
        self._drop_repeats()
        self._run_queue()

    def _run_queue(self) -> None:
        while self._queue and not self._link.busy and self._link.view:
            waiting = self._queue.popleft()
            self._revision = waiting.revision
            waiting.handle(self._link.view)

    def _clear_queue(self) -> None:
        self._queue.clear()

    def _follow(self, view: BoothView) -> None:
        if self.pending and self.pending.revision != view["revision"]:
            self._set_waiting(self.rank)

    def _set_waiting(self, rank: str = "", pending: PendingConfirmation | None = None) -> None:
        if rank:
            self._forget_rank.start()
        else:
            self._forget_rank.stop()
        if (rank, pending) != (self.rank, self.pending):
            self.rank, self.pending = rank, pending
            self.changed.emit()

    def _key(self, key: str, view: BoothView) -> None:
        rank, pending, of_a_card = self.rank, self.pending, card_key(key)
        self._set_waiting(RANK_KEYS.get(of_a_card, ""))
        if of_a_card in RANK_KEYS:
            return
        if key == CANCEL_KEY:
            self.tool_wanted.emit("")
        elif key == CONFIRM_KEY:
            if pending:
                self._send(pending.command)
        elif rank and of_a_card:
            self._send(f"card {rank}{of_a_card}")
        elif rank:
            # F is next to D: a mistyped suit must not act as a command, such as freeze.
            self._refuse(f"{printed(key)} is not a suit: type the card again, ending C, D, H or S.")
        elif of_a_card:
            self._refuse(
                f"Type the rank before the suit: 7 then {of_a_card} is the 7{SUITS[of_a_card]}."
            )
        elif actions := self.keymap.actions_for(key):
            self._act(actions, view)

    def _act(self, names: list[str], view: BoothView) -> None:
        self._set_waiting()
        offered = {action["command"]: action for action in view["actions"] + result_action(view)}
        offered |= {owner: offered[own] for own, owner in SHARED_KEYS.items() if own in offered}
        name = names[0]
        if action := next((offered[name] for name in names if name in offered), None):
            self._play(action, view)
        elif name in SWITCHES:
            self._switch(name, view)
        elif name == "next-roll":
            self._next_roll(view)
        elif name == "stand":
            self._let_stand(view)
        elif isinstance(type_of(name), StudioCommand) and name not in TOOLS:
            self._send(name)
        elif (type_of(name) and name not in TOOLS) or BINDINGS[name].scene != "any":
            self._refuse(f"“{BINDINGS[name].label}” has no part in this stage.")
        else:
            self._clear_queue()  # keys typed ahead were meant for the tool's fields
            self.tool_wanted.emit(name)

    def _play(self, action: Action, view: BoothView) -> None:
        if not action["enabled"]:
            self._refuse(f"{shorten_names(action['label'], view)}: {action['why_not']}")
        elif action["command"] == "result":
            self.tool_wanted.emit("result")
        elif action["costly"] and action["command"] == "draw":
            question = "This game has been dealt real cards. Draw one from the built-in shoe?"
            self._ask_to_confirm(question, "draw", view)
        elif action["costly"]:
            question = shorten_names(
                f"{action['label']} → {action['outcome']}. Are they sure?", view
            )
            self._ask_to_confirm(question, action["command"], view)
        else:
            self._send(action["command"])

    def _switch(self, name: str, view: BoothView) -> None:
        turning_on = not is_on(name, view)
        command = f"switch {name} {'on' if turning_on else 'off'}"
        if turning_on and name in ("bars", "guides") and not is_between_games(view):
            self._ask_to_confirm(
                f"Put {BINDINGS[name].label.lower()} on air in mid-game?", command, view
            )
        else:
            self._send(command)

    def _next_roll(self, view: BoothView) -> None:
        if not (roll := view["next_roll"]):
            self._refuse("Start a game first: its titles are the first roll.")
        elif roll["costly"]:
            self._ask_to_confirm(f"No roll is due. Play “{roll['label']}”?", roll["command"], view)
        else:
            self._send(roll["command"])

    def _let_stand(self, view: BoothView) -> None:
        if view["exposed"]:
            self._send(f"card {view['exposed'][0]}")
        else:
            self._refuse("No card that has been on air has been taken back.")

    def _scan(self, typed: str, view: BoothView) -> None:
        self._set_waiting()
        code = typed.strip()
        if len(typed) == 2 and typed[0].upper() in RANK_KEYS and typed[1].upper() in SUITS:
            # No Enter followed, so this was fast typing and not a scanner.
            self._send(f"card {RANK_KEYS[typed[0].upper()]}{typed[1]}")
        elif (
            view["card_due"] and typed.endswith("\n") and code.isprintable() and 0 < len(code) < 65
        ):
            self._ask_to_confirm(
                f"A scanner read “{code}”. Turn it as a card?", f"tag {quote(code)}", view
            )
        else:
            self._refuse("Those keys came too close together for fingers, and did nothing.")

    def _ask_to_confirm(self, question: str, command: str, view: BoothView) -> None:
        self._set_waiting(pending=PendingConfirmation(question, command, view["revision"]))

    def _refuse(self, why: str) -> None:
        self._clear_queue()
        self.objected.emit(why)

    def _send(self, command: str) -> None:
        self._link.send(command, revision=self._revision)
