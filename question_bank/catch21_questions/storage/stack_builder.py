"""Drawing a new stack that is balanced by category and difficulty."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from catch21_questions.errors import BankError
from catch21_questions.question import Pool, edition_words
from catch21_questions.storage.bank import Bank, suits_sql
from catch21_questions.storage.stacks import MOST_SLOTS, Stack, arrange_stack, load_stack

_NAME = re.compile(r"\w[\w.-]{0,63}")


@dataclass(frozen=True)
class StackRecipe:
    questions: int = 60
    spares: int = 10
    choices: int = 3  # 0 for open answers
    pool: Pool = "main"
    categories: Sequence[str] = ()  # all of them, unless some are named


def build_stack(bank: Bank, name: str, recipe: StackRecipe, rng: random.Random) -> Stack:
    size = recipe.questions + recipe.spares
    if not _NAME.fullmatch(name):
        raise BankError("A stack's name is one word of up to 64 letters, digits, dots and dashes.")
    if name.lower() == "blank":
        raise BankError("A stack cannot be named blank: that word means a host with cards.")
    if min(recipe.questions, recipe.spares) < 0 or size > MOST_SLOTS:
        raise BankError(f"A stack holds from 0 to {MOST_SLOTS} questions.")
    with bank.writing() as connection:
        if bank.value("SELECT 1 FROM stacks WHERE name = ?", name):
            raise BankError(f"The bank already has a stack named {name}.")
        numbers = _draw_balanced(_candidates(bank, recipe), size, rng)
        if len(numbers) < size:
            kind = "approved, unused" if recipe.pool == "main" else "rehearsal"
            raise BankError(
                f"The stack needs {size} questions, and the bank has {len(numbers)} {kind} ones"
                f" that suit {edition_words(recipe.choices)}, are in no other stack and are not"
                " flagged as near-duplicates."
            )
        connection.execute(
            "INSERT INTO stacks (name, pool, choices) VALUES (?, ?, ?)",
            (name, recipe.pool, recipe.choices),
        )
        arrange_stack(bank, name, numbers[: recipe.questions], numbers[recipe.questions :])
    return load_stack(bank, name)


def _candidates(bank: Bank, recipe: StackRecipe) -> Iterable[tuple[int, str, str]]:
    ready = "status = 'approved' AND NOT spent" if recipe.pool == "main" else "status != 'retired'"
    rows = bank.rows(
        f"SELECT id, category, difficulty FROM questions WHERE +pool = ? AND {ready}"
        f" AND {suits_sql(recipe.choices)} AND resembles IS NULL"
        " AND id NOT IN (SELECT question FROM slots)",
        recipe.pool,
    )
    wanted = {category.casefold() for category in recipe.categories}
    return (row for row in rows if not wanted or row[1].casefold() in wanted)


def _draw_balanced(
    candidates: Iterable[tuple[int, str, str]], size: int, rng: random.Random
) -> list[int]:
    """Always takes from the least used category, then difficulty.

    So the first n questions are balanced for every n: a game may end at any question.
    """
    piles: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number, category, difficulty in candidates:
        piles[category.casefold(), difficulty].append(number)
    if len(piles) > 2 * MOST_SLOTS:  # as when every question has a category of its own
        piles = dict(rng.sample(sorted(piles.items()), 2 * MOST_SLOTS))
    categories: Counter[str] = Counter()
    levels: Counter[str] = Counter()
    chosen: list[int] = []
    last = None
    while piles and len(chosen) < size:
        last, level = min(
            piles,
            key=lambda pile: (categories[pile[0]], pile[0] == last, levels[pile[1]], rng.random()),
        )
        pile = piles[last, level]
        chosen.append(pile.pop(rng.randrange(len(pile))))
        categories[last] += 1
        levels[level] += 1
        if not pile:
            del piles[last, level]
    return chosen
