"""The solitaire window: keys and clicks in, the show's picture and sound out."""

import logging
import math

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit

from catch21_control.engine.show import News
from catch21_control.errors import Problem
from catch21_control.rules.commands import NAME_LIMIT
from catch21_graphics.geometry import HEIGHT, WIDTH
from catch21_graphics.outputs.playout import Playout
from catch21_graphics.outputs.playout_widget import PlayoutWidget
from catch21_graphics.scenes.solitaire_layout import Target, target_at
from catch21_graphics.sound.controller import SoundController
from catch21_graphics.theme import Theme
from catch21_ui.solitaire.overlay import Overlay, OverlayAction, OverlayButton, Screen
from catch21_ui.solitaire.picture import BUTTONS_AFTER_S, PlayersPicture
from catch21_ui.solitaire.screen_reader import describe
from catch21_ui.solitaire.session import SolitaireSession
from catch21_ui.widgets.key_position import latin_key, latin_text
from catch21_ui.widgets.key_repeat import RepeatFilter

_log = logging.getLogger(__name__)

_TICK_S = 0.25
_Key = Qt.Key
_MOVES: dict[int, Target] = {_Key.Key_1: 1, _Key.Key_2: 2, _Key.Key_3: 3, _Key.Key_4: 4}
_MOVES[_Key.Key_D] = "discard"
_KEY_NAMES: dict[int, str] = {_Key.Key_Return: "Enter", _Key.Key_Enter: "Enter"}
_KEY_NAMES |= {_Key.Key_Escape: "Esc", _Key.Key_F1: "H", _Key.Key_F2: "F2"}
_ALWAYS: dict[str, OverlayAction] = {
    "H": "help",
    "L": "scores",
    "N": "name",
    "M": "sound",
    "Esc": "back",
}
_NAMING = ("name", "player")


