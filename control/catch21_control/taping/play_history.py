"""A game's history: the plays that stand, in order, each with the state after it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import msgspec

from catch21_control.rules import events as e
from catch21_control.rules.apply import apply_all
from catch21_control.rules.state import Game
from catch21_control.taping.entries import Play
from catch21_control.taping.shared_list import SharedList

E = TypeVar("E", bound=e.Event)


class StandingPlay(msgspec.Struct, frozen=True):
    entry: int  # where the play was first logged
    command: str
    events: tuple[e.Event, ...]
    game: Game

    def has(self, *kinds: type) -> bool:
        return any(isinstance(event, kinds) for event in self.events)

    def restated(self) -> Play:
        return Play(self.command, self.events, self.entry)


PlayHistory = Sequence[StandingPlay]
"""A game keeps one for each of its entries, so they are `SharedList`s, and not copies."""


def extend(line: PlayHistory, plays: Iterable[Play], entry: int) -> PlayHistory:
    longer = SharedList.of(line)
    for play in plays:
        game = apply_all(longer[-1].game if longer else None, play.events)
        longer = longer.plus(StandingPlay(play.entry or entry, play.command, play.events, game))
    return longer


def shared_length(one: PlayHistory, other: PlayHistory) -> int:
    """How many plays two histories have in common from their start."""
    known = SharedList.of(one).shared_with(SharedList.of(other))
    for index, (a, b) in enumerate(zip(one[known:], other[known:], strict=False), known):
        if a is not b and (a.entry, a.events) != (b.entry, b.events):
            return index
    return min(len(one), len(other))


def last_in_stage(line: PlayHistory, *kinds: type) -> int | None:
    """The index of this stage's latest play with such an event; its opening play counts."""
    for back, play in enumerate(reversed(line), 1):
        if play.has(*kinds):
            return len(line) - back
        if play.has(e.StageStarted, e.Abandoned):
            break
    return None


def events_in(links: Iterable[StandingPlay], kind: type[E]) -> Iterator[E]:
    return (event for link in links for event in link.events if isinstance(event, kind))
