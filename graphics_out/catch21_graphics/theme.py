"""Themes as data: the colours, fonts, logo, card back, wording and currency of the picture."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace
from PySide6.QtGui import QImage

from catch21_control import tomlfile
from catch21_control.errors import Problem
from catch21_control.onair import EditionView
from catch21_seeds import SEEDS

THEMES = SEEDS / "themes"
DEFAULT = "studio"
_FONT_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")

Colour = Annotated[str, msgspec.Meta(pattern=r"^#[0-9a-fA-F]{6}$")]
Words = Annotated[str, msgspec.Meta(min_length=1, max_length=40)]
Sentence = Annotated[str, msgspec.Meta(min_length=1, max_length=80)]
Mark = Annotated[str, msgspec.Meta(max_length=6)]


class ThemeTable(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a theme file."""


class Colours(ThemeTable, frozen=True):
    backdrop: Colour
    light: Colour
    panel: Colour
    trim: Colour
    text: Colour
    gold: Colour
    ice: Colour
    hot: Colour
    right: Colour
    tense: Colour = "#b52fd0"


class Fonts(ThemeTable, frozen=True):
    """Font files. Once loaded, each is a full path."""

    display: str
    text: str
    cards: str


class SetStyle(ThemeTable, frozen=True):
    wall: Literal["beams", "fans"]
    corners: Literal["round", "cut"]
    motion: Literal["living", "still"] = "living"


class Logo(ThemeTable, frozen=True):
    style: Literal["chip", "marquee"]
    word: Words
    number: Words
    image: str


class CardBack(ThemeTable, frozen=True):
    colour: Colour
    pattern: Literal["lattice", "rays"]
    image: str


class Currency(ThemeTable, frozen=True):
    before: Mark
    after: Mark
    thousands: Mark


class Wording(ThemeTable, frozen=True):
    stand_by: Words
    rehearsal: Words
    question: Words
    answer: Words
    no_answer: Words
    buzzed: Words
    right: Words
    wrong: Words
    locked_out: Words
    control: Words
    keep_or_pass: Words
    drawing_alone: Words
    to_beat: Words
    frozen: Words
    bust: Words
    out: Words
    winner: Words
    first_21: Words
    champion: Words
    points: Words
    rounds_won: Words
    chips: Words
    high_card: Words
    calls_first: Words
    calls_second: Words
    level: Words
    through: Words
    versus: Words
    column: Words
    locked: Words
    must_play: Words
    no_fit: Words
    stopped: Words
    jackpot: Words
    what_if: Words
    not_real: Words
    winnings: Words
    for_charity: Words
    score: Words
    time: Words
    cards_left: Words
    discard: Words
    attack: Words
    charlie: Words
    twenty_one: Words
    time_bonus: Words
    time_up: Words
    deck_done: Words
    too_high: Words
    how_to_play: Sentence
    soft: Words = "SOFT"
    keep_it: Words = "KEEP IT"
    pass_it: Words = "PASS IT"
    freeze_it: Words = "FREEZE!"
    meet: Words = "MEET THE PLAYERS"
    prize: Words = "THE PRIZE"
    first_21_wins: Words = "THE FIRST 21 WINS"
    playing_for: Words = "PLAYING FOR UP TO"
    courtesy_of: Words = "COURTESY OF"
    coming_up: Words = "COMING UP"
    back_soon: Words = "WE'LL BE RIGHT BACK"
    episode: Words = "EPISODE"
    thanks: Words = "THANKS FOR WATCHING"


class Theme(ThemeTable, frozen=True, cache_hash=True):
    format: Literal[1]
    colours: Colours
    fonts: Fonts
    studio: SetStyle
    logo: Logo
    card_back: CardBack
    currency: Currency
    wording: Wording

    def figure(self, number: int) -> str:
        return f"{number:,}".replace(",", self.currency.thousands)

    def money(self, amount: int, edition: EditionView | None = None) -> str:
        """With the sign of a game that names its currency, unless the theme has that sign too."""
        sign = edition.get("sign", "") if edition else ""
        if sign.strip() not in self.currency.before + self.currency.after:
            return sign + self.figure(amount)
        return f"{self.currency.before}{self.figure(amount)}{self.currency.after}"


def theme_names() -> list[str]:
    return sorted(path.stem for path in THEMES.glob("*.toml"))


def load_theme(name_or_path: str = DEFAULT, logo: str = "") -> Theme:
    """A built-in theme by name, or a file. What a file leaves out comes from its `based_on`.

    `logo` is a picture's file, to show in place of the theme's own logo.
    """
    path = _find(name_or_path)
    theme = tomlfile.convert(_read(path), Theme, path, "theme")
    if not logo:
        return theme
    if fault := _file_fault(Path(logo), picture=True) if _is_file(Path(logo)) else "is not there":
        raise Problem(f"The setting `output.logo` names a file that {fault}: {logo!r}.")
    return replace(theme, logo=replace(theme.logo, image=str(Path(logo).resolve())))


def _find(name_or_path: str) -> Path:
    if name_or_path.lower() in theme_names():
        return THEMES / f"{name_or_path.lower()}.toml"
    path = Path(name_or_path)
    if not path.suffix and len(path.parts) < 2:
        raise Problem(
            f"There is no theme called {name_or_path!r}: "
            f"choose {' or '.join(theme_names())}, or give the path of a TOML file."
        )
    return path


def _read(path: Path) -> dict[str, Any]:
    table = tomlfile.read_table(path, "theme")
    _locate_files(table, path)
    if path == THEMES / f"{DEFAULT}.toml":
        return table
    base = table.pop("based_on", DEFAULT)
    if base not in theme_names():
        raise Problem(
            f"In the theme file {path}, the key `based_on` must be {' or '.join(theme_names())}."
        )
    merged = _read(THEMES / f"{base}.toml")
    for key, value in table.items():
        both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = merged[key] | value if both_tables else value
    return merged


def _locate_files(table: dict[str, Any], path: Path) -> None:
    """Turn file names into full paths: beside the theme file, or else among the shipped fonts."""
    fonts = [("fonts", role) for role in Fonts.__struct_fields__]
    for part, key in [*fonts, ("logo", "image"), ("card_back", "image")]:
        name = table[part].get(key) if isinstance(table.get(part), dict) else None
        if not isinstance(name, str) or (not name and key == "image"):
            continue
        found = [file for file in (path.parent / name, SEEDS / "fonts" / name) if _is_file(file)]
        fault = _file_fault(found[0], key == "image") if found else "is not there"
        if fault:
            raise Problem(
                f"In the theme file {path}, the key `{part}.{key}` names a file "
                f"that {fault}: {name!r}."
            )
        table[part][key] = str(found[0].resolve())


def _file_fault(file: Path, picture: bool) -> str | None:
    """Why a font or picture cannot be used. Checked on loading, so that it never fails on air."""
    if picture:
        return "is not a picture" if QImage(str(file)).isNull() else None
    try:
        with file.open("rb") as font:
            return (
                None if font.read(4) in _FONT_SIGNATURES else "is not a TrueType or OpenType font"
            )
    except OSError:
        return "cannot be read"


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
