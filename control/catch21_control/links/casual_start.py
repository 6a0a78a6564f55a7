"""The one kind of game that the remote may start: a casual one, from three names."""

from collections.abc import Sequence

from catch21_control.engine.show import Show
from catch21_control.rules.commands import Command, from_words
from catch21_control.rules.refusal import Refusal

_FIRST_EDITION = "season1"  # as on the Day page


def may_start(show: Show) -> bool:
    """On a taping day, the next game is the operator's to start."""
    game = show.taping.game if show.taping else None
    return game is None or (game.finished and game.options.mode == "casual")


def casual_game(show: Show, names: Sequence[str]) -> Command:
    """In the edition that was played last. Raises `Refusal`."""
    if not may_start(show):
        raise Refusal("The remote can start a game only after a casual one: use the console.")
    edition = show.update()["view"]["edition"]
    name = edition["name"] if edition else _FIRST_EDITION
    return from_words(["game", name, *names, "mode=casual"])
