"""The director's rolls: which one is on after each entry, and what it shows."""

from typing import cast, get_args

from catch21_control import onair
from catch21_control.rules import referee
from catch21_control.rules.apply import apply, present
from catch21_control.rules.commands import Command
from catch21_control.rules.state import Game
from catch21_control.taping.entries import Entry

_OUTLAST_PLAY = ("break", "credits")


def roll_after(on: Entry | None, entry: Entry) -> Entry | None:
    """The entry of the roll that is on, once `entry` has followed `on`.

    Play takes the titles, an introduction or the prize off, so that nothing is decided unseen.
    """
    if entry.kind == "roll":
        return entry if _kind(entry) in get_args(onair.RollKind) else None
    played = entry.kind == "play" and on is not None and _kind(on) not in _OUTLAST_PLAY
    return None if played or entry.kind == "start" else on


def dressed(update: onair.Update, on: Entry | None, game: Game | None, now_us: int) -> onair.Update:
    """`update`, with the roll that is on and the game's pictures."""
    update = update.copy()
    if game and (pictures := game.options.pictures):
        update["pictures"] = pictures
    if on:
        update["roll"] = _view(on, game, now_us)
    return update


def _kind(entry: Entry) -> str:
    return entry.data.text.partition(" ")[0]


def cues_of(entry: Entry) -> list[tuple[onair.CueKind, int]]:
    """A roll's cues, each with the milliseconds until it lands. None for a later release's."""
    kind = cast(onair.CueKind, f"roll_{_kind(entry)}")
    if kind == "roll_open":
        return [(kind, 0), ("logo", onair.OPEN_HIT_MS)]
    return [(kind, 0)] if kind in get_args(onair.CueKind) else []


def shown(update: onair.Update) -> tuple[object, ...]:
    """What an update puts on screen, whatever the time."""
    roll = update.get("roll")
    return update["view"], update["air"], update["pickup"], roll and {**roll, "elapsed_s": 0}


def seat_of(entry: Entry) -> int | None:
    """Whom `roll meet SEAT` introduces."""
    seat = entry.data.text.partition(" ")[2]
    return int(seat) if seat.isdecimal() else None


def _view(on: Entry, game: Game | None, now_us: int) -> onair.RollView:
    kind = cast(onair.RollKind, _kind(on))
    return onair.RollView(
        kind=kind,
        entry=on.id,
        elapsed_s=max(0, now_us - on.clock_us) / 1e6,
        guests=_guests(game, seat_of(on)) if game and kind in ("meet", "break") else [],
        picture=game.options.prize_picture or None if game and kind == "prize" else None,
        sponsor=game.options.sponsor if game else "",
        coming=_coming(game) if game and kind == "break" else "",
        episode=game.options.episode if game else "",
        credits=_credits(on) if kind == "credits" else [],
    )


def _guests(game: Game, seat: int | None) -> list[onair.Guest]:
    given = game.options
    details = (
        (given.town1, given.about1, given.photo1),
        (given.town2, given.about2, given.photo2),
        (given.town3, given.about3, given.photo3),
    )
    return [
        onair.Guest(seat=player.seat, town=town, about=about, photo=photo or None)
        for player, (town, about, photo) in zip(game.players, details, strict=False)
        if seat in (None, player.seat)
    ]


def _coming(game: Game) -> str:
    """The next stage if this one is decided, or else more of this one."""
    go_on = Command("next")
    if referee.allows(game, go_on):
        for event in referee.decide(game, go_on).events:
            game = present(apply(game, event))
    return "" if game.finished else game.stage_title


def _credits(on: Entry) -> list[onair.Credit]:
    """The file's lines, then each of the crew whom it does not name in that role."""
    lines = [
        onair.Credit(role=role, name=name) for role, name in on.data.details.get("credits", ())
    ]
    named = {(line["role"].casefold(), line["name"].casefold()) for line in lines}
    crew = [
        onair.Credit(role=role, name=name)
        for role, name in on.crew.items()
        if (role.casefold(), name.casefold()) not in named
    ]
    return lines + crew
