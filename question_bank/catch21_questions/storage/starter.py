"""The model-written questions that come with the program."""

import json
from functools import cache
from pathlib import Path

from catch21_questions.errors import as_bank_errors
from catch21_questions.question import BankQuestion
from catch21_seeds import SEEDS

SOURCE = "Catch 21 starter set (model-written)"


@cache
def starter_set() -> tuple[BankQuestion, ...]:
    """They are public, so they belong to the rehearsal pool: no show will draw one."""
    path = SEEDS / "questions" / "starter.json"
    with as_bank_errors(path):
        records = json.loads(path.read_text(encoding="utf-8"))
    return tuple(
        BankQuestion(
            text=record["question"],
            answer=record["answer"],
            wrong=tuple(record["wrong"]),
            accepted=tuple(record.get("accepted", ())),
            category=record["category"],
            difficulty=record["difficulty"],
            source=SOURCE,
            licence="MIT",
            pool="rehearsal",
        )
        for record in records
    )


@cache
def starters_for(choices: int) -> tuple[tuple[BankQuestion, str], ...]:
    """Those that suit an edition, with their keys. The booth counts them at every step."""
    return tuple((each, each.key) for each in starter_set() if each.suits(choices))


def new_bank(path: Path) -> None:
    """Create a bank holding the starter set, or add what an existing bank lacks of it."""
    # Imported here so that a game with no bank file never waits for sqlite-utils to load.
    from catch21_questions.storage.bank import Bank
    from catch21_questions.storage.deduplication import add_questions, start_import

    with Bank(path, create=True) as bank, bank.writing():
        missing = [each for each in starter_set() if bank.number_of(each.key) is None]
        if missing:
            add_questions(bank, missing, start_import(bank, "starter set", "json"))
