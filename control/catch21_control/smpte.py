"""SMPTE timecode labels for frames, drop-frame included."""

import re
from fractions import Fraction

from catch21_control.rules.refusal import Refusal

RATES = {
    "23.976": Fraction(24000, 1001),
    "24": Fraction(24),
    "25": Fraction(25),
    "29.97": Fraction(30000, 1001),
    "29.97df": Fraction(30000, 1001),
    "30": Fraction(30),
}
# Drop-frame skips labels 00 and 01 of every minute but each tenth.
_DROP_MINUTE = 60 * 30 - 2
_DROP_TEN_MINUTES = 10 * _DROP_MINUTE + 2


def to_label(frame: int, rate: str) -> str:
    drop, per_second = rate.endswith("df"), round(RATES[rate])
    if drop:
        tens, rest = divmod(frame % (144 * _DROP_TEN_MINUTES), _DROP_TEN_MINUTES)
        frame = tens * 18_000 + rest + 2 * (max(rest - 2, 0) // _DROP_MINUTE)
    seconds, frames = divmod(frame, per_second)
    clock = f"{seconds // 3600 % 24:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return f"{clock}{';' if drop else ':'}{frames:02}"


def to_frame(label: str, rate: str) -> int:
    parts = re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d):([0-5]\d)(?:[:;.](\d\d))?", label, re.ASCII)
    if not parts:
        raise Refusal(f"“{label[:40]}” is not a timecode such as 10:00:00:00.")
    hours, minutes, seconds, frames = (int(part or 0) for part in parts.groups())
    drop, per_second = rate.endswith("df"), round(RATES[rate])
    if frames >= per_second or (drop and minutes % 10 and not seconds and frames < 2):
        raise Refusal(f"There is no frame {label} at {rate}.")
    minutes += 60 * hours
    dropped = 2 * (minutes - minutes // 10) if drop else 0
    return (minutes * 60 + seconds) * per_second + frames - dropped


def rate_of_label(label: str, logged: str) -> str:
    """`logged` is the rate as a game began; incoming timecode may have changed it since."""
    if ";" in label:
        return "29.97df"
    logged = logged.removesuffix("df")
    return logged if logged in RATES and int(label[-2:]) < round(RATES[logged]) else "30"


def film_label(label: str, rate: str, earlier_s: float, film_rate: Fraction) -> str:
    """The label of that long before `label`, in a film at its own rate."""
    label = to_label(to_frame(label, rate) - round(earlier_s * RATES[rate]), rate)
    drop = ";" in label and film_rate / RATES[rate] in (1, 2)
    frames = int(label[-2:]) * round(film_rate) // round(RATES[rate])
    return f"{label[:8]}{';' if drop else ':'}{frames:02}"
