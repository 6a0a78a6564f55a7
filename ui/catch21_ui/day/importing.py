"""Reads a running order from a spreadsheet: a row for each episode, or for each contestant."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from catch21_control.engine.editions import editions, find_ruleset
from catch21_control.errors import Problem
from catch21_control.rules import referee
from catch21_control.rules.commands import NAME_LIMIT, parse
from catch21_control.rules.money import DOLLARS, read_currency, read_sum
from catch21_control.rules.names import seats_sharing_a_name
from catch21_control.rules.options import Mode
from catch21_control.rules.refusal import Refusal, listed
from catch21_questions.errors import BankError
from catch21_questions.spreadsheets.sheets import Rows, read_sheets
from catch21_ui.day.cell_values import built_in_edition, house_settings_in, mode_in
from catch21_ui.day.columns import SUMS, ColumnMeaning, column_for, letters_and_digits
from catch21_ui.day.episode import (
    ABOUT_LIMIT,
    BLANK,
    FIRST_EDITION,
    MOST_STAND_BYS,
    SEATS,
    Contestant,
    Episode,
    dollars,
)
from catch21_ui.day.episode_rows import Cells, Findings, episode_rows, join_cell

LIMIT_BYTES = 2 * 1024 * 1024
_HEADER_WITHIN = 50
_MOST_FAULTS = 200
_AS_TYPED = ("prize", "charity", "tape_time", "air_date", "notes", "consolation", "sponsor", "acts")
_FILES = ("photo", "prize_picture", "credits")
_ROOM_ON_AIR = {"town": NAME_LIMIT, "about": ABOUT_LIMIT}


@dataclass
class ImportedOrder:
    episodes: list[Episode] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # what was passed over or assumed


def import_running_order(path: Path) -> ImportedOrder:
    """Imports every row or none. A `Problem` has a line for each fault, with its row."""
    try:
        if path.is_file() and path.stat().st_size > LIMIT_BYTES:
            raise Problem(f"{path.name} is over the limit of 2 MB for a running order.")
        sheets = read_sheets(path)
    except BankError as error:
        raise Problem(str(error)) from None
    found = {title: at for title, rows in sheets.items() if (at := _header(rows)) is not None}
    if not found:
        raise Problem(
            f"{path.name} has no row of headings such as Episode, Edition, Contestant 1,"
            " Contestant 2 and Contestant 3."
        )
    (title, header), *others = found.items()
    reader = _OrderReader(path)
    imported = reader.read(sheets[title], header)
    if faults := sorted(dict.fromkeys(reader.found.faults), key=lambda fault: fault[0]):
        lines = [f"Row {row} of {path.name}: {fault}" for row, fault in faults[:_MOST_FAULTS]]
        raise Problem("\n".join(lines))
    if not imported.episodes:
        raise Problem(f"{path.name} has no episodes under its headings.")
    if others:
        imported.remarks.append(f"Only the sheet “{title}” was read.")
    return imported


def _header(rows: Rows) -> int | None:
    for index, cells in enumerate(rows[:_HEADER_WITHIN]):
        columns = list(filter(None, map(column_for, cells)))
        if len(columns) >= 2 and any(
            column.holds in ("name", "names", "first") for column in columns
        ):
            return index
    return None


class _OrderReader:
    def __init__(self, path: Path) -> None:
        self.found = Findings()
        self._path = path
        self._episodes: list[Episode] = []

    def read(self, rows: Rows, header: int) -> ImportedOrder:
        for row, cells in episode_rows(rows, header, self.found):
            self.found.row = row
            self._find_files(cells)
            self._keep_what_is_too_long(cells)
            episode = self._with_people(self._episode(cells), cells)
            with self.found.going_on():
                columns = {holds: text for (holds, seat), text in cells.items() if not seat}
                house = house_settings_in(columns.pop("house", ""), columns)
                episode = replace(episode, house=house)
            with self.found.going_on():
                # The rules judge names and settings; a seat may stay empty until the day.
                mode: Mode = "rehearsal" if episode.empty_seats else episode.mode
                ruleset = find_ruleset(episode.edition, files_allowed=True)
                referee.start(parse(episode.command(mode)), ruleset)
            self._episodes.append(episode)
        return ImportedOrder(self._episodes, self.found.remarks)

    def _episode(self, cells: Cells) -> Episode:
        """A cell with a fault is left at its usual value, so that the others are judged too."""
        taken = {episode.number for episode in self._episodes}
        usual = self._episodes[-1].following(taken) if self._episodes else Episode()

        def take(holds: str) -> str:
            return cells.pop(ColumnMeaning(holds), "")

        number = re.sub(r"^#\s*|(?<=\d)[.,]0$", "", take("number")) or usual.number
        if number in taken:
            self.found.fault(f"Episode {number} is in the running order twice.")
        stack = take("stack")
        typed = {holds: take(holds) for holds in (*_AS_TYPED, "prize_picture", "credits")}
        typed |= {"number": number, "edition": usual.edition, "currency": usual.currency}
        blank = letters_and_digits(stack) in (BLANK, "cards", "hostcards")
        typed["stack"] = BLANK if blank else stack
        mode: Mode = "show"
        with self.found.going_on():
            typed["edition"] = self._edition(take("edition"), usual.edition)
        with self.found.going_on():
            mode = mode_in(take("mode"))
        with self.found.going_on():
            typed["currency"] = (
                read_currency(text) if (text := take("currency")) else usual.currency
            )
        for holds in SUMS:
            with self.found.going_on():
                typed[holds] = self._sum(take(holds), typed["currency"])
        return replace(Episode(mode=mode), **typed)

    def _with_people(self, episode: Episode, cells: Cells) -> Episode:
        for place in (*SEATS, *range(-MOST_STAND_BYS, 0)):
            known = (
                cells.get(ColumnMeaning(each, place), "") for each in Contestant.__struct_fields__
            )
            episode = episode.with_contestant(place, Contestant(*known))
        for seat in seats_sharing_a_name(episode.names):
            person = episode.contestant(seat)
            if person.legal.startswith(f"{person.name} "):
                name = f"{person.name} {person.legal.split()[-1][0]}."
                episode = episode.with_contestant(seat, replace(person, name=name))
                self._remark(f"has a name twice: seat {seat} is “{name}” on air.")
        return episode

    def _edition(self, text: str, above: str) -> str:
        if not text:
            assumed = Episode(edition=above).edition_title
            why = "" if above == FIRST_EDITION and not self._episodes else ", as above"
            self._remark(f"names no edition: it is {assumed}{why}.")
            return above
        if text.lower().endswith(".toml"):
            return self._beside(text)
        if name := built_in_edition(text):
            return name
        choices = listed([*editions(), "a .toml file"])
        raise Refusal(f"There is no edition “{text[:40]}”: write {choices}.")

    def _sum(self, text: str, currency: str) -> str:
        typed = dollars(text, currency or DOLLARS)
        if typed and not currency and (own := read_sum(typed).currency) != DOLLARS:
            self._remark(f"has a sum in {own}. Its cash is in USD, unless you give a Currency.")
        return typed

    def _find_files(self, cells: Cells) -> None:
        for column, text in cells.items():
            if column.holds in _FILES:
                cells[column] = self._beside(text)
                if not os.path.isfile(cells[column]):  # noqa: PTH113 (it never raises)
                    self._remark(f"names the file “{text[:60]}”, which is not there.")

    def _keep_what_is_too_long(self, cells: Cells) -> None:
        for column, text in list(cells.items()):
            if len(text) > (most := _ROOM_ON_AIR.get(column.holds, len(text))):
                who = cells.get(column._replace(holds="name"), "Someone")
                join_cell(cells, ColumnMeaning("notes"), f"{who}: {cells.pop(column)}")
                self._remark(f"says more of {who} than {most} characters: it is kept in the notes.")

    def _beside(self, name: str) -> str:
        return str((self._path.parent / name).absolute())

    def _remark(self, text: str) -> None:
        self.found.remarks.append(f"Row {self.found.row} {text}")
