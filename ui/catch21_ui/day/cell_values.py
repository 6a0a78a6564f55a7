"""What the text of one cell of a running order means. Each reader raises `Refusal`."""

import re
import shlex
from collections.abc import Mapping
from typing import cast

from catch21_control.engine.editions import editions
from catch21_control.rules.options import Mode, is_setting
from catch21_control.rules.refusal import Refusal
from catch21_ui.day.columns import letters_and_digits
from catch21_ui.day.episode import SEATS

NOTHING = re.compile(r"[-–—?]+|n/a|tb[acd]|null", re.IGNORECASE)

_MODES = {"taping": "show", "live": "show", "practice": "rehearsal", "rehearse": "rehearsal"}
_YES_OR_NO = {"true": "yes", "y": "yes", "1": "yes", "false": "no", "n": "no", "0": "no"}
_NOT_HOUSE = re.compile(
    r"mode|episode|questions|charity|currency|sponsor|credits|air_date"
    r"|(?:prize|consolation|say|legal|town|about|photo).*"
)
_DIGITS = {"one": "1", "two": "2", "three": "3", "four": "4"}
_YEARS = re.compile(r"\b(?:19|20)\d\d(?: ?[-–/] ?\d{2,4})?\b")


def built_in_edition(text: str) -> str | None:
    """A year or a remark in brackets is passed over, unless it names another edition."""
    parts = re.split(r"[()\[\]]", _YEARS.sub("", text))
    named = [_edition_called(part.strip()) for part in parts if letters_and_digits(part)]
    return named[0] if named and set(named) <= {named[0], None} else None


def _edition_called(text: str) -> str | None:
    wanted = re.sub(r"^the|edition$", "", letters_and_digits(re.sub(r"[.,]0$", "", text)))
    wanted = re.sub(r"(?:one|two|three|four)$", lambda word: _DIGITS[word[0]], wanted)
    wanted = re.sub(r"^(?:s|series|season)?([1-4])$", r"season\1", wanted)
    if re.fullmatch(r"(?:week)?50(?:k|000)(?:week)?", wanted):
        return "week50k"
    wanted = {"season4": "season3", "celeb": "celebrity"}.get(wanted, wanted)
    known = editions().items()
    return next(
        (name for name, rules in known if wanted in (name, letters_and_digits(rules.title))), None
    )


def names_in(text: str) -> list[str]:
    """Split at the least ambiguous separator in the cell: a name may hold a comma or an `&`."""
    for mark in (r"\n", r"[;|]", r"/", r",\s*(?:and\s|&)?|\s(?:and|&|vs?\.?)\s"):
        names = [name.strip() for name in re.split(mark, text) if name.strip()]
        if len(names) > len(SEATS):
            raise Refusal(f"“{text[:60]}” is more than three names: part them with semicolons.")
        if len(names) > 1:
            return names
    return [text]


def spoken_names_in(text: str) -> list[str]:
    said = names_in(text) if text and not NOTHING.fullmatch(text) else []
    if len(said) not in (0, len(SEATS)):
        raise Refusal(
            f"Whose name is said “{text[:40]}”? Give all three, or a column to each seat."
        )
    return said


def mode_in(text: str) -> Mode:
    mode = _MODES.get(text.lower(), text.lower()) or "show"
    if mode not in ("casual", "rehearsal", "show"):
        raise Refusal(f"The mode must be casual, rehearsal or show, not “{text[:40]}”.")
    return cast(Mode, mode)


def house_settings_in(text: str, columns: Mapping[str, str]) -> dict[str, str]:
    """From a cell of `setting=value` words, and from columns named after settings."""
    try:
        words = shlex.split(re.sub(r"\s*=\s*", "=", re.sub(r";|,(?!\d)", " ", text)))
    except ValueError:
        raise Refusal("A quotation mark in the house settings is never closed.") from None
    words += [f"{name}={value}" for name, value in columns.items() if is_setting(f"{name}=")]
    house = {}
    for word in words:
        name, _, value = word.lower().partition("=")
        if not is_setting(word) or _NOT_HOUSE.fullmatch(name):
            raise Refusal(f"“{word[:40]}” is not a house setting, such as arm=manual.")
        if name == "answer_s":
            value = value.replace(",", ".")
        value = re.sub(r"(?<=\d)[.,]00?$", "", value)
        house[name] = _YES_OR_NO.get(value, value) if name == "chip_twice" else value
    return house
