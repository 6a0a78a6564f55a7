"""Which key does what. A card's rank and suit have keys of their own, which no action may take."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from catch21_control.errors import Problem
from catch21_control.rules.cards import RANKS, SUITS
from catch21_ui.widgets.key_position import latin_key

RANK_KEYS = {rank: rank for rank in RANKS if rank != "10"} | dict.fromkeys("01T", "10")
PAGE_KEYS = {
    "Keys": "F1",
    "Live": "F2",
    "Day": "F3",
    "Hardware": "F4",
    "Questions": "F5",
    "Log": "F6",
    "Storage": "F7",
}
SETUP_KEY = "F10"
"""It came after a release, so an action or a buzzer that the settings give this key keeps it."""
FOOTER_KEYS = PAGE_KEYS | {"Set-up": SETUP_KEY}
HOLD_KEY, DISMISS_KEY, QUIT_KEY = "F8", "F9", "Ctrl+Q"
SHARED_KEYS = {"resume": "hold", "put-back": "undo"}
"""While the engine offers one of these, it has the other action's key."""
CONFIRM_KEY, CANCEL_KEY = "Return", "Esc"

_TAKEN = {
    **dict.fromkeys([*RANK_KEYS, *SUITS], "typing cards"),
    **dict.fromkeys([*PAGE_KEYS.values(), HOLD_KEY, DISMISS_KEY, QUIT_KEY], "the window"),
    **dict.fromkeys([CONFIRM_KEY, CANCEL_KEY], "confirming and cancelling"),
}
_STANDARD_SHORTCUTS = {"Ctrl+Z": "undo", "Ctrl+Y": "redo", "Ctrl+Shift+Z": "redo"}
_MODIFIER_KEYS = ("Shift", "Control", "Alt", "AltGr", "Meta", "CapsLock", "NumLock", "unknown")
_PRINTED = {"Left": "←", "Down": "↓", "Right": "→", "Up": "↑", "Return": "Enter"}

BindingScope = Literal["any", "round", "call", "bonus", "solitaire", "columns", "over"]


@dataclass(frozen=True)
class KeyBinding:
    action: str  # the engine's command, or the name of one of the console's own tools
    label: str
    key: str
    scene: BindingScope = "any"  # actions that are never on the panel together may share a key
    yields: bool = False  # added after a release: it has no key if the settings use that one

    def meets(self, other: "KeyBinding") -> bool:
        """Whether both can be on the panel at once, and so need different keys."""
        scenes = {self.scene, other.scene}
        on_a_board = "columns" in scenes and bool(scenes & {"bonus", "solitaire"})
        return len(scenes) == 1 or "any" in scenes or on_a_board


def _each(action: str, label: str, keys: str, scene: BindingScope) -> list[KeyBinding]:
    return [
        KeyBinding(action.format(number), label.format(number), key, scene)
        for number, key in enumerate(keys.split(), start=1)
    ]


