"""The `setting=value` words that follow `game` and `solitaire`."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal

import msgspec

from catch21_control.rules.commands import NAME_LIMIT
from catch21_control.rules.refusal import Refusal, listed

Mode = Literal["casual", "rehearsal", "show"]
PATH_LIMIT = 400


class Options(msgspec.Struct, frozen=True):
    mode: Mode = "casual"
    reveal: Literal["auto", "guarded", "manual"] = "auto"
    arm: Literal["auto", "manual"] = "auto"
    settle_us: int = 2000
    tie_window_us: int = 0
    early_penalty_ms: int = 250
    answer_s: float = 5.0
    final_chips: int | None = None
    chip_twice: bool = False
    stack: bool = False  # solitaire's awards add up
    seed: int | None = None
    questions: str | None = None  # the name of a question stack, or "blank"
    episode: str = ""
    charity: str = ""
    prize: str | None = None  # this episode's first-21 prize, in place of the edition's
    prize_value: int | None = None
    say1: str = ""  # how the host says each name
    say2: str = ""
    say3: str = ""
    town1: str = ""  # what `roll meet` tells of each contestant
    town2: str = ""
    town3: str = ""
    about1: str = ""
    about2: str = ""
    about3: str = ""
    photo1: str = ""  # a file on the engine's machine, as are `prize_picture` and `credits`
    photo2: str = ""
    photo3: str = ""
    prize_picture: str = ""
    sponsor: str = ""
    credits: str = ""
    shoe: Literal["any", "real", "builtin"] = "any"  # whose cards the game is played with

    @property
    def pictures(self) -> list[str]:
        named = (self.photo1, self.photo2, self.photo3, self.prize_picture)
        return list(dict.fromkeys(filter(None, named)))


def parse_options(words: Sequence[str]) -> Options:
    values: dict[str, Any] = {}
    for word in words:
        name, equals, text = word.partition("=")
        name = name.lower()
        if not equals:
            raise Refusal(
                f"“{word[:40]}” is not a setting=value; a name with a space needs quotes."
            )
        if name not in _READERS:
            raise Refusal(f"There is no setting “{name[:40]}”.")
        try:
            values[name] = _READERS[name](text)
        except ValueError as wanted:
            raise Refusal(f"The setting {name} takes {wanted}, not “{text[:40]}”.") from None
    if values.get("mode", "casual") != "casual":
        values.setdefault("reveal", "guarded")
    options = Options(**values)
    if options.mode == "show" and options.seed is not None:
        raise Refusal("A show cannot be played on a seeded shoe.")
    return options


def is_setting(word: str) -> bool:
    name, equals, _ = word.partition("=")
    return bool(equals) and name.lower() in _READERS


def _one_of(*values: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text.lower() not in values:
            raise ValueError(listed(values))
        return text.lower()

    return read


def _yes(text: str) -> bool:
    return _one_of("no", "yes")(text) == "yes"


def _whole(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,19}", text) or int(text) > most:
            raise ValueError(f"a whole number from 0 to {most:,}")
        return int(text)

    return read


def _seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,6})?", text):
        raise ValueError("a number of seconds under 10,000")
    return float(text)


def _seed(text: str) -> int | None:
    if text.lower() == "none":
        return None
    if not re.fullmatch(r"-?[0-9]{1,19}", text) or abs(int(text)) >= 2**63:
        raise ValueError("a whole number under 2⁶³")
    return int(text)


def _words(most: int) -> Callable[[str], str]:
    def read(text: str) -> str:
        if len(text) > most:
            raise ValueError(f"at most {most} characters")
        return text.strip()

    return read


_READERS: dict[str, Callable[[str], object]] = {
    "mode": _one_of("casual", "rehearsal", "show"),
    "reveal": _one_of("auto", "guarded", "manual"),
    "arm": _one_of("auto", "manual"),
    "shoe": _one_of("any", "real", "builtin"),
    "settle_us": _whole(5_000_000),
    "tie_window_us": _whole(5_000_000),
    "early_penalty_ms": _whole(600_000),
    "answer_s": _seconds,
    "final_chips": _whole(5),
    "chip_twice": _yes,
    "stack": _yes,
    "seed": _seed,
    "questions": _words(120),
    "episode": _words(NAME_LIMIT),
    "charity": _words(120),
    "prize": _words(120),
    "prize_value": _whole(1_000_000_000),
    "say1": _words(NAME_LIMIT),
    "say2": _words(NAME_LIMIT),
    "say3": _words(NAME_LIMIT),
    **{f"town{seat}": _words(NAME_LIMIT) for seat in (1, 2, 3)},
    **{f"about{seat}": _words(120) for seat in (1, 2, 3)},
    **{f"photo{seat}": _words(PATH_LIMIT) for seat in (1, 2, 3)},
    "prize_picture": _words(PATH_LIMIT),
    "sponsor": _words(120),
    "credits": _words(PATH_LIMIT),
}
