"""How every booth window looks: the palette, the style sheet, and a few shared widgets."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QPolygonF,
    QRadialGradient,
    QShortcut,
)
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from catch21_graphics.fonts import load_fonts

BACKGROUND = "#0b0e13"
PANEL = "#151a22"
WELL = "#0a0d12"
RAISED = "#262e3b"
EDGE = "#303a49"
TEXT = "#eef2f7"
DIM = "#9aa7b8"
FAINT = "#667386"
GOLD = "#f5c451"
GREEN = "#3ddc84"
AMBER = "#ffab2e"
RED = "#ff5a47"
ICE = "#8fdcff"
BLUE = "#4d9fff"
VIOLET = "#b98cff"

Role = Literal["body", "dim", "caption", "title", "good", "warning", "error"]
Tone = Literal["plain", "go", "danger"]
LampState = Literal["ok", "warning", "fault", "off"]
LAMP_COLOURS: dict[LampState, str] = {"ok": GREEN, "warning": AMBER, "fault": RED, "off": FAINT}


def _lit(top: str, bottom: str) -> str:
    return f"background: qlineargradient(x1:0, y1:0, x2:0, y2:1, stop:0 {top}, stop:1 {bottom});"


_SHEET = f"""
QToolTip {{ color: {TEXT}; background: {RAISED}; border: 1px solid {EDGE}; padding: 4px; }}
Panel {{ {_lit("#181e28", PANEL)} border: 1px solid {EDGE}; border-radius: 8px; }}
ConfirmStrip {{ background: #3a2a08; border: 2px solid {AMBER}; border-radius: 8px; }}
QLabel[role="dim"] {{ color: {DIM}; }}
QLabel[role="caption"] {{ color: {DIM}; font: bold 15px "Barlow Semi Condensed"; }}
QLabel[role="title"] {{ font-size: 22px; font-weight: bold; }}
QLabel[role="good"] {{ color: {GREEN}; }}
QLabel[role="warning"] {{ color: {AMBER}; }}
QLabel[role="error"] {{ color: {RED}; }}
QPushButton {{ {_lit("#343e4e", RAISED)} color: {TEXT}; font-weight: bold; padding: 7px 14px;
    border: 1px solid #465268; border-bottom: 2px solid #05070a; border-radius: 6px; }}
QPushButton[tone="go"] {{ {_lit("#2a9d5f", "#1a7444")} border-top-color: {GREEN}; }}
QPushButton[tone="danger"] {{ {_lit("#bd3d2e", "#8c2a1f")} border-top-color: {RED}; }}
QPushButton:hover, QPushButton:focus {{ border-color: {DIM}; }}
QPushButton:pressed, QPushButton:checked {{ background: #23508a; border-color: {BLUE}; }}
QPushButton:disabled {{ background: {PANEL}; color: {FAINT}; border-color: {RAISED}; }}
QLineEdit, QPlainTextEdit, QTextEdit {{ background: {WELL}; border: 1px solid {EDGE};
    border-radius: 5px; padding: 5px 7px; }}
QAbstractItemView {{ background: {WELL}; border: 1px solid {EDGE}; border-radius: 5px;
    gridline-color: {RAISED}; alternate-background-color: #10141b; }}
QLineEdit:focus, QPlainTextEdit:focus, QTextEdit:focus, QAbstractItemView:focus {{
    border-color: {BLUE}; }}
QComboBox, QAbstractSpinBox {{ min-height: 28px; }}
QComboBox:editable, QAbstractSpinBox {{ background-color: #232c3b; }}
QCheckBox::indicator:unchecked {{ width: 12px; height: 12px; background: {WELL};
    border: 1px solid {FAINT}; border-radius: 2px; }}
QHeaderView {{ border: none; }}
QHeaderView::section {{ background: {PANEL}; color: {DIM}; font-weight: bold; padding: 5px 8px;
    border: none; border-bottom: 1px solid {EDGE}; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {EDGE}; }}
QTabBar::tab {{ color: {DIM}; font-weight: bold; padding: 7px 16px; background: none;
    border-bottom: 3px solid transparent; }}
QTabBar::tab:selected {{ color: {TEXT}; border-bottom-color: {GOLD}; }}
QProgressBar {{ background: {WELL}; border: 1px solid {EDGE}; border-radius: 4px;
    text-align: center; }}
QProgressBar::chunk {{ background: #23508a; border-radius: 3px; }}
QScrollBar {{ background: none; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: #465268; border-radius: 4px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:horizontal {{ min-width: 28px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""


def apply_style(app: QApplication) -> None:
    if app.styleSheet() == _SHEET:
        return
    load_fonts()
    app.setStyle("Fusion")
    font = QFont("Inter")
    font.setPixelSize(14)
    app.setFont(font)
    role = QPalette.ColorRole
    palette = QPalette(QColor(RAISED), QColor(BACKGROUND))
    for part, colour in {
        role.Base: WELL,
        role.AlternateBase: PANEL,
        role.Highlight: "#23508a",
        role.HighlightedText: TEXT,
        role.PlaceholderText: FAINT,
        role.Link: BLUE,
    }.items():
        palette.setColor(part, QColor(colour))
    for part in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(part, QColor(TEXT))
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor(FAINT))
    app.setPalette(palette)
    app.setStyleSheet(_SHEET)


class Label(QLabel):
    """Shows its text as it is: a name such as `<b>` is never taken for markup."""

    def __init__(self, text: str = "", role: Role = "body", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.say(text, role)

    def say(self, text: str, role: Role = "body") -> None:
        self.setText(text)
        if self.property("role") != role:
            self.setProperty("role", role)
            self.style().unpolish(self)
            self.style().polish(self)


class Panel(QFrame):
    """A framed section of a page. Add its contents to `body`."""

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(12, 10, 12, 12)
        self.body.setSpacing(8)
        if title:
            self.body.addWidget(Label(title.upper(), "caption"))


class LampWidget(QWidget):
    """A light and its legend. Each state has a shape as well as a colour."""

    def __init__(self, name: str, state: LampState = "off") -> None:
        super().__init__()
        self.name, self.state, self.detail = name, state, ""
        self.setAccessibleName(name)

    def set(self, state: LampState, detail: str = "") -> None:
        if (state, detail) != (self.state, self.detail):
            self.state, self.detail = state, detail
            self.setAccessibleDescription(f"{state}: {detail}")
            self.updateGeometry()
            self.update()

    @property
    def _legend(self) -> str:
        return ": ".join(filter(None, (self.name, self.detail)))

    def sizeHint(self) -> QSize:
        return QSize(28 + self.fontMetrics().horizontalAdvance(self._legend), 24)

    def minimumSizeHint(self) -> QSize:
        return QSize(24, 24)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_lamp(painter, QPointF(11, self.height() / 2), 6, self.state)
            room = self.rect().adjusted(26, 0, 0, 0)
            elide = Qt.TextElideMode.ElideRight
            legend = self.fontMetrics().elidedText(self._legend, elide, room.width())
            painter.setPen(QColor(TEXT))
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, legend)


def paint_lamp(painter: QPainter, at: QPointF, radius: float, state: LampState) -> None:
    """A disc when all is well, a triangle to warn, a square for a fault, a ring when unknown."""
    colour = QColor(LAMP_COLOURS[state])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if state == "off":
        painter.setPen(QPen(colour, radius / 3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(at, radius * 0.85, radius * 0.85)
        return
    glow = QRadialGradient(at, radius * 1.8)
    for stop, alpha in ((0.4, 130), (1, 0)):
        glow.setColorAt(stop, QColor(colour.red(), colour.green(), colour.blue(), alpha))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    painter.drawEllipse(at, radius * 1.8, radius * 1.8)
    painter.setBrush(colour)
    if state == "ok":
        painter.drawEllipse(at, radius, radius)
    elif state == "fault":
        painter.drawRect(QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius))
    else:
        corners = ((0, -1.15), (1.15, 0.9), (-1.15, 0.9))
        painter.drawPolygon(QPolygonF([at + QPointF(x, y) * radius for x, y in corners]))


class Button(QPushButton):
    """Never takes the keyboard's focus, and a double click or a held key fires it once.

    `key` works while the button is visible and enabled, and is shown on it.
    """

    def __init__(
        self,
        text: str,
        pressed: Callable[[], object] | None = None,
        *,
        key: str = "",
        tone: Tone = "plain",
    ) -> None:
        super().__init__()
        self.key = key
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setProperty("tone", tone)
        self.relabel(text)
        if pressed:
            self.clicked.connect(lambda: pressed())
        if key:
            shortcut = QShortcut(QKeySequence(key), self)
            shortcut.setAutoRepeat(False)
            shortcut.activated.connect(self.click)

    def relabel(self, text: str) -> None:
        self.setAccessibleName(text)
        key = self.key.replace("Return", "Enter")
        self.setText(text.replace("&", "&&") + (f"   [{key}]" if key else ""))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setDown(False)


class ConfirmStrip(QFrame):
    """Asks in place, and blocks nothing. Hidden until `ask`; Enter confirms and Esc cancels."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Confirmation")
        self.question = Label(wrap=True)
        self.yes = Button("Confirm", lambda: self._answer(True), tone="danger")
        self.no = Button("Cancel   [Esc]", self.cancel)
        self._confirmed: Callable[[], object] | None = None
        self._had_focus: QWidget | None = None
        row = QHBoxLayout(self)
        row.addWidget(self.question, 1)
        row.addWidget(self.yes)
        row.addWidget(self.no)
        self.hide()

    def ask(self, question: str, confirmed: Callable[[], object], yes: str = "Confirm") -> None:
        if not self.hasFocus():
            self._had_focus = self.window().focusWidget()
        self._confirmed = confirmed
        self.question.setText(question)
        self.yes.relabel(f"{yes}   [Enter]")
        self.show()
        self.setFocus()

    def cancel(self) -> None:
        self._answer(False)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and _answer_in(event) is not None:
            event.accept()  # a page's own Enter or Esc must not fire as well
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        answer = _answer_in(event)
        if answer is None:
            event.ignore()
        elif not event.isAutoRepeat():
            self._answer(answer)

    def _answer(self, yes: bool) -> None:
        confirmed, self._confirmed = self._confirmed, None
        had_focus, self._had_focus = self._had_focus, None
        if self.hasFocus() and had_focus in self.window().findChildren(QWidget):
            had_focus.setFocus()
        self.hide()
        if yes and confirmed:
            confirmed()


def _answer_in(event: QEvent) -> bool | None:
    answers = {Qt.Key.Key_Return: True, Qt.Key.Key_Enter: True, Qt.Key.Key_Escape: False}
    return answers.get(Qt.Key(event.key())) if isinstance(event, QKeyEvent) else None
