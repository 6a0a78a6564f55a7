"""An output's health, as the console's status lamps show it."""

from collections.abc import Iterable
from typing import NamedTuple


class OutputHealth(NamedTuple):
    ok: bool
    detail: str


def combined(parts: Iterable[OutputHealth]) -> OutputHealth:
    """One health for several outputs. If any has a fault, only the faults are described."""
    parts = list(parts)
    faults = [part for part in parts if not part.ok]
    return OutputHealth(not faults, "; ".join(part.detail for part in faults or parts))
