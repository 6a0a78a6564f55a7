"""A programme's acts and rolls, as a fold over its game's entries."""

from dataclasses import dataclass, field

from catch21_control.rules.state import Game
from catch21_control.taping.entries import Entry


@dataclass
class Acts:
    """The first act begins with the first roll or play, and a break ends each.

    Times are on a clock that stands during holds. The titles start the programme afresh.
    """

    rolled: set[str] = field(default_factory=set)
    broke_after: str | None = None  # the decided stage that the last break followed
    done_us: list[int] = field(default_factory=list)
    in_break: bool = False
    _began_us: int | None = None
    _ended_us: int | None = None

    @property
    def ended(self) -> bool:
        return self._ended_us is not None

    @property
    def running(self) -> bool:
        return self._began_us is not None and not self.ended

    def elapsed_us(self, now_us: int) -> int:
        """Of the act that is under way."""
        if self._began_us is None:
            return 0
        return max(0, (now_us if self._ended_us is None else self._ended_us) - self._began_us)

    def absorb(self, entry: Entry, game: Game, now_us: int) -> None:
        if entry.kind == "roll":
            self._roll(entry.data.text.partition(" ")[0], game, now_us)
        elif entry.kind == "play" and self._began_us is None and not self.in_break:
            self._began_us = now_us
        over = "credits" in self.rolled or not self.rolled
        if not (game.abandoned or (game.finished and over)):
            self._ended_us = None
        elif self._ended_us is None:
            self._ended_us = now_us

    def _roll(self, what: str, game: Game, now_us: int) -> None:
        if what == "open":
            self.done_us, self._began_us = [], None
            self.rolled.clear()
        self.in_break = what == "break"
        if self.in_break:
            self.broke_after = game.stage if game.done else None
            if self.running:
                self.done_us.append(self.elapsed_us(now_us))
                self._began_us = None
        elif self._began_us is None:
            self._began_us = now_us
        if what != "credits" or game.finished:
            self.rolled.add(what)
