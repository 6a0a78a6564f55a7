"""Which keys are buzzers and which are the operator's, and sending the buzzers' to the engine."""

import secrets
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit

from catch21_control.protocol.booth import BoothView
from catch21_control.rules.command_table import GameCommand, HardwareCommand
from catch21_control.rules.commands import quote, type_of
from catch21_control.settings.hardware import TAG_READ
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.console.bindings import BINDINGS, CANCEL_KEY, Keymap, key_name, printed
from catch21_ui.console.buzzer_filter import BuzzerFilter
from catch21_ui.widgets.key_position import latin_key

_Held = Qt.KeyboardModifier
_CHORD = _Held.ControlModifier | _Held.AltModifier | _Held.MetaModifier
_EDITING_KEYS = ("Tab", "Backtab", "Backspace", "Del")


class BuzzerKeys(QObject):
    """No window can tell one keyboard from another, so a key that is learnt is a buzzer's alone."""

    objected = Signal(str)

    def __init__(
        self,
        link: EngineLink,
        keymap: Callable[[], Keymap],
        gap_ms: int,
        parent: QObject,
        is_typing: Callable[[], bool] = lambda: False,
    ) -> None:
        """`is_typing` is for whatever takes keys as a text field does, and is not one."""
        super().__init__(parent)
        self._link, self._keymap, self._is_typing = link, keymap, is_typing
        self._clock_name = f"{QGuiApplication.platformName()}-{secrets.token_hex(4)}"
        self.filter = BuzzerFilter(self._buzzer_of, gap_ms, self)
        self.filter.pressed.connect(self._send)

    def _buzzer_of(self, event: QKeyEvent) -> str:
        """Its name for the engine. Empty if it is the operator's."""
        view, chord = self._link.view, key_name(event)
        if not view or not chord or "hardware" not in view["parts"]:
            return ""
        hardware, key = view["parts"]["hardware"], _plain_name(event)
        is_chord = bool(event.modifiers() & _CHORD)
        is_typing = self._is_typing() or _is_in_a_text_field()
        if is_typing and event.text():
            return ""
        if key.lower() in map(str.lower, hardware["keys"]):
            # The operator may happen to be holding Ctrl, but a letter with it is a shortcut.
            return "" if is_chord and latin_key(event) < Qt.Key.Key_Escape else key
        if is_chord or is_typing:
            return ""
        if hardware["learning"] and hardware["learning"]["what"] not in ("deck", TAG_READ):
            return self._to_learn(key)
        return self._operators_press(chord, view)

    def _to_learn(self, key: str) -> str:
        keymap = self._keymap()
        actions = keymap.actions_for(key)
        if kept_for := "moving about" if key in _EDITING_KEYS else keymap.kept_for(key):
            why = f"is kept for {kept_for}: set the button to type another key, such as F13"
        elif actions and GameCommand.BUZZ not in map(type_of, actions):
            why = (
                f"is the key for “{BINDINGS[actions[0]].label}”: first change that on the Keys page"
            )
        else:
            return key
        if key != CANCEL_KEY:
            self.objected.emit(f"{printed(key)} {why}.")
        return ""

    def _operators_press(self, chord: str, view: BoothView) -> str:
        """The console's own keys for the seats, while they mean nothing else."""
        offered = {action["command"] for action in view["actions"]}
        meant = next((name for name in self._keymap().actions_for(chord) if name in offered), "")
        return f"seat{meant[-1]}" if type_of(meant) is GameCommand.BUZZ else ""

    def _send(self, presses: list[tuple[str, int]], now_ms: int) -> None:
        keys = " ".join(f"{quote(key)} {at_ms}" for key, at_ms in presses)
        self._link.send(f"{HardwareCommand.KEYS.word} {self._clock_name} {now_ms} {keys}")


def _plain_name(event: QKeyEvent) -> str:
    """Without modifiers. The number pad's keys are keys of their own."""
    name = QKeySequence(latin_key(event)).toString()
    # macOS counts the arrows as the pad's too.
    on_the_pad = event.modifiers() & _Held.KeypadModifier and (len(name) == 1 or name == "Enter")
    return f"Num+{name}" if on_the_pad else name


def _is_in_a_text_field() -> bool:
    field = QApplication.focusWidget()
    takes_text = field is not None and field.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    return takes_text or isinstance(field, QLineEdit | QComboBox | QAbstractSpinBox)
