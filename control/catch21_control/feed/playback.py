"""A logged game as the programme feed showed it, for pick-ups, the log browser and the edit."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from msgspec.structs import replace

from catch21_control.feed import rolls
from catch21_control.feed.cues import cues_for
from catch21_control.feed.public_view import clock_view, game_view, public_view
from catch21_control.onair import Air, Update, blank_update
from catch21_control.rules.state import Game
from catch21_control.taping.entries import Data, Entry
from catch21_control.taping.state import Taping


@dataclass(frozen=True)
class Moment:
    entry: int
    seconds: float  # since the game began, on the show clock
    command: str
    update: Update
    game: Game | None = None  # behind the picture; it holds secrets


def aired(entries: Sequence[Entry]) -> Iterator[Moment]:
    """A moment for each of one game's entries that changed the picture, mistakes and all."""
    start, last, roll = entries[0], None, None
    taping = Taping(start)
    air = start.data.details.get("air", "full")
    for entry in _less_amendments(entries):
        before = None
        if entry is not start:
            before = taping.game
            taping.absorb(entry)
        if entry.kind == "air":
            air = cast(Air, entry.data.text)
        view, cues = public_view(taping), cues_for(entry, before)
        clock, roll = clock_view(taping, entry.clock_us), rolls.roll_after(roll, entry)
        update = Update(seq=entry.id, view=view, cues=cues, air=air, clock=clock, pickup=False)
        if taping.acts.rolled:
            update["has_rolled"] = True
        update = rolls.dressed(update, roll, taping.game, entry.clock_us)
        if cues or rolls.shown(update) != last:
            last = rolls.shown(update)
            yield Moment(entry.id, _seconds(start, entry), entry.command, update, taping.game)


def before_the_game(rolled: Sequence[Entry], start: Entry) -> Iterator[Moment]:
    """The rolls that led up to a game's `start`, which belong to no game."""
    for entry in rolled:
        update = blank_update() | {"seq": entry.id, "cues": cues_for(entry, None)}
        update = rolls.dressed(update, rolls.roll_after(None, entry), None, entry.clock_us)
        yield Moment(entry.id, _seconds(start, entry), entry.command, update)


def corrected(entries: Sequence[Entry]) -> Iterator[Moment]:
    """The plays that stand, each when it was first made, as if nothing had gone wrong.

    Each contestant has, from the start, the name that they ended with. Each roll keeps its place,
    and shows the game as it stands there.
    """
    entries = _less_amendments(entries)
    by_number = {entry.id: entry for entry in entries}
    waiting = deque(entry for entry in entries if entry.kind == "roll")
    plays, roll = list(_standing(entries)), None
    first_roll = waiting[0].id if waiting else math.inf
    for play, until in zip(plays, [*(each.entry for each in plays[1:]), math.inf], strict=True):
        entry = by_number[play.entry]
        roll = rolls.roll_after(roll, entry)
        if play.entry > first_roll:
            play.update["has_rolled"] = True
        update = rolls.dressed(play.update, roll, play.game, entry.clock_us)
        yield Moment(play.entry, play.seconds, play.command, update, play.game)
        while waiting and waiting[0].id < until:
            entry = waiting.popleft()
            roll = rolls.roll_after(roll, entry)
            update = play.update | {"seq": entry.id, "cues": cues_for(entry, play.game)}
            update = rolls.dressed(update, roll, play.game, entry.clock_us)
            yield Moment(entry.id, _seconds(entries[0], entry), entry.command, update, play.game)


def _less_amendments(entries: Sequence[Entry]) -> list[Entry]:
    """They change the paperwork, perhaps hours later, and never the picture."""
    return [entry for entry in entries if entry.kind != "amendment"]


def _standing(entries: Sequence[Entry]) -> Iterator[Moment]:
    start, by_number = entries[0], {entry.id: entry for entry in entries}
    clocks = {moment.entry: moment.update["clock"] for moment in aired(entries)}
    taping = Taping.of(entries)
    before, clock = None, None
    for link in taping.line:
        entry = by_number[link.entry]
        as_played = replace(entry, data=Data(plays=(link.restated(),)))
        toss_up = link.game.open_question
        game = _with_names_of(taping.game, link.game)
        view = game_view(game, taping.number, armed=bool(toss_up and toss_up.armed))
        clock = clocks.get(entry.id, clock)
        cues = cues_for(as_played, before)
        update = Update(seq=entry.id, view=view, cues=cues, air="full", clock=clock, pickup=False)
        yield Moment(entry.id, _seconds(start, entry), link.command, update, game)
        before = link.game
    if taping.game is not before:
        ran_out = next(entry for entry in entries if entry.kind == "time")
        update = Update(
            seq=ran_out.id,
            view=game_view(taping.game, taping.number, armed=False),
            cues=cues_for(ran_out, before),
            air="full",
            clock=clock_view(taping, ran_out.clock_us),
            pickup=False,
        )
        yield Moment(ran_out.id, _seconds(start, ran_out), "time", update, taping.game)


def for_pickup(entries: Sequence[Entry], entry: int) -> tuple[Moment | None, list[Moment]]:
    """The moment to stand by on before that entry, and those that follow it.

    They are of the corrected game: a pick-up is shot to replace a mistake, not to repeat it.
    """
    moments: list[Moment] = []
    for moment in corrected(entries):
        update = moment.update
        if not moments or update["cues"] or update["view"] != moments[-1].update["view"]:
            moments.append(moment)
    at = next((at for at, moment in enumerate(moments) if moment.entry >= entry), len(moments))
    return moments[at - 1] if at else None, moments[at:]


def _with_names_of(last: Game, game: Game) -> Game:
    pairs = zip(game.players, last.players, strict=True)
    players = tuple(replace(then, name=now.name, spoken=now.spoken) for then, now in pairs)
    return replace(game, players=players)


def _seconds(start: Entry, entry: Entry) -> float:
    return (entry.clock_us - start.clock_us) / 1e6
