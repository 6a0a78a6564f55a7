"""The planned lengths of a programme's acts, as a producer writes them."""

import re

MOST_ACTS = 12


def act_seconds(text: str) -> tuple[int, ...]:
    """From `7:00, 6:30, 8`. Raises `ValueError`, which says what is wanted."""
    words = re.findall(r"[^\s,;/+|]+", text[:1000])
    found = [re.fullmatch(r"([0-9]{1,2})(?::([0-5][0-9]))?", word) for word in words]
    lengths = tuple(60 * int(each[1]) + int(each[2] or 0) if each else 0 for each in found)
    if not all(lengths) or len(lengths) > MOST_ACTS:
        raise ValueError(f"up to {MOST_ACTS} lengths in minutes and seconds, such as 7:00,6:30,8")
    return lengths


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def tidied_acts(text: str) -> str:
    return ",".join(map(minutes_and_seconds, act_seconds(text)))
