"""Reads a running order from a spreadsheet: a row for each episode, or for each contestant."""

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from catch21_control.engine.editions import editions, find_ruleset
from catch21_control.errors import Problem
from catch21_control.rules import referee
from catch21_control.rules.commands import parse
from catch21_control.rules.options import Mode, is_setting
from catch21_control.rules.refusal import Refusal, listed
from catch21_questions.errors import BankError
from catch21_questions.spreadsheets.sheets import Rows, fault_in, read_sheets
from catch21_ui.day.columns import ColumnMeaning, column_for, columns_for, letters_and_digits
from catch21_ui.day.episode import BLANK, FIRST_EDITION, SEATS, Episode, dollars
from catch21_ui.day.running_order import MOST_EPISODES

LIMIT_BYTES = 2 * 1024 * 1024
_HEADER_WITHIN = 50
_NOTHING = re.compile(r"[-–—?]+|n/a|tb[acd]|null", re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
_MODES = {"taping": "show", "live": "show", "practice": "rehearsal", "rehearse": "rehearsal"}
_YES_OR_NO = {"true": "yes", "y": "yes", "1": "yes", "false": "no", "n": "no", "0": "no"}
_NOT_HOUSE = {"mode", "episode", "questions", "prize", "prize_value", "charity"}

Cells = dict[ColumnMeaning, str]


@dataclass
class ImportedOrder:
    episodes: list[Episode] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # what was passed over or assumed


def import_running_order(path: Path) -> ImportedOrder:
    """Imports every row or none. A `Problem` names the row and the cause."""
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
    try:
        imported = reader.read(sheets[title], header)
    except Refusal as fault:
        raise Problem(f"Row {reader.row} of {path.name}: {fault}") from None
    if not imported.episodes:
        raise Problem(f"{path.name} has no episodes under its headings.")
    if others:
        imported.remarks.append(f"Only the sheet “{title}” was read.")
    return imported


def _header(rows: Rows) -> int | None:
    for index, cells in enumerate(rows[:_HEADER_WITHIN]):
        columns = list(filter(None, map(column_for, cells)))
        if len(columns) >= 2 and any(column.holds in ("name", "names") for column in columns):
            return index
    return None


class _OrderReader:
    def __init__(self, path: Path) -> None:
        self.row = 0  # as a spreadsheet numbers it
        self._path = path
        self._imported = ImportedOrder()

    def read(self, rows: Rows, header: int) -> ImportedOrder:
        self.row = header + 1
        columns = self._columns(rows[header])
        drafts: list[tuple[int, Cells]] = []
        for self.row, row in enumerate(rows[header + 1 :], header + 2):
            if not any(row) or row == rows[header]:
                continue
            cells = self._cells(row, columns)
            if not self._is_episode(cells):
                self._remark(f"Row {self.row} is not an episode, and was passed over.")
            elif ColumnMeaning("name") in columns.values():
                self._seat(cells, drafts)
            else:
                drafts.append((self.row, cells))
            if len(drafts) > MOST_EPISODES:
                raise Refusal(f"A running order is limited to {MOST_EPISODES} episodes.")
        for self.row, cells in drafts:
            self._imported.episodes.append(self._episode(cells))
        return self._imported

    def _columns(self, headings: list[str]) -> dict[int, ColumnMeaning]:
        columns: dict[int, ColumnMeaning] = {}
        headed: dict[ColumnMeaning, str] = {}
        ignored = []
        for index, (heading, column) in enumerate(
            zip(headings, columns_for(headings), strict=True)
        ):
            if column is None:
                ignored += [f"“{heading[:30]}”"] if heading else []
            elif column.seat > len(SEATS):
                raise Refusal(f"There is a column “{heading}”, but the show has three seats.")
            elif column in headed:
                both = f"“{headed[column]}” and “{heading}”"
                raise Refusal(f"The columns {both} mean the same: rename one.")
            else:
                columns[index], headed[column] = column, heading
        if ignored:
            self._remark(f"Columns not used: {listed(ignored[:8], 'and')}.")
        return columns

    def _cells(self, row: list[str], columns: dict[int, ColumnMeaning]) -> Cells:
        used = {column: row[index] for index, column in columns.items() if index < len(row)}
        if fault := fault_in(list(used.values())):
            raise Refusal(f"{fault[0].upper()}{fault[1:]}.")
        if broken := next(filter(_FORMULA_ERROR.fullmatch, used.values()), None):
            raise Refusal(f"A cell holds the spreadsheet error {broken}.")
        cells: Cells = {}
        for column, text in used.items():
            if column.holds == "names":
                cells |= {
                    ColumnMeaning("name", seat): name for seat, name in enumerate(_names(text), 1)
                }
            elif column.holds == "all spoken":
                cells |= {
                    ColumnMeaning("spoken", seat): each
                    for seat, each in enumerate(_spoken(text), 1)
                }
            else:
                cells[column] = text
        tidy = {column: " ".join(text.split()) for column, text in cells.items()}
        return {
            column: text for column, text in tidy.items() if text and not _NOTHING.fullmatch(text)
        }

    def _is_episode(self, cells: Cells) -> bool:
        """Not a heading, a total or a lunch break."""
        names = [column for column in cells if column.holds == "name"]
        if (
            ColumnMeaning("name") in names
            or len(names) > 1
            or _built_in(cells.get(ColumnMeaning("edition"), ""))
        ):
            return True
        return len(cells) > 1 and bool(re.search(r"\d", cells.get(ColumnMeaning("number"), "")))

    def _seat(self, cells: Cells, drafts: list[tuple[int, Cells]]) -> None:
        """Add one contestant's row to its episode: the one it names, or else the one above."""
        number = cells.get(ColumnMeaning("number"))
        same = [each for _, each in drafts if number in (None, each.get(ColumnMeaning("number")))]
        full = same and all(ColumnMeaning("name", seat) in same[-1] for seat in SEATS)
        if not same or (full and ColumnMeaning("number") not in same[-1]):
            drafts.append((self.row, {}))
            same = [drafts[-1][1]]
        episode = same[-1]
        free = [str(seat) for seat in SEATS if ColumnMeaning("name", seat) not in episode]
        if not free:
            raise Refusal("This is a fourth contestant for one episode.")
        seat = re.sub(r"^\D*|[.,]0+$", "", cells.pop(ColumnMeaning("seat"), free[0]))
        if seat not in free:
            raise Refusal(f"The seat must be {listed(free)}.")
        for column, text in cells.items():
            own = (
                ColumnMeaning(column.holds, int(seat))
                if column.holds in ("name", "spoken")
                else column
            )
            earlier = episode.setdefault(own, text)
            if column.holds == "charity" and text not in earlier:
                episode[own] = f"{earlier}; {text}"
            elif column.holds != "charity" and letters_and_digits(earlier) != letters_and_digits(
                text
            ):
                raise Refusal(f"“{text[:40]}” differs from “{earlier[:40]}” for the same episode.")

    def _episode(self, cells: Cells) -> Episode:
        earlier = self._imported.episodes
        taken = {episode.number for episode in earlier}
        usual = earlier[-1].following(taken) if earlier else Episode(mode="show")

        def take(holds: str, seat: int = 0) -> str:
            return cells.pop(ColumnMeaning(holds, seat), "")

        number = re.sub(r"^#\s*|(?<=\d)[.,]0$", "", take("number")) or usual.number
        if number in taken:
            raise Refusal(f"Episode {number} is in the running order twice.")
        stack = take("stack")
        episode = Episode(
            number=number,
            edition=self._edition(take("edition"), usual.edition),
            mode=_mode(take("mode")),
            names=(take("name", 1), take("name", 2), take("name", 3)),
            spoken=(take("spoken", 1), take("spoken", 2), take("spoken", 3)),
            stack=BLANK if letters_and_digits(stack) in (BLANK, "cards", "hostcards") else stack,
            prize=take("prize"),
            prize_value=dollars(take("prize_value")),
            charity=take("charity"),
            house=_house(take("house"), cells),
        )
        # The rules judge the names and settings; a seat may stay empty until the episode starts.
        mode: Mode = "rehearsal" if episode.empty_seats else episode.mode
        ruleset = find_ruleset(episode.edition, files_allowed=True)
        referee.start(parse(episode.command(mode)), ruleset)
        return episode

    def _edition(self, text: str, above: str) -> str:
        if not text:
            assumed = Episode(edition=above).edition_title
            why = "" if above == FIRST_EDITION and not self._imported.episodes else ", as above"
            self._remark(f"Row {self.row} names no edition: it is {assumed}{why}.")
            return above
        if text.lower().endswith(".toml"):
            return str((self._path.parent / text).absolute())
        if name := _built_in(text):
            return name
        choices = listed([*editions(), "a .toml file"])
        raise Refusal(f"There is no edition “{text[:40]}”: write {choices}.")

    def _remark(self, text: str) -> None:
        self._imported.remarks.append(text)


def _built_in(text: str) -> str | None:
    wanted = re.sub(r"^the|edition$", "", letters_and_digits(re.sub(r"[.,]0$", "", text)))
    wanted = re.sub(r"^(?:s|series|season)?([1-4])$", r"season\1", wanted)
    if re.fullmatch(r"(?:week)?50(?:k|000)(?:week)?", wanted):
        return "week50k"
    wanted = {"season4": "season3", "celeb": "celebrity"}.get(wanted, wanted)
    known = editions().items()
    return next(
        (name for name, rules in known if wanted in (name, letters_and_digits(rules.title))), None
    )


def _names(text: str) -> list[str]:
    """Split at the least ambiguous separator in the cell: a name may hold a comma or an `&`."""
    for mark in (r"\n", r"[;|]", r"/", r",\s*(?:and\s|&)?|\s(?:and|&|vs?\.?)\s"):
        names = [name.strip() for name in re.split(mark, text) if name.strip()]
        if len(names) > len(SEATS):
            raise Refusal(f"“{text[:60]}” is more than three names: part them with semicolons.")
        if len(names) > 1:
            return names
    return [text]


def _spoken(text: str) -> list[str]:
    said = _names(text) if text and not _NOTHING.fullmatch(text) else []
    if len(said) not in (0, len(SEATS)):
        raise Refusal(
            f"Whose name is said “{text[:40]}”? Give all three, or a column to each seat."
        )
    return said


def _mode(text: str) -> Mode:
    mode = _MODES.get(text.lower(), text.lower()) or "show"
    if mode not in ("casual", "rehearsal", "show"):
        raise Refusal(f"The mode must be casual, rehearsal or show, not “{text[:40]}”.")
    return cast(Mode, mode)


def _house(text: str, cells: Cells) -> dict[str, str]:
    """From a cell of `setting=value` words, and from columns named after settings."""
    try:
        words = shlex.split(re.sub(r"\s*=\s*", "=", re.sub(r";|,(?!\d)", " ", text)))
    except ValueError:
        raise Refusal("A quotation mark in the house settings is never closed.") from None
    words += [f"{holds}={value}" for (holds, _), value in cells.items() if is_setting(f"{holds}=")]
    house = {}
    for word in words:
        name, _, value = word.lower().partition("=")
        if not is_setting(word) or name in _NOT_HOUSE or name.startswith("say"):
            raise Refusal(f"“{word[:40]}” is not a house setting, such as arm=manual.")
        if name == "answer_s":
            value = value.replace(",", ".")
        value = re.sub(r"(?<=\d)[.,]00?$", "", value)
        house[name] = _YES_OR_NO.get(value, value) if name == "chip_twice" else value
    return house
