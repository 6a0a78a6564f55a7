"""Starts a game of solitaire as a segment on the graphics output."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from catch21_control.rules.commands import Command
from catch21_control.rules.refusal import Refusal
from catch21_ui.day.fields import MODES, ChoiceField, TextField, captioned, field_row, tab_layout
from catch21_ui.widgets.style import Label, Panel

_HOW = (
    "One player, four columns, one pass through the deck. The five minutes begin with the first"
    " card. Deal real cards through the shoe or type them, or draw from the built-in shoe. Players"
    " who are given the same seed get the same built-in deck; a show allows no seed."
)


class SegmentTab(QWidget):
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.player = TextField("Player", "Name")
        self.mode = ChoiceField("Segment’s mode", MODES)
        self.awards = ChoiceField(
            "Several awards at once", {"no": "The highest", "yes": "All add up"}
        )
        self.seed = TextField("Deck seed", "None")
        self.player.returnPressed.connect(self.entered)
        self.setFocusProxy(self.player)
        panel = Panel("Solitaire segment")
        fields = map(captioned, (self.player, self.mode, self.awards, self.seed))
        panel.body.addLayout(field_row(*fields, stretch=(6, 2, 2, 2)))
        panel.body.addWidget(Label(_HOW, "dim", wrap=True))
        column = tab_layout(self)
        column.addWidget(panel)
        column.addStretch(1)

    def command(self) -> str:
        """Raises `Refusal`."""
        if not self.player.value:
            raise Refusal("Type the player’s name.")
        settings = {"mode": self.mode.value, "stack": self.awards.value, "seed": self.seed.value}
        given = [f"{name}={value}" for name, value in settings.items() if value]
        return str(Command("solitaire", (self.player.value, *given)))
