"""The form in which one episode is set up."""

from functools import partial
from pathlib import Path
from typing import cast

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QVBoxLayout, QWidget

from catch21_control.engine.editions import editions
from catch21_control.rules.names import same_name
from catch21_control.rules.options import Mode, Options
from catch21_questions.serving.supply import StackSummary
from catch21_ui.day.episode import SEATS, Episode
from catch21_ui.day.fields import MODES, ChoiceField, TextField, captioned, field_row, pick_file
from catch21_ui.day.questions_field import QuestionsField
from catch21_ui.widgets.style import Button, Label, Panel

_HOUSE_COLUMNS = 5
_USUAL = {("arm", "auto"), ("chip_twice", "no")}  # what their fields show when empty
_MODE_HINTS = {
    "casual": "Casual: for a pub night. Any questions, and marked as casual in the results.",
    "rehearsal": "Rehearsal: the real procedure, with no show questions and no result.",
    "show": "Show: for money. A locked stack or the host’s cards, and no simulators.",
}


class SetupForm(QWidget):
    edited = Signal()
    entered = Signal()  # Enter, in the last name

    def __init__(self) -> None:
        super().__init__()
        self.stacks: list[StackSummary] = []
        self.names = [TextField(f"Name in seat {seat}", "Name") for seat in SEATS]
        self.spoken = [TextField(f"How to say seat {seat}’s name", "As written") for seat in SEATS]
        self.simulated = [QCheckBox("Simulated") for _ in SEATS]
        self.number = TextField("Episode number")
        self.edition = ChoiceField(
            "Edition", {name: each.title for name, each in editions().items()}
        )
        self.mode = ChoiceField("Mode", MODES)
        self.stack = QuestionsField()
        self.prize = TextField("First-21 prize", "The edition’s own", 120)
        self.prize_value = TextField("Its value")
        self.charity = TextField("Charity", "None", 120)
        self.house = _house_fields()
        self._other_house: dict[str, str] = {}
        self._said = dict.fromkeys(SEATS, ("", ""))  # each spoken name, after the name it is of
        self._shown = Episode()  # with all that this form has no field for
        self._mode_hint = Label(role="dim")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(8)
        for panel in (self._contestants(), self._episode(), self._house()):
            column.addWidget(panel)
        self._wire()

    def episode(self) -> Episode:
        first, second, third = (field.value for field in self.names)
        say1, say2, say3 = (field.value for field in self.spoken)
        house = {name: field.value for name, field in self.house.items() if field.value}
        return replace(
            self._shown,
            number=self.number.value,
            edition=self.edition.value,
            mode=cast(Mode, self.mode.value),
            names=(first, second, third),
            spoken=(say1, say2, say3),
            simulated=tuple(seat for seat in SEATS if self.simulated[seat - 1].isChecked()),
            stack=self.stack.value,
            prize=self.prize.value,
            prize_value=self.prize_value.value,
            charity=self.charity.value,
            house=self._other_house | house,
        )

    def show_episode(self, episode: Episode) -> None:
        self._shown = episode
        for seat in SEATS:
            self.names[seat - 1].put(episode.names[seat - 1])
            self.spoken[seat - 1].put(episode.spoken[seat - 1])
            self._note_spoken(seat)
            self.simulated[seat - 1].setChecked(seat in episode.simulated)
        self.number.put(episode.number)
        self.edition.put(episode.edition, episode.edition_title)
        self.mode.put(episode.mode)
        self.prize.put(episode.prize)
        self.prize_value.put(episode.prize_value)
        self.charity.put(episode.charity)
        for name, field in self.house.items():
            value = episode.house.get(name, "")
            field.put("" if (name, value) in _USUAL else value)
        self._other_house = {k: v for k, v in episode.house.items() if k not in self.house}
        self._follow_mode(episode.stack)

    def _note_spoken(self, seat: int, _typed: str = "") -> None:
        self._said[seat] = (self.names[seat - 1].value, self.spoken[seat - 1].value)

    def _follow_name(self, seat: int, name: str) -> None:
        """A spoken name leaves with its contestant, and comes back if their name is typed again."""
        owner, spoken = self._said[seat]
        if owner:
            self.spoken[seat - 1].put(spoken if same_name(owner, name) else "")

    def _follow_mode(self, stack: str) -> None:
        self._mode_hint.say(_MODE_HINTS[self.mode.value], "dim")
        self.stack.show_choices(self.mode.value, self.stacks, stack)

    def _contestants(self) -> Panel:
        panel, grid = Panel(), QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(6)
        grid.addWidget(Label("CONTESTANTS", "caption"), 0, 0, 1, 2)
        grid.addWidget(Label("Spoken name, for the host", "dim"), 0, 2)
        grid.addWidget(Label("In a rehearsal", "dim"), 0, 3)
        for seat, name, spoken, box in zip(
            SEATS, self.names, self.spoken, self.simulated, strict=True
        ):
            box.setAccessibleName(f"Simulate seat {seat} in a rehearsal")
            for place, part in enumerate((Label(f"Seat {seat}"), name, spoken, box)):
                grid.addWidget(part, seat, place)
        grid.setColumnStretch(1, 7)
        grid.setColumnStretch(2, 5)
        panel.body.addLayout(grid)
        return panel

    def _episode(self) -> Panel:
        panel = Panel()
        own_rules = Button("Ruleset file…", self._pick_ruleset, key="Ctrl+L")
        top = map(captioned, (self.number, self.edition, self.mode, self.stack))
        prizes = map(captioned, (self.prize, self.prize_value, self.charity))
        panel.body.addLayout(field_row(Label("EPISODE", "caption"), None, self._mode_hint))
        first = field_row(*top, self.stack.shuffle, stretch=(2, 4, 2, 6))
        first.setAlignment(self.stack.shuffle, Qt.AlignmentFlag.AlignBottom)
        panel.body.addLayout(first)
        last = field_row(*prizes, own_rules, stretch=(4, 1, 4))
        last.setAlignment(own_rules, Qt.AlignmentFlag.AlignBottom)
        panel.body.addLayout(last)
        return panel

    def _house(self) -> Panel:
        panel = Panel("House settings")
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        for index, field in enumerate(self.house.values()):
            grid.addLayout(captioned(field), *divmod(index, _HOUSE_COLUMNS))
            grid.setColumnStretch(index % _HOUSE_COLUMNS, 1)
        panel.body.addLayout(grid)
        return panel

    def _wire(self) -> None:
        episode = (self.number, self.edition, self.mode, self.stack, self.stack.shuffle)
        prizes = (self.prize, self.prize_value, self.charity)
        order = [*self.names, *self.spoken, *self.simulated, *episode, *prizes]
        order += self.house.values()
        for seat in SEATS:  # before `edited`, which reads the fields
            self.names[seat - 1].textEdited.connect(partial(self._follow_name, seat))
            self.spoken[seat - 1].textEdited.connect(partial(self._note_spoken, seat))
        self.mode.activated.connect(lambda: self._follow_mode(self.stack.value))
        for field, following in zip(order, [*order[1:], None], strict=True):
            if following:
                self.setTabOrder(field, following)
            if isinstance(field, TextField):
                field.textEdited.connect(self.edited)
            elif isinstance(field, ChoiceField):
                field.activated.connect(self.edited)
        for box in self.simulated:
            box.clicked.connect(self.edited)
        self.names[0].returnPressed.connect(lambda: _enter(self.names[1]))
        self.names[1].returnPressed.connect(lambda: _enter(self.names[2]))
        self.names[2].returnPressed.connect(self.entered)

    def _pick_ruleset(self) -> None:
        pick_file(self, "Choose a ruleset", "Rulesets (*.toml)", self._use_ruleset)

    def _use_ruleset(self, path: Path) -> None:
        self.edition.put(str(path), path.name)
        self.edited.emit()


