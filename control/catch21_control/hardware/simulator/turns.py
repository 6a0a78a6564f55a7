"""Decides which simulated person acts next, and with what command.

Each choice is drawn from the seed and the state of the game, never from the time or from earlier
draws, so that a seed gives one game however the engine stalls or restarts.
"""

import random
from collections.abc import Collection
from typing import NamedTuple

from catch21_control.hardware.simulator import choices
from catch21_control.onair import PublicView, QuestionView
from catch21_control.rules.cards import DECK, Card
from catch21_control.rules.command_table import GameCommand
from catch21_control.rules.commands import parse

_KNOWS_THE_ANSWER = 0.74
_CLOSE_MARGIN_S = 0.35  # anyone slower sees the lamp, and does not press


class Move(NamedTuple):
    after_s: float
    command: str
    real_time: bool = False  # a wait for a person, which no pace shortens

    @property
    def card(self) -> str | None:
        """The card that it deals, if it does."""
        command = parse(self.command)
        return command.args[0] if command.type is GameCommand.CARD else None


class TurnPlanner:
    def __init__(self, seed: int, seats: Collection[int], *, dealer: bool, host: bool) -> None:
        self._seed, self._seats, self._dealer, self._host = seed, seats, dealer, host
        self._stage: str | None = None
        self._seen: set[Card] = set()
        self._offer: tuple[int, Card] | None = None  # who last had which card on offer

    def watch(self, view: PublicView) -> None:
        if view["stage"] != self._stage or len(self._seen) == len(DECK):
            self._stage, self._seen, self._offer = view["stage"], set(), None
        self._seen.update(_cards_on_air(view))
        if view["offered"] and view["control"]:
            self._offer = (view["control"], view["offered"])
        elif view["question"]:
            self._offer = None

    @property
    def place_in_deck(self) -> tuple[str | None, int]:
        return self._stage, len(self._seen)

    def throw_away(self, card: Card) -> None:
        self._seen.add(card)

    def moves(self, view: PublicView, *, refused: bool = False) -> list[Move]:
        """Empty while it is a real person's turn. After `refused`, no freeze is tried."""
        if view["hold"] or view["stage"] in (None, "over", "solitaire"):
            return []
        rng = random.Random(f"{self._seed} {_situation(view)}")
        question = view["question"]
        if view["stage"] == "bonus":
            return self._bonus(view, rng)
        if view["stage_done"]:
            return self._host_move(2.5, "next")
        if question and question["status"] == "open":
            return self._toss_up(view, question, rng)
        if (card := view["offered"]) and (seat := view["control"]):
            return self._contestant_move(seat, rng, choices.keep_or_pass(view, seat, card, rng))
        if view["tiebreak"]:
            return self._tiebreak(view, rng)
        seat = view["control"] or self._just_kept(view)
        may_freeze = seat in self._seats and not refused and not view["drawing_alone"]
        if seat and may_freeze and choices.freezes(view, view["players"][seat - 1], rng):
            return self._contestant_move(seat, rng, "freeze")
        undealt = any(p["status"] == "live" and not p["cards"] for p in view["players"])
        if undealt or view["control"] or view["drawing_alone"]:
            return self._dealer_move(0.1 if undealt else 0.8)
        return self._host_move(1.5 if question else 0.6, "ask")

    def _toss_up(self, view: PublicView, question: QuestionView, rng: random.Random) -> list[Move]:
        if view["floor"]:
            right = rng.random() < _KNOWS_THE_ANSWER
            miss = "timeout" if rng.random() < 0.15 else "wrong"
            return self._host_move(rng.uniform(1.2, 2.0), "correct" if right else miss)
        reading_s = 0.2 if view["locked_out"] else 1.2 + min(len(question["text"]) / 60, 2)
        if not view["armed"]:
            return self._host_move(0.8, "arm")
        playing = view["tiebreak"]["seats"] if view["tiebreak"] else (1, 2, 3)
        reactions = sorted(
            (0.15 + rng.lognormvariate(-1.5, 0.6), player["seat"])
            for player in view["players"]
            if player["seat"] in self._seats
            and player["seat"] in playing
            and player["status"] == "live"
            and player["seat"] not in view["locked_out"]
        )
        if not reactions:
            return [Move(10, "skip", real_time=True)] if self._host else []
        times = [at for at, _ in reactions if at - reactions[0][0] < _CLOSE_MARGIN_S]
        gaps = [at - before for at, before in zip(times, [-reading_s, *times], strict=False)]
        return [Move(gap, f"buzz {seat}") for gap, (_, seat) in zip(gaps, reactions, strict=False)]

    def _tiebreak(self, view: PublicView, rng: random.Random) -> list[Move]:
        tiebreak = view["tiebreak"]
        assert tiebreak
        if tiebreak["kind"] == "call" and not tiebreak["caller"]:
            callers = [seat for seat in tiebreak["seats"] if seat in self._seats]
            seat, call = rng.choice(callers or [0]), rng.choice(("first", "second"))
            return self._contestant_move(seat, rng, f"choose {seat} {call}")
        if tiebreak["kind"] == "playoff" and not view["control"] and len(tiebreak["cards"]) != 1:
            return self._host_move(1.0, "ask")
        return self._dealer_move(0.8)

    def _bonus(self, view: PublicView, rng: random.Random) -> list[Move]:
        board, result = view["what_if_board"] or view["board"], view["what_if"] or view["bonus"]
        champion = view["champion"]
        assert board and result and champion
        if result["result"]:
            curious = self._host and self._dealer and rng.random() < 0.5
            if curious and result["result"] == "stopped" and not view["what_if"]:
                return self._dealer_move(3.0)
            return self._host_move(4.0, "next")
        if view["offered"]:
            return self._contestant_move(
                champion, rng, choices.place_or_chip(board, view["offered"])
            )
        if champion in self._seats and not view["what_if"] and choices.stops(board, rng):
            return self._contestant_move(champion, rng, "stop")
        return self._dealer_move(0.6 if all(board["columns"]) else 0.1)

    def _just_kept(self, view: PublicView) -> int | None:
        if not self._offer:
            return None
        seat, card = self._offer
        return seat if view["players"][seat - 1]["cards"][-1:] == [card] else None

    def _contestant_move(self, seat: int, rng: random.Random, command: str) -> list[Move]:
        return [Move(rng.uniform(0.9, 1.8), command)] if seat in self._seats else []

    def _host_move(self, after_s: float, command: str) -> list[Move]:
        return [Move(after_s, command)] if self._host else []

    def _dealer_move(self, after_s: float) -> list[Move]:
        deck = random.Random(f"{self._seed} {self._stage}").sample(DECK, len(DECK))
        card = next((card for card in deck if card not in self._seen), deck[0])
        return [Move(after_s, f"card {card}")] if self._dealer else []


def _cards_on_air(view: PublicView) -> list[Card]:
    """Those of this stage's deck."""
    cards = [view["offered"]] if view["offered"] else []
    if view["tiebreak"]:
        return cards + [high["card"] for high in view["tiebreak"]["cards"]]
    if board := view["what_if_board"] or view["board"]:
        return cards + [card for column in board["columns"] for card in column]
    return cards + [card for player in view["players"] for card in player["cards"]]


def _situation(view: PublicView) -> tuple[object, ...]:
    number = view["question"]["number"] if view["question"] else None
    return view["stage"], number, view["locked_out"], view["floor"], _cards_on_air(view)
