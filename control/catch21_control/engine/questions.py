"""Between the question bank and the game: what to ask next, and what has been spent."""

import logging
import random
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from catch21_control.errors import Problem
from catch21_control.journal.store import LogReader
from catch21_control.rules.refusal import Refusal
from catch21_control.rules.state import Game, Question
from catch21_control.taping.entries import Entry
from catch21_control.taping.state import Taping
from catch21_questions.errors import BankError
from catch21_questions.serving.supply import QuestionNeed, QuestionSupply, card_order

_log = logging.getLogger(__name__)


Turn = tuple[int, int, bool]


def turn_of(taping: Taping) -> Turn:
    """Changes whenever the next question does, unless the bank has been edited."""
    return taping.number, len(taping.asked_keys) + len(taping.passed_keys), taping.game.spare_due


def asks_from_the_bank(game: Game) -> bool:
    return _need(game) is not None and not (game.champion or game.finished)


class QuestionSource:
    def __init__(self, bank: Path | None = None) -> None:
        """With no bank, the starter set."""
        try:
            self._supply = QuestionSupply(bank)
        except BankError as error:
            raise Problem(str(error)) from None
        self._foreseen: tuple[Turn, float] | None = None  # and the seed that chose its question

    def receipt(self, game: Game) -> dict[str, Any] | None:
        """What the log records of the game's stack, which must be fit to play."""
        need = _need(game)
        try:
            receipt = self._supply.check(need) if need else None
        except BankError as error:
            raise Refusal(str(error)) from None
        return asdict(receipt) if receipt else None

    def look_ahead(self, taping: Taping, log: LogReader, rng: random.Random) -> Question | None:
        """What `next` will give. Only a seed is kept, so an edit in the bank still reaches air."""
        if not asks_from_the_bank(taping.game):
            return None
        if not self._foreseen or self._foreseen[0] != turn_of(taping):
            self._foreseen = (turn_of(taping), rng.random())
        try:
            question = self.next(taping, log, rng)
        except BankError:
            _log.info("The next question could not be read", exc_info=True)
            return None
        return question if question.key else None

    def next(self, taping: Taping, log: LogReader, rng: random.Random) -> Question:
        """A blank one when there is none left. Raises `BankError` if the bank cannot be read."""
        game = taping.game
        need = _need(game)
        if not need:
            return Question()
        reusable = game.options.mode == "rehearsal" or need.set is not None
        if self._foreseen and self._foreseen[0] == turn_of(taping):
            rng = random.Random(self._foreseen[1])

        def spent(key: str) -> bool:
            done_with = key in taping.asked_keys or key in taping.passed_keys
            return done_with or (not reusable and log.has_spent(key))

        pick = self._supply.pick(need, spent, rng, game.spare_due)
        if not pick:
            return Question()
        choices = [pick.answer, *pick.wrong] if pick.wrong else []
        if pick.label:
            choices = card_order(choices)
        else:
            rng.shuffle(choices)
        return Question(
            pick.key,
            pick.text,
            pick.answer,
            pick.accepted,
            tuple(choices),
            pick.category,
            pick.note,
            pick.source,
            pick.label,
        )

    def spend(self, entries: Iterable[Entry], game: Game) -> None:
        """Tell the bank what these entries asked. Raises `BankError` if it cannot be told."""
        for entry in entries:
            if entry.question:
                where = f"game {entry.game} ({game.options.mode}), entry {entry.id}"
                self._supply.spend(entry.question, where, entry.at)

    def remaining(self, taping: Taping) -> int | None:
        """None when no more will be asked from the bank."""
        game = taping.game
        need = _need(game)
        if not need or not asks_from_the_bank(game):
            return None
        try:
            left = self._supply.remaining(need)
        except BankError:
            _log.info("The bank could not be counted", exc_info=True)
            return 0
        # The bank does not hear of a rehearsal's questions, and a set is not used up.
        reusable = game.options.mode == "rehearsal" or need.set is not None
        asked = len(taping.asked_keys) if reusable else 0
        return None if left is None else max(0, left - asked - len(taping.passed_keys))

    def close(self) -> None:
        self._supply.close()


def _need(game: Game) -> QuestionNeed | None:
    stack = game.options.questions or None
    if game.tableau or (stack and stack.lower() == "blank"):
        return None
    return QuestionNeed(game.options.mode, game.ruleset.questions.choices, stack)