def _enter(field: TextField) -> None:
    field.setFocus(Qt.FocusReason.TabFocusReason)


def _house_fields() -> dict[str, TextField | ChoiceField]:
    """An empty one leaves its setting to the mode and the edition."""
    usual = Options()
    reveals = {"": "By mode", "auto": "At once", "guarded": "Guarded", "manual": "Manual"}
    shoes = {"": "By check", "real": "Real", "builtin": "Built-in", "any": "Either"}
    return {
        "reveal": ChoiceField("Reveal cards", reveals),
        "arm": ChoiceField("Arm buzzers", {"": "On asking", "manual": "By hand"}),
        "answer_s": TextField("Answer, s", f"{usual.answer_s:g}"),
        "early_penalty_ms": TextField("Too early, ms", str(usual.early_penalty_ms)),
        "settle_us": TextField("Settle, µs", str(usual.settle_us)),
        "tie_window_us": TextField("Tie within, µs", str(usual.tie_window_us)),
        "final_chips": ChoiceField("Final chips", {"": "By edition", **{n: n for n in "012345"}}),
        "chip_twice": ChoiceField("Chip twice", {"": "No", "yes": "Yes"}),
        "seed": TextField("Shoe seed", "None"),
        "shoe": ChoiceField("Cards", shoes),
    }
