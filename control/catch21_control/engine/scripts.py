"""Plays a script through a show, on a clock that moves only when the script waits."""

import random
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from catch21_control.engine.clock import Clock
from catch21_control.engine.show import News, Show
from catch21_control.errors import Problem
from catch21_control.onair import Update
from catch21_control.rules.commands import script_lines
from catch21_control.tomlfile import decode_text

SCRIPT_LIMIT_BYTES = 64 * 1024 * 1024


def read_script(name: str) -> str:
    """A script file's text; `-` is standard input."""
    if name == "-":
        raw = sys.stdin.buffer.read(SCRIPT_LIMIT_BYTES + 1) if sys.stdin else b""
    else:
        try:
            with Path(name).open("rb") as file:
                raw = file.read(SCRIPT_LIMIT_BYTES + 1)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise Problem(f"The script {name} cannot be read: {cause}.") from None
    if len(raw) > SCRIPT_LIMIT_BYTES:
        raise Problem(f"The script {name} is over the limit of 64 MB.")
    text = decode_text(raw)
    if "\0" in text:
        raise Problem(f"{name} is not a script: it is not text.")
    return text


@dataclass(frozen=True)
class Played:
    """One line of a script, and the programme feed after it."""

    line: int
    command: str
    error: str | None
    seconds: float  # that the script has waited so far
    update: Update


def play_script(script: str) -> Iterator[Played]:
    """Goes on past a refusal. The same script always gives the same pictures."""
    told: list[News] = []
    with closing(Show(clock=Clock(running=False), rng=random.Random(21))) as show:
        show.listen(told.append)
        began_us = show.clock.now_us()
        for number, line in script_lines(script):
            outcome = show.submit(line)
            cues = [cue for news in told if news.update for cue in news.update["cues"]]
            told.clear()
            seconds = (show.clock.now_us() - began_us) / 1e6
            yield Played(number, line, outcome.error, seconds, {**show.update(), "cues": cues})
