"""A spreadsheet cell as the text that its writer saw."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Self

MAX_ROWS = 1_048_576  # Excel's own limit
MAX_COLUMNS = 256
LONGEST_CELL = 32_767  # Excel's own limit

_LOCALE = re.compile(r"\[\$([^\]-]*)[^\]]*\]")
_INVISIBLE = re.compile(r"\[[^\]]*\]|[_*].")
_LITERAL = re.compile(r'"[^"]*"|\\.')
_NUMBER = re.compile(
    r'((?:"[^"]*"|\\.|[^#0?"\\])*)([#0?,]*)(?:\.([#0?]*))?((?:"[^"]*"|\\.|[^#0?"\\])*)'
)
_DATE_PART = re.compile(r'"[^"]*"|\\.|y+|m+|d+|.', re.IGNORECASE)
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


class UnreadableCell(str):
    """A cell whose original text is lost. It is an error only in a column that is imported."""

    reason: str

    def __new__(cls, shown: str, reason: str) -> Self:
        cell = super().__new__(cls, shown)
        cell.reason = reason
        return cell

    @classmethod
    def for_date(cls, shown: str) -> Self:
        return cls(
            shown,
            "the spreadsheet has turned an entry such as 1/2 into a date;"
            " format the cell as text and type it again",
        )


class BoldCell(str):
    """Bold type may be all that marks the right choice."""

    __slots__ = ()


def bounded(text: str) -> str:
    if len(text) <= LONGEST_CELL:
        return text
    return UnreadableCell(text[:60], f"a cell is over the limit of {LONGEST_CELL:,} characters")


def displayed_text(value: object, number_format: str) -> str:
    if isinstance(value, float):
        return _number(value, number_format)
    if isinstance(value, date):
        return _date(value, _plain_format(number_format))
    if isinstance(value, time):
        value = timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    if isinstance(value, timedelta):
        return _duration(round(value.total_seconds()), number_format.lower())
    return str(value)


def _plain_format(number_format: str) -> str:
    first = number_format.split(";")[0]
    return _INVISIBLE.sub("", _LOCALE.sub(lambda sign: f'"{sign[1]}"', first))


def _number(value: float, number_format: str) -> str:
    exact = Decimal(f"{value:.15g}")
    if number_format in ("General", "@") or not exact.is_finite() or abs(exact) > 10**15:
        return f"{exact:f}"
    pattern = _plain_format(number_format)
    if re.search(r"\?/[?\d]", pattern):
        return _fraction(value, pattern)
    parts = _NUMBER.fullmatch(pattern)
    if not parts or not parts[2]:
        return f"{exact:f}"
    before, whole, decimals, after = parts[1], parts[2], (parts[3] or "")[:10], parts[4]
    if "%" in _LITERAL.sub("", pattern):
        exact *= 100
    rounded = abs(exact).quantize(Decimal(10) ** -len(decimals), ROUND_HALF_UP)
    digits, _, places = f"{rounded:{',' if ',' in whole else ''}f}".partition(".")
    places = places.rstrip("0").ljust(decimals.count("0"), "0")
    figure = digits.zfill(whole.count("0")) + (f".{places}" if places else "")
    return f"{'-' if exact < 0 else ''}{_unquoted(before)}{figure}{_unquoted(after)}".strip()


def _fraction(value: float, pattern: str) -> str:
    size = Fraction(abs(value)).limit_denominator(999)
    whole, part = divmod(size, 1) if " " in pattern.strip() else (0, size)
    figure = " ".join(str(each) for each in (whole, part) if each) or "0"
    return f"-{figure}" if value < 0 else figure


def _date(day: date, pattern: str) -> str:
    letters = _LITERAL.sub("", pattern).lower()
    if "y" not in letters or "d" not in letters:
        # Typing 1/2 or 3-4 makes such a date; few formats still show what was typed.
        if not re.fullmatch(r"m/d|d/m|mmmm d|d mmmm|mmmm yyyy|yyyy", letters):
            return UnreadableCell.for_date(f"{day:%Y-%m-%d}")
    elif "mmm" not in letters or "ddd" in letters or "h" in letters:
        timed = isinstance(day, datetime) and day.time() != time()
        return f"{day:%Y-%m-%d %H:%M}" if timed else f"{day:%Y-%m-%d}"
    month = _MONTHS[day.month - 1]
    parts = {"d": f"{day.day}", "dd": f"{day.day:02}", "m": f"{day.month}", "mmm": month[:3]}
    parts |= {"mmmm": month, "yy": f"{day.year}", "yyyy": f"{day.year}"}
    return "".join(parts.get(part.lower(), _unquoted(part)) for part in _DATE_PART.findall(pattern))


def _duration(seconds: int, pattern: str) -> str:
    minutes, second = divmod(seconds, 60)
    if "h" not in pattern:
        return f"{minutes}:{second:02}"
    hour, minute = divmod(minutes, 60)
    half = ""
    if "am/pm" in pattern:
        hour, half = (hour - 1) % 12 + 1, " AM" if hour % 24 < 12 else " PM"
    return f"{hour}:{minute:02}{f':{second:02}' if 's' in pattern else ''}{half}"


def _unquoted(text: str) -> str:
    return text.replace('"', "").replace("\\", "")
