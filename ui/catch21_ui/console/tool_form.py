"""One form for every correction and tool, with the engine's preview of what it would do."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox

from catch21_control.protocol.booth import BoothView, Preview
from catch21_ui.connection.engine_link import CommandReply, EngineLink
from catch21_ui.console.bindings import BINDINGS, CANCEL_KEY, CONFIRM_KEY, key_name
from catch21_ui.console.key_filters import pressed_at_ms
from catch21_ui.console.keycap import Keycap, KeyLegend
from catch21_ui.console.painting import (
    Area,
    FixedLayoutWidget,
    PaintedWidget,
    PanelCanvas,
    font,
    scale_of,
)
from catch21_ui.console.short_names import shorten_names
from catch21_ui.console.tools import TOOLS, ToolField, answerer, slots_of
from catch21_ui.widgets.style import AMBER, BLUE, DIM, GREEN, PANEL, RED, TEXT, WELL

_FIELDS_TOP, _FIELD_HEIGHT = 46, 32
_MOST_FIELDS = 4
_TYPED_BY_A_SCANNER_MS = 20


@dataclass(frozen=True)
class FormContent:
    title: str = ""
    purpose: str = ""
    captions: tuple[tuple[str, Area], ...] = ()
    effect: str = ""
    colour: str = DIM


class FormBackground(PaintedWidget[FormContent]):
    def paint(self, ink: PanelCanvas, shown: FormContent) -> None:
        ink.plate(ink.all, PANEL, BLUE, rim=1.5)
        across, down = ink.width / 950, ink.height / 148
        taken = ink.text((12, 4, 200, 23), shown.title, 19) + 24
        ink.text((taken, 4, ink.width - taken - 12, 23), shown.purpose, 14, DIM, "plain")
        for caption, (left, top, width, _) in shown.captions:
            ink.text((left * across + 2, top * down - 17, width, 16), caption.upper(), 13, DIM)
        top = (_FIELDS_TOP + _FIELD_HEIGHT + 5) * down
        ink.plate((10, top, ink.width - 20, ink.height - top - 7), WELL)
        area = (18, top + 1, ink.width - 36, ink.height - top - 9)
        ink.text(area, shown.effect, 17, shown.colour, "plain")


class ToolForm(FixedLayoutWidget):
    finished = Signal()
    played = Signal(str)  # a typed command that has a key, and is confirmed as the key would be

    def __init__(self, width: float, height: float, link: EngineLink) -> None:
        super().__init__(width, height)
        self._link, self._room = link, width - 262
        self.tool = ""
        self.slots: list[ToolField] = []
        self._captions: tuple[tuple[str, Area], ...] = ()
        self._asked: tuple[str, int] | None = None  # the command and revision to be previewed
        self._shown: tuple[str, int] | None = None  # those whose effect is on the screen
        self._history: list[str] = []
        self._spelt = ""  # typed so far in a field that takes only its own choices
        self._sending, self._last_key_ms = False, 0.0
        self.background = FormBackground("Preview", FormContent())
        self.place(self.background, (0, 0, width, height))
        self.fields = [self._field() for _ in range(_MOST_FIELDS)]
        self.apply_key = Keycap(self.apply, KeyLegend("Apply", "Enter", GREEN), 17)
        self.cancel_key = Keycap(self.finished.emit, KeyLegend("Cancel", "Esc"), 17)
        self.place(self.apply_key, (width - 246, _FIELDS_TOP - 2, 120, 36))
        self.place(self.cancel_key, (width - 122, _FIELDS_TOP - 2, 112, 36))

    @property
    def previewed(self) -> bool:
        return self._asked == self._shown

    def open(self, tool: str, view: BoothView) -> None:
        self.tool, self.slots = "", slots_of(tool, view)
        left, unit, captions = 10.0, self._room / sum(slot.breadth for slot in self.slots), []
        for field, slot in zip(self.fields, self.slots, strict=False):
            area = (left, _FIELDS_TOP, slot.breadth * unit - 6, _FIELD_HEIGHT)
            self._fill(field, slot, tuple(self._history) if tool == "command" else slot.choices)
            self.place(field, area)
            captions.append((slot.caption, area))
            left += slot.breadth * unit
        for index, field in enumerate(self.fields):
            field.setVisible(index < len(self.slots))
        self.tool, self._captions = tool, tuple(captions)
        self._asked = self._shown = None
        self._spelt = ""
        self._size_type()
        self.fields[0].setFocus()
        if TOOLS[tool].of_the_answerer and (seat := answerer(view)):
            self.fields[0].setCurrentIndex(seat - 1)
            self.fields[1].setFocus()
        self.follow(view)

    def follow(self, view: BoothView) -> None:
        words = self._words()
        missing = [slot for slot, word in zip(self.slots, words, strict=True) if not word]
        if needed := [slot for slot in missing if slot.kind not in ("REASON", "[SETTINGS]")]:
            self._asked = self._shown = None
            self._say(f"{needed[0].caption}: type it, or pick it with ↓. Tab moves on.", DIM)
            return
        # The reason does not alter the effect, so a placeholder lets the preview come first.
        trial = [
            "why" if slot.kind == "REASON" else word
            for slot, word in zip(self.slots, words, strict=True)
        ]
        asked = (self._command(trial), view["revision"])
        if asked != self._asked:
            self._asked = asked
            self._link.preview(asked[0], partial(self._show_effect, asked))

    def pick_entry(self, entry: int) -> None:
        for field, slot in zip(self.fields, self.slots, strict=False):
            if slot.is_entry and self.isVisible():
                field.setEditText(
                    field.itemText(field.findText(f"{entry} ", Qt.MatchFlag.MatchStartsWith))
                    or str(entry)
                )

    def step(self, forward: bool) -> bool:
        """Tab goes round the fields, and never leaves the form."""
        used = self.fields[: len(self.slots)]
        at = next((index for index, field in enumerate(used) if field.hasFocus()), None)
        if at is not None:
            used[(at + (1 if forward else -1)) % len(used)].setFocus(Qt.FocusReason.TabFocusReason)
        return at is not None

    def apply(self) -> None:
        words, view = self._words(), self._link.view
        for field, slot, word in zip(self.fields, self.slots, words, strict=False):
            if not word and slot.kind != "[SETTINGS]":
                field.setFocus()
                return
        if self._sending or not view or (TOOLS[self.tool].costly and not self.previewed):
            return
        command = self._command(words)
        if self.tool == "command":
            self._history = [command, *(old for old in self._history[:30] if old != command)]
            plain = " ".join(command.lower().split())
            if any(action["costly"] and action["command"] == plain for action in view["actions"]):
                self.played.emit(plain)
                return
        self._sending = True
        self._link.send(command, self._sent)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._spelt = ""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        key, now_ms = key_name(event), pressed_at_ms(event)
        scanned = abs(now_ms - self._last_key_ms) < _TYPED_BY_A_SCANNER_MS
        self._last_key_ms = now_ms
        if key == CANCEL_KEY:
            self.finished.emit()
        elif key == CONFIRM_KEY:
            if not event.isAutoRepeat() and not (scanned and TOOLS[self.tool].costly):
                self.apply()
        else:
            return self._pick(key, event.text(), watched)
        return True

    def _pick(self, key: str, letter: str, watched: QObject) -> bool:
        """A choice by its number or name, or the first of a list by ↑. False for any other key."""
        for field, slot in zip(self.fields, self.slots, strict=False):
            if field is not watched:
                continue
            if key in ("Up", "Down"):
                self._spelt = ""
            if key == "Up" and field.currentIndex() < 0:
                field.setCurrentIndex(0)
                return True
            if not slot.typed and key == "Backspace":
                self._spell(field, slot, "")
                return True
            if not slot.typed and letter and letter.isprintable():
                longer = self._spelt + letter
                afresh = letter.isdigit() and slot.choice_for(longer) < 0
                self._spell(field, slot, letter if afresh else longer)
                return True
        return False

    def _spell(self, field: QComboBox, slot: ToolField, spelt: str) -> None:
        self._spelt = spelt
        field.setCurrentIndex(slot.choice_for(spelt))
        if spelt and field.currentIndex() < 0:
            self._say(f"No single choice fits “{spelt}”. Backspace clears it, and ↓ picks.", AMBER)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Swallow the keys that no field used: on the Live page, ↑ would send `keep`."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_type()

    def _size_type(self) -> None:
        for field in self.fields:
            for part in (field, field.lineEdit(), field.view()):
                if part:
                    part.setFont(font("plain", round(17 * scale_of(self))))

    def _field(self) -> QComboBox:
        field = QComboBox(self, editable=True)
        field.setCompleter(None)  # type: ignore[arg-type]
        field.setAccessibleName("Field")
        field.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        field.installEventFilter(self)
        field.currentTextChanged.connect(self._edited)
        field.currentIndexChanged.connect(partial(_show_start, field))
        return field

    def _fill(self, field: QComboBox, slot: ToolField, choices: tuple[str, ...]) -> None:
        field.clear()
        field.setAccessibleName(slot.caption)
        field.addItems(choices)
        field.setCurrentIndex(-1)
        if line := field.lineEdit():
            line.setReadOnly(not slot.typed)

    def _edited(self) -> None:
        if self.tool and self._link.view:
            self.follow(self._link.view)

    def _words(self) -> list[str]:
        pairs = zip(self.slots, self.fields, strict=False)
        return [slot.word(field.currentText()) for slot, field in pairs]

    def _command(self, words: list[str]) -> str:
        return " ".join(words if self.tool == "command" else [self.tool, *words]).strip()

    def _show_effect(self, asked: tuple[str, int], preview: Preview) -> None:
        if asked != self._asked or not self._link.view:
            return
        self._shown = asked
        if not preview["ok"]:
            self._say(preview["error"] or "", AMBER)
        else:
            changes = [shorten_names(change, self._link.view) for change in preview["changes"]]
            unbroken = [text.replace(" ", "\u00a0") if "→" in text else text for text in changes]
            self._say("  •  ".join(unbroken) or "Nothing in the game changes.", TEXT)

    def _sent(self, reply: CommandReply) -> None:
        self._sending = False
        if reply.ok:
            self.finished.emit()
        else:
            self._say(reply.error or "", RED)

    def _say(self, effect: str, colour: str) -> None:
        title, purpose = BINDINGS[self.tool].label, TOOLS[self.tool].purpose
        self.background.display(FormContent(title, purpose, self._captions, effect, colour))


def _show_start(field: QComboBox, _index: int) -> None:
    """Select the text backwards, so that its start is in view and typing replaces it."""
    if line := field.lineEdit():
        line.setSelection(len(line.text()), -len(line.text()))
