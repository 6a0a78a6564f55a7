"""The form for what the office knows of an episode: its people, its dates and its prizes."""

from functools import partial
from pathlib import Path

from msgspec.structs import asdict, replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from catch21_control.rules.commands import LEGAL_NAME_LIMIT
from catch21_control.rules.options import PATH_LIMIT
from catch21_ui.day.episode import ABOUT_LIMIT, MOST_STAND_BYS, SEATS, Episode
from catch21_ui.day.fields import (
    ChoiceField,
    TextField,
    bind,
    captioned,
    field_row,
    pick_file,
    tab_layout,
)
from catch21_ui.widgets.style import Label, Panel

_PICTURES = "Pictures (*.jpg *.jpeg *.png *.webp *.gif *.bmp)"
_PICK_KEY = "Ctrl+L"
_NOTES_LIMIT = 32_767  # as much as a spreadsheet's cell holds
_PLACES = (*SEATS, *range(-1, -MOST_STAND_BYS - 1, -1))


class FileField(TextField):
    def __init__(self, name: str, kinds: str) -> None:
        super().__init__(name, f"{_PICK_KEY} picks it", PATH_LIMIT)
        self.kinds = kinds

    @property
    def value(self) -> str:
        """Spaces within a path count. A file manager may copy it in quotes."""
        return self.text().strip().strip('"')

    def put(self, value: str) -> None:
        if value != self.value:
            self.setText(value)  # leaving its end in view, where the file's name is


class DetailsForm(QWidget):
    edited = Signal()
    swapped = Signal(int, int)  # a stand-by's place, and the seat that they are to take

    def __init__(self) -> None:
        super().__init__()
        self.people = {place: _person_fields(_title(place).lower()) for place in _PLACES}
        self.swaps = {place: _swap_field(place) for place in _PLACES if place < 0}
        rows = _episode_fields()
        self.fields = {name: field for row in rows for name, (field, _) in row.items()}
        episode = Panel()
        for row in rows:
            fields, shares = zip(*row.values(), strict=True)
            episode.body.addLayout(field_row(*map(captioned, fields), stretch=shares))
        column = tab_layout(self)
        column.addWidget(self._people())
        column.addWidget(episode)
        column.addStretch(1)
        self.setFocusProxy(self.people[1]["legal"])
        for fields_of in (*self.people.values(), self.fields):
            for field in fields_of.values():
                field.textEdited.connect(self.edited)
        for place, swap in self.swaps.items():
            swap.activated.connect(partial(self._swap, place))
        bind(_PICK_KEY, self, self._pick)

    def filled_in(self, episode: Episode) -> Episode:
        """The episode, with what this form holds."""
        for place, fields in self.people.items():
            typed = {name: field.value for name, field in fields.items()}
            episode = episode.with_contestant(place, replace(episode.contestant(place), **typed))
        return replace(episode, **{name: field.value for name, field in self.fields.items()})

    def show_episode(self, episode: Episode) -> None:
        for place, fields in self.people.items():
            person = asdict(episode.contestant(place))
            for name, field in fields.items():
                field.put(person[name])
        for name, field in self.fields.items():
            field.put(getattr(episode, name))

    def _people(self) -> Panel:
        panel, grid = Panel(), QGridLayout()
        grid.setHorizontalSpacing(8)
        grid.setVerticalSpacing(4)
        captions = ("On air", "Legal name, never on air", "Home town", "A line about them")
        for at, (caption, share) in enumerate(
            zip((*captions, "Photograph"), (3, 5, 4, 6, 4), strict=True), 1
        ):
            grid.addWidget(Label(caption, "dim"), 0, at)
            grid.setColumnStretch(at, share)
        for line, (place, fields) in enumerate(self.people.items(), 1):
            first = self.swaps.get(place) or Label(_title(place))
            for at, part in enumerate((first, *fields.values())):
                grid.addWidget(part, line, at)
        panel.body.addLayout(grid)
        return panel

    def _swap(self, place: int, seat: int) -> None:
        self.swaps[place].setCurrentIndex(0)
        if seat and self.people[place]["name"].value:
            self.swapped.emit(place, seat)

    def _pick(self) -> None:
        field = self.focusWidget()
        if isinstance(field, FileField):
            pick_file(self, field.accessibleName(), field.kinds, partial(self._picked, field))

    def _picked(self, field: FileField, path: Path) -> None:
        field.put(str(path))
        self.edited.emit()


def _title(place: int) -> str:
    return f"Seat {place}" if place > 0 else f"Stand-by {-place}"


def _swap_field(place: int) -> ChoiceField:
    choices = {"": _title(place)} | {str(seat): f"To seat {seat}" for seat in SEATS}
    field = ChoiceField(f"Swap {_title(place).lower()} into a seat", choices)
    field.setMinimumWidth(116)
    return field


def _person_fields(who: str) -> dict[str, TextField]:
    """By the fields of `Contestant`."""
    return {
        "name": TextField(f"On-air name, {who}"),
        "legal": TextField(f"Legal name, {who}", most=LEGAL_NAME_LIMIT),
        "town": TextField(f"Home town, {who}"),
        "about": TextField(f"A line about {who}", most=ABOUT_LIMIT),
        "photo": FileField(f"Photograph, {who}", _PICTURES),
    }


def _episode_fields() -> list[dict[str, tuple[TextField, int]]]:
    """Row by row, by the fields of `Episode`, each with its share of the width."""
    return [
        {
            "currency": (TextField("Currency", "USD"), 2),
            "consolation": (TextField("Consolation prize", "None", 120), 6),
            "consolation_value": (TextField("Its value"), 2),
            "consolation_cash": (TextField("Consolation cash", "None"), 3),
            "prize_picture": (FileField("First-21 prize’s picture", _PICTURES), 5),
        },
        {
            "tape_time": (TextField("Tape time", most=120), 3),
            "air_date": (TextField("Air date"), 3),
            "sponsor": (TextField("Sponsor’s line", "None", 120), 7),
            "credits": (FileField("Credits file", "Text (*.txt)"), 5),
        },
        {
            "acts": (TextField("Acts’ lengths", "Such as 7:00, 6:30, 8:00", 120), 1),
            "notes": (TextField("Notes", "For the booth alone", _NOTES_LIMIT), 2),
        },
    ]
