"""Entering a game from paper: a script, played a line at a time, that fires no cues."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from catch21_control.engine.scripts import read_script
from catch21_control.errors import Problem
from catch21_control.rules.commands import script_lines
from catch21_control.rules.narration import counted
from catch21_ui.connection.engine_link import CommandReply, EngineLink
from catch21_ui.widgets.style import Button, Label, Panel

_LONGEST_SCRIPT = 1_000_000
_ENTERED = "# entered: "
_HOW = """Type what happened, one command a line, or open a script. To carry on the game that is \
under way, leave out the first line.

game season2 Ana Ben "Cy D'Arcy" questions=blank
card AS
card 4H
card 9D
ask
buzz 2
correct
card 7C
pass 3

Add questions=blank if the game is not to spend questions from the bank. Each entry is marked in \
the log as from paper, and sets off no sound, light or animation.

It stops at the first line that is refused. Put that line right, and enter the rest."""


class PaperPage(QWidget):
    left = Signal()

    def __init__(self, link: EngineLink) -> None:
        super().__init__()
        self.setAccessibleName("From paper")
        self._link = link
        self._lines: list[tuple[int, str]] = []
        self._entered, self._waiting = 0, False
        self.script = QPlainTextEdit()
        self.script.setAccessibleName("Script")
        self.status = Label(wrap=True)
        self.setFocusProxy(self.script)
        self._lay_out()
        link.settled.connect(self._next_line)

    @property
    def playing(self) -> bool:
        return self.script.isReadOnly()

    def _lay_out(self) -> None:
        sheet, guide = Panel("A game from paper"), Panel("How")
        sheet.body.addWidget(self.script)
        guide.body.addWidget(Label(_HOW, "dim", wrap=True), 1, Qt.AlignmentFlag.AlignTop)
        panels, foot = QHBoxLayout(), QHBoxLayout()
        panels.addWidget(sheet, 3)
        panels.addWidget(guide, 2)
        foot.addWidget(self.status, 1)
        foot.addWidget(Button("Open a script", self._choose_file, key="Ctrl+O"))
        foot.addWidget(Button("Enter it", self.play, key="Ctrl+Return", tone="go"))
        foot.addWidget(Button("Stop, and go back", self._leave, key="Esc"))
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addLayout(panels)
        whole.addLayout(foot)

    def load(self, path: Path) -> None:
        try:
            text = read_script(str(path))
            if len(text) > _LONGEST_SCRIPT:
                raise Problem(f"{path.name} is over the limit of 1 MB for a game from paper.")
        except Problem as problem:
            self.status.say(str(problem), "error")
        else:
            self.script.setPlainText(text)
            self.status.say(f"{path.name}: {counted(len(script_lines(text)), 'command')}.")

    def play(self) -> None:
        if not self.playing:
            blocks = range(self.script.blockCount())
            text = "\n".join(self.script.document().findBlockByNumber(n).text() for n in blocks)
            self._lines, self._entered = script_lines(text), 0
            self.script.setReadOnly(True)
            self._next_line()

    def _choose_file(self) -> None:
        if not self.playing:
            dialog = QFileDialog(self, "Open a script", fileMode=QFileDialog.FileMode.ExistingFile)
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.fileSelected.connect(lambda name: self.load(Path(name)))
            dialog.show()

    def _leave(self) -> None:
        del self._lines[1 if self._waiting else 0 :]
        self.left.emit()

    def _next_line(self) -> None:
        if not self.playing or self._waiting or self._link.busy:
            return
        if self._lines:
            self._waiting = True
            self._link.send(self._lines[0][1], self._answered, paper=True)
        else:
            self.script.setReadOnly(False)
            self.status.say(f"Entered {counted(self._entered, 'command')}.", "good")

    def _answered(self, reply: CommandReply) -> None:
        self._waiting = False
        number, _ = self._lines.pop(0)
        cursor = QTextCursor(self.script.document().findBlockByNumber(number - 1))
        if reply.ok:
            # As a comment it cannot be entered twice.
            cursor.insertText(_ENTERED)
            self._entered += 1
        else:
            cursor.movePosition(
                QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor
            )
            self.script.setReadOnly(False)
            self.status.say(f"Line {number} was refused: {reply.error}", "error")
        self.script.setTextCursor(cursor)