SECTIONS: dict[str, list[KeyBinding]] = {
    "A question": [
        KeyBinding("ask", "Ask", "Space", "round"),
        KeyBinding("arm", "Arm the buzzers", "B", "round"),
        *_each("buzz {}", "Seat {} buzzes", "U I O", "round"),
        KeyBinding("correct", "Right", "Y", "round"),
        KeyBinding("wrong", "Wrong", "N", "round"),
        KeyBinding("timeout", "No answer", "M", "round"),
        KeyBinding("skip", "Skip the question", "X", "round"),
        KeyBinding("pass-over", "Pass over the next", "Ctrl+X", yields=True),
        KeyBinding("answer-given", "Answer given", "Ctrl+A", yields=True),
    ],
    "A card": [
        KeyBinding("reveal", "Reveal the held card", "R"),
        KeyBinding("draw", "Draw from the built-in shoe", "G"),
        KeyBinding("keep", "Keep", "Up", "round"),
        *_each("pass {}", "Pass to seat {}", "Left Down Right", "round"),
        KeyBinding("freeze", "Freeze", "F", "round"),
    ],
    "High-card tiebreak": [
        *_each("choose {} first", "Seat {} calls first", "U I O", "call"),
        *_each("choose {} second", "Seat {} calls second", "Left Down Right", "call"),
    ],
    "Bonus round and solitaire": [
        *_each("place {}", "Place in column {}", "U I O P", "columns"),
        KeyBinding("chip", "Power Chip", "X", "bonus"),
        KeyBinding("stop", "Stop", "F", "bonus"),
        KeyBinding("discard", "Discard", "X", "solitaire"),
    ],
    "The show": [
        KeyBinding("next", "Next stage", "E"),
        KeyBinding("hold", "Hold, or resume", "W"),
        KeyBinding("undo", "Undo", "Z"),
        KeyBinding("redo", "Redo", "Shift+Z"),
        KeyBinding("stand", "Let an undone card stand", "L"),
        KeyBinding("result", "Result, and next episode", "Space", "over"),
        KeyBinding("note", "Note", "Ctrl+N"),
        KeyBinding("command", "Command line", "/"),
        KeyBinding("paper", "From paper", "Ctrl+P"),
        KeyBinding("solitaire", "Solitaire", "Ctrl+S"),
    ],
    "Corrections": [
        KeyBinding("corrections", "Corrections", "Ctrl+K"),
        KeyBinding("adjust", "Adjust score", "Ctrl+J"),
        KeyBinding("floor", "Give the floor", "Ctrl+F"),
        KeyBinding("void", "Void question", "Ctrl+O"),
        KeyBinding("fix", "Fix a card", "Ctrl+I"),
        KeyBinding("burn", "Burn a card", "Ctrl+B"),
        KeyBinding("peek", "Peek", "Ctrl+U"),
        KeyBinding("deck", "Fresh deck", "Ctrl+E"),
        KeyBinding("rewind", "Rewind", "Ctrl+W"),
        KeyBinding("replay", "Replay stage", "Ctrl+L"),
        KeyBinding("rename", "Rename", "Ctrl+R"),
        KeyBinding("say", "Spoken name", "Alt+R", yields=True),
        KeyBinding("legal-name", "Legal name", "Alt+L", yields=True),
        KeyBinding("adjust-cash", "Adjust cash", "Alt+C", yields=True),
        KeyBinding("adjust-prize", "Adjust prize", "Alt+P", yields=True),
        KeyBinding("abandon", "Abandon", "Ctrl+Del"),
    ],
    "The programme": [
        KeyBinding("rolls", "Rolls", "Alt+0", yields=True),
        KeyBinding("next-roll", "The next roll", "V", yields=True),
        KeyBinding("roll open", "Titles", "Alt+1", yields=True),
        KeyBinding("roll meet", "Meet them", "Alt+2", yields=True),
        KeyBinding("roll break", "Break", "Alt+3", yields=True),
        KeyBinding("roll back", "Back from break", "Alt+4", yields=True),
        KeyBinding("roll prize", "Prize", "Alt+5", yields=True),
        KeyBinding("roll credits", "Credits", "Alt+6", yields=True),
        KeyBinding("roll off", "Roll off", "Alt+7", yields=True),
        KeyBinding("tell", "Tell the host", "Alt+T", yields=True),
        KeyBinding("mute-music", "Mute music", "Alt+M", yields=True),
    ],
    "The director": [
        KeyBinding("director", "Director", "Ctrl+D"),
        KeyBinding("air full", "Air: full", "Ctrl+1"),
        KeyBinding("air scores", "Air: scores", "Ctrl+2"),
        KeyBinding("air question", "Air: question", "Ctrl+3"),
        KeyBinding("air clear", "Air: clear", "Ctrl+4"),
        KeyBinding("pickup", "Pick-up", "Ctrl+5"),
        KeyBinding("pickup go", "Pick-up: go", "Ctrl+6"),
        KeyBinding("pickup end", "Pick-up: end", "Ctrl+7"),
        KeyBinding("bars", "Colour bars", "Ctrl+8"),
        KeyBinding("guides", "Safe guides", "Ctrl+9"),
        KeyBinding("test-sound", "Test sound", "Ctrl+0"),
        KeyBinding("mute", "Mute", "Ctrl+M"),
        KeyBinding("timecode", "Timecode", "Ctrl+T"),
        KeyBinding("crew", "Crew", "Ctrl+G"),
    ],
}
BINDINGS = {binding.action: binding for section in SECTIONS.values() for binding in section}


