"""The panel that says everything about the chosen entry."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy

from catch21_control.audit.text import legible
from catch21_control.reports.buzzes import press_in_words
from catch21_control.reports.document import utc
from catch21_control.reports.record import crew_of, was_and_now
from catch21_control.rules.command_table import GameCommand
from catch21_ui.logbrowser.entry_table import EntryTableModel
from catch21_ui.widgets.style import Label, Panel


class EntryDetails(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The chosen entry")
        self.heading, self.origin = Label(role="caption"), Label(role="dim")
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName("What the entry says")
        self.text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setStyleSheet("background: transparent; border: none; padding: 0")
        self.text.document().setDocumentMargin(0)
        self.body.setSpacing(3)
        for part in (self.heading, self.origin, self.text):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, part.sizePolicy().verticalPolicy())
            self.body.addWidget(part)

    def show_entry(self, entries: EntryTableModel, row: int) -> None:
        story, beat = entries.story, entries.beats[row]
        entry = beat.entry
        place = (f"Entry {entry.id}", beat.after.stage_title, entry.timecode, utc(entry.at))
        self.heading.say(legible("  ·  ".join(place).upper()), "caption")
        command = story.command(entry)
        origin = [f"“{command}” from {entry.source}" if command else f"From {entry.source}"]
        self.origin.say(legible("  ·  ".join(filter(None, [*origin, crew_of(entry)]))), "dim")
        flagged = entries.irregular.get(row, [])
        lines = [*flagged] if any(beat.text in each for each in flagged) else [beat.text, *flagged]
        if fate := story.fates.get(entry.id):
            lines.append(f"This was {fate}.")
        if entry.data.press:
            lines.append(press_in_words(entry.data.press))
        if entry.kind in ("correction", "undo", "redo", "amendment"):
            for when, told in zip(("Was", "Now"), was_and_now(beat), strict=True):
                if told:
                    lines.append(f"{when}: {'; '.join(told)}")
        if entry.carried_out is GameCommand.ASK and beat.after.toss_up:
            lines.append(beat.after.toss_up.question.text)
        self.text.setPlainText("\n".join(map(legible, filter(None, lines))))

    def show_problem(self, sentence: str) -> None:
        self.heading.say("NOTHING TO SHOW", "caption")
        self.origin.say("", "dim")
        self.text.setPlainText(sentence)
