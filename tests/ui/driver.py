"""An operator at the console's keyboard, for tests, benchmarks and the manual's pictures."""

import time
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from catch21_control.rules.commands import parse
from catch21_ui.connection.address import EngineAddress
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.console.bindings import SHARED_KEYS
from catch21_ui.console.tools import TOOLS
from catch21_ui.console.window import ConsoleWindow
from catch21_ui.widgets.application import start_app
from catch21_ui.widgets.style import apply_style
from tests.quick import slow_from_here


def wait(condition, timeout_s=60):
    """Keep the windows alive until the condition holds."""
    deadline = time.monotonic() + timeout_s
    pulse = QTimer(interval=5)
    pulse.start()
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited too long"
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return found


def words_on(part):
    """What a part of the panel has painted."""
    QApplication.processEvents()
    return " | ".join(piece.text for piece in part.written) if part.isVisible() else ""


class Operator:
    wait = staticmethod(wait)

    def __init__(self, window):
        self.window, self.link, self.live = window, window.link, window.live
        self.keystrokes = 0
        self.complaints = []
        self.link.refused.connect(self.complaints.append)
        self.live.dispatcher.objected.connect(self.complaints.append)

    @property
    def view(self):
        return self.link.view

    @property
    def focus(self):
        return QApplication.focusWidget() or self.window.focusWidget() or self.window

    def settle(self):
        """Until every key has been acted on, and the screen shows the result."""
        wait(lambda: self.live.scanner_filter.idle and self.live.dispatcher.idle)

    def tap(self, key):
        """One key, as fast as a finger can: the last one's result is not waited for."""
        chord = QKeySequence(key)[0]
        self.keystrokes += 1
        QTest.keyClick(self.focus, chord.key(), chord.keyboardModifiers())
        wait(lambda: self.live.scanner_filter.idle)

    def press(self, *keys):
        for key in keys:
            self.tap(key)
            self.settle()

    def type(self, text):
        """Into a field, in any script."""
        for letter in text:
            code = ord(letter.upper()) if letter.isascii() else Qt.Key.Key_unknown
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                event = QKeyEvent(kind, code, Qt.KeyboardModifier.NoModifier, letter)
                QApplication.sendEvent(self.focus, event)

    def key_for(self, action):
        return self.live.dispatcher.keymap.keys[SHARED_KEYS.get(action, action)]

    def play(self, commands):
        """Commands parted by semicolons, or a list of them, each by its keys. None may fail."""
        for line in commands.split(";") if isinstance(commands, str) else commands:
            complaints, entry = len(self.complaints), self.view["entry"]
            self.do(line.strip())
            assert len(self.complaints) == complaints, f"{line}: {self.complaints[-1]}"
            assert self.view["entry"] > entry, f"{line}: nothing was logged"

    def do(self, line):
        """One command, which may be refused. What is costly is confirmed."""
        command = parse(line)
        if self.window.current_page != "Live":
            self.press("F2")
        if command.word == "card":
            self.press(*command.args[0][-2:])
        elif command.word == "answer-given":  # its form knows the seat
            self.fill(command.word, command.reason)
            self.apply()
        elif command.word in TOOLS and command.args not in (("go",), ("end",)):
            self.fill(command.word, *command.args)
            self.apply()
        elif line in SHARED_KEYS or line in self.live.dispatcher.keymap.keys:
            self.press(self.key_for(line))
        else:
            self.fill("command", line)
            self.apply()
        if self.live.dispatcher.pending:
            self.press("Return")

    def fill(self, tool, *words):
        """Open a tool's form, fill its first fields, and wait for the preview."""
        form = self.live.bottom_panel.form
        self.press(self.key_for(tool))
        words = [words[0], " ".join(words[1:])] if tool == "solitaire" else words
        for index, word in enumerate(words):
            if index:
                self.tap("Tab")
            self.type(word if form.slots[index].typed else word[0])
        wait(lambda: form.previewed)

    def apply(self):
        QTest.qWait(25)  # sooner than this, Enter is taken for a scanner's
        self.press("Return")
        if self.live.bottom_panel.form.isVisible():
            self.press("Esc")

    def click(self, button):
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        self.settle()

    def catch_up(self, engine):
        """After something was done behind the console's back."""
        entry = engine.booth()["entry"]
        wait(lambda: self.view["entry"] >= entry)


@contextmanager
def open_console(engine, bank_path=None, settings_path=None, size=(1366, 768)):
    slow_from_here()
    apply_style(start_app())
    link = EngineLink(EngineAddress(f"127.0.0.1:{engine.port}"), engine.token)
    window = ConsoleWindow(link, settings_path, bank_path)
    try:
        window.resize(*size)
        window.show()
        window.activateWindow()
        wait(lambda: link.view and window.isActiveWindow())
        yield Operator(window)
    finally:
        link.close()
        window.force_close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