class Keymap:
    def __init__(self, changes: Mapping[str, str]) -> None:
        """The usual keys with these changes. Raises `Problem` if they cannot work."""
        self.keys = {action: binding.key for action, binding in BINDINGS.items()}
        for action, key in changes.items():
            if action not in BINDINGS:
                raise Problem(f"There is no action “{action}” to give a key to in [console.keys].")
            self.keys[action] = _normalised(key, action)
        taken = {self.keys[action] for action in changes}
        self._yielded: set[str] = set()
        for action, binding in BINDINGS.items():
            if binding.yields and action not in changes and binding.key in taken:
                self.keys[action] = ""
                self._yielded.add(action)
        for action in changes:
            self._check(action)

    @property
    def changes(self) -> dict[str, str]:
        """Without those that only yielded, which get their key back when it is free."""
        changed = {action: key for action, key in self.keys.items() if key != BINDINGS[action].key}
        return {action: key for action, key in changed.items() if action not in self._yielded}

    def actions_for(self, key: str) -> list[str]:
        bound = [action for action, own in self.keys.items() if own == key]
        return bound or ([_STANDARD_SHORTCUTS[key]] if key in _STANDARD_SHORTCUTS else [])

    @staticmethod
    def kept_for(key: str) -> str:
        """What a key that no action may have is kept for. Empty for any other."""
        return _TAKEN.get(_unshifted(key), "")

    def printed(self, action: str) -> str:
        return printed(self.keys[SHARED_KEYS.get(action, action)])

    def _check(self, action: str) -> None:
        key, binding = self.keys[action], BINDINGS[action]
        if owner := self.kept_for(key):
            raise Problem(f"“{action}” cannot have the key {printed(key)}: it is kept for {owner}.")
        for other in self.actions_for(key) if key else ():
            if other != action and self.keys[other] == key and binding.meets(BINDINGS[other]):
                raise Problem(f"“{action}” cannot have the key {printed(key)}: “{other}” has it.")


def printed(key: str) -> str:
    return _PRINTED.get(key, key)


def card_key(key: str) -> str:
    """The rank or suit key that this is, in either case; empty if it is neither."""
    plain = _unshifted(key)
    return plain if plain in RANK_KEYS or plain in SUITS else ""


def key_name(event: QKeyEvent) -> str:
    """As the settings file spells it. Empty for a modifier on its own."""
    key = Qt.Key(latin_key(event) or Qt.Key.Key_unknown.value)
    if key.name.removeprefix("Key_") in _MODIFIER_KEYS:
        return ""
    return _name(QKeyCombination(event.modifiers(), key))


def _name(chord: QKeyCombination) -> str:
    key = Qt.Key.Key_Return if chord.key() == Qt.Key.Key_Enter else chord.key()
    held = Qt.KeyboardModifier
    counted = held.ControlModifier | held.AltModifier | held.MetaModifier
    # Some keyboards need Shift for a digit or a slash.
    if not (0x20 < key.value < 0x7F and not chr(key.value).isalpha()):
        counted |= held.ShiftModifier
    return QKeySequence(QKeyCombination(chord.keyboardModifiers() & counted, key)).toString()


def _normalised(key: str, action: str) -> str:
    if not key.strip():
        return ""
    sequence = QKeySequence(key.strip())
    chord: QKeyCombination = sequence[0]  # type: ignore[index]
    if sequence.count() != 1 or chord.key() == Qt.Key.Key_unknown:
        raise Problem(f"“{key}”, given for “{action}”, is not a key such as V, Space or Ctrl+V.")
    return _name(chord)


def _unshifted(key: str) -> str:
    return key.removeprefix("Shift+")
