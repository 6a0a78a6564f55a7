"""Seeded random games with illegal commands mixed in."""

import json
import random

import pytest

from catch21_control.engine.editions import editions
from catch21_control.rules import referee
from catch21_control.rules.apply import apply, apply_all
from catch21_control.rules.cards import DECK
from catch21_control.rules.commands import parse
from catch21_control.rules.refusal import Refusal
from catch21_control.taping.state import Taping
from catch21_control.views.booth import booth_view
from tests.studio import legal_move, new_show, play

PLAYS = [
    *["ask", "correct", "correct", "wrong", "timeout", "skip", "keep", "freeze", "next"],
    *["chip", "stop", "discard", "choose 1 first", "choose 2 second", "choose 3 first"],
    *(f"{word} {number}" for word in ("buzz", "pass", "place") for number in (1, 2, 3, 4)),
]
BOOTH_WORK = [
    *["undo", "undo", "undo", "redo", "redo", "hold", "resume", "arm", "reveal", "peek look"],
    *["void leak", "burn bent", "deck bad", "floor 2 dead buzzer", "rename 1 Zoë", "wait 20"],
    *["adjust 1 points 100 why", "adjust 2 points -100 why", "adjust 3 chips 1 why"],
]
NO_STEP = ("undo", "redo", "hold", "resume", "peek", "put-back", "wait")


@pytest.mark.slow
@pytest.mark.parametrize("edition", editions())
def test_the_rules_bring_every_game_to_a_sound_end(edition):
    """350 games of each edition, straight through the rules."""
    rng, ruleset = random.Random(edition), editions()[edition]
    plays, cards = [parse(text) for text in PLAYS], [parse(f"card {card}") for card in DECK]
    for _ in range(350):
        started = referee.start(parse(f"game {edition} Ana Ben Cy"), ruleset)
        game, events = apply(None, started), [started]
        for _ in range(20_000):
            try:
                ruling = referee.decide(game, rng.choice(cards if rng.random() < 0.2 else plays))
            except Refusal:
                continue
            game = ruling.game
            events += ruling.events
            if game.finished:
                break
        assert game.finished
        assert apply_all(None, events) == game
        assert game.champion == game.round_winners[2] != game.eliminated
        assert all(0 <= player.chips <= 5 for player in game.players)
        columns = 0 if game.board.result == "bust" else game.board.totals.count(21)
        paid = sum(player.cash for player in game.players)
        assert paid == ruleset.ladder[columns] + (ruleset.first_21.cash if game.first_21 else 0)


def any_command(show, rng):
    roll = rng.random()
    if roll < 0.65:
        return legal_move(show, rng)
    if roll < 0.66:
        entry = max(show.taping.revision - rng.randrange(9), 1)
        return rng.choice(["replay again", f"rewind {entry} go back"])
    if roll < 0.68:
        return f"fix {rng.choice(sorted(show.taping.game.seen) or DECK)} {rng.choice(DECK)} misread"
    return rng.choice([*PLAYS, *BOOTH_WORK, *BOOTH_WORK, *(f"card {c}" for c in DECK[::7])])


def whole_state(taping):
    return {name: value for name, value in vars(taping).items() if name != "lines"}


@pytest.mark.parametrize("seed", range(60))
def test_a_taping_full_of_mistakes_keeps_its_promises(seed):
    rng, show = random.Random(seed), new_show(seed=seed)
    start = rng.choice([*(f"game {name} Ana Ben Cy" for name in editions()), "solitaire Ana"])
    settings = ["", "", "mode=rehearsal", "mode=show", "arm=manual", "reveal=manual"]
    play(show, f"{start} {rng.choice(settings)}")
    past, future = [], []
    for _ in range(5000):
        taping, command = show.taping, any_command(show, rng)
        before, view, held = taping.game, show.view(), taping.held
        if not show.submit(command).ok:
            assert (taping.game, show.view(), taping.held) == (before, view, held), command
        elif command in ("undo", "redo"):
            source, target = (past, future) if command == "undo" else (future, past)
            assert taping.game == taping.on_the_clock(source.pop())
            target.append(before)
        elif not command.startswith(NO_STEP) and (held or not taping.held):
            past.append(before)
            future.clear()
        if taping.held and not taping.peeked and rng.random() < 0.3:
            assert taping.held not in taping.game.seen
            assert f'"{taping.held}"' not in json.dumps(show.view() | {"players": []})
            assert booth_view(show)["peeked"] is None
        if taping.game.finished:
            break
    assert show.taping.game.finished
    assert whole_state(Taping.of(show.journal.entries(1))) == whole_state(show.taping)