class SolitaireWindow(PlayoutWidget):
    """Starts a game at once. A move never waits for the picture, which catches up by itself."""

    def __init__(self, sitting: SolitaireSession, theme: Theme, sound: SoundController) -> None:
        overlay, clock = Overlay(seed=sitting.seed, muted=sound.mute), sitting.show.clock
        playout = Playout(
            lambda size: PlayersPicture(theme, size, overlay), clock=lambda: clock.now_ns() / 1e9
        )
        super().__init__(playout)
        playout.setParent(self)
        self.session, self.overlay, self._sound = sitting, overlay, sound
        self._closed, self._repeats = False, RepeatFilter(self)
        self.setWindowTitle("Catch 21 Solitaire")
        self.setAccessibleName("Catch 21 Solitaire")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(640, 360)
        self._name = self._name_field()
        self._ticking = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._ticking.timeout.connect(self._tick)
        sitting.show.listeners.append(self._on_news)
        sitting.new_game()
        self._sync_overlay()

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self._repeats)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        command = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        key = latin_key(event)
        if event.modifiers() & command:
            if key in (_Key.Key_Q, _Key.Key_W):
                self.close()
        elif event.isAutoRepeat():
            return  # holding D down must not discard card after card
        elif key == _Key.Key_F11:
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        elif key in _MOVES and self.overlay.screen == "table":
            self._move(_MOVES[key])
        elif key in _MOVES and self.overlay.screen in ("help", "scores"):
            self._do("back")  # no move is made on a card that could not be seen
        elif action := self._action_for(_KEY_NAMES.get(key) or latin_text(event).upper()):
            self._do(action)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The second click of a double click comes here too: it is a quick player's next move."""
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if button := self._button_at(event.position()):
            if event.type() != QEvent.Type.MouseButtonDblClick:
                self._do(button.deed)
        elif target := self._target_at(event.position()):
            self._move(target)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        button = self._button_at(event.position())
        live = button or self._target_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor)
        self._point_at(button.deed if button else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._closed:
            self._closed = True
            self._ticking.stop()
            self.session.show.listeners.remove(self._on_news)
            self.session.close()
            self._sound.close()
            self.playout.release()

    def _name_field(self) -> QLineEdit:
        """Out of sight, for its editing keys and input methods. The picture shows what it holds."""
        field = QLineEdit(self, maxLength=NAME_LIMIT)
        field.setAccessibleName("Your name")
        field.setGeometry(-10, -10, 1, 1)
        field.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        field.textChanged.connect(self._typed)
        field.cursorPositionChanged.connect(self._typed)
        return field

    def _typed(self) -> None:
        text = self._name.text()
        # Qt counts in UTF-16, where an emoji is two.
        before = text.encode("utf-16-le", "replace")[: 2 * self._name.cursorPosition()]
        self.overlay.typed, self.overlay.caret = text, len(before.decode("utf-16-le", "ignore"))
        self.overlay.complaint = ""
        self.playout.refresh()

    def _action_for(self, key: str) -> OverlayAction | None:
        offered = {button.key: button.deed for button in self.overlay.buttons()}
        return offered.get(key) or (None if self.overlay.screen in _NAMING else _ALWAYS.get(key))

    def _in_frame(self, point: QPointF) -> tuple[float, float]:
        shown = self.picture_rect()
        x, y = point.x() - shown.x(), point.y() - shown.y()
        return x * WIDTH / shown.width(), y * HEIGHT / shown.height()

    def _button_at(self, point: QPointF) -> OverlayButton | None:
        now = self.session.show.clock.now_ns() / 1e9
        finishes = [beat for beat in self.playout.timeline.playing(now) if beat.kind == "finish"]
        if (
            self.overlay.screen == "result"
            and finishes
            and now < finishes[0].impact + BUTTONS_AFTER_S
        ):
            return None  # they are not on screen yet
        x, y = self._in_frame(point)
        return next((button for button in self.overlay.buttons() if button.box.holds(x, y)), None)

    def _target_at(self, point: QPointF) -> Target | None:
        return target_at(*self._in_frame(point)) if self.overlay.screen == "table" else None

    def _point_at(self, action: OverlayAction | None) -> None:
        if action != self.overlay.pointed_at:
            self.overlay.pointed_at = action
            self.playout.refresh()

    def _move(self, target: Target) -> None:
        if target == "discard":
            self.session.discard()
        else:
            self.session.place(target)
        self._sync_overlay()

    def _do(self, action: OverlayAction) -> None:
        match action:
            case "again":
                self.session.new_game()
                self._show_screen("table")
            case "accept":
                self._accept_name()
            case "sound":
                self._sound.mute = self.overlay.muted = not self._sound.mute
            case _ if action in ("back", self.overlay.screen):
                self._show_screen("table")
            case "help" | "scores" | "name" | "player":
                self._show_screen(action)
        self._sync_overlay()

    def _accept_name(self) -> None:
        name = " ".join(self._name.text().split())
        take = self.session.rename if self.overlay.screen == "name" else self.session.change_player
        try:
            take(name)
        except Problem as problem:
            self.overlay.complaint = str(problem)
        else:
            self._show_screen("table")

    def _show_screen(self, screen: Screen) -> None:
        self.overlay.screen, self.overlay.pointed_at = screen, None
        if screen == "table":
            self.session.carry_on()
        else:
            self.session.pause("while the cards are hidden")
        if screen == "scores":
            self._rank()
        self._name.clear()
        self._typed()
        (self._name if screen in _NAMING else self).setFocus()

    def _rank(self) -> None:
        try:
            self.overlay.table, self.overlay.rank = self.session.high_scores()
        except Problem:  # writing will fail too, and that fault is shown
            _log.info("The high scores cannot be read", exc_info=True)

    def _on_news(self, news: News) -> None:
        if news.update:
            self.playout.show_update(news.update)
            self._sound.play(news.update)

    def _tick(self) -> None:
        self.session.tick()
        self._sync_overlay()

    def _sync_overlay(self) -> None:
        """Update the overlay from the state of the game, and schedule the next tick."""
        session, overlay = self.session, self.overlay
        overlay.player, overlay.playing, overlay.fresh = (
            session.name,
            session.playing,
            not session.moved,
        )
        overlay.fault = (
            f"The game cannot be saved: {session.show.fault}" if session.show.fault else ""
        )
        if overlay.screen == "table" and not session.playing and not overlay.fault:
            overlay.screen = "result"
            self._rank()
        elif overlay.screen == "result" and session.playing:
            overlay.screen = "table"
        self.setAccessibleDescription(describe(session.show.view(), overlay))
        self.playout.refresh()
        left_s = session.show.seconds_to_deadline()
        if left_s is not None or overlay.fault:
            self._ticking.start(
                math.ceil(1000 * (_TICK_S if overlay.fault else min(left_s or 0, _TICK_S)))
            )
