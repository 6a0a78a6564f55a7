"""What a check is given, and what it gives back."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

REINSTALL = "Install again: `sh setup.sh run`, or `pip install --force-reinstall .` in a checkout."


@dataclass(frozen=True)
class Files:
    """The files named on the command line; None for the usual one."""

    settings: Path | None = None
    log: Path | None = None


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "warning", "fault"]  # a fault would stop or spoil a show
    text: str
    advice: str = ""
    private: str = ""  # may quote the user's files, so it stays out of a bundle


def ok(text: str) -> Finding:
    return Finding("ok", text)


def warning(text: str, advice: str, private: str = "") -> Finding:
    return Finding("warning", text, advice, private)


def fault(text: str, advice: str, private: str = "") -> Finding:
    return Finding("fault", text, advice, private)
