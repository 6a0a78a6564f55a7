"""The end of the log, from the start of its last game, kept in memory.

It feeds the mirror, and is what carries the game on if the log's disk is pulled out.
"""

from bisect import bisect_right
from collections.abc import Iterable

from catch21_control.taping.entries import Row, Shuffle


class RecentEntries:
    """Written by one thread, and safe to read from another."""

    def __init__(self, rows: Iterable[Row] = (), secrets: Iterable[Shuffle] = ()) -> None:
        self.rows = list(rows)
        self.secrets = {secret.commitment: secret for secret in secrets}

    def extend(self, rows: list[Row], secrets: Iterable[Shuffle]) -> None:
        self.secrets.update((secret.commitment, secret) for secret in secrets)
        starts = [index for index, row in enumerate(rows) if row.kind == "start"]
        if starts:
            self.rows = rows[starts[-1] :]
        else:
            self.rows.extend(rows)

    def after(self, number: int) -> list[Row] | None:
        """None if it does not reach back that far."""
        rows = self.rows
        if not rows or rows[0].id > number + 1:
            return None
        return rows[bisect_right(rows, number, key=lambda row: row.id) :]
