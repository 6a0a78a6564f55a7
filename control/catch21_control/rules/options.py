"""The `setting=value` words that follow `game` and `solitaire`."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal

import msgspec

from catch21_control.rules.act_lengths import tidied_acts
from catch21_control.rules.commands import LEGAL_NAME_LIMIT, NAME_LIMIT
from catch21_control.rules.money import DOLLARS, read_currency, read_sum
from catch21_control.rules.refusal import Refusal, listed

Mode = Literal["casual", "rehearsal", "show"]
PATH_LIMIT = 400
_SUMS = ("prize_value", "consolation_value", "consolation_cash")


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
    legal1: str = ""  # for the paperwork: in no view, and no line of the console's log
    legal2: str = ""
    legal3: str = ""
    air_date: str = ""
    currency: str = DOLLARS  # of the cash, and of any prize that names no other
    prize_value_cents: int | None = None  # the exact value, where it is not a whole number
    prize_currency: str = ""
    consolation: str = ""  # a prize in kind for everyone but the champion
    consolation_cents: int = 0
    consolation_currency: str = ""
    consolation_cash_cents: int = 0
    acts: str = ""  # their planned lengths, for the segment clock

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
    options = Options(**_with_sums_read(values))
    if options.mode == "show" and options.seed is not None:
        raise Refusal("A show cannot be played on a seeded shoe.")
    return options


def _with_sums_read(values: dict[str, Any]) -> dict[str, Any]:
    """They are read last, since the game's currency may be given after them."""
    usual = values["currency"] = read_currency(values.get("currency", DOLLARS))
    try:
        sums = {}
        for name in _SUMS:
            if name in values:
                sums[name] = read_sum(values.pop(name), usual)
    except Refusal as refusal:
        raise Refusal(f"The setting {name} takes a sum: {refusal}") from None
    foreign = {name: each.currency for name, each in sums.items() if each.currency != usual}
    if worth := sums.get("prize_value"):
        values["prize_value"], odd = divmod(worth.cents, 100)
        values["prize_value_cents"] = worth.cents if odd else None
        values["prize_currency"] = foreign.get("prize_value", "")
    if worth := sums.get("consolation_value"):
        if worth.cents and not values.get("consolation"):
            raise Refusal("The consolation prize has a value, but no name.")
        values["consolation_cents"] = worth.cents
        values["consolation_currency"] = foreign.get("consolation_value", "")
    if cash := sums.get("consolation_cash"):
        if cash.currency != usual:
            raise Refusal(f"The consolation cash is in {cash.currency}, but the game’s is {usual}.")
        values["consolation_cash_cents"] = cash.cents
    return values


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
    **dict.fromkeys(("currency", *_SUMS), str),
    "consolation": _words(120),
    "air_date": _words(NAME_LIMIT),
    **{f"legal{seat}": _words(LEGAL_NAME_LIMIT) for seat in (1, 2, 3)},
    "say1": _words(NAME_LIMIT),
    "say2": _words(NAME_LIMIT),
    "say3": _words(NAME_LIMIT),
    **{f"town{seat}": _words(NAME_LIMIT) for seat in (1, 2, 3)},
    **{f"about{seat}": _words(120) for seat in (1, 2, 3)},
    **{f"photo{seat}": _words(PATH_LIMIT) for seat in (1, 2, 3)},
    "prize_picture": _words(PATH_LIMIT),
    "sponsor": _words(120),
    "acts": tidied_acts,
    "credits": _words(PATH_LIMIT),
}
