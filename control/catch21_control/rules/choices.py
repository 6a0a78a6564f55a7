"""The letters of a question's choices, which every screen and the host's cards share."""

from collections.abc import Sequence
from string import ascii_uppercase


def letter_of(choice: str, choices: Sequence[str]) -> str:
    """Empty if it is not one of them."""
    return ascii_uppercase[choices.index(choice)] if choice in choices else ""


def lettered(choice: str, choices: Sequence[str]) -> str:
    letter = letter_of(choice, choices)
    return f"{letter}: {choice}" if letter else choice


def spelt_out(answer: str, choices: Sequence[str]) -> str:
    """An answer with its letter, whether it was given as the letter or in words."""
    said = answer.casefold()
    in_words = (choice for choice in choices if choice.casefold() == said)
    by_letter = (choice for choice in choices if letter_of(choice, choices).casefold() == said)
    return lettered(next(in_words, None) or next(by_letter, answer), choices)
