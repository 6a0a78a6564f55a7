"""Reads the text file of a programme's credits: a `Role: Name`, or plain words, on each line."""

import os
import re
from pathlib import Path

from catch21_control.errors import Problem
from catch21_control.onair import Credit
from catch21_control.tomlfile import read_text

LINES_LIMIT = 120
LINE_LIMIT = 120

# A tab is what two columns copied from a spreadsheet leave. The colon of "https://" is no role's.
_AFTER_ROLE = re.compile(r"\t|[:：](?!//)")


def read_credits(name: str) -> list[Credit]:
    """A role alone on its line belongs to the name on the next. Raises `Problem`."""
    path = Path(name)
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises; a pipe would never end)
        raise Problem(f"The credits file {name} is not there.")
    text = read_text(path, "credits")
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise Problem(f"The credits file {name} is not plain text: save it as a .txt file.")
    credits, heading = [], ""
    for number, line in enumerate(text.split("\n"), 1):
        if len(line.strip()) > LINE_LIMIT:
            raise Problem(
                f"Line {number} of the credits file {name} is over the limit of "
                f"{LINE_LIMIT} characters."
            )
        *role, who = (" ".join(part.split()) for part in _AFTER_ROLE.split(line.strip(), 1))
        if who:
            credits.append(Credit(role=role[0] if role else heading, name=who))
        heading = role[0] if role and not who else ""
    if len(credits) > LINES_LIMIT:
        raise Problem(f"The credits file {name} is over the limit of {LINES_LIMIT} lines.")
    return credits


def credits_fault(name: str) -> str | None:
    """Why the file would be left out of the credits, for a check before the show."""
    try:
        read_credits(name)
    except Problem as problem:
        return str(problem)
    return None
