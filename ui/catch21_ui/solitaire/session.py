"""One window's games of solitaire, played on a `Show` with the cards dealt automatically."""

from collections.abc import Sequence
from pathlib import Path

from catch21_control.engine.origin import Origin, Outcome
from catch21_control.engine.show import Show
from catch21_control.errors import Problem
from catch21_control.rules import referee
from catch21_control.rules.commands import Command, from_words
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.ruleset import SOLITAIRE
from catch21_ui.solitaire.scores import HighScores, Score

PLAYER = Origin("solitaire window")
DEFAULT_NAME = "Player"


def start_command(name: str, seed: int | None) -> Command:
    """The command that starts a game. Raises `Problem` for a name or seed that the rules refuse."""
    try:
        command = from_words(["solitaire", name, *([] if seed is None else [f"seed={seed}"])])
        referee.start(command, SOLITAIRE)
    except Refusal as refusal:
        raise Problem(str(refusal)) from None
    return command


class SolitaireSession:
    """`rivals` are other logs whose scores go in the same table."""

    def __init__(
        self, show: Show, name: str = "", seed: int | None = None, rivals: Sequence[Path] = ()
    ) -> None:
        self.show, self.seed = show, seed
        last = show.taping.game if show.taping else None
        self.name = name or (last.name(1) if last and last.tableau else DEFAULT_NAME)
        self.moved = False  # in this game
        self._other_logs = [path for path in rivals if path != show.journal.path]
        self._scores = HighScores()
        self._new_game_pending = False  # the log could not be written when it was asked for

    @property
    def playing(self) -> bool:
        return self.show.taping is not None and not self.show.taping.game.finished

    @property
    def paused(self) -> bool:
        return self.show.taping is not None and self.show.taping.hold

    def new_game(self) -> None:
        """Deal the first card, and hold the clock until the first move."""
        self._abandon("for a new game")
        self._new_game_pending = not self._submit(start_command(self.name, self.seed)).ok
        if not self._new_game_pending:
            self.moved = False
            self._deal()
            self.pause("until the first move")

    def place(self, column: int) -> None:
        self._move(Command("place", (str(column),)))

    def discard(self) -> None:
        self._move(Command("discard"))

    def pause(self, why: str) -> None:
        self.show.tick()
        if self.playing and not self.paused:
            self._submit(Command("hold", (why,)))

    def carry_on(self) -> None:
        if self.moved:
            self._resume()

    def rename(self, name: str) -> None:
        """Rename the player, in the current game too, even if it is finished. Raises `Problem`."""
        self.name = start_command(name, self.seed).args[0]
        if self.show.taping and self.show.taping.game.name(1) != self.name:
            self._submit(Command("rename", ("1", self.name)))

    def change_player(self, name: str) -> None:
        """A new game for somebody else. Raises `Problem`."""
        self.name = start_command(name, self.seed).args[0]
        self.new_game()

    def tick(self) -> None:
        """Ends the game when its time is up, and picks it up again after a fault in the log."""
        self.show.tick()
        if self._new_game_pending and not self.show.fault:
            self.new_game()
        self._deal()

    def high_scores(self) -> tuple[list[Score], int | None]:
        """This deck's table, and where the game just played is in it, counting from 1."""
        self._scores.read(self.show.journal)
        self._scores.read_others(self._other_logs)
        table, taping = self._scores.table(self.seed), self.show.taping
        own = self._scores.of(self.show.journal.path, taping.number) if taping else None
        return table, table.index(own) + 1 if own in table else None

    def close(self) -> None:
        self._abandon("the window was closed")
        self.show.close()

    def _move(self, command: Command) -> None:
        self.tick()
        if self.playing:
            self.moved = True
            self._resume()
            self._submit(command)
            self._deal()

    def _resume(self) -> None:
        if self.paused:
            self._submit(Command("resume"))
            self._deal()

    def _deal(self) -> None:
        taping = self.show.taping
        if taping and self.playing and not (taping.hold or taping.game.offered or self.show.fault):
            self._submit(Command("draw"))

    def _abandon(self, why: str) -> None:
        self.show.tick()
        if self.playing:
            self._submit(Command("abandon", (why,)))

    def _submit(self, command: Command) -> Outcome:
        return self.show.submit(command, PLAYER)
