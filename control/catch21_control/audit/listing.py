"""The games of a log, a line each, read without replaying any."""

import sqlite3

import msgspec

from catch21_control.errors import Problem
from catch21_control.journal.schema import view_statements
from catch21_control.journal.store import LogReader
from catch21_control.rules.money import DOLLARS, written


class GameListing(msgspec.Struct, frozen=True):
    """A row of the `games` view."""

    game: int
    started: str
    edition: str
    mode: str
    episode: str
    seat1: str
    seat2: str | None
    seat3: str | None
    stage: str
    finished: bool
    abandoned: bool
    champion: str | None
    champion_cash: int | None
    score: int | None
    certified_by: str | None
    seal: str | None
    currency: str = DOLLARS
    champion_cash_cents: int | None = None

    @property
    def names(self) -> str:
        return ", ".join(filter(None, (self.seat1, self.seat2, self.seat3)))

    @property
    def result(self) -> str:
        if self.abandoned or not self.finished:
            return "Abandoned" if self.abandoned else f"Unfinished ({self.stage})"
        if self.champion is None:
            return f"{self.seat1} scores {self.score or 0:,}"
        cents = self.champion_cash_cents or 100 * (self.champion_cash or 0)
        return f"{self.champion} wins {written(cents, self.currency)}"


def list_games(log: LogReader) -> list[GameListing]:
    """Uses this release's `games` view, not the file's, and skips entries that are not JSON."""
    heading = "CREATE VIEW games AS"
    (view,) = (sql.removeprefix(heading) for sql in view_statements() if sql.startswith(heading))
    valid_only = (
        "WITH journal AS NOT MATERIALIZED (SELECT * FROM main.journal WHERE json_valid(data))"
    )
    try:
        cursor = log.connection.execute(f"{valid_only} {view.rstrip().rstrip(';')} ORDER BY game")
        names = [name for name, *_ in cursor.description]
        rows = [dict(zip(names, row, strict=True)) for row in cursor]
        return msgspec.convert(rows, list[GameListing], strict=False)
    except (sqlite3.Error, UnicodeError, msgspec.ValidationError) as error:
        raise Problem(
            f"The games of {log.path} cannot be listed ({error}); “audit verify” says why."
        ) from None
