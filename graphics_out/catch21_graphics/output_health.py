"""What an output tells the console's lamps."""

from collections.abc import Iterable
from typing import NamedTuple


class OutputHealth(NamedTuple):
    ok: bool
    detail: str


def combined(parts: Iterable[OutputHealth]) -> OutputHealth:
    """Only the faults, if there are any."""
    parts = list(parts)
    faults = [part for part in parts if not part.ok]
    return OutputHealth(not faults, "; ".join(part.detail for part in faults or parts))
